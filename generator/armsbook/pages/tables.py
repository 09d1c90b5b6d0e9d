"""A table's page: its rows to sort and filter, and what each row opens."""

import json
from typing import NamedTuple

from armsbook.game.derive import Explainer
from armsbook.game.model import Game, Table
from armsbook.game.random_tables import random_table
from armsbook.handouts.document import Card, Entry, Tap
from armsbook.handouts.tables import ShownTable
from armsbook.language.values import Row, is_number
from armsbook.language.working import Working
from armsbook.pages.filters import filters_of
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page
from armsbook.pages.sorting import ranks
from armsbook.pages.wordy import wordy_columns
from armsbook.problems import Report
from armsbook.rulebook import schema

# A longer table shows this many rows at a time, and loads what they open in batches of as many.
BATCH = 100
# A column with a longer cell than this wraps.
_SHORT = 22
# Search shows this much of a row. The table's own filter looks at all of it.
_FOUND = 600
_FOUND_IN_LONG_TABLE = 80


class ColumnHead(NamedTuple):
    key: str
    label: str
    # number, long, short, or which for the column that names an item's rows.
    shape: str
    ranks: str


class OpenedRow(NamedTuple):
    """One row of an opened item."""

    title: str
    facts: list[Entry]
    working: Working


class OpenedItem(NamedTuple):
    row: Row
    cards: list[Card]
    parts: list[OpenedRow]


def table_page(links: Links, table: Table, report: Report) -> Page:
    game, name, shown = links.game, links.table_name(table), links.handouts.tables[table.key]
    table, keys = shown.table, shown.keys
    grid = shown.grid(keys)
    # The group column may have become headings.
    columns = keys if len(grid.header) == len(keys) else [key for key in keys if key != "group"]
    explainer = Explainer(game)
    items = [item_of(links, table, row, keys, explainer) for row in table.items]
    long = len(table.rows) > BATCH
    batches = [items[start : start + BATCH] for start in range(0, len(items), BATCH)]
    opened = [links.render("items.html", table=table, items=batch) for batch in batches]
    html = links.render(
        "table.html",
        table=table,
        tap=_tap(game, table),
        headings=[_heading(table, key) for key in columns],
        filters=filters_of(links, shown, report),
        wordy=wordy_columns(grid),
        lines=list(zip(table.rows, grid.rows, strict=True)),
        cards={item.row: item.cards[0] for item in items if item.cards},
        groups={table.rows[at]: title for at, title in grid.groups},
        explained=_explained(table, columns),
        batch=BATCH,
        batch_of={row: at for at, batch in enumerate(batches) for item in batch for row in item.row.parts},
        scripts=name if long else "",
        opened="" if long else "".join(opened),
    )
    scripts = [
        (f"{name}.{at}.js", f"Armsbook.addItems({json.dumps(text)});\n") for at, text in enumerate(opened)
    ]
    found = [findable(shown, row, _FOUND_IN_LONG_TABLE if long else _FOUND) for row in table.items]
    about = "\n".join([table.declared.help, *table.notes, " · ".join(grid.header[1:])])
    return Page(name, table.title, html, about, found, scripts if long else (), "tables")


def _tap(game: Game, table: Table) -> Tap | None:
    """Rolls on a random table."""
    found, action = random_table(table), game.program.actions.get(table.key)
    return Tap(str(found.dice), table.key) if found and action and not action.inputs else None


def item_of(links: Links, table: Table, item: Row, seen: list[str], explainer: Explainer) -> OpenedItem:
    """Its cards, its working, and the columns that are not among those `seen` already."""
    cards, part = links.cards_of(item), table.declared.part
    keys = [key for key in table.keys if key not in ("name", "copies", *(seen if cards else ()))]
    shown = links.handouts.tables[table.key]
    parts = [
        OpenedRow(
            table.text(row, part) if part and len(item.parts) > 1 else "",
            [shown.entry(row, key) for key in keys if shown.text(row, key)],
            explainer.working(row),
        )
        for row in item.parts
    ]
    return OpenedItem(item, cards, parts)


def findable(shown: ShownTable, item: Row, limit: int = _FOUND) -> Findable:
    """Found by its name and by the words in its cells. Nobody searches for a bare number."""
    cells = (
        shown.text(row, key)
        for row in item.parts
        for key in shown.table.columns
        if key not in ("name", "origin") and not isinstance(row.values[key], bool | int)
    )
    text = " · ".join(dict.fromkeys(filter(None, cells)))
    return Findable(item.anchor, item.label, text if len(text) <= limit else text[:limit] + "…")


def _heading(table: Table, key: str) -> ColumnHead:
    values = [row.values.get(key) for row in table.rows]
    if key == table.declared.part:
        shape = "which"
    elif any(len(table.text(row, key)) > _SHORT for row in table.rows):
        shape = "long"
    elif 2 * sum(map(is_number, values)) > sum(value is not None for value in values):
        shape = "number"
    else:
        shape = "short"
    return ColumnHead(key, table.heading(key).label, shape, ranks(table, key))


def _explained(table: Table, keys: list[str]) -> list[tuple[schema.Column | schema.StepRule, str]]:
    """A typed column's `help` is for whoever fills it in. It is shown only where none has a `means`."""
    for_readers = any(column.means for column in table.columns.values())
    headings = [table.heading(key) for key in keys if key not in ("name", "notes", "origin", "group")]
    texts = [it.means if for_readers and isinstance(it, schema.Column) else it.help for it in headings]
    return [(heading, text) for heading, text in zip(headings, texts, strict=True) if text]
