"""Each way of running Armsbook, on a small workbook and on a large one like it."""

import random
import subprocess
import sys
import time
from contextlib import ExitStack
from functools import partial

import openpyxl
from measuring import ARMSBOOK, Cost, cost_of, side_by_side, timed
from running import cold_build, in_chromium, saves_under_serve
from samples import WORDS

from support.web_app import App, hosting

SIZES = (30, 1500)
_ROLLS = """
import sys, time
from armsbook.roller import roll
roll("market", "attack", {"weapon": "Blade 1"}, tables=sys.argv[1])
start = time.perf_counter()
for seed in range(100):
    roll("market", "attack", {"weapon": "Blade 1"}, seed=seed, tables=sys.argv[1])
print((time.perf_counter() - start) / 100)
"""


def market(folder, count, note="Plain"):
    """Three tables, with a formula, a roll, and one row in twenty secret."""
    chance, book = random.Random(count), openpyxl.Workbook()
    book.remove(book.active)
    for title, noun in (("Weapons", "Blade"), ("Potions", "Draught"), ("Relics", "Idol")):
        sheet = book.create_sheet(title)
        sheet.append(["Name", "Damage", "Weight", "Price", "Notes", "Secret"])
        for number in range(1, count // 3 + 1):
            dice = f"{chance.randint(1, 3)}d{chance.choice([4, 6, 8])}"
            text = " ".join(chance.choices(WORDS, k=12)) if number > 1 else note
            figures = [chance.randint(1, 20), chance.randint(1, 500)]
            sheet.append([f"{noun} {number}", dice, *figures, text, "no" if number % 20 != 7 else "yes"])
    for title, rows in {
        "Formulas": [["Table", "Column", "Formula"], ["Weapons", "Resale", "ROUND(Price / 3, 0)"]],
        "Rolls": [
            ["Roll", "Step", "Ask", "Formula"],
            ["Attack", "Weapon", "Weapons"],
            ["Attack", "Wound", None, "ROLL(Weapon[Damage])"],
        ],
    }.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    (folder / "tables").mkdir(parents=True, exist_ok=True)
    book.save(folder / "draft.xlsx")
    return (folder / "draft.xlsx").replace(folder / "tables" / "market.xlsx")


def roll(folder):
    return cost_of([*ARMSBOOK, "roll", "market", "attack", "weapon=Blade 1"], folder)


def in_python(folder):
    return Cost(float(subprocess.check_output([sys.executable, "-c", _ROLLS, folder / "tables"])))


def _cells(work, runs, works):
    small, large = (cost.seconds for cost in side_by_side(runs, *works))
    sizes = f"{work}: {SIZES[0]} rows; {SIZES[1]:,}"
    return sizes, f"{small:.2g} s; {large:.2g} s", f"{large / small:.2g} times as long"


def command_rows(folder, runs):
    folders = {count: market(folder / str(count), count).parents[1] for count in SIZES}
    for home in folders.values():
        roll(home)
    for work, measure in {
        "`check`": partial(cost_of, [*ARMSBOOK, "check"]),
        "A cold `build`": cold_build,
        "`roll`, again": roll,
        "A call of `armsbook.roller.roll`": in_python,
    }.items():
        yield _cells(work, runs, [partial(measure, home) for home in folders.values()])
    with ExitStack() as servers:
        saves = [
            servers.enter_context(
                saves_under_serve(home, "market/weapons.html", partial(market, home, count))
            )
            for count, home in folders.items()
        ]
        yield _cells("A save, to its page under `serve`", runs, saves)


def browser_rows(folder, runs):
    cost_of([*ARMSBOOK, "web-app", app_folder := folder / "app"], folder)

    def drop(count):
        workbook = market(folder, count, f"Edited {time.time_ns()}")
        cost = timed(partial(app.choose, workbook))
        assert app.page.inner_text("#doing").startswith("Up to date")
        return cost

    with hosting(app_folder) as host, in_chromium(folder) as page:
        app = App(page, host)
        app.open()
        drop(SIZES[0])
        yield _cells("The web app, from a drop to the site", runs, [partial(drop, it) for it in SIZES])
