"""The colours of one card or page."""

from functools import cache
from typing import NamedTuple

from armsbook.handouts.marks import COLOURS

BLACK = "#000000"
WHITE = "#ffffff"
GREY = "#999999"


class Inks(NamedTuple):
    text: str
    quiet: str
    accent: str
    line: str
    # Fills, of which low ink has none.
    tint: str | None
    faint: str | None


@cache
def inks_for(mark: str, ink: str) -> Inks:
    if ink == "low":
        return Inks(BLACK, BLACK, BLACK, GREY, None, None)
    colour = COLOURS[mark]
    return Inks(BLACK, "#4d4d4d", colour, _paler(colour, 0.35), _paler(colour, 0.13), _paler(colour, 0.065))


def _paler(colour: str, strength: float) -> str:
    return "#" + bytes(round(255 - (255 - part) * strength) for part in bytes.fromhex(colour[1:])).hex()
