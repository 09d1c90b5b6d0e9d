"""The one table of operators. The browser's evaluator and the manual are tested against it."""

import operator
from collections.abc import Callable
from fractions import Fraction
from typing import NamedTuple

from armsbook.language.notation import Dice, parse_dice
from armsbook.language.values import Number, Record, Row, Value, exact, is_number, show
from armsbook.problems import Refusal, refusal
from armsbook.words import quoted

# Within these bounds a browser's numbers are exact too.
MAX_NUMBER = 1_000_000_000
MAX_DECIMALS = 6
MAX_LIST = 1_000
MAX_TEXT = 40_000


class Operator(NamedTuple):
    # How a rule file writes it, for the manual and for messages.
    usage: str
    # The kinds of its arguments and of its value. A final `...` repeats the kind before it.
    takes: str = ""
    gives: str = "any"
    # How the working says it; {all} is every argument.
    words: str = ""
    # None where the evaluator itself decides what to evaluate, or rolls dice.
    apply: Callable[..., Value] | None = None
    # How tightly its words bind, which decides where the working needs brackets.
    binds: int = 9
    # For a comparison: the words to use when it does not hold.
    otherwise: str = ""


def wrong_value(value: Value, wanted: str) -> Refusal:
    found = "a blank" if value is None else quoted(show(value))
    fix = "Fill in the cell or input that it comes from, or correct the formula."
    return refusal("wrong-value", f"A formula needs {wanted} and got {found}.", fix)


def too_large(message: str) -> Refusal:
    return refusal("too-large", message, "Use smaller numbers, or correct the formula.")


def number(value: Value) -> Number:
    if type(value) is int or type(value) is Fraction:
        return value
    raise wrong_value(value, "a number")


def whole(value: Value) -> int:
    if type(value) is int:
        return value
    raise wrong_value(value, "a whole number")


def holds(value: Value) -> bool:
    """A condition. A blank counts as no."""
    if value is None or type(value) is bool:
        return value is True
    raise wrong_value(value, "yes or no")


def listed(value: Value) -> tuple[Value, ...]:
    if type(value) is tuple:
        return value
    raise wrong_value(value, "a list")


def as_dice(value: Value) -> Dice:
    if isinstance(value, Dice):
        return value
    if isinstance(value, str) or type(value) is int:
        return parse_dice(str(value))
    raise wrong_value(value, "dice")


def make_list(*items: Value) -> tuple[Value, ...]:
    if tuple in map(type, items):
        raise too_large("A list cannot hold lists.")
    return items


def _sized(value: Number) -> Number:
    if not -MAX_NUMBER <= value <= MAX_NUMBER:
        raise too_large(f"A number grew past {MAX_NUMBER:,}.")
    if type(value) is int:
        return value
    if 10**MAX_DECIMALS % value.denominator:
        raise too_large(f"A number has more than {MAX_DECIMALS} decimal places.")
    return exact(value)


def _on_numbers(apply: Callable[[Value, Value], Value]) -> Callable[[Value, Value], Value]:
    def checked(left: Value, right: Value) -> Value:
        if type(left) is not int or type(right) is not int:
            left, right = number(left), number(right)
        found = apply(left, right)
        return found if type(found) is not Fraction and -MAX_NUMBER <= found <= MAX_NUMBER else _sized(found)

    return checked


add, subtract = _on_numbers(operator.add), _on_numbers(operator.sub)


def _division(divide: Callable[[Number, Number], int]) -> Callable[[Value, Value], Number]:
    def apply(top: Value, bottom: Value) -> Number:
        if number(bottom) == 0:
            raise refusal("wrong-value", "A formula divides by 0.", "Change the number that it divides by.")
        return _sized(divide(number(top), bottom))

    return apply


def _extreme(pick: Callable[..., Value]) -> Callable[..., Value]:
    def apply(*values: Value) -> Value:
        if len(values) == 2 and type(values[0]) is type(values[1]) is int:
            return pick(values)
        return pick(map(number, listed(values[0]) if len(values) == 1 else values), default=None)

    return apply


def _same(left: Value, right: Value) -> bool:
    return type(left) is type(right) and bool(left == right)


def _differ(left: Value, right: Value) -> bool:
    return type(left) is not type(right) or bool(left != right)


def _count(items: Value, wanted: Value) -> int:
    return len([item for item in listed(items) if item == wanted and type(item) is type(wanted)])


def _is_in(wanted: Value, items: Value) -> bool:
    return _count(items, wanted) > 0


def _range(first: Value, last: Value) -> tuple[int, ...]:
    if whole(last) - whole(first) >= MAX_LIST:
        raise too_large(f"A range has at most {MAX_LIST:,} numbers.")
    return tuple(range(first, last + 1))


def _join(items: Value, between: Value) -> str:
    texts = [text for item in listed(items) if (text := show(item))]
    if sum(map(len, texts)) + len(show(between)) * len(texts) > MAX_TEXT:
        raise too_large(f"A text grew past {MAX_TEXT:,} characters.")
    return show(between).join(texts)


def _is_plain(dice: Dice) -> bool:
    terms = dice.terms
    return len(terms) <= 1 and all(t.sign * t.times == 1 and t.adds_faces and t.keep is None for t in terms)


# What `some_dice.name` gives: its kind, and how to get it.
DICE_FIELDS: dict[str, tuple[str, Callable[[Dice], Value]]] = {
    "number": ("number", lambda dice: sum(term.number for term in dice.terms)),
    "sides": ("number", lambda dice: dice.terms[0].sides if dice.terms else 0),
    "half": ("yesno", lambda dice: any(term.half for term in dice.terms)),
    "bonus": ("number", lambda dice: dice.bonus),
    "bracketed": ("yesno", lambda dice: dice.bracketed),
    "tags": ("list", lambda dice: dice.tags),
    "plain": ("yesno", _is_plain),
    "untagged": ("dice", lambda dice: Dice(dice.terms, dice.bonus)),
}


def field(owner: Value, key: str) -> Value:
    """A cell of a row, a result of an action or a fact about dice. A blank has only blanks."""
    if type(owner) is Row:
        if key in owner.values:
            return owner.values[key]
        if key == "parts":
            return owner.parts
        if not owner.label:
            message = f"No input gives {quoted(key)} of the {owner.anchor}."
            raise refusal("wrong-value", message, f'Add one with is = "{owner.anchor}.{key}".')
        fix = "Declare tables and derived columns after those that they use."
        raise refusal("wrong-value", f"{quoted(key)} of {owner.label} is not worked out yet.", fix)
    if type(owner) is Record and key in owner.names:
        return owner.values[owner.names.index(key)]
    if type(owner) is Dice and key in DICE_FIELDS:
        return DICE_FIELDS[key][1](owner)
    if owner is None:
        return None
    raise wrong_value(owner, f"something with {quoted(key)}")


def having(fighter: Value, table: str, changes: dict[str, Value]) -> Row:
    """A copy of a fighter with some fields changed. From a role's name, a nameless one with only those."""
    if type(fighter) not in (Row, str):
        raise wrong_value(fighter, "a fighter")
    if type(fighter) is str:
        copy = Row(table, changes)
        copy.anchor = fighter
    else:
        copy = Row(fighter.table, fighter.values | changes)
        copy.label, copy.anchor = fighter.label, fighter.anchor
    return copy


def _comparison(usage: str, words: str, otherwise: str, apply: Callable[[Value, Value], Value]) -> Operator:
    return Operator(usage, "number number", "yesno", words, _on_numbers(apply), 2, otherwise)


def _rounding(name: str, words: str, divide: Callable[[Number, Number], int]) -> Operator:
    return Operator(
        f"{name}(a, b)", "number number", "number", f"{{0}} ÷ {{1}} {words}", _division(divide), 4
    )


OPERATORS: dict[str, Operator] = {
    # `data` is the constant, the key of the name, setting, table or field, or as noted.
    "value": Operator("3, 0.5, 'text', True, None"),
    "name": Operator("damage"),
    "row": Operator("row"),
    "setting": Operator("settings.key"),
    "table": Operator("tables.key"),
    "field": Operator("weapon.damage"),
    # args: the condition, then each branch.
    "if": Operator("a if condition else b"),
    "and": Operator("a and b", "yesno ...", "yesno"),
    "or": Operator("a or b", "yesno ...", "yesno"),
    "either": Operator("either(a, b)", "any any"),
    # data: the name of each item. args: the list, the condition, the value.
    "each": Operator("[a for x in list if condition]"),
    "repeat": Operator("repeat(times, a)", "number any"),
    # data: the procedure's key, then the input that each of args is for.
    "call": Operator("action(a, name=b, ...)"),
    # data: a table, then the field that each later arg is for. A role's name as the first makes a new row.
    "having": Operator("having(fighter, weapon=a)"),
    # data: the key of the assumption.
    "assumed": Operator("assumed('key', a)"),
    "d": Operator("d(sides)", "number", "number"),
    "roll": Operator("roll(dice)", "rollable", "number"),
    "+": Operator("a + b", "number number", "number", "{0} + {1}", add, 3),
    "-": Operator("a - b", "number number", "number", "{0} − {1}", subtract, 3),
    "*": Operator("a * b", "number number", "number", "{0} × {1}", _on_numbers(operator.mul), 5),
    "negative": Operator("-a", "number", "number", "−{0}", lambda a: -number(a), 6),
    "round_down": _rounding("round_down", "rounded down", lambda a, b: a // b),
    "round_up": _rounding("round_up", "rounded up", lambda a, b: -(-a // b)),
    "round_nearest": _rounding("round_nearest", "to the nearest", lambda a, b: -((b - 2 * a) // (2 * b))),
    "==": Operator("a == b", "any any", "yesno", "{0} is {1}", _same, 2, "{0} is not {1}"),
    "!=": Operator("a != b", "any any", "yesno", "{0} is not {1}", _differ, 2, "{0} is {1}"),
    "<": _comparison("a < b", "{0} < {1}", "{0} ≥ {1}", operator.lt),
    "<=": _comparison("a <= b", "{0} ≤ {1}", "{0} > {1}", operator.le),
    ">": _comparison("a > b", "{0} > {1}", "{0} ≤ {1}", operator.gt),
    ">=": _comparison("a >= b", "{0} ≥ {1}", "{0} < {1}", operator.ge),
    "in": Operator("a in list", "any list", "yesno", "{0} is in {1}", _is_in, 2, "{0} is not in {1}"),
    "not": Operator("not a", "yesno", "yesno", "{0}", lambda a: not holds(a), 0),
    "min": Operator("min(a, b), min(list)", "numbers ...", "number", "lowest of ({all})", _extreme(min)),
    "max": Operator("max(a, b), max(list)", "numbers ...", "number", "highest of ({all})", _extreme(max)),
    "sum": Operator(
        "sum(list)", "list", "number", "sum of {0}", lambda a: _sized(sum(map(number, listed(a))))
    ),
    "count": Operator("count(list, a)", "list any", "number", "count of {1} in {0}", _count),
    "len": Operator("len(list)", "list", "number", "length of {0}", lambda a: len(listed(a))),
    "first": Operator("first(list)", "list", "any", "first of {0}", lambda a: next(iter(listed(a)), None)),
    "by_name": Operator("by_name(list)", "list", "list", "{0}", lambda a: tuple(sorted(listed(a), key=show))),
    "list": Operator("[a, b]", "any ...", "list", "[{all}]", make_list),
    "from_to": Operator("from_to(1, 6)", "number number", "list", "[{0} to {1}]", _range),
    # With no words, the working gives the value alone.
    "join": Operator("join(list, ', ')", "list text", "text", "", _join),
    "text": Operator("text(a, b), f'{a} and {b:+}'", "any ...", "text", "", lambda *parts: _join(parts, "")),
    "signed": Operator("signed(a)", "any", "text", "", lambda a: show(a, is_number(a))),
    "dice": Operator("dice('2d6')", "rollable", "dice", "", as_dice),
}

# The operators that any formula calls by name. A game with no fighters may have a `having` of its own.
FUNCTIONS = [key for key, it in OPERATORS.items() if it.usage.startswith(f"{key}(") and key != "having"]
