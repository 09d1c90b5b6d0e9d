"""Quick references: each game's beside its reference in an earlier release, and a long table's."""

import subprocess
import sys
from functools import partial

from measuring import Cost, side_by_side
from running import EARLIER, earlier_release
from samples import long_hero

from armsbook import bundled

# From a loaded game to its PDF, in a process of its own, as Typst remembers what it has laid out.
_TIMED = """
import sys, time
from pathlib import Path
from armsbook.game.load import load_games
from armsbook.handouts import collect, markdown, prose
from armsbook.printing import files, options, press
from armsbook.problems import Report

(game,), start = load_games([Path(sys.argv[1])], report := Report()), time.process_time()
made = collect.handouts_of(game, report, sample=0)
with press.press_for(game.title, options.PrintOptions(), report) as printer:
    if hasattr(made, "sheets"):
        files.sheet_pdf(made.sheets[0], printer, report)
    else:
        files.reference_pdf(made.reference(), printer, report)
print(time.process_time() - start)
"""


def _cost(python, game):
    return Cost(float(subprocess.check_output([python, "-c", _TIMED, game])))


def quick_references(folder, runs):
    earlier = earlier_release(folder)
    for name in sorted(it.parent.name for it in bundled.TABLES.glob("*/game.toml")):
        now, then = side_by_side(
            runs,
            partial(_cost, sys.executable, bundled.TABLES / name),
            partial(_cost, earlier, folder / "earlier" / "tables" / name),
        )
        ratio = f"{now.seconds / then.seconds:.2g} of its reference at {EARLIER}"
        yield f"The quick reference of {name}", f"{now.seconds:.2g} s of CPU", ratio
    works = (partial(_cost, sys.executable, long_hero(folder / str(rows), rows)) for rows in (300, 3000))
    short, long = (cost.seconds for cost in side_by_side(runs, *works))
    yield (
        "A quick reference with 3,000 weapons",
        f"{long:.2g} s of CPU",
        f"{long / short:.2g} times that with 300",
    )
