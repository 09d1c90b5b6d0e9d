"""Which tables hold foes, and what a game's fights say of one."""

import re
from collections.abc import Collection

from armsbook.fight.encounters import Entrant
from armsbook.fight.lineup import Lineup
from armsbook.game.model import Table
from armsbook.handouts.document import Entry
from armsbook.handouts.faces import is_words
from armsbook.handouts.stat_block import FighterEntries, meaning
from armsbook.language.fight_rules import FOES
from armsbook.language.notation import Dice
from armsbook.language.program import Program
from armsbook.language.values import Row, Value, show
from armsbook.problems import Refusal
from armsbook.reading.secret_marks import lists_foes


def holds_foes(table: Table) -> bool:
    """The Foes of a game with fights, or a bestiary: a list of monsters with hit points or armour."""
    if table.declared.for_fights or table.declared.cards is not None:
        return table.declared.for_fights and table.key == FOES
    labels = [table.heading(key).label for key in table.keys]
    is_named = lists_foes(table.title) or lists_foes(table.heading("name").label)
    return is_named and any(meaning(label, "hit points", "armour class", "guard") for label in labels)


def with_dice(value: Value) -> str:
    """Paper has no link to a weapon's card, so an item brings its dice."""
    cells = value.values.values() if isinstance(value, Row) else ()
    return " ".join(map(show, [value, *(cell for cell in cells if isinstance(cell, Dice))]))


def in_a_fight(
    program: Program, row: Row, fighter: FighterEntries, left_off: Collection[str]
) -> FighterEntries:
    """With the figures that their fights start from, each in place of a column of the same label."""
    if not program.fight or row.table not in program.fighters:
        return fighter
    try:
        lineup = Lineup(program, [Entrant(row.label, "foes", row)])
        numbers = {label: with_dice(lineup.ask(node, row.label)) for label, node in program.fight.numbers}
        bars = [bar for bar in lineup.bars(row.label) if bar.label not in left_off]
    except Refusal:
        # Their own cells are still right, and the sheet of any encounter says what is wrong.
        return fighter
    points = {it.label: it.start for it in bars if type(it.start) is int and it.start > it.worst == 0}
    entries = {it.label: it for it in fighter.entries}
    for label, text in ({label: str(it) for label, it in points.items()} | numbers).items():
        if text and label not in left_off and not (label in entries and entries[label].text == text):
            entries[label] = Entry(text, label)
    # A figure with no column of its own, such as Missile, may name what the column Missile weapon does.
    added = [it for label, it in entries.items() if label not in {own.label for own in fighter.entries}]
    kept = [it for it in entries.values() if it in added or not any(_repeats(one, it) for one in added)]
    tracks = {it.label: tuple(it.boxes) or points[it.label] for it in bars if it.boxes or it.label in points}
    return FighterEntries(kept, tracks, fighter.large)


def _repeats(figure: Entry, cell: Entry) -> bool:
    is_named = is_words(cell) and re.match(rf"{re.escape(cell.text)}([,:]|$)", figure.text)
    return bool(is_named) and figure.label.lower() in cell.label.lower().split()
