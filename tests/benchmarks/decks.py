"""Long decks: their time beside protograf's, and their memory. Each function yields the table's rows."""

from functools import partial
from pathlib import Path

from measuring import ARMSBOOK, cost_of, side_by_side
from running import python_with
from samples import PICTURED, PLAIN, cards_named, long_hero


def printing(workbook):
    return [*ARMSBOOK, "build", workbook, "--only", "cards"]


def cards(folder, runs):
    python = python_with(folder, "protograf==0.5.2")
    commands = (
        [python, Path(__file__).resolve().with_name("with_protograf.py")],
        printing(cards_named(folder / "plain.xlsx", 1000, PLAIN)),
        printing(cards_named(folder / "icons.xlsx", 1000, PICTURED)),
    )
    costs = side_by_side(runs, *(partial(cost_of, command, folder) for command in commands))
    theirs, plain, icons = (cost.seconds for cost in costs)
    yield "1,000 plain cards in protograf 0.5.2", f"{theirs:.3g} s"
    yield "The same cards in Armsbook", f"{plain:.3g} s", f"{theirs / plain:.2g} times as fast"
    yield "1,000 cards with icons of weapons", f"{icons:.3g} s", f"{icons / plain:.2f} times as long as plain"


def memory(folder, runs):
    used = cost_of(printing(long_hero(folder / "long", 5000)), folder).megabytes
    yield "Memory for 5,000 weapon cards", f"{used:.0f} MB"
