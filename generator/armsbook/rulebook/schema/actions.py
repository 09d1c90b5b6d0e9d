"""What is rolled: actions, the moves of a fight, and attacks to weigh weapons by."""
# ruff: noqa: RUF012 - pydantic copies defaults

from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, model_validator

from armsbook.problems import Place
from armsbook.rulebook.rows import formula_of, words_of
from armsbook.rulebook.schema.columns import (
    Cases,
    Column,
    Declaration,
    Formula,
    Kind,
    Names,
    Origin,
    Steps,
    ValueRule,
    by_own_name,
    short_for,
)

# Text in which {formulas} are filled in, or rows.
Words = Annotated[Formula, BeforeValidator(words_of)]


class InputRule(ValueRule):
    # A kind, `part`, `fighter`, `pair`, or the name of an entry under [inputs] to start from.
    kind: str = "whole"
    # `target.soak`: it is that field of the role's fighter, and is declared as the field is.
    field: str | None = Field(default=None, alias="is")
    # What it is when left out, once the roles that this names have fighters.
    fill: Cases | None = Field(default=None, alias="from")
    # It may be left out, and is then blank.
    optional: bool = False
    # An optional input is still needed, unless this other input is given or a fighter fills it.
    unless: str | None = None
    # Folded away on the roller's form.
    rare: bool = False
    # For `row`: which rows suit, given the inputs before it.
    where: Formula | None = None
    # For `part`: the row input whose item it picks a row of. By default, the first.
    of: str | None = None


_SPACED = BeforeValidator(lambda value: value.split() if isinstance(value, str) else value)


def _short_input(value: Any) -> Any:
    return {"is" if "." in value else "kind": value} if isinstance(value, str) else value


Inputs = Annotated[
    dict[str, Annotated[InputRule, BeforeValidator(_short_input)]], BeforeValidator(by_own_name)
]


class ProcedureRule(Declaration):
    """An action, or a formula that other formulas call."""

    title: str = ""
    help: str = ""
    origin: Origin | None = None
    # None of its steps gets a line in the working: a caller's line names it and its value.
    quiet: bool = False
    # The heading in rules.md that explains it, under which the site shows its worked example.
    section: str = ""
    # Its inputs in order, by name alone, then those that are folded away. `inputs` has only what differs.
    asks: Annotated[list[str], _SPACED] = []
    asks_rarely: Annotated[list[str], _SPACED] = []
    inputs: Inputs = {}
    # The reason, to the condition on the inputs under which it is refused.
    refuse: dict[str, Formula] = {}
    steps: Steps = Field(min_length=1)
    # By default every step of an action, and the last step of a formula. `step.key` passes one on.
    results: list[str] = []
    # The headline of a roll, in the game's words.
    outcome: Cases | None = None
    # The result whose chance stands beside the outcome.
    chance: str | None = None
    # The yes/no input that is turned on if more faces are given than it needs.
    spare_dice: str | None = None


class SheetInput(InputRule):
    """A question on the Rolls sheet. Its `from` is in Excel's syntax."""

    # Its Formula cell. With no kind, its Ask cell has had a message.
    cell: Place


class TrackRule(Column):
    """Something that a fight keeps count of."""

    kind: Kind = "whole"
    # In place of `default`: a formula on the typed columns of the fighter's row.
    start: Cases | None = None
    lasts: Literal["turn", "round", "fight", "until rested"] = "fight"
    # Between two fighters: it is the same both ways.
    shared: bool = False
    worst: Formula | None = None
    boxes: Formula | None = None

    @model_validator(mode="after")
    def _start_from_nothing(self) -> "TrackRule":
        if self.default is None and not self.start:
            self.default = {"whole": 0, "number": 0, "yesno": False}.get(self.kind)
        return self


# Whose track, then its key, then the formula.
Changes = dict[Literal["attacker", "target", "pair", "reverse"], dict[str, Cases]]


class EffectRule(Declaration):
    when: Formula = "True"
    set: Changes = {}
    gain: Changes = {}
    lose: Changes = {}
    say: Words | None = None


class MoveRule(ProcedureRule):
    """Something that a fighter does. Its inputs are its options."""

    steps: Steps = {}
    at: Literal["turn", "any time", "start", "round end", "after"] = "turn"
    target: Literal["melee", "ranged", "opponent", "ally", "several", "none"] = "none"
    legal: Formula = Field("True", alias="if")
    plain: bool = False
    forced: bool = False
    then: str | None = None
    effects: list[EffectRule] = []
    # Lists under [fight.effects], which follow its own.
    causes: Names = []


class SheetMove(MoveRule):
    """A roll of the Rolls sheet in a fight. Its own steps are in Excel's syntax, and follow the roll's."""

    action: str
    # A name for its effects to use, to the role and the track whose starting figure that is.
    starts: dict[str, tuple[str, str]] = {}


class FightRule(Declaration):
    segments: int = Field(default=1, ge=1, le=100)
    first_segment: int = Field(default=1, ge=1)
    clock: Words = Field(default="Round {round}", validate_default=True)
    acts: Cases = "True"
    order: Names = []
    waits_for: Cases | None = None
    simultaneous: bool = False
    # The order of play in words, for the encounter sheet.
    order_help: str = ""
    may_engage: Formula = "True"
    out: Formula
    conditions: list[Annotated[Formula, BeforeValidator(lambda row: formula_of([row]))]] = []
    numbers: dict[str, Cases] = {}
    foe_columns: dict[str, Annotated[Column, short_for("kind")]] = {}
    tracks: dict[str, Annotated[TrackRule, short_for("kind")]] = {}
    between: dict[str, Annotated[TrackRule, short_for("kind")]] = {}
    effects: dict[str, list[EffectRule]] = {}


class Balance(Declaration):
    """How the weapons of one table are weighed against each other."""

    title: str
    note: str = ""
    weapons: str
    armours: str
    where: Formula = "True"
    # The names of the ways in which `weapon` can be used. Formulas get one as `way`.
    ways: Formula = "['']"
    # The standard wielder has each of `strengths` as `strength`, and the standard target each `armour`.
    strength: str = "Strength"
    strengths: Formula = ""
    # With no wielder, the harms are formulas on the rows `weapon` and `armour` alone.
    wielder: dict[str, Formula] | None = None
    target: dict[str, Formula] = {}
    # Figures without dice: from `attacker`, `weapon` and `way`, and from `target`.
    attack: Steps = {}
    guard: Steps = {}
    usable: Formula = "True"
    hit: Formula = ""
    harms: dict[str, Formula] = Field(min_length=1)
    # The harms are those of an attack that has hit, and do not depend on how well.
    on_a_hit: bool = False
    # What else matters in a weapon, by its name.
    more: dict[str, Formula] = {}
    less: dict[str, Formula] = {}
    same: dict[str, Formula] = {}
