"""What each page's file is called, and the links between a game's pages."""

import re
from collections.abc import Collection, Iterable
from functools import cached_property
from urllib.parse import quote

from armsbook.game.model import Table
from armsbook.handouts.collect import Handouts
from armsbook.handouts.document import Card, Section
from armsbook.handouts.kit import pack_names
from armsbook.handouts.stamp import digest
from armsbook.language.values import Row
from armsbook.pages.page import render
from armsbook.words import slug

# Windows allows no file or folder one of these names.
_DEVICES = {"con", "prn", "aux", "nul", *(f"{port}{digit}" for port in ("com", "lpt") for digit in range(10))}
_SITE_FOLDERS = {"assets", "manual", "print", "search", "templates", *_DEVICES}
_GAME_PAGES = {"index", "readme", "audit", "changes", "comparison", "party", "roller", "sources", *_DEVICES}
# With a number and an ending, this many bytes still make a file's name.
_LONGEST = 100
# What each download is called, by how its name ends, in the order that they are offered.
_DOWNLOADS = {
    "cards.pdf": "Cards",
    "all-cards.pdf": "All cards",
    "reference.pdf": "Quick reference",
    "phone.pdf": "All of it, for a phone",
    "rules.pdf": "Rules in full",
    "party.pdf": "Party cards",
    "foes.pdf": "Foes",
    "encounters.pdf": "Encounter sheets",
    "changed.pdf": "Changed cards",
    "images.zip": "Card pictures",
}


def folder_of(game_id: str) -> str:
    """No game's id has an underscore, so this cannot be another game's folder."""
    return f"{game_id}_game" if game_id in _SITE_FOLDERS else game_id


def file_names(wanted: Iterable[str], taken: Iterable[str]) -> dict[str, str]:
    """A name for each that every file system allows and tells apart."""
    names, used = dict[str, str](), set(taken)
    for text in wanted:
        name = stem = re.sub(r"[^\w-]", "-", text.lower()).encode()[:_LONGEST].decode(errors="ignore")
        number = 1
        while name in used:
            number += 1
            name = f"{stem}-{number}"
        used.add(name)
        names[text] = name
    return names


class Links:
    """Where each table, row, card, rule and download of one game is."""

    def __init__(self, handouts: Handouts, downloads: Collection[str] = ()) -> None:
        self.handouts, self.game = handouts, handouts.game
        titles = _DOWNLOADS | {f"{sheet.name}.pdf": sheet.title for sheet in handouts.sheets}
        # The title of each file that is made, but for players' packs, which are on their characters' pages.
        self.downloads = {name: titles[it] for it in titles if (name := f"{self.game.id}-{it}") in downloads}
        packs = {player: f"{self.game.id}-{it}.pdf" for player, it in pack_names(handouts.party).items()}
        # The file of each player's own cards, if it is made.
        self.packs = {player: name for player, name in packs.items() if name in downloads}
        tables = self.game.tables.values()
        self.tables = [table for table in tables if not table.declared.characters]
        self.characters = [
            (table, row) for table in tables if table.declared.characters for row in table.items
        ]
        wanted = [table.key for table in self.tables] + [_character(row) for _, row in self.characters]
        taken = {*_GAME_PAGES, "quick-reference", *(sheet.name for sheet in handouts.sheets[1:])}
        self._names = file_names(wanted, taken | ({"fight"} if self.game.program.fight else set()))

    def render(self, template: str, **values: object) -> str:
        return render(template, game=self.game, links=self, **values)

    @cached_property
    def rules(self) -> dict[str, Section]:
        """The rules in full, by their anchors."""
        sections = [(slug(section.title), section) for section in self.handouts.rules]
        anchors = file_names((name for name, _ in sections), ())
        return {anchors.pop(name, f"{name}_{at}"): section for at, (name, section) in enumerate(sections)}

    def table_name(self, table: Table) -> str:
        return "party" if table.declared.characters else self._names[table.key]

    def character_name(self, row: Row) -> str:
        return self._names[_character(row.parts[0])]

    def to_table(self, table: Table) -> str:
        return link(self.table_name(table))

    def to_row(self, row: Row) -> str:
        table = self.game.tables[row.table]
        if table.declared.characters:
            return link(self.character_name(row))
        return link(self.table_name(table), row.anchor)

    def lasting_link(self, item: Row) -> str:
        """From its table's page. It still leads to the item after an edit of what tells it from namesakes."""
        place = self.namesakes.get(item)
        return f"{f'?card={quote(place)}' if place else ''}#{quote(item.anchor)}"

    @cached_property
    def namesakes(self) -> dict[Row, str]:
        """The place of each row among those of its name, for card-links.js."""
        places: dict[Row, str] = {}
        for table in self.tables:
            named: dict[str, list[Row]] = {}
            for item in table.items:
                named.setdefault(slug(item.values["name"]), []).append(item)
            for name, items in named.items():
                if items[1:]:
                    stamp = digest(sorted(item.anchor for item in items), 4)
                    for number, item in enumerate(items, 1):
                        places |= dict.fromkeys(item.parts, f"{name}.{number}.{len(items)}.{stamp}")
        return places

    def name_of(self, row: Row) -> str:
        """Its item's label, and which part it is if there are several."""
        table = self.game.tables[row.table]
        part = table.text(row, table.declared.part) if table.declared.part and len(row.parts) > 1 else ""
        return f"{row.label} ({part})" if part else row.label

    def cards_of(self, item: Row) -> list[Card]:
        return [card for row in item.parts for card in self._cards.get((row.table, row.anchor), [])]

    @cached_property
    def _cards(self) -> dict[tuple[str, str], list[Card]]:
        cards: dict[tuple[str, str], list[Card]] = {}
        for card in (*self.handouts.cards, *self.handouts.party):
            cards.setdefault((card.table, card.id.split("/")[1]), []).append(card)
        return cards


def link(name: str, anchor: str = "") -> str:
    return f"{quote(name)}.html" + (f"#{quote(anchor, safe='=')}" if anchor else "")


def _character(row: Row) -> str:
    return f"{row.table}-{row.anchor}"
