"""Dice-free formulas, each worked out once for the same values and charged to a budget."""

from collections.abc import Callable
from typing import Any, NamedTuple

from armsbook.language.evaluate import MAX_EFFORT, Evaluator, Function, Names, Run, result_of
from armsbook.language.odds.budget import OddsBudget
from armsbook.language.odds.folds import Gathering
from armsbook.language.odds.interning import Failure, Handle, Interned, Interner
from armsbook.language.odds.lines_of_play import LOST, LineOfPlay
from armsbook.language.odds.plan import Call, Task
from armsbook.language.program import Node, Procedure
from armsbook.language.values import Value
from armsbook.problems import Refusal

_Finish = Callable[[Value], Any]


class Draw(NamedTuple):
    """What a formula gives in place of a value when it comes to a roll."""

    what: str | Call | Gathering
    args: list[Value]


class MeteredRun(Run):
    """The one run in which all the formulas of a question are worked out, charged to its budget."""

    budget: OddsBudget

    def __init__(self, budget: OddsBudget) -> None:
        super().__init__(budget=budget)
        self.interner = Interner()
        self.performed: dict[LineOfPlay, Names] = {}
        # Why a line of play was first given up, in case too many are.
        self.overflow: Refusal | None = None

    def refused(self, task: Task, refused: Refusal) -> Interned:
        """What stands for the value of a task that was refused, unless the question is refused with it."""
        if self.budget.work < 0:
            raise refused
        if task.early:
            return self.interner.failure(refused)
        if refused.problems[0].code != "too-large" or not (task.rolled or task.rolls):
            raise refused
        self.overflow, self.budget.exact = self.overflow or refused, False
        return LOST


class MemoisingEvaluator(Evaluator):
    """It keeps no value itself, so many questions can share it."""

    def _build(self, node: Node, args: list[Function]) -> Function:
        if node.op == "draw":
            return lambda names, run: Draw(node.data, [arg(names, run) for arg in args])
        if node.op == "results":
            asked = self.program.procedures[node.data[0]]._replace(results=node.data[1:])
            return lambda names, run: result_of(asked, tuple([arg(names, run) for arg in args]))
        return super()._build(node, args)

    def perform(self, procedure: Procedure, given: Names, run: Run) -> Names:
        if not isinstance(run, MeteredRun):
            return super().perform(procedure, given, run)
        key = procedure.key, *given, *map(run.interner.intern, given.values())
        if key not in run.performed:
            run.performed[key] = super().perform(procedure, given, run)
        return run.performed[key]


class TaskValues(dict[LineOfPlay, Any]):
    """A task's value for the interned values of its rolled names, worked out when first looked up."""

    def __init__(
        self, task: Task, steady: LineOfPlay, evaluator: Evaluator, finish: _Finish, run: MeteredRun
    ) -> None:
        self.task, self.steady, self.finish, self.run = task, steady, finish, run
        self.function = evaluator.function(task.node)

    def __missing__(self, line: LineOfPlay) -> Any:
        task, run = self.task, self.run
        names, work = {}, task.size + 5
        for key, value in zip(task.names, self.steady + line):  # noqa: B905
            if type(value) is Handle:
                names[key] = value.value
                work += value.size
            elif type(value) is not Failure:
                names[key] = value
        run.budget.spend(work / 6)
        run.effort = MAX_EFFORT
        try:
            found = self.function(names, run)
            if task.rolls or type(found) is not int:
                found = self.finish(found)
        except KeyError as missing:
            failure = (self.steady + line)[task.names.index(missing.args[0])]
            found = run.refused(task, Refusal(failure.problems))
        except Refusal as refused:
            found = run.refused(task, refused)
        self[line] = found
        return found
