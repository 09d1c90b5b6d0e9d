"""Dice-free formulas, each worked out once for the same values."""

from collections.abc import Callable
from typing import Any

from armsbook.language.evaluate import MAX_EFFORT, Evaluator, Names, Run
from armsbook.language.odds.budget import Budget
from armsbook.language.odds.lines import LOST, Line
from armsbook.language.odds.plan import Move, size_of
from armsbook.language.odds.sealed import Failure, Seal, Sealed, Seals
from armsbook.language.program import Procedure, Program
from armsbook.problems import Refusal


class Remembered(dict[Line, Any]):
    """Works out what it is asked for and does not yet hold."""

    def __init__(self, work_out: Callable[[Line], Any]) -> None:
        self.work_out = work_out

    def __missing__(self, line: Line) -> Any:
        self[line] = value = self.work_out(line)
        return value


class _ChargedRun(Run):
    def __init__(self, budget: Budget) -> None:
        super().__init__()
        self.budget, self.size = budget, 1

    def spend(self, effort: int) -> None:
        self.budget.spend(effort * self.size / 5)
        super().spend(effort)


class Memory(Evaluator):
    def __init__(self, program: Program, budget: Budget) -> None:
        super().__init__(program)
        self.budget, self.seals, self.run = budget, Seals(), _ChargedRun(budget)
        # Why a line of play was first given up, in case too many are.
        self.overflow: Refusal | None = None
        self._performed: dict[Line, Names] = {}
        self._sizes: dict[str, int] = {}

    def perform(self, procedure: Procedure, given: Names, run: Run) -> Names:
        key = procedure.key, *given, *map(self.seals.seal, given.values())
        if key not in self._performed:
            if procedure.key not in self._sizes:
                self._sizes[procedure.key] = sum(size_of(step.node) for step in procedure.steps)
            outer, self.run.size = self.run.size, self._sizes[procedure.key]
            self.budget.spend(5)
            self._performed[key] = super().perform(procedure, given, run)
            self.run.size = outer
        return self._performed[key]

    def formula(self, move: Move, function: Callable[[Names, Run], Sealed]) -> Callable[[Line], Sealed]:
        """Runs a function on the sealed values of the move's steady names and then its rolled ones."""
        keys, run, budget, size = move.steady + move.rolled, self.run, self.budget, move.size

        def work_out(line: Line) -> Sealed:
            names, work = {}, 1.2 + size / 5
            for key, value in zip(keys, line):  # noqa: B905
                if type(value) is Seal:
                    names[key] = value.value
                    work += value.size / 10
                elif type(value) is not Failure:
                    names[key] = value
            budget.spend(work)
            run.effort, run.size = MAX_EFFORT, size
            try:
                return function(names, run)
            except KeyError as missing:
                return self._refused(move, Refusal(line[keys.index(missing.args[0])].problems))
            except Refusal as refused:
                return self._refused(move, refused)

        return work_out

    def _refused(self, move: Move, refused: Refusal) -> Sealed:
        if self.budget.work < 0:
            raise refused
        if move.early:
            return self.seals.failure(refused)
        if refused.problems[0].code != "too-large" or not (move.rolled or move.draw):
            raise refused
        self.overflow, self.budget.exact = self.overflow or refused, False
        return LOST
