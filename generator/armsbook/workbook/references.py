"""The cells that an Excel formula names."""

import re
from functools import lru_cache
from typing import NamedTuple

from armsbook.workbook.cells import LAST_COLUMN, LAST_ROW, ExcelTable, Sheet, Workbook, column_number

# These find their cells as they run. The last two stand for `A1#`, and for a function of Google's own.
_ROAMING = re.compile(r"(?:.*[.:])?(?:INDIRECT|OFFSET|EVALUATE|GETPIVOTDATA|ANCHORARRAY|DUMMYFUNCTION)|.*:.*")
_ON_A_SHEET = re.compile(r"(?:('(?:[^']|'')+'|(?:\[[0-9]+\])?[^!\[]*)!)?(.*)", re.DOTALL)
_CORNER = re.compile(r"(?:(\$?)([A-Z]{1,3}))?(?:(\$?)([0-9]{1,7}))?", re.IGNORECASE)
# What stands in the innermost brackets of Weapons[[#This Row],[Rate]], where ' escapes the next sign.
_TABLE_PART = re.compile(r"\[((?:'.|[^\[\]'])*)\]", re.DOTALL)
# Formulas that differ only in these digits split alike, so one that is filled down is split a few times.
_AS_ONES = str.maketrans("23456789", "11111111")


class Area(NamedTuple):
    sheet: str
    top: int
    left: int
    bottom: int
    right: int


class References(NamedTuple):
    areas: tuple[Area, ...]
    # False if the formula may also read cells that are in none of the areas.
    is_complete: bool


def references(workbook: Workbook, sheet: Sheet, line: int, column: int, part: str = "") -> References:
    """What the formula in this cell names, or a `part` of it does, itself or through defined names."""
    finder = _Finder(workbook, sheet, line, column)
    if formula := part or sheet.rows[line][column].formula:
        finder.read(formula, (0, 0))
    return References(tuple(dict.fromkeys(finder.areas)), finder.is_complete)


class _Finder:
    def __init__(self, workbook: Workbook, sheet: Sheet, line: int, column: int) -> None:
        self._workbook, self._sheet, self._line, self._column = workbook, sheet, line, column
        self._names_met: set[str] = set()
        self.areas: list[Area] = []
        self.is_complete = True

    def read(self, formula: str, shift: tuple[int, int]) -> None:
        operands = _operands(formula.translate(_AS_ONES))
        self.is_complete &= operands is not None
        for span, is_function in operands or ():
            if is_function:
                self.is_complete &= not _ROAMING.fullmatch(formula[span][:-1].upper())
                self._name(self._sheet, formula[span][:-1])
            else:
                self._operand(formula[span].lstrip("@"), shift)

    def _operand(self, text: str, shift: tuple[int, int]) -> None:
        found = _ON_A_SHEET.fullmatch(text)
        assert found
        sheets, rest = self._sheets(found[1]), found[2]
        self.is_complete &= bool(sheets)
        for sheet in sheets:
            if corners := _corners(rest, shift):
                self.areas.append(Area(sheet.name, *corners))
            elif not self._name(sheet, rest) and not self._table(rest):
                # A plain word that is no name is a parameter of LET, or shows #NAME?.
                self.is_complete &= not re.search(r"[:!?\[]", rest)

    def _sheets(self, prefix: str | None) -> list[Sheet]:
        """One sheet, or a run of them, as in Melee:Bows!A1. None, if they are in another workbook."""
        if prefix is None:
            return [self._sheet]
        ends = re.sub("^'|'$", "", prefix).replace("''", "'").casefold().split(":")
        found = [n for n, sheet in enumerate(self._workbook.sheets) if sheet.name.casefold() in ends]
        return self._workbook.sheets[found[0] : found[-1] + 1] if found else []

    def _name(self, sheet: Sheet, name: str) -> bool:
        names, key = self._workbook.names, name.casefold()
        formula = names.get((sheet.name, key)) or names.get(("", key))
        if formula and formula not in self._names_met:
            self._names_met.add(formula)
            # A name's relative references are stored as seen from A1.
            self.read(formula, (self._line - 1, self._column - 1))
        return bool(formula)

    def _table(self, text: str) -> bool:
        name = text.partition("[")[0].casefold()
        for sheet in self._workbook.sheets:
            for table in sheet.tables:
                around = table.top <= self._line <= table.bottom and table.left <= self._column <= table.right
                if table.name.casefold() == name or (not name and around and sheet is self._sheet):
                    self.areas.append(self._part_of(sheet, table, text))
                    return True
        return False

    def _part_of(self, sheet: Sheet, table: ExcelTable, text: str) -> Area:
        parts = [part.casefold() for part in _TABLE_PART.findall(text)]
        items = table.top + table.has_headers, table.bottom - table.has_totals
        spans = {
            "#all": (table.top, table.bottom),
            "#data": items,
            "#headers": (table.top,),
            "#totals": (table.bottom,),
            "#this row": (self._line,),
        }
        lines = [self._line] if "[@" in text else [n for part in parts for n in spans.get(part, ())] or items
        wanted = {_folded(re.sub("^@|'(.)", r"\1", part)) for part in parts if part not in spans}
        headers = sheet.rows.get(table.top, {}) if table.has_headers else {}
        every = range(table.left, table.right + 1)
        columns = [n for n in every if n in headers and _folded(headers[n].text) in wanted]
        columns = columns if columns and len(columns) == len(wanted) else list(every)
        return Area(sheet.name, min(lines), columns[0], max(lines), columns[-1])


@lru_cache(maxsize=4096)
def _operands(formula: str) -> list[tuple[slice, bool]] | None:
    """Where each range and function is named, and whether it is a function. None if it is no formula."""
    from openpyxl.formula.tokenizer import Token, Tokenizer, TokenizerError

    try:
        tokens = Tokenizer(formula).items
    except (TokenizerError, IndexError):
        return None
    found, end = [], 0
    for token in (it for it in tokens if it.type != Token.WSPACE):
        if (start := formula.find(token.value, end)) < 0:
            return None
        end = start + len(token.value)
        if token.subtype == Token.RANGE or (token.type, token.subtype) == (Token.FUNC, Token.OPEN):
            found.append((slice(start, end), token.type == Token.FUNC))
    return found if tokens else None


def _folded(header: str) -> str:
    return " ".join(header.casefold().split())


def _corners(text: str, shift: tuple[int, int]) -> tuple[int, int, int, int] | None:
    """Of A1, $A$1:B2, A:B or 1:2."""
    ends = text.split(":")
    corners = [found for end in ends if end and (found := _CORNER.fullmatch(end))]
    lines = [_moved(int(it[4]), 0 if it[3] else shift[0], LAST_ROW) for it in corners if it[4]]
    numbers = [(column_number(it[2]), it[1]) for it in corners if it[2]]
    columns = [_moved(n, 0 if fixed else shift[1], LAST_COLUMN) for n, fixed in numbers if n <= LAST_COLUMN]
    if len(corners) < len(ends) or len(columns) < len(numbers) or len(lines) + len(columns) < 2:
        return None
    lines, columns = lines or [1, LAST_ROW], columns or [1, LAST_COLUMN]
    return min(lines), min(columns), max(lines), max(columns)


def _moved(number: int, shift: int, last: int) -> int:
    return (number + shift - 1) % last + 1
