"""The average of a formula with dice, worked out once for each set of the figures that it reads."""

import math
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import mul
from typing import NamedTuple

from armsbook.language.evaluate import Names
from armsbook.language.odds import odds_of
from armsbook.language.operators import number
from armsbook.language.program import Input, Node, Procedure, Program, Step
from armsbook.language.values import Record, Row, Value, plain

# The work of five questions of odds, and a little more for each case.
_WORK, _WORK_A_CASE = 4_000_000, 1_000
# Far finer than the figures are shown.
_UNRESOLVED = 1e-5
_MOST_REMEMBERED = 20_000

Figures = tuple[Value, ...]


class Average(NamedTuple):
    mean: float
    # That it is yes, or more than 0.
    chance: float


def resting_on(rolls: Sequence[Step], nodes: Iterable[Node]) -> tuple[list[Step], list[str]]:
    """The steps that these formulas use, and the names that they and those need to be given."""
    steps, names = list[Step](), {name for node in nodes for name in node.names()}
    for step in reversed(rolls):
        if step.key in names:
            steps, names = [step, *steps], names - {step.key} | step.node.names()
    return steps, sorted(names)


def averages(
    program: Program, rolls: Sequence[Step], nodes: Sequence[Node], cases: Sequence[Names]
) -> list[tuple[Average, ...]]:
    """For each case, the average of each of the `nodes`, which may use the steps `rolls`."""
    used, names = resting_on(rolls, nodes)
    results = [Step(f"#{at}", "", None, it) for at, it in enumerate(nodes)]
    steps = (*used, *results)
    keys = [tuple(case[name] for name in names) for case in cases]
    kept = _remembered(_rules_behind(program, steps))
    known = {key: kept[key] for key in keys if key in kept}
    new = [key for key in dict.fromkeys(keys) if key not in known]
    inputs = tuple(Input(name, "", "given") for name in names)
    action = Procedure("", "", inputs, steps, tuple(step.key for step in results))
    asked = (dict(zip(names, key, strict=True)) for key in new)
    found = odds_of(program, action, asked, _WORK + _WORK_A_CASE * len(new), _UNRESOLVED) if new else ()
    for key, chances in zip(new, found, strict=True):
        known[key] = tuple(map(_average, chances.results.values()))
        # A row is of one reading of one workbook, so what rests on rows is not kept.
        if len(kept) < _MOST_REMEMBERED and not any(type(it) in (Row, Record, tuple) for it in key):
            kept[key] = known[key]
    return [known[key] for key in keys]


def _average(outcomes: dict[Value, float]) -> Average:
    amounts = [it if type(it) in (int, bool) else 0 if it is None else number(it) for it in outcomes]
    chance = math.fsum([chance for it, chance in zip(amounts, outcomes.values(), strict=True) if it > 0])
    return Average(math.fsum(map(mul, amounts, outcomes.values())), min(1.0, chance))


@lru_cache(maxsize=32)
def _remembered(rules: str) -> dict[Figures, tuple[Average, ...]]:
    """Shared by the players' copy, the game master's, a what-if and the next save."""
    return {}


def _rules_behind(program: Program, steps: Sequence[Step]) -> str:
    """Every formula, setting and table that the steps can reach."""
    reached: dict[tuple[str, str], object] = {}
    for op, _, data, _ in program.reached((step.node for step in steps), refusals=True):
        if op == "setting":
            reached[op, data] = program.settings[data].value
        elif op == "table":
            reached[op, data] = [plain((*it.values.values(),)) for it in program.tables[data].rows]
        elif op == "call":
            reached[op, data[0]] = program.procedures[data[0]]
    return repr((steps, reached))
