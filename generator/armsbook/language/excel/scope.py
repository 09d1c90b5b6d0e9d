"""The names that a formula on a sheet may use, which are the labels that its author sees."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from armsbook.language.kinds import Kind
from armsbook.language.parse import Meaning
from armsbook.words import fold

# By key. Text that names a row of another table has that row as its kind's `item`,
# and text such as `5 gp` has a number of that unit.
Meanings = Mapping[str, Meaning]


class TableNames(NamedTuple):
    title: str
    # As they stand on the sheet, and then the derived ones.
    columns: dict[str, Meaning]


class Scope(NamedTuple):
    # The columns of the row that it is on, or the earlier steps of its roll.
    names: Meanings
    # What those are, for a message: `a column of Melee`.
    called: str
    settings: Meanings
    tables: Mapping[str, TableNames]
    # The table that it is a column of. Only a formula with none may roll dice.
    table: str | None = None
    # The labels of the steps from this one on.
    later: tuple[str, ...] = ()


class SheetNames(NamedTuple):
    """What a game's settings and tables are called in the formulas on its sheets."""

    settings: Meanings
    tables: dict[str, TableNames]
    # The words that may follow dice in any cell.
    tags: tuple[str, ...]

    @property
    def units(self) -> dict[tuple[str, str], str]:
        tables = self.tables.items()
        return {(name, key): unit_of(it.kind) for name, table in tables for key, it in table.columns.items()}

    def of_row(self, table: str) -> Scope:
        title, columns = self.tables[table]
        return Scope(columns, f"a column of {title}", self.settings, self.tables, table)


@dataclass
class Uses:
    """What a formula reads directly."""

    # Each by its table's key and its own.
    columns: set[tuple[str, str]] = field(default_factory=set)
    # Those that it searches or totals, and so rests on every row of.
    tables: set[str] = field(default_factory=set)
    # Of those, the ones that give another answer once a row is gone: a total, or the nearest match.
    spans: set[str] = field(default_factory=set)
    settings: set[str] = field(default_factory=set)
    # By key, those that it takes as dice or as a number, perhaps `of` a unit, with no way out.
    expects: dict[str, Kind] = field(default_factory=dict)
    # What it has in quotes, folded: a cell that says one of these is expected.
    words: set[str] = field(default_factory=set)
    # By key, those of them that it tests a column for.
    sought: dict[str, set[str]] = field(default_factory=dict)


def measured(unit: str) -> Kind:
    return Kind("text", item=Kind("number", (unit,)))


def unit_of(kind: Kind) -> str:
    return kind.item.of[0] if kind.name == "text" and kind.item and kind.item.name == "number" else ""


def names_in(text: str) -> set[str]:
    """Whatever may be a name in a formula, even in one that cannot be read."""
    found = re.findall(r'"[^"]*"|\[([^\[\]]+)\]|([^\W\d]\w*(?: +\w+)*)', text)
    return {name.lstrip("@") for pair in found for name in pair if name}


def key_of(name: str, meanings: Meanings) -> str | None:
    """A label comes before a key, which is what `Max_range` is."""
    wanted = fold(name)
    labelled = (key for key, meaning in meanings.items() if fold(meaning.label) == wanted)
    return next(labelled, wanted if wanted in meanings else None)
