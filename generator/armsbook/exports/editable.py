"""A fresh workbook to edit a game in, with the dropdowns and help that its rules declare."""

from itertools import groupby
from typing import Any

from armsbook.exports.live.columns import live_formulas, live_keys
from armsbook.exports.live.mirror import Whereabouts
from armsbook.exports.own_sheets import COLUMNS, PURPOSES, own_sheet, source_of
from armsbook.exports.settings_sheets import game_settings_sheet, print_sheet
from armsbook.exports.table_sheets import TableSheet
from armsbook.game.model import Game
from armsbook.problems import Place, Report, refusal
from armsbook.reading.about import is_about
from armsbook.reading.names import respelt
from armsbook.workbook.cells import Cell, Sheet, address
from armsbook.workbook.writing.carrying import Carrier, Removal, copy_sheet
from armsbook.workbook.writing.live import add_workings, fill_live
from armsbook.workbook.writing.plan import CoverSheet
from armsbook.workbook.writing.results import Results, with_results
from armsbook.workbook.writing.sheets import drawn, saved
from armsbook.workbook.writing.text import put, sheet_name

_HOW_TO_EDIT = [
    (
        "Add an item",
        "Type it in the first empty row of its sheet. Columns with a dark header must be filled in. "
        "Those with a pale header may stay blank.",
    ),
    (
        "Get help",
        "Click any cell under a header to see what belongs there. Many have a list to pick from. "
        "A + over the letters opens the rarer columns.",
    ),
    ("Make it yours", "Sort, filter, delete rows or add columns of your own. Keep the headers' words."),
    (
        "See the result",
        "Save, and Armsbook remakes the cards, the site and the roller. It works out every other value "
        "itself, names the cell of any mistake, and never changes this file.",
    ),
]


def editing_workbook(game: Game, report: Report) -> bytes:
    """Whatever has no place in it is named in the report, and on its About sheet."""
    sheets = _sheet_names(game)
    typed = {sheet.name: sheet for sheet in game.cells.sheets}
    live = live_keys(game, report)
    tables = {
        key: TableSheet(it, typed.get(it.sheet), live.get(key, [])) for key, it in game.all_tables.items()
    }
    # A table that has the name of one of Armsbook's own sheets keeps it.
    taken = {respelt(name) for name in sheets.values()}
    wanted = [name for name in COLUMNS if source_of(game, name) or _is_free(name, taken)]
    own = [own_sheet(game, name, sheets) for name in wanted]
    if game.settings or respelt("Settings") not in taken:
        own.insert(0, game_settings_sheet(game, sheets))
    about = _about(game, sheets, [sheet.name for sheet in own])
    book = drawn(
        game.title, [about, *(it.plan(sheets) for it in tables.values()), *own, print_sheet(game, sheets)]
    )
    removals = [removal for key, it in tables.items() if (removal := it.removal(sheets[key]))]
    # The About sheet of a game that has rule files is made anew.
    sources = [it for it in typed.values() if not (game.rule_folder and is_about(it))]
    redrawn = {respelt(name) for name in book.sheetnames}
    own_sources = [source_of(game, name) for name in COLUMNS]
    copies: dict[str, Removal] = {}
    for sheet in sources:
        is_read = sheet in own_sources or any(it.role != "unused" for it in game.ledger.entries(sheet))
        if is_about(sheet) and _texts_lost(game, sheet, _texts_in(book)):
            # It is the owner's own.
            book.remove(book["About"])
            copies[sheet.name] = copy_sheet(book, sheet, "About")
            book.move_sheet("About", 1 - len(book.sheetnames))
        elif not is_read and (sheet.hidden or respelt(sheet.name) not in redrawn):
            copies[sheet.name] = copy_sheet(book, sheet, sheet_name(sheet.name, book.sheetnames))
    carrier, kept = Carrier(book, game.cells, [*removals, *copies.values()]), _texts_in(book)
    for sheet in sources:
        texts = [] if sheet.name in copies else _texts_lost(game, sheet, kept)
        if lost := [*carrier.left_behind(sheet, kept), *texts]:
            _say_lost(lost, Place(game.workbook.name, sheet.name), report)
    results = carrier.results | _make_live(game, book, tables, sheets)
    for problem in report.problems:
        put(book["About"].cell(book["About"].max_row + 2, 2), f"{problem.place.sheet}: {problem.message}")
    # It opens on the first table, unless About has something to say.
    book.active = 0 if report.count("warning") else min(len(tables), 1)
    for drawn_sheet in book:
        drawn_sheet.sheet_view.tabSelected = drawn_sheet is book.active
    return with_results(saved(book), book.sheetnames, results)


def _make_live(game: Game, book: Any, tables: dict[str, TableSheet], sheets: dict[str, str]) -> Results:
    results: Results = {}
    if any(it.live for it in tables.values()):
        places = {key: Whereabouts(sheets[key], it.numbers) for key, it in tables.items()}
        columns, workings = live_formulas(game, {key: it.live for key, it in tables.items()}, places)
        add_workings(book, workings)
        for key, (formulas, last) in columns.items():
            audit, keys = tables[key].table.declared.audit, tables[key].live
            in_force = keys.index(audit.in_force) if audit and audit.in_force in keys else None
            results |= fill_live(book[sheets[key]], formulas, last, in_force)
    return results


def _say_lost(lost: list[tuple[str, int, int]], place: Place, report: Report) -> None:
    named = (
        f"the {kind} in {', '.join(address(line, column) for _, line, column in cells)}"
        for kind, cells in groupby(lost, lambda it: it[0])
    )
    message = f"The workbook made for editing has no place for {'; or '.join(named)}."
    fix = "Copy it across before you use that workbook in this one's place. A formula's result is kept."
    report.warning("not-copied", place._replace(cell=address(*lost[0][1:])), message, fix)


def _texts_in(book: Any) -> set[str]:
    return {str(cell) for sheet in book for row in sheet.values for cell in row}


def _texts_lost(game: Game, sheet: Sheet, kept: set[str]) -> list[tuple[str, int, int]]:
    """Of the cells that are neither an item's nor a header."""
    others = [entry.rows for entry in game.ledger.entries(sheet) if entry.role not in ("item", "headers")]
    rows = (row for part in (game.ledger.left_over(sheet), *others) for row in part.items())
    return [("text", line, n) for line, cells in rows for n, it in cells.items() if not _is_kept(it, kept)]


def _is_kept(cell: Cell, kept: set[str]) -> bool:
    """A heading loses its colon, and a note may have been joined to its neighbours."""
    is_there = cell.text in kept or cell.text.rstrip(":") in kept
    return is_there or (len(cell.text) > 9 and any(cell.text in text for text in kept))


def _is_free(name: str, taken: set[str]) -> bool:
    """Beside Formulas, Rolls or Rules, a table called Settings would be read as settings."""
    return respelt(name) not in taken and (name == "Look" or respelt("Settings") not in taken)


def _sheet_names(game: Game) -> dict[str, str]:
    names: dict[str, str] = {}
    reserved = ["About", "Print", *(["Settings"] if game.settings else [])]
    reserved += [name for name in COLUMNS if source_of(game, name)]
    for key, table in game.all_tables.items():
        wanted = table.declared.sheet if game.rule_folder or table.declared.position is None else table.title
        names[key] = sheet_name(wanted, [*reserved, *names.values()])
        if game.rule_folder and names[key] != wanted:
            message = (
                "A workbook to edit has a sheet for each table, and this table cannot have the one it names."
            )
            fix = "Give it a sheet of its own, with a name of at most 31 letters, here and in the workbook."
            raise refusal("shared-sheet", message, fix, Place("game.toml", item=f"tables.{key}"))
    return names


def _about(game: Game, sheets: dict[str, str], own: list[str]) -> CoverSheet:
    rules = game.rules
    opening = [("Summary", rules.summary), ("Take care", rules.caution)]
    # This row is how a lone copy of the workbook finds its rules.
    opening.append(("Game", game.id if game.rule_folder else ""))
    contents = [(sheets[key], table.declared.help or table.title) for key, table in game.all_tables.items()]
    purposes = {"Settings": "House rules. Change a Value, and all that depends on it follows.", **PURPOSES}
    contents += [(name, purposes[name]) for name in own]
    contents.append(("Print", "The paper, the size of the cards, their backs, and which ones to print."))
    credits = [
        (source.by or "Source", "\n".join(filter(None, (source.title, source.gives, source.url))))
        for source in rules.sources
    ]
    sections = {
        "": [(label, text) for label, text in opening if text],
        "How to edit": _HOW_TO_EDIT,
        "The sheets": contents,
        "Credits": credits,
    }
    return CoverSheet("About", game.title, {heading: lines for heading, lines in sections.items() if lines})
