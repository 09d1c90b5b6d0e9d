"""A workbook with its secret cells and pictures taken out. Every other cell keeps its address."""

import re
from copy import deepcopy
from dataclasses import replace
from functools import partial
from typing import Any

from armsbook.game.secrets.find import Secrets
from armsbook.game.secrets.kept import Kept, Left
from armsbook.game.secrets.mentions import without_sentences
from armsbook.game.secrets.own_sheets import SheetSecrets, first_key
from armsbook.game.secrets.tables import TableSecrets
from armsbook.game.typed.look import LISTS_OF_COLUMNS
from armsbook.game.typed.named import column_finder, names_listed
from armsbook.language.notation import Dice
from armsbook.reading.settled import Layout, Settled
from armsbook.reading.sorted_rows import SortedRows
from armsbook.rulebook.schema import Column
from armsbook.words import snake
from armsbook.workbook.cells import Cell, Rows, Sheet, Workbook, text_cell


def without(secrets: Secrets) -> tuple[Workbook, Settled]:
    game = secrets.game
    sheets = {sheet.name: sheet for sheet in game.cells.sheets}
    for name, own in secrets.sheets.items():
        sheets[name] = _sheet_without(_own_sheet(own, secrets), own.left(own.columns))
    left = {key: _left_of(it) for key, it in secrets.tables.items()}
    for key, it in secrets.tables.items():
        sheets[it.table.sheet] = _sheet_without(sheets[it.table.sheet], left[key])
    layouts = {
        key: _layout_without(sheets[it.table.sheet], it, left[key]) for key, it in secrets.tables.items()
    }
    taken_out = {key: it.columns for key, it in secrets.tables.items()}
    columns = {key: _public_columns(it) for key, it in secrets.tables.items()}
    inferred = {} if game.rule_folder else _inferred_without(secrets, columns)
    units = game.formulas.sheet_names.units if game.formulas.sheet_names else {}
    grids = {line: numbers for rule in game.own_rules for line, numbers in rule.grid_columns.items()}
    reword = partial(_reworded, secrets)
    settled = Settled(layouts, taken_out, columns, game.ledger.readings, inferred, reword, units, grids)
    return Workbook(game.cells.path, list(sheets.values())), settled


def _reworded(secrets: Secrets, text: str) -> str:
    """A rule file's words. They name an item with its capitals, so that "a sling" is any sling."""

    def tells(sentence: str) -> bool:
        words = re.sub(r"\{\{.*?\}\}|\{%.*?%\}", "", sentence)
        named = (it for it in secrets.named_in(words) if it.values["name"] in words)
        return any(secrets.tables[it.table].is_telling(it) for it in named)

    return without_sentences(text, tells)


def _own_sheet(own: SheetSecrets, secrets: Secrets) -> Sheet:
    """Without what it says of the tables and columns that the players do not have, and what is Public."""
    (block, _, found), rows = own.layout, dict(own.layout.block.sheet.rows)
    settings, values = own.column("setting"), own.column("value")
    for line, row in block.rows.items():
        owner, setting = own.owners.get(line), snake(settings[line].text) if line in settings else ""
        it = secrets.table_called(owner.text) if owner and own.kind in ("Formulas", "Look") else None
        if (it and it.is_gone) or (own.kind, setting) == ("Look", "public"):
            del rows[line]
        elif owner and own.kind in ("Formulas", "Handouts"):
            # A row that went on from a secret one must still say whose it is.
            rows[line] = dict(sorted((row | {found[first_key(own.kind)]: owner}).items()))
        elif it and setting in LISTS_OF_COLUMNS and line in values:
            find = column_finder(it.table)
            names = names_listed(values[line].text, find)
            if len(public := [name for name in names if find(name) not in it.columns]) < len(names):
                cell = text_cell(";".join(public))
                rows[line] = row | {found["value"]: cell} if cell else {}
    return replace(block.sheet, rows=rows)


def _left_of(secrets: Kept) -> Left:
    block, left = secrets.layout.block, secrets.left(secrets.columns)
    numbers = secrets.numbers(secrets.columns)
    # What was merged out from a secret cell is as secret as that cell.
    for top, start, bottom, end in block.sheet.merged:
        if (top, start) in secrets.cells or (start in numbers and start in left.get(top, ())):
            covered = dict.fromkeys((n for n in block.headers if start <= n <= end), left[top][start])
            lines = range(top, min(bottom, max(left)) + 1)
            left |= {line: covered | left[line] for line in lines if line in block.rows}
    return left


def _rows_without(rows: Rows, left: Left) -> Rows:
    kept = ((line, _row_without(row, left[line]) if line in left else row) for line, row in rows.items())
    return {line: row for line, row in kept if row}


def _row_without(row: dict[int, Cell], left: dict[int, Cell | None]) -> dict[int, Cell]:
    if left.keys().isdisjoint(row):
        return row
    return {n: rest for n, cell in row.items() if (rest := left.get(n, cell))}


def _sheet_without(sheet: Sheet, left: Left) -> Sheet:
    pictures = {at: data for at, data in sheet.pictures.items() if at[1] not in left.get(at[0], ())}
    return replace(sheet, rows=_rows_without(sheet.rows, left), pictures=pictures, comments={})


def _layout_without(sheet: Sheet, secrets: Kept, left: Left) -> Layout:
    (block, rows, found), numbers = secrets.layout, secrets.numbers(secrets.columns)
    headers = {number: it for number, it in block.headers.items() if number not in numbers}
    header_rows, under, around = (
        _rows_without(it, left) for it in (block.header_rows, block.rows, block.around)
    )
    every = around | under
    items, notes, repeated, empty = (
        {line: every[line] for line in it if line in every}
        for it in (rows.items, rows.notes, rows.repeated, rows.empty)
    )
    # Under a secret heading items have no group. One in a secret column was only a remark.
    headings = {
        line: "-" if line in secrets.lines else text
        for line, text in rows.headings.items()
        if line in rows.repeated or line in secrets.lines or numbers.isdisjoint(block.sheet.rows[line])
    }
    headings = headings if headings.keys() & every.keys() else {}
    continued = {line: first for line, first in rows.continued.items() if line in items}
    return Layout(
        replace(block, sheet=sheet, headers=headers, header_rows=header_rows, rows=under, around=around),
        SortedRows(items, headings, notes, repeated, empty, continued=continued),
        {key: number for key, number in found.items() if key not in secrets.columns},
    )


def _public_columns(secrets: TableSecrets) -> dict[str, Column]:
    """They keep their kinds, so that a formula means the same in both copies."""
    columns = {key: secrets.table.columns[key] for key in secrets.layout.found if key not in secrets.columns}
    tagged = {key: {"tags": _public_tags(secrets, key)} for key, it in columns.items() if it.tags}
    return {key: it.model_copy(update=tagged.get(key)) for key, it in columns.items()}


def _public_tags(secrets: TableSecrets, key: str) -> list[str]:
    """The words that follow dice, as in `1d8 fire`."""
    number, rows = secrets.layout.found[key], secrets.table.rows
    shown = (it for it in rows if it.line not in secrets.lines and (it.line, number) not in secrets.cells)
    return sorted({tag for row in shown if isinstance(dice := row.values[key], Dice) for tag in dice.tags})


def _inferred_without(secrets: Secrets, columns: dict[str, dict[str, Column]]) -> dict[str, Any]:
    inferred = deepcopy(secrets.game.inferred)
    for key in inferred["tables"].keys() & secrets.tables.keys():
        it, declared = secrets.tables[key], inferred["tables"][key]["columns"]
        for name, column in list(declared.items()):
            if name in it.columns:
                del declared[name]
            elif isinstance(column, dict) and "tags" in column:
                column["tags"] = columns[key][name].tags if name in columns[key] else []
        if it.is_gone:
            del inferred["tables"][key]
    return inferred
