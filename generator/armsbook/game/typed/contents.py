"""A workbook's sheets as the tables and settings that its rulebook declares."""

from collections.abc import Callable
from functools import cache

from armsbook.game import model
from armsbook.game.look import LOOK_COLUMNS
from armsbook.game.own_handouts import HANDOUTS_COLUMNS
from armsbook.game.own_rules import read_own_rules
from armsbook.game.typed.links import IsSample, link_rows
from armsbook.game.typed.settings import read_settings
from armsbook.game.typed.sheets import Sheets
from armsbook.game.typed.table import empty_table, read_settled, read_table
from armsbook.problems import Place, Report
from armsbook.reading.claims import formula_text, read_records
from armsbook.reading.ledger import Ledger
from armsbook.reading.own_settings import own_settings_sheet
from armsbook.reading.settled import Settled
from armsbook.rulebook import schema
from armsbook.rulebook.print_sheet import PRINT_SETTINGS
from armsbook.words import quoted
from armsbook.workbook.cells import Sheet, Workbook
from armsbook.workbook.remarks import remark_on


def read_contents(
    workbook: Workbook,
    rules: schema.Rulebook,
    report: Report,
    original: Callable[[], Workbook] | None = None,
    ledger: Ledger | None = None,
    settled: Settled | None = None,
    is_sample: IsSample = lambda row: False,
) -> model.Contents:
    """`original` reads the workbook that this is a copy of, which supplies any setting that it lacks."""
    file = workbook.path.name
    sheets = Sheets(workbook, rules, report, settled.layouts if settled else None)
    contents = model.Contents(ledger=ledger or Ledger())
    ledger, unread = contents.ledger, set()
    for key, declared in rules.tables.items():
        sheet = sheets.of_table[key]
        table = contents.tables[key] = empty_table(
            key, declared, file, sheet.name if sheet else declared.sheet
        )
        if settled:
            if key in settled.layouts:
                read_settled(table, settled, ledger, report)
        elif sheet and (sheet.rows or not declared.optional):
            block = sheets.block(sheet, declared)
            if not (block and read_table(table, block, ledger, report, formula_text(workbook))):
                unread.add(key)
        elif not declared.optional:
            unread.add(key)
            _report_no_sheet(key, rules, any(sheets.of_table.values()), Place(file), report)
    if rules.settings:
        contents.settings = _read_settings(sheets.settings, rules, file, ledger, report, original)
    elif (blank := own_settings_sheet(workbook)) and len(blank.rows) == 1 and not ledger.entries(blank):
        ledger.enter(blank, "headers", blank.rows)
    contents.printing = read_settings(
        sheets.printing or Sheet("Print"), PRINT_SETTINGS, file, ledger, report, True
    )
    if sheet := sheets.claimed("Look"):
        contents.look_rows = read_records(sheet, LOOK_COLUMNS, file, ledger, report, True) or []
    # Hiding a page of prose is taken as not wanting it published.
    if (sheet := sheets.claimed("Rules")) and not sheet.hidden:
        contents.own_rules = read_own_rules(sheet, file, ledger, settled, report)
    if (sheet := sheets.claimed("Handouts")) and not sheet.hidden:
        contents.handout_rows = tuple(read_records(sheet, HANDOUTS_COLUMNS, file, ledger, report, True) or ())
    link_rows(contents, unread, is_sample, report)
    sheets.report_unused(ledger)
    remark_on(workbook, [sheet for sheet in workbook.sheets if sheet not in sheets.unused], report)
    return contents


def _report_no_sheet(
    key: str, rules: schema.Rulebook, has_others: bool, place: Place, report: Report
) -> None:
    """A game goes on without a table, unless it is the only one or other items name its rows."""
    sheet = rules.tables[key].sheet
    users = [t for t in rules.tables.values() if any(key in column.table for column in t.columns.values())]
    named = any(key in setting.table for setting in rules.settings.values())
    message = f"There is no {quoted(sheet)} sheet"
    if named or not has_others or not all(table.characters or table.for_fights for table in users):
        fix = f"Add a sheet named {sheet}, or give the one that holds them that name."
        report.error("missing-sheet", place, f"{message}.", fix)
    else:
        message += ", so that table is empty." + " Any character who needs it is left out." * bool(users)
        fix = f"Give its sheet that name. If you have none, keep a sheet named {sheet} with only headers."
        report.warning("missing-sheet", place, message, fix)


def _read_settings(
    sheet: Sheet | None,
    rules: schema.Rulebook,
    file: str,
    ledger: Ledger,
    report: Report,
    original: Callable[[], Workbook] | None,
) -> dict[str, model.Setting]:
    if original:

        def usual() -> dict[str, model.Setting]:
            bundled = Sheets(original(), rules, Report()).settings
            return _read_settings(bundled, rules, file, Ledger(), Report(), None)

        return read_settings(
            sheet or Sheet("Settings"), rules.settings, file, ledger, report, usual=cache(usual)
        )
    if sheet is None and any(column.default is None for column in rules.settings.values()):
        fix = "Add a sheet named Settings, with columns Setting and Value."
        report.error("missing-sheet", Place(file), 'There is no "Settings" sheet.', fix)
        report = Report()
    return read_settings(sheet or Sheet("Settings"), rules.settings, file, ledger, report)
