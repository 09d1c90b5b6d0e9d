"""One table's cells as typed rows."""

from bisect import bisect

from armsbook.game import model
from armsbook.game.typed.aside import account_for
from armsbook.game.typed.column import Findings, read_column
from armsbook.game.typed.items import assemble_items
from armsbook.language.values import Row
from armsbook.problems import Place, Report, gathered
from armsbook.reading.block import Block
from armsbook.reading.doubts import report_doubts
from armsbook.reading.guess import guess_column
from armsbook.reading.headers import match_headers, report_missing
from armsbook.reading.kinds import ColumnReader, Reading
from armsbook.reading.ledger import Ledger
from armsbook.reading.names import respelt
from armsbook.reading.roles import sort_rows
from armsbook.reading.settled import Layout, Settled
from armsbook.reading.sorted_rows import SortedRows
from armsbook.rulebook import schema
from armsbook.words import fold, new_key
from armsbook.workbook.cells import Cell, address, letter

MAX_COPIES = 1_000
_COPIES = {"kind": "whole", "min": 0, "max": MAX_COPIES, "default": 1, "loose": False}


def empty_table(key: str, declared: schema.TableRule, file: str, sheet: str) -> model.Table:
    columns = dict(declared.columns)
    if "copies" in columns:
        columns["copies"] = columns["copies"].model_copy(update=_COPIES)
    return model.Table(key, declared, file, sheet, columns)


def read_table(table: model.Table, block: Block, ledger: Ledger, report: Report, formulas: str = "") -> bool:
    """Fills in the table. False if it has no column of names, and so no rows.

    `formulas` is the folded text of the workbook's own rules.
    """
    declared, place = table.declared, Place(table.file, table.sheet)
    found = match_headers(block, declared, place, report)
    if "name" not in found:
        report_missing(block, declared, found, ["name"], place, report)
        return False
    rows = sort_rows(block, found["name"], declared.columns["name"].loose, bool(declared.part))
    absent = [key for key in declared.columns if key not in found and not (key == "group" and rows.headings)]
    incomplete = report_missing(block, declared, found, absent, place, report)
    _add_extra_columns(table, block, rows, found)
    account_for(table, block, rows, ledger, report)
    report_doubts(block, rows, declared.columns["name"].loose, place, report)
    _read_rows(table, Layout(block, rows, found), ledger, report, formulas, incomplete)
    return True


def read_settled(table: model.Table, settled: Settled, ledger: Ledger, report: Report) -> None:
    """Fills in the table from a layout that is already decided."""
    block, rows, found = settled.layouts[table.key]
    for key in settled.taken_out[table.key] & table.columns.keys():
        blank = {"required": key == "name", "default": None, "loose": True}
        table.columns[key] = table.columns[key].model_copy(update=blank)
    table.columns |= {key: it for key, it in settled.columns[table.key].items() if key not in table.columns}
    account_for(table, block, rows, ledger, report)
    _read_rows(table, Layout(block, rows, found), ledger, report)


def _read_rows(
    table: model.Table,
    layout: Layout,
    ledger: Ledger,
    report: Report,
    formulas: str = "",
    incomplete: bool = False,
) -> None:
    block, rows, found = table.layout = layout
    items, findings = rows.joined(), Findings()
    letters = {key: letter(column) for key, column in found.items()}
    table.rows = [Row(table.key, {}, line, letters) for line in items]
    if rows.headings and "group" not in table.declared.derived:
        table.columns.setdefault("group", schema.Column(label="Group"))
    for key, column in table.columns.items():
        number, known = found.get(key, 0), ledger.readings.setdefault((table.key, key), {})
        cells = [row.get(number) for row in items.values()]
        read_column(table, key, cells, block.sheet, known, findings, report, fold(column.label) in formulas)
    if rows.headings and "group" in table.columns:
        _fill_groups(table, block, rows, found.get("group", 0), report)
    for row in table.rows if incomplete else ():
        row.broken = True
    assemble_items(table, rows, found, findings)
    pending = sorted(findings.pending, key=lambda entry: (entry[0].line, found.get(entry[1], 0)))
    report.problems += gathered(it._replace(place=table.place(row, key)) for row, key, it in pending)


def _add_extra_columns(table: model.Table, block: Block, rows: SortedRows, found: dict[str, int]) -> None:
    derived, items = table.declared.derived, rows.joined()
    computed = {respelt(step.label) for step in derived.values() if not step.hidden}
    for column, header in block.headers.items():
        if column in found.values():
            continue
        key = new_key(header.label, {*table.columns, *derived})
        label = f"{header.label} (typed)" if respelt(header.label) in computed else header.label
        cells = [row[column] for row in items.values() if column in row]
        kind = (
            _COPIES
            if key == "copies"
            else guess_column(cells, len(items), block.sheet, label) | {"loose": True}
        )
        table.columns[key] = schema.Column.model_validate({"label": label, **kind})
        found[key] = column


def _fill_groups(table: model.Table, block: Block, rows: SortedRows, own: int, report: Report) -> None:
    """A row with nothing in a Group column of its own takes the section heading above it."""
    starts, reader = list(rows.headings), ColumnReader(table.columns["group"], [], block.sheet)
    readings: dict[int, Reading] = {}
    for row in table.rows:
        if own not in rows.items[row.line] and (index := bisect(starts, row.line)):
            line = starts[index - 1]
            if line not in readings:
                readings[line] = reader.read(Cell(rows.headings[line], rows.headings[line]))
                if problem := readings[line].problem:
                    cell = address(line, min(block.around.get(line) or block.rows[line]))
                    report.problems.append(problem._replace(place=Place(table.file, table.sheet, cell)))
            row.values["group"] = readings[line].value
            row.broken |= readings[line].failed
