"""Where cards go on the paper, with their backs, crop marks and ruler."""

from collections.abc import Iterator, Sequence
from functools import cached_property
from math import ceil

from armsbook.printing.faces import Leaf
from armsbook.printing.inks import BLACK, GREY
from armsbook.printing.measure import Measure
from armsbook.printing.options import MM, PrintOptions
from armsbook.printing.shapes import SMALLEST, Box, Drawing, Page, Pen, Placed, Shape

# Printers cannot reach the paper's edge.
_CLEAR = 5 * MM
_MARK_GAP = 0.6 * MM
_MARK_LENGTH = 2 * MM
_HAIR = 0.3
# The ruler and the sheet's caption run up one side, outside the crop marks.
_LEGEND = 2.8 * MM
_END_MARGIN = _CLEAR + _MARK_GAP + _MARK_LENGTH
_SIDE_MARGIN = _END_MARGIN + _LEGEND
_RULER_MM = 50
_PEN = Pen("regular", SMALLEST, BLACK)


class Sheet:
    """A centred grid of slots. A slot holds a card, or for fold-over a front and its back."""

    def __init__(self, title: str, options: PrintOptions, measure: Measure) -> None:
        self.title, self.options, self.measure = title, options, measure
        self.fold = options.backs == "fold"
        self.bleed = options.bleed * MM
        self.card_width, self.card_height = options.card
        self.slot_width = self.card_width * (2 if self.fold else 1) + 2 * self.bleed
        self.slot_height = self.card_height + 2 * self.bleed
        # The paper lies on its side only if that fits more cards.
        self.width, self.height = max(options.page, options.page[::-1], key=self._holds)
        self.columns, self.rows = self._grid((self.width, self.height))
        self.left = (self.width - self.columns * self.slot_width) / 2
        self.top = (self.height - self.rows * self.slot_height) / 2
        self._bled: dict[tuple[Drawing, bool, bool], Drawing] = {}

    def _grid(self, paper: tuple[float, float]) -> tuple[int, int]:
        across = (paper[0] - 2 * _SIDE_MARGIN) / self.slot_width
        return int(across), int((paper[1] - 2 * _END_MARGIN) / self.slot_height)

    def _holds(self, paper: tuple[float, float]) -> int:
        columns, rows = self._grid(paper)
        return columns * rows

    def pages(self, leaves: Sequence[Leaf]) -> Iterator[Page]:
        each = self.columns * self.rows
        count = ceil(len(leaves) / each)
        for number in range(count):
            some = leaves[number * each : (number + 1) * each]
            name = f"sheet {number + 1} of {count}"
            yield self._fronts(some, name)
            if self.options.duplex:
                yield self._backs(some, name)

    def _corner(self, column: int, row: int) -> tuple[float, float]:
        """The top left corner of a slot's card, as it is cut."""
        return (
            self.left + column * self.slot_width + self.bleed,
            self.top + row * self.slot_height + self.bleed,
        )

    def _fronts(self, leaves: Sequence[Leaf], name: str) -> Page:
        placed = []
        for index, (front, back) in enumerate(leaves):
            x, y = self._corner(index % self.columns, index // self.columns)
            placed.append(Placed(x, y, 0, self._with_bleed(front, True, not self.fold)))
            if self.fold and back:
                placed.append(Placed(x + self.card_width, y, 0, self._with_bleed(back, False, True)))
            placed.append(Placed(x, y, 0, self._cutting_lines))
        how = "fold on the dotted line, glue, then cut" if self.fold else self._flip("fronts")
        return Page(
            self.width, self.height, [*placed, Placed(0, 0, 0, self._marks), *self._legend(name, how)]
        )

    def _backs(self, leaves: Sequence[Leaf], name: str) -> Page:
        sideways = (self.options.backs == "long-edge") == (self.height > self.width)
        dx, dy = self.options.back_offset_x * MM, self.options.back_offset_y * MM
        placed = []
        for index, leaf in enumerate(leaves):
            row, column = divmod(index, self.columns)
            back = self._with_bleed(leaf.back or Drawing([], []), True, True)
            if sideways:
                x, y = self._corner(self.columns - 1 - column, row)
                placed.append(Placed(x + dx, y + dy, 0, back))
            else:
                # The sheet turns head over heels, so a back is printed upside down to end up upright.
                x, y = self._corner(column, self.rows - 1 - row)
                placed.append(Placed(x + dx + self.card_width, y + dy + self.card_height, 180, back))
        marks = Drawing([mark for mark in self._marks.shapes if self._printable(mark, dx, dy)], [])
        legend = self._legend(name, self._flip("backs"), right=dx < 0)
        return Page(self.width, self.height, [*placed, Placed(dx, dy, 0, marks), *legend])

    def _flip(self, side: str) -> str:
        return f"{side}: flip on the {self.options.backs.replace('-', ' ')}" if self.options.duplex else ""

    def _printable(self, mark: Shape, dx: float, dy: float) -> bool:
        x, y, box = mark
        assert isinstance(box, Box)
        x, y = x + dx, y + dy
        return min(x, y, self.width - x - box.width, self.height - y - box.height) >= _CLEAR - 0.01

    def _with_bleed(self, face: Drawing, left: bool, right: bool) -> Drawing:
        """A face in which each box that touches the cut runs on past it."""
        if not self.bleed:
            return face
        if (face, left, right) not in self._bled:
            shapes: list[Shape] = []
            for x, y, figure in face.shapes:
                if isinstance(figure, Box):
                    before = self.bleed * (left and x == 0)
                    after = self.bleed * (right and x + figure.width >= self.card_width)
                    above = self.bleed * (y == 0)
                    figure = figure._replace(
                        width=figure.width + before + after, height=figure.height + above
                    )
                    x, y = x - before, y - above
                shapes.append((x, y, figure))
            self._bled[face, left, right] = Drawing(shapes, face.words)
        return self._bled[face, left, right]

    @cached_property
    def _cutting_lines(self) -> Drawing:
        """A hairline to follow with scissors, which a card with bleed must not have; and the fold."""
        shapes: list[Shape] = []
        if not self.bleed:
            shapes.append((0, 0, Box(self.slot_width, self.slot_height, None, GREY, _HAIR)))
        if self.fold:
            dot = Box(0.5, 1.5, GREY)
            shapes += [(self.card_width - 0.25, y, dot) for y in range(2, int(self.card_height) - 2, 6)]
        return Drawing(shapes, [])

    @cached_property
    def _marks(self) -> Drawing:
        corners = [self._corner(column, row) for column in range(self.columns) for row in range(self.rows)]
        width = self.slot_width - 2 * self.bleed
        xs = sorted({round(x + edge, 3) for x, _ in corners for edge in (0, width)})
        ys = sorted({round(y + edge, 3) for _, y in corners for edge in (0, self.card_height)})
        reach = _MARK_GAP + _MARK_LENGTH
        upright, level = Box(_HAIR, _MARK_LENGTH, BLACK), Box(_MARK_LENGTH, _HAIR, BLACK)
        ends = (self.top - reach, self.height - self.top + _MARK_GAP)
        sides = (self.left - reach, self.width - self.left + _MARK_GAP)
        shapes: list[Shape] = [(x - _HAIR / 2, y, upright) for x in xs for y in ends]
        return Drawing(shapes + [(x, y - _HAIR / 2, level) for y in ys for x in sides], [])

    @cached_property
    def _ruler(self) -> Drawing:
        """Drawn level and standing on y = 0, to be turned on its side."""
        shapes: list[Shape] = [(0, -_HAIR, Box(_RULER_MM * MM, _HAIR, BLACK))]
        for mm in range(0, _RULER_MM + 1, 5):
            tall = (1 if mm % 10 else 1.8) * MM
            shapes.append((mm * MM - _HAIR / 2, -tall, Box(_HAIR, tall, BLACK)))
        return Drawing(shapes, [])

    def _legend(self, name: str, how: str, right: bool = False) -> list[Placed]:
        start = _RULER_MM * MM + 4
        y = self.height - max(self.top, 12 * MM)
        parts = (f"{_RULER_MM} mm when printed at 100%", name, how, self.title)
        room = (y - start - _END_MARGIN) / _PEN.size
        caption = self.measure["regular"].shortened(" · ".join(filter(None, parts)), room)[0]
        inside = self.left - _MARK_GAP - _MARK_LENGTH
        x = self.width - inside + 2.1 * MM if right else inside - 0.7 * MM
        return [Placed(x, y, -90, self._ruler), Placed(x, y, -90, Drawing([], [(start, 0, _PEN, caption)]))]
