"""Entering a table's rows in the ledger, and saying which of them are not plainly items."""

from armsbook.game import model
from armsbook.problems import Place, Report
from armsbook.reading.block import Block
from armsbook.reading.doubts import start_of
from armsbook.reading.kinds import fault_of
from armsbook.reading.ledger import Ledger
from armsbook.reading.names import listed, rows_listed
from armsbook.reading.roles import row_text
from armsbook.reading.sorted_rows import SortedRows
from armsbook.words import fold, quoted
from armsbook.workbook.cells import address


def account_for(table: model.Table, block: Block, rows: SortedRows, ledger: Ledger, report: Report) -> None:
    """Gives the table its notes. Every row of the block is then in the ledger, once."""
    sheet, place, every = block.sheet, Place(table.file, table.sheet), block.around | block.rows
    around = {line: cells for line, cells in block.around.items() if line in rows.notes}
    title = {line: cells for line, cells in around.items() if fold(row_text(cells)) == fold(table.title)}
    notes = {line: cells for line, cells in rows.notes.items() if line not in title}
    headings = {line: every[line] for line in rows.headings if line in every}
    repeated = {line: cells for line, cells in rows.repeated.items() if line not in headings}
    table.notes = list(map(row_text, notes.values()))
    ledger.enter(sheet, "headers", block.header_rows, "Excel table" if block.certain else "")
    ledger.enter(sheet, "item", rows.items)
    ledger.enter(sheet, "heading", title, "the title")
    ledger.enter(sheet, "heading", headings, "a group")
    ledger.enter(sheet, "note", notes)
    ledger.enter(sheet, "headers", repeated, "again")
    ledger.enter(sheet, "unused", rows.empty, "no name")
    ledger.enter(sheet, "unused", rows.aside, "no item")
    if headings:
        named = listed((f"{quoted(text)} (row {line})" for line, text in rows.headings.items()), 4)
        fix = "If one is an item, fill in another cell of its row."
        report.notice("section-row", start_of(place, headings), f"Read as headings, not items: {named}.", fix)
    continued = {line: rows.items[line] for line in rows.continued}
    for code, which, what in (
        ("joined-headers", block.header_rows if len(block.header_rows) > 1 else {}, "Joined as the headers"),
        ("note-row", notes, "Kept as notes, not items"),
        ("repeated-header", repeated, "Skipped, as the headers again"),
        ("empty-row", rows.empty, "Skipped, as having no name and only zeros or dashes"),
        ("continued-row", continued, "Read as more of the item above, having no name"),
    ):
        if which:
            report.notice(code, start_of(place, which), f"{what}: {rows_listed(which)}.")
    if rows.aside:
        message = f"Set aside, as no part of the table: {rows_listed(rows.aside)}."
        fix = "If one is an item, give it a name and move it up to the others."
        say = report.notice if rows.items else report.error
        say("stray-row", start_of(place, rows.aside), message, fix)
    if table.declared.columns["name"].loose:
        _say_lone(block, rows, place, report)
    for line, cells in (notes | continued).items():
        faults = ((n, problem) for n, cell in cells.items() if (problem := fault_of(cell)))
        report.problems += [it._replace(place=place._replace(cell=address(line, n))) for n, it in faults]


def _say_lone(block: Block, rows: SortedRows, place: Place, report: Report) -> None:
    short = (line for line, cells in rows.items.items() if len(cells) == 1 < len(block.headers))
    if lone := {n: rows.items[n] for n in short if n not in block.certain and n not in rows.continued}:
        message = f"Read as items, with only one cell filled: {rows_listed(lone)}."
        fix = "If one is a heading, make it bold or end it with a colon."
        report.notice("name-only", start_of(place, lone), message, fix)
