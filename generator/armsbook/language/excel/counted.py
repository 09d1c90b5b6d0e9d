"""What a formula expects of the cells that it reads, so that a slip in one can be pointed out."""

from collections.abc import Iterator

from armsbook.language.excel.compiler import ORDERS
from armsbook.language.excel.scope import Uses
from armsbook.language.kinds import DICE, NUMBER, Kind
from armsbook.language.program import Node
from armsbook.words import fold

_OF_NUMBERS = {
    *("PLUS", "MINUS", "TIMES", "NEGATIVE", "DIVIDE", "POWER", "PERCENT", "VALUE", "ABS", "SQRT", "INT"),
    *("MOD", "ROUND", "ROUNDUP", "ROUNDDOWN", "MIN", "MAX", "SUM", "AVERAGE", "CEILING", "FLOOR"),
}
OF_TEXT = ("text", "MID", "RIGHT", "SUBSTITUTE", "UPPER", "LOWER", "TRIM")


def note_counted(formula: Node, is_number: bool, uses: Uses) -> None:
    """`is_number` if later steps will take the whole of it as one."""
    nodes = list(formula.walk())
    uses.words = {fold(it.data) for it in nodes if _is_word(it)}
    dice, numbers, amounts = set[str](), set(_cells(formula) if is_number else ()), dict[str, Kind]()
    for node in nodes:
        is_alphabetical = any(it.op in OF_TEXT or _is_word(it) for it in node.args)
        if node.op in _OF_NUMBERS or (node.op in ORDERS and not is_alphabetical):
            numbers.update(_cells(*node.args))
        elif node.op in ("roll", "MEAN", "DOUBLEDICE"):
            dice.update(_cells(*node.args))
        elif node.op == "AMOUNT":
            amounts |= dict.fromkeys(_cells(node.args[0]), Kind("number", (node.args[-1].data,)))
        elif node.op == "SUMIF":
            numbers.update(_cells(*node.args[2:]))
        elif node.op in ("EQUAL", "UNEQUAL"):
            words = {fold(it.data) for it in node.args if _is_word(it)}
            for key in _cells(*node.args):
                uses.sought.setdefault(key, set()).update(words)
    # ISNUMBER and ISBLANK are compiled to IFERROR too, and only the first looks out for words.
    tried = (it.args[0] for it in nodes if it.op == "IFERROR" and it.args[0].op != "ISBLANK")
    guarded = {key for node in tried for key in _cells(*node.walk())}
    expected = dict.fromkeys(dice, DICE) | dict.fromkeys(numbers, NUMBER) | amounts
    uses.expects = {key: kind for key, kind in expected.items() if key not in guarded}


def _is_word(node: Node) -> bool:
    return node.op == "value" and isinstance(node.data, str)


def _cells(*nodes: Node) -> Iterator[str]:
    """Those whose value may be that of one of these, unchanged."""
    for op, args, data, _ in nodes:
        if op in ("name", "field", "setting"):
            yield data
        yield from _cells(*{"if": args[1:], "either": args, "each": args[2:]}.get(op, ()))
