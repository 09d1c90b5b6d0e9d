"""Numbers with units, such as 5 gp and 1/4 lb., and the rates between units."""

import re
from collections import Counter
from collections.abc import Iterable
from functools import lru_cache

from armsbook.language.excel.arithmetic import NUMERAL, result
from armsbook.language.operators import wrong_value
from armsbook.language.values import Value, is_number, show

# Units that convert, with how many of the smallest of its family each is.
FAMILIES = (
    {"cp": 1, "sp": 10, "ep": 50, "gp": 100, "pp": 1000},
    {"oz": 1, "lb": 16, "lbs": 16},
    {"g": 1, "kg": 1000},
    {"cm": 1, "m": 100, "km": 100_000},
)
# Past this it is prose, and not worth a look.
_LONGEST = 60
# 1.200 may be a thousand and more, so it is none.
MEASURE = re.compile(
    r"([$£€¥]?)([+-]?)(?![1-9][0-9]{0,2}\.[0-9]{3}(?![0-9]))"
    r"(?:(?:([0-9]{1,9}) )?([1-7])/([2348]|10|16)|([1-9][0-9]{0,2}(?:,[0-9]{3}){1,3}(?:\.[0-9]{1,9})?)"
    r"|([0-9]{1,12}(?:[.,][0-9]{1,9})?))"
    r" ?([a-zß-öø-ÿа-я一-龥]{1,20}|['\"′″]|)\.?"
)


@lru_cache(maxsize=4096, typed=True)
def measure(value: Value) -> tuple[float, str] | None:
    """Its number, and its unit if it has one."""
    if is_number(value) or (isinstance(value, str) and NUMERAL.fullmatch(value)):
        return float(value), ""
    text = show(value).lower().replace("−", "-").replace("\xa0", " ")
    for mark, fraction in (("¼", "1/4"), ("½", "1/2"), ("¾", "3/4")):
        text = text.replace(f" {mark}", mark).replace(mark, f" {fraction}")
    if not (found := MEASURE.fullmatch(text.strip(" "))) or bool(found[1]) == bool(found[8]):
        return None
    money, sign, whole, top, bottom, grouped, plain, unit = found.groups("")
    digits = grouped.replace(",", "") or plain.replace(",", ".")
    size = int(whole or 0) + int(top) / int(bottom) if top else float(digits)
    # One round, and two rounds.
    return -size if sign == "-" else size, money or (unit.removesuffix("s") if unit[2:] else unit)


def family_of(unit: str) -> dict[str, int]:
    return next((it for it in FAMILIES if unit in it), {unit: 1})


def commonest_unit(values: Iterable[Value]) -> str:
    """Of a column whose cells are mostly of one family. Of two that are as common, the larger."""
    found = [measure(text) if len(text) <= _LONGEST else None for text in map(show, values) if text]
    counts = Counter(it[1] for it in found if it)
    bare = counts.pop("", 0)
    unit = max(counts, key=lambda it: (counts[it], family_of(it)[it], it), default="")
    alike = sum(counts[it] for it in family_of(unit))
    return unit if alike > bare and 2 * (alike + bare) >= len(found) else ""


def converted(value: Value, unit: str, units: tuple[str, ...], sizes: tuple[int, ...], own: str) -> Value:
    """As so many of `unit`, by the `sizes` of its family's `units`. A bare number is in its `own`."""
    if not show(value):
        return None
    if not (found := measure(value)) or (found[1] or own) not in units:
        raise wrong_value(value, f"a number in {unit}")
    return result(found[0] * sizes[units.index(found[1] or own)] / sizes[units.index(unit)])
