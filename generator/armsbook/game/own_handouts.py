"""The Handouts sheet: pages that the game master composes from the tables and the rules."""

from dataclasses import dataclass, field
from typing import NamedTuple

from armsbook.game.derive import alike_in, with_totals
from armsbook.game.model import Game, Table
from armsbook.game.typed.named import column_finder, names_listed, table_called
from armsbook.language.excel.scope import Uses
from armsbook.language.values import Row, show
from armsbook.problems import Place, Refusal, Report, refusal
from armsbook.reading.claims import HeadedRow
from armsbook.rulebook.schema import Column
from armsbook.words import fold, quoted, suggest

MAX_ROWS, MAX_HANDOUTS = 300, 40

HANDOUTS_COLUMNS = {
    "handout": Column(
        label="Handout", help="Its name. Blank continues the one above. Reference replaces the game's own."
    ),
    "show": Column(label="Show", required=True, help="A table, or a heading of the rules."),
    "columns": Column(label="Columns", help="The table's columns to show, in order, with ; between them."),
    "where": Column(label="Where", help="A formula that chooses the table's rows, like Price <= 50."),
    "pages": Column(kind="whole", label="Pages", help="How many sides to fit. Blank is as few as will do."),
}


class Shown(NamedTuple):
    """A row of the sheet. If it names no `table`, it names a rule."""

    name: str
    record: HeadedRow
    table: Table | None
    # Keys of its columns, and its rows. None leaves them as they are.
    columns: tuple[str, ...] | None
    rows: tuple[Row, ...] | None
    # What its Where reads.
    uses: Uses


@dataclass
class OwnHandout:
    title: str
    # Its Pages cell, or else its name's.
    place: Place
    shown: list[Shown] = field(default_factory=list)
    pages: int = 0


def own_handouts(game: Game, report: Report) -> list[OwnHandout]:
    """Rows under the same name are one handout, wherever they stand."""
    handouts: dict[str, OwnHandout] = {}
    for number, record in enumerate(game.handout_rows):
        texts = {key: cell.text.strip() for key, cell in record.cells.items()}
        title, at = " ".join(texts.get("handout", "").split()), "handout"
        handout = handouts.setdefault(fold(title), OwnHandout(title, record.place(at)))
        if number >= MAX_ROWS or len(handouts) > MAX_HANDOUTS:
            message = f"This sheet has more than {MAX_HANDOUTS} handouts, or {MAX_ROWS} rows."
            report.error("too-large", record.place(at), message, "Keep those that you mean to print.")
            break
        try:
            if not title:
                raise refusal("missing-value", "A handout needs a name.", "Type one here, such as Shop.")
            if at := "pages" * ("pages" in texts):
                handout.pages, handout.place = _pages(texts[at], handout.pages), record.place(at)
            table = table_called(game.all_tables, texts.get("show", ""))
            columns, rows, uses = None, None, Uses()
            if at := "columns" * ("columns" in texts):
                columns = _columns(_a_table(table, texts), texts[at])
            if at := "where" * ("where" in texts):
                rows, uses = _rows(game, _a_table(table, texts), record.cells[at].formula or texts[at])
            if "show" in texts:
                handout.shown.append(Shown(texts["show"], record, table, columns, rows, uses))
        except Refusal as refused:
            report.problems.append(refused.problems[0]._replace(place=record.place(at)))
    return [handout for handout in handouts.values() if handout.shown]


def _pages(text: str, earlier: int) -> int:
    if not (text.isdecimal() and 0 < len(text.lstrip("0")) < 4):
        raise refusal("bad-number", f"{quoted(text)} is not a number of sides.", "Type 1 or 2, or nothing.")
    if earlier not in (0, int(text)):
        raise refusal("bad-number", f"An earlier row of this handout asks for {earlier}.", "Clear this cell.")
    return int(text)


def _a_table(table: Table | None, texts: dict[str, str]) -> Table:
    if not table:
        message = f"This is only for a table, and {quoted(texts.get('show', ''))} is not one."
        raise refusal("unknown-name", message, "Type a table's name under Show, or clear this cell.")
    return table


def _columns(table: Table, text: str) -> tuple[str, ...]:
    find, keys = column_finder(table), []
    for name in names_listed(text, find):
        if not (key := find(name)):
            fix = suggest(name, (table.heading(it).label for it in table.keys))
            raise refusal("unknown-column", f"{table.title} has no column {quoted(name)}.", fix)
        keys.append(key)
    return tuple(key for key in dict.fromkeys(keys) if key != "name")


def _rows(game: Game, table: Table, formula: str) -> tuple[tuple[Row, ...], Uses]:
    """An item is shown whole if its first row is chosen."""
    # Only a workbook with a formula pays for importing the parser.
    from armsbook.language.excel.functions import compile_formula

    names = game.formulas.sheet_names
    assert names, "a game with a Where is loaded with them"
    compiled, chosen = compile_formula(formula, names.of_row(table.key)), set[Row]()
    node = with_totals(compiled.node, game)
    for items in alike_in(node, table.items):
        try:
            answer = game.worked_out(node, item := items[0])
        except Refusal as refused:
            first = refused.problems[0]
            message = f"It cannot be worked out for {item.label}. {first.message}"
            raise refusal(first.code, message, first.fix) from None
        if not (answer is None or isinstance(answer, bool)):
            message = f"It gives {quoted(show(answer))} for {item.label}, and not yes or no."
            raise refusal("bad-formula", message, "Compare it with something, like Price <= 50.")
        chosen.update(items if answer else ())
    return tuple(row for item in table.items if item in chosen for row in item.parts), compiled.uses
