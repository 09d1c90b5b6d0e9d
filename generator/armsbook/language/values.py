"""The values that cells hold and formulas make, and how each is written."""

from fractions import Fraction
from typing import Any, NamedTuple, TypeAlias

from armsbook.language.notation import Dice

Number: TypeAlias = int | Fraction
# A number, yes/no, text, blank (None), Dice, Row, Record, or a tuple of those. Formulas are
# type-checked when they load, so the code that runs them does not narrow each value again.
Value: TypeAlias = Any
Json: TypeAlias = Any


class Row:
    """One row of a table. Two rows are equal only if they are the same row."""

    __slots__ = ("anchor", "broken", "label", "letters", "line", "parts", "shown", "table", "values")

    def __init__(
        self, table: str, values: dict[str, Value], line: int = 0, letters: dict[str, str] | None = None
    ) -> None:
        self.table = table
        # By column key: every typed column, then every derived one. `name` is always text.
        self.values = values
        # The row number in the sheet, and the letter of each column there.
        self.line = line
        self.letters = letters or {}
        # The name, plus whatever tells this item from others of that name. Parts share it.
        self.label = str(values.get("name") or "")
        # Unique in the table, safe in a link, and the same however the rows are sorted.
        self.anchor = ""
        # Every row of this item in sheet order, this one included: a weapon's heads.
        self.parts: tuple[Row, ...] = (self,)
        # Text to show in place of a value, where the sheet displays it differently: `(4)`, `25%`.
        self.shown: dict[str, str] = {}
        # A cell of this row was reported, so nothing is derived from it.
        self.broken = False

    @property
    def copies(self) -> int:
        """How many cards of this row's item to print. The Copies cell of any of its rows may say."""
        typed = (part.values.get("copies") for part in self.parts)
        return next((count for count in typed if type(count) is int and count != 1), 1)

    def cell(self, key: str) -> str | None:
        """The address of one of this row's cells, or of its name if the sheet has no such column."""
        letter = self.letters.get(key) or self.letters.get("name")
        return f"{letter}{self.line}" if letter else None

    def __repr__(self) -> str:
        return f"<{self.table} {self.label}>"


class Record(NamedTuple):
    """The results of an action that a formula called."""

    names: tuple[str, ...]
    values: tuple[Value, ...]


def exact(number: float | Fraction) -> Number:
    """A number with no binary rounding in it: 0.1 is one tenth, and a whole number is an int."""
    fraction = Fraction(repr(number)) if isinstance(number, float) else number
    return fraction.numerator if fraction.denominator == 1 else fraction


def is_number(value: Value) -> bool:
    return type(value) in (int, Fraction)


def show(value: Value, signed: bool = False) -> str:
    """A value as people read it. Blank is the empty text."""
    if type(value) is str:
        return value
    if value is None:
        return ""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if is_number(value):
        text = str(value) if isinstance(value, int) else _decimal(value)
        return f"+{text}" if signed and value >= 0 else text
    if isinstance(value, Row):
        return value.label
    if isinstance(value, Record):
        return ", ".join(f"{n.replace('_', ' ')} {show(v) or 'none'}" for n, v in zip(*value, strict=True))
    if type(value) is tuple:
        return ", ".join(show(item) for item in value if item is not None)
    return str(value)


def _decimal(value: Fraction) -> str:
    from decimal import Decimal

    return format(Decimal(value.numerator) / value.denominator, "f")


def plain(value: Value) -> Json:
    """A value as public JSON gives it: dice and rows are text."""
    if isinstance(value, Fraction):
        return float(value)
    if isinstance(value, Record):
        return {name: plain(item) for name, item in zip(*value, strict=True)}
    if isinstance(value, Dice | Row):
        return show(value)
    return [plain(item) for item in value] if isinstance(value, tuple) else value
