"""One game's pages as plain files, ready for MkDocs."""

from collections.abc import Sequence
from typing import NamedTuple, get_args

from armsbook.handouts.collect import Handouts
from armsbook.handouts.stamp import digest
from armsbook.pages.audit import audit_page
from armsbook.pages.changes import changes_page, what_if_page
from armsbook.pages.comparison import comparison_page
from armsbook.pages.links import Links, folder_of
from armsbook.pages.look import accent_style, icon_credit, look_files
from armsbook.pages.page import Page, Way, markdown_of
from armsbook.pages.panels import sheet_page
from armsbook.pages.party import character_pages, foes_page, party_page
from armsbook.pages.play import fight_page, roller_page
from armsbook.pages.reference import reference_page
from armsbook.pages.roller_data import roller_script
from armsbook.pages.sources import sources_page
from armsbook.pages.tables import table_page
from armsbook.problems import Report

# A wide screen has room in the bar for this many letters of tables' names, counting the gaps.
_ROOM = 64


class StagedGame(NamedTuple):
    folder: str
    title: str
    # The game master typed that title.
    is_named: bool
    # A stamp of all that its pages say and roll.
    edition: str
    # By their paths under docs, as is the logo, if it has one.
    files: dict[str, bytes]
    logo: str
    accent_style: str
    # Its entry on the home page.
    html: str
    # A stamp of what each download is made from, by its path in the site.
    downloads: dict[str, str]


def draft_game(
    handouts: Handouts, downloads: Sequence[str], report: Report, with_audit: bool = True
) -> StagedGame:
    """`downloads` are files in the print folder."""
    game, links, folder = handouts.game, Links(handouts, downloads), folder_of(handouts.game.id)
    pages, rules, version = _pages(links, report, with_audit), roller_script(game), handouts.version
    edition = digest([version, rules, [(page.html, page.scripts) for page in pages]], 10)
    logo, marks = f"pictures/{handouts.logo.name}" if handouts.logo else "", game.look.origin_marks
    ways = {way: [page for page in pages if page.way == way] for way in get_args(Way)}
    frame: dict[str, object] = {"ways": ways, "logo": logo, "version": version, "edition": edition}
    frame["credit"] = icon_credit(handouts)
    frame["fit_in_a_row"] = sum(len(page.title) + 3 for page in ways["tables"]) <= _ROOM
    frame["has_origins"] = any(page.name == "sources" for page in pages) if marks is None else marks
    texts = {"data.js": rules}
    for page in pages:
        parts = {it: links.render(f"{it}.html", page=page, **frame) for it in ("tabs", "menu", "content")}
        title = game.title if page.name == "index" or page.title == game.title else ""
        texts[f"{page.name}.md"] = markdown_of(page, title or f"{page.title} · {game.title}", parts)
        texts.update(page.scripts)
    files = {name: text.encode() for name, text in texts.items()} | look_files(handouts)
    printed = digest([edition, [str(setting.value) for setting in game.printing.values()]], 10)
    return StagedGame(
        folder,
        game.title,
        bool(game.look.title),
        edition,
        {f"{folder}/{name}": data for name, data in files.items()},
        logo and f"{folder}/{logo}",
        accent_style(handouts),
        links.render("home.html", folder=folder, **frame),
        {f"print/{name}": printed for name in downloads},
    )


def _pages(links: Links, report: Report, with_audit: bool) -> list[Page]:
    """In the order of the bar and the menu."""
    first, *own = (sheet_page(links, sheet) for sheet in links.handouts.sheets)
    wanted = [
        first,
        reference_page(links, report),
        *own,
        roller_page(links),
        fight_page(links),
        *(table_page(links, table, report) for table in links.tables if table.rows or table.notes),
        party_page(links),
        foes_page(links),
        comparison_page(links, report),
        what_if_page(links),
        changes_page(links),
        audit_page(links) if with_audit else None,
        sources_page(links),
        *character_pages(links),
    ]
    return [page for page in wanted if page]
