"""Each weapon against each armour: the chance to hurt, and the average damage."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from armsbook.game.model import Game
from armsbook.language.odds.budget import MAX_WORK, Budget
from armsbook.language.odds.needs import WHOLE
from armsbook.language.odds.rules import Rules
from armsbook.language.odds.sealed import Outcomes, unseal
from armsbook.language.odds.solver import Solver
from armsbook.language.operators import holds, number
from armsbook.language.program import Node, Program, Step
from armsbook.language.values import Row
from armsbook.problems import Place, Refusal, Report
from armsbook.rulebook import schema
from armsbook.words import quoted

MAX_PAIRS = 100_000
# On top of the work of one question of odds.
_WORK_A_PAIR = 300
_WORK = 5 * MAX_WORK
# Far finer than the figures are shown.
_UNRESOLVED = 1e-5


class Cell(NamedTuple):
    # That the damage is more than 0.
    chance: float
    mean: float


@dataclass
class Compared:
    weapons: list[Row]
    armours: list[Row]
    # A line for each weapon, with a cell for each armour.
    cells: list[list[Cell]]


def compare(game: Game, declared: schema.Comparison, report: Report) -> Compared | None:
    """None, with a warning, when the figures cannot be worked out: the rest of a build is still good."""
    table = game.tables[declared.weapons]
    armours = [row for row in game.tables[declared.armours].rows if not row.broken]
    place, left_out = Place(table.file, table.sheet), f"The comparison {quoted(declared.title)} is left out."
    try:
        weapons = []
        for row in table.rows:
            place = table.place(row)
            if not row.broken and holds(game.value(row, declared.where, {"weapon": row})):
                weapons.append(row)
        if (pairs := len(weapons) * len(armours)) > MAX_PAIRS:
            message = f"{left_out} It has {pairs:,} pairs, and the most is {MAX_PAIRS:,}."
            fix = "Compare fewer rows, with its `where`."
            report.warning("no-comparison", Place(table.file, table.sheet), message, fix)
            return None
        cell_of = _cells(game.program, game.formulas.nodes[table.key, declared.damage], pairs)
        cells = []
        for weapon in weapons:
            place = table.place(weapon)
            cells.append([cell_of(weapon, armour) for armour in armours])
    except Refusal as refused:
        first = refused.problems[0]
        report.warning("no-comparison", place, f"{left_out} {first.message}", first.fix)
        return None
    return Compared(weapons, armours, cells)


def _cells(program: Program, damage: Node, pairs: int) -> Callable[[Row, Row], Cell]:
    """One solver serves every pair, so that work which two pairs have in common is done once."""
    solver = Solver(Rules(program), Budget(_WORK + _WORK_A_PAIR * pairs, _UNRESOLVED))
    plan = solver.rules.plan("pair", [Step("damage", "", None, damage)], {"damage": WHOLE}, together=False)
    # Holding the outcomes keeps their id their own.
    known: dict[int, tuple[Outcomes, Cell]] = {}

    def cell_of(weapon: Row, armour: Row) -> Cell:
        outcomes = solver.each_result(plan, {"weapon": weapon, "armour": armour})["damage"]
        if id(outcomes) not in known:
            known[id(outcomes)] = outcomes, _cell(outcomes)
        return known[id(outcomes)][1]

    return cell_of


def _cell(outcomes: Outcomes) -> Cell:
    damages = [(number(unseal(it)), chance) for it, chance in outcomes.items() if it is not None]
    hurts = math.fsum(chance for damage, chance in damages if damage > 0)
    return Cell(min(1.0, hurts), math.fsum(damage * chance for damage, chance in damages))
