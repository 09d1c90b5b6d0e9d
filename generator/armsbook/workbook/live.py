"""Takes the live columns out of a workbook as it is read, so that nothing can take them for input."""

from armsbook.workbook.cells import LIVE_ENDING, LIVE_SHEET, Sheet, Workbook


def set_live_aside(workbook: Workbook) -> Workbook:
    if any(sheet.name == LIVE_SHEET for sheet in workbook.sheets):
        for sheet in workbook.sheets:
            _take_out(sheet)
    workbook.sheets = [sheet for sheet in workbook.sheets if not sheet.is_machinery]
    return workbook


def _take_out(sheet: Sheet) -> None:
    """A live column is known by its header, as its formulas may have been typed or pasted over."""
    labels: dict[int, str] = {}
    for line, cells in list(sheet.rows.items()):
        if not labels:
            texts = ((column, cell.text) for column, cell in cells.items())
            labels = {n: it.removesuffix(LIVE_ENDING) for n, it in texts if it.endswith(LIVE_ENDING)}
        for column in labels.keys() & cells.keys():
            sheet.live.setdefault(labels[column], {})[line] = column, cells.pop(column)
        if not cells:
            del sheet.rows[line]
