"""Weapons against armour: a shaded table, and a chart for each armour."""

from typing import NamedTuple

from armsbook.handouts.comparison import Cell, Compared, compare
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page, render
from armsbook.pages.sorting import places, sort_key
from armsbook.pages.tables import BATCH, Heading
from armsbook.problems import Report
from armsbook.rulebook import schema

_SLIVER = 1e-9


class Figure(NamedTuple):
    """One weapon against one armour. The shares are percentages, to shade a cell and to draw a bar."""

    weapon: str
    chance: str
    mean: str
    chance_share: int
    mean_share: int


class Armour(NamedTuple):
    name: str
    # The most damaging weapons first.
    chart: list[Figure]


class Shown(NamedTuple):
    declared: schema.Comparison
    armours: list[Armour]
    headings: list[Heading]
    # Each weapon's link, and its figures.
    lines: list[tuple[str, list[Figure]]]


def comparison_page(links: Links, report: Report) -> Page | None:
    game = links.game
    found = [(declared, compare(game, declared, report)) for declared in game.rules.comparisons]
    shown = [_shown(links, declared, it) for declared, it in found if it and it.weapons and it.armours]
    if not shown:
        return None
    html = render("comparison.html", game=game, comparisons=shown, batch=BATCH)
    findables = [Findable(f"_{at}", it.declared.title, it.declared.note) for at, it in enumerate(shown, 1)]
    return Page("comparison", "Comparison", html, "The chance to hurt, and the average damage.", findables)


def percent(chance: float) -> str:
    """Only what is certain reads 100%, and only what is impossible 0%."""
    shown = round(100 * chance + _SLIVER)
    if shown == 0 and chance > 0:
        return "<1%"
    # Open-ended dice leave a sliver unresolved.
    return ">99%" if shown == 100 and chance < 1 - 1e-5 else f"{shown}%"


def _shown(links: Links, declared: schema.Comparison, compared: Compared) -> Shown:
    names = [links.name_of(weapon) for weapon in compared.weapons]
    most = max(cell.mean for cells in compared.cells for cell in cells)
    figures = [
        [_figure(name, it, most) for it in line] for name, line in zip(names, compared.cells, strict=True)
    ]
    armours, headings = (
        [],
        [Heading("Weapon", "short", places([sort_key(it, it, amounts=False) for it in names]))],
    )
    for at, armour in enumerate(compared.armours):
        means = [round(line[at].mean, 9) for line in compared.cells]
        best = sorted(range(len(means)), key=means.__getitem__, reverse=True)[:BATCH]
        headings.append(Heading(links.name_of(armour), "number", places([(0, "", it, ()) for it in means])))
        armours.append(Armour(links.name_of(armour), [figures[weapon][at] for weapon in best]))
    lines = [(links.to_row(weapon), line) for weapon, line in zip(compared.weapons, figures, strict=True)]
    return Shown(declared, armours, headings, lines)


def _figure(weapon: str, cell: Cell, most: float) -> Figure:
    share = round(100 * max(0, cell.mean) / most) if most > 0 else 0
    # A half rounds up, however the sum's last digits fell.
    return Figure(weapon, percent(cell.chance), f"{cell.mean + _SLIVER:.1f}", round(100 * cell.chance), share)
