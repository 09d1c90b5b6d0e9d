"""What the owner hid or struck out."""

from collections.abc import Callable

from armsbook.game.secrets.tables import TableSecrets
from armsbook.workbook.cells import Cell, Sheet


def is_hidden(cell: Cell) -> bool:
    """A format that hides noughts is only tidy."""
    return cell.look.struck or (cell.concealed and bool(cell.value))


def is_hidden_row(sheet: Sheet, line: int) -> bool:
    return line in sheet.hidden_rows or all(map(is_hidden, sheet.rows[line].values()))


def keep_hidden(secrets: TableSecrets, needed: Callable[[], set[tuple[str, str]]]) -> None:
    """`needed` gives the columns that public rules read."""
    (block, rows, found), every = secrets.layout, secrets.every_row
    secrets.keep_lines(block.sheet.hidden_rows & every.keys())
    hidden = [(line, n) for line, row in every.items() for n, cell in row.items() if is_hidden(cell)]
    suspects = {number for _, number in hidden} | block.sheet.hidden_columns
    for key, number in found.items():
        if number not in suspects or key in secrets.columns or key == "name" or secrets.is_published(key):
            continue
        cells = [row[number] for row in rows.items.values() if number in row]
        if cells and (number in block.sheet.hidden_columns or all(it.concealed for it in cells)):
            if (secrets.table.key, key) in needed():
                secrets.left_off.add(key)
                hidden = [at for at in hidden if at[1] != number]
            else:
                secrets.keep_column(key)
    # Names come first, as the rest of their rows then needs no keeping.
    for at in sorted(hidden, key=lambda at: at[1] != found["name"]):
        secrets.keep_cell(*at)
