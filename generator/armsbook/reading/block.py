"""One table as it lies on a sheet: its headers, the rows under them and whatever is around."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from armsbook.workbook.cells import Cell, Rows, Sheet


class Header(NamedTuple):
    # Unique in the block.
    label: str
    # The header cells over the column, from the top. A column may have none.
    typed: tuple[Cell, ...]
    # The earlier column that has the same header.
    repeats: int | None = None

    @property
    def spellings(self) -> list[str]:
        return [self.label, *(cell.unmarked for cell in reversed(self.typed))]


@dataclass
class Block:
    sheet: Sheet
    headers: dict[int, Header]
    header_rows: Rows
    # A merged cell is in each of the rows and columns that it covers.
    rows: Rows
    # Titles and notes that lie outside the table.
    around: Rows
    # The rows that Insert › Table made items, whatever they look like.
    certain: range = range(0)

    @cached_property
    def line(self) -> int:
        """The last row of its headers."""
        return max(self.header_rows)
