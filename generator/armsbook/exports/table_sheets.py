"""A table's sheet in a workbook to edit: the order of its columns, and what each cell holds."""

from collections.abc import Mapping
from typing import Final

from armsbook.exports.entries import content_of, entry_of
from armsbook.exports.live.columns import override_note
from armsbook.game.model import Table
from armsbook.handouts.marks import COLOURS
from armsbook.language.values import Row, is_number
from armsbook.rulebook.schema import StepRule
from armsbook.workbook.cells import LIVE_ENDING, Cell, Sheet, column_number
from armsbook.workbook.writing.carrying import Removal
from armsbook.workbook.writing.plan import Content, ListSheet, Percent, PlannedEntry

# A sheet of more columns than this is rearranged.
_NARROW = 12
_LIVE_HELP = (
    "Excel works this out as you type. Armsbook never reads it. In a row that you insert, fill it down."
)
_NOTE = PlannedEntry(
    f"Note{LIVE_ENDING}",
    "Why the grey cells are blank, or how far an override is from the formula.",
    "number",
    width=17,
    is_live=True,
)


class TableSheet:
    def __init__(self, table: Table, source: Sheet | None, live: list[str]) -> None:
        """`live` has the keys of the derived columns that come after the name."""
        self.table, self.source, self.live = table, source, live
        # The number of each column in the source.
        self._found = table.layout.found if table.layout else {}
        keys = [key for key in table.columns if key != "name"]
        self._rare = [key for key in keys if self._is_rare(key)] if len(keys) >= _NARROW else []
        if self._rare:
            first = [key for key in keys if key == table.declared.part or table.columns[key].required]
            keys = [*first, *(key for key in keys if key not in (*first, *self._rare)), *self._rare]
        # The number of each typed column.
        self.numbers = {"name": 1} | {key: n for n, key in enumerate(keys, 2 + len(live) + bool(live))}

    def _is_rare(self, key: str) -> bool:
        declared, column = self.table.declared, self.table.columns[key]
        audited = (declared.audit.override, declared.audit.ruling) if declared.audit else ()
        is_wanted = column.required or key in (*declared.show, *audited, "notes", "secret")
        # In a collapsed group, a column that the owner hid would no longer count as hidden.
        is_hidden = self.source and self._found.get(key) in self.source.hidden_columns
        if is_wanted or is_hidden or key not in declared.columns:
            return False
        return 5 * sum(self._typed(row, key) is not None for row in self.table.rows) <= len(self.table.rows)

    def _typed(self, row: Row, key: str) -> Content:
        cells = self.source.rows[row.line] if self.source else {}
        return _content(self.table, row, key, cells.get(column_number(row.letters.get(key, ""))))

    def plan(self, sheets: Mapping[str, str]) -> ListSheet:
        table = self.table
        columns = [
            entry_of(table.columns[key], sheets)._replace(is_folded=key in self._rare) for key in self.numbers
        ]
        rows = [[self._typed(row, key) for key in self.numbers] for row in table.rows]
        if self.live:
            columns[1:1] = [*(_live_entry(table.declared.derived[key]) for key in self.live), _NOTE]
            for contents, row in zip(rows, table.rows, strict=True):
                figures = (content_of(row.values[key]) for key in self.live)
                contents[1:1] = [*figures, override_note(table, row)]
        return ListSheet(sheets[table.key], columns, rows, COLOURS[table.declared.mark], table.notes)

    def removal(self, name: str) -> Removal | None:
        if not (self.source and self.table.layout):
            return None
        lines = {row.line: line for line, row in enumerate(self.table.rows, 2)}
        columns = {self._found[key]: number for key, number in self.numbers.items() if key in self._found}
        return Removal(self.source, name, lines, columns)


def _live_entry(step: StepRule) -> PlannedEntry:
    style: Final = "signed" if step.signed else "number"
    return PlannedEntry(step.label + LIVE_ENDING, f"{step.help} {_LIVE_HELP}".strip(), style, is_live=True)


def _content(table: Table, row: Row, key: str, typed: Cell | None) -> Content:
    """A cell that was left to its default, or to its item's first row, stays blank and still follows it."""
    column, value = table.columns[key], row.values[key]
    if column.inherit and row is not row.parts[0] and key != "name":
        if not typed and value == row.parts[0].values[key]:
            return None
        return "-" if value is None else _as_shown(row, key, typed)
    if column.kind == "yesno" and value is False and not (column.default or typed):
        return None
    if not typed and content_of(value) == content_of(column.default):
        return None
    return _as_shown(row, key, typed)


def _as_shown(row: Row, key: str, typed: Cell | None) -> Content:
    value, shown = row.values[key], row.shown.get(key, "")
    if shown and (not is_number(value) or (typed and isinstance(typed.value, str))):
        return shown
    return Percent(value) if shown.endswith("%") else content_of(value)
