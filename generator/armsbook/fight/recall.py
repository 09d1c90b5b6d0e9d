"""Works a formula out once for each way that it can go.

A formula learns of the fight only through probes: a track, a roll, or what another formula gave. What it
asked and was told is kept as a tree, so the next time the same answers lead straight to the same result.
"""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

from armsbook.language import operators
from armsbook.language.dice import Source, roll_dice
from armsbook.language.evaluate import MAX_EFFORT, Evaluator, Function, Names, Run, one_die, result_of
from armsbook.language.excel.operators import EVERY_OPERATOR
from armsbook.language.needs import Kept, narrowed
from armsbook.language.notation import Dice
from armsbook.language.program import Node, Program
from armsbook.language.values import Row, Value

# The one or two fighters whom a question is about. Only the probes look inside them.
Subject = Any
Ask = Callable[[Subject, Subject], Value]


class Probe:
    """Stands in a row, a pair or a name for a value that changes."""

    __slots__ = ("ask", "by_chance", "meaning")

    def __init__(self, ask: Ask, by_chance: bool = False, meaning: Callable[[Value], Value] | None = None):
        self.ask, self.by_chance, self.meaning = ask, by_chance, meaning


class Leaf:
    """A result."""

    __slots__ = ("value",)
    ask = None

    def __init__(self, value: Value) -> None:
        self.value = value


class Branch:
    """A probe, and where each answer leads."""

    __slots__ = ("ask", "by_chance", "next", "rolled")

    def __init__(self, probe: Probe, rolled: tuple[Value, ...]) -> None:
        self.ask, self.by_chance = probe.ask, probe.by_chance
        self.next: dict[Value, Branch | Leaf] = {}
        # What chance has answered on the way here.
        self.rolled = rolled


# Each probe that one working-out asked, with its answer.
_Asked = list[tuple[Probe, Value]]
_VALUE = attrgetter("value")


class Tree(Probe):
    """All the ways that `work` has gone. To a formula that calls it, it is a probe."""

    __slots__ = ("recall", "results", "root", "work")

    def __init__(self, recall: "Recall", work: Callable[[], Value], by_chance: bool = False) -> None:
        self.ask, self.by_chance, self.meaning = self.follow, by_chance, _VALUE
        self.recall, self.work = recall, work
        self.root: Any = None
        # Equal results share a leaf, so that a caller branches on the result and not on how it came about.
        self.results: dict[Value, Leaf] = {}

    def follow(self, one: Subject, other: Subject) -> Leaf:
        if (branch := self.root) is None:
            return self.grow(*self.recall.watch(self.work, one, other, ()))
        while ask := branch.ask:
            last, branch = branch, branch.next.get(answer := ask(one, other))
            if branch is None:
                rolled = (*last.rolled, answer) if last.by_chance else last.rolled
                return self.grow(*self.recall.watch(self.work, one, other, rolled))
        return branch  # type: ignore[no-any-return]

    def grow(self, value: Value, asked: _Asked) -> Leaf:
        if (leaf := self.results.get(key := (type(value), value))) is None:
            leaf = self.results[key] = Leaf(value)
        if not asked:
            self.root = leaf
            return leaf
        branch = self.root = self.root or Branch(asked[0][0], ())
        answer = asked[0][1]
        for probe, following in asked[1:]:
            if answer not in branch.next:
                rolled = (*branch.rolled, answer) if branch.by_chance else branch.rolled
                branch.next[answer] = Branch(probe, rolled)
                self.recall.size += 1
            branch, answer = branch.next[answer], following
        branch.next[answer] = leaf
        return leaf


class Recall(Evaluator):
    def __init__(self, program: Program, kept: dict[str, Kept], source: Source, changing: set[str]) -> None:
        """`changing` holds the fields and names in whose place there may be a Probe."""
        # With fewer results to tell apart, far more blows come out alike, and are remembered.
        super().__init__(narrowed(program, kept))
        self.kept, self.source, self.changing = kept, source, changing
        # How often a formula had to be worked out, and how many branches are kept.
        self.worked = self.size = 0
        # Of the working-out in hand: whom it is about, what it has asked, the answers that do not change
        # during it, and the dice that were rolled before the tree ran out, the next one last.
        self._watch: tuple[Subject, Subject, _Asked, dict[Probe, Value], list[Value]] = None, None, [], {}, []
        # A Tree by procedure and inputs, then by their values. For what asks nothing, a Leaf.
        self._calls: dict[Value, dict[Value, Any]] = {}
        self._rolls: dict[Value, Probe] = {}
        self._copies: dict[Value, Row] = {}
        self.run = Run()

    def watch(
        self, work: Callable[[], Value], one: Subject, other: Subject, rolled: tuple[Value, ...]
    ) -> tuple[Value, _Asked]:
        outer = self._watch
        asked: _Asked = []
        self._watch = one, other, asked, {}, [*rolled[::-1]]
        self.worked += 1
        if not self.run.depth:
            self.run.effort = MAX_EFFORT
        try:
            return work(), asked
        finally:
            self._watch = outer

    def value(self, node: Node, names: Names, run: Run | None = None) -> Value:
        return self.function(node)(names, self.run)

    def learn(self, probe: Probe) -> Value:
        one, other, asked, known, rolled = self._watch
        if probe.by_chance:
            answer = rolled.pop() if rolled else probe.ask(one, other)
            asked.append((probe, answer))
        elif probe in known:
            answer = known[probe]
        else:
            answer = known[probe] = probe.ask(one, other)
            asked.append((probe, answer))
        return probe.meaning(answer) if probe.meaning else answer

    def _build(self, node: Node, args: list[Function]) -> Function:
        if node.op in ("d", "roll"):
            to_dice = one_die if node.op == "d" else operators.as_dice
            return lambda names, run: self.learn(self._roll(to_dice(args[0](names, run))))
        if node.op == "having":
            return lambda names, run: self._having(node.data, *[arg(names, run) for arg in args])
        if node.op == "by_name" or EVERY_OPERATOR[node.op].gives == "text":
            args = [self._naming(arg) for arg in args]
        plain = super()._build(node, args)
        if node.op in ("name", "field") and node.data in self.changing:
            return lambda names, run: self.learn(it) if type(it := plain(names, run)) is Probe else it
        return plain

    def _call(self, key: str, inputs: tuple[str, ...], args: Function) -> Function:
        known = self._calls.setdefault((key, inputs), {})

        def work(values: tuple[Value, ...]) -> Value:
            procedure = self.program.procedures[key]
            return result_of(procedure, self.perform(procedure, dict(zip(inputs, values)), self.run))  # noqa: B905

        def call(names: Names, run: Run) -> Value:
            if found := known.get(values := args(names, run)):
                return found.value if type(found) is Leaf else self.learn(found)
            one, other, outer, answers, _ = self._watch
            self.size += 1
            value, asked = self.watch(again := partial(work, values), one, other, ())
            if not asked:
                known[values] = Leaf(value)
                return value
            # One that calls itself has its tree by now.
            tree = known.setdefault(values, Tree(self, again, self.kept[key].rolls))
            answers[tree] = leaf = tree.grow(value, asked)
            outer.append((tree, leaf))
            return leaf.value

        return call

    def _roll(self, dice: Dice) -> Probe:
        if dice not in self._rolls:
            self._rolls[dice] = Probe(_thrower(dice, self.source), by_chance=True)
        return self._rolls[dice]

    def _having(self, data: tuple[str, ...], fighter: Value, *values: Value) -> Row:
        """The same change gives the same row, so that calls with it are known again."""
        if (key := (data, fighter, values)) not in self._copies:
            self._copies[key] = operators.having(fighter, data[0], dict(zip(data[1:], values, strict=True)))
        return self._copies[key]

    def _naming(self, function: Function) -> Function:
        """Orc 1 and Orc 2 share a row here, which must ask who it is before it is put into words."""

        def named(names: Names, run: Run) -> Value:
            value = function(names, run)
            for item in value if type(value) is tuple else (value,):
                if type(item) is Row and type(name := item.values.get("name")) is Probe:
                    item.label = self.learn(name)
            return value

        return named


def _thrower(dice: Dice, source: Source) -> Ask:
    if not operators.field(dice, "plain") or operators.field(dice, "half"):
        return lambda one, other: roll_dice(dice, source)[0]
    bonus, each = dice.bonus, [term.sides for term in dice.terms for _ in range(term.number)]

    def throw(one: Subject, other: Subject) -> int:
        total = bonus
        for sides in each:
            total += source(sides)
        return total

    return throw
