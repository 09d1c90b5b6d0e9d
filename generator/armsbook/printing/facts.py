"""Labelled values and boxes to tick, as strips."""

from math import ceil

from armsbook.handouts.document import Boxes, Entry, Facts, Span
from armsbook.printing.flow import Setting, Strip, shared
from armsbook.printing.inks import WHITE
from armsbook.printing.prose import heading, paragraph
from armsbook.printing.shapes import LEADING, Box, Pen, Shape, Words, baseline


def facts(block: Facts, setting: Setting) -> list[Strip]:
    """Short facts share a line, in columns. A long one runs on as a paragraph."""
    label, value = setting.pen(colour=setting.inks.quiet), setting.pen("bold")
    needs = [_fact_width(entry, label, value, setting) for entry in block.entries]
    columns = max(2, int(setting.width / setting.size / 12))
    if setting.air < 0.8:
        # A crowded card takes one more column, if that saves a line.
        columns = min((columns, columns + 1), key=lambda n: len(_fact_lines(block, needs, n, setting)))
    pitch = (setting.width + setting.size) / columns
    strips: list[Strip] = []
    for line in _fact_lines(block, needs, columns, setting):
        entry, taken = line[0]
        strips += (
            _long_fact(entry, setting)
            if taken > columns
            else [_fact_line(line, label, value, pitch, setting)]
        )
    return strips


def _fact_width(entry: Entry, label: Pen, value: Pen, setting: Setting) -> float:
    """The width of a fact on one line, with the gutter after it."""
    if not entry.label or len((entry.label + entry.text).splitlines()) > 1:
        return setting.width * 2
    return setting.span(entry.label, label) + setting.span(entry.text, value) + setting.size * 1.5


def _fact_lines(
    block: Facts, needs: list[float], columns: int, setting: Setting
) -> list[list[tuple[Entry, int]]]:
    """The facts on each line, each with the number of columns that it takes."""
    lines: list[list[tuple[Entry, int]]] = []
    free = 0
    for entry, need in zip(block.entries, needs, strict=True):
        taken = ceil(need * columns / (setting.width + setting.size))
        if taken > free:
            lines.append([])
            free = columns
        lines[-1].append((entry, taken))
        free -= taken
    return lines


def _fact_line(
    line: list[tuple[Entry, int]], label: Pen, value: Pen, pitch: float, setting: Setting
) -> Strip:
    padding = setting.size * 0.13 * setting.air
    height, y = setting.size * LEADING + 2 * padding, padding + baseline(setting.size)
    words: list[Words] = []
    shapes: list[Shape] = []
    x = 0.0
    for entry, taken in line:
        width = (
            setting.width if len(line) == 1 and pitch > setting.width / 4 else taken * pitch - setting.size
        )
        words += [(x, y, label, text) for text in setting.wrap(entry.label, label, width)]
        start = x + width - setting.span(entry.text, value)
        words += [(start, y, value, text) for text in setting.wrap(entry.text, value, width)]
        shapes.append((x, height - 0.3, Box(width, 0.3, setting.inks.line)))
        x += taken * pitch
    return Strip(height, words, shapes)


def _long_fact(entry: Entry, setting: Setting) -> list[Strip]:
    colon = "" if entry.label.endswith((":", "?")) else ":"
    label = (Span(f"{entry.label}{colon} ", bold=True),) if entry.label else ()
    strips = paragraph((*label, Span(entry.text)), setting)
    if strips:
        strips[0].gap = setting.gap * 0.35
        strips[-1].height += setting.gap * 0.15
    return strips


def boxes(block: Boxes, setting: Setting) -> list[Strip]:
    """Rows of boxes, each with its caption under it."""
    pen = setting.pen(scale=0.8, colour=setting.inks.quiet)
    side = setting.size * 1.25
    longest = max((setting.measure[pen.style].longest_word(text) for text in block.captions), default=0)
    strips = heading(block.title, setting, 1)
    if not block.captions:
        return strips
    # Captions differ in length, so a row that is too tight for equal cells may still fit unequal ones.
    needs = [
        min(setting.width, max(side, setting.measure[pen.style].longest_word(text) * pen.size) + 3)
        for text in block.captions
    ]
    cells = list(zip(block.captions, needs, strict=True))
    count = ceil(sum(needs) / setting.width - 1e-9)
    while any(sum(need for _, need in row) > setting.width for row in shared(cells, count)):
        count += 1
    box = Box(side, side, WHITE, setting.inks.accent, 0.7, 1.5)
    for row in shared(cells, count):
        spare = (setting.width - sum(need for _, need in row)) / len(row)
        even = (max(side, longest * pen.size) + 3) * len(row) <= setting.width
        words: list[Words] = []
        shapes: list[Shape] = []
        x, tallest = 0.0, 0
        for caption, need in row:
            width = setting.width / len(row) if even else need + spare
            lines = setting.wrap(caption, pen, width - 3)
            shapes.append((x + (width - side) / 2, 0.5, box))
            words += setting.centred(lines, pen, x + width / 2, side + 1.2)
            x, tallest = x + width, max(tallest, len(lines))
        strips.append(Strip(side + 1.2 + tallest * pen.size * LEADING, words, shapes, gap=1))
    return strips
