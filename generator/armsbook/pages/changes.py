"""Two short pages: what has changed since the cards were printed, and what a Try value would change."""

from armsbook.fight.telling import sentences
from armsbook.game.resettled import tried_values, with_tried_values
from armsbook.handouts.shifts import shifts_of
from armsbook.handouts.what_if import what_if
from armsbook.language.values import show
from armsbook.pages.links import Links
from armsbook.pages.page import Page
from armsbook.problems import Report

# More cards than these are left to the PDF.
_FEW = 6


def changes_page(links: Links) -> Page | None:
    if (changes := links.handouts.changes) is None:
        return None
    now, earlier = links.game.settings, links.handouts.earlier_settings.items()
    html = links.render(
        "changes.html",
        changes=changes,
        few=_FEW,
        settings=[f"{now[key].declared.label} {show(was)} → {show(now[key].value)}" for key, was in earlier],
        moved=shifts_of(it for moved in changes.moved for it in moved.differences),
        characters=list(dict.fromkeys(name for moved in changes.moved for name in moved.characters)),
    )
    return Page("changes", "What changed", html, "\n".join(moved.title for moved in changes.moved))


def what_if_page(links: Links) -> Page | None:
    """The players' game has no Try values, so only the game master's copy gets it."""
    game = links.game
    settings = [it for it in game.settings.values() if it.tried is not None]
    if not settings:
        return None
    tried = [(it.declared.label, show(it.value), show(it.tried)) for it in settings]
    other = with_tried_values(game, Report())
    found, differs = what_if(game, other) if other else None, bool(tried_values(game))
    html = links.render("what-if.html", tried=tried, found=found, differs=differs, sentences=sentences)
    return Page("what-if", "What if", html, "Trying a setting.")
