"""Something public that rests on a secret is a problem at its cell."""

import re
from collections.abc import Iterable, Iterator
from itertools import product

from armsbook.game.model import Game
from armsbook.game.own_rules import BRACED
from armsbook.game.secrets.find import Secrets
from armsbook.game.secrets.kept import line_of
from armsbook.game.secrets.telling import mark_column, on_look, publishing_step
from armsbook.language.program import Node
from armsbook.language.values import Row, Value, show
from armsbook.problems import Place, Problem, Report
from armsbook.reading.names import column_names
from armsbook.rulebook.schema import listed_key
from armsbook.words import quoted

CODE = "needs-secret"


def check_reliance(secrets: Secrets, report: Report) -> None:
    """What can be told from the whole game."""
    _check_cells(secrets, report)
    _check_links(secrets, report)
    _check_rule_files(secrets, report)
    _check_written(secrets, report)
    _check_own_rules(secrets, report)


def _make_public(secrets: Secrets, row: Row) -> str:
    step = publishing_step(secrets.tables[row.table], row, secrets.game)
    return f"let the players know of {quoted(row.label)}: {step}"


def _check_cells(secrets: Secrets, report: Report) -> None:
    """Without such a cell, a rule would give the players a wrong number."""
    for name, it in secrets.tables.items():
        for key, number in it.layout.found.items():
            lines = [line for line, n in it.cells if n == number and line not in it.lines]
            if lines and key not in it.columns and (name, key) in secrets.needed():
                message = (
                    "The rules need this cell, but it is hidden, struck out or worked out from a secret."
                )
                step = on_look(secrets.game, (it.table.title, it.table.heading(key).label))
                fix = f"Type its value plainly. Or, to publish it, {step}."
                report.error(CODE, it.place(key, min(lines)), message, fix)


def _check_links(secrets: Secrets, report: Report) -> None:
    def check(values: Iterable[Value], place: Place, otherwise: str = "") -> None:
        if named := next((it for it in values if isinstance(it, Row) and it in secrets.rows), None):
            message = f"{quoted(named.label)} is secret, but the players would see it here."
            report.error(
                CODE, place, message, f"Choose another, or {otherwise}{_make_public(secrets, named)}."
            )

    for it in secrets.tables.values():
        keys = [key for key, own in it.table.columns.items() if own.kind == "row" and key not in it.columns]
        for row, key in product(it.table.rows, keys):
            if row.line not in it.lines:
                listed = row.values.get(listed_key(key)) or [row.values[key]]
                check(listed, it.table.place(row, key), "make this row secret too, or ")
    for setting in secrets.game.settings.values():
        check([setting.value], setting.place)


def _check_rule_files(secrets: Secrets, report: Report) -> None:
    game = secrets.game
    public = {key for name, table in game.all_tables.items() for key in _public_keys(secrets, name)}
    for name, it in secrets.tables.items():
        for key in sorted(it.columns):
            for label, node, table in _public_formulas(secrets):
                by_field = key not in public and any(n.op == "field" and n.data == key for n in node.walk())
                if by_field or (table == name and key in node.names()):
                    message = f"This column is secret, but {quoted(label)} is worked out from it, and is not."
                    fix = "To publish the column, give it another header. Or take it out of that formula."
                    report.error(CODE, it.place(key), message, fix)
                    break


def _check_written(secrets: Secrets, report: Report) -> None:
    """The Formulas and Rolls sheets."""
    game, told = secrets.game, set[Place]()
    for formula in game.formulas.written:
        if formula.place in told or secrets.holds(formula.place):
            continue
        columns = (
            game.all_tables[table].heading(key).label
            for table, key in sorted(formula.uses.columns)
            if table in secrets.tables and key in secrets.tables[table].columns
        )
        settings = (game.settings[key] for key in sorted(formula.uses.settings))
        used = [*columns, *(it.declared.label for it in settings if secrets.holds(it.place))]
        used += [row.label for row in _rows_quoted_at(formula.place, secrets)]
        searched = [it for key in sorted(formula.uses.spans) if (it := secrets.tables.get(key)) and it.rows]
        if used:
            message = (
                f"This uses {quoted(used[0])}, which is secret, and the players would see what it gives."
            )
            own = f"call it {quoted(f'GM {formula.label}')}" if formula.table else "type yes under Secret"
            fix = f"To keep this secret too, {own}. If that is no secret, name it in a Public row on Look."
            report.error(CODE, formula.place, message, fix)
        elif searched and not formula.table:
            message = f"Without the secret rows of {searched[0].table.title}, this would give a wrong answer."
            report.error(CODE, formula.place, message, "Make the roll secret too: type yes under Secret.")
        told |= {formula.place} if used or searched else set()


def _check_own_rules(secrets: Secrets, report: Report) -> None:
    settings = secrets.game.settings
    hidden = column_names({key: it.declared for key, it in settings.items() if secrets.holds(it.place)})
    for cell, place in (text for rule in secrets.game.own_rules for text in rule.texts):
        name = next(filter(hidden.find, BRACED.findall(cell.text)), None)
        if name and not secrets.holds(place):
            message = f"The setting {quoted(name)} is secret, but the players would see it here."
            report.error(CODE, place, message, "Do without it, or type yes under Secret for this rule too.")


def _rows_quoted_at(place: Place, secrets: Secrets) -> list[Row]:
    cell = secrets.sheets[place.sheet or ""].column("formula").get(line_of(place))
    texts = re.findall(r'["“]([^"”]*)["”]', cell.formula or cell.text) if cell else []
    return [row for text in texts for row in (secrets.called(text), *secrets.surely_in(text)) if row]


def _public_keys(secrets: Secrets, name: str) -> set[str]:
    table, hidden = secrets.game.all_tables[name], secrets.tables.get(name)
    return {*table.columns, *table.declared.derived} - (hidden.columns if hidden else set())


def _public_formulas(secrets: Secrets) -> Iterator[tuple[str, Node, str]]:
    """Those in rule files, each with its label and the key of its table."""
    game = secrets.game
    for name, steps in game.formulas.derived.items() if game.rule_folder else ():
        keys = _public_keys(secrets, name) - {it.key for it in game.formulas.written if it.table == name}
        yield from ((it.label, it.node, name) for it in steps if it.key in keys)
    for key in (*game.rules.actions, *game.rules.formulas):
        procedure = game.program.procedures[key]
        yield from ((procedure.title, step.node, "") for step in procedure.steps)


def as_reliance(problem: Problem, secrets: Secrets) -> Problem:
    """An error that the game has only once its secrets are taken out."""
    place, fix = problem.place, "Make this secret too, or do not use the secret here."
    if (row := next(secrets.named_in(problem.message), None)) and not place.cell:
        it = secrets.tables[row.table]
        place = it.table.place(row, mark_column(it, row) or "name")
        fix = f"Change {problem.place}, or {_make_public(secrets, row)}."
    message = f"The players' copy cannot be made without a secret. {problem.message}"
    return Problem("error", CODE, place, message, fix)


def check_agreement(secrets: Secrets, players: Game, report: Report) -> None:
    """Players get every public row and setting, with the game master's own figures."""
    for key, setting in players.settings.items():
        own = secrets.game.settings[key]
        if own.place.cell and not setting.place.cell:
            message = "The game's rules use this setting, so it cannot be secret."
            report.error(CODE, own.place, message, "Clear its Secret cell.")
    for name in secrets.tables.keys() & players.all_tables.keys():
        it, theirs = secrets.tables[name], players.all_tables[name]
        rows = {row.line: row for row in theirs.rows}
        for row in (row for row in it.table.rows if row.line not in it.lines and row.line not in rows):
            if not it.numbers(it.columns) >= it.every_row[row.line].keys():
                message = "This row names an item by what tells it from a secret one of the same name."
                report.error(CODE, it.table.place(row), message, "Give the secret item a name of its own.")
        pairs = [(row, rows[row.line].values) for row in it.table.rows if row.line in rows]
        for key in (key for key in theirs.declared.derived if key not in it.columns):
            changed = (row for row, others in pairs if _differ(row.values.get(key), others.get(key)))
            if first := next(changed, None):
                _report_figure(secrets, first, key, report)


def _report_figure(secrets: Secrets, row: Row, key: str, report: Report) -> None:
    table = secrets.game.all_tables[row.table]
    message = f"{table.heading(key).label} of {quoted(row.label)} is worked out from a secret row."
    fix = "Make this row secret too, or let the players know of that one."
    written = (it.place for it in secrets.game.formulas.written if (it.table, it.key) == (row.table, key))
    if place := next(written, None):
        fix = f"To keep this column secret too, call it {quoted(f'GM {table.heading(key).label}')}."
    report.error(CODE, place or table.place(row), message, fix)


def _differ(ours: Value, theirs: Value) -> bool:
    return ours is not theirs and _alike(ours) != _alike(theirs)


def _alike(value: Value) -> object:
    if isinstance(value, Row):
        return value.table, value.line
    return list(map(_alike, value)) if type(value) is tuple else show(value)
