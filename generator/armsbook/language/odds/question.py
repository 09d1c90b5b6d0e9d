"""The exact odds of an action or of plain notation."""

from collections.abc import Iterable, Iterator
from functools import lru_cache
from typing import NamedTuple

from armsbook.language.evaluate import Names
from armsbook.language.nesting import within_the_stack
from armsbook.language.odds.budget import MAX_UNRESOLVED, MAX_WORK, OddsBudget
from armsbook.language.odds.interning import Outcomes, ascending, value_of
from armsbook.language.odds.memoising import MemoisingEvaluator
from armsbook.language.odds.plan import Plans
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


def odds_of(
    program: Program,
    action: Procedure,
    cases: Iterable[Names],
    work: int = MAX_WORK,
    unresolved: float = MAX_UNRESOLVED,
) -> Iterator[Chances]:
    """The chances for each case, which is a value for each input. Raises Refusal when `work` runs out.

    What cases have in common is worked out once, and those that come to the same give the very same Chances.
    """
    plans, evaluator = _prepared(program)
    solver = Solver(plans, evaluator, OddsBudget(work, unresolved))
    # Holding the outcomes keeps their ids their own.
    known: dict[tuple[int, ...], tuple[dict[str, Outcomes], Chances]] = {}
    for case in cases:
        names = evaluator.admit(action, case, solver.run)
        with within_the_stack():
            parts = [solver.each_result(plan, names) for plan in plans.separate(action)]
        found = {key: it for part in parts for key, it in part.items()}
        if (ids := tuple(map(id, found.values()))) not in known:
            left_out = 0.0 if solver.budget.exact else max(map(shortfall, found.values()))
            known[ids] = found, Chances({key: _in_order(key, found[key]) for key in action.results}, left_out)
        yield known[ids][1]


@lru_cache(maxsize=4)
def _prepared(program: Program) -> tuple[Plans, MemoisingEvaluator]:
    """Getting ready takes longer than a small question."""
    return Plans(program), MemoisingEvaluator(program, metered=True)


def _in_order(key: str, outcomes: Outcomes) -> dict[Value, float]:
    if set(map(type, outcomes)) == {int} and max(outcomes.values()) <= 1:
        return dict(sorted(outcomes.items()))
    ordered = sorted(outcomes, key=lambda interned: ascending(value_of(interned)))
    chances = {value_of(interned): min(1.0, outcomes[interned]) for interned in ordered}
    if len(chances) < len(outcomes):
        message = f"The result {quoted(key)} is sometimes a number and sometimes yes or no."
        raise refusal("wrong-value", message, "Correct the formula.")
    return chances
