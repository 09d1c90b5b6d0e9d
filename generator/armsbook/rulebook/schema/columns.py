"""What every other declaration is made of: columns, and named formulas."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field

from armsbook.problems import Place
from armsbook.rulebook.rows import formula_of

Origin = Literal["source", "base", "assumed", "house"]
Kind = Literal["text", "number", "whole", "dice", "choice", "yesno", "row"]
Constant = bool | int | float | str
# One line in the rule language.
Formula = str
# A formula, or rows of `when` with `say`, `is` or `add`.
Cases = Annotated[Formula, BeforeValidator(formula_of)]


def short_for(key: str) -> BeforeValidator:
    """Lets `x = "text"` stand for `x = { key = "text" }`."""
    return BeforeValidator(lambda value: {key: value} if isinstance(value, str | list) else value)


def by_own_name(value: Any) -> Any:
    """Lets a list of names stand for a table in which each name is its own value."""
    if isinstance(value, list) and all(isinstance(name, str) for name in value):
        return {name: name for name in value}
    return value


Names = Annotated[list[str], BeforeValidator(lambda value: [value] if isinstance(value, str) else value)]


class Declaration(BaseModel):
    model_config = ConfigDict(extra="forbid", defer_build=True, allow_inf_nan=False)


class ValueRule(Declaration):
    """What may be typed, in a cell or as an input."""

    # Loading fills it in from the key when it is left out. A column's is its header.
    label: str = ""
    help: str = ""
    default: Constant | None = None
    min: float | None = None
    max: float | None = None
    # A `choice` must be one of these. For `text` they only fill the dropdown.
    choices: list[str] = []
    # For `row`: the tables it names an item of.
    table: Names = []
    # For `dice`: words that may follow, and whether the roll may stand in brackets.
    tags: list[str] = []
    brackets: bool = False


class Column(ValueRule):
    """A typed column, or one row of a Settings sheet."""

    kind: Kind = "text"
    aliases: list[str] = []
    # What the site tells a reader. `help` is for whoever types in it.
    means: str = ""
    required: bool = False
    signed: bool = False
    # Another spelling, to the choice it means.
    spellings: dict[str, str] = {}
    # A cell that is not of this kind is kept as text, and is no problem.
    loose: bool = False
    # Left blank on an item's later row, it takes the value of the first.
    inherit: bool = False
    origin: Origin | None = None


class KitColumn(Column):
    """A fighter's column whose cells may list several items. Its value is the first of them."""


def listed_key(key: str) -> str:
    """Where a row keeps all that its cell in a KitColumn lists. No column has such a key."""
    return f"{key} listed"


class SettingRule(Column):
    """What a game says of one of its settings."""

    # The value that the source or base game gives. Any other is a house rule.
    credited: Constant | None = None
    # A value outside these two is used, with a warning.
    sensible: tuple[float, float] | None = None
    # Other settings, which it should be less than, or no more than.
    below: str | None = None
    up_to: str | None = None


class StepRule(Declaration):
    """A named formula: a derived column, or one step of an action."""

    formula: Cases = Field(alias="is")
    label: str = ""
    help: str = ""
    origin: Origin | None = None
    signed: bool = False
    # A derived value that only feeds others: in the working, but in no table or export.
    hidden: bool = False
    # Book-keeping that gets no line in the working.
    quiet: bool = False


class SheetStep(StepRule):
    """A row of the Formulas sheet, or a step on the Rolls sheet. Its formula is in Excel's syntax."""

    cell: Place
    # It is the Party's, which the Foes have too if they can.
    borrowed: bool = False


Steps = dict[str, Annotated[StepRule, short_for("is")]]
