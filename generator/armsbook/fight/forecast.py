"""How an encounter is likely to end, from playing it many times."""

import random
from collections import Counter
from collections.abc import Callable
from math import sqrt
from typing import NamedTuple

from armsbook.fight.encounters import SIDES, entrants_of
from armsbook.fight.engine import Ending, Engine
from armsbook.fight.lineup import Lineup
from armsbook.language.dice import Source
from armsbook.language.program import Program
from armsbook.language.values import Row
from armsbook.problems import refusal
from armsbook.words import quoted

RUNS, MOST_RUNS = 10_000, 1_000_000
QUICK_WORK = 20_000
_FEWEST_RUNS, _CLOSE_ENOUGH = 10, 0.05
# When time has run out in every fight so far, and so many fighters have tried, nobody can win.
_HOPELESS = 200
# Standard errors either way that hold the true chance 95 times in 100.
_SURE = 1.96


class Progress(NamedTuple):
    played: int
    won: int
    work: int


class Forecast(NamedTuple):
    # How many fights had each ending.
    endings: Counter[Ending]
    # The side of each fighter who was standing at the start.
    sides: dict[str, str]
    # What the game calls a round.
    round_word: str
    # The titles of the moves that plain tactics never make.
    left_out: tuple[str, ...]

    @property
    def runs(self) -> int:
        return self.endings.total()

    @property
    def wins(self) -> dict[str, float]:
        return {it: self.chance(lambda end, it=it: (end.winner or "draw") == it) for it in (*SIDES, "draw")}

    @property
    def rounds(self) -> float:
        return sum(ending.rounds * count for ending, count in self.endings.items()) / self.runs

    @property
    def falls(self) -> dict[str, float]:
        return {name: self.chance(lambda end, name=name: name in end.fallen) for name in self.sides}

    @property
    def margin(self) -> float:
        """How far out the party's chance may be."""
        return margin_of(self.wins["party"], self.runs)

    def chance(self, test: Callable[..., bool]) -> float:
        return sum(count for ending, count in self.endings.items() if test(ending)) / self.runs


def margin_of(chance: float, runs: int) -> float:
    """To the far end of Wilson's interval, which leaves some doubt even when every fight went one way."""
    weight = _SURE**2 / runs
    middle = (chance + weight / 2) / (1 + weight)
    return abs(middle - chance) + sqrt(weight * chance * (1 - chance) + weight**2 / 4) / (1 + weight)


def forecast(
    program: Program,
    encounter: Row,
    runs: int = RUNS,
    seed: int | None = None,
    carry_on: Callable[[Progress], bool] = lambda so_far: True,
) -> Forecast:
    """`carry_on` hears of each fight, and may stop there."""
    if not 1 <= runs <= MOST_RUNS:
        message = f"A forecast plays 1 to {MOST_RUNS:,} fights, not {runs:,}."
        fix = f"{RUNS:,} are good to ±1 in 100."
        raise refusal("too-large" if runs > 0 else "out-of-range", message, fix)
    entrants = entrants_of(program, encounter)
    if len({it.side for it in entrants}) < len(SIDES):
        fix = "Add characters to the Party sheet, and see to the Side column of Encounters."
        raise refusal("one-sided", f"{quoted(encounter.label)} needs fighters on both sides.", fix)
    return forecast_from(Lineup(program, entrants), runs, _dice(seed), carry_on)


def forecast_from(
    lineup: Lineup, runs: int, source: Source, carry_on: Callable[[Progress], bool] = lambda so_far: True
) -> Forecast:
    engine, endings, winners = Engine(lineup, source), Counter[Ending](), Counter[str | None]()
    for played in range(1, runs + 1):
        endings[ending := engine.play()] += 1
        winners[ending.winner] += 1
        is_hopeless = winners[None] == played and played * len(lineup.entrants) >= _HOPELESS
        if is_hopeless or not carry_on(Progress(played, winners["party"], engine.work)):
            break
    sides = {it.name: it.side for it in lineup.entrants}
    unplayed = [it for it in lineup.rules.moves if it.at == "turn" and not (it.plain or it.forced)]
    titles = tuple(lineup.program.procedures[move.procedure].title for move in unplayed)
    return Forecast(endings, sides, _round_word(lineup.clock(1)), titles)


def quick_forecast(program: Program, encounter: Row, work: int = QUICK_WORK) -> Forecast:
    """For a build: always the same. It stops at ±5, or at so much counted work, however large the fight."""

    def carry_on(so_far: Progress) -> bool:
        is_rough = margin_of(so_far.won / so_far.played, so_far.played) > _CLOSE_ENOUGH
        return so_far.played < _FEWEST_RUNS or (is_rough and so_far.work < work)

    return forecast(program, encounter, RUNS, 1, carry_on)


def _dice(seed: int | None) -> Source:
    # Of Python's generator, only `random` is promised to give the same in every version.
    fraction = random.Random(seed).random
    return lambda sides: int(fraction() * sides) + 1


def _round_word(clock: str) -> str:
    """From the game's clock: `Turn 1, segment 12` gives `turn`."""
    word, _, rest = clock.partition(" ")
    return word.lower() if word.isalpha() and rest.startswith("1") else "round"
