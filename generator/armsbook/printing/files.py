"""The files that a game gives to print."""

import re
from collections.abc import Callable
from dataclasses import dataclass, field, replace

from armsbook.handouts.collect import Handouts
from armsbook.handouts.document import Card, Reference, Section, WebAddress
from armsbook.handouts.encounters import Encounters
from armsbook.handouts.kit import pack_names
from armsbook.handouts.panels import QuickSheet
from armsbook.printing.deck import deck_pdf
from armsbook.printing.encounters import encounters_pdf
from armsbook.printing.images import images_zip
from armsbook.printing.letters import own_fonts
from armsbook.printing.options import PrintOptions
from armsbook.printing.own_theme import theme_files
from armsbook.printing.pages import rules_pdf
from armsbook.printing.panels import sheet_pdf
from armsbook.printing.phone import PhoneBook, phone_pdf
from armsbook.printing.press import Each, press_for
from armsbook.printing.selection import Selection, copies_of, to_reprint
from armsbook.problems import Problem, Refusal, Report

_RULES, _ENCOUNTERS, _IMAGES = "-rules.pdf", "-encounters.pdf", "-images.zip"
PHONE = "-phone.pdf"
# The names of what is not printed when only cards are asked for.
WITH_REFERENCE = re.compile(r"-(reference|rules|phone|handout-.+)\.pdf$")
# The files by name, and what there is to say about them.
Printed = tuple[dict[str, bytes], list[Problem]]


@dataclass(frozen=True)
class Order:
    """What to print for one game. It is plain data, so another process can fill it."""

    id: str
    title: str
    options: PrintOptions
    # By file name: the cards, and any summary after them. A deck with no card to print has no file.
    decks: dict[str, tuple[list[Card], tuple[Section, ...]]] = field(default_factory=dict)
    sheets: dict[str, QuickSheet] = field(default_factory=dict)
    rules: Reference | None = None
    pictured: list[Card] | None = None
    encounters: Encounters | None = None
    phone: PhoneBook | None = None

    @property
    def names(self) -> list[str]:
        others: dict[str, object] = {_RULES: self.rules, PHONE: self.phone}
        others |= {_ENCOUNTERS: self.encounters, _IMAGES: self.pictured}
        wanted = (self.id + ending for ending, it in others.items() if it is not None)
        return [*self.decks, *self.sheets, *wanted]

    @property
    def shares(self) -> list["Order"]:
        """Its cards and its pages, for two cores to fill. Decks stay together, as they share faces."""
        cards = Order(self.id, self.title, self.options, self.decks, pictured=self.pictured)
        return [share for share in (cards, replace(self, decks={}, pictured=None)) if share.names]


def order_for(handouts: Handouts, with_reference: bool, with_phone: bool = False) -> Order:
    game = handouts.game
    options = PrintOptions.of({key: it.value for key, it in game.printing.items()})
    options = replace(options, fonts=own_fonts(game), own_theme=theme_files(game.folder))
    selection = Selection(game)
    cards, party, foes = map(selection.of, (handouts.cards, handouts.party, handouts.foes))
    # A bestiary that no fight uses is in the deck already.
    dealt = {card.id for card in cards}
    foes = [card for card in foes if card.id not in dealt]
    decks = {"cards": (cards, ()), "party": (party, handouts.summary), "foes": (foes, ())}
    decks["changed"] = to_reprint(handouts), ()
    some_items, selection.items = selection.items, set()
    # The site offers every card, whichever items are chosen for the printer today.
    if some_items and with_reference:
        decks["all-cards"] = selection.of(handouts.cards), ()
    if with_reference or not some_items:
        for player, name in pack_names(handouts.party).items():
            decks[name] = [card for card in selection.of(handouts.party) if card.player == player], ()
    pictured = {card.id for card in (*cards, *party, *foes)}
    reference, phone = handouts.reference() if with_reference else None, None
    if reference and with_phone:
        chapters = {
            "Quick reference": handouts.sheets[0].in_brief,
            "Tables": reference.tables,
            "Rules": reference.rules,
        }
        phone = PhoneBook(chapters, handouts.all_cards, reference.credit, reference.colour)
    if game.look.address:
        decks = {name: (_with_address(deck, handouts), after) for name, (deck, after) in decks.items()}
    return Order(
        game.id,
        game.title,
        options,
        {
            f"{game.id}-{name}.pdf": deck
            for name, deck in decks.items()
            if any(copies_of(card, options) for card in deck[0])
        },
        {f"{game.id}-{it.name}.pdf": it for it in handouts.sheets} if with_reference else {},
        reference if handouts.rules else None,
        [card for card in handouts.all_cards if card.id in pictured]
        if game.printing["images"].value
        else None,
        Encounters.of(game, handouts.all_cards) if with_reference else None,
        phone,
    )


def _with_address(cards: list[Card], handouts: Handouts) -> list[Card]:
    """On each character's first card. It is no part of the stamp, so it alone asks for no reprint."""
    first = {card.item: card.id for card in reversed(handouts.party)}.values()
    code = WebAddress(handouts.game.look.address)
    return [replace(card, blocks=(*card.blocks, code)) if card.id in first else card for card in cards]


def fill(order: Order, doing: Callable[[str], None] = lambda text: None, each: Each = map) -> Printed:
    report, files = Report(), dict[str, bytes]()
    try:
        with press_for(order.title, order.options, report, each) as press:
            for name, (cards, summary) in order.decks.items():

                def progress(done: int, sheets: int, name: str = name) -> None:
                    doing(f"{name}: sheet {done} of {sheets}")

                doing(f"{name}: laying out {len(cards):,} cards")
                files[name] = deck_pdf(cards, press, report, summary, progress)
            for name, sheet in order.sheets.items():
                doing(name)
                files[name] = sheet_pdf(sheet, press, report)
            if order.rules is not None:
                doing(order.id + _RULES)
                files[order.id + _RULES] = rules_pdf(order.rules, press)
            if order.phone is not None:
                doing(order.id + PHONE)
                files[order.id + PHONE] = phone_pdf(order.phone, press)
            if order.encounters is not None:
                doing(order.id + _ENCOUNTERS)
                files[order.id + _ENCOUNTERS] = encounters_pdf(order.encounters.sheets(report), press)
            if order.pictured is not None:
                doing(order.id + _IMAGES)
                files[order.id + _IMAGES] = images_zip(order.pictured, press)
    except Refusal as refused:
        report.add(refused)
    return files, report.problems
