"""Splits steps into small moves, so that dice are merged as soon as their faces stop mattering.

A move either rolls once or works a value out from earlier ones. Moves that differ in order
from the steps give the same odds, as every roll is independent of the others.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from armsbook.language.odds.budget import too_many_ways
from armsbook.language.odds.folds import Gathering, gathering_of, with_folds
from armsbook.language.odds.needs import WHOLE, Need, Survey
from armsbook.language.program import Node, Step

_MAX_MOVES = 1_000
_BLANK, _YES, _NO = (Node("value", data=value) for value in (None, True, False))


class Call(NamedTuple):
    key: str
    inputs: tuple[str, ...]
    need: Need
    # It gives the one result that is needed, and not a Record of it.
    pick: bool


@dataclass(eq=False, slots=True)
class Move:
    key: str
    # The formula of the value or, for a roll, of each of its arguments.
    args: tuple[Node, ...]
    # What it rolls: `d`, `roll`, a call, or a list of rolls.
    draw: str | Call | Gathering | None = None
    # A roll is made only where this holds, and is blank elsewhere.
    guard: Node = _YES
    # It is worked out ahead of a branch that may never use it.
    early: bool = False
    # The names that it uses: those that no die affects, and the others.
    steady: tuple[str, ...] = ()
    rolled: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    # The rolled names that later moves use, and those with its own.
    live: frozenset[str] = frozenset()
    needed: frozenset[str] = frozenset()
    size: int = 0


@dataclass(eq=False)
class Plan:
    results: tuple[str, ...]
    steady: list[Move] = field(default_factory=list)
    moves: list[Move] = field(default_factory=list)


def plan_of(steps: Sequence[Step], results: dict[str, Need], survey: Survey, together: bool) -> Plan:
    """`together` keeps the results to the end, for a caller that needs to know which go with which."""
    planner = _Planner(with_folds(steps, results, survey), results, survey)
    plan = planner.plan
    if len(plan.moves) > _MAX_MOVES:
        raise too_many_ways()
    plan.moves = _in_order(plan.moves)
    live = frozenset(results if together else ())
    for move in reversed(plan.moves):
        move.live = live
        move.needed = live = live.union(move.rolled)
    return plan


def size_of(node: Node) -> int:
    """The work of a formula, in nodes. A range may be long."""
    return (200 if node.op in ("from_to", "table") else 1) + sum(map(size_of, node.args))


def _in_order(moves: list[Move]) -> list[Move]:
    """As written, but a move that cannot multiply the lines of play goes as soon as it can."""
    ordered, waiting = [], list(moves)
    group: dict[str, int] = {}

    def is_free(move: Move) -> bool:
        groups = {group.get(name) for name in move.rolled}
        return not move.draw and len(groups) == 1 and None not in groups

    while waiting:
        move = next(filter(is_free, waiting), waiting[0])
        waiting.remove(move)
        ordered.append(move)
        joined = {group[name] for name in move.rolled}
        group |= {name: len(ordered) for name in group if group[name] in joined} | {move.key: len(ordered)}
    return ordered


class _Planner:
    def __init__(self, steps: Sequence[Step], results: dict[str, Need], survey: Survey) -> None:
        self.survey, self.needs = survey, survey.needs(steps, results)
        self.plan = Plan(tuple(results))
        self.rolled: set[str] = set()
        self.count = 0
        for step in steps:
            if step.key in self.needs:
                self._step(step.key, step.node)

    def _step(self, key: str, node: Node) -> None:
        node = self._without_dice(node, _YES)
        last = self.plan.moves[-1] if self.plan.moves else None
        if last and last.draw and last.key.startswith("#") and _is_only(node, last):
            last.key = key
            self.rolled.add(key)
        else:
            self._add(Move(key, (node,)))

    def _without_dice(self, node: Node, guard: Node) -> Node:
        """The formula with a name in place of each roll, which becomes a move of its own."""
        if not self.survey.rolls(node):
            return node
        op, args = node.op, node.args
        if op == "assumed":
            return self._without_dice(args[0], guard)
        if op in ("if", "and", "or", "either") and any(map(self.survey.rolls, args[1:])):
            return self._branches(node, guard)
        if found := gathering_of(node, self.needs.get(id(node), WHOLE), self.survey):
            return self._draw(found, found.args, guard)
        if op == "field" and self._calls_dice(args[0]) and self._gives_record(args[0]):
            return self._call(
                args[0], Need(frozenset([node.data]), self.needs[id(args[0])].ordered), True, guard
            )
        if self._calls_dice(node):
            return self._call(node, self.needs[id(node)], False, guard)
        if op in ("d", "roll"):
            return self._draw(op, args, guard)
        return node._replace(args=tuple(self._without_dice(arg, guard) for arg in args))

    def _calls_dice(self, node: Node) -> bool:
        return node.op == "call" and self.survey.rolls(Node("call", data=node.data))

    def _gives_record(self, call: Node) -> bool:
        return self.survey.program.procedures[call.data[0]].gives_record

    def _call(self, node: Node, need: Need, pick: bool, guard: Node) -> Node:
        return self._draw(Call(node.data[0], node.data[1:], need, pick), node.args, guard)

    def _branches(self, node: Node, guard: Node) -> Node:
        first, *rest = node.args
        test = self._ahead(self._without_dice(first, guard))
        if node.op == "if":
            then, otherwise = rest
        elif node.op == "either":
            then, otherwise, test = rest[0], test, Node("==", (test, _BLANK))
        else:
            others = Node(node.op, tuple(rest))
            then, otherwise = (others, _NO) if node.op == "and" else (_YES, others)
        then = self._without_dice(then, _and(guard, test))
        return Node("if", (test, then, self._without_dice(otherwise, _and(guard, Node("not", (test,))))))

    def _draw(self, draw: str | Call | Gathering, args: Sequence[Node], guard: Node) -> Node:
        without = tuple(self._without_dice(arg, guard) for arg in args)
        return self._add(Move(self._new_key(), without, draw, guard))

    def _ahead(self, node: Node) -> Node:
        if node.op in ("name", "value", "setting"):
            return node
        return self._add(Move(self._new_key(), (node,), early=True))

    def _new_key(self) -> str:
        self.count += 1
        return f"#{self.count}"

    def _add(self, move: Move) -> Node:
        rolled = self._names(move) & self.rolled
        if rolled or move.draw:
            move.args = tuple(self._narrowed(arg, rolled) for arg in move.args)
            self.rolled.add(move.key)
        names = sorted(self._names(move))
        move.steady = tuple(name for name in names if name not in self.rolled)
        move.rolled = tuple(name for name in names if name in self.rolled)
        move.names = move.steady + move.rolled
        move.size = sum(map(size_of, move.args))
        (self.plan.moves if move.key in self.rolled else self.plan.steady).append(move)
        return Node("name", data=move.key)

    def _names(self, move: Move) -> frozenset[str]:
        return self.survey.names(move.guard).union(*map(self.survey.names, move.args))

    def _narrowed(self, node: Node, rolled: frozenset[str]) -> Node:
        """Each part that rests on fewer rolls than the whole is worked out ahead, over fewer lines."""
        own = self.survey.names(node) & self.rolled
        if not own or own < rolled:
            return self._ahead(node)
        if node.op == "each":
            return node._replace(args=(self._narrowed(node.args[0], rolled), *node.args[1:]))
        return node._replace(args=tuple(self._narrowed(arg, rolled) for arg in node.args))


def _and(guard: Node, test: Node) -> Node:
    return test if guard is _YES else Node("and", (guard, test))


def _is_only(node: Node, roll: Move) -> bool:
    """Whether a formula is just this roll, or `roll if guard else None`."""
    if node.op == "if" and node.args[0] is roll.guard and node.args[2] == _BLANK:
        node = node.args[1]
    return node.op == "name" and bool(node.data == roll.key)
