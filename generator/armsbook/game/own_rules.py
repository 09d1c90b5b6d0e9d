"""The Rules sheet: the game master's own prose, under their headings."""

import re
from dataclasses import dataclass, field
from itertools import groupby

from armsbook.problems import Place, Report
from armsbook.reading.claims import HeadedRow, read_records
from armsbook.reading.kinds import ColumnReader, fault_of
from armsbook.reading.ledger import Ledger
from armsbook.reading.secret_marks import is_secret_label, read_marks
from armsbook.reading.settled import Settled
from armsbook.rulebook.schema import Column
from armsbook.words import fold, quoted
from armsbook.workbook.cells import Cell, Sheet

MAX_ROWS = 2_000
MAX_LETTERS = 200_000
_BRIEF, _HEADER_WORDS = 40, 3
# A bullet, or the end of a sentence, which that of an abbreviation such as `30 ft.` is not.
_PROSE = re.compile(r"^[-•] |[!?:]$|[^\W\d]{4}\.$|\w \w+ \w+\.$")

RULES_COLUMNS = {
    "heading": Column(label="Heading", help="The name of a rule. Blank continues the rule above."),
    "text": Column(
        label="Text",
        required=True,
        help="A paragraph. Start a line with - for a bullet. Lines with | between cells make a grid. "
        "Bold is kept, and dice can be tapped. The name of a setting in {braces} is filled in.",
    ),
    "card": Column(kind="yesno", label="Card", help="yes also makes a rule card."),
}
# `{Price per DC}`.
BRACED = re.compile(r"(?<!\{)\{([^{}\n]{1,80})\}(?!\})")


@dataclass
class OwnRule:
    # Blank for what comes before the first heading.
    heading: str
    place: Place
    texts: list[tuple[Cell, Place]] = field(default_factory=list)
    card: bool = False
    # The cells to the right of a text that is a row of a grid, by its place.
    beside: dict[Place, list[str]] = field(default_factory=dict)
    # The numbers of those cells' columns, by line.
    grid_columns: dict[int, list[int]] = field(default_factory=dict)


def read_own_rules(
    sheet: Sheet, file: str, ledger: Ledger, settled: Settled | None, report: Report
) -> tuple[OwnRule, ...]:
    """Rows under the same heading are one rule, wherever they stand."""
    letters = sum(len(cell.text) for cells in sheet.rows.values() for cell in cells.values())
    if len(sheet.rows) > MAX_ROWS or letters > MAX_LETTERS:
        message = f"This sheet has more than {MAX_ROWS:,} rows, or {MAX_LETTERS:,} letters."
        report.error(
            "too-large", Place(file, sheet.name), message, "Keep the rules that are needed at the table."
        )
        return ()
    rules: dict[str, OwnRule] = {}
    rows = read_records(sheet, RULES_COLUMNS, file, ledger, said := Report(), continues=True) or []
    grids = settled.grids if settled else _grids(sheet, rows)
    report.problems += [it for it in said.problems if not (grids and it.code == "no-header")]
    for row in rows:
        heading, text = row.cells.get("heading"), row.cells.get("text")
        title = " ".join(heading.text.split()) if heading else ""
        rule = rules.setdefault(fold(title), OwnRule(title, row.place("heading")))
        for key in ("heading", "text"):
            cell = sheet.rows.get(row.line, {}).get(row.columns[key])
            if cell and (problem := fault_of(cell)):
                report.problems.append(problem._replace(place=row.place(key)))
        # A cell that is merged down is in each of its rows.
        if text and not _is_merged_from_above(sheet, row):
            rule.texts.append((text, row.place("text")))
        if numbers := grids.get(row.line):
            cells = {n: it for n, it in _shown(sheet, row.line).items() if n in numbers}
            ledger.enter(sheet, "item", {row.line: cells})
            rule.grid_columns[row.line] = numbers
            rule.beside[row.place("text")] = [cells[n].text if n in cells else "" for n in numbers]
        if _wants_card(sheet, row, report):
            rule.card = True
            if not title:
                report.error(
                    "missing-value", row.place("heading"), "A card needs a heading.", "Type one here."
                )
    for rule in rules.values():
        if rule.heading and not rule.texts:
            message = f"The rule {quoted(rule.heading)} has no text, so it is left out."
            report.warning("missing-value", rule.place, message, "Type it in the Text column.")
    return tuple(rule for rule in rules.values() if rule.texts)


def _grids(sheet: Sheet, rows: list[HeadedRow]) -> dict[int, list[int]]:
    """By line, the unheaded columns that carry on from Text. In doubt they are the owner's notes."""
    if not rows:
        return {}
    text = rows[0].columns["text"]
    headed = {n for line, cells in sheet.rows.items() if line < rows[0].line for n in cells}
    headed |= {*rows[0].columns.values(), *sheet.hidden_columns}
    beside = {it.line: [n for n in _shown(sheet, it.line) if n > text and n not in headed] for it in rows}
    found: dict[int, list[int]] = {}

    def may_be_in_grid(row: HeadedRow) -> tuple[str, bool]:
        heading, first = row.cells.get("heading"), sheet.rows.get(row.line, {}).get(text)
        return fold(heading.text if heading else ""), bool(beside[row.line] and first and _is_entry(first))

    for (_, may_be), run in groupby(rows, may_be_in_grid):
        if may_be and len(lines := [it.line for it in run]) > 1:
            grid = [_shown(sheet, line) for line in lines]
            numbers = sorted(n for n in beside[lines[0]] if _is_grid_column([it.get(n) for it in grid]))
            found |= dict.fromkeys(lines, numbers) if numbers else {}
    return found


def _shown(sheet: Sheet, line: int) -> dict[int, Cell]:
    return {n: it for n, it in sheet.rows.get(line, {}).items() if not (it.look.struck or it.concealed)}


def _is_entry(cell: Cell) -> bool:
    return len(cell.text) <= _BRIEF and not _PROSE.search(cell.text)


def _is_grid_column(cells: list[Cell | None]) -> bool:
    """A short header over entries with no private word. Unless it is bold, most are figures or one word."""
    header, *under = filter(None, cells)
    if len(header.text.split()) > _HEADER_WORDS or not under:
        return False
    if not all(map(_is_entry, (header, *under))) or any(is_secret_label(it.text) for it in under):
        return False
    if read_marks([header.text], dict(enumerate(under))) is not None:
        return False
    # One word over another, or words with no capital at their head, may as well be notes.
    takes_words = len(under) > 1 and not header.text[0].islower()
    terse = re.compile(r"\W*\w?\d.*" + (r"|\S+" if takes_words else ""))
    return header.look.bold or 2 * sum(bool(terse.fullmatch(it.text)) for it in under) > len(under)


def _is_merged_from_above(sheet: Sheet, row: HeadedRow) -> bool:
    return row.columns["text"] not in sheet.rows.get(row.line, {})


def _wants_card(sheet: Sheet, row: HeadedRow, report: Report) -> bool:
    if not (cell := sheet.rows.get(row.line, {}).get(row.columns.get("card", 0))):
        return False
    value, _, problem = ColumnReader(RULES_COLUMNS["card"], [cell], sheet).read(cell)
    if problem:
        report.problems.append(problem._replace(place=row.place("card")))
    return bool(value)
