"""Forecasts, on the Fight page and in a terminal, and exact odds: each small and large."""

import json
import time
from functools import partial

import one_fight
from measuring import ARMSBOOK, Cost, cost_of, side_by_side
from running import in_chromium

from armsbook.fight.encounters import encounters_of
from armsbook.fight.forecast import forecast
from armsbook.pages.roller_data import program_data
from support.fights import as_joining, engine_script, lineup_of
from support.games import copy_of, load
from support.workbooks import append_row

FIGHTS = 500
_CROWDS = {"A duel": 1, "Twenty against twenty": 20}
_ODDS = {"3d6": ["3d6"], "100d20kh50": ["100d20kh50"], "a HERO blow": ["hero", "blow", "weapon=Great Sword"]}
_ODDS["a HERO blow"] += ["str=20", "ocv=6", "dcv=4", "armour=Chainmail", "pd=4"]
_PLAY = """([fighters, runs]) => {
  const referee = new Armsbook.Referee(program);
  const start = Armsbook.step(referee, referee.begin(), { do: "join", fighters }).fight;
  const began = performance.now();
  new Armsbook.Forecast(program, start, runs, Armsbook.seededSource(1)).playFor(Infinity);
  return (performance.now() - began) / 1000;
}"""


def simulator_rows(folder, runs):
    workbook, fights, chances = copy_of("hero", folder), 10_000, {}
    for side, rows in (("party", one_fight.PARTY), ("foes", one_fight.FOES)):
        for name, cells in {it["Name"]: it for it in rows}.items():
            append_row(workbook, side.title(), cells)
            line = {"Encounter": "Test", "Fighter": name, "Number": rows.count(cells), "Side": side}
            append_row(workbook, "Encounters", line)
    program = load(workbook).program

    def in_armsbook(fights):
        return forecast(program, encounters_of(program)[-1], fights, seed=1).wins["party"]

    def processor_time(play):
        start = time.process_time()
        chances[play] = play(fights)
        return Cost(time.process_time() - start)

    plain, ours = side_by_side(
        runs, *(partial(processor_time, it) for it in (one_fight.simulate, in_armsbook))
    )
    assert abs(chances[in_armsbook] - chances[one_fight.simulate]) < 0.025, f"They disagree: {chances}"
    yield "10,000 fights of four against seven, in Python written for that fight", f"{plain.seconds:.3g} s"
    yield (
        "The same as a forecast",
        f"{ours.seconds:.3g} s",
        f"{ours.seconds / plain.seconds:.2g} times as long",
    )


def forecast_rows(folder, runs):
    workbook = copy_of("hero", folder)
    sides = [load(workbook).program.tables[key].rows[0].label for key in ("party", "foes")]
    for title, number in _CROWDS.items():
        for name, side in zip(sides, ("party", "foes"), strict=True):
            append_row(
                workbook, "Encounters", {"Encounter": title, "Fighter": name, "Number": number, "Side": side}
            )
    game = load(workbook)

    with in_chromium(folder) as page:
        page.add_script_tag(
            content=f"{engine_script()}\nprogram = Armsbook.decode({json.dumps(program_data(game.program))})"
        )
        for title, number in _CROWDS.items():
            fighters = as_joining(lineup_of(game, *([it] * number for it in sides)).entrants)
            command = [*ARMSBOOK, "forecast", "hero", title, "--runs", str(FIGHTS), "--tables", workbook]
            on_page, typed = side_by_side(
                runs,
                lambda it=fighters: Cost(page.evaluate(_PLAY, [it, FIGHTS])),
                partial(cost_of, command, folder),
            )
            yield f"{title}, {FIGHTS} times: the Fight page's forecast", f"{on_page.seconds:.3g} s", ""
            yield f"{title}, {FIGHTS} times: `armsbook forecast`", f"{typed.seconds:.3g} s", ""

    costs = side_by_side(runs, *(partial(cost_of, [*ARMSBOOK, "odds", *it], folder) for it in _ODDS.values()))
    for title, cost in zip(_ODDS, costs, strict=True):
        yield (
            f"`armsbook odds` of {title}",
            f"{cost.seconds:.3g} s",
            f"{cost.seconds / costs[0].seconds:.2g} times the first",
        )
