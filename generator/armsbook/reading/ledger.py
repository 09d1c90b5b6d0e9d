"""What each filled cell of a workbook was read as. A cell with no entry is not used."""

from collections import defaultdict
from typing import Literal, NamedTuple

from armsbook.reading.kinds import Reading
from armsbook.workbook.cells import Cell, Rows, Sheet

Role = Literal["headers", "item", "heading", "note", "unused"]
# What each cell of a column means, by the keys of its table and its column.
Readings = dict[tuple[str, str], dict[Cell | None, Reading]]


class LedgerEntry(NamedTuple):
    role: Role
    rows: Rows
    # What the rows are part of, or why they are left out.
    remark: str = ""


class Ledger:
    def __init__(self, readings: Readings | None = None) -> None:
        self.readings = readings or {}
        self._entries: dict[str, list[LedgerEntry]] = defaultdict(list)

    def enter(self, sheet: Sheet, role: Role, rows: Rows, remark: str = "") -> None:
        if rows:
            self._entries[sheet.name].append(LedgerEntry(role, rows, remark))

    def entries(self, sheet: Sheet) -> list[LedgerEntry]:
        return self._entries.get(sheet.name, [])

    def left_over(self, sheet: Sheet) -> Rows:
        """The filled cells that are in no entry."""
        rest = dict(sheet.rows)
        for entry in self.entries(sheet):
            for line, cells in entry.rows.items():
                own = rest.get(line, {})
                rest[line] = {} if own is cells else {n: cell for n, cell in own.items() if n not in cells}
        return {line: cells for line, cells in rest.items() if cells}
