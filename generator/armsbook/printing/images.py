"""Cards as pictures, for playing online."""

from collections.abc import Sequence
from math import ceil

from armsbook.handouts.document import Card
from armsbook.printing.deck import copies_of, designed
from armsbook.printing.faces import Designer, Leaf
from armsbook.printing.options import PrintOptions
from armsbook.printing.press import Press
from armsbook.printing.shapes import Drawing, Page, Placed
from armsbook.problems import Report
from armsbook.words import slug

_PPI = 300
# Tabletop Simulator's limits. It takes a sheet's last slot for the face of a hidden card.
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4096


def card_images(cards: Sequence[Card], title: str, options: PrintOptions, report: Report) -> dict[str, bytes]:
    """PNG files by relative name: `cards/` has each card, and `tabletop/` the deck sheets."""
    designer = Designer(title, options)
    press = Press(title, options.fonts, report)
    faces: dict[str, Drawing] = {}
    deck: list[Leaf] = []
    for card, leaves in designed(cards, designer, backs=True):
        deck += leaves * copies_of(card, options)
        for leaf in leaves:
            faces[_unused(f"cards/{slug(card.id)}", faces)] = leaf.front
        if card.back and leaves[0].back:
            faces[_unused(f"cards/{slug(card.id)}-back", faces)] = leaves[0].back
    pages = [Page(*options.card, [Placed(0, 0, 0, face)]) for face in faces.values()]
    images = dict(zip(faces, press.pictures(pages, _PPI), strict=True))
    each = _COLUMNS * _ROWS - 1
    for number, start in enumerate(range(0, len(deck), each), 1):
        images |= _deck_sheets(number, deck[start : start + each], designer, press)
    return images


def _unused(stem: str, taken: dict[str, Drawing]) -> str:
    name, number = f"{stem}.png", 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}.png"
    return name


def _deck_sheets(number: int, leaves: list[Leaf], designer: Designer, press: Press) -> dict[str, bytes]:
    """One sheet of faces and one of backs, named for what the import dialog asks."""
    width, height = designer.options.card

    def sharpness(grid: tuple[int, int]) -> tuple[float, int]:
        ppi = min(_PPI, 72 * (_PIXELS - 1) / max(grid[0] * width, grid[1] * height))
        return ppi, -grid[0] * grid[1]

    grids = [(across, max(2, ceil((len(leaves) + 1) / across))) for across in range(2, _COLUMNS + 1)]
    columns, rows = max((grid for grid in grids if grid[1] <= _ROWS), key=sharpness)
    hidden = designer.cover(None)
    pages = []
    for side in ([leaf.front for leaf in leaves], [leaf.back or hidden for leaf in leaves]):
        slots = [*enumerate(side), (columns * rows - 1, hidden)]
        placed = [Placed(slot % columns * width, slot // columns * height, 0, face) for slot, face in slots]
        pages.append(Page(columns * width, rows * height, placed))
    stem = f"tabletop/deck-{number}-{columns}x{rows}-{len(leaves)}-cards"
    pictures = press.pictures(pages, sharpness((columns, rows))[0])
    return dict(zip((f"{stem}-faces.png", f"{stem}-backs.png"), pictures, strict=True))
