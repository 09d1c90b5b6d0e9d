"""The design of a card: its head, its body fitted to the room left, its foot and its back."""

from collections.abc import Sequence
from typing import NamedTuple

from armsbook.handouts.document import Block, Card, Heading, Paragraph, Span
from armsbook.printing.blocks import first_fit, strips_of
from armsbook.printing.flow import Setting, Strip, draw, height_of, pour
from armsbook.printing.inks import WHITE, Inks, inks_for
from armsbook.printing.measure import Measure
from armsbook.printing.options import MM, PrintOptions
from armsbook.printing.shapes import LEADING, SMALLEST, Box, Drawing, Mark, Outline, Pen, Shape

MARGIN = 3.6 * MM
# The size of body text and the air around it, from a sparse card to a crowded one.
_STEPS = (
    (11, 1.3),
    (10.5, 1.2),
    (10, 1.1),
    (9.5, 1.1),
    (9, 1.1),
    (9, 0.9),
    (8.5, 1),
    (8.5, 0.85),
    (8, 0.9),
    (8, 0.75),
    (7.5, 0.75),
    (7, 0.7),
    (SMALLEST, 0.7),
    (SMALLEST, 0.45),
)
# A card taller than this starts with larger text and a larger name.
_TALL = 100 * MM
_TALL_STEPS = ((13, 1.55), (12, 1.5), (11.5, 1.35))
_TALL_TITLES = ((21, 1), (19, 1))
# The size of the name, and how many lines it may take at that size.
_TITLES = ((17, 1), (16, 1), (15, 1), (14, 1), (13, 1), (13, 2), (12, 2), (11, 2), (10, 3), (9, 4))
_PENNANT = 22.0
_MARK = 15.0
_BODY_GAP = 6.0


class Leaf(NamedTuple):
    """One piece of card. It has no back when only fronts are printed."""

    front: Drawing
    back: Drawing | None


class _Head(NamedTuple):
    drawing: Drawing
    height: float
    # What was too long for the head, to be set in the body.
    rest: list[Block]


class Designer:
    """Draws the cards of one game."""

    def __init__(self, title: str, options: PrintOptions) -> None:
        self.title = title
        self.options = options
        self.measure = Measure(options.fonts)
        self.width, self.height = options.card
        self.inner = self.width - 2 * MARGIN
        self.steps = (*_TALL_STEPS, *_STEPS) if self.height > _TALL else _STEPS
        self.titles = (*_TALL_TITLES, *_TITLES) if self.height > _TALL else _TITLES

    def leaves(self, card: Card, backs: bool) -> list[Leaf]:
        """One leaf, or more if the card does not fit at the smallest size."""
        fronts = self._faces(card, card.title, card.subtitle, card.blocks)
        if not backs:
            return [Leaf(front, None) for front in fronts]
        rule = self._faces(card, card.back.title or card.title, "", card.back.blocks) if card.back else []
        # The rest of a long rule gets cards of its own.
        fronts += rule[1:]
        covers = [self.cover(card)] * (len(fronts) - 1 if rule else len(fronts))
        return [Leaf(*pair) for pair in zip(fronts, rule[:1] + covers, strict=True)]

    def _faces(self, card: Card, title: str, subtitle: str, blocks: Sequence[Block]) -> list[Drawing]:
        inks = inks_for(card.mark, self.options.ink)
        head = self._head(card, title, subtitle, inks)
        blocks = [*head.rest, *blocks]
        top = head.height + _BODY_GAP
        foot, bottom = self._foot(card, inks, "")

        def fitted(step: tuple[float, float]) -> list[Strip] | None:
            strips = strips_of(blocks, Setting(self.measure, inks, self.inner, *step))
            return strips if height_of(strips) <= bottom - top else None

        if (strips := first_fit(self.steps, fitted)) is not None:
            return [self._face(card, inks, head, strips, foot, bottom)]
        bottom = self._foot(card, inks, "000 of 000")[1]
        frames = self._continued(blocks, inks, bottom - top)
        feet = [self._foot(card, inks, f"{n} of {len(frames)}")[0] for n in range(1, len(frames) + 1)]
        return [self._face(card, inks, head, *pair, bottom) for pair in zip(frames, feet, strict=True)]

    def _continued(self, blocks: Sequence[Block], inks: Inks, room: float) -> list[list[Strip]]:
        """As few cards as the smallest text needs, in the largest text that needs no more."""

        def poured(step: tuple[float, float]) -> list[list[Strip]]:
            return pour(strips_of(blocks, Setting(self.measure, inks, self.inner, *step)), room)

        fewest = poured(_STEPS[-1])
        modest = [step for step in _STEPS if step[0] <= 8.5]
        return first_fit(modest, lambda s: f if len(f := poured(s)) <= len(fewest) else None) or fewest

    def _face(
        self, card: Card, inks: Inks, head: _Head, strips: list[Strip], foot: Drawing, bottom: float
    ) -> Drawing:
        face = Drawing([*head.drawing.shapes, *foot.shapes], [*head.drawing.words])
        top = head.height + _BODY_GAP
        gaps = sum(strip.gap for strip in strips[1:])
        spare = bottom - top - height_of(strips)
        end = draw(strips, face, MARGIN, top, 1 + min(0.5, max(0, spare) / gaps) if gaps else 1)
        if inks.faint and bottom - end > 55:
            size = min(100, (bottom - end - 14) // 5 * 5)
            face.shapes.append(
                ((self.width - size) / 2, (end + bottom - size) / 2, Mark(card.mark, size, inks.faint))
            )
        face.words += foot.words
        return face

    def _head(self, card: Card, title: str, subtitle: str, inks: Inks) -> _Head:
        room = self.inner - _PENNANT - 4
        head = Drawing([], [])
        rest: list[Block] = []
        y = MARGIN - 2
        player = Pen("bold", 8, inks.text)
        y += head.write(MARGIN, y, player, self._held(card.player, player, room, 2, rest))
        pen, lines = self._title_pen(title, room, inks)
        y += head.write(MARGIN, y, pen, self._held(title, pen, room, lines, rest))
        quiet = Pen("italic", 8, inks.quiet)
        if self.measure["italic"].unbroken(subtitle) * quiet.size > room:
            quiet = quiet._replace(size=7)
        y += head.write(MARGIN, y - 1, quiet, self._held(subtitle, quiet, room, 3, rest))
        height = round(max(y + 3, MARGIN + _MARK + 10))
        left = self.width - MARGIN - _PENNANT
        if inks.tint:
            tip = ((0, 0), (_PENNANT, 0), (_PENNANT, 1), (_PENNANT / 2, 6), (0, 1))
            drop = MARGIN + _MARK + 1
            head.shapes += [
                (0, 0, Box(self.width, height, inks.tint)),
                (0, height - 1, Box(self.width, 1, inks.accent)),
                (left, 0, Box(_PENNANT, drop, inks.accent)),
                (left, drop - 1, Outline(tip, inks.accent)),
            ]
        else:
            head.shapes.append((MARGIN, height - 1, Box(self.inner, 0.8, inks.accent)))
        mark = Mark(card.mark, _MARK, WHITE if inks.tint else inks.accent)
        head.shapes.append((left + (_PENNANT - _MARK) / 2, MARGIN - 1, mark))
        return _Head(head, height, rest)

    def _title_pen(self, title: str, room: float, inks: Inks) -> tuple[Pen, int]:
        widths = self.measure["title"]
        word = widths.longest_word(title)
        for size, lines in self.titles:
            if word * size <= room and len(widths.wrap(title, room / size)) <= lines:
                break
        return Pen("title", size, inks.accent), lines

    def _held(self, text: str, pen: Pen, room: float, lines: int, rest: list[Block]) -> list[str]:
        """The lines of `text` that the head holds. If that is not all of it, `rest` gets the whole."""
        widths = self.measure[pen.style]
        if len(wrapped := widths.wrap(text, room / pen.size)) <= lines:
            return wrapped
        rest.append(Heading(text) if pen.style == "title" else Paragraph((Span(text, italic=True),)))
        return widths.shortened(text, room / pen.size, 2)

    def _foot(self, card: Card, inks: Inks, part: str) -> tuple[Drawing, float]:
        """The kind, game and stamp, and where the body must end."""
        pen = Pen("regular", SMALLEST, inks.quiet)
        widths = self.measure["regular"]
        right = " · ".join(filter(None, (part, card.stamp)))
        taken = widths.unbroken(right) * pen.size
        names = " · ".join(dict.fromkeys(filter(None, (card.kind, self.title))))
        lines = widths.shortened(names, (self.inner - taken - 6) / pen.size, 3)
        pitch = pen.size * LEADING
        end = self.height - MARGIN + 2
        top = end - max(1, len(lines)) * pitch
        foot = Drawing([], [])
        foot.write(MARGIN, top, pen, lines)
        foot.write(self.width - MARGIN - taken, end - pitch, pen, [right] if right else [])
        return foot, top - 4

    def cover(self, card: Card | None) -> Drawing:
        """A back with no rule on it. Nothing touches the edge, so a printer's drift does not show."""
        mark, name = (card.mark, card.title) if card else ("die", "")
        inks = inks_for(mark, self.options.ink)
        setting = Setting(self.measure, inks, self.inner, 8)
        inset, middle, room = MARGIN + 2, self.width / 2, self.inner - 20
        frame = Box(self.width - 2 * inset, self.height - 2 * inset, None, inks.line, 0.8, 6)
        size, centre = (44 if inks.tint else 30), self.height * 0.36
        ring = Box(76, 76, inks.tint, inks.accent, 1, 38)
        shapes: list[Shape] = [
            (middle - 38, centre - 38, ring),
            (middle - size / 2, centre - size / 2, Mark(mark, size, inks.accent)),
        ]
        cover = Drawing([(inset, inset, frame), *shapes], [])
        pen, lines = self._title_pen(name, room, inks)
        names = self.measure["title"].shortened(name, room / pen.size, lines)
        cover.words += setting.centred(names, pen, middle, centre + 48)
        quiet = setting.pen(colour=inks.quiet)
        titles = self.measure["regular"].shortened(self.title, room / quiet.size, 3)
        top = self.height - inset - 8 - len(titles) * quiet.size * LEADING
        cover.words += setting.centred(titles, quiet, middle, top)
        return cover
