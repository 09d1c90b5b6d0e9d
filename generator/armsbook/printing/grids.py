"""Tables, as strips. One too wide for its frame is set in panels, each repeating the first column."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from armsbook.handouts.document import Grid
from armsbook.printing.flow import Setting, Strip
from armsbook.printing.measure import Measure
from armsbook.printing.prose import heading
from armsbook.printing.shapes import LEADING, SMALLEST, Box, Pen, Shape, Words, baseline

# All in ems. A cell up to _SHORT is not wrapped by choice; longer ones like to have _PROSE.
_SHORT = 9.0
_PROSE = 14.0
# A longer word is cut, rather than let it push other columns off the page.
_LONGEST_WORD = 12.0
_PADDING = 0.3
# In points: any table may be this wide.
_ROOMY = 280


class Column(NamedTuple):
    """What a column needs, in ems: to break no word, to read well, and to wrap nothing."""

    number: int
    least: float
    easy: float
    most: float
    prose: bool


def columns_of(grid: Grid, measure: Measure) -> list[Column]:
    regular, bold = measure["regular"], measure["bold"]
    strong = set(grid.strong)
    columns = []
    for number in range(max([len(grid.header), *map(len, grid.rows)])):
        cells = {
            (row[number].text, number == 0 or index in strong)
            for index, row in enumerate(grid.rows)
            if number < len(row)
        }
        widest = max([(bold if heavy else regular).unbroken(text) for text, heavy in cells], default=0)
        word = max([(bold if heavy else regular).longest_word(text) for text, heavy in cells], default=0)
        title = grid.header[number] if number < len(grid.header) else ""
        # Prose in a sliver of a column, or a header many lines tall, is no use either.
        least = max(
            word, bold.longest_word(title), min(widest / 4, _SHORT), min(bold.unbroken(title) / 2.6, _SHORT)
        )
        least = max(1.1, min(least, _LONGEST_WORD))
        easy = max(least, min(widest, _PROSE))
        most = max(easy, widest, bold.unbroken(title))
        pad = 2 * _PADDING
        columns.append(Column(number, least + pad, easy + pad, most + pad, widest > _SHORT))
    return columns


def grid(block: Grid, setting: Setting) -> list[Strip]:
    columns = columns_of(block, setting.measure)
    strips = heading(block.title, setting, 1)
    if not columns:
        return strips
    # Smaller text reads better than wrapped numbers, or than a table in pieces.
    wanted = sum(column.least if column.prose else column.easy for column in columns)
    size = int(setting.width / wanted * 10) / 10
    # So does a header on one line, if that costs little.
    unwrapped = int(setting.width / sum(column.most for column in columns) * 10) / 10
    size = unwrapped if unwrapped >= max(7, 0.88 * min(size, setting.size)) else size
    whole = sum(column.least for column in columns) * SMALLEST <= setting.width
    size = max(SMALLEST, min(setting.size, size if whole else 7))
    for number, panel in enumerate(_panels(columns, setting.width / size, whole)):
        rows = _Panel(block, panel, setting, size).strips()
        rows[0].gap = setting.gap * 1.5 if number else 1
        strips += rows
    return strips


def _panels(columns: list[Column], room: float, whole: bool) -> list[list[Column]]:
    if whole:
        return [columns]
    first = columns[0]._replace(least=min(columns[0].least, room / 2), easy=min(columns[0].easy, room / 2))
    panels = [[first]]
    for column in columns[1:]:
        if len(panels[-1]) > 1 and sum(placed.easy for placed in panels[-1]) + column.easy > room:
            panels.append([first])
        panels[-1].append(column._replace(least=min(column.least, room - first.least)))
    return panels


def _widths(columns: list[Column], room: float) -> list[float]:
    """Share out `room`: short cells stop wrapping first, then prose and headers."""
    widths = [column.least for column in columns]
    short = [column.least if column.prose else column.easy for column in columns]
    for goals in (short, [column.easy for column in columns], [column.most for column in columns]):
        wants = [max(0, goal - width) for goal, width in zip(goals, widths, strict=True)]
        share = min(1, max(0, room - sum(widths)) / sum(wants)) if sum(wants) else 0
        widths = [width + want * share for width, want in zip(widths, wants, strict=True)]
    spare = (room - sum(widths)) / len(widths)
    return [width + spare for width in widths]


class _Panel:
    """Some of a grid's columns, with all of its rows."""

    def __init__(self, grid: Grid, columns: list[Column], setting: Setting, size: float) -> None:
        # The eye loses its row in a few columns spread across a whole page.
        roomy = max(_ROOMY, sum(column.most + 4 for column in columns) * size)
        setting = setting._replace(width=roomy if roomy < 0.65 * setting.width else setting.width)
        self.grid, self.columns, self.setting, self.size = grid, columns, setting, size
        self.widths = [width * size for width in _widths(columns, setting.width / size)]
        self.lefts = [0, *accumulate(self.widths)]
        self.padding = setting.size * 0.16 * setting.air**2
        self.regular = Pen("regular", size, setting.inks.text)
        self.bold = Pen("bold", size, setting.inks.text)

    def strips(self) -> list[Strip]:
        inks = self.setting.inks
        title = self.bold._replace(colour=inks.accent)
        header = self._row(self.grid.header, title, title, None, (inks.accent, 0.7), low=True)
        header = header if any(self.grid.header) else []
        groups, strong = dict(self.grid.groups), set(self.grid.strong)
        body: list[Strip] = []
        repeated = header
        for index, row in enumerate(self.grid.rows):
            if index in groups:
                group = self._group(groups[index], title)
                for strip in group:
                    strip.header = header
                body += group
                repeated = header + group
            start = len(body)
            texts = [entry.text for entry in row]
            if index in strong:
                rule = None if inks.tint else (inks.accent, 0.7)
                body += self._row(texts, self.bold, self.bold, inks.tint, rule)
            else:
                body += self._row(texts, self.bold, self.regular, None, (inks.line, 0.3))
            for strip in body[start:]:
                strip.header = repeated
            # A short table stays whole, and a long one leaves no row alone.
            body[-1].keep = index < len(self.grid.rows) - 1 and (len(self.grid.rows) <= 8 or index == 0)
        for strip in header:
            strip.keep = True
        return header + body or [Strip(0)]

    def _group(self, name: str, pen: Pen) -> list[Strip]:
        inset = _PADDING * self.size
        lines = self.setting.wrap(name, pen, self.setting.width - 2 * inset)
        height = self.size * LEADING + 2 * self.padding
        band = (
            [(0, 0, Box(self.setting.width, height, self.setting.inks.tint))]
            if self.setting.inks.tint
            else []
        )
        y = self.padding + baseline(self.size)
        pen = pen._replace(style="bold" if band else "bold-italic")
        return [Strip(height, [(inset, y, pen, line)], band, keep=True) for line in lines]

    def _row(
        self,
        texts: Sequence[str],
        first: Pen,
        rest: Pen,
        fill: str | None,
        rule: tuple[str, float] | None,
        low: bool = False,
    ) -> list[Strip]:
        """A strip for each line of a row, so that even a row taller than a page loses nothing."""
        setting, inset = self.setting, _PADDING * self.size
        cells = []
        for column, width in zip(self.columns, self.widths, strict=True):
            text = texts[column.number] if column.number < len(texts) else ""
            cells.append(setting.wrap(text, rest if column.number else first, width - 2 * inset))
        count = max(1, *map(len, cells))
        strips = []
        for line in range(count):
            above = self.padding if line == 0 else 0
            height = above + self.size * LEADING + (self.padding if line == count - 1 else 0)
            y = above + baseline(self.size)
            words: list[Words] = []
            for column, lines, left, width in zip(self.columns, cells, self.lefts, self.widths, strict=False):
                index = line - (count - len(lines) if low else 0)
                if 0 <= index < len(lines):
                    pen = rest if column.number else first
                    centred = column.number and not column.prose
                    x = (width - setting.span(lines[index], pen)) / 2 if centred else inset
                    words.append((left + x, y, pen, lines[index]))
            shapes: list[Shape] = [(0, 0, Box(setting.width, height, fill))] if fill else []
            if rule and line == count - 1:
                shapes.append((0, height - rule[1], Box(setting.width, rule[1], rule[0])))
            strips.append(Strip(height, words, shapes, keep=line < count - 1))
        return strips
