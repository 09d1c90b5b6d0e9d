"""A reading that is already decided, so that taking cells out of a workbook changes no guess."""

from collections.abc import Callable
from typing import Any, NamedTuple

from armsbook.reading.block import Block
from armsbook.reading.ledger import Readings
from armsbook.reading.sorted_rows import SortedRows
from armsbook.rulebook.schema import Column


class Layout(NamedTuple):
    """Where one table lies, and what each of its rows and columns is."""

    block: Block
    rows: SortedRows
    # The number of each column on the sheet, by its key.
    found: dict[str, int]


class Settled(NamedTuple):
    # By table key.
    layouts: dict[str, Layout]
    # The keys of the columns that were taken out, by table key. One that is declared is blank in every row.
    taken_out: dict[str, set[str]]
    # Those that are left, with the kinds that were guessed for them.
    columns: dict[str, dict[str, Column]]
    readings: Readings
    # What was inferred from the whole of a bare workbook.
    inferred: dict[str, Any]
    # What becomes of each sentence that a rule file has for readers.
    reword: Callable[[str], str]
    # What formulas count each column in, by the keys of its table and itself. Blank for no unit.
    units: dict[tuple[str, str], str]
    # The columns that a grid on the Rules sheet has to the right of Text, by line.
    grids: dict[int, list[int]]
