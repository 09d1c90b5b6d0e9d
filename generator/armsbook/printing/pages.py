"""Whole pages of sections: the rules in full sentences, and the game master's summary."""

from bisect import bisect_left
from collections.abc import Sequence
from functools import cache

from armsbook.handouts.document import Reference, Section
from armsbook.printing.press import Press
from armsbook.printing.wording import Json, Wording

_SIZES = (10, 9.5, 9, 8.5, 8, 7.5, 7, 6.5)
_USUAL = 8.5


def rules_pdf(reference: Reference, press: Press) -> bytes:
    document = _document(reference.rules, reference.credit, press)
    logo = press.picture(reference.logo)
    look = {"style": "rules", "size": 9.5, "colour": reference.colour, "logo": logo}
    return press.pdf("pages", document | look)


def summary_pdf(sections: Sequence[Section], caption: str, press: Press) -> bytes:
    """On one page, if any size of type allows it."""
    document = _document(sections, caption, press) | {"style": "summary", "colour": "", "logo": None}
    made = cache(lambda size: press.pdf_and_answers("pages", document | {"size": size}))

    def fits(size: float) -> bool:
        return made(size)[1] == [1]

    # Most parties fit in the largest.
    at = 0 if fits(_SIZES[0]) else bisect_left(_SIZES, True, 1, key=fits)
    return made((*_SIZES, _USUAL)[at])[0]


def _document(sections: Sequence[Section], caption: str, press: Press) -> Json:
    text, blocks = Wording().text, Wording().blocks
    listed = [{"title": text(it.title), "blocks": blocks(it.blocks), "colour": it.colour} for it in sections]
    return {"title": text(press.title), "caption": text(caption), "sections": listed}
