"""A game's rules in full sentences, each with its worked examples."""

from typing import NamedTuple

from armsbook.game.model import Game
from armsbook.handouts.collect import RULE_CARDS
from armsbook.handouts.document import Entry
from armsbook.language.play import Played, play
from armsbook.language.program import Procedure
from armsbook.language.values import exact, plain, show
from armsbook.pages.links import Links
from armsbook.pages.page import Findable, Page, text_of
from armsbook.problems import Place, Refusal, Report
from armsbook.rulebook import schema
from armsbook.words import fold, label_of, quoted, slug


class WorkedExample(NamedTuple):
    title: str
    inputs: list[Entry]
    # None when the rules refuse the roll, for the `reason` given.
    played: Played | None
    reason: str = ""


def reference_page(links: Links, report: Report) -> Page:
    game, rules = links.game, links.rules
    titled = {fold(section.title): anchor for anchor, section in reversed(rules.items()) if section.title}
    # Each action with its examples, by the anchor of its rule.
    rolls: dict[str, list[tuple[Procedure, list[WorkedExample]]]] = {it: [] for it in (*rules, "_rolls")}
    for key, action in game.program.actions.items():
        examples = (_example(game, action, it, report) for it in game.examples if it.action == key)
        rolls[titled.get(fold(action.section), "_rolls")].append((action, list(filter(None, examples))))
    # Links to a rule's card lead to the rule: the one whose title has most words in common with it.
    cards: dict[str, list[str]] = {anchor: [] for anchor in rules}
    for card in (it for it in links.handouts.cards if it.table == RULE_CARDS and rules):
        words = set(slug(card.title).split("-"))
        best = max(cards, key=lambda it: len(words & {*it.split("-")}) / len(words | {*it.split("-")}))
        cards[best].append(f"_card-{slug(card.id)}")
    found = [Findable(anchor, it.title, text_of(it.blocks), True) for anchor, it in rules.items() if it.title]
    if others := rolls["_rolls"]:
        found.append(Findable("_rolls", "More rolls", "\n".join(action.title for action, _ in others), True))
    about = [
        game.rules.summary,
        *(text_of(section.blocks) for section in rules.values() if not section.title),
    ]
    html = links.render("reference.html", rolls=rolls, cards=cards)
    return Page("index", "Rules in full" if rules else "Overview", html, " ".join(about), found)


def _example(
    game: Game, procedure: Procedure, example: schema.Example, report: Report
) -> WorkedExample | None:
    """Played afresh, so that it shows today's numbers. A house rule may leave it with the wrong dice."""
    labels = {declared.key: declared.label for declared in procedure.inputs}
    inputs = [
        Entry(show(exact(value) if isinstance(value, float) else value), labels.get(key) or label_of(key))
        for key, value in example.inputs.items()
    ]
    title = example.title or procedure.title
    try:
        played = play(game.program, procedure, example.inputs, example.dice)
    except Refusal as refused:
        reason = refused.problems[0].message
        if example.refused:
            return WorkedExample(title, inputs, None, reason)
        message = f"The worked example {quoted(title)} no longer fits the tables, so it is left out. {reason}"
        report.note("example-left-out", Place("examples.toml", item=procedure.key), message)
        return None
    # A title may state the answer, which a house rule may since have changed.
    expected = {**example.results, **dict.fromkeys(example.blank)}
    holds = not example.refused and all(plain(played.results.get(key)) == it for key, it in expected.items())
    return WorkedExample(title if holds else f"{procedure.title}, by your tables", inputs, played)
