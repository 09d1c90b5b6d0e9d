"""Formulas that were typed where Armsbook does not read them, and where they belong."""

from armsbook.game.model import Draft, Table
from armsbook.language.excel.scope import names_in
from armsbook.problems import Place, Report
from armsbook.reading.claims import CLAIMS, is_called
from armsbook.reading.names import Spellings
from armsbook.reading.settled import Layout
from armsbook.words import fold, quoted
from armsbook.workbook.cells import address


def point_to_sheets(game: Draft, report: Report) -> None:
    for table in game.all_tables.values():
        if table.layout:
            _misspelt_header(table, table.layout, report)
            _filled_down(table, table.layout, report)


def _misspelt_header(table: Table, layout: Layout, report: Report) -> None:
    """Such a sheet is an ordinary table, so its formulas would be printed as cards."""
    name = next((it for it in ("Formulas", "Rolls") if is_called(layout.block.sheet, it)), None)
    if not name:
        return
    wanted, block = Spellings({it: [it] for it in CLAIMS[name]}), layout.block
    absent = {*CLAIMS[name]} - {wanted.find(header.label) for header in block.headers.values()}
    for number, header in block.headers.items() if len(absent) == 1 else ():
        if meant := wanted.misspelt(header.label, absent):
            message = f"With the header {quoted(header.label)}, this sheet is an ordinary table."
            fix = f"If it is meant to hold your {name.lower()}, head this column {meant}. If not, rename it."
            place = Place(table.file, table.sheet, address(block.line, number))
            report.error("misspelt-header", place, message, fix)


def _filled_down(table: Table, layout: Layout, report: Report) -> None:
    """One formula that names headers, filled down a column, is one problem and not one in each row."""
    failed = [it for it in report.problems if it.code == "error-cell" and it.place.sheet == table.sheet]
    if not failed:
        return
    labels = {fold(table.heading(key).label) for key in table.keys}
    for key, number in layout.found.items():
        cells = {line: row[number] for line, row in layout.rows.items.items() if number in row}
        formulas = {cell.formula if cell.text == "#NAME?" else "" for cell in cells.values()}
        if len(formulas) == 1 and labels & set(map(fold, names_in(formula := formulas.pop()))):
            places, label = [address(line, number) for line in cells], table.columns[key].label
            covered = set(places)
            told = {it for it in failed if it.place.cell in covered}
            report.problems[:] = [it for it in report.problems if it not in told]
            message = (
                f"The column {quoted(label)} shows #NAME?, as Excel does not know a column by its header."
            )
            fix = (
                "Armsbook does. Delete this column, and on a sheet named Formulas, under the headers Table, "
                f"Column and Formula, type {table.title}, {label} and {formula.removeprefix('=')}"
            )
            report.error("error-cell", Place(table.file, table.sheet, places[0]), message, fix)
