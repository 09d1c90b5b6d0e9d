"""The whole of game.toml, and of examples.toml."""
# ruff: noqa: RUF012 - pydantic copies defaults

from typing import Annotated

from pydantic import Field

from armsbook.rulebook.schema.actions import Balance, FightRule, Inputs, MoveRule, ProcedureRule
from armsbook.rulebook.schema.columns import Constant, Declaration, SettingRule, short_for
from armsbook.rulebook.schema.tables import TableRule

FORMAT = 1


class Source(Declaration):
    title: str
    by: str = ""
    url: str = Field("", pattern=r"^(https?://\S+)?$")
    gives: str = ""


class Rulebook(Declaration):
    format: int = FORMAT
    title: str = ""
    summary: str = ""
    # Shown at the top of the rules: what a reader must know before trusting them.
    caution: str = ""
    include: list[Annotated[str, Field(pattern=r"\.toml$")]] = []
    sources: list[Source] = []
    # Readings that have no setting. `assumed("key", value)` in a formula cites one.
    assumptions: dict[str, str] = {}
    settings: dict[str, Annotated[SettingRule, short_for("kind")]] = {}
    tables: dict[str, TableRule] = {}
    inputs: Inputs = {}
    formulas: dict[str, ProcedureRule] = {}
    actions: dict[str, ProcedureRule] = {}
    balance: dict[str, Balance] = {}
    fight: FightRule | None = None
    moves: dict[str, MoveRule] = {}


class Example(Declaration):
    """One entry of examples.toml: a roll with known dice, and what it must give."""

    action: str
    title: str = ""
    inputs: dict[str, Constant] = {}
    dice: list[int] = []
    results: dict[str, Constant] = {}
    # Results that must be blank, which TOML has no way to write.
    blank: list[str] = []
    # The roll must be refused.
    refused: bool = False


class Examples(Declaration):
    examples: list[Example] = []
