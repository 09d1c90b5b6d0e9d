"""The pages of those who fight: the party, each of its characters, and the foes."""

from armsbook.game.derive import Explainer
from armsbook.pages.links import Links, link
from armsbook.pages.page import Findable, Page, text_of
from armsbook.pages.tables import findable, item_of
from armsbook.words import slug


def party_page(links: Links) -> Page | None:
    if not (tables := list({table.key: table for table, _ in links.characters}.values())):
        return None
    title = tables[0].title if len(tables) == 1 else "Party"
    about = " ".join(table.declared.help for table in tables)
    return Page("party", title, links.render("party.html", title=title), about, way="tables")


def character_pages(links: Links) -> list[Page]:
    program, pages, explainer = links.game.program, [], Explainer(links.game)
    for table, row in links.characters:
        fills = table.key in program.fighters and program.actions
        roller = link("roller", f"character={row.anchor}") if fills else ""
        item = item_of(links, table, row, [], explainer)
        html = links.render("character.html", table=table, item=item, roller=roller)
        about = findable(links.handouts.tables[table.key], row).text
        pages.append(Page(links.character_name(row), row.label, html, about, way="party"))
    return pages


def foes_page(links: Links) -> Page | None:
    """A table that is itself called Foes keeps this address, and its rows open their blocks."""
    if not (foes := links.handouts.foes) or "foes" in links.game.tables:
        return None
    cards = {f"{slug(card.table)}-{card.id.partition('/')[2]}": card for card in foes}
    found = [Findable(anchor, card.title, text_of(card.blocks)) for anchor, card in cards.items()]
    return Page("foes", "Foes", links.render("foes.html", cards=cards), "Stat blocks.", found, way="tables")
