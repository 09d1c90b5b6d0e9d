"""What rests on a house setting is the table's own ruling, and is never credited to a source."""

import re
from collections.abc import Iterable, Mapping
from typing import get_args

from armsbook.game.model import Setting, Table
from armsbook.language.program import Node, Program
from armsbook.rulebook.check import Formulas
from armsbook.rulebook.schema import Origin

CREDITED = ("source", "base")
_BADGE_OR_HEADING = re.compile(rf"\[({'|'.join(get_args(Origin))})\]|^#+ ", re.MULTILINE)


class HouseRules:
    """The settings that are house rules, and the derived columns that rest on them."""

    def __init__(
        self, tables: Mapping[str, Table], settings: Mapping[str, Setting], formulas: Formulas
    ) -> None:
        self._tables, self._derived, self._program = tables, formulas.derived, Program(formulas.procedures)
        self.settings = {key for key, setting in settings.items() if setting.origin == "house"}

    @property
    def columns(self) -> set[str]:
        return set().union(*map(_house_columns, self._tables.values()))

    def mark_columns(self) -> None:
        """Gives the origin `house` to each derived column that rests on a house setting."""
        for table in self._tables.values():
            for step in self._derived[table.key]:
                derived = table.declared.derived
                if derived[step.key].origin != "assumed" and self.reach([step.node], table):
                    ruled = {step.key: derived[step.key].model_copy(update={"origin": "house"})}
                    table.declared = table.declared.model_copy(update={"derived": derived | ruled})

    def reach(self, formulas: Iterable[Node], table: Table | None = None) -> bool:
        """Whether these formulas, on a row of `table`, can read any of them, themselves or by a call."""
        if not self.settings:
            return False
        formulas = list(formulas)
        if table and any(formula.names() & _house_columns(table) for formula in formulas):
            return True
        ruled, parts = {"setting": self.settings, "field": self.columns}, self._program.reached(formulas)
        return any(part.data in ruled.get(part.op, ()) for part in parts)


def _house_columns(table: Table) -> set[str]:
    return {key for key, step in table.declared.derived.items() if step.origin == "house"}


class Badges:
    """In prose, a badge speaks for all since the last badge or heading."""

    def __init__(self) -> None:
        self.after_house_rule = False

    def corrected(self, piece: str) -> str:
        """The next piece of the text, with `[house]` for a credit that a house rule has made untrue."""
        return _BADGE_OR_HEADING.sub(self._corrected, piece)

    def _corrected(self, found: re.Match[str]) -> str:
        untrue, self.after_house_rule = self.after_house_rule and found[1] in CREDITED, False
        return "[house]" if untrue else found[0]
