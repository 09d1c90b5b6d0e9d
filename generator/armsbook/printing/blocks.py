"""Any run of blocks as strips, and the search for the largest text that fits."""

from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import TypeVar

from armsbook.handouts.document import Block, Boxes, Bullets, Facts, Grid, Heading, Paragraph, Stats
from armsbook.printing import facts, grids, prose, stats
from armsbook.printing.flow import Setting, Strip

Step = TypeVar("Step")
Laid = TypeVar("Laid")


def strips_of(blocks: Sequence[Block], setting: Setting) -> list[Strip]:
    strips: list[Strip] = []
    gap = setting.gap
    last: list[Strip] = []
    for block, more in _each(blocks, setting):
        if more:
            # A line or two that introduce a table stay with it.
            if isinstance(block, Grid) and 0 < len(last) <= 2:
                last[-1].keep = True
            last = more
            more[0].gap = gap
            strips += more
            gap = setting.gap * (0.25 if isinstance(block, Heading) else 1)
    return strips


def _each(blocks: Sequence[Block], setting: Setting) -> Iterator[tuple[Block, list[Strip]]]:
    for _, group in groupby(blocks, type):
        run = list(group)
        heads = [block for block in run if isinstance(block, Stats)]
        if len(heads) > 1 and (table := stats.compared(heads, setting)):
            yield run[0], table
        else:
            yield from ((block, _strips(block, setting)) for block in run)


def _strips(block: Block, setting: Setting) -> list[Strip]:
    match block:
        case Paragraph():
            return prose.paragraph(block.text, setting)
        case Stats():
            return stats.stats(block, setting)
        case Facts():
            return facts.facts(block, setting)
        case Grid():
            return grids.grid(block, setting)
        case Heading():
            return prose.heading(block.text, setting)
        case Bullets():
            return prose.bullets(block, setting)
        case Boxes():
            return facts.boxes(block, setting)


def first_fit(steps: Sequence[Step], lay_out: Callable[[Step], Laid | None]) -> Laid | None:
    """The layout at the earliest step that has one, found by halving. Later steps take less room."""
    # Most cards are sparse, so the first step is worth a try of its own.
    if (best := lay_out(steps[0])) is not None:
        return best
    low, high = 1, len(steps)
    while low < high:
        middle = (low + high) // 2
        if (laid := lay_out(steps[middle])) is None:
            low = middle + 1
        else:
            best, high = laid, middle
    return best
