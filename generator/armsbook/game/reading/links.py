"""Cells that name an item of another table."""

from collections import defaultdict
from collections.abc import Collection
from functools import cache

from armsbook.game import model
from armsbook.language.lookup import find_item
from armsbook.language.values import Row
from armsbook.problems import Place, Refusal, Report
from armsbook.words import fold


class _Finder:
    def __init__(self, keys: tuple[str, ...], contents: model.Contents, unread: Collection[str]) -> None:
        tables = [contents.tables[key] for key in keys if key in contents.tables]
        self.items = [item for table in tables for item in table.items]
        self.named: dict[str, list[Row]] = defaultdict(list)
        for item in self.items:
            for text in {fold(item.label), fold(item.values["name"])}:
                self.named[text].append(item)
        self.refused: dict[str, Refusal] = {}
        # A table that could not be read has had its own error.
        self.quiet = any(key in unread for key in keys)

    def find(self, text: str, place: Place, report: Report) -> Row | None:
        if text not in self.refused:
            try:
                return find_item(text, self.named.get(fold(text)) or self.items)
            except Refusal as refused:
                self.refused[text] = refused
        if not self.quiet:
            report.add(self.refused[text], place)
        return None


def link_rows(contents: model.Contents, unread: Collection[str], report: Report) -> None:
    """Replaces each name in a `row` column or setting with the item that it names."""
    finder_for = cache(lambda keys: _Finder(keys, contents, unread))
    for table in contents.tables.values():
        for key, column in table.columns.items():
            if column.kind == "row":
                for row in table.rows:
                    if text := row.values[key]:
                        finder = finder_for(tuple(column.table))
                        item = finder.find(text, table.place(row, key), Report() if column.loose else report)
                        row.values[key] = item or (text if column.loose else None)
                        row.broken |= item.broken if item else not column.loose
    for setting in contents.settings.values():
        if setting.declared.kind == "row" and setting.value:
            finder = finder_for(tuple(setting.declared.table))
            setting.value = finder.find(setting.value, setting.place, report)
