"""Blocks are cut into strips, and strips are poured into cards or columns."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from armsbook.printing.inks import Inks
from armsbook.printing.measure import SLACK, Measure, Style
from armsbook.printing.shapes import LEADING, SMALLEST, Drawing, Pen, Shape, Words, baseline

T = TypeVar("T")


class Setting(NamedTuple):
    """How blocks are set: across what width, at what size of body text and in which inks."""

    measure: Measure
    inks: Inks
    width: float
    size: float
    # How generous gaps and padding are. 1 is usual.
    air: float = 1

    @property
    def gap(self) -> float:
        return self.size * 0.6 * self.air

    def pen(self, style: Style = "regular", scale: float = 1, colour: str = "") -> Pen:
        return Pen(style, max(SMALLEST, round(self.size * scale, 1)), colour or self.inks.text)

    def wrap(self, text: str, pen: Pen, width: float) -> list[str]:
        return self.measure[pen.style].wrap(text, width / pen.size)

    def span(self, text: str, pen: Pen) -> float:
        """The width of `text` when it is not wrapped."""
        return self.measure[pen.style].unbroken(text) * pen.size

    def centred(self, lines: list[str], pen: Pen, middle: float, top: float) -> list[Words]:
        top += baseline(pen.size)
        return [
            (middle - self.span(line, pen) / 2, top + index * pen.size * LEADING, pen, line)
            for index, line in enumerate(lines)
        ]


@dataclass(slots=True)
class Strip:
    """A slice across a block that is never split: a line of text, or a row of tiles."""

    height: float
    words: Sequence[Words] = ()
    shapes: Sequence[Shape] = ()
    # The space above it, which is dropped at the top of a frame.
    gap: float = 0
    # It stays with the next strip if it can.
    keep: bool = False
    # What to repeat above it if it starts a frame: its table's header.
    header: Sequence["Strip"] = ()


def text_strips(text: str, pen: Pen, setting: Setting, keep: bool = False) -> list[Strip]:
    height, y = pen.size * LEADING, baseline(pen.size)
    return [Strip(height, ((0, y, pen, line),), keep=keep) for line in setting.wrap(text, pen, setting.width)]


def shared(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """`items` in `count` rows that differ in length by one at most, the shorter rows first."""
    return [items[len(items) * row // count : len(items) * (row + 1) // count] for row in range(count)]


def height_of(strips: Sequence[Strip]) -> float:
    return sum([strip.gap + strip.height for strip in strips]) - strips[0].gap if strips else 0


def pour(strips: Sequence[Strip], height: float, first: Sequence[float] = ()) -> list[list[Strip]]:
    """The strips of each frame. Frames are `height` tall, but for the `first` few."""
    frames: list[list[Strip]] = []
    start = 0
    while start < len(strips):
        room = first[len(frames)] if len(frames) < len(first) else height
        header = strips[start].header if frames else ()
        if height_of(header) + strips[start].height > room * 0.6:
            header = ()
        end = _break(strips, start, room - height_of(header), room)
        frames.append([*header, *strips[start:end]])
        start = end
    return frames or [[]]


def _break(strips: Sequence[Strip], start: int, room: float, whole: float) -> int:
    """The index of the first strip that goes in the next frame."""
    used = strips[start].height
    end = start + 1
    while end < len(strips) and used + strips[end].gap + strips[end].height <= room + SLACK:
        used += strips[end].gap + strips[end].height
        end += 1
    if end == len(strips):
        return end
    tidy = end
    while tidy > start and strips[tidy - 1].keep:
        tidy -= 1
    # Keeping strips together is not worth leaving half a frame empty.
    return tidy if tidy > start and height_of(strips[tidy:end]) < whole / 2 else end


def draw(strips: Sequence[Strip], drawing: Drawing, left: float, top: float, stretch: float = 1) -> float:
    """Add strips to a drawing, with their gaps times `stretch`. Gives where they end."""
    y = top - strips[0].gap * stretch if strips else top
    words = drawing.words
    next_line = None
    for strip in strips:
        y += strip.gap * stretch
        for dx, dy, figure in strip.shapes:
            drawing.shapes.append((left + dx, y + dy, figure))
        for dx, dy, pen, text in strip.words:
            # Typst is much quicker with one paragraph than with each of its lines.
            if next_line and next_line[:2] == (dx, pen) and abs(next_line[2] - y - dy) < 0.01:
                words[-1] = (*words[-1][:3], f"{words[-1][3]}\n{text}")
            else:
                words.append((left + dx, y + dy, pen, text))
            next_line = (dx, pen, y + dy + pen.size * LEADING) if text.isascii() else None
        y += strip.height
    return y
