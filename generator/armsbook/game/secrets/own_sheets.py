"""What is secret on the sheets that hold no items: Rules, Rolls, Formulas, Handouts, Look and Settings."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass

from armsbook.game.look import Public
from armsbook.game.model import Game
from armsbook.game.secrets.asides import public_parts
from armsbook.game.secrets.hidden import is_hidden, is_hidden_row
from armsbook.game.secrets.kept import At, Kept
from armsbook.reading.block import Block, Header
from armsbook.reading.claims import CLAIMS, claimed_as
from armsbook.reading.names import column_names, respelt
from armsbook.reading.secret_marks import is_secret_label, is_secret_name
from armsbook.reading.settled import Layout
from armsbook.reading.sorted_rows import SortedRows
from armsbook.rulebook.load import read_rulebook
from armsbook.words import fold
from armsbook.workbook.cells import Cell, Sheet

# What is said on any row of a rule, a roll or a handout is for all of it.
_IN_GROUPS = ("Rules", "Rolls", "Handouts")


@dataclass
class SheetSecrets(Kept):
    """A column's key is its respelt header."""

    # Which of Armsbook's sheets it is.
    kind: str
    # The first cell of each row, or of the row that it goes on from.
    owners: dict[int, Cell]

    def column(self, key: str) -> dict[int, Cell]:
        number = self.layout.found.get(key)
        return {line: row[number] for line, row in self.every_row.items() if number in row}

    def keep_lines(self, lines: Iterable[int]) -> None:
        super().keep_lines(self.with_the_rest(lines))

    def takes_row(self, line: int, key: str, rest: Cell | None) -> bool:
        """Prose and help can go alone. A rule's grid has no headers."""
        return key not in ("text", "help") and (key != "" or self.kind == "Rules")

    def keep_cell(self, line: int, number: int, rest: Cell | None = None) -> set[At]:
        return set() if line in self.revealed else super().keep_cell(line, number, rest)


def sheet_secrets(sheet: Sheet, game: Game, is_private: bool) -> SheetSecrets | None:
    """None if it is no such sheet. `is_private` says that the whole workbook is."""
    if not (secrets := _laid_out(sheet, game.look.public.get(f"sheet {sheet.name}", Public()))):
        return None
    (block, _, found), in_groups = secrets.layout, secrets.kind in _IN_GROUPS
    for key in found:
        if key == "try":
            secrets.columns.add(key)
            secrets.filled |= {key} if secrets.column(key) else set()
        else:
            cells = dict.fromkeys(block.rows) | secrets.column(key)
            secrets.read_column(key, [block.headers[found[key]].label], cells)
    secrets.lines |= secrets.with_the_rest(secrets.marked)
    secrets.revealed = secrets.with_the_rest(secrets.revealed | secrets.public.lines)
    keep_own_settings(secrets, game, lambda name, value: is_secret_name(name.text, value))
    if in_groups:
        is_secret = is_secret_name if secrets.kind == "Rolls" else is_secret_label
        secrets.keep_lines(line for line, it in secrets.owners.items() if is_private or is_secret(it.text))
    _keep_asides(secrets, "text" if secrets.kind == "Rules" else "help")
    if in_groups:
        # One step of a roll that is out of sight is only tidied away.
        hidden = {line for line in block.rows if is_hidden_row(sheet, line)}
        secrets.keep_lines(hidden & secrets.column(first_key(secrets.kind)).keys())
        for line, cell in secrets.column("text").items():
            if line in hidden or is_hidden(cell):
                secrets.keep_cell(line, found["text"])
    return secrets


def first_key(kind: str) -> str:
    return respelt(CLAIMS.get(kind, ("Setting",))[0])


def _laid_out(sheet: Sheet, public: Public) -> SheetSecrets | None:
    kind = claimed_as(sheet) or "Settings"
    first = first_key(kind)
    lines = (n for n, row in sheet.rows.items() if any(respelt(it.unmarked) == first for it in row.values()))
    if (top := next(lines, None)) is None:
        return None
    headers = {number: Header(cell.unmarked, (cell,)) for number, cell in sheet.rows[top].items()}
    found: dict[str, int] = {}
    for number, header in headers.items():
        key = respelt(header.label)
        found[f"{key} {number}" if key in found or not key else key] = number
    rows = SortedRows({line: row for line, row in sheet.rows.items() if line > top})
    owners, starts, above = dict[int, Cell](), dict[str, int](), None
    for line, row in rows.items.items():
        if above := row.get(found[first], above if kind in (*_IN_GROUPS, "Formulas") else None):
            owners[line] = above
            if kind in _IN_GROUPS and (start := starts.setdefault(fold(above.text), line)) != line:
                rows.continued[line] = start
    layout = Layout(Block(sheet, headers, {top: sheet.rows[top]}, rows.items, {}), rows, found)
    return SheetSecrets(kind, owners, layout=layout, public=public)


def _keep_asides(secrets: SheetSecrets, key: str) -> None:
    texts: dict[str, dict[int, Cell]] = {}
    for line, cell in secrets.column(key).items():
        owner = secrets.owners.get(line)
        texts.setdefault(fold(owner.text) if owner else "", {})[line] = cell
    for line, rest in (it for own in texts.values() for it in public_parts(own)):
        secrets.keep_cell(line, secrets.layout.found[key], rest)


def keep_own_settings(
    secrets: SheetSecrets, game: Game, is_secret: Callable[[Cell, Cell | None], bool]
) -> None:
    """By their names and values. The rules need the settings that they declare."""
    owners, values = secrets.owners if secrets.kind == "Settings" else {}, secrets.column("value")
    if named := {line: it.text for line, it in owners.items() if is_secret(it, values.get(line))}:
        declared = column_names(read_rulebook(game.rule_folder)[0].settings if game.rule_folder else {})
        secrets.keep_lines(line for line, name in named.items() if not declared.find(name))
