"""Stats, facts and boxes to tick, as strips."""

from collections.abc import Sequence
from math import ceil
from typing import TypeVar

from armsbook.handouts.document import Boxes, Entry, Facts, Span, Stats
from armsbook.printing.flow import Setting, Strip
from armsbook.printing.inks import WHITE
from armsbook.printing.prose import heading, paragraph
from armsbook.printing.shapes import LEADING, Box, Pen, Shape, Words, baseline

T = TypeVar("T")

# A stat's size, as a multiple of the body text's: what it would like, and the least it takes.
_STAT_SCALE = 2.3
_LEAST_STAT_SCALE = 1.45
_TILE_PADDING = 2.5
_TILE_GAP = 1.5


def stats(block: Stats, setting: Setting) -> list[Strip]:
    """Rows of tiles, as few as let the values stay large. An entry too long for a tile is a fact."""
    label = setting.pen(scale=0.8, colour=setting.inks.quiet)
    least = setting.pen("bold", _LEAST_STAT_SCALE)
    entries = [entry for entry in block.entries if _suits_a_tile(entry, least, label, setting)]
    strips = heading(block.title, setting, 1)
    for count in range(1, len(entries) + 1):
        rows = _shared(entries, count)
        if all(sum(_needs(row, least, label, setting)) <= setting.width for row in rows):
            value = _largest(rows, least, label, setting)
            strips += [_tiles(row, value, label, setting) for row in rows]
            break
    rest = facts(Facts(tuple(entry for entry in block.entries if entry not in entries)), setting)
    if rest and entries:
        rest[0].gap = setting.gap / 2
    return strips + rest


def _suits_a_tile(entry: Entry, value: Pen, label: Pen, setting: Setting) -> bool:
    short = len(entry.label) <= 30 and len(entry.text) <= 24 and entry.text.isprintable()
    return short and _needs([entry], value, label, setting)[0] <= setting.width


def _shared(items: Sequence[T], count: int) -> list[Sequence[T]]:
    """`items` in `count` rows that differ in length by one at most, the shorter rows first."""
    return [items[len(items) * row // count : len(items) * (row + 1) // count] for row in range(count)]


def _needs(row: Sequence[Entry], value: Pen, label: Pen, setting: Setting, wrap: bool = True) -> list[float]:
    """The width that each tile needs, if its label may `wrap`."""
    labels = setting.measure[label.style]
    label_width = labels.longest_word if wrap else labels.unbroken
    padding = 2 * _TILE_PADDING + _TILE_GAP
    return [max(setting.span(e.text, value), label_width(e.label) * label.size) + padding for e in row]


def _largest(rows: list[Sequence[Entry]], least: Pen, label: Pen, setting: Setting) -> Pen:
    """The largest pen at which every row fits: with its labels on one line, if that can be."""

    def fits(size: float, wrap: bool) -> bool:
        pen = Pen(least.style, size, least.colour)
        return all(sum(_needs(row, pen, label, setting, wrap)) <= setting.width for row in rows)

    wrap = not fits(least.size, False)
    size = float(round(setting.size * min(_STAT_SCALE, 1 + 1.3 * setting.air)))
    while size > least.size and not fits(size, wrap):
        size -= 1
    return least._replace(size=max(size, least.size))


def _tiles(row: Sequence[Entry], value: Pen, label: Pen, setting: Setting) -> Strip:
    needs = _needs(row, value, label, setting, wrap=False)
    if sum(needs) > setting.width:
        needs = _needs(row, value, label, setting)
    whole = setting.width + _TILE_GAP
    even = max(needs) * len(row) <= whole
    widths = [whole / len(row) if even else need + (whole - sum(needs)) / len(row) for need in needs]
    labels = [setting.wrap(e.label, label, w - _TILE_GAP - 2) for e, w in zip(row, widths, strict=True)]
    padding = setting.size * 0.25 * setting.air
    value_top = padding + max(map(len, labels)) * label.size * LEADING - value.size * 0.12
    height = value_top + value.size * 1.12 + padding
    inks = setting.inks
    words: list[Words] = []
    shapes: list[Shape] = []
    x = 0.0
    for entry, lines, width in zip(row, labels, widths, strict=True):
        middle = x + (width - _TILE_GAP) / 2
        tile = Box(
            round(width - _TILE_GAP, 1), height, inks.tint, None if inks.tint else inks.line, radius=2.5
        )
        shapes.append((x, 0, tile))
        words += setting.centred(lines, label, middle, padding)
        words += setting.centred(setting.wrap(entry.text, value, whole), value, middle, value_top)
        x += width
    return Strip(height, words, shapes, gap=_TILE_GAP)


def facts(block: Facts, setting: Setting) -> list[Strip]:
    """Short facts share a line, in columns. A long one runs on as a paragraph."""
    label, value = setting.pen(colour=setting.inks.quiet), setting.pen("bold")
    gutter = setting.size
    columns = max(2, int(setting.width / setting.size / 12))
    pitch = (setting.width + gutter) / columns
    strips: list[Strip] = []
    line: list[tuple[Entry, int]] = []

    def end_line() -> None:
        if line:
            strips.append(_fact_line(line, label, value, pitch, setting))
            line.clear()

    for entry in block.entries:
        width = setting.span(entry.label, label) + setting.span(entry.text, value) + setting.size / 2
        taken = ceil((width + gutter) / pitch)
        if taken > columns or not entry.label or not (entry.label + entry.text).isprintable():
            end_line()
            strips += _long_fact(entry, setting)
            continue
        if sum(used for _, used in line) + taken > columns:
            end_line()
        line.append((entry, taken))
    end_line()
    return strips


def _fact_line(
    line: list[tuple[Entry, int]], label: Pen, value: Pen, pitch: float, setting: Setting
) -> Strip:
    padding = setting.size * 0.13 * setting.air
    height, y = setting.size * LEADING + 2 * padding, padding + baseline(setting.size)
    words: list[Words] = []
    shapes: list[Shape] = []
    x = 0.0
    for entry, taken in line:
        width = taken * pitch - setting.size
        words += [(x, y, label, text) for text in setting.wrap(entry.label, label, width)]
        start = x + width - setting.span(entry.text, value)
        words += [(start, y, value, text) for text in setting.wrap(entry.text, value, width)]
        shapes.append((x, height - 0.3, Box(width, 0.3, setting.inks.line)))
        x += taken * pitch
    return Strip(height, words, shapes)


def _long_fact(entry: Entry, setting: Setting) -> list[Strip]:
    label = (Span(entry.label + " ", bold=True),) if entry.label else ()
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
    while any(sum(need for _, need in row) > setting.width for row in _shared(cells, count)):
        count += 1
    box = Box(side, side, WHITE, setting.inks.accent, 0.7, 1.5)
    for row in _shared(cells, count):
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
