"""Finding the item that a person named."""

from collections.abc import Iterable

from armsbook.language.values import Row
from armsbook.problems import refusal
from armsbook.words import fold, quoted, suggest


def items_named(text: str, rows: Iterable[Row]) -> list[Row]:
    """The first row of each item that has this name or label."""
    wanted = fold(text)
    return [
        row for row in rows if row.parts[0] is row and wanted in (fold(row.label), fold(row.values["name"]))
    ]


def find_item(text: str, rows: Iterable[Row]) -> Row:
    """The first row of the one item that has this name or label."""
    rows = list(rows)
    found = items_named(text, rows)
    if len(found) == 1:
        return found[0]
    if found:
        labels = "; ".join(row.label for row in found)
        raise refusal("ambiguous-row", f"Several items are called {quoted(text)}.", f"Type one of: {labels}")
    labels = "; ".join(
        dict.fromkeys(row.label for row in rows if fold(text) and fold(text) in fold(row.label))
    )
    fix = suggest(text, (row.label for row in rows))
    if labels and not fix.startswith("Did") and len(labels) < 200:
        fix = f"Did you mean one of these? {labels}"
    raise refusal("unknown-row", f"Nothing is called {quoted(text)}.", fix)
