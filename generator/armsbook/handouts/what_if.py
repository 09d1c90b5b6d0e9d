"""What the values in the Try column of Settings would do."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from math import hypot
from typing import NamedTuple

from armsbook.balance.cast import name_of
from armsbook.balance.outclassed import Outclassed, verdicts
from armsbook.balance.weighing import Scales, balances_of
from armsbook.fight.encounters import encounters_of
from armsbook.fight.forecast import Forecast, quick_forecast
from armsbook.game.model import Game
from armsbook.handouts.changes import differences
from armsbook.handouts.collect import Handouts, handouts_of
from armsbook.handouts.document import Card, Entry, Grid
from armsbook.handouts.record import on_paper
from armsbook.handouts.shifts import Difference, Shift, shifts_of
from armsbook.language.values import Row
from armsbook.problems import Refusal, Report

# Four times a printed forecast's, as a difference is twice as hard to see.
_FORECAST_WORK = 100_000
# A smaller change in an average would not show.
_NOTICEABLE = 0.005


class TriedEncounter(NamedTuple):
    name: str
    before: Forecast
    after: Forecast

    @property
    def gain(self) -> int:
        """In the party's wins in 100. It is 0 unless it is more than luck could give."""
        before, after = self.before.wins["party"], self.after.wins["party"]
        is_real = abs(after - before) > hypot(self.before.margin, self.after.margin)
        return int(100 * after + 0.5) - int(100 * before + 0.5) if is_real else 0


class TriedTables(NamedTuple):
    """Those on one card that would change."""

    name: str
    before: list[Grid]
    after: list[Grid]


class WhatIf(NamedTuple):
    figures: list[Shift]
    tables: list[TriedTables]
    # Each character or foe, and what moves for them.
    fighters: list[Shift]
    # None where the game does not say what matters.
    newly_outclassed: list[Outclassed] | None
    no_longer_outclassed: list[str]
    encounters: list[TriedEncounter]


def what_if(game: Game, tried: Game) -> WhatIf:
    weighed = list(_weighed(game, tried))
    handouts = handouts_of(game, Report()), handouts_of(tried, Report())
    moved = _moved(*handouts)
    harms = [it for _, told in weighed for it in told]
    theirs = {
        it.title
        for key, it in game.all_tables.items()
        if it.declared.characters or key in game.program.fighters
    }
    fighters: dict[str, list[str]] = {}
    for name, told in [*((it.item, str(it)) for it in moved if it.kind in theirs), *harms]:
        fighters.setdefault(name, []).append(told)
    judged = [pair for pair, _ in weighed if pair]
    was, now = ({_place(it.weapon): it for pair in judged for it in pair[at]} for at in (0, 1))
    return WhatIf(
        shifts_of(it for it in moved if it.kind not in theirs),
        _tables(*handouts),
        [Shift(name, list(dict.fromkeys(told))) for name, told in fighters.items()],
        [it for key, it in now.items() if key not in was] if judged else None,
        [it.weapon.label for key, it in was.items() if key not in now],
        list(_encounters(game, tried)),
    )


def _place(row: Row) -> tuple[str, int]:
    """A label may rest on a figure that moves."""
    return row.table, row.line


def _moved(before: Handouts, after: Handouts) -> list[Difference]:
    """The cells of the tables, and then the cards of the items that have no such cell."""
    found, told = list[Difference](), set[tuple[str, str]]()
    for key, table in before.game.all_tables.items():
        other = after.game.all_tables[key]
        for row, tried in zip(table.rows, other.rows, strict=False):
            cells: dict[str, str] = {}
            for column in (it for it in table.keys if it in other.keys):
                if (old := table.text(row, column)) != (new := other.text(tried, column)):
                    cells[table.heading(column).label] = f"{old or 'none'} → {new or 'none'}"
            found += [
                Difference(table.title, name_of(before.game, row), label, shift)
                for label, shift in cells.items()
            ]
            told |= {(table.title, row.label)} if cells else set()
    printed = on_paper(after.game, after.cards + after.party)
    for key, old_card in on_paper(before.game, before.cards + before.party).items():
        card = printed.get(key)
        # An item in a pack is told of under its own name.
        is_told = card and {(card.kind, card.item), (card.kind, card.title)} & told
        if card and card.stamp != old_card.stamp and not is_told:
            name = card.item or card.title
            own = "" if name.startswith(card.title) else f"{card.title}: "
            found += [it._replace(item=name, label=own + it.label) for it in differences(old_card, card)]
    return list(dict.fromkeys(found))


def _tables(before: Handouts, after: Handouts) -> list[TriedTables]:
    """A card that is in a player's pack too is told of once."""
    now = {card.id: card for card in after.cards + after.party}
    found: dict[object, TriedTables] = {}
    for card in (it for it in before.cards + before.party if it.id in now):
        had, has = _grids(card), _grids(now[card.id])
        if had != has:
            is_kit = card.item and not card.item.startswith(card.title)
            name = f"{card.item}: {card.title}" if is_kit else card.item or card.title
            moved = [it for it in had if it not in has], [it for it in has if it not in had]
            found.setdefault((card.title, had, has), TriedTables(name, *moved))
    return list(found.values())


def _grids(card: Card) -> tuple[Grid, ...]:
    """With nothing to tap, since the roller knows no Try value."""
    return tuple(
        replace(grid, rows=tuple(tuple(Entry(it.text) for it in row) for row in grid.rows))
        for grid in card.blocks
        if isinstance(grid, Grid)
    )


def _weighed(game: Game, tried: Game) -> Iterator[tuple[list[list[Outclassed]], list[tuple[str, str]]]]:
    """For each comparison, the outclassed before and after, if it says what matters, and whose harm moves."""
    for before, after in zip(balances_of(game), balances_of(tried), strict=False):
        with suppress(Refusal):
            pair = Scales(game, before), Scales(tried, after)
            judged = pair if before.traits is not None else ()
            yield [verdicts(it).outclassed for it in judged], list(_harms(*pair))


def _harms(before: Scales, after: Scales) -> Iterator[tuple[str, str]]:
    """Each character whose own weapon would do more or less, averaged over the targets."""
    for at, wielder in enumerate(before.wielders):
        carried = (
            wielder.row.values.values() if wielder.row and wielder.group == before.wielders[0].group else ()
        )
        for weapon in dict.fromkeys(
            it for it in carried if isinstance(it, Row) and it.table == before.rules.weapons
        ):
            old, new = (_mean_harms(it, at, weapon) for it in (before, after))
            moved = [
                f"{label} {one:.2f} → {other:.2f}"
                for label, one, other in zip(before.rules.harms, old, new, strict=True)
                if abs(one - other) >= _NOTICEABLE
            ]
            if moved:
                yield wielder.name, f"an average attack with {weapon.label}: {', '.join(moved)}"


def _mean_harms(scales: Scales, wielder: int, weapon: Row) -> list[float]:
    """With its first head, in the first way that they can use it."""
    uses = [use for use in scales.uses if _place(use.row) == _place(weapon)]
    attack = next(filter(None, scales.attacks(scales.wielders[wielder], uses)), None)
    harms = scales.harms([attack.kind], range(len(scales.targets)))[attack.kind] if attack else []
    return [sum(it[at] for it in harms) / (len(harms) or 1) for at in range(len(scales.rules.harms))]


def _encounters(game: Game, tried: Game) -> Iterator[TriedEncounter]:
    for before, after in zip(encounters_of(game.program), encounters_of(tried.program), strict=False):
        with suppress(Refusal):
            yield TriedEncounter(
                before.label,
                quick_forecast(game.program, before, _FORECAST_WORK),
                quick_forecast(tried.program, after, _FORECAST_WORK),
            )
