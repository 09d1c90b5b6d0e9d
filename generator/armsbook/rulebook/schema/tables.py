"""A table, with its checks, filters and cards."""
# ruff: noqa: RUF012 - pydantic copies defaults

from typing import Annotated, Literal

from pydantic import BeforeValidator, Field

from armsbook.rulebook.schema.columns import (
    Column,
    Declaration,
    Formula,
    Names,
    Origin,
    Steps,
    by_own_name,
    short_for,
)

Mark = Literal["blade", "bow", "arrow", "armour", "shield", "person", "rule", "die", "flame", "star"]
# Label to formula. Where a label is a column's key, the column's own label and sign are used.
Fields = Annotated[dict[str, Formula], BeforeValidator(by_own_name)]


class Check(Declaration):
    """A problem to report at `column` of each row where `when` holds."""

    when: Formula
    column: str = "name"
    severity: Literal["error", "warning"] = "warning"
    code: str = "failed-check"
    # Text in which {formulas} are filled in.
    message: str
    fix: str


class Audit(Declaration):
    """A typed column that overrides a derived one, and the column that says why."""

    override: str
    derived: str
    in_force: str
    ruling: str
    note: str = ""


class GridRule(Declaration):
    """A small table on a card, with a line for each value of `each`: `x in [1, 2] if x > 0`."""

    title: str = ""
    each: str
    let: dict[str, Formula] = {}
    columns: Fields
    strong: Formula = "False"
    # Each value of `each` gets a column, not a line.
    across: bool = False


class TapRule(Declaration):
    """The action that rolls tapped dice. It gets them as its input `dice`."""

    action: str
    inputs: dict[str, Formula] = {}


class CardRule(Declaration):
    """What a card shows. `title`, `subtitle` and `text` are text in which {formulas} are filled in."""

    each: str | None = None
    # Names for values that the rest of the card uses.
    let: dict[str, Formula] = {}
    title: str = "{name}"
    subtitle: str = ""
    mark: Mark | None = None
    stats: Fields = {}
    facts: Fields = {}
    grids: list[GridRule] = []
    boxes: dict[str, Formula] = {}
    text: list[str] = []
    # `best of 3d6`, not `3d6kh1`.
    dice_in_words: bool = False
    # The heading, in cards.md, of the rule to print on the back.
    back: str | None = None
    tap: TapRule | None = None


class Filter(Declaration):
    """A way to narrow a table on the site. A formula may name the plain ticks declared before it."""

    label: str = ""
    # A tick for the rows where this holds. With `characters`, a choice of `character` from that table.
    when: Formula | None = None
    characters: str | None = None
    # In place of `when`: a box for a number, which must be at least this.
    needs: Formula | None = None


class TableRule(Declaration):
    title: str = ""
    # The sheet it is on: the title, unless this says otherwise.
    sheet: str = ""
    aliases: list[str] = []
    # Which of several tables stacked on one sheet it is, from 1.
    position: int | None = Field(default=None, ge=1)
    help: str = ""
    origin: Origin | None = None
    mark: Mark = "star"
    # A workbook may leave this sheet out.
    optional: bool = False
    # Its rows are the party: their cards go in the party PDF, grouped by the `player` column.
    characters: bool = False
    # Foes and Encounters: known by name and headers alone, and given no cards or pages.
    for_fights: bool = False
    # The column that names each row of an item with several, such as a weapon's heads.
    part: str | None = None
    # The column that tells items of one name apart.
    tell_apart: str | None = None
    # The number column by which rules and prose go through its rows, however the sheet is sorted.
    order: str | None = None
    columns: dict[str, Annotated[Column, short_for("kind")]]
    derived: Steps = {}
    checks: list[Check] = []
    audit: Audit | None = None
    # The columns of the table on the site and the reference sheet. By default, all.
    show: list[str] = []
    # A column, to the columns that say what it is worth when the site sorts by it.
    sort_by: dict[str, Names] = {}
    # By default they are inferred from the cells.
    filters: dict[str, Annotated[Filter, short_for("when")]] | None = None
    tap: TapRule | None = None
    # By default, one card an item with every column on it. An empty list makes none.
    cards: list[CardRule] | None = None
    # For actions that cannot say `from` themselves: role, then input (`str` or `action.str`), then a formula.
    fills: dict[str, dict[str, Formula]] = {}
