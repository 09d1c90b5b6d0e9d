"""Works a formula out once for each way that it can go.

A formula learns of the fight only through probes: a track, a roll, or what another formula gave. What it
asked and was told is kept as a tree, so the next time the same answers lead straight to the same result.
"""

from collections.abc import Callable, Iterator
from typing import Any

from armsbook.language import operators
from armsbook.language.dice import Source, roll_dice
from armsbook.language.evaluate import MAX_EFFORT, Evaluator, Function, Names, Run, one_die, result_of
from armsbook.language.excel.operators import EVERY_OPERATOR
from armsbook.language.needs import Survey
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


class Branch:
    """A probe and where each answer leads or, with no `ask`, a result."""

    __slots__ = ("ask", "by_chance", "next", "rolled", "value")

    def __init__(self, probe: Probe | None, rolled: tuple[Value, ...] = (), value: Value = None) -> None:
        self.ask: Ask | None = probe.ask if probe else None
        self.by_chance = probe is not None and probe.by_chance
        self.next: dict[Value, Branch] = {}
        # What chance has answered on the way here.
        self.rolled, self.value = rolled, value


class Tree:
    __slots__ = ("probe", "recall", "results", "root", "work")

    def __init__(self, recall: "Recall", work: Callable[[], Value], by_chance: bool = False) -> None:
        self.recall, self.work = recall, work
        self.probe = Probe(self.follow, by_chance, lambda leaf: leaf.value)
        self.root: Branch | None = None
        # Equal results share a leaf, so that a caller branches on the result and not on how it came about.
        self.results: dict[Value, Branch] = {}

    def follow(self, one: Subject, other: Subject) -> Branch:
        if (branch := self.root) is None:
            return self._grow(one, other, ())
        while ask := branch.ask:
            answer = ask(one, other)
            try:
                branch = branch.next[answer]
            except KeyError:
                return self._grow(one, other, (*branch.rolled, answer) if branch.by_chance else branch.rolled)
        return branch

    def _grow(self, one: Subject, other: Subject, rolled: tuple[Value, ...]) -> Branch:
        value, asked = self.recall.watch(self.work, one, other, rolled)
        if (leaf := self.results.get(key := (type(value), value))) is None:
            leaf = self.results[key] = Branch(None, value=value)
        if not asked:
            self.root = leaf
            return leaf
        branch = self.root = self.root or Branch(asked[0][0])
        for at, (_, answer) in enumerate(asked[:-1], 1):
            if answer not in branch.next:
                so_far = (*branch.rolled, answer) if branch.by_chance else branch.rolled
                branch.next[answer] = Branch(asked[at][0], so_far)
                self.recall.size += 1
            branch = branch.next[answer]
        branch.next[asked[-1][1]] = leaf
        return leaf


class _Watch:
    """One working-out of a formula. It takes up the dice that were rolled before the tree ran out."""

    __slots__ = ("asked", "known", "one", "other", "rolled")

    def __init__(self, one: Subject, other: Subject, rolled: tuple[Value, ...]) -> None:
        self.one, self.other = one, other
        self.rolled: Iterator[Value] = iter(rolled)
        self.asked: list[tuple[Probe, Value]] = []
        self.known: dict[Probe, Value] = {}


class Recall(Evaluator):
    def __init__(self, program: Program, source: Source, changing: set[str]) -> None:
        """`changing` holds the fields and names in whose place there may be a Probe."""
        super().__init__(program)
        self.source, self.changing = source, changing
        # How often a formula had to be worked out, and how many branches are kept.
        self.worked = self.size = 0
        self._watch = _Watch(None, None, ())
        self._calls: dict[Value, Tree] = {}
        self._rolls: dict[Value, Probe] = {}
        self._copies: dict[Value, Row] = {}
        self._rolling = Survey(program).procedure_rolls
        self._run = Run()

    def watch(
        self, work: Callable[[], Value], one: Subject, other: Subject, rolled: tuple[Value, ...]
    ) -> tuple[Value, list[tuple[Probe, Value]]]:
        outer, self._watch = self._watch, _Watch(one, other, rolled)
        self.worked += 1
        if not self._run.depth:
            self._run.effort = MAX_EFFORT
        try:
            return work(), self._watch.asked
        finally:
            self._watch = outer

    def value(self, node: Node, names: Names, run: Run | None = None) -> Value:
        return self.function(node)(names, self._run)

    def learn(self, probe: Probe) -> Value:
        watch = self._watch
        if probe.by_chance:
            if (answer := next(watch.rolled, None)) is None:
                answer = probe.ask(watch.one, watch.other)
            watch.asked.append((probe, answer))
        elif probe in watch.known:
            answer = watch.known[probe]
        else:
            answer = watch.known[probe] = probe.ask(watch.one, watch.other)
            watch.asked.append((probe, answer))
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

    def _call(self, key: str, args: dict[str, Function]) -> Function:
        keys, functions = tuple(args), tuple(args.values())

        def call(names: Names, run: Run) -> Value:
            values = [function(names, run) for function in functions]
            if (tree := self._calls.get(known := (key, keys, *values))) is None:
                tree = self._calls[known] = self._tree_of(key, dict(zip(keys, values, strict=True)))
            if tree.root and not tree.root.ask:
                return tree.root.value
            value = self.learn(tree.probe)
            if tree.root and not tree.root.ask:
                # It asked nothing, so there is nothing to branch on.
                self._watch.asked.pop()
            return value

        return call

    def _tree_of(self, key: str, given: Names) -> Tree:
        procedure = self.program.procedures[key]

        def work() -> Value:
            done = self.perform(procedure, given, self._run)
            return result_of(procedure, tuple([done[result] for result in procedure.results]))

        self.size += 1
        return Tree(self, work, self._rolling(key))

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
