"""What a sheet's cells say is secret, where no table has been read from it."""

from armsbook.game.secrets.hidden import is_hidden
from armsbook.game.secrets.kept import At
from armsbook.reading.apparent import is_wordy
from armsbook.reading.claims import claimed_as
from armsbook.reading.secret_marks import (
    before_the_aside,
    is_secret_label,
    is_secret_title,
    lists_foes,
    may_be_private,
    read_marks,
    says_secret,
)
from armsbook.words import fold
from armsbook.workbook.cells import Sheet, Workbook

Marks = frozenset[tuple[object, ...]]


def marks_in(workbook: Workbook) -> Marks:
    """Whatever becomes secret in a later save gives a mark that the earlier one lacks."""
    marks: set[tuple[object, ...]] = set()
    for sheet in workbook.sheets:
        labelled = labelled_cells(sheet)
        for line, row in sheet.rows.items():
            name = next(iter(row.values())).text
            for number, cell in row.items():
                is_out_of_sight = line in sheet.hidden_rows or number in sheet.hidden_columns
                has_aside = ":" in cell.text and before_the_aside(cell.text) != cell.text
                if (line, number) in labelled or is_out_of_sight or is_hidden(cell) or has_aside:
                    marks.add((sheet.name, name, cell.text))
    looks = (row.values() for it in workbook.sheets if claimed_as(it) == "Look" for row in it.rows.values())
    rows = ([fold(cell.text) for cell in cells] for cells in looks)
    # To take a Public row away is to make a secret.
    published = tuple(tuple(row) for row in rows if "public" in row)
    return frozenset(marks | {published} if marks else ())


def labelled_cells(sheet: Sheet) -> set[At]:
    """With no layout to go by, any row of words may be headers, and any lone cell a heading."""
    rows, cells, lines, shown = sheet.rows, set[At](), set[int](), set[int]()
    columns: dict[int, tuple[int, str]] = {}
    is_under = is_secret_label(sheet.name) or lists_foes(sheet.name)
    for line, row in rows.items():
        is_under = is_under or (len(row) == 1 and is_secret_title(next(iter(row.values())).text))
        is_headers = is_wordy(row)
        for number, cell in row.items():
            is_mark = len(cell.text) < 25 and isinstance(cell.value, str) and says_secret(cell.text)
            if is_mark or (is_headers and len(cell.text) < 80 and may_be_private(cell.text)):
                columns.setdefault(number, (line, cell.text))
            lines |= {line} if is_under or (is_mark and columns[number][0] < line) else set()
    for number, (top, label) in columns.items():
        marks = read_marks([label], {line: row.get(number) for line, row in rows.items() if line > top}) or {}
        cells |= {(line, number) for line, mark in marks.items() if mark == "text"}
        lines |= {line for line, mark in marks.items() if mark == "yes"}
        shown |= {line for line, mark in marks.items() if mark == "no"}
    return cells | {(line, number) for line in lines - shown for number in rows[line]}
