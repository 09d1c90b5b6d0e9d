"""The chances of what is kept of a list, from the chances of each of its items."""

import math
from collections.abc import Callable, Sequence

from armsbook.language.odds.budget import Budget
from armsbook.language.odds.sealed import Outcomes, Seals, ascending, unseal
from armsbook.language.odds.spread import multiple, spread_of
from armsbook.language.operators import MAX_NUMBER, OPERATORS
from armsbook.language.values import Value


def _joiner(join: str) -> tuple[Value, Callable[[Value, Value], Value]]:
    """What is kept of an empty list, and how to add what is kept of one more item."""
    if join == "list":
        return (), lambda kept, more: kept + more
    if join == "bag":
        return (), lambda kept, more: tuple(sorted(kept + more, key=ascending))
    apply = OPERATORS[join].apply
    assert apply
    if join == "+":
        return 0, apply
    return None, lambda kept, more: more if kept is None else kept if more is None else apply(kept, more)


def gather(items: Sequence[Outcomes], join: str, seals: Seals, budget: Budget) -> Outcomes:
    if items and items[0] and all(item is items[0] for item in items):
        if join == "bag":
            return _bags(items[0], len(items), seals, budget)
        if join == "+" and _is_dense(items[0], len(items)):
            return multiple(spread_of(items[0]), len(items), budget).outcomes()
    empty, joined = _joiner(join)
    so_far = {seals.seal(empty): 1.0}
    for length, item in enumerate(items):
        budget.spend(len(so_far) * len(item) * (3 + length / 2 if empty == () else 1.5))
        before, so_far = so_far, {}
        for kept, chance in before.items():
            for more, likely in item.items():
                after = seals.seal(joined(unseal(kept), unseal(more)))
                so_far[after] = so_far.get(after, 0.0) + chance * likely
    return so_far


def _is_dense(item: Outcomes, times: int) -> bool:
    """Whole numbers that lie close together, and whose sum cannot grow too large."""
    if any(type(value) is not int for value in item):
        return False
    return bool(max(item) - min(item) < 200 * len(item) and max(map(abs, item)) * times <= MAX_NUMBER)


def _bags(item: Outcomes, times: int, seals: Seals, budget: Budget) -> Outcomes:
    """Each way to share the rolls among the outcomes of one, with its multinomial chance."""
    budget.spend(min(math.comb(times + len(item) - 1, times), 10**9) * (4 + times / 5))
    outcomes = sorted(
        ((unseal(one), chance) for one, chance in item.items()), key=lambda it: ascending(it[0])
    )
    bags: Outcomes = {}
    waiting = [(0, times, (), 1.0)]
    while waiting:
        start, left, bag, chance = waiting.pop()
        if not left:
            bags[seals.seal(bag)] = chance
            continue
        for at in range(start, len(outcomes)):
            one, likely = outcomes[at]
            for count in range(1 if at + 1 < len(outcomes) else left, left + 1):
                more = chance * math.comb(left, count) * likely**count
                waiting.append((at + 1, left - count, bag + one * count, more))
    return bags
