"""One column's cells as typed values."""

from armsbook.game import model
from armsbook.language.values import Row
from armsbook.problems import Place, Problem, Report
from armsbook.reading.kinds import ColumnReader, Reading, fault_of
from armsbook.reading.names import listed
from armsbook.words import quoted
from armsbook.workbook.cells import Cell, Sheet


class Findings:
    """What is wrong with a table's cells, by row and column key. It waits until each row has its label."""

    def __init__(self) -> None:
        self.pending: list[tuple[Row, str, Problem]] = []
        self.failed: set[tuple[Row, str]] = set()

    def add(self, row: Row, key: str, problem: Problem) -> None:
        """One cell gets one error."""
        if (row, key) not in self.failed:
            self.pending.append((row, key, problem))
        if problem.severity == "error":
            self.failed.add((row, key))
            row.broken = True


def read_column(
    table: model.Table,
    key: str,
    cells: list[Cell | None],
    sheet: Sheet,
    readings: dict[Cell | None, Reading],
    findings: Findings,
    report: Report,
    is_used: bool,
) -> None:
    """Adds to the `readings` that are known. `is_used` is whether one of the workbook's rules names it."""
    column, place = table.columns[key], Place(table.file, table.sheet)
    reader = ColumnReader(column, filled := list(filter(None, cells)), sheet)
    default = reader.default()
    readings[None] = Reading(default.value)
    if default.problem:
        report.problems.append(default.problem._replace(place=place))
    for typed in set(filled).difference(readings):
        it = Reading(typed.text) if key == "name" and not fault_of(typed) else reader.read(typed)
        # Text that may stand for a number is right on a card, but not in a sum.
        if is_used and it.problem and it.problem.severity == "warning" and column.kind != "text":
            it = Reading(problem=it.problem._replace(severity="error"))
        # A dash or n/a is as good as a blank.
        readings[typed] = readings[None] if it.value is None and it == Reading() else it
    is_of_figures, as_text = column.loose and column.kind in ("number", "whole", "dice"), []
    for row, cell in zip(table.rows, cells, strict=True):
        row.values[key], shown, problem = readings[cell]
        if shown:
            row.shown[key] = shown
        if problem:
            findings.add(row, key, problem)
        elif is_of_figures and isinstance(row.values[key], str):
            as_text.append(row)
    if as_text:
        texts = listed((f"{row.cell(key)} {quoted(row.values[key])}" for row in as_text), 4)
        message = f"Kept as text among the {'dice' if column.kind == 'dice' else 'numbers'}: {texts}."
        report.note("kept-as-text", place._replace(cell=as_text[0].cell(key)), message)
