"""Sheets to copy into any workbook, so that nobody has to type their headers."""

from collections.abc import Iterator

from armsbook.exports.own_sheets import COLUMNS, PURPOSES, LookValues, own_sheet
from armsbook.exports.settings_sheets import game_settings_sheet
from armsbook.exports.typed_rows import as_styled
from armsbook.game.model import Game, Table
from armsbook.handouts.large import large_columns
from armsbook.reading.secret_marks import is_secret_label
from armsbook.workbook.cells import Cell, Sheet
from armsbook.workbook.writing.dropdowns import is_typed_list
from armsbook.workbook.writing.plan import Choices, Content, CoverSheet, ListSheet, PlannedEntry
from armsbook.workbook.writing.sheets import workbook_bytes

_LONGEST_HEADING = 60
_HOW_TO_COPY = [
    ("1. Open both", "Choose Enable Editing if Excel offers it, and open your own workbook too."),
    (
        "2. Copy a sheet",
        "Right-click its tab here and choose Move or Copy. Under To book, choose your workbook. "
        "Take only the sheets that you want.",
    ),
    (
        "3. Keep its name",
        "If your workbook already has a sheet of that name, rename or delete the old one first. "
        "A CSV file holds only one sheet, so save it as an Excel Workbook, and take the CSV file away.",
    ),
    ("4. Fill it in", "Click any cell under a header to see what belongs there. Then save."),
]
_EXAMPLES = [
    ("Settings", "Price per pound  |  4"),
    ("Formulas", "Weapons  |  Price  |  ROUND(Weight * [Price per pound], 0)"),
    (
        "Rolls",
        'Attack  |  Bonus  |  number\nAttack  |  Total  |     |  ROLL("d20") + Bonus\n'
        'Attack  |  Say  |     |  IF(Total >= 12, "Hit", "Miss")',
    ),
    ("Rules", "Falling  |  Take 1d6 for each storey.  |  yes"),
    ("Handouts", "Smithy  |  Weapons  |  Name; Price  |  Price <= 50"),
    ("Look", "Weapons  |  Large  |  Damage; Price"),
]


def ready_made_sheets(game: Game) -> bytes:
    """An .xlsx file for the game master alone: it repeats what their own sheets hold, secrets too."""
    shared = [table.sheet for table in game.all_tables.values()]
    # A title may come from the name of the file, which a copy does not keep.
    names = {
        key: it.sheet if shared.count(it.sheet) == 1 else it.title for key, it in game.all_tables.items()
    }
    sheets = {name: own_sheet(game, name, names, _inferred_look(game)) for name in COLUMNS}
    if not (rules := sheets["Rules"]).rows:
        spare = [None] * (len(rules.columns) - 2)
        rules.rows = [[*row, *spare] for sheet in _pages_of_rules(game) for row in _as_rules(sheet)]
    lists = [game_settings_sheet(game, names), *sheets.values()]
    return workbook_bytes(game.title, [_cover(game, names), *map(_movable, lists)])


def _cover(game: Game, names: dict[str, str]) -> CoverSheet:
    purposes = {"Settings": "Numbers with names, for formulas and rules to use.", **PURPOSES}
    columns = [
        (names[key], "; ".join(it.heading(n).label for n in it.keys)) for key, it in game.tables.items()
    ]
    sections = {
        "How to copy them in": _HOW_TO_COPY,
        "The sheets": list(purposes.items()),
        "A row of each, for example": _EXAMPLES,
        "Your tables and their columns": columns,
    }
    return CoverSheet("About", f"Sheets for {game.title}", sections)


def _movable(sheet: ListSheet) -> ListSheet:
    """A dropdown that draws on another sheet would be a link back to this file, once it is copied out."""

    def alone(entry: PlannedEntry) -> PlannedEntry:
        draws = entry.allowed and not (isinstance(entry.allowed, Choices) and is_typed_list(entry.allowed))
        return entry._replace(allowed=None, complaint="") if draws else entry

    sheet.columns, sheet.sortable, sheet.hidden = list(map(alone, sheet.columns)), False, False
    sheet.cells = {at: alone(entry) for at, entry in sheet.cells.items()}
    return sheet


def _inferred_look(game: Game) -> LookValues:
    values = {("", "title"): game.title}
    if not game.printing["theme"].place.cell:
        values["", "theme"] = game.printing["theme"].value
    for key, table in game.tables.items():
        values[key, "large"] = "; ".join(table.heading(it).label for it in _large(game, table))
    return values


def _large(game: Game, table: Table) -> list[str]:
    look, cards = game.look.of(table.key), table.declared.cards
    taken = ("name", "copies", "group", table.declared.part, *look.leave_off, *(look.subtitle or ()))
    keys = [key for key in table.keys if key not in taken and not is_secret_label(table.heading(key).label)]
    if cards is None:
        return list(large_columns(table, keys))
    # A figure that a card works out for itself is no column, and could not be named.
    stats = list(cards[0].stats.values()) if len(cards) == 1 else []
    return stats if set(stats) <= set(keys) else []


def _pages_of_rules(game: Game) -> Iterator[Sheet]:
    """Only those that say so: any other unused sheet may be the game master's private notes."""
    for sheet in game.cells.sheets:
        is_used = sheet.hidden or game.ledger.entries(sheet)
        if "rule" in sheet.name.lower() and not (is_used or is_secret_label(sheet.name)):
            yield sheet


def _as_rules(sheet: Sheet) -> Iterator[list[Content]]:
    """A heading and a text for each cell of a page of prose."""
    heading: Content = None
    for cell, is_first_of_several in (
        (cell, len(row) > 1 and n == min(row)) for row in sheet.rows.values() for n, cell in row.items()
    ):
        if not _is_heading(cell, is_first_of_several):
            yield [heading, as_styled(cell)]
            heading = None
            continue
        # A title over the first heading has no text of its own.
        if heading:
            yield [None, heading]
        heading = cell.text.rstrip(":")
    if heading:
        yield [None, heading]


def _is_heading(cell: Cell, is_first_of_several: bool) -> bool:
    stands_out = cell.bold or cell.text.isupper() or cell.text.endswith(":") or is_first_of_several
    return stands_out and len(cell.text) <= _LONGEST_HEADING and "\n" not in cell.text
