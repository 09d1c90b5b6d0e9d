"""The Roller and Fight pages. Their scripts draw them from the game's data.js."""

import json

from armsbook.pages.figures import figures_of
from armsbook.pages.links import Links
from armsbook.pages.page import Page


def roller_page(links: Links) -> Page:
    """With no actions, it still rolls whatever dice are typed."""
    titles = "\n".join(action.title for action in links.game.program.actions.values())
    return Page("roller", "Roller", links.render("roller.html"), titles, way="tools")


def fight_page(links: Links) -> Page | None:
    game = links.game
    if not (rules := game.program.fight):
        return None
    figures = {key: figures_of(game, rules, game.all_tables[key]) for key in game.program.fighters}
    about = "Run a whole fight: whose turn it is, attacks, wounds and the story so far."
    return Page("fight", "Fight", links.render("fight.html", figures=json.dumps(figures)), about, way="tools")
