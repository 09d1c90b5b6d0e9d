"""Any run of blocks as strips, and the search for the largest text that fits."""

from collections.abc import Callable, Sequence
from typing import TypeVar

from armsbook.handouts.document import Block, Boxes, Bullets, Facts, Grid, Heading, Paragraph, Stats
from armsbook.printing import grids, prose, tiles
from armsbook.printing.flow import Setting, Strip

Step = TypeVar("Step")
Laid = TypeVar("Laid")


def strips_of(blocks: Sequence[Block], setting: Setting) -> list[Strip]:
    strips: list[Strip] = []
    gap = setting.gap
    for block in blocks:
        if more := _strips(block, setting):
            more[0].gap = gap
            strips += more
            gap = setting.gap * (0.25 if isinstance(block, Heading) else 1)
    return strips


def _strips(block: Block, setting: Setting) -> list[Strip]:
    match block:
        case Paragraph():
            return prose.paragraph(block.text, setting)
        case Stats():
            return tiles.stats(block, setting)
        case Facts():
            return tiles.facts(block, setting)
        case Grid():
            return grids.grid(block, setting)
        case Heading():
            return prose.heading(block.text, setting)
        case Bullets():
            return prose.bullets(block, setting)
        case Boxes():
            return tiles.boxes(block, setting)


def first_fit(steps: Sequence[Step], lay_out: Callable[[Step], Laid | None]) -> Laid | None:
    """The layout at the earliest step that has one, found by halving. Later steps take less room."""
    best = None
    low, high = 0, len(steps)
    while low < high:
        middle = (low + high) // 2
        if (laid := lay_out(steps[middle])) is None:
            low = middle + 1
        else:
            best, high = laid, middle
    return best
