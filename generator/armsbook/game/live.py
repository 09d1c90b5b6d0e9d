"""What a workbook may lead its owner to believe, and the rules do not bear out."""

from armsbook.game.model import Game
from armsbook.language.values import Value, is_number, show
from armsbook.problems import Place, Report
from armsbook.reading.claims import formula_text
from armsbook.reading.names import respelt
from armsbook.words import fold, quoted
from armsbook.workbook.cells import Cell, address


def note_false_hopes(game: Game, report: Report) -> None:
    if game.rule_folder and not report.count("error"):
        _stale_results(game, report)
        _idle_columns(game, report)


def _stale_results(game: Game, report: Report) -> None:
    sheets = {sheet.name: sheet for sheet in game.cells.sheets if sheet.live}
    for table in (it for it in game.all_tables.values() if it.sheet in sheets):
        for key, step in table.declared.derived.items():
            cells = {} if step.hidden else sheets[table.sheet].live.get(step.label, {})
            for row in (row for row in table.rows if row.line in cells):
                column, cell = cells[row.line]
                if not (cell.fault or _agrees(cell, row.values[key])):
                    shown, ours = quoted(cell.text), show(row.values[key]) or "none"
                    message = f"This live cell shows {shown}. The rules give {ours}, which is used."
                    fix = 'Press F9 and save. If that does not mend it, take "A copy with live columns".'
                    place = Place(table.file, table.sheet, address(row.line, column), row.label)
                    report.notice("stale-live", place, message, fix)
                    return


def _agrees(cell: Cell, value: Value) -> bool:
    if is_number(value):
        return cell.value == float(value)
    # A decimal in a text has the owner's own mark.
    return fold(cell.text).replace(",", ".") == fold(show(value)).replace(",", ".")


def _idle_columns(game: Game, report: Report) -> None:
    """A figure under a header that another table's rules read, such as DCV on Armour."""
    tables = game.rules.tables.values()
    declared = (column for table in tables for key, column in table.columns.items() if key != "copies")
    figures = {respelt(column.label) for column in declared if column.kind in ("number", "whole", "dice")}
    formulas = formula_text(game.cells)
    for table in game.all_tables.values():
        for key, column in ((key, table.columns[key]) for key in table.extra if key in table.columns):
            row = next((row for row in table.rows if is_number(row.values[key])), None)
            if row and respelt(column.label) in figures and fold(column.label) not in formulas:
                message = f"No rule reads {column.label} on this sheet. It is shown, and changes no figure."
                fix = "To use it, name it on Formulas or Rolls."
                report.notice("idle-column", table.place(row, key), message, fix)
