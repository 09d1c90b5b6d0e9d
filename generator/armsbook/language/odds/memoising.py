"""Dice-free formulas, each worked out once for the same values and charged to a budget."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import starmap
from typing import Any, NamedTuple

from armsbook.language.evaluate import MAX_EFFORT, Evaluator, Function, Names, Run, result_of, together
from armsbook.language.odds.budget import OddsBudget
from armsbook.language.odds.folds import Gathering
from armsbook.language.odds.interning import Failure, Handle, Interned, Interner
from armsbook.language.odds.lines_of_play import LOST, LineOfPlay, picker
from armsbook.language.odds.plan import Call, Task
from armsbook.language.operators import add, subtract
from armsbook.language.program import Node
from armsbook.language.values import Value
from armsbook.problems import Refusal

_Finish = Callable[[Value], Any]
_SUMS = {"+": add, "-": subtract}


class Draw(NamedTuple):
    """What a formula gives in place of a value when it comes to a roll."""

    what: str | Call | Gathering
    args: tuple[Value, ...]


class MeteredRun(Run):
    """The one run in which all the formulas of a question are worked out, charged to its budget."""

    budget: OddsBudget

    def __init__(self, budget: OddsBudget) -> None:
        super().__init__(budget=budget)
        self.interner = Interner()
        self.results: dict[LineOfPlay, Value] = {}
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
        if node.op not in ("draw", "results"):
            return super()._build(node, args)
        values = together(args)
        if node.op == "draw":
            return lambda names, run: Draw(node.data, values(names, run))
        asked = self.program.procedures[node.data[0]]._replace(results=node.data[1:])
        return lambda names, run: result_of(asked, dict(zip(asked.results, values(names, run), strict=True)))

    def _call(self, key: str, inputs: tuple[str, ...], args: Function) -> Function:
        def call(names: Names, run: Any) -> Value:
            values = args(names, run)
            if (known := (key, inputs, *map(run.interner.intern, values))) not in run.results:
                procedure, given = self.program.procedures[key], dict(zip(inputs, values, strict=True))
                run.results[known] = result_of(procedure, self.perform(procedure, given, run))
            return run.results[known]

        return call


class TaskValues(dict[LineOfPlay, Any]):
    """A task's value for the interned values of its rolled names, worked out when first looked up."""

    def __init__(
        self, task: Task, steady: LineOfPlay, evaluator: Evaluator, finish: _Finish, run: MeteredRun
    ) -> None:
        self.task, self.steady, self.finish, self.run = task, steady, finish, run
        self.function = evaluator.function(task.node)

    def on(self, lines: list[LineOfPlay]) -> Iterator[Any]:
        """A sum of two names, which open-ended dice ask for most, is worked out for all the lines at once."""
        task, (op, args, _, _) = self.task, self.task.node
        if op in _SUMS and args[0].op == args[1].op == "name":
            new = [line for line in dict.fromkeys(lines) if line not in self]
            terms = map(picker(task.names, (args[0].data, args[1].data)), map(self.steady.__add__, new))
            # If one is refused, each is taken by itself.
            with suppress(Refusal):
                sums = list(starmap(_SUMS[op], terms))
                self.run.budget.spend(len(new) * (task.size + 5) / 6)
                self.update(zip(new, sums, strict=True))
        return map(self.__getitem__, lines)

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
