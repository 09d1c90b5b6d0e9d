"""What a stored value shows, given its style."""

from dataclasses import replace
from datetime import datetime
from typing import NamedTuple

from armsbook.workbook import display
from armsbook.workbook.cells import PLAIN, Cell, CellLook, Sheet, text_cell
from armsbook.workbook.rich_text import Piece, rich_cell

UNCALCULATED = Cell("=…", "=…", fault="uncalculated")
# From which dates are counted: usually, and in a workbook that says it uses 1904.
EPOCH, MAC_EPOCH = datetime(1899, 12, 30), datetime(1904, 1, 1)
# Dates in the formats that Excel leaves to the reader's own country.
LOCAL_DATES = dict.fromkeys([14, *range(27, 37), *range(50, 59)], "yyyy-mm-dd") | {22: "yyyy-mm-dd h:mm"}


class Style(NamedTuple):
    look: CellLook = PLAIN
    number_format: str = "General"
    # "superscript" or "subscript", if it is off the line.
    height: str | None = None


def cell_of(value: str | list[Piece] | bool | float, style: Style, epoch: datetime = EPOCH) -> Cell | None:
    look, number_format, _ = style
    if isinstance(value, float):
        return _number(value, look, number_format, epoch)
    if isinstance(value, str):
        cell = text_cell(value, look)
    elif isinstance(value, list):
        cell = rich_cell(value, look)
    else:
        cell = Cell("TRUE" if value else "FALSE", value, look)
    if cell and not cell.fault:
        cell.concealed = display.conceals_text(number_format)
    return cell


def _number(stored: float, look: CellLook, number_format: str, epoch: datetime) -> Cell:
    # Some programs store NaN.
    if not abs(stored) < 1e100:
        return Cell("#NUM!", "#NUM!", look, "error")
    # Excel keeps 15 digits, so 0.1 + 0.2 is 0.3.
    number = float(f"{stored:.15g}")
    if not display.is_date(number_format):
        text = display.number_text(number, number_format)
        value = int(number) if number.is_integer() else number
        shown = text or display.number_text(number, "General")
        return Cell(shown, value, look, concealed=not text, number_format=number_format)
    from openpyxl.utils.datetime import from_excel

    try:
        text, fault = display.date_text(from_excel(number, epoch), number, number_format)
    except (OverflowError, ValueError):
        return Cell("#NUM!", "#NUM!", look, "error")
    return Cell(text, text, look, fault)


def doubt_formulas(sheets: list[Sheet], only_zeros: bool = False) -> None:
    """Sets aside the stored results of formulas: always, or only if they are all 0."""
    rows = [cells for sheet in sheets for cells in sheet.rows.values()]
    formulas = [(cells, column, cell) for cells in rows for column, cell in cells.items() if cell.formula]
    if not only_zeros or all(cell.value == 0 or cell.fault == "uncalculated" for _, _, cell in formulas):
        for cells, column, cell in formulas:
            cells[column] = replace(UNCALCULATED, look=cell.look, formula=cell.formula)
