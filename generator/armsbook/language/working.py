"""The tree of an evaluation, said in words: one line for each named step."""

from collections.abc import Iterator
from typing import NamedTuple

from armsbook.language.evaluate import Trace
from armsbook.language.operators import OPERATORS
from armsbook.language.program import Program
from armsbook.language.values import Record, Row, Value, is_number, show

# A line is marked with the last of these that it rests on.
ORIGINS = (None, "source", "base", "house", "assumed")
_TIGHT = 9


class Line(NamedTuple):
    # How many calls deep the step is.
    depth: int
    label: str
    value: str
    # Empty where it would only repeat the value.
    how: str
    origin: str | None

    def __str__(self) -> str:
        how = f" = {self.how}" if self.how else ""
        origin = f" [{self.origin}]" if self.origin else ""
        return f"{'  ' * self.depth}{self.label} {self.value}{how}{origin}"


class Working(NamedTuple):
    lines: list[Line]
    # Each assumption that the result rests on, once.
    assumptions: list[str]


def working_of(root: Trace, program: Program) -> Working:
    working = Working([], [])
    _add_steps(root, 0, program, working)
    return working._replace(assumptions=list(dict.fromkeys(working.assumptions)))


def _add_steps(parent: Trace, depth: int, program: Program, working: Working) -> None:
    for trace in _own_nodes(parent):
        if trace.node.op != "step" or trace.value is None:
            continue
        step = trace.node.data
        origin = step.origin
        for leaf in _own_nodes(trace):
            found, assumption = _origin(leaf, program)
            origin = max(origin, found, key=ORIGINS.index)
            if found == "assumed":
                working.assumptions.append(assumption)
        value, how = _shown(trace.value), _say(trace.children[0], top=True)[0]
        working.lines.append(Line(depth, step.label, value, "" if how == value else how, origin))
        _add_steps(trace, depth + 1, program, working)


def _own_nodes(parent: Trace) -> Iterator[Trace]:
    """Everything under a node, down to but not into the steps of what it calls."""
    for child in parent.children:
        yield child
        if child.node.op != "step":
            yield from _own_nodes(child)


def _origin(trace: Trace, program: Program) -> tuple[str | None, str]:
    """Where a leaf comes from, and what to say if that is an assumption."""
    node = trace.node
    if node.op == "assumed":
        return "assumed", program.assumptions[node.data]
    if node.op == "setting":
        setting = program.settings[node.data]
        return setting.origin, f"{setting.label}: {_shown(setting.value)}. {setting.help}".strip()
    if node.op == "field" and isinstance(row := trace.children[0].value, Row):
        origin = row.values.get("origin")
        if origin is None or origin not in ORIGINS:
            return program.tables[row.table].origins.get(node.data), f"{row.label}: {node.label}."
        return origin, f"{row.label}: its figures."
    return None, ""


def _shown(value: Value) -> str:
    return show(value) or "none"


def _named(value: Value, label: str) -> str:
    if is_number(value):
        return f"{show(value)} {label}"
    return value.label if isinstance(value, Row) else f"{label} ({_shown(value)})"


def _say(trace: Trace, top: bool = False) -> tuple[str, int]:
    """A node in words, and how tightly those bind. A condition is said as what was in fact the case."""
    node, children, value = trace.node, trace.children, trace.value
    match node.op:
        case "name" | "setting":
            return _named(value, node.label), _TIGHT
        case "call":
            return node.label if isinstance(value, Record) else _named(value, node.label), _TIGHT
        case "table":
            return node.label, _TIGHT
        case "field":
            owner = children[0].value
            label = (
                node.label if owner is None or isinstance(owner, Record) else f"{show(owner)} {node.label}"
            )
            return _named(value, label), _TIGHT
        case "if":
            return _say_branch(trace, top)
        case "and" | "or":
            decisive = children if value == (node.op == "and") else children[-1:]
            return " and ".join(_say(child)[0] for child in decisive), 0
        case "either" | "assumed":
            return _say(children[-1], top)
        case "d" | "roll":
            faces = ", ".join(str(face.value) if face.kept else f"({face.value})" for face in trace.faces)
            dice = ("d" if node.op == "d" else "") + show(children[0].value)
            return f"{dice} [{faces}]" if faces else dice, _TIGHT
        case "each":
            return f"[{show(value)}]", _TIGHT
        case "repeat":
            return f"[{', '.join(_say(child)[0] for child in children[1:])}]", _TIGHT
    return _say_operator(trace)


def _say_operator(trace: Trace) -> tuple[str, int]:
    declared = OPERATORS[trace.node.op]
    words = declared.otherwise if declared.otherwise and not trace.value else declared.words
    if not words:
        return _shown(trace.value), _TIGHT
    said = []
    for position, child in enumerate(trace.children):
        text, binds = _say(child)
        # Only the left of + − × may bind as loosely as the operator itself.
        loose = binds < declared.binds or (binds == declared.binds and (position or declared.binds == 4))
        said.append(f"({text})" if loose and 0 < declared.binds < _TIGHT else text)
    return words.format(*said, all=", ".join(said)), declared.binds


def _say_branch(trace: Trace, top: bool) -> tuple[str, int]:
    """The branch taken and why: the condition that held, or else all those that did not."""
    reasons: list[str] = []
    while trace.node.op == "if":
        test, trace = trace.children
        if test.value and trace.node.op != "if":
            reasons.clear()
        reasons.append(_say(test)[0])
    text, binds = _say(trace)
    because = " and ".join(reasons)
    return (f"{text}, as {because}" if top else f"{text} (as {because})"), binds
