"""A deck of cards as a PDF."""

from collections.abc import Callable, Iterator, Sequence
from math import prod

from armsbook.handouts import icons
from armsbook.handouts.document import Card, Section
from armsbook.printing.faces import Faces, Leaf
from armsbook.printing.pages import summary_pdf
from armsbook.printing.press import Cramped, Press, in_parts
from armsbook.printing.selection import copies_of
from armsbook.printing.wording import Json
from armsbook.problems import Report
from armsbook.words import quoted


def deck_pdf(
    cards: Sequence[Card],
    press: Press,
    report: Report,
    summary: Sequence[Section] = (),
    progress: Callable[[int, int], None] = lambda done, sheets: None,
) -> bytes:
    """`progress` is told how many sheets are done, and how many there are."""
    options, backs = press.options, press.options.backs != "none"

    def parts(sheets: list[Json]) -> Iterator[bytes]:
        made = press.each(lambda part: (part[-1]["number"], press.pdf("sheets", part)), in_parts(sheets))
        for done, pdf in made:
            progress(done, len(sheets))
            yield pdf
        # The summary goes last, where it cannot come between a sheet's fronts and its backs.
        if summary or not sheets:
            caption = "For the game master" if summary else "There are no cards to print."
            yield summary_pdf(summary, caption, press)

    def printed(guess: bool) -> bytes:
        made = Faces(press, guess).leaves(cards, backs, turns=backs)
        leaves = [leaf for card, own in made for leaf in own * copies_of(card, options)]
        pdf = press.joined(parts(_sheets(leaves, prod(options.grid(options.sheet)))))
        for card, own in made:
            if len(own) > 1:
                message = f"{quoted(card.title)} is too long for one card, and takes {len(own)}."
                fix = "Shorten its text, or choose a larger card size."
                report.notice("card-continues", card.place, message, fix)
        return pdf

    try:
        return printed(guess=True)
    except Cramped:
        return printed(guess=False)


def _sheets(leaves: list[Leaf], each: int) -> list[Json]:
    sheets = [leaves[at : at + each] for at in range(0, len(leaves), each)]
    return [
        {"number": number, "of": len(sheets), "leaves": own, "credit": credit_of(own)}
        for number, own in enumerate(sheets, 1)
    ]


def credit_of(leaves: Sequence[Leaf]) -> str:
    return icons.credit(icon for leaf in leaves for face in leaf if face for icon in face["icons"])
