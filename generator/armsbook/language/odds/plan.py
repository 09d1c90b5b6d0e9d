"""Splits steps into small tasks, so that dice are merged as soon as their faces stop mattering.

A task either rolls once or works a value out from earlier ones. A roll may be made sooner than
its step says, as every roll is independent of the others.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

from armsbook.language.needs import ANY_ORDER, WHOLE, Need, Survey, results_needed, survey_of
from armsbook.language.odds.budget import too_many_ways
from armsbook.language.odds.folds import gathering_of, holds_pool, with_folds
from armsbook.language.odds.inline import can_inline, inlined, written_out
from armsbook.language.program import Node, Procedure, Program, Step, constant, named

_MAX_MOVES = 1_000
_BLANK, _YES, _NO = (constant(value) for value in (None, True, False))
# The conditions around a part of a formula, and whether each must hold for it to be reached.
Guards = tuple[tuple[Node, bool], ...]


class Call(NamedTuple):
    key: str
    inputs: tuple[str, ...]
    need: Need
    # It gives the one result that is needed, and not a Record of it.
    pick: bool


@dataclass(eq=False, slots=True)
class Task:
    key: str
    node: Node
    # A branch of its formula may end in a `draw`, whose data is `d`, `roll`, a Call or a Gathering.
    rolls: bool = False
    # It is worked out ahead of a branch that may never use it.
    early: bool = False
    # The names that it uses: those that no die affects, and the others.
    steady: tuple[str, ...] = ()
    rolled: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    # The rolled names that later tasks use, and those with its own.
    live: frozenset[str] = frozenset()
    needed: frozenset[str] = frozenset()
    size: int = 0


class Plan(NamedTuple):
    results: tuple[str, ...]
    steady: list[Task]
    tasks: list[Task]


class Plans:
    """A program's plans. They hold no value and no chance, so questions can share them."""

    def __init__(self, program: Program) -> None:
        self.survey = survey_of(program)
        self._plans: dict[Hashable, Plan] = {}
        # Holding an action keeps its id its own.
        self._actions: dict[int, tuple[Procedure, list[Plan]]] = {}

    def joint(self, key: Hashable, steps: Sequence[Step], results: dict[str, Need]) -> Plan:
        """It keeps the results to the end, for a caller that needs to know which go with which."""
        if key not in self._plans:
            self._plans[key] = _Planner(steps, results, self.survey).plan(frozenset(results))
        return self._plans[key]

    def separate(self, action: Procedure) -> list[Plan]:
        """Plans that between them give each result by itself."""
        if id(action) not in self._actions:
            survey, steps = self.survey, action.steps
            calls = (it.data[0] for step in steps for it in step.node.walk() if it.op == "call")
            # Of a pool or of open-ended dice, what several results read has too many combinations.
            apart = any(holds_pool(step.node, survey) for step in steps) or any(map(survey.recurs, calls))
            groups = [(key,) for key in action.results] if apart else [action.results]
            plans = [_Planner(steps, dict.fromkeys(keys, ANY_ORDER), survey).plan() for keys in groups]
            self._actions[id(action)] = action, plans
        return self._actions[id(action)][1]


class _Planner:
    def __init__(self, steps: Sequence[Step], results: dict[str, Need], survey: Survey) -> None:
        steps = with_folds(steps, results, survey)
        self.survey, self.needs, self.results = survey, survey.needs(steps, results), tuple(results)
        self.steady, self.tasks = list[Task](), list[Task]()
        self.rolled: set[str] = set()
        self.numbers = count(1)
        # The name of each formula that is worked out ahead.
        self.ahead: dict[Hashable, Node] = {}
        for step in steps:
            if step.key in self.needs:
                self._add(self._rolling_last(step.node, ()), step.key)

    def plan(self, live: frozenset[str] = frozenset()) -> Plan:
        if len(self.tasks) > _MAX_MOVES:
            raise too_many_ways()
        for task in reversed(self.tasks):
            task.live = live
            task.needed = live = live.union(task.rolled)
        return Plan(self.results, self.steady, self.tasks)

    def _rolling_last(self, node: Node, guards: Guards) -> Node:
        """The formula, rolling only at the very end of a branch. Other rolls become tasks before it."""
        if not self.survey.rolls(node):
            return node
        op, args = node.op, node.args
        if op == "assumed":
            return self._rolling_last(args[0], guards)
        if op in ("if", "and", "or", "either") and any(map(self.survey.rolls, args[1:])):
            return self._branches(node, guards)
        if gathering := gathering_of(node, self.needs.get(id(node), WHOLE), self.survey):
            node = Node("draw", gathering.args, gathering)
        elif op == "field" and self._calls_dice(args[0]) and self._gives_record(args[0]):
            need = Need(frozenset([node.data]), self.needs[id(args[0])].ordered)
            node = Node("draw", args[0].args, Call(args[0].data[0], args[0].data[1:], need, pick=True))
        elif self._calls_dice(node):
            node = Node("draw", args, Call(node.data[0], node.data[1:], self.needs[id(node)], pick=False))
        elif op in ("d", "roll"):
            node = Node("draw", args, op)
        node = node._replace(args=tuple(self._without_dice(arg, guards) for arg in node.args))
        return self._inline(node, guards) if isinstance(node.data, Call) and self._inlines(node) else node

    def _without_dice(self, node: Node, guards: Guards, key: str = "") -> Node:
        node = self._rolling_last(node, guards)
        if not self.survey.rolls(node):
            return self._add(node, key, early=True) if key else node
        for test, wanted in reversed(guards):
            node = Node("if", (self._ahead(test), *((node, _BLANK) if wanted else (_BLANK, node))))
        return self._add(node, key)

    def _inlines(self, draw: Node) -> bool:
        """Called for each of many lines, open-ended dice would be followed far even on the unlikely ones."""
        key, survey = draw.data.key, self.survey
        if survey.names(draw).isdisjoint(self.rolled) or len(self.tasks) > _MAX_MOVES // 4:
            return False
        return survey.recurs(key) and not survey.cycle(key) and can_inline(survey.program.procedures[key])

    def _inline(self, draw: Node, guards: Guards) -> Node:
        call, procedure = draw.data, self.survey.program.procedures[draw.data.key]
        prefix, results = f"{self._new_key()} ", results_needed(procedure, call.need)
        wanted = {prefix + key: need for key, need in results.items()}
        steps = inlined(procedure, dict(zip(call.inputs, draw.args, strict=True)), prefix)
        steps = with_folds(steps, wanted, self.survey)
        needs = self.survey.needs(steps, wanted)
        self.needs |= {key: need for key, need in needs.items() if isinstance(key, int)}
        for step in steps:
            if step.key in needs:
                self._without_dice(step.node, guards, step.key)
        names = tuple(named(key) for key in wanted)
        return names[0] if call.pick else Node("results", names, (call.key, *results))

    def _new_key(self) -> str:
        return f"#{next(self.numbers)}"

    def _calls_dice(self, node: Node) -> bool:
        return node.op == "call" and self.survey.procedure_rolls(node.data[0])

    def _gives_record(self, call: Node) -> bool:
        return self.survey.program.procedures[call.data[0]].gives_record

    def _branches(self, node: Node, guards: Guards) -> Node:
        first, *rest = node.args
        test = self._without_dice(first, guards)
        if node.op == "if":
            then, otherwise = rest
        elif node.op == "either":
            then, otherwise, test = rest[0], test, Node("==", (test, _BLANK))
        else:
            others = Node(node.op, tuple(rest))
            then, otherwise = (others, _NO) if node.op == "and" else (_YES, others)
        then = self._rolling_last(then, (*guards, (test, True)))
        return Node("if", (test, then, self._rolling_last(otherwise, (*guards, (test, False)))))

    def _ahead(self, node: Node) -> Node:
        if node.op in ("name", "value", "setting"):
            return node
        if (shape := _shape(node)) not in self.ahead:
            self.ahead[shape] = self._add(node, early=True)
        return self.ahead[shape]

    def _add(self, node: Node, key: str = "", early: bool = False) -> Node:
        rolls, rolled = self.survey.rolls(node), self.survey.names(node) & self.rolled
        if rolls or rolled:
            node = self._narrowed_inside(node, rolled)
        task = Task(key or self._new_key(), node, rolls, early)
        names = sorted(self.survey.names(node))
        task.steady = tuple(name for name in names if name not in self.rolled)
        task.rolled = tuple(name for name in names if name in self.rolled)
        task.names, task.size = task.steady + task.rolled, sum(1 for _ in node.walk())
        if rolls or rolled:
            self.rolled.add(task.key)
        (self.tasks if rolls or rolled else self.steady).append(task)
        return named(task.key)

    def _narrowed_inside(self, node: Node, rolled: frozenset[str]) -> Node:
        """Each part that rests on fewer rolls than the whole is worked out ahead, over fewer lines."""
        args = list(node.args)
        # IFERROR must meet a refusal itself.
        for at, arg in enumerate(args[: {"each": 1, "IFERROR": 0}.get(node.op)]):
            own = self.survey.names(arg) & self.rolled
            if not self.survey.rolls(arg) and (not own or own < rolled or _shape(arg) in self.ahead):
                args[at] = self._ahead(arg)
            else:
                args[at] = self._narrowed_inside(arg, rolled)
        node = node._replace(args=tuple(args))
        return written_out(node, self.survey.program) if node.op == "call" else node


def _shape(node: Node) -> Hashable:
    """Equal for formulas that give the same value."""
    return node.op, repr(node.data), *map(_shape, node.args)
