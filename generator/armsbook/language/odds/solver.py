"""Runs plans over every way that the dice can fall. Whatever it has worked out once, it reuses."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from armsbook.language.evaluate import MAX_DEPTH, Names, one_die, repeats, result_of
from armsbook.language.needs import WHOLE, results_needed
from armsbook.language.odds.budget import OddsBudget
from armsbook.language.odds.dice_totals import totals_of
from armsbook.language.odds.folds import Gathering
from armsbook.language.odds.interning import Interned, Outcomes, value_of
from armsbook.language.odds.lines_of_play import LineOfPlay, LinesOfPlay, joined, likeliest_first, picker
from armsbook.language.odds.list_chances import gather
from armsbook.language.odds.memoising import Draw, MemoisingEvaluator, MeteredRun, TaskValues
from armsbook.language.odds.plan import Call, Plan, Plans, Task
from armsbook.language.operators import as_dice, listed, too_large
from armsbook.language.program import Procedure
from armsbook.language.values import Record, Value
from armsbook.problems import Refusal

# Each takes about a dozen frames of Python's stack.
_MOST_NESTED = 30


@dataclass
class _PutOff(Exception):
    """A draw that lies too deep. It is worked out from the foot of the stack, and then found ready."""

    key: Any
    work: Callable[[], Outcomes]
    cycle: frozenset[str]
    calls_left: int


class Solver:
    def __init__(self, plans: Plans, evaluator: MemoisingEvaluator, budget: OddsBudget) -> None:
        self.plans, self.evaluator, self.budget, self.run = plans, evaluator, budget, MeteredRun(budget)
        self.intern = self.run.interner.intern
        # The procedures that are calling each other now, and how many more calls they may make.
        self._cycle: frozenset[str] = frozenset()
        self._calls_left = self._nested = 0
        self._known: dict[Any, Any] = {}
        self._valued: dict[tuple[Task, LineOfPlay], TaskValues] = {}

    def each_result(self, plan: Plan, given: Names) -> dict[str, Outcomes]:
        """The chances of each result by itself. They are refused if too much is left unresolved."""
        waiting: list[_PutOff] = []
        while True:
            self._nested = 0
            try:
                if not waiting:
                    self._cycle, self._calls_left = frozenset(), 0
                    return self._each_result(plan, given)
                self._catch_up(waiting[-1])
                waiting.pop()
            except _PutOff as deeper:
                waiting.append(deeper)

    def _catch_up(self, draw: _PutOff) -> None:
        self._cycle, self._calls_left = draw.cycle, draw.calls_left
        try:
            self._known[draw.key] = likeliest_first(draw.work())
        except Refusal as refused:
            self._known[draw.key] = refused

    def _each_result(self, plan: Plan, given: Names) -> dict[str, Outcomes]:
        known = self._steady(plan, given)
        results = {key: {known[key]: 1.0} for key in plan.results if key in known}
        for task, lines in self._moves(plan, known, {}):
            if task.key in plan.results:
                if lines not in self._known:
                    self._known[lines] = self._alone(task.key, lines)
                results[task.key] = self._known[lines]
        return results

    def _alone(self, key: str, lines: LinesOfPlay) -> Outcomes:
        self.budget.spend(len(lines.chances) / 2)
        outcomes = {
            value: chance
            for (value,), chance in lines.only(frozenset([key]), self.budget).chances.items()
            if chance
        }
        if shortfall(outcomes) >= self.budget.unresolved:
            raise self.run.overflow or too_large("The dice too often go on and on for exact odds.")
        return outcomes

    def _together(self, plan: Plan, given: Names) -> dict[LineOfPlay, float]:
        """The chance of each combination of the results."""
        known, holders = self._steady(plan, given), dict[str, LinesOfPlay]()
        for _ in self._moves(plan, known, holders):
            pass
        rolled = [key for key in plan.results if key not in known]
        parts = dict.fromkeys(holders[key] for key in rolled)
        lines = joined((part.only(frozenset(rolled), self.budget) for part in parts), self.budget)
        self.budget.spend(5 + len(lines.chances))
        if lines.names == plan.results:
            return lines.chances
        steady = [key for key in plan.results if key in known]
        pick = picker((*lines.names, *steady), plan.results)
        rest = tuple(known[key] for key in steady)
        return {pick(line + rest): chance for line, chance in lines.chances.items()}

    def _steady(self, plan: Plan, given: Names) -> dict[str, Interned]:
        known = {key: self.intern(value) for key, value in given.items()}
        self.budget.spend(len(known) + len(plan.steady))
        for task in plan.steady:
            known[task.key] = self._values(task, ())[tuple([known[name] for name in task.steady])]
        return known

    def _moves(
        self, plan: Plan, known: dict[str, Interned], holders: dict[str, LinesOfPlay]
    ) -> Iterator[tuple[Task, LinesOfPlay]]:
        """Names that no task has used together stay in separate LinesOfPlay; `holders` says which."""
        self.budget.spend(3 * len(plan.tasks))
        for task in plan.tasks:
            steady = tuple([known[name] for name in task.steady])
            parts = tuple(dict.fromkeys([holders[name] for name in task.rolled]))
            key = task, steady, parts, task.rolls and self._calls_left
            if key not in self._known:
                self._known[key] = self._task(task, steady, parts)
            lines = self._known[key]
            for name in lines.names:
                holders[name] = lines
            yield task, lines

    def _task(self, task: Task, steady: LineOfPlay, parts: tuple[LinesOfPlay, ...]) -> LinesOfPlay:
        lines = joined([part.only(task.needed, self.budget) for part in parts], self.budget)
        self.budget.spend(10 + len(lines.chances) * (0.4 + len(lines.names) / 20))
        if not task.rolls:
            return lines.valued(task.key, task.live, self._values(task, steady).on(lines.of(task.rolled)))
        rolls = TaskValues(task, steady, self.evaluator, self._outcomes, self.run)
        return lines.rolled(task.key, task.live, rolls.on(lines.of(task.rolled)), self.budget)

    def _values(self, task: Task, steady: LineOfPlay) -> TaskValues:
        if (key := (task, steady)) not in self._valued:
            self._valued[key] = TaskValues(task, steady, self.evaluator, self.intern, self.run)
        return self._valued[key]

    def _outcomes(self, found: Value) -> Outcomes:
        return self._draw(*found) if type(found) is Draw else {self.intern(found): 1.0}

    def _draw(self, draw: str | Call | Gathering, args: tuple[Value, ...]) -> Outcomes:
        depth = 0 if isinstance(draw, str) else self._calls_left
        if isinstance(draw, Call) and draw.key not in self._cycle:
            depth = -1
        key = "draw", draw, depth, *map(self.intern, args)
        if key not in self._known:
            if self._nested == _MOST_NESTED:
                raise _PutOff(key, partial(self._drawn, draw, args), self._cycle, self._calls_left)
            self._nested += 1
            try:
                self._known[key] = likeliest_first(self._drawn(draw, args))
            finally:
                self._nested -= 1
        found: Outcomes | Refusal = self._known[key]
        if isinstance(found, Refusal):
            raise found
        return found

    def _drawn(self, draw: str | Call | Gathering, args: tuple[Value, ...]) -> Outcomes:
        if isinstance(draw, Call):
            return self._call(draw, dict(zip(draw.inputs, args, strict=True)))
        if isinstance(draw, Gathering):
            return self._gather(draw, args[0], dict(zip(draw.names, args[1:], strict=True)))
        return totals_of((one_die if draw == "d" else as_dice)(args[0]), self.budget)

    def _gather(self, gathering: Gathering, source: Value, names: Names) -> Outcomes:
        plan = self.plans.joint(gathering, gathering.steps, dict.fromkeys(gathering.joins, WHOLE))
        if gathering.item:
            items = [self._together(plan, {**names, gathering.item: item}) for item in listed(source)]
        else:
            items = [self._together(plan, names)] * times if (times := repeats(source)) else []
        kept = gather(items, list(gathering.joins.values()), self.run.interner, self.budget)
        self.budget.spend(len(items) / 10 + len(kept) * (1 + gathering.gives_record))
        if gathering.gives_record:
            return {self.intern(Record(plan.results, line)): chance for line, chance in kept.items()}
        return {value: chance for (value,), chance in kept.items()}

    def _call(self, call: Call, given: Names) -> Outcomes:
        procedure, outer = self.evaluator.program.procedures[call.key], (self._cycle, self._calls_left)
        names = self.evaluator.admit(procedure, given, self.run)
        try:
            if call.key not in self._cycle:
                self._cycle, self._calls_left = self.plans.survey.cycle(call.key), 0
                return (self._deepened if self._cycle else self._perform)(procedure, call, names)
            self._calls_left -= 1
            return self._perform(procedure, call, names) if self._calls_left >= 0 else {}
        finally:
            self._cycle, self._calls_left = outer

    def _deepened(self, procedure: Procedure, call: Call, names: Names) -> Outcomes:
        """Lets a procedure call itself more and more often, until more calls would hardly matter."""
        depth, before = 1, 1.0
        while True:
            self._calls_left = depth
            outcomes = self._perform(procedure, call, names)
            left = shortfall(outcomes)
            # Other open-ended dice inside it leave a remainder that no depth takes away.
            stuck = before * 0.9 < left < self.budget.unresolved / 4
            if left < self.budget.tail or stuck or depth == MAX_DEPTH - 1:
                self.budget.exact &= left < 1e-15
                return outcomes
            depth, before = min(MAX_DEPTH - 1, depth + 1 + depth // 4), left

    def _perform(self, procedure: Procedure, call: Call, names: Names) -> Outcomes:
        results = results_needed(procedure, call.need)
        plan = self.plans.joint((call.key, call.need), procedure.steps, results)
        lines = self._together(plan, names)
        self.budget.spend(10 + len(lines))
        if call.pick or not procedure.gives_record:
            return {value: chance for (value,), chance in lines.items()}
        self.budget.spend(len(lines) * len(results))
        asked = procedure._replace(results=plan.results)
        records = (result_of(asked, dict(zip(plan.results, map(value_of, it), strict=True))) for it in lines)
        return dict(zip(map(self.intern, records), lines.values(), strict=True))


def shortfall(outcomes: Outcomes) -> float:
    return max(0.0, 1 - math.fsum(outcomes.values()))
