"""What is drawn on a page. Lengths are in points, measured right and down."""

from dataclasses import dataclass
from typing import NamedTuple

from armsbook.printing.measure import Style

# From one baseline to the next, in ems.
LEADING = 1.2
# No text is set smaller.
SMALLEST = 6.5


class Pen(NamedTuple):
    style: Style
    size: float
    colour: str


class Box(NamedTuple):
    width: float
    height: float
    fill: str | None = None
    stroke: str | None = None
    thickness: float = 0.5
    radius: float = 0


class Outline(NamedTuple):
    points: tuple[tuple[float, float], ...]
    fill: str


class Mark(NamedTuple):
    name: str
    size: float
    colour: str


Figure = Box | Outline | Mark
# The top left corner, and what is there.
Shape = tuple[float, float, Figure]
# Where the first baseline starts, and one or more lines of text.
Words = tuple[float, float, Pen, str]


@dataclass(eq=False, slots=True)
class Drawing:
    """A card's face, or the body of a page. Its words go over its shapes."""

    shapes: list[Shape]
    words: list[Words]

    def write(self, x: float, top: float, pen: Pen, lines: list[str]) -> float:
        """Add lines of text, and give the height that they take."""
        if lines:
            self.words.append((x, top + baseline(pen.size), pen, "\n".join(lines)))
        return len(lines) * pen.size * LEADING


class Placed(NamedTuple):
    x: float
    y: float
    # Degrees clockwise, about the drawing's top left corner.
    turn: int
    drawing: Drawing


class Page(NamedTuple):
    width: float
    height: float
    placed: list[Placed]


def baseline(size: float) -> float:
    """How far below the top of a line its baseline is, so that the letters look centred in it."""
    return size * 0.91
