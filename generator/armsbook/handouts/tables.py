"""A game's tables as entries and grids."""

from collections.abc import Sequence

from armsbook.game.model import Game, Table
from armsbook.handouts.document import Entry, Grid, Tap
from armsbook.language.evaluate import Names
from armsbook.language.notation import Dice
from armsbook.language.values import Row, Value, show
from armsbook.rulebook import schema


def tap_of(game: Game, row: Row, value: Value, declared: schema.Tap | None, names: Names) -> Tap | None:
    """How to roll a value that is shown for a row, if it is dice."""
    if not isinstance(value, Dice):
        return None
    if not declared:
        return Tap(str(Dice(value.terms, value.bonus))) if value.terms else None
    names = {**names, "dice": value}
    inputs = {key: show(game.value(row, formula, names)) for key, formula in declared.inputs.items()}
    return Tap(str(value), declared.action, tuple(inputs.items()))


def entry_of(game: Game, table: Table, row: Row, key: str) -> Entry:
    tap = tap_of(game, row, row.values[key], table.declared.tap, row.values)
    return Entry(table.text(row, key), table.heading(key).label, tap)


def grid_of(game: Game, table: Table, keys: Sequence[str]) -> Grid:
    """Some columns of a table. A `group` column becomes headings if its rows stand together."""
    groups = [table.text(row, "group") for row in table.rows] if "group" in keys else []
    starts = [(at, name) for at, name in enumerate(groups) if not at or name != groups[at - 1]]
    if starts and len(starts) == len(set(groups)) and all(name for _, name in starts[1:]):
        keys = [key for key in keys if key != "group"]
    else:
        starts = []
    return Grid(
        tuple(table.heading(key).label for key in keys),
        tuple(tuple(entry_of(game, table, row, key) for key in keys) for row in table.rows),
        groups=tuple((at, name) for at, name in starts if name),
    )
