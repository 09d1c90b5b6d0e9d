"""How Excel compares values, takes them as conditions, and finds them in a table."""

import re
from bisect import bisect_left, bisect_right
from collections.abc import Callable, Iterable
from itertools import accumulate
from math import inf
from typing import TypeVar

from armsbook.language.excel.arithmetic import NUMERAL, amount, numbers_in, result
from armsbook.language.operators import wrong_value
from armsbook.language.values import Number, Row, Value, exact, is_number, show
from armsbook.problems import refusal
from armsbook.words import quoted

YES_NO = {"yes": True, "true": True, "no": False, "false": False}

# Any number comes before any text, and any text before yes and no.
_NUMBER, _TEXT, _YES_NO = range(3)
Rank = tuple[int, Value]
_RANGE = re.compile(r"([+-]?[0-9]{1,9}) *(?:(?:-|–|—|to) *([+-]?[0-9]{1,9})|(\+|or more)|(or less))?")
_Ranges = list[tuple[float, float, Row]]
_MOST_COLUMNS = 32
_Made = TypeVar("_Made")


def rank(value: Value) -> Rank:
    """Digits in a column of names or words were a number in Excel, and so are one here."""
    if isinstance(value, bool):
        return _YES_NO, value
    if is_number(value) or (isinstance(value, str) and NUMERAL.fullmatch(value)):
        return _NUMBER, float(value)
    text = show(value).lower()
    return (_YES_NO, YES_NO[text]) if text in YES_NO else (_TEXT, text)


def order(left: Value, right: Value) -> int:
    """Below 0 if `left` comes first. A blank is 0, "" or no, to suit the other."""
    first, second = rank(left), rank(right)
    if left is None:
        first = second[0], (0, "", False)[second[0]]
    if right is None:
        second = first[0], (0, "", False)[first[0]]
    return (first > second) - (first < second)


def truth(value: Value) -> bool:
    sort, meaning = rank(value)
    if sort == _TEXT and meaning:
        raise wrong_value(value, "yes or no")
    return bool(meaning)


def unmet(message: str, fix: str) -> None:
    raise refusal("wrong-value", message, fix)


def as_text(value: Value) -> str:
    return str(value).upper() if isinstance(value, bool) else show(value)


def search(wanted: Value, within: Value) -> int:
    text, part = as_text(within), as_text(wanted)
    if (at := text.lower().find(part.lower())) < 0 or not text:
        fix = "To ask whether it is there, write ISNUMBER(SEARCH(…))."
        raise refusal("wrong-value", f"{quoted(part)} is not in {quoted(text)}.", fix)
    return at + 1


def _for_each_column(make: Callable[..., _Made]) -> Callable[..., _Made]:
    """Remembers by identity, as even to hash a whole column for each of its rows is quadratic."""
    known: dict[tuple[int, ...], tuple[_Made, object]] = {}

    def remembered(*args: object) -> _Made:
        if not (found := known.get(key := tuple(map(id, args)))):
            if len(known) > _MOST_COLUMNS:
                known.clear()
            found = known[key] = make(*args), args
        return found[0]

    return remembered


@_for_each_column
def _index(rows: tuple[Row, ...], key: str) -> tuple[dict[Rank, Row], list[Rank], _Ranges | None]:
    """The first row of each value, the numbers in order, and the ranges, unless it is all plain."""
    values = {row: row.values[key] if key else row.label for row in rows}
    index = {rank(value): row for row, value in reversed(values.items()) if value is not None}
    ranges = ranges_in(rows, key)
    is_plain = all(NUMERAL.fullmatch(it) or not re.search("[0-9]", it) for it in map(show, values.values()))
    # A last 00 is no plain number.
    is_plain = is_plain and all(low == rank(values[row])[1] for low, _, row in ranges)
    return index, sorted(it for it in index if it[0] == _NUMBER), None if is_plain else ranges


def ranges_in(rows: Iterable[Row], key: str) -> _Ranges:
    """The numbers that each row stands for, in a column as books print it: 01-50, 91-00, 20+."""
    found: _Ranges = []
    for row in rows:
        text = show(row.values[key] if key else row.label).lower().replace("−", "-")
        if typed := _RANGE.fullmatch(text):
            low, high = int(typed[1]), int(typed[2] or typed[1])
            # Percentile dice show 100 as 00.
            if high == 0 < low:
                high = 10 ** len(typed[2])
            elif high == low == 0 and found and found[-1][1] in (99, 999):
                low = high = int(found[-1][1]) + 1
            found.append((-inf if typed[4] else low, inf if typed[3] else high, row))
    return found


def find(wanted: Value, rows: tuple[Row, ...], key: str, way: int, title: str) -> Row | None:
    """The first row that has a value or a range with it, or else the next below (`way` -1) or above (1).

    With no `key` it goes by the rows' labels, and a blank finds a blank.
    """
    if wanted is None and not key:
        return None
    (index, numbers, ranges), sought = _index(rows, key), rank(0 if wanted is None and way else wanted)
    is_missing = sought not in index and sought[0] == _NUMBER
    if is_missing and ranges is not None:
        # Among ranges, the nearest plain number would be a wrong answer.
        if row := next((row for low, high, row in ranges if low <= sought[1] <= high), None):
            return row
    elif is_missing and way:
        at = bisect_left(numbers, sought) - (way < 0)
        sought = numbers[at] if 0 <= at < len(numbers) else sought
    if sought not in index:
        what = "a blank" if wanted is None else quoted(show(wanted))
        fix = f"Correct it, add it to {title}, or use IFERROR to give another answer."
        raise refusal("unknown-row", f"{title} has no row for {what}.", fix)
    return index[sought]


def total_if(tested: tuple[Value, ...], criterion: Value, *added: tuple[Value, ...]) -> Value:
    """How many cells fit a criterion such as "rare" or ">5", or else the sum of those `added` beside them."""
    sign, wanted = criterion_of(show(0 if criterion is None else criterion))
    if set(wanted) & set("*?"):
        raise refusal("wrong-value", f"{quoted(wanted)} has a wildcard.", "Give the whole text of the cell.")
    (ranks, sums), sought = _sorted(tested, *added), _rank_among_alike(wanted)
    low, high = bisect_left(ranks, sought), bisect_right(ranks, sought)
    first, last = bisect_left(ranks, sought[:2]), bisect_left(ranks, (sought[0], sought[1] + 1))
    runs = {
        "<": [(first, low)],
        "<=": [(first, high)],
        ">": [(high, last)],
        ">=": [(low, last)],
        "<>": [(0, low), (high, len(ranks))],
    }.get(sign, [(low, high)])
    return result(float(sum(sums[end] - sums[start] for start, end in runs)))


def _rank_among_alike(cell: Value) -> tuple[int, int, Value]:
    """A number is ranked only among numbers, and a blank is not 0."""
    sort, value = rank(cell)
    return sort, value != "", value


@_for_each_column
def _sorted(tested: tuple[Value, ...], *added: tuple[Value, ...]) -> tuple[list[Value], list[Number]]:
    """The cells in order, and the exact total, or else the count, of all before each."""
    amounts = [exact(sum(numbers_in((it,)), 0.0)) for it in added[0]] if added else [1] * len(tested)
    pairs = sorted(zip(map(_rank_among_alike, tested), amounts, strict=True))
    return [it for it, _ in pairs], [0, *accumulate(amount for _, amount in pairs)]


def criterion_of(text: str) -> tuple[str, str]:
    sign = next((it for it in ("<>", "<=", ">=", "<", ">", "=") if text.startswith(it)), "")
    return sign, text[len(sign) :].strip(" ") if sign else text


def at_place(items: tuple[Value, ...], place: Value) -> Value:
    if not 1 <= amount(place) < len(items) + 1:
        raise wrong_value(place, f"a number from 1 to {len(items)}")
    return items[int(amount(place)) - 1]
