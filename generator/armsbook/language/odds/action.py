"""The exact odds of an action or of plain notation."""

from collections.abc import Mapping
from typing import NamedTuple

from armsbook.language.inputs import read_inputs
from armsbook.language.odds.budget import Budget
from armsbook.language.odds.rules import rules_for
from armsbook.language.odds.sealed import Outcomes, ascending, unseal
from armsbook.language.odds.solver import Solver, shortfall
from armsbook.language.program import Procedure, Program
from armsbook.language.values import Value
from armsbook.problems import refusal
from armsbook.words import quoted


class Chances(NamedTuple):
    # Each result's outcomes: numbers ascending, blank last. A rolled list may come sorted.
    results: dict[str, dict[Value, float]]
    # The chance of the lines of play that were not followed to their end.
    unresolved: float


def odds_of(program: Program, action: Procedure, typed: Mapping[str, object]) -> Chances:
    rules = rules_for(program, action)
    solver = Solver(rules, Budget())
    names = rules.evaluator.admit(action, read_inputs(action, typed, rules.evaluator), solver.memory)
    found = {key: it for plan in rules.plans(action) for key, it in solver.each_result(plan, names).items()}
    unresolved = 0.0 if solver.budget.exact else max(map(shortfall, found.values()))
    return Chances({key: _in_order(key, found[key]) for key in action.results}, unresolved)


def _in_order(key: str, outcomes: Outcomes) -> dict[Value, float]:
    ordered = sorted(outcomes, key=lambda sealed: ascending(unseal(sealed)))
    chances = {unseal(sealed): min(1.0, outcomes[sealed]) for sealed in ordered}
    if len(chances) < len(outcomes):
        message = f"The result {quoted(key)} is sometimes a number and sometimes yes or no."
        raise refusal("wrong-value", message, "Correct the formula.")
    return chances
