"""The one message that says what was kept from the players, and how to publish it."""

from collections.abc import Mapping

from armsbook.game.model import Game
from armsbook.game.secrets.own_sheets import SheetSecrets
from armsbook.game.secrets.tables import TableSecrets
from armsbook.language.values import Row
from armsbook.problems import Place, Problem
from armsbook.reading.claims import claimed_sheet
from armsbook.reading.names import listed, respelt, rows_listed
from armsbook.reading.secret_marks import is_plain_mark, marks_rows
from armsbook.words import quoted
from armsbook.workbook.cells import address, letter

_EVERYTHING = "Everything here is private, so the players get nothing"


def kept_back(
    game: Game,
    tables: Mapping[str, TableSecrets],
    sheets: Mapping[str, SheetSecrets],
    private_name: str,
    is_everything: bool,
) -> list[Problem]:
    # That a fight's foes and encounters are secret is no news.
    news = [it for it in tables.values() if it.any and not (it.is_whole and it.table.declared.for_fights)]
    own = [it for it in sheets.values() if it.lines or it.cells]
    if private_name:
        whose = f"Its name, {quoted(private_name)}, says that this is private, so "
        what = "none of it" if is_everything else "only what you have published"
        message = f"{whose}the players get {what}. The game master's copy has it all."
        fix = "To publish it, rename it" + _or_on_look(game, ("", "yes"))
    elif news or own:
        parts = [*map(_of_table, news), *map(_of_sheet, own)]
        start = _EVERYTHING if is_everything else "Kept from the players"
        message = f"{start}: {'; '.join(parts)}. The game master's copy has it all."
        # What was marked in so many words is the least likely to be a surprise.
        first = min(news, key=lambda it: it.lines <= it.marked and not (it.filled or it.cells), default=None)
        fix = _publishing_of(first, game) if first else _publishing_of_sheet(own[0])
    else:
        return []
    return [Problem("note", "kept-back", Place(game.workbook.name), message, fix, everywhere=True)]


def _of_table(secrets: TableSecrets) -> str:
    table = secrets.table
    if secrets.is_whole:
        return f"all of {quoted(table.title)}"
    labels = [quoted(table.heading(key).label) for key in table.keys if key in secrets.filled]
    off = [quoted(table.heading(key).label) for key in table.keys if key in secrets.left_off]
    kept = [
        f"the column{'s' * (len(labels) > 1)} {listed(labels)}" * bool(labels),
        rows_listed(sorted(secrets.lines)) * bool(secrets.lines),
        f"what is private in {listed(address(*at) for at in sorted(secrets.cells))}" * bool(secrets.cells),
        f"the hidden {listed(off)}, which the rules still use and their working shows" * bool(off),
    ]
    return f"in {table.title}, {', and '.join(filter(None, kept))}"


def _of_sheet(secrets: SheetSecrets) -> str:
    return f"in {secrets.layout.block.sheet.name}, {rows_listed(_lines_of(secrets))}"


def _lines_of(secrets: SheetSecrets) -> list[int]:
    return sorted(secrets.lines | {line for line, _ in secrets.cells})


def _publishing_of(secrets: TableSecrets, game: Game) -> str:
    table, found = secrets.table, secrets.layout.found
    in_cells = {key for key, number in found.items() if any(at[1] == number for at in secrets.cells)}
    keys = [key for key in table.keys if key in secrets.filled | secrets.left_off | in_cells]
    if secrets.is_whole and secrets.is_private:
        return f"To publish {quoted(table.title)}, rename it" + _or_on_look(game, (table.title, "yes"))
    if keys:
        label = table.heading(keys[0]).label
        if secrets.layout.block.sheet.separator:
            return f"To publish {quoted(label)}, reword it in {secrets.place(keys[0]).cell}."
        return f"To publish {quoted(label)}, {on_look(game, (table.title, label))}."
    row = min(secrets.rows, key=lambda it: it.line in secrets.marked, default=None)
    if not row:
        return f"To publish it, {on_look(game, (table.title, 'yes'))}."
    return f"To publish {quoted(row.label)}, {publishing_step(secrets, row, game)}."


def publishing_step(secrets: TableSecrets, row: Row, game: Game) -> str:
    """What to type, and where, to let the players know of a secret row."""
    table, row = secrets.table, row.parts[0]
    if key := mark_column(secrets, row):
        label = table.heading(key).label
        if row.line in secrets.marked and not is_plain_mark(label):
            return f"change {table.sheet} › {row.cell(key)}, under {quoted(label)}"
        return f"type no in {table.sheet} › {row.cell(key)}"
    if row.line in secrets.marked or secrets.layout.block.sheet.separator:
        return f"head a column of {table.sheet} Secret, and type no under it in row {row.line}"
    return on_look(game, (table.title, row.label))


def mark_column(secrets: TableSecrets, row: Row) -> str | None:
    """The key of the column that makes a row secret, or could make it public."""
    labels = {key: secrets.table.heading(key).label for key in secrets.layout.found if key in secrets.columns}
    keys = [key for key, label in labels.items() if marks_rows(label)]
    keys += [key for key, label in labels.items() if is_plain_mark(label) and key not in secrets.filled]
    return next(iter([*keys, *labels] if row.line in secrets.marked else keys), None)


def _publishing_of_sheet(secrets: SheetSecrets) -> str:
    line, name = _lines_of(secrets)[0], secrets.layout.block.sheet.name
    if number := next((n for label, n in secrets.layout.found.items() if marks_rows(label)), None):
        return f"To publish row {line}, type no in {name} › {address(line, number)}."
    return f"To publish row {line}, head a column of {name} Secret, and type no under it."


def _or_on_look(game: Game, row: tuple[str, str]) -> str:
    return "." if game.cells.sheets[0].separator else f", or {on_look(game, row)}."


def on_look(game: Game, row: tuple[str, str]) -> str:
    """The row's Table and Value."""
    typed = {"table": row[0], "setting": "Public", "value": row[1]}
    numbers, line, first = dict(zip(typed, (1, 2, 3), strict=True)), 2, ""
    if sheet := claimed_sheet(game.cells, "Look"):
        headed = ({respelt(it.unmarked): n for n, it in cells.items()} for cells in sheet.rows.values())
        numbers, line = next(it for it in headed if typed.keys() <= it.keys()), max(sheet.rows) + 1
    else:
        first = "add a sheet named Look, headed Table, Setting and Value, and "
    steps = (f"{quoted(text)} in {letter(numbers[key])}{line}" for key, text in typed.items() if text)
    return f"{first}on {sheet.name if sheet else 'it'} type {listed(steps)}"
