"""A workbook's sheets as the tables and settings that its rulebook declares."""

from functools import cache

from armsbook.game import model
from armsbook.game.reading.about import is_about, named_game
from armsbook.game.reading.block import Block
from armsbook.game.reading.headers import locate
from armsbook.game.reading.layout import find_blocks
from armsbook.game.reading.links import link_rows
from armsbook.game.reading.names import Names, listed
from armsbook.game.reading.settings import holds_settings, read_settings
from armsbook.game.reading.table import empty_table, read_table
from armsbook.problems import Place, Report
from armsbook.rulebook import schema
from armsbook.rulebook.print_sheet import PRINT_SETTINGS
from armsbook.words import fold, quoted
from armsbook.workbook.cells import LISTS_SHEET, Sheet, Workbook


def read_contents(workbook: Workbook, rules: schema.Rulebook, report: Report) -> model.Contents:
    file = workbook.path.name
    if workbook.guessed_encoding:
        message = f"This file is not Unicode, so its letters are read as {workbook.guessed_encoding}."
        report.note("encoding", Place(file), message, 'If any look wrong, save it as "CSV UTF-8".')
    sheets = _Sheets(workbook, rules, report)
    contents = model.Contents()
    unread = set()
    for key, declared in rules.tables.items():
        sheet = sheets.of_table[key]
        table = contents.tables[key] = empty_table(
            key, declared, file, sheet.name if sheet else declared.sheet
        )
        if sheet and (sheet.rows or not declared.optional):
            block = sheets.block(sheet, declared)
            if not (block and read_table(table, block, report)):
                unread.add(key)
        elif not declared.optional:
            unread.add(key)
            fix = f"Add a sheet named {declared.sheet}, or give the one that holds them that name."
            report.error("missing-sheet", Place(file), f"There is no {quoted(declared.sheet)} sheet.", fix)
    if rules.settings:
        contents.settings = _read_settings(sheets.settings, rules, file, report)
    contents.printing = read_settings(sheets.printing or Sheet("Print"), PRINT_SETTINGS, file, report, True)
    link_rows(contents, unread, report)
    sheets.report_unused()
    return contents


def is_print_sheet(sheet: Sheet) -> bool:
    return fold(sheet.name) == "print" and holds_settings(sheet)


def _read_settings(
    sheet: Sheet | None, rules: schema.Rulebook, file: str, report: Report
) -> dict[str, model.Setting]:
    if sheet is None and any(column.default is None for column in rules.settings.values()):
        fix = "Add a sheet named Settings, with columns Setting and Value."
        report.error("missing-sheet", Place(file), 'There is no "Settings" sheet.', fix)
        report = Report()
    return read_settings(sheet or Sheet("Settings"), rules.settings, file, report)


class _Sheets:
    """Which sheet holds what."""

    def __init__(self, workbook: Workbook, rules: schema.Rulebook, report: Report) -> None:
        self.workbook, self.report = workbook, report
        self.blocks = cache(lambda name: find_blocks(next(s for s in workbook.sheets if s.name == name)))
        self.unused = [s for s in workbook.sheets if not (s.hidden and s.name == LISTS_SHEET)]
        self.positions: dict[str, set[int]] = {}
        wanted = {f"table {key}": [t.sheet, *t.aliases, key] for key, t in rules.tables.items()}
        wanted |= {"settings": ["Settings"]} if rules.settings else {}
        found = self._match(wanted)
        only = workbook.sheets[0]
        if only.separator and len({table.sheet for table in rules.tables.values()}) == 1:
            found, self.unused = {f"table {key}": only for key in rules.tables}, []
        self.printing = next(filter(is_print_sheet, self.unused), None)
        self.unused = [sheet for sheet in self.unused if sheet is not self.printing]
        self._match_misspelt(wanted, found)
        self.of_table = {key: found.get(f"table {key}") for key in rules.tables}
        self.settings = found.get("settings")

    def _match(self, wanted: dict[str, list[str]]) -> dict[str, Sheet]:
        found = {}
        for key, ways in wanted.items():
            names = Names({key: ways})
            alike = [sheet for sheet in self.workbook.sheets if names.find(sheet.name)]
            if alike:
                found[key] = min(alike, key=lambda s: (s.name != ways[0], not names.exact(s.name), s.hidden))
        used = {sheet.name for sheet in found.values()}
        self.unused = [sheet for sheet in self.unused if sheet.name not in used]
        return found

    def _match_misspelt(self, wanted: dict[str, list[str]], found: dict[str, Sheet]) -> None:
        names = Names(wanted)
        for sheet in [sheet for sheet in self.unused if not is_about(sheet)]:
            if key := names.misspelt(sheet.name, [key for key in wanted if key not in found]):
                meant = wanted[key][0]
                found |= {other: sheet for other in wanted if wanted[other][0] == meant}
                self.unused.remove(sheet)
                fix = f"Did you mean {quoted(meant)}? Rename the sheet."
                self.report.error("misspelt-sheet", self._place(sheet), "This game has no such sheet.", fix)

    def block(self, sheet: Sheet, declared: schema.Table) -> Block | None:
        if declared.position is None:
            block = locate(sheet, declared.columns)
        else:
            self.positions.setdefault(sheet.name, set()).add(declared.position)
            block = next(iter(self.blocks(sheet.name)[declared.position - 1 :]), None)
        if block is None:
            message = f"The headers of the table {quoted(declared.title)} are not on this sheet."
            fix = f"Put a row of headers over it: {listed(c.label for c in declared.columns.values())}."
            self.report.error("no-headers", self._place(sheet), message, fix)
        return block

    def report_unused(self) -> None:
        spoken = {p.place.sheet for p in self.report.problems if p.place.file == self.workbook.path.name}
        for sheet in self.unused:
            if (
                sheet.rows
                and sheet.name not in spoken
                and not (is_about(sheet) and named_game(self.workbook))
            ):
                message = f"This {'hidden ' * sheet.hidden}sheet is not used."
                self.report.note("unused-sheet", self._place(sheet), message)
        for name, used in self.positions.items():
            for position, block in enumerate(self.blocks(name), 1):
                if position not in used:
                    message = f"The table with headers in row {block.line} is not used."
                    fix = f"To use it, declare it in game.toml with position = {position}."
                    self.report.warning("unused-table", self._place(block.sheet), message, fix)

    def _place(self, sheet: Sheet) -> Place:
        return Place(self.workbook.path.name, sheet.name)
