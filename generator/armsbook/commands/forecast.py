"""`armsbook forecast`."""

from pathlib import Path

from armsbook.commands.terminal import counted, emit_json, progress, say, warn_of
from armsbook.fight.encounters import encounters_of
from armsbook.fight.forecast import Forecast, Progress, forecast
from armsbook.fight.telling import chart, sentences, tactics
from armsbook.language.lookup import find_item
from armsbook.problems import refusal
from armsbook.roller.programs import program_of
from armsbook.words import quoted

_BAR_WIDTH = 40
# The progress line is redrawn after so much work: a few times a second.
_WORK_A_LINE = 5_000


def show_forecast(
    game: str, encounter: str, runs: int, seed: int | None, tables: Path | None, as_json: bool
) -> None:
    program = program_of(game, [tables] if tables else [])
    if not program.fight:
        raise refusal("no-fights", f"{quoted(game)} has no rules for fights.", "Choose a game with a Party.")
    if not (encounters := encounters_of(program)):
        fix = "Add a sheet called Encounters, with the headers Encounter, Fighter and Number."
        raise refusal("unknown-row", f"{quoted(game)} has no encounters.", fix)
    chosen, due = find_item(encounter, encounters), 0
    warn_of(program.warnings)

    with progress() as show:

        def carry_on(so_far: Progress) -> bool:
            nonlocal due
            if so_far.work >= due:
                due = so_far.work + _WORK_A_LINE
                show(f"Played {so_far.played:,} of {runs:,} fights")
            return True

        found = forecast(program, chosen, runs, seed, carry_on)
    if as_json:
        emit_json({"runs": found.runs, "wins": found.wins, "rounds": found.rounds, "falls": found.falls})
    else:
        say(_in_words(found))


def _in_words(found: Forecast) -> str:
    bars = chart(found)
    width = max(map(len, bars))
    drawn = [f"  {it:<{width}} {bars[it]:>6.1%} {'█' * round(_BAR_WIDTH * bars[it])}".rstrip() for it in bars]
    assumed = [f"  {line}" for line in tactics(found)]
    ends = f"In {counted(found.runs, 'fight')}, the party:"
    return "\n".join([*sentences(found), "", ends, *drawn, "", "Assumed:", *assumed])
