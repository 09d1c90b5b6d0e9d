"""Excel's numbers: binary fractions, kept to 15 digits and cleared of the error that they gather."""

import math
import re
from collections.abc import Callable
from decimal import ROUND_HALF_UP, Context

from armsbook.language.dice import ways_of_one
from armsbook.language.notation import Term, parse_dice
from armsbook.language.operators import MAX_DECIMALS, MAX_NUMBER, as_dice, too_large, wrong_value
from armsbook.language.values import Number, Value, exact, is_number
from armsbook.problems import Refusal, refusal

NUMERAL = re.compile(r"[+-]?([0-9]{1,15}(\.[0-9]{1,20})?|\.[0-9]{1,20})")

_DIGITS = Context(15, ROUND_HALF_UP)
_SCALE = 10.0**MAX_DECIMALS
# Dice times sides, of a roll that keeps only some.
_MAX_KEEPING = 2_000


def amount(value: Value) -> float:
    """A blank is 0, yes is 1, and text must spell a number."""
    if value is None or isinstance(value, bool) or is_number(value):
        return float(value or 0)
    if isinstance(value, str) and NUMERAL.fullmatch(value):
        return float(value)
    raise wrong_value(value, "a number")


def _tidy(number: float) -> float:
    """So that 0.1 + 0.2 is 0.3, and 1 / 3 * 3 is 1."""
    near = math.floor(number * _SCALE + 0.5) / _SCALE
    if abs(near - number) <= 1e-10 + 1e-13 * abs(number):
        return near
    return float(_DIGITS.create_decimal_from_float(number))


def result(number: float) -> Number:
    if not abs(number) <= MAX_NUMBER:
        raise too_large(f"A number grew past {MAX_NUMBER:,}.")
    return int(number) if number.is_integer() else exact(_tidy(number))


def on_numbers(apply: Callable[..., float]) -> Callable[..., Number]:
    return lambda *values: result(float(apply(*map(amount, values))))


def _no_answer(message: str) -> Refusal:
    return refusal("wrong-value", message, "Change the numbers, or use IF or IFERROR to give another answer.")


def divide(top: float, bottom: float) -> float:
    if not bottom:
        raise _no_answer("A formula divides by 0.")
    return top / bottom


def power(base: float, exponent: float) -> float:
    if (not base and exponent <= 0) or (base < 0 and not exponent.is_integer()):
        raise _no_answer("A formula asks for a power or root that does not exist.")
    try:
        return math.pow(base, exponent)
    except OverflowError:
        return math.inf


def remainder(top: float, bottom: float) -> float:
    """It has the sign of `bottom`."""
    return top - bottom * math.floor(_tidy(divide(top, bottom)))


def rounding(to_whole: Callable[[float], int]) -> Callable[..., Number]:
    """Excel rounds the size of a number, and then puts its sign back."""

    def apply(number: float, places: float) -> float:
        scale = float(10 ** min(int(abs(places)), 15))
        size = to_whole(_tidy(abs(number) / scale if places < 0 else abs(number) * scale))
        return math.copysign(size * scale if places < 0 else size / scale, number)

    return on_numbers(apply)


def to_multiple(to_whole: Callable[[float], int]) -> Callable[..., Number]:
    def apply(number: float, step: float) -> float:
        if step < 0 < number:
            raise _no_answer("A formula rounds a number above 0 to a step below 0.")
        if not number or (not step and to_whole is math.ceil):
            return 0
        return to_whole(_tidy(divide(number, step))) * step

    return on_numbers(apply)


def numbers_in(values: tuple[Value, ...]) -> list[float]:
    """Blanks and words are left out, as they are from a range of cells."""
    items = [item for value in values for item in (value if type(value) is tuple else (value,))]
    return [float(it) for it in items if is_number(it) or (isinstance(it, str) and NUMERAL.fullmatch(it))]


def over_all(apply: Callable[[list[float]], float]) -> Callable[..., Number]:
    return lambda *values: result(float(apply(numbers_in(values))))


def mean(numbers: list[float]) -> float:
    return divide(total(numbers), len(numbers))


def total(numbers: list[float]) -> float:
    """Added in order, as a browser does. Python's own `sum` is more careful, and so may differ."""
    found = 0.0
    for number in numbers:
        found = _tidy(found + number)
    return found


def mean_of_dice(value: Value) -> Number:
    if value is None or is_number(value):
        return value or 0
    dice = as_dice(value)
    return result(total([dice.bonus, *(it.sign * it.times * _mean_of_term(it) for it in dice.terms)]))


def _mean_of_term(term: Term) -> float:
    number, sides = term.number, term.sides
    half = (sides + 1) // 2 * (sides // 2 + 1) / sides if term.half else 0
    keep = number if term.keep is None else term.keep
    if keep == number and (term.adds_faces or term.explodes):
        return half + number * (sides + 1) / 2 * (sides / (sides - 1) if term.explodes else 1)
    if keep < number and (term.explodes or number * sides > _MAX_KEEPING):
        raise too_large(f"The average of {term} is too much to work out.")
    ways = ways_of_one(term)
    every = sum(ways.values())
    whole = number * sum(value * count for value, count in ways.items()) / every
    if keep == number:
        return whole
    highest, best = 0.0, number - keep if term.lowest else keep
    for face in range(1, sides + 1):
        # The chance that so many of the dice show this face or better.
        reach, chances = sum(count for value, count in ways.items() if value >= face) / every, [1.0]
        for _ in range(number):
            chances = [a * (1 - reach) + b * reach for a, b in zip([*chances, 0], [0, *chances], strict=True)]
        for count, chance in enumerate(chances):
            highest += min(count, best) * chance
    return whole - highest if term.lowest else highest


def doubled(value: Value) -> Value:
    """Twice the dice, and the same bonus. Dice that are not simply added up are rolled twice over."""
    if value is None or is_number(value):
        return value
    dice = as_dice(value)
    twice = (
        [it, it] if it.half or it.keep is not None else [it._replace(number=2 * it.number)]
        for it in dice.terms
    )
    # Read again, to keep to the limits on dice.
    return parse_dice(str(dice._replace(terms=tuple(term for terms in twice for term in terms))))
