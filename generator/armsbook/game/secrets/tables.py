"""What is kept from the players in one table, as items."""

from dataclasses import dataclass, field
from itertools import pairwise

from armsbook.game.model import Table
from armsbook.game.secrets.kept import Kept
from armsbook.game.secrets.mentions import words_of
from armsbook.language.values import Row
from armsbook.problems import Place
from armsbook.workbook.cells import address


@dataclass
class TableSecrets(Kept):
    table: Table
    is_of_foes: bool
    # Hidden columns that the rules need.
    left_off: set[str] = field(default_factory=set)

    @property
    def rows(self) -> list[Row]:
        return [row for row in (*self.table.rows, *self.table.left_out) if row.line in self.lines]

    @property
    def is_whole(self) -> bool:
        items = self.layout.rows.items
        return bool(items) and self.lines >= items.keys()

    @property
    def is_gone(self) -> bool:
        """The players do not have it at all, as they have an empty Foes."""
        return self.is_whole and not self.table.declared.for_fights

    @property
    def any(self) -> bool:
        return super().any or bool(self.left_off)

    def is_telling(self, row: Row) -> bool:
        """A foe's name, or one word from a private table, is an everyday word."""
        return not self.is_private or (len(words_of(row.label)) > 1 and not self.is_of_foes)

    def place(self, key: str, line: int = 0) -> Place:
        """Of a column's header, or of its cell on a line."""
        number = self.layout.found.get(key)
        cell = address(line or self.layout.block.line, number) if number else None
        return Place(self.table.file, self.table.sheet, cell)

    def later_parts(self, lines: set[int]) -> set[int]:
        return {row.line for row in (*self.table.rows, *self.table.left_out) if row.parts[0].line in lines}

    def add_rows_that_follow(self) -> None:
        """An item's later rows, a note right under it, and a heading that has no other items."""
        lines, (block, rows, found) = self.lines, self.layout
        if not lines:
            return
        lines |= self.with_the_rest(lines)
        lines |= self.later_parts(lines)
        if self.is_whole:
            lines |= self.every_row.keys()

        def is_named(line: int) -> bool:
            return found["name"] in block.sheet.rows[line]

        # One part of an item may be secret alone. A row with no name of its own goes on from the row above.
        hangs_on = False
        for before, line in pairwise(block.rows):
            hangs_on = before in lines and (hangs_on or is_named(before))
            if hangs_on and (
                line == before + 1 if line in rows.notes else line in rows.items and not is_named(line)
            ):
                lines.add(line)
        for heading, end in pairwise([*sorted(rows.headings), max(self.every_row) + 1]):
            if (under := {line for line in range(heading, end) if line in rows.items}) and under <= lines:
                lines.add(heading)
