"""The Settings and Print sheets: a row for each value."""

from collections.abc import Callable, Mapping
from dataclasses import replace
from typing import get_args

from armsbook.game.model import Setting
from armsbook.language.values import Value, show
from armsbook.problems import Place, Report
from armsbook.reading.claims import HeadedRow, read_records
from armsbook.reading.kinds import ColumnReader
from armsbook.reading.ledger import Ledger
from armsbook.reading.names import column_names, listed
from armsbook.rulebook import schema
from armsbook.rulebook.formula_sheets import SETTINGS_COLUMNS
from armsbook.words import fold, quoted, suggest
from armsbook.workbook.cells import Cell, Sheet

_ORIGINS: tuple[schema.Origin, ...] = get_args(schema.Origin)


def read_settings(
    sheet: Sheet,
    declared: Mapping[str, schema.Column],
    file: str,
    ledger: Ledger,
    report: Report,
    optional: bool = False,
    usual: Callable[[], dict[str, Setting]] | None = None,
) -> dict[str, Setting]:
    """A value for every declared setting. `optional` ones may be left out or blank with nothing said.

    A setting that has no row takes its `usual` value, where the game has one.
    """
    place = Place(file, sheet.name)
    records = read_records(sheet, SETTINGS_COLUMNS, file, ledger, report) if sheet.rows else []
    rows, readable = _by_setting(records or [], declared, report), records is not None
    settings, defaulted, borrowed = {}, [], []
    values = [row.cells["value"] for row in rows.values() if "value" in row.cells]
    for key, column in declared.items():
        row = rows.get(key)
        cells = row.cells if row else {}
        at = (row.place("value") if row else place)._replace(item=column.label)
        if usual and not row and column.default is None:
            settings[key] = replace(usual()[key], place=at)
            borrowed.append(f"{column.label} ({show(settings[key].value)})")
            continue
        reader = ColumnReader(column, values, sheet)
        value, _, problem = reader.read(cells["value"]) if "value" in cells else reader.default()
        lacking = column.default is None and ("value" not in cells or value is None)
        if problem:
            report.problems.append(problem._replace(place=at))
        elif lacking and not optional and readable:
            fix = "Type its value." if row else f"Add a row for it to the {sheet.name} sheet."
            report.error("missing-setting", at, "This setting has no value.", f"{fix} {column.help}".strip())
        elif "value" not in cells or value is None:
            value, at = reader.default().value, at._replace(cell=None) if optional else at
            defaulted.append(column.label)
        origin = column.origin
        if row and "origin" in cells:
            origin = _origin(cells["origin"], at._replace(cell=row.place("origin").cell), report)
        if isinstance(column, schema.SettingRule) and column.credited is not None:
            origin = origin if value == reader.constant(column.credited).value else "house"
        settings[key] = Setting(
            column, value, cells["help"].text if "help" in cells else column.help, origin, at
        )
        if row and "try" in cells:
            trier = ColumnReader(column.model_copy(update={"loose": False}), values, sheet)
            settings[key].try_place = at = at._replace(cell=row.place("try").cell)
            settings[key].tried = _tried(trier, cells["try"], at, report)
    if borrowed and readable:
        message = f"Not set here, so the game's usual value holds: {listed(borrowed, 4)}."
        fix = "To set one, give it a row on a sheet named Settings, under the headers Setting and Value."
        report.warning("missing-setting", place, message, fix)
    if defaulted and not optional and readable:
        report.note("default-setting", place, f"Not set here, so the default holds: {listed(defaulted)}.")
    return settings


def _by_setting(
    records: list[HeadedRow], declared: Mapping[str, schema.Column], report: Report
) -> dict[str, HeadedRow]:
    names = column_names(dict(declared))
    rows: dict[str, HeadedRow] = {}
    unknown = []
    for row in records:
        cells, at = row.cells, row.place("name")
        if "name" not in cells:
            if "value" in cells:
                report.error(
                    "missing-value", at, "This value has no setting's name.", "Type it, or clear the row."
                )
        elif not (key := names.find(cells["name"].text)):
            unknown.append(row)
        elif key in rows:
            message = f"{quoted(declared[key].label)} is also set in row {rows[key].line}."
            report.error("duplicate-setting", at, message, "Delete one of the two rows.")
        else:
            rows[key] = row
    for row in unknown:
        cells, at = row.cells, row.place("name")
        text, absent = cells["name"].text, [key for key in declared if key not in rows]
        if key := names.misspelt(text, absent):
            rows[key] = row
        # It can only have been meant as one of the game's settings if one of those has no row.
        say = report.error if key or (absent and "value" in cells) else report.warning
        fix = suggest(text, (declared[other].label for other in ([key] if key else absent or declared)))
        say("unknown-setting", at, f"{quoted(text)} is not a setting, so nothing uses it.", fix)
    return rows


def _tried(reader: ColumnReader, cell: Cell, place: Place, report: Report) -> Value:
    """A value that is only being tested does not hold the game up."""
    reading = reader.read(cell)
    if reading.problem and reading.failed:
        message = f"{reading.problem.message} It is not tried."
        report.warning(reading.problem.code, place, message, reading.problem.fix)
    return None if reading.failed else reading.value


def _origin(cell: Cell, place: Place, report: Report) -> schema.Origin | None:
    """Its first word decides: `base game`, `house rule`, `assumption`."""
    origin = next((origin for origin in _ORIGINS if fold(cell.text).startswith(origin[:5])), None)
    if not origin:
        report.error(
            "bad-choice", place, f"{quoted(cell.text)} is not an origin.", suggest(cell.text, _ORIGINS)
        )
    return origin
