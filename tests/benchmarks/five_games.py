"""The five games: a cold build beside an earlier release's, and an edit beside a cold build."""

import shutil
import sys
from functools import partial
from pathlib import Path

from measuring import side_by_side
from running import EARLIER, cold_build, earlier_release, saves_under_serve

from armsbook import bundled
from support.workbooks import edit_row


def build_rows(folder, runs):
    builds = [partial(cold_build, folder, python=it) for it in (sys.executable, earlier_release(folder))]
    # The first turn writes the bytecode.
    side_by_side(1, *builds)
    now, then = (cost.seconds for cost in side_by_side(runs, *builds))
    yield "A cold build of the five games", f"{now:.3g} s", f"{now / then:.2f} of {EARLIER}'s"


def serve_rows(folder, runs):
    workbook = shutil.copytree(bundled.TABLES, folder / "tables") / "hero" / "hero.xlsx"

    def save(note):
        saved = Path(shutil.copy(workbook, folder / "saved.xlsx"))
        edit_row(saved, "Melee", "Great Sword", {"Notes": note})
        saved.replace(workbook)

    with saves_under_serve(folder, "hero/melee.html", save) as edit:
        ours, cold = (cost.seconds for cost in side_by_side(runs, edit, partial(cold_build, folder)))
    yield "A cold build of the five games", f"{cold:.3g} s"
    yield "An edited cell, to its page under `serve`", f"{ours:.3g} s", f"{ours / cold:.2g} of that"
