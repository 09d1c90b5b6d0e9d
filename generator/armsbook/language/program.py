"""A game's checked rules with the numbers they use: all that a roll needs, in Python or a browser."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from armsbook.language.fight_rules import FightRules
from armsbook.language.values import Row, Value


class Node(NamedTuple):
    """One operation of a formula. `operators.OPERATORS` says what `data` and `args` mean for each."""

    op: str
    args: tuple["Node", ...] = ()
    data: Value = None
    # What the working calls a name, a setting, a cell or a call.
    label: str = ""

    def walk(self) -> Iterator["Node"]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += node.args[::-1]

    def names(self) -> frozenset[str]:
        """The inputs, steps and cells that its value depends on."""
        if self.op == "name":
            return frozenset([self.data])
        used = [arg.names() for arg in self.args]
        if self.op == "each":
            return used[0] | (used[1] | used[2]) - {self.data}
        return frozenset().union(*used)

    def replacing(self, names: Mapping[str, "Node"]) -> "Node":
        """The formula with others in the place of some names, or of `row`."""
        if self.op in ("name", "row"):
            return names.get(self.data or "row", self)
        inside = {key: it for key, it in names.items() if self.op != "each" or key != self.data}
        args = [arg.replacing(inside if at else names) for at, arg in enumerate(self.args)]
        return self._replace(args=tuple(args))


def constant(value: Value) -> Node:
    return Node("value", (), value)


def named(key: str, label: str = "") -> Node:
    return Node("name", (), key, label)


class Step(NamedTuple):
    key: str
    label: str
    origin: str | None
    node: Node
    # It gets no line in the working.
    quiet: bool = False


class Input(NamedTuple):
    key: str
    label: str
    # text, number, whole, dice, choice, yesno, row or part. In formulas also fighter and pair.
    # What the fight hands to a move is `given`.
    kind: str
    help: str = ""
    required: bool = False
    default: Value = None
    rare: bool = False
    min: Value = None
    max: Value = None
    choices: tuple[str, ...] = ()
    tables: tuple[str, ...] = ()
    where: Node | None = None
    of: str | None = None
    tags: tuple[str, ...] = ()
    brackets: bool = False
    # What it is when left out, once these roles have fighters.
    fill: Node | None = None
    roles: tuple[str, ...] = ()
    # It is needed unless this other input is given, or a fighter fills it.
    unless: str | None = None


class Procedure(NamedTuple):
    key: str
    title: str
    inputs: tuple[Input, ...]
    steps: tuple[Step, ...]
    results: tuple[str, ...]
    # People can roll it. Otherwise it is a formula that others call.
    is_action: bool = True
    # A call gives a Record of the results. Otherwise it gives the one result itself.
    gives_record: bool = True
    refusals: tuple[tuple[str, Node], ...] = ()
    outcome: Node | None = None
    chance: str | None = None
    help: str = ""
    section: str = ""
    # The yes/no input that is turned on if more faces are given than it needs.
    spare_dice: str | None = None


class Constant(NamedTuple):
    """A row of the Settings sheet."""

    value: Value
    label: str
    origin: str | None
    help: str


class Rows(NamedTuple):
    """A table, as formulas see it."""

    title: str
    rows: tuple[Row, ...]
    # The key of the column that names the parts of an item.
    part: str | None
    # Where each column's figures come from, unless a row's own `origin` cell says otherwise.
    origins: dict[str, str]


@dataclass(eq=False)
class Program:
    procedures: dict[str, Procedure] = field(default_factory=dict)
    settings: dict[str, Constant] = field(default_factory=dict)
    tables: dict[str, Rows] = field(default_factory=dict)
    assumptions: dict[str, str] = field(default_factory=dict)
    # The workbook's warnings, by place, for a roll at the command line to repeat.
    warnings: dict[str, str] = field(default_factory=dict)
    # The tables whose rows can take a role, the party's first.
    fighters: tuple[str, ...] = ()
    fight: FightRules | None = None

    @property
    def actions(self) -> dict[str, Procedure]:
        return {key: procedure for key, procedure in self.procedures.items() if procedure.is_action}

    def reached(self, nodes: Iterable[Node], refusals: bool = False) -> Iterator[Node]:
        """Each part of these formulas, and of the steps (and `refusals`) of all that they call."""
        waiting, called = list(nodes), set()
        for part in (part for node in waiting for part in node.walk()):
            yield part
            if part.op == "call" and part.data[0] not in called:
                called.add(part.data[0])
                procedure = self.procedures[part.data[0]]
                waiting += [step.node for step in procedure.steps]
                waiting += [when for _, when in procedure.refusals if refusals]

    def rolls(self, node: Node) -> bool:
        return any(part.op in ("roll", "d") for part in self.reached([node]))
