"""Which rows, columns and cells are kept from the players, in a table or on a sheet such as Rules."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from armsbook.game.look import Public
from armsbook.problems import Place
from armsbook.reading.secret_marks import Mark, read_marks
from armsbook.reading.settled import Layout
from armsbook.workbook.cells import Cell, Rows

# A row number and a column number.
At = tuple[int, int]
# What is left of each cell that has something secret in it, by row and column.
Left = dict[int, dict[int, Cell | None]]


@dataclass(kw_only=True)
class Kept:
    """What only looks private is kept through its methods, which leave out whatever the owner publishes."""

    layout: Layout
    public: Public
    # Its name or its title makes all of it private.
    is_private: bool = False
    # By key, typed and derived.
    columns: set[str] = field(default_factory=set)
    # Those of the columns that hold more than whether their rows are secret.
    filled: set[str] = field(default_factory=set)
    # Of items, and of the headings and notes that go with them.
    lines: set[int] = field(default_factory=set)
    # Those of the lines that a yes marks, and others that a no publishes.
    marked: set[int] = field(default_factory=set)
    revealed: set[int] = field(default_factory=set)
    # In rows and columns that are public: what is left of each cell.
    cells: dict[At, Cell | None] = field(default_factory=dict)

    @cached_property
    def every_row(self) -> Rows:
        return self.layout.block.around | self.layout.block.rows

    @property
    def any(self) -> bool:
        return bool(self.lines or self.filled or self.cells)

    def numbers(self, keys: Collection[str]) -> set[int]:
        """Of those of the columns that are on the sheet."""
        return {number for key, number in self.layout.found.items() if key in keys}

    def is_published(self, key: str = "") -> bool:
        """A yes for a private table publishes the table, and not the secrets inside it."""
        return (self.public.whole and not self.is_private) or key in self.public.columns

    def has(self, line: int, number: int) -> bool:
        return any(number in rows.get(line, ()) for rows in (self.every_row, self.layout.block.header_rows))

    def read_column(self, key: str, labels: Sequence[str], cells: Mapping[int, Cell | None]) -> None:
        """A blank says nothing in a row that goes on from another."""
        items, continued = self.layout.rows.items, self.layout.rows.continued
        telling = {line: it for line, it in cells.items() if it or (line in items and line not in continued)}
        if (marks := read_marks(labels, telling)) is not None:
            self.columns.add(key)
            self.filled |= {key} if {"text", "blank"} & {*marks.values()} else set()
            self.mark(marks)

    def mark(self, marks: Mapping[int, Mark]) -> None:
        self.marked |= {line for line, mark in marks.items() if mark == "yes"}
        self.revealed |= {line for line, mark in marks.items() if mark == "no"}

    def with_the_rest(self, lines: Iterable[int]) -> set[int]:
        """These lines, those that they go on from, and all that go on from those."""
        continued = self.layout.rows.continued
        firsts = {continued.get(line, line) for line in lines}
        return firsts | {line for line, first in continued.items() if first in firsts}

    def keep_lines(self, lines: Iterable[int]) -> None:
        if not self.is_published():
            self.lines |= set(lines) - self.revealed

    def keep_column(self, key: str) -> None:
        if not self.is_published(key):
            self.columns.add(key)
            self.filled.add(key)

    def takes_row(self, line: int, key: str, rest: Cell | None) -> bool:
        rows = self.layout.rows
        return key == "name" if line in rows.items else line in rows.headings or not rest

    def keep_cell(self, line: int, number: int, rest: Cell | None = None) -> set[At]:
        """A name takes its row, and a header its column. Returns the cells that are now kept."""
        block, rows, found = self.layout
        key = next((key for key, it in found.items() if it == number), "")
        if line in block.header_rows and line not in rows.headings:
            if key in ("", "name") or self.is_published(key):
                return set()
            self.keep_column(key)
            return {(it, number) for it in block.rows}
        if line in self.lines or key in self.columns:
            return set()
        if self.takes_row(line, key, rest):
            self.keep_lines([line])
            return {(line, it) for it in block.sheet.rows[line] if line in self.lines and self.has(line, it)}
        if self.is_published(key):
            return set()
        self.cells[line, number] = rest
        return {(line, number)}

    def left(self, keys: Collection[str]) -> Left:
        """Of its secret rows and cells, and of these columns: only its own, as a table may stand near it."""
        block, every, under = self.layout.block, self.every_row, dict.fromkeys(self.numbers(keys))
        above = dict.fromkeys(n for n in under if not block.headers[n].typed)
        left: Left = {line: under if line > block.line else above for line in every}
        left |= dict.fromkeys(block.header_rows, under)
        left |= {line: dict.fromkeys((*block.headers, *every.get(line, ()))) for line in self.lines}
        for (line, number), rest in self.cells.items():
            left[line] = {number: rest} | left[line]
        return left


def line_of(place: Place) -> int:
    return int(re.sub(r"\D", "", place.cell or "") or 0)
