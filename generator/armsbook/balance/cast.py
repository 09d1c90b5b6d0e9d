"""Who may wield the weapons, and whom they may be used against."""

from typing import NamedTuple

from armsbook.game.model import Game
from armsbook.language.evaluate import Evaluator
from armsbook.language.operators import listed
from armsbook.language.program import Node, Step, constant
from armsbook.language.values import Row, show
from armsbook.rulebook.check_balance import BalanceRules

ARMOUR, STRENGTH = "Armour", "Strength"


class Side(NamedTuple):
    name: str
    # What it is listed under: a table's title, ARMOUR or STRENGTH.
    group: str
    # What formulas are given of it, as a formula, which the browser can work out too.
    given: Step
    # Its row of Party or Foes. Without one it is nobody in particular.
    row: Row | None = None


def wielders_of(game: Game, rules: BalanceRules, evaluator: Evaluator) -> list[Side]:
    if not (standard := rules.standard):
        nobody = Side("", "", quiet_step("attacker", Node("value")))
        return _fighters(game, "attacker") if rules.rolls else [nobody]
    return _fighters(game, "attacker") + [
        Side(
            f"{standard.strength_label} {show(it)}",
            STRENGTH,
            quiet_step("attacker", standard.wielder.replacing({"strength": constant(it)})),
        )
        for it in listed(evaluator.value(standard.strengths, {}))
    ]


def targets_of(game: Game, rules: BalanceRules) -> list[Side]:
    if rules.rolls:
        return _fighters(game, "target")
    sides = _fighters(game, "target") if rules.standard else []
    for row in (row for row in game.all_tables[rules.armours].rows if not row.broken):
        given = quiet_step("armour", constant(row))
        if rules.standard:
            given = quiet_step("target", rules.standard.target.replacing({"armour": given.node}))
        sides.append(Side(name_of(game, row), ARMOUR, given))
    return sides


def quiet_step(key: str, node: Node) -> Step:
    return Step(key, "", None, node, quiet=True)


def name_of(game: Game, row: Row, way: str = "") -> str:
    """With its head, if it has several, and the way in which it is used."""
    part = game.all_tables[row.table].declared.part
    details = [it for it in (show(row.values[part]) if part and row.parts[1:] else "", way) if it]
    return f"{row.label} ({', '.join(details)})" if details else row.label


def _fighters(game: Game, role: str) -> list[Side]:
    tables = [game.all_tables[key] for key in game.program.fighters]
    return [
        Side(row.label, it.title, quiet_step(role, constant(row)), row)
        for it in tables
        for row in it.items
        if not row.broken
    ]
