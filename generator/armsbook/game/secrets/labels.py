"""What a table's own words make private: its name, its headers, its headings and its marks."""

from collections.abc import Sequence

from armsbook.game.secrets.tables import TableSecrets
from armsbook.reading.block import Block
from armsbook.reading.roles import row_text
from armsbook.reading.secret_marks import (
    before_the_aside,
    is_plain_mark,
    is_secret_header,
    is_secret_label,
    is_secret_title,
    is_yes,
    marks_rows,
    may_be_private,
    read_marks,
    says_secret,
)
from armsbook.reading.settled import Layout
from armsbook.workbook.cells import text_cell

# Letters, in a cell that is only a mark.
_LONGEST_MARK = 24


def has_private_name(secrets: TableSecrets) -> bool:
    table, (block, rows, found) = secrets.table, secrets.layout
    above = (cells for line, cells in rows.notes.items() if line < block.line)
    # Secret alone, further along the row, is the header of a column.
    titles = (row_text(it) for it in above if min(it) <= found["name"] or not marks_rows(row_text(it)))
    names = [table.title, table.sheet, *block.headers[found["name"]].spellings]
    return any(map(is_secret_label, names)) or any(map(is_secret_title, titles))


def keep_labelled(secrets: TableSecrets, on_sheet: Sequence[Layout]) -> None:
    """`on_sheet` has every table of its sheet."""
    block, rows, _ = secrets.layout
    _read_marks_beside(secrets, on_sheet)
    for key in secrets.table.keys:
        if key != "name":
            _read_column(secrets, key)
    secrets.revealed |= secrets.public.lines
    secrets.revealed |= secrets.later_parts(secrets.revealed)
    secrets.revealed |= {line for line, first in rows.continued.items() if first in secrets.revealed}
    secrets.lines |= secrets.marked
    if _is_only_marks(block) and len(on_sheet) > 1:
        secrets.lines |= secrets.every_row.keys()
    if secrets.is_private and not secrets.public.whole:
        secrets.keep_lines(secrets.every_row.keys() - rows.headings.keys())
    _keep_under_headings(secrets)
    _keep_by_cells(secrets)


def _labels_of(block: Block, number: int) -> list[str]:
    """What a column is called. With no header, that may have been typed in the wrong row."""
    if (header := block.headers[number]).typed:
        return header.spellings
    return [row[number].unmarked for row in (block.around | block.rows).values() if number in row][:1]


def _read_column(secrets: TableSecrets, key: str) -> None:
    table, (block, rows, found) = secrets.table, secrets.layout
    labels = _labels_of(block, found[key]) if key in found else [table.heading(key).label]
    is_public = key in secrets.public.columns if any(map(marks_rows, labels)) else secrets.is_published(key)
    if is_public or not any(map(may_be_private, labels)):
        return
    if key in found:
        cells = {line: row.get(found[key]) for line, row in block.rows.items() if line not in rows.repeated}
        if not block.headers[found[key]].typed:
            cells.pop(next((line for line, it in cells.items() if it and it.unmarked in labels), 0), None)
    else:
        cells = {row.line: text_cell(table.text(row, key)) for row in table.rows}
    secrets.read_column(key, labels, cells)


def _keep_under_headings(secrets: TableSecrets) -> None:
    """A private heading is for every row down to the next. A private note is for itself alone."""
    (block, rows, _), is_under = secrets.layout, False
    for line, cells in sorted((block.header_rows | secrets.every_row).items()):
        if line in rows.headings:
            is_under = is_secret_label(rows.headings[line]) and line not in secrets.revealed
        elif line > block.line and (len(cells) == 1 or line in rows.notes):
            text = row_text(cells)
            is_under |= says_secret(text) or (line in rows.notes and is_plain_mark(text))
            secrets.keep_lines([line] * (line in rows.notes and is_secret_title(text)))
        if is_under and line not in block.header_rows:
            secrets.keep_lines([line] * (line not in rows.headings))


def _keep_by_cells(secrets: TableSecrets) -> None:
    """A group that is private, a cell that says only Secret, and words that follow `GM:`."""
    _, rows, found = secrets.layout
    for key, number in found.items():
        if key == "name" or key in secrets.columns or secrets.is_published(key):
            continue
        texts = {
            it.text for row in rows.items.values() if (it := row.get(number)) and isinstance(it.value, str)
        }
        marks = is_secret_label if key == "group" else says_secret
        secret = {it for it in texts if (key == "group" or len(it) <= _LONGEST_MARK) and marks(it)}
        cut = {it: rest for it in texts if ":" in it and (rest := before_the_aside(it)) != it}
        for line, row in rows.items.items() if secret or cut else ():
            if (text := row[number].text if number in row else "") in secret:
                secrets.keep_lines([line])
            elif text in cut:
                secrets.keep_cell(line, number, text_cell(cut[text], row[number].look))


def _is_only_marks(block: Block) -> bool:
    """A table of nothing but secret columns is only the rest of another."""
    return all(map(is_secret_header, block.headers.values()))


def _read_marks_beside(secrets: TableSecrets, on_sheet: Sequence[Layout]) -> None:
    """Those of a Secret column that was read as no part of the table that it stands beside."""
    block, items = secrets.layout.block, secrets.layout.rows.items
    if any(marks_rows(label) for number in block.headers for label in _labels_of(block, number)):
        return
    near = (it.block for it in on_sheet if not items.keys().isdisjoint(it.rows.items))
    owned = {number for it in near if not _is_only_marks(it) for number in it.headers}
    above = (row for line, row in block.sheet.rows.items() if line <= block.line)
    beside = ((n, it.text) for row in above for n, it in row.items() if n not in owned)
    for number, label in (it for it in beside if is_plain_mark(it[1])):
        cells = {line: block.sheet.rows[line].get(number) for line in items}
        if any(cell and is_yes(cell.text) for cell in cells.values()):
            secrets.mark(read_marks([label], cells) or {})
