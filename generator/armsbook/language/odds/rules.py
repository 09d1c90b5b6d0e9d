"""A program's formulas, made ready for odds. It holds no value and no chance, so questions can share it."""

from collections.abc import Hashable, Sequence
from functools import lru_cache

from armsbook.language.odds.memory import RememberingEvaluator
from armsbook.language.odds.needs import Need, Survey
from armsbook.language.odds.plan import Plan, plan_of
from armsbook.language.program import Procedure, Program, Step


class Rules:
    def __init__(self, program: Program) -> None:
        self.program, self.survey, self.evaluator = program, Survey(program), RememberingEvaluator(program)
        self._plans: dict[Hashable, Plan] = {}

    def plan(self, key: Hashable, steps: Sequence[Step], results: dict[str, Need], together: bool) -> Plan:
        if key not in self._plans:
            self._plans[key] = plan_of(steps, results, self.survey, together)
        return self._plans[key]


class _Asked:
    """Equal for the very same program, procedures and action, which it holds so that their ids last."""

    def __init__(self, program: Program, action: Procedure) -> None:
        self.program, self.procedures = program, (action, *program.procedures.values())
        self.ids = id(program), *map(id, self.procedures)

    def __hash__(self) -> int:
        return hash(self.ids)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, _Asked) and self.ids == other.ids


def rules_for(program: Program, action: Procedure) -> Rules:
    """Planning takes longer than a small question, so the latest actions keep their plans."""
    return _rules(_Asked(program, action))


@lru_cache(maxsize=16)
def _rules(asked: _Asked) -> Rules:
    return Rules(asked.program)
