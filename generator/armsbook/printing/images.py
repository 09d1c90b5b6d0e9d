"""Cards as pictures, for playing online."""

import io
import zipfile
from collections.abc import Container, Sequence
from math import ceil

from armsbook.handouts import icons
from armsbook.handouts.document import Card
from armsbook.printing.deck import credit_of
from armsbook.printing.faces import Faces, Leaf
from armsbook.printing.press import Press, in_parts
from armsbook.printing.selection import copies_of
from armsbook.printing.wording import Json
from armsbook.words import slug

_PPI, _INCH = 300, 25.4
# Tabletop Simulator's limits. It takes a sheet's last slot for the face of a hidden card.
_COLUMNS, _ROWS, _PIXELS = 10, 7, 4096
_HIDDEN = Card("", "", "", "die", "", "", (), icon=icons.of_mark("die"))


def images_zip(cards: Sequence[Card], press: Press) -> bytes:
    """Of PNG files: `cards/` has each card, and `tabletop/` the deck sheets."""
    faces, named, deck = Faces(press), dict[str, Json](), list[Leaf]()
    for card, leaves in faces.leaves(cards, backs=True, turns=False):
        deck += leaves * copies_of(card, press.options)
        for leaf in leaves:
            named[_unused(f"cards/{slug(card.id)}", named)] = leaf.front
        if card.back:
            named[_unused(f"cards/{slug(card.id)}-back", named)] = leaves[0].back
    parts = in_parts((1, 1, [(0, face)]) for face in named.values())
    images = dict(zip(named, (it for part in parts for it in press.pngs("images", part, _PPI)), strict=True))
    each, hidden = _COLUMNS * _ROWS - 1, faces.cover(_HIDDEN)
    for number, start in enumerate(range(0, len(deck), each), 1):
        images |= _deck_sheets(number, deck[start : start + each], hidden, press)
    with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
        archive.comment = credit_of([*deck, Leaf(hidden, None)] if deck else []).encode()
        for name, content in images.items():
            # ZipInfo's own date is fixed, so the same pictures give the same bytes.
            archive.writestr(zipfile.ZipInfo(name), content)
    return packed.getvalue()


def _unused(stem: str, taken: Container[str]) -> str:
    name, number = f"{stem}.png", 1
    while name in taken:
        number += 1
        name = f"{stem}-{number}.png"
    return name


def _deck_sheets(number: int, leaves: list[Leaf], hidden: Json, press: Press) -> dict[str, bytes]:
    """One sheet of faces and one of backs, named for what the import dialog asks."""
    width, height = press.options.card

    def sharpness(grid: tuple[int, int]) -> tuple[float, int]:
        ppi = min(_PPI, _INCH * (_PIXELS - 1) / max(grid[0] * width, grid[1] * height))
        return ppi, -grid[0] * grid[1]

    grids = [(across, max(2, ceil((len(leaves) + 1) / across))) for across in range(2, _COLUMNS + 1)]
    columns, rows = grid = max((grid for grid in grids if grid[1] <= _ROWS), key=sharpness)
    sides = [(*grid, [*enumerate(it), (columns * rows - 1, hidden)]) for it in zip(*leaves, strict=True)]
    stem = f"tabletop/deck-{number}-{columns}x{rows}-{len(leaves)}-cards"
    pictures = press.pngs("images", sides, sharpness(grid)[0])
    return dict(zip((f"{stem}-faces.png", f"{stem}-backs.png"), pictures, strict=True))
