"""Which columns are of text, and so are not set as figures are."""

from armsbook.handouts.document import Grid
from armsbook.handouts.panels import Chart

_LONG = 28
_FIGURE = 13


def wordy_columns(grid: Grid) -> list[int]:
    """Those that mostly have sentences. A phone shows such a table as a list, unless it has many others."""
    wordy = [
        at
        for at, cells in enumerate(zip(*grid.rows, strict=True))
        if 2 * sum(len(cell.text) > _LONG for cell in cells) >= len(cells)
    ]
    return wordy if wordy != [0] and len(grid.header) - len(wordy) <= 5 else []


def columns_of_words(chart: Chart) -> set[int]:
    """Those after the first that are set against the margin, and not centred."""
    return {at for row in chart.rows for at, it in enumerate(row.cells) if at and len(it.text) > _FIGURE}
