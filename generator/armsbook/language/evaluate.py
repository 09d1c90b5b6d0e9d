"""Runs formulas. Each node becomes a small function; watched, the same functions also grow a tree."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple, Protocol

from armsbook.language import operators
from armsbook.language.dice import Face, Source, as_shown, roll_dice
from armsbook.language.excel.operators import EVERY_OPERATOR
from armsbook.language.nesting import too_deep
from armsbook.language.notation import MAX_SIDES, Dice, Term
from armsbook.language.operators import MAX_LIST, holds, listed, make_list, too_large, whole
from armsbook.language.program import Node, Procedure, Program, Step
from armsbook.language.values import Record, Row, Value
from armsbook.problems import Refusal, refusal

MAX_FACES = 5_000
MAX_DEPTH = 150
# Calls, repeats and items of lists gone through.
MAX_EFFORT = 200_000
# The work of a call, beside that of its steps, and of each character of a text.
_CALL, CHARACTER = 80, 4
_READS_A_LIST = {"sum", "min", "max", "count", "in", "join", "by_name"}
_ROOT = Node("list")

Names = dict[str, Value]


@dataclass(slots=True)
class Trace:
    """A node that was evaluated, what it gave, and the nodes evaluated for it."""

    node: Node
    value: Value = None
    children: list["Trace"] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)


class Budget(Protocol):
    """Work is counted and never timed, so every machine refuses the same games and questions."""

    def charge(self, work: int, row: Row | None) -> None: ...


@dataclass(slots=True)
class Run:
    """One evaluation: its dice, the row that it is on, the effort that it has left, and who pays for it."""

    source: Source | None = None
    row: Row | None = None
    effort: float = MAX_EFFORT
    budget: Budget | None = None
    depth: int = 0
    faces: list[int] = field(default_factory=list)
    trace: Trace = field(default_factory=lambda: Trace(_ROOT))

    def die(self, sides: int) -> int:
        assert self.source, "loading refuses dice in a formula that has none to roll"
        if len(self.faces) == MAX_FACES:
            raise too_large(f"A roll needs more than {MAX_FACES:,} dice.")
        self.faces.append(as_shown(self.source(sides), sides))
        return self.faces[-1]

    def spend(self, effort: int, work: int) -> None:
        """`effort` is what a browser counts too. `work` is in operations of a formula."""
        if self.budget:
            self.budget.charge(work, self.row)
        self.effort -= effort
        if self.effort < 0:
            raise too_large("The rules take too many steps to work out.")


Function = Callable[[Names, Run], Value]


def one_die(sides: Value) -> Dice:
    if not 1 <= whole(sides) <= MAX_SIDES:
        raise too_large(f"A die has 1 to {MAX_SIDES:,} sides, not {sides}.")
    return Dice((Term(1, 1, sides),))


def repeats(times: Value) -> int:
    if whole(times) > MAX_LIST:
        raise too_large(f"A formula repeats at most {MAX_LIST:,} times.")
    return max(0, int(times))


def result_of(procedure: Procedure, names: Names) -> Value:
    """What a call gives, from the values of the procedure's steps."""
    if not procedure.gives_record:
        return names[procedure.results[0]]
    values = tuple([names[key] for key in procedure.results])
    for value in values:
        if type(value) is Record or (type(value) is tuple and Record in map(type, value)):
            raise too_large(f"A result of {procedure.key} holds all the results of a call.")
    return Record(procedure.results, values)


def together(args: Sequence[Function]) -> Function:
    """Gives the value of each, in a tuple. Most calls have one or two, for which a loop is slow."""
    if len(args) == 1:
        (only,) = args
        return lambda names, run: (only(names, run),)
    if len(args) == 2:
        left, right = args
        return lambda names, run: (left(names, run), right(names, run))
    return lambda names, run: tuple([arg(names, run) for arg in args])


class _Ready(NamedTuple):
    """A procedure as it is run. Holding it keeps its id its own."""

    procedure: Procedure
    defaults: Names
    # Each `part` input, and the input whose item it is a row of.
    parts: list[tuple[str, str]]
    refusals: list[tuple[str, Function]]
    steps: list[tuple[str, Function]]
    work: int


class Evaluator:
    def __init__(self, program: Program, watched: bool = False, metered: bool = False) -> None:
        """Only if it is `metered` is a run charged for the length of each list and text that it reads."""
        self.program, self.watched, self.metered = program, watched, metered
        self._functions: dict[int, tuple[Node, Function, int]] = {}
        self._ready: dict[int, _Ready] = {}

    def value(self, node: Node, names: Names, run: Run | None = None) -> Value:
        return self.function(node)(names, run or Run())

    def function(self, node: Node) -> Function:
        # By identity, as equal nodes may differ: True == 1. Holding the node keeps its id its own.
        if id(node) not in self._functions:
            args = [self.function(arg) for arg in node.args]
            if self.metered and node.op in _READS_A_LIST:
                at = int(node.op == "in")
                args[at] = _by_length(args[at], 2)
            function = self._build(node, args)
            if self.metered and node.op in ("text", "join", "from_to"):
                function = _by_length(function, CHARACTER)
            size = 1 + self.size_of(*node.args)
            self._functions[id(node)] = node, _watch(node, function) if self.watched else function, size
        return self._functions[id(node)][1]

    def size_of(self, *nodes: Node) -> int:
        """How many operations these have."""
        for node in nodes:
            self.function(node)
        return sum(self._functions[id(node)][2] for node in nodes)

    def step(self, step: Step) -> Function:
        function = self.function(step.node)
        return _watch(Node("step", data=step), function) if self.watched else function

    def _prepared(self, procedure: Procedure) -> _Ready:
        self._ready[id(procedure)] = ready = _Ready(
            procedure,
            {it.key: None if it.of else it.default for it in procedure.inputs},
            [(it.key, it.of) for it in procedure.inputs if it.of],
            [(reason, self.function(when)) for reason, when in procedure.refusals],
            [(step.key, self.step(step)) for step in procedure.steps],
            _CALL + self.size_of(*(it.node for it in procedure.steps)),
        )
        return ready

    def admit(self, procedure: Procedure, given: Names, run: Run) -> Names:
        """A procedure's inputs, unless its rules refuse them. A blank takes its default, or its item."""
        _, defaults, parts, refusals, _, _ = self._ready.get(id(procedure)) or self._prepared(procedure)
        names = defaults.copy()
        for key, value in given.items():
            if value is not None:
                names[key] = value
        for key, item in parts:
            names[key] = names[key] or names[item]
        if refusals:
            # Whether a roll is allowed is no part of its working.
            watching, run.trace = run.trace, Trace(run.trace.node)
            for reason, condition in refusals:
                if holds(condition(names, run)):
                    raise refusal("refused", reason, "Change the inputs.")
            run.trace = watching
        return names

    def perform(self, procedure: Procedure, given: Names, run: Run) -> Names:
        """The inputs of a procedure, and the value of each of its steps."""
        ready = self._ready.get(id(procedure)) or self._prepared(procedure)
        run.spend(1, ready.work)
        if run.depth == MAX_DEPTH:
            raise too_large(f"{procedure.title} calls itself more than {MAX_DEPTH} times.")
        run.depth += 1
        try:
            names = self.admit(procedure, given, run)
            for key, function in ready.steps:
                names[key] = function(names, run)
        except RecursionError:
            raise too_deep() from None
        finally:
            run.depth -= 1
        return names

    def _build(self, node: Node, args: list[Function]) -> Function:
        data = node.data
        if apply := EVERY_OPERATOR[node.op].apply:
            return _apply(apply, args)
        match node.op:
            case "value":
                return lambda names, run: data
            case "name":
                return lambda names, run: names[data]
            case "row":
                return lambda names, run: run.row
            case "setting":
                return lambda names, run: self.program.settings[data].value
            case "table":
                return lambda names, run: self.program.tables[data].rows
            case "field":
                return _field(data, *args)
            case "if":
                return _if(*args)
            case "and" | "or":
                return _until(node.op == "or", args)
            case "either":
                return lambda names, run: args[1](names, run) if (it := args[0](names, run)) is None else it
            case "IFERROR":
                return _unless_refused(*args)
            case "each":
                return _each(data, self.size_of(*node.args[1:]), *args)
            case "repeat":
                return _repeat(self.size_of(*node.args), *args)
            case "call":
                return self._call(data[0], data[1:], together(args))
            case "having":
                return _having(data[0], args[0], dict(zip(data[1:], args[1:], strict=True)))
            case "assumed":
                return args[0]
        return _roll(args[0], one_die if node.op == "d" else operators.as_dice)

    def _call(self, key: str, inputs: tuple[str, ...], args: Function) -> Function:
        def call(names: Names, run: Run) -> Value:
            procedure, given = self.program.procedures[key], dict(zip(inputs, args(names, run)))  # noqa: B905
            return result_of(procedure, self.perform(procedure, given, run))

        return call


def _apply(apply: Callable[..., Value], args: list[Function]) -> Function:
    if len(args) == 1:
        (only,) = args
        return lambda names, run: apply(only(names, run))
    if len(args) == 2:
        left, right = args
        return lambda names, run: apply(left(names, run), right(names, run))
    return lambda names, run: apply(*[arg(names, run) for arg in args])


def _field(key: str, owner: Function) -> Function:
    def cell(names: Names, run: Run) -> Value:
        it = owner(names, run)
        return it.values[key] if type(it) is Row and key in it.values else operators.field(it, key)

    return cell


def _if(test: Function, then: Function, otherwise: Function) -> Function:
    def choose(names: Names, run: Run) -> Value:
        it = test(names, run)
        return then(names, run) if it is True or (it is not False and holds(it)) else otherwise(names, run)

    return choose


def _until(decisive: bool, args: list[Function]) -> Function:
    def logic(names: Names, run: Run) -> Value:
        for arg in args:
            if (it := arg(names, run)) is decisive or (type(it) is not bool and holds(it) is decisive):
                return decisive
        return not decisive

    return logic


def _unless_refused(tried: Function, otherwise: Function) -> Function:
    def either(names: Names, run: Run) -> Value:
        watching = run.trace
        try:
            return tried(names, run)
        except Refusal as refused:
            if refused.problems[0].code == "too-large":
                raise
            run.trace, watching.children = watching, []
        return otherwise(names, run)

    return either


def _having(table: str, fighter: Function, changes: dict[str, Function]) -> Function:
    return lambda names, run: operators.having(
        fighter(names, run), table, {key: value(names, run) for key, value in changes.items()}
    )


def _each(key: str, size: int, source: Function, test: Function, value: Function) -> Function:
    def each(names: Names, run: Run) -> Value:
        items, inner, found = listed(source(names, run)), dict(names), []
        run.spend(len(items), len(items) * size)
        for inner[key] in items:
            if holds(test(inner, run)):
                found.append(value(inner, run))
        return make_list(*found)

    return each


def _repeat(size: int, times: Function, value: Function) -> Function:
    def repeat(names: Names, run: Run) -> Value:
        count = repeats(times(names, run))
        run.spend(count, count * size)
        return make_list(*[value(names, run) for _ in range(count)])

    return repeat


def _roll(arg: Function, to_dice: Callable[[Value], Dice]) -> Function:
    def roll(names: Names, run: Run) -> Value:
        total, run.trace.faces = roll_dice(to_dice(arg(names, run)), run.die)
        return total

    return roll


def _by_length(function: Function, each: int) -> Function:
    def charged(names: Names, run: Run) -> Value:
        value = function(names, run)
        if type(value) is tuple or type(value) is str:
            run.spend(0, each * len(value))
        return value

    return charged


def _watch(node: Node, function: Function) -> Function:
    def watched(names: Names, run: Run) -> Value:
        parent, run.trace = run.trace, Trace(node)
        parent.children.append(run.trace)
        parent.children[-1].value = value = function(names, run)
        run.trace = parent
        return value

    return watched
