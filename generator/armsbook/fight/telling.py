"""A forecast in a game master's words. fight/telling.js says the same in the browser."""

from math import floor

from armsbook.fight.engine import MOST_ROUNDS, Ending
from armsbook.fight.forecast import Forecast

TACTICS = [
    "Everyone makes a plain attack with the weapon in hand, at every chance.",
    "A fighter picks the opponent with the fewest attackers, and stays on them.",
    "Nobody flees, and whoever is out stays out.",
]
# How it can end, from best to worst.
ENDINGS = ("Wins with nobody down", "Wins with one down", "Wins with more down", "Draws", "Loses")
_MOST_NAMED = 6
# A smaller chance would be told as 0 in 10.
_NOTABLE = 0.05


def sentences(forecast: Forecast) -> list[str]:
    """The headline, then draws if there are many, then who of the party falls, the likeliest first."""
    wins, runs, word = forecast.wins, forecast.runs, forecast.round_word
    party, rounds = _nearest(100 * wins["party"]), _nearest(forecast.rounds)
    if all(ending.winner is None for ending in forecast.endings):
        fights = "the fight was" if runs == 1 else f"all {runs:,} fights were"
        told = [f"Nobody wins: {fights} still going after {MOST_ROUNDS} {word}s."]
    else:
        doubt = max(1, _nearest(100 * forecast.margin))
        length = f"in about {rounds} {word}{'' if rounds == 1 else 's'}"
        told = [f"The party wins {_how_often(party, doubt)}, {length}."]
        if draws := _nearest(100 * wins["draw"]):
            told.append(f"It is a draw {_times(draws)} in 100.")
    falls = [(name, chance) for name, chance in forecast.falls.items() if forecast.sides[name] == "party"]
    likely = sorted((it for it in falls if it[1] >= _NOTABLE), key=lambda it: -it[1])
    for name, chance in likely[:_MOST_NAMED]:
        tenths = _nearest(10 * chance)
        told.append(f"{name} falls {'almost every time' if tenths == 10 else f'{_times(tenths)} in 10'}.")
    return told


def tactics(forecast: Forecast) -> list[str]:
    draw = f"It is a draw if both sides fall, or after {MOST_ROUNDS} {forecast.round_word}s."
    return [*TACTICS, draw, *left_out(forecast)]


def left_out(forecast: Forecast) -> list[str]:
    return [f"It leaves out: {', '.join(forecast.left_out)}."] if forecast.left_out else []


def chart(forecast: Forecast) -> dict[str, float]:
    """The chance of each way that it can end for the party. Those that never came about are left out."""

    def kind(ending: Ending) -> str:
        if ending.winner != "party":
            return ENDINGS[4 if ending.winner == "foes" else 3]
        return ENDINGS[min(2, sum(forecast.sides[name] == "party" for name in ending.fallen))]

    counts = dict.fromkeys(ENDINGS, 0)
    for ending, count in forecast.endings.items():
        counts[kind(ending)] += count
    return {label: count / forecast.runs for label, count in counts.items() if count}


def _how_often(wins: int, doubt: int) -> str:
    """No number of fights shows that a thing is certain."""
    if wins + doubt > 100:
        return f"at least {_times(max(0, wins - doubt))} in 100"
    if wins < doubt:
        return f"at most {_times(wins + doubt)} in 100"
    return f"{_times(wins)} in 100 (±{doubt})"


def _nearest(number: float) -> int:
    return floor(number + 0.5)


def _times(count: int) -> str:
    return "once" if count == 1 else f"{count} times"
