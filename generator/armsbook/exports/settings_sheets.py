"""The Settings and Print sheets, with a row, a check and help for each value."""

from collections.abc import Mapping
from typing import get_args

from armsbook.exports.entries import content_of, entry_of
from armsbook.exports.typed_rows import as_typed, typed_rows
from armsbook.game.model import Game, Setting
from armsbook.handouts.marks import COLOURS
from armsbook.language.values import is_number
from armsbook.reading.own_settings import own_settings_sheet
from armsbook.rulebook.formula_sheets import SETTINGS_COLUMNS
from armsbook.rulebook.schema import Origin
from armsbook.workbook.cells import Cell, Sheet
from armsbook.workbook.writing.plan import Choices, Content, ListSheet, Numbers, Percent, PlannedEntry

_VALUE = PlannedEntry("Value", "Change these as you like.", "number", strong=True)
_HELP = PlannedEntry("Help", "What the setting does.", width=44)
_ORIGIN = PlannedEntry(
    "Origin",
    "Where the value comes from. source: these rules. base: the game they build on. "
    "assumed: a guess where both are silent. house: your own rule.",
    allowed=Choices(get_args(Origin)),
    complaint="Armsbook expects source, base, assumed or house here.",
)
_NAME_HELP = (
    "Keep these names as they are. To use one of your own on Formulas, Rolls or Rules, add a row for it."
)


def print_sheet(game: Game, sheets: Mapping[str, str]) -> ListSheet:
    columns = [PlannedEntry("Setting", "Keep these names as they are.", strong=True), _VALUE, _HELP]
    sheet = ListSheet("Print", columns, [], COLOURS["rule"], sortable=False)
    for index, (key, setting) in enumerate(game.printing.items()):
        # A theme that the Look sheet chooses has its one home there. A blank Paper follows the country.
        is_blank = game.look.theme if key == "theme" else key == "paper" and not setting.place.cell
        sheet.rows.append(
            [setting.declared.label, None if is_blank else content_of(setting.value), setting.help]
        )
        sheet.cells[index, 1] = _entry(setting, sheets)
    return sheet


def settings_source(game: Game) -> Sheet | None:
    names = {setting.place.sheet for setting in game.settings.values()}
    return next((it for it in game.cells.sheets if it.name in names), None) or own_settings_sheet(game.cells)


def game_settings_sheet(game: Game, sheets: Mapping[str, str]) -> ListSheet:
    """Rows that are no setting yet, as nothing uses them, come last."""
    typed = typed_rows(settings_source(game), SETTINGS_COLUMNS)
    name, tried = (
        PlannedEntry("Setting", _NAME_HELP, strong=True),
        PlannedEntry("Try", SETTINGS_COLUMNS["try"].help, width=11),
    )
    columns = [name, _VALUE, tried, _HELP, _ORIGIN, *typed.extra.values()]
    sheet, rows = ListSheet("Settings", columns, [], COLOURS["rule"]), dict(typed.rows)
    for index, setting in enumerate(game.settings.values()):
        row = rows.pop(int("".join(filter(str.isdigit, setting.place.cell or "0"))), {})
        values = [_value(setting, row.get("value")), as_typed(row.get("try"))]
        sheet.rows.append(
            [setting.declared.label, *values, setting.help, setting.origin, *typed.extras_of(row)]
        )
        entry = sheet.cells[index, 1] = _entry(setting, sheets)
        # Try is Text, where Excel takes nothing for a number.
        listed = None if isinstance(entry.allowed, Numbers) else entry.allowed
        sheet.cells[index, 2] = PlannedEntry(entry.label, allowed=listed)
    for row in (row for row in rows.values() if len(row) > 1):
        sheet.rows.append([*(as_typed(row.get(key)) for key in SETTINGS_COLUMNS), *typed.extras_of(row)])
    return sheet


def _value(setting: Setting, cell: Cell | None) -> Content:
    if cell and is_number(setting.value) and cell.text.endswith("%"):
        return Percent(setting.value)
    if cell and setting.declared.loose and isinstance(cell.value, str):
        return cell.text
    return content_of(setting.value)


def _entry(setting: Setting, sheets: Mapping[str, str]) -> PlannedEntry:
    entry = entry_of(setting.declared.model_copy(update={"help": setting.help}), sheets)
    # The kind of the user's own setting is only what its value is today.
    return (
        entry._replace(allowed=None)
        if setting.declared.loose and isinstance(entry.allowed, Numbers)
        else entry
    )
