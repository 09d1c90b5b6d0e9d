"""A game's rules in full sentences, each with its worked examples."""

from armsbook.handouts.collect import RULE_CARDS
from armsbook.language.program import Procedure
from armsbook.pages.examples import worked_examples
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page, text_of
from armsbook.problems import Report
from armsbook.words import fold, slug


def reference_page(links: Links, report: Report) -> Page:
    game, rules = links.game, links.rules
    titled = {fold(section.title): anchor for anchor, section in reversed(rules.items()) if section.title}
    # The actions, by the anchor of their rule.
    rolls: dict[str, list[Procedure]] = {it: [] for it in (*rules, "_rolls")}
    for action in game.program.actions.values():
        rolls[titled.get(fold(action.section), "_rolls")].append(action)
    # Links to a rule's card lead to the rule: the one whose title has most words in common with it.
    cards: dict[str, list[str]] = {anchor: [] for anchor in rules}
    for card in (it for it in links.handouts.cards if it.table == RULE_CARDS and rules):
        words = set(slug(card.title).split("-"))
        best = max(cards, key=lambda it: len(words & {*it.split("-")}) / len(words | {*it.split("-")}))
        cards[best].append(f"_card-{slug(card.id)}")
    found = [Findable(anchor, it.title, text_of(it.blocks), True) for anchor, it in rules.items() if it.title]
    if others := rolls["_rolls"]:
        found.append(Findable("_rolls", "More rolls", "\n".join(action.title for action in others), True))
    about = [
        game.rules.summary,
        *(text_of(section.blocks) for section in rules.values() if not section.title),
    ]
    html = links.render("reference.html", rolls=rolls, cards=cards, worked=worked_examples(game, report))
    return Page("index", "Rules in full" if rules else "Overview", html, " ".join(about), found)
