"""The quick reference and the handouts as pages."""

from armsbook.handouts.panels import REFERENCE, Panel, QuickSheet
from armsbook.pages.links import Links, link
from armsbook.pages.page import Page
from armsbook.words import fold

# A longer table would slow the page that a game opens on. Its own page can be searched and sorted.
_MOST_ROWS = 150


def sheet_page(links: Links, sheet: QuickSheet) -> Page:
    game, is_first = links.game, sheet.name == REFERENCE
    anchors = {fold(section.title): anchor for anchor, section in links.rules.items()}

    def more(panel: Panel) -> str:
        """The link to its table, or to its rule in full."""
        if table := game.tables.get(panel.table):
            return links.to_table(table)
        return next((link("index", anchors[it]) for it in map(fold, panel.rules) if it in anchors), "")

    long = {key: len(it.rows) for key, it in game.tables.items() if is_first and len(it.rows) > _MOST_ROWS}
    html = links.render("panels.html", sheet=sheet, more=more, long=long, is_first=is_first)
    titles = "\n".join(panel.title for side in sheet.sides for panel in side.panels if panel.title)
    if is_first:
        return Page("quick-reference", "Rules" if anchors else "Reference", html, titles, way="first")
    return Page(sheet.name, sheet.title, html, titles)
