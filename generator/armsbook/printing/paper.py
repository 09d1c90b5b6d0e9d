"""Sections set on whole pages: the quick reference, and the game master's summary of the party."""

from collections.abc import Sequence

from armsbook.handouts.document import Section
from armsbook.printing.blocks import first_fit, strips_of
from armsbook.printing.flow import Setting, Strip, draw, height_of, pour, text_strips
from armsbook.printing.inks import inks_for
from armsbook.printing.measure import Measure
from armsbook.printing.options import MM, PrintOptions
from armsbook.printing.shapes import LEADING, SMALLEST, Box, Drawing, Page, Pen, Placed

MARGIN = 11 * MM
_GUTTER = 5 * MM
_FOOT = 10.0


class Paper:
    """Pages of one size, with one number of columns."""

    def __init__(self, options: PrintOptions, measure: Measure, columns: int = 1, wide: bool = False) -> None:
        self.measure, self.columns = measure, columns
        self.inks = inks_for("blade", options.ink)
        self.width, self.height = options.page[::-1] if wide else options.page
        self.inner = self.width - 2 * MARGIN
        self.column = (self.inner + _GUTTER) / columns - _GUTTER
        self.room = self.height - 2 * MARGIN - _FOOT

    def masthead(self, title: str, caption: str) -> list[Strip]:
        setting = Setting(self.measure, self.inks, self.inner, 8.5)
        strips = text_strips(title, Pen("title", 24 if len(title) < 90 else 12, self.inks.accent), setting)
        strips += text_strips(caption, setting.pen("italic", colour=self.inks.quiet), setting)
        return [*strips, Strip(13, shapes=[(0, 4, Box(self.inner, 1.2, self.inks.accent))])]

    def strips(self, sections: Sequence[Section], size: float, air: float = 1) -> list[Strip]:
        setting = Setting(self.measure, self.inks, self.column, size, air)
        pen = setting.pen("title", 1.35 if self.columns > 1 else 1.7, self.inks.accent)
        strips: list[Strip] = []
        for section in sections:
            title = text_strips(section.title, pen, setting, keep=True)
            if title and self.columns > 1:
                title.append(Strip(1, shapes=[(0, 0, Box(self.column, 0.5, self.inks.line))], keep=True))
            body = strips_of(section.blocks, setting)
            if body:
                body[0].gap = setting.gap / 2
            if both := title + body:
                both[0].gap = setting.gap * (2 if self.columns > 1 else 3)
            strips += both
        return strips

    def frames(self, masthead: list[Strip], strips: list[Strip]) -> list[list[Strip]]:
        return pour(strips, self.room, [self.room - height_of(masthead)] * self.columns)

    def fitted(
        self, masthead: list[Strip], sections: Sequence[Section], sizes: Sequence[float], pages: int
    ) -> list[list[Strip]] | None:
        """The columns at the largest of `sizes` that keeps to so many pages."""

        def frames(size: float) -> list[list[Strip]] | None:
            poured = self.frames(masthead, self.strips(sections, size, 1 if size >= 8 else 0.8))
            return poured if len(poured) <= pages * self.columns else None

        return first_fit(sizes, frames)

    def pages(self, masthead: list[Strip], frames: list[list[Strip]]) -> list[Page]:
        pages = []
        for start in range(0, len(frames), self.columns):
            body = Drawing([], [])
            top = MARGIN if start else draw(masthead, body, MARGIN, MARGIN)
            columns = frames[start : start + self.columns]
            if self.columns > 1 and start + self.columns >= len(frames):
                columns = self._balanced(columns)
            for index, frame in enumerate(columns):
                draw(frame, body, MARGIN + index * (self.column + _GUTTER), top)
            pages.append(Page(self.width, self.height, [Placed(0, 0, 0, body)]))
        return pages

    def _balanced(self, frames: list[list[Strip]]) -> list[list[Strip]]:
        """The last page's columns, made about equally long."""
        # A header that was repeated is the same strip again, and must be poured only once.
        strips = list({id(strip): strip for frame in frames for strip in frame}.values())
        shortest = max(120, int(height_of(strips) / self.columns))
        for height in range(shortest, int(max(map(height_of, frames))), 6):
            if len(poured := pour(strips, height)) <= self.columns:
                return poured
        return frames


def number(pages: Sequence[Page], title: str, options: PrintOptions, measure: Measure) -> None:
    """Give each page a foot, with the title and its number."""
    pen = Pen("regular", SMALLEST, inks_for("blade", options.ink).quiet)
    widths = measure["regular"]
    for index, page in enumerate(pages):
        foot = Drawing([], [])
        top = page.height - MARGIN - pen.size * LEADING + 3
        count = f"page {index + 1} of {len(pages)}"
        foot.write(MARGIN, top, pen, widths.shortened(title, (page.width - 2 * MARGIN - 80) / pen.size))
        foot.write(page.width - MARGIN - widths.unbroken(count) * pen.size, top, pen, [count])
        page.placed.append(Placed(0, 0, 0, foot))
