"""What is asked of each value, so that the rest of it is never worked out."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from armsbook.language.program import Node, Procedure, Program, Step


class Need(NamedTuple):
    # Of a call's results, the only ones that are read. None is all of them.
    fields: frozenset[str] | None = None
    # Whether the order of a list can be seen.
    ordered: bool = True


WHOLE, ANY_ORDER = Need(), Need(ordered=False)
# The operators that take no notice of a list's order, and which of their arguments the list is.
_UNORDERED = {"sum": 0, "min": 0, "max": 0, "len": 0, "count": 0, "in": 1}
# By name for inputs and steps, and by id for the nodes that make lists and records.
Needs = dict[str | int, Need]


def results_needed(procedure: Procedure, need: Need) -> dict[str, Need]:
    if not procedure.gives_record:
        return {procedure.results[0]: need}
    keys = [key for key in procedure.results if need.fields is None or key in need.fields]
    return dict.fromkeys(keys, Need(None, need.ordered))


class Survey:
    """What a program's formulas use, roll and need. Each answer is worked out once."""

    def __init__(self, program: Program) -> None:
        self.program = program
        # Holding a node keeps its id its own.
        self._facts: dict[int, tuple[Node, frozenset[str], bool]] = {}
        self._rolls: dict[str, bool] = {}
        self._calls: dict[str, set[str]] = {}
        self._cycles: dict[str, frozenset[str]] = {}
        self._inputs: dict[tuple[str, Need], Needs] = {}

    def names(self, node: Node) -> frozenset[str]:
        return (self._facts.get(id(node)) or self._learn(node))[1]

    def rolls(self, node: Node) -> bool:
        return (self._facts.get(id(node)) or self._learn(node))[2]

    def _learn(self, node: Node) -> tuple[Node, frozenset[str], bool]:
        if node.op in ("name", "each"):
            names = node.names()
        else:
            names = frozenset().union(*map(self.names, node.args))
        rolls = node.op in ("roll", "d", "draw") or any(map(self.rolls, node.args))
        if node.op == "call" and not rolls:
            if node.data[0] not in self._rolls:
                self._rolls[node.data[0]] = self.program.rolls(node)
            rolls = self._rolls[node.data[0]]
        self._facts[id(node)] = node, names, rolls
        return node, names, rolls

    def cycle(self, key: str) -> frozenset[str]:
        """The procedures that this one calls and that call it back: none, unless it recurs."""
        if key not in self._cycles:
            self._cycles[key] = frozenset(it for it in self._reached(key) if key in self._reached(it))
        return self._cycles[key]

    def recurs(self, key: str) -> bool:
        """Whether a procedure calls itself, or calls one that does."""
        return any(map(self.cycle, self._reached(key)))

    def _reached(self, key: str) -> set[str]:
        reached: set[str] = set()
        waiting = [key]
        for caller in waiting:
            if caller not in self._calls:
                parts = (part for step in self.program.procedures[caller].steps for part in step.node.walk())
                self._calls[caller] = {part.data[0] for part in parts if part.op == "call"}
            waiting += self._calls[caller] - reached
            reached |= self._calls[caller]
        return reached

    def needs(self, steps: Sequence[Step], results: dict[str, Need], also: Iterable[Node] = ()) -> Needs:
        """A step that the results do not rest on has no entry."""
        needs: Needs = dict(results.items())
        for step in reversed(steps):
            if step.key in needs:
                self._ask(step.node, needs[step.key], needs)
        for node in also:
            self._ask(node, WHOLE, needs)
        return needs

    def _ask(self, node: Node, need: Need, needs: Needs) -> None:
        if node.op in ("name", "call", "repeat", "each"):
            key = node.data if node.op == "name" else id(node)
            needs[key] = _both(need, needs.get(key, need))
        if node.op == "each":
            # The name of each item may also be that of a step, which it hides.
            inside: Needs = {}
            self._ask(Node("list", node.args[1:]), WHOLE, inside)
            needs |= {key: _both(it, needs.get(key, it)) for key, it in inside.items() if key != node.data}
            self._ask(node.args[0], Need(None, need.ordered), needs)
            return
        for at, arg in enumerate(node.args):
            self._ask(arg, self._of_argument(node, at, need), needs)

    def _of_argument(self, node: Node, at: int, need: Need) -> Need:
        if node.op in ("either", "assumed") or (node.op == "if" and at > 0):
            return need
        if node.op == "field":
            return Need(frozenset([node.data]), need.ordered)
        if node.op == "call":
            return self._of_inputs(node.data[0], need).get(node.data[at + 1], ANY_ORDER)
        return ANY_ORDER if _UNORDERED.get(node.op) == at else WHOLE

    def _of_inputs(self, key: str, need: Need) -> Needs:
        if (key, need) not in self._inputs:
            procedure = self.program.procedures[key]
            # What a procedure that calls itself finds, while its own answer is not yet known.
            self._inputs[key, need] = {declared.key: WHOLE for declared in procedure.inputs}
            conditions = [condition for _, condition in procedure.refusals]
            self._inputs[key, need] = self.needs(procedure.steps, results_needed(procedure, need), conditions)
        return self._inputs[key, need]


def _both(first: Need, second: Need) -> Need:
    fields = None if first.fields is None or second.fields is None else first.fields | second.fields
    return Need(fields, first.ordered or second.ordered)
