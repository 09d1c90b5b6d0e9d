"""Excel's functions, and ROLL."""

from collections.abc import Callable
from importlib.resources import files
from math import inf
from typing import NamedTuple

from armsbook.language.excel import lookups
from armsbook.language.excel.compiler import NAMED, PLAIN_NUMBERS, Compiler, either, unless_refused
from armsbook.language.excel.counted import OF_TEXT, note_counted
from armsbook.language.excel.formats import formatted
from armsbook.language.excel.scope import Scope, Uses
from armsbook.language.excel.syntax import Part, read_formula, slip, too_deep
from armsbook.language.kinds import ANY, DICE, NUMBER, TEXT, YESNO, Kind
from armsbook.language.notation import parse_dice
from armsbook.language.parse import MAX_NESTING, Typed
from armsbook.language.program import Node, constant
from armsbook.problems import Refusal
from armsbook.words import closest, quoted

_NOT_NUMBERS = {"yesno": "Write IF(…, 1, 0).", "text": PLAIN_NUMBERS}
# Excel's functions that are not here, and what does their job.
_INSTEAD = {
    "MROUND": "For the nearest 5, write ROUND(number / 5, 0) * 5.",
    "TEXTJOIN": 'Join text with &, like Name & ", " & Notes.',
    "RAND": 'On the Rolls sheet, write ROLL("d100").',
    **dict.fromkeys(("LOOKUP", "HLOOKUP"), "Write XLOOKUP(value, Table[Name], Table[Column])."),
    "FIND": 'Write SEARCH("word", text).',
    "IFNA": "Write IFERROR(value, instead).",
    **dict.fromkeys(("COUNT", "COUNTA"), 'Write COUNTIF(Table[Column], "<>").'),
    **dict.fromkeys(("COUNTIFS", "SUMIFS"), "Put the tests in a column of their own, for COUNTIF or SUMIF."),
    "CEILING": "Write CEILING(number, step).",
    "FLOOR": "Write FLOOR(number, step).",
}


class Compiled(NamedTuple):
    node: Node
    kind: Kind
    uses: Uses


def compile_formula(text: str, scope: Scope) -> Compiled:
    compiler = Compiler(scope, _call)
    node, kind = compiler.value(read_formula(text))
    if kind == NUMBER and node.op in ("name", "field", "if", "IFERROR", "AMOUNT"):
        node = Node("either", (node, constant(0)))
    note_counted(node, kind == NUMBER and not scope.table, compiler.uses)
    return Compiled(node, kind, compiler.uses)


def _call(compiler: Compiler, call: Part) -> Typed:
    name = call.text.upper()
    if name not in FUNCTIONS:
        raise _unknown(compiler, call)
    usage, least, most, build = FUNCTIONS[name]
    parts = () if [part.sort for part in call.parts] == ["empty"] else call.parts
    if not least <= len(parts) <= most or (name == "IFS" and len(parts) % 2):
        given = f"{len(parts)} value{'s' * (len(parts) != 1)}"
        raise slip(call.at, f"{name} is given {given}.", f"Write {name}({usage}).")
    return build(compiler, call._replace(text=name, parts=parts))


def _unknown(compiler: Compiler, call: Part) -> Refusal:
    name = call.text.upper().partition(".")[0]
    fix, listed = compiler.bracketed(call.text), f"Use one of {', '.join(FUNCTIONS)}."
    of_excel = files(__package__).joinpath("names.txt").read_text("utf-8").split()
    if not fix and name in (*_INSTEAD, *of_excel):
        message = f"{quoted(call.text)} is a function of Excel's that Armsbook does not have."
        return slip(call.at, message, _INSTEAD.get(name, listed), "unknown-name")
    fix = fix or (f'Did you mean "{near}"?' if (near := closest(name, FUNCTIONS)) else listed)
    return slip(call.at, f"{quoted(call.text)} is not a function that Armsbook has.", fix, "unknown-name")


def _if(compiler: Compiler, call: Part) -> Typed:
    test, *given = call.parts
    branches = [Typed(constant(0), NUMBER) if it.sort == "empty" else compiler.value(it) for it in given]
    then, otherwise = [*branches, Typed(constant(False), YESNO)][:2]
    return Typed(Node("if", (compiler.condition(test), then.node, otherwise.node)), either(then, otherwise))


def _ifs(compiler: Compiler, call: Part) -> Typed:
    tests = list(map(compiler.condition, call.parts[::2]))
    values = list(map(compiler.value, call.parts[1::2]))
    unmet = _unmet("None of the tests in IFS holds.", "End it with TRUE and a value for the rest.")
    return Typed(_first_that_holds(call, tests, values, unmet), either(*values))


def _switch(compiler: Compiler, call: Part) -> Typed:
    subject, *rest = call.parts
    pairs = [compiler.compared(Part("infix", "=", it.at, (subject, it))) for it in rest[:-1:2]]
    values, others = list(map(compiler.value, rest[1::2])), list(map(compiler.value, rest[2 * len(pairs) :]))
    unmet = _unmet("SWITCH has no case for this.", "End it with a value for the rest.")
    otherwise = others[0].node if others else unmet

    def chosen(value: Node) -> Node:
        return _first_that_holds(call, [Node("EQUAL", (value, case)) for _, case in pairs], values, otherwise)

    return Typed(compiler.once(pairs[0][0], chosen), either(*values, *others))


def _choose(compiler: Compiler, call: Part) -> Typed:
    values = list(map(compiler.value, call.parts[1:]))
    unmet = _unmet(f"CHOOSE needs a number from 1 to {len(values)}.", "Give it a value for each number.")

    def chosen(place: Node, first: int = 1, last: int = len(values)) -> Node:
        """By halves, so that a d20's worth is not too deep."""
        if first == last:
            test = Node("EQUAL", (Node("INT", (place,)), constant(first)))
            return Node("if", (test, values[first - 1].node, unmet))
        half = (first + last) // 2
        lower, upper = chosen(place, first, half), chosen(place, half + 1, last)
        return Node("if", (Node("LESS", (place, constant(half + 1))), lower, upper))

    return Typed(compiler.once(compiler.number(call.parts[0]), chosen), either(*values))


def _unmet(message: str, fix: str) -> Node:
    return Node("UNMET", (constant(message), constant(fix)))


def _first_that_holds(call: Part, tests: list[Node], values: list[Typed], node: Node) -> Node:
    for test, value in zip(reversed(tests), reversed(values), strict=True):
        node = value.node if test.op == "value" and test.data else Node("if", (test, value.node, node))
        if _depth(node) > MAX_NESTING:
            raise too_deep(call.at)
    return node


def _depth(node: Node) -> int:
    return 1 + max(map(_depth, node.args), default=0)


def _logic(compiler: Compiler, call: Part) -> Typed:
    return Typed(Node(call.text.lower(), tuple(map(compiler.condition, call.parts))), YESNO)


def _truth(compiler: Compiler, call: Part) -> Typed:
    return Typed(constant(call.text == "TRUE"), YESNO)


def _arithmetic(compiler: Compiler, call: Part) -> Typed:
    """Left out, the places to round to are 0, and the step is 1."""
    usual = Part("number", "1" if call.text in ("CEILING", "FLOOR") else "0", call.at)
    parts = [*call.parts, usual][: int(FUNCTIONS[call.text].most)]
    return compiler.calculated("ROUNDDOWN" if call.text == "TRUNC" else call.text, parts)


def _value(compiler: Compiler, call: Part) -> Typed:
    node = compiler.number(call.parts[0])
    return Typed(Node("VALUE", (Node("TRIM", (node,)) if node.op in OF_TEXT else node,)), NUMBER)


def _concat(compiler: Compiler, call: Part) -> Typed:
    return compiler.read(call._replace(sort="join"))


def _of_text(compiler: Compiler, call: Part) -> Typed:
    count = 3 if call.text == "SUBSTITUTE" else 1
    texts = [Node("text", (compiler.text(it),)) for it in call.parts[:count]]
    numbers = list(map(compiler.number, call.parts[count:]))
    if call.text in ("LEFT", "RIGHT"):
        numbers = [constant(1)] * (call.text == "LEFT") + (numbers or [constant(1)])
    op = "MID" if call.text == "LEFT" else call.text
    return Typed(Node(op, (*texts, *numbers)), NUMBER if op == "LEN" else TEXT)


def _over_all(compiler: Compiler, call: Part) -> Typed:
    nodes = []
    for part in call.parts:
        node, kind = compiler.counted(compiler.read(part))
        each = (kind.item if kind.name == "list" else kind) or ANY
        named = part.sort in NAMED and node.op != "value"
        # Excel would leave these out and say nothing.
        if each.name in ("dice", "row") or (named and each.name in ("yesno", "text")):
            fix = _NOT_NUMBERS.get(each.name, "For dice, write ROLL(…) or AVERAGE(…) first.")
            raise slip(part.at, f"{call.text} needs numbers, and this is {each}.", fix, "wrong-kind")
        nodes.append(node if named or (kind == NUMBER and part.sort != "empty") else Node("VALUE", (node,)))
    _refuse_one_cell(compiler, call, nodes)
    return Typed(Node(call.text, tuple(nodes)), NUMBER)


def _refuse_one_cell(compiler: Compiler, call: Part, nodes: list[Node]) -> None:
    """SUM(Weight) would be each row's own Weight, where a total was surely meant."""
    nodes = [it.args[0] if it.op == "AMOUNT" else it for it in nodes]
    is_bare = [node.op for node in nodes] == ["name"] and call.parts[0].sort == "name"
    if is_bare and (table := compiler.scope.table):
        whole = f"{call.text}({compiler.scope.tables[table].title}[{nodes[0].label}])"
        message = f"{call.text} is given only this row's {nodes[0].label}."
        raise slip(call.at, message, f"For the whole column, write {whole}.")


def _average(compiler: Compiler, call: Part) -> Typed:
    """Of one value, which may be dice, or of several numbers."""
    if len(call.parts) > 1:
        return _over_all(compiler, call)
    node, kind = compiler.counted(compiler.read(call.parts[0]))
    if kind == NUMBER:
        _refuse_one_cell(compiler, call, [node])
    if kind.name != "list":
        return Typed(Node("MEAN", (_dice(call.parts[0], Typed(node, kind)),)), NUMBER)
    return _over_all(compiler, call)


def _dice(part: Part, typed: Typed) -> Node:
    if typed.kind.name in ("row", "yesno"):
        row = part.text if typed.kind.of else "Weapon"
        fix = f'Name a column of dice, like {row}[Damage], or write "1d6".'
        raise slip(part.at, f"dice are needed, and this is {typed.kind}.", fix, "wrong-kind")
    try:
        return constant(parse_dice(part.text)) if part.sort == "text" else typed.node
    except Refusal as refused:
        first = refused.problems[0]
        raise slip(part.at, first.message, first.fix, first.code) from None


def _doubled(compiler: Compiler, call: Part) -> Typed:
    return Typed(Node("DOUBLEDICE", (_dice(call.parts[0], compiler.value(call.parts[0])),)), DICE)


def _refuse_in_a_column(compiler: Compiler, call: Part) -> None:
    if compiler.scope.table:
        fix = "Use AVERAGE, or roll it on the Rolls sheet."
        raise slip(call.at, "a column cannot roll dice, as its card must always say the same.", fix)


def _between(compiler: Compiler, call: Part) -> Typed:
    _refuse_in_a_column(compiler, call)
    low, high = map(compiler.number, call.parts)

    def rolled(least: Node) -> Node:
        offset = constant(least.data - 1) if type(least.data) is int else Node("MINUS", (least, constant(1)))
        return Node("PLUS", (Node("d", (Node("MINUS", (high, offset)),)), offset))

    return Typed(compiler.once(low, rolled), NUMBER)


def _roll(compiler: Compiler, call: Part) -> Typed:
    _refuse_in_a_column(compiler, call)
    node = _dice(call.parts[0], compiler.value(call.parts[0]))
    return Typed(Node("roll", (node if node.op == "value" else Node("either", (node, constant(0))),)), NUMBER)


def _if_error(compiler: Compiler, call: Part) -> Typed:
    tried, otherwise = map(compiler.value, call.parts)
    return Typed(unless_refused(call, tried.node, otherwise.node), either(tried, otherwise))


def _is(compiler: Compiler, call: Part) -> Typed:
    typed = compiler.value(call.parts[0])
    node = Node(call.text, ((compiler.counted(typed) if call.text == "ISNUMBER" else typed).node,))
    return Typed(unless_refused(call, node, constant(False)), YESNO)


def _search(compiler: Compiler, call: Part) -> Typed:
    wanted = call.parts[0]
    if wanted.sort == "text" and set(wanted.text) & set("*?~"):
        raise slip(wanted.at, "SEARCH has no wildcards here.", "Search for plain words.")
    return Typed(Node("SEARCH", tuple(compiler.value(part).node for part in call.parts)), NUMBER)


class Function(NamedTuple):
    # Its values, for the manual and for messages.
    usage: str
    least: int
    most: float
    build: Callable[[Compiler, Part], Typed]


_ROUNDING = Function("number, places", 1, 2, _arithmetic)
FUNCTIONS: dict[str, Function] = {
    "IF": Function("test, if so, if not", 2, 3, _if),
    "IFS": Function("test, value, test, value, …", 2, inf, _ifs),
    "SWITCH": Function("value, case, result, …, otherwise", 3, inf, _switch),
    "CHOOSE": Function("number, first, second, …", 2, inf, _choose),
    "IFERROR": Function("value, instead", 2, 2, _if_error),
    **dict.fromkeys(("AND", "OR"), Function("test, test, …", 1, inf, _logic)),
    "NOT": Function("test", 1, 1, _logic),
    **dict.fromkeys(("TRUE", "FALSE"), Function("", 0, 0, _truth)),
    **dict.fromkeys(("MIN", "MAX", "SUM"), Function("number, number, …", 1, inf, _over_all)),
    "AVERAGE": Function("dice", 1, inf, _average),
    **dict.fromkeys(("ABS", "INT", "SQRT"), Function("number", 1, 1, _arithmetic)),
    **dict.fromkeys(("MOD", "POWER"), Function("number, by", 2, 2, _arithmetic)),
    **dict.fromkeys(("ROUND", "ROUNDUP", "ROUNDDOWN", "TRUNC"), _ROUNDING),
    **dict.fromkeys(("CEILING", "FLOOR"), Function("number, step", 1, 2, _arithmetic)),
    "VALUE": Function("text", 1, 1, _value),
    "TEXT": Function('number, "0.00"', 2, 2, formatted),
    **dict.fromkeys(("CONCAT", "CONCATENATE"), Function("text, …", 1, inf, _concat)),
    **dict.fromkeys(("UPPER", "LOWER", "TRIM", "LEN"), Function("text", 1, 1, _of_text)),
    **dict.fromkeys(("LEFT", "RIGHT"), Function("text, letters", 1, 2, _of_text)),
    "MID": Function("text, start, letters", 3, 3, _of_text),
    "SUBSTITUTE": Function("text, old, new", 3, 4, _of_text),
    **dict.fromkeys(("ISBLANK", "ISNUMBER"), Function("value", 1, 1, _is)),
    "SEARCH": Function('"word", text', 2, 2, _search),
    "VLOOKUP": Function('value, Table, "Column", FALSE', 3, 4, lookups.vlookup),
    "XLOOKUP": Function("value, Table[Name], Table[Column]", 3, 5, lookups.xlookup),
    "INDEX": Function("Table[Column], place", 2, 2, lookups.index),
    "MATCH": Function("value, Table[Name], 0", 2, 3, lookups.match),
    "COUNTIF": Function('Table[Column], ">5"', 2, 2, lookups.total_if),
    "SUMIF": Function('Table[Kind], "bow", Table[Cost]', 2, 3, lookups.total_if),
    "DOUBLEDICE": Function("dice", 1, 1, _doubled),
    "RANDBETWEEN": Function("low, high", 2, 2, _between),
    "ROLL": Function("dice", 1, 1, _roll),
}
