"""From a line of Python's syntax to checked nodes. Nothing outside this allow-list gets through."""

import ast
import math
import re
import warnings
from collections.abc import Mapping, Sequence
from functools import lru_cache, reduce
from typing import NamedTuple, Protocol

from armsbook.language import kinds
from armsbook.language.kinds import ANY, NUMBER, TEXT, YESNO, Kind
from armsbook.language.nesting import is_too_deep, within_the_stack
from armsbook.language.operators import DICE_FIELDS, FUNCTIONS, MAX_NUMBER, OPERATORS
from armsbook.language.program import Input, Node, constant
from armsbook.language.values import Value, exact
from armsbook.problems import Refusal, refusal
from armsbook.words import quoted, suggest

MAX_LENGTH = 2_000
MAX_NESTING = 40
# Outside quotes, `f(soak=)` is short for `f(soak=soak)`.
_OWN_NAME = re.compile(r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*"|\b(\w+)=(?=\s*[,)])""")

_SYMBOLS: dict[type[ast.AST], str] = {
    **{ast.Add: "+", ast.Sub: "-", ast.Mult: "*", ast.USub: "negative", ast.Not: "not"},
    **{ast.Eq: "==", ast.NotEq: "!=", ast.Lt: "<", ast.LtE: "<=", ast.Gt: ">", ast.GtE: ">="},
    **{ast.In: "in", ast.NotIn: "in", ast.And: "and", ast.Or: "or"},
}


class Meaning(NamedTuple):
    """What a name stands for, and what the working calls it."""

    kind: Kind
    label: str


class Typed(NamedTuple):
    node: Node
    kind: Kind


class Signature(NamedTuple):
    inputs: Sequence[tuple[Input, Kind]]
    gives: Meaning


class Vocabulary(Protocol):
    """The names that a game gives to formulas. Each method refuses one that it does not know."""

    # None in a game without fights.
    fighter: Kind | None

    def setting(self, key: str) -> Meaning: ...
    def table(self, key: str) -> Meaning: ...
    def field(self, owner: Kind, key: str) -> Meaning: ...
    def signature(self, key: str) -> Signature: ...
    def assumption(self, key: str) -> None: ...


def parse(text: str, names: Mapping[str, Meaning], vocabulary: Vocabulary, longest: float) -> Typed:
    if len(text) > longest:
        raise _bad(f"A formula is at most {longest:,} characters long.", "Split it into steps.")
    tree = _syntax_of(text)
    with within_the_stack():
        return _Parser(names, vocabulary, 0).read(tree)


@lru_cache(maxsize=2048)
def _syntax_of(text: str) -> ast.expr:
    """Kept for the players' copy and the next save, which have the same formulas."""
    if is_too_deep(text):
        raise _too_nested()
    whole = _OWN_NAME.sub(lambda it: it[0] + (it[1] or ""), text)
    try:
        with warnings.catch_warnings(action="ignore"):
            return ast.parse(f"(\n{whole}\n)" if text.strip() else "", mode="eval").body
    except (SyntaxError, ValueError, RecursionError, MemoryError) as error:
        reason = error.msg if isinstance(error, SyntaxError) else "it is not a formula"
        raise _bad(f"{quoted(text)} cannot be read: {reason}.", "Check its brackets and quotes.") from None


@lru_cache(maxsize=1024)
def template_formula(text: str) -> str:
    """The formula for text in which {formulas} are filled in. `{x:+}` shows a sign."""
    parts = re.split(r"\{([^{}]*)\}", text)
    filled = []
    for index, part in enumerate(parts):
        signed = part.endswith(":+")
        filled.append(repr(part) if index % 2 == 0 else f"signed({part[:-2]})" if signed else f"({part})")
    return f"text({', '.join(filled)})"


def each_formula(text: str) -> tuple[str, str]:
    """The name that `x in list if condition` gives each value, and the formula for those values."""
    name = text.strip().partition(" ")[0]
    return name, f"[{name} for {text}]"


def _bad(message: str, fix: str) -> Refusal:
    return refusal("bad-formula", message, fix)


def _too_nested() -> Refusal:
    return _bad("A formula is nested too deeply.", "Split it into steps.")


def _constant(value: Value) -> Typed:
    if isinstance(value, str):
        return Typed(constant(value), Kind("text", (value,)))
    if value is None or isinstance(value, bool):
        return Typed(constant(value), ANY if value is None else YESNO)
    if isinstance(value, int | float) and abs(value) <= MAX_NUMBER and math.isfinite(value):
        return Typed(constant(exact(value)), NUMBER)
    fix = f"Use text, or numbers up to {MAX_NUMBER:,}."
    raise _bad("A formula holds a constant that it cannot use.", fix)


class _Parser:
    def __init__(self, names: Mapping[str, Meaning], vocabulary: Vocabulary, depth: int) -> None:
        self.names, self.vocabulary, self.depth = names, vocabulary, depth

    def read(self, tree: ast.expr) -> Typed:
        if self.depth > MAX_NESTING:
            raise _too_nested()
        self.depth += 1
        typed = self._read(tree)
        self.depth -= 1
        return typed

    def _read(self, tree: ast.expr) -> Typed:
        match tree:
            case ast.Constant(value):
                return _constant(value)
            case ast.UnaryOp(ast.USub(), ast.Constant(value)) if type(value) in (int, float):
                return _constant(-value)  # type: ignore[operator]
            case ast.UnaryOp(ast.UAdd(), ast.Constant(int() | float() as value)):
                return _constant(value)
            case ast.Name(key):
                return self._name(key)
            case ast.Attribute(owner, key):
                return self._field(owner, key)
            case ast.BinOp(_, ast.Div() | ast.FloorDiv(), _):
                fix = "Write round_down(a, b), round_up(a, b) or round_nearest(a, b)."
                raise _bad("A division must say how it rounds.", fix)
            case ast.BinOp(left, op, right) if type(op) in _SYMBOLS:
                return self._operate(_SYMBOLS[type(op)], [left, right])
            case ast.UnaryOp(op, operand) if type(op) in _SYMBOLS:
                return self._operate(_SYMBOLS[type(op)], [operand])
            case ast.BoolOp(op, values):
                return self._operate(_SYMBOLS[type(op)], values)
            case ast.Compare(left, [op], [right]) if type(op) in _SYMBOLS:
                typed = self._operate(_SYMBOLS[type(op)], [left, right])
                return Typed(Node("not", (typed.node,)), YESNO) if isinstance(op, ast.NotIn) else typed
            case ast.IfExp(test, body, otherwise):
                args = [self.read(part) for part in (test, body, otherwise)]
                kinds.require(args[0].kind, "yesno", "`if`")
                kind = kinds.merge(args[1].kind, args[2].kind, "`else`")
                return Typed(Node("if", tuple(arg.node for arg in args)), kind)
            case ast.List(items):
                return self._operate("list", items) if items else Typed(Node("list"), Kind("list", item=ANY))
            case ast.JoinedStr(parts):
                return self._operate("text", parts) if parts else _constant("")
            case ast.FormattedValue(value, -1, None):
                return self.read(value)
            case ast.FormattedValue(value, -1, ast.JoinedStr([ast.Constant("+")])):
                return self._operate("signed", [value])
            case ast.ListComp(value, [ast.comprehension(ast.Name(key), source, tests, 0)]) if len(tests) < 2:
                return self._each(value, key, source, tests[0] if tests else ast.Constant(True))
            case ast.Call(ast.Name("assumed"), [ast.Constant(str(key)), value], []):
                self.vocabulary.assumption(key)
                typed = self.read(value)
                return Typed(Node("assumed", (typed.node,), key), typed.kind)
            case ast.Call(ast.Name("having"), [fighter], keywords) if self.vocabulary.fighter:
                return self._having(self.vocabulary.fighter, fighter, keywords)
            case ast.Call(ast.Name(key), args, []) if key in FUNCTIONS and key != "assumed":
                return self._operate(key, args)
            case ast.Call(ast.Name(key), args, keywords) if key not in FUNCTIONS:
                return self._call(key, args, keywords)
        fix = "The manual's page on the rule language lists what a formula may hold."
        raise _bad(f"{quoted(_excerpt(tree))} is not part of the rule language.", fix)

    def _name(self, key: str) -> Typed:
        if key not in self.names:
            raise refusal("unknown-name", f"Nothing here is called {quoted(key)}.", suggest(key, self.names))
        kind, label = self.names[key]
        return Typed(Node("row") if key == "row" else Node("name", (), key, label), kind)

    def _field(self, tree: ast.expr, key: str) -> Typed:
        if isinstance(tree, ast.Name) and tree.id in ("settings", "tables"):
            op = tree.id[:-1]
            kind, label = (self.vocabulary.setting if op == "setting" else self.vocabulary.table)(key)
            return Typed(Node(op, (), key, label), kind)
        owner = self.read(tree)
        if owner.kind.name == "dice":
            if key not in DICE_FIELDS:
                raise refusal("unknown-name", f"Dice have no {quoted(key)}.", suggest(key, DICE_FIELDS))
            kind = Kind(name := DICE_FIELDS[key][0], item=TEXT if name == "list" else None)
            label = "dice" if key == "number" else key
        else:
            kind, label = self.vocabulary.field(owner.kind, key)
        return Typed(Node("field", (owner.node,), key, label), kind)

    def _operate(self, op: str, trees: Sequence[ast.expr]) -> Typed:
        declared = OPERATORS[op]
        where, takes = f"`{declared.usage}`", declared.takes.split()
        if takes[-1] == "...":
            takes = [takes[0]] * max(1, len(trees))
        if len(takes) != len(trees):
            raise _bad(f"{op} is given {len(trees)} values.", f"Write {declared.usage}.")
        args = [self.read(tree) for tree in trees]
        for arg, wanted in zip(args, takes, strict=True):
            kinds.require(arg.kind, wanted, where)
        found = [arg.kind for arg in args]
        return Typed(Node(op, tuple(arg.node for arg in args)), _result(op, found, where))

    def _each(self, value: ast.expr, key: str, source: ast.expr, test: ast.expr) -> Typed:
        if key == "row":
            raise _bad("`row` already means the row that a formula is on.", "Choose another name.")
        items = self.read(source)
        kinds.require(items.kind, "list", "`for`")
        names = {**self.names, key: Meaning(items.kind.item or ANY, key.replace("_", " "))}
        inner = _Parser(names, self.vocabulary, self.depth)
        condition, each = inner.read(test), inner.read(value)
        kinds.require(condition.kind, "yesno", "`if`")
        return Typed(Node("each", (items.node, condition.node, each.node), key), Kind("list", item=each.kind))

    def _having(self, kind: Kind, tree: ast.expr, keywords: list[ast.keyword]) -> Typed:
        fighter, changes = self.read(tree), {it.arg or "**": self.read(it.value) for it in keywords}
        kinds.require(fighter.kind, "row", "`having`")
        for key, value in changes.items():
            kinds.require_comparable(self.vocabulary.field(kind, key).kind, value.kind, f"The field {key}")
        nodes = (fighter.node, *(value.node for value in changes.values()))
        return Typed(Node("having", nodes, (*kind.of, *changes)), kind)

    def _call(self, key: str, args: list[ast.expr], keywords: list[ast.keyword]) -> Typed:
        inputs, gives = self.vocabulary.signature(key)
        wanted = {declared.key: kind for declared, kind in inputs}
        ordered = [arg for arg in args if not (isinstance(arg, ast.Constant) and arg.value is ...)]
        given = dict(zip(wanted, ordered, strict=False))
        for keyword in keywords:
            name = keyword.arg or "**"
            if name not in wanted:
                raise refusal("unknown-name", f"{key} has no input {quoted(name)}.", suggest(name, wanted))
            given[name] = keyword.value
        if len(given) != len(ordered) + len(keywords):
            raise _bad(f"{key} is given too many inputs, or one twice.", f"It takes: {', '.join(wanted)}.")
        if len(ordered) < len(args):
            given |= {name: ast.Name(name) for name in wanted if name in self.names and name not in given}
        if missing := [it.key for it, _ in inputs if it.required and it.key not in given]:
            raise _bad(f"{key} needs {', '.join(missing)}.", f"Write {key}({missing[0]}=…).")
        nodes = []
        for name, tree in given.items():
            node, kind = self.read(tree)
            kinds.require_comparable(wanted[name], kind, f"The input {name} of {key}")
            nodes.append(node)
        return Typed(Node("call", tuple(nodes), (key, *given), gives.label), gives.kind)


def _result(op: str, found: list[Kind], where: str) -> Kind:
    if op in ("==", "!="):
        kinds.require_comparable(found[0], found[1], where)
    if op in ("in", "count"):
        one, many = found if op == "in" else reversed(found)
        kinds.require_comparable(many.item or ANY, one, where)
    if op in ("either", "list"):
        if op == "list" and len({kind.name for kind in found} - {"any"}) > 1:
            return Kind("list", item=ANY)
        merged = reduce(lambda first, second: kinds.merge(first, second, where), found)
        return merged if op == "either" else Kind("list", item=merged)
    if op == "by_name":
        return found[0]
    if op == "first":
        return found[0].item or ANY
    if op in ("repeat", "from_to"):
        return Kind("list", item=found[1])
    return Kind(OPERATORS[op].gives)


def _excerpt(tree: ast.expr) -> str:
    try:
        return ast.unparse(tree)
    except (ValueError, RecursionError):
        return "…"
