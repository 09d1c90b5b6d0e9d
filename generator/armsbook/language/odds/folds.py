"""Finds the lists that are rolled an item at a time, and what can be kept in place of the list."""

from collections.abc import Sequence
from dataclasses import dataclass

from armsbook.language.needs import Need, Survey
from armsbook.language.program import Node, Step, named

# How what is kept of two parts of a list gives what is kept of both.
_JOINS = {"sum": "+", "len": "+", "count": "+", "min": "min", "max": "max"}
# A fold that holds nothing else is safe to work out for a branch that may not be taken.
_HARMLESS = {"count", "len", "each", "name", "value", "setting", "==", "!="}
_HARMLESS_TO_NUMBERS = {*_HARMLESS, *_JOINS, "if", "and", "or", "<", "<=", ">", ">="}


@dataclass(eq=False, slots=True)
class Gathering:
    """A `repeat` or a `for` that rolls. Its steps give what is kept of a list of just one item."""

    # The number of times or the list to go through, then the value of each of `names`.
    args: tuple[Node, ...]
    names: tuple[str, ...]
    # The name of each item of a `for`.
    item: str | None
    steps: tuple[Step, ...]
    # For each step that is kept: `+`, `min`, `max`, `list`, or `bag` for a list in any order.
    joins: dict[str, str]
    # It gives all that it keeps as a Record, and not just the one value.
    gives_record: bool = False


def gathering_of(node: Node, need: Need, survey: Survey) -> Gathering | None:
    if node.op == "folds":
        return _several(node, survey)
    folds = _is_fold(node)
    if folds and any(map(survey.rolls, node.args[1:])):
        return None
    outer, source = ([node], node.args[0]) if folds else ([], node)
    while source.op == "each" and not any(map(survey.rolls, source.args[1:])):
        outer.append(source)
        source = source.args[0]
    if source.op not in ("repeat", "each") or not any(map(survey.rolls, source.args[1:])):
        return None
    item, one = None, Node("list", source.args[-1:])
    if source.op == "each":
        if any(source.data in survey.names(_over(it, Node("list"))) for it in outer):
            return None
        item, one = source.data, Node("if", (source.args[1], one, Node("list")))
    for around in reversed(outer):
        one = _over(around, one)
    names = tuple(sorted(survey.names(one) - {item}))
    join = _JOINS[node.op] if folds else "list" if need.ordered else "bag"
    return Gathering(_arguments(source, names), names, item, (Step("kept", "", None, one),), {"kept": join})


def _several(node: Node, survey: Survey) -> Gathering:
    (source,), (key, folds) = node.args, node.data
    one = Node("list", source.args[1:])
    steps = [Step(f"{key} {at}", "", None, fold) for at, fold in enumerate(folds)]
    names = tuple(sorted(survey.names(one)))
    joins = {step.key: _JOINS[step.node.op] for step in steps}
    return Gathering(_arguments(source, names), names, None, (Step(key, "", None, one), *steps), joins, True)


def _arguments(source: Node, names: Sequence[str]) -> tuple[Node, ...]:
    return source.args[0], *(named(name) for name in names)


def _is_fold(node: Node) -> bool:
    return node.op in _JOINS and len(node.args) == 1 + (node.op == "count")


def _over(node: Node, items: Node) -> Node:
    return node._replace(args=(items, *node.args[1:]))


def with_folds(steps: Sequence[Step], results: dict[str, Need], survey: Survey) -> list[Step]:
    """A step of dice that later steps only add up or count holds those figures in place of its faces."""
    needs = survey.needs(steps, results)
    steps = [step for step in steps if step.key in needs]
    for at, step in enumerate(steps):
        if step.key not in results and holds_pool(step.node, survey):
            steps[at:] = _Folder(step, survey).folded(steps[at + 1 :]) or steps[at:]
    return steps


def holds_pool(node: Node, survey: Survey) -> bool:
    return any(_is_pool(branch, survey) for branch in _branches(node))


def _is_pool(node: Node, survey: Survey) -> bool:
    return node.op == "repeat" and survey.rolls(node.args[1])


def _branches(node: Node) -> list[Node]:
    return [*_branches(node.args[1]), *_branches(node.args[2])] if node.op == "if" else [node]


class _Folder:
    def __init__(self, step: Step, survey: Survey) -> None:
        self.step, self.survey, self.name = step, survey, named(step.key)
        self.others = [branch for branch in _branches(step.node) if not _is_pool(branch, survey)]
        pools = [branch for branch in _branches(step.node) if _is_pool(branch, survey)]
        numbers = all(pool.args[1].op in ("d", "roll") for pool in pools)
        self.harmless = _HARMLESS_TO_NUMBERS if numbers else _HARMLESS
        self.folds: list[Node] = []
        self.sees_faces = any(it.op not in ("value", "list") or it.args for it in self.others)

    def folded(self, later: Sequence[Step]) -> list[Step] | None:
        later = [step._replace(node=self._reading(step.node)) for step in later]
        if self.sees_faces or not self.folds:
            return None
        return [self.step._replace(node=self._rolling(self.step.node)), *later]

    def _rolling(self, node: Node) -> Node:
        if node.op == "if":
            return Node("if", (node.args[0], *map(self._rolling, node.args[1:])))
        return Node("folds", (node,), (self.step.key, self.folds)) if _is_pool(node, self.survey) else node

    def _reading(self, node: Node) -> Node:
        if self.step.key not in self.survey.names(node):
            return node
        if not self._can_fold(node):
            self.sees_faces |= node.op == "name" or (node.op == "each" and node.data == self.step.key)
            return node._replace(args=tuple(map(self._reading, node.args)))
        read = Node("field", (self.name,), f"{self.step.key} {len(self.folds)}")
        self.folds.append(node)
        for other in self.others:
            read = Node("if", (Node("==", (self.name, other)), node, read))
        return read

    def _can_fold(self, node: Node) -> bool:
        if not _is_fold(node) or self.survey.names(node) != {self.step.key}:
            return False
        source, parts = node.args[0], list(node.walk())
        while source.op == "each":
            source = source.args[0]
        once = sum(part.op == "name" and part.data == self.step.key for part in parts) == 1
        return once and source.op == "name" and all(part.op in self.harmless for part in parts)
