"""The large numbers of a card, as rows of tiles."""

from collections.abc import Sequence
from itertools import accumulate
from typing import NamedTuple

from armsbook.handouts.document import Entry, Facts, Stats
from armsbook.printing.facts import facts
from armsbook.printing.flow import Setting, Strip, shared
from armsbook.printing.prose import heading
from armsbook.printing.shapes import LEADING, Box, Pen, Shape, Words

# A value's size, as a multiple of the body text's: what it would like, and the least it takes.
_SCALE = 2.5
_LEAST_SCALE = 1.45
_GAP = 1.5
# What a tile takes beside its text, and more beside its value.
_SURROUND = 3 + _GAP
_SURROUND_EMS = 0.4


class _Need(NamedTuple):
    """The widths of a tile's value in ems, and of its label in points: on one line, and wrapped."""

    value: float
    label: float
    wrapped: float


def stats(block: Stats, setting: Setting) -> list[Strip]:
    """As few rows as let the values stay large. An entry too long for a tile is set as a fact."""
    label = setting.pen(scale=0.8, colour=setting.inks.quiet)
    least = setting.size * _LEAST_SCALE
    tiles: list[tuple[Entry, _Need]] = []
    long: list[Entry] = []
    for entry in block.entries:
        need = _need(entry.label, [entry], label, setting)
        if _is_short(entry) and _taken([need], least) <= setting.width:
            tiles.append((entry, need))
        else:
            long.append(entry)
    strips = heading(block.title, setting, 1)
    for count in range(1, len(tiles) + 1):
        rows = shared(tiles, count)
        needs = [[need for _, need in row] for row in rows]
        if all(_taken(row, least) <= setting.width for row in needs):
            size = min([_largest(row, least, _wished(setting), setting.width) for row in needs])
            value = Pen("bold", size, setting.inks.text)
            for row, row_needs in zip(rows, needs, strict=True):
                widths = _widths(row_needs, size, setting.width)
                strips.append(_tiles([entry for entry, _ in row], widths, value, label, setting))
            break
    if long and (rest := facts(Facts(tuple(long)), setting)):
        rest[0].gap = setting.gap / 2
        strips += rest
    return strips


def compared(blocks: Sequence[Stats], setting: Setting) -> list[Strip] | None:
    """Titled stats with the same labels, such as a weapon's heads, as one table if they fit as one."""
    labels = [entry.label for entry in blocks[0].entries]
    alike = all([entry.label for entry in block.entries] == labels and block.title for block in blocks)
    if not labels or not alike or not all(_is_short(entry) for block in blocks for entry in block.entries):
        return None
    label = setting.pen(scale=0.8, colour=setting.inks.quiet)
    title = setting.pen("bold", 0.95, setting.inks.accent)
    indent = max(setting.measure["bold"].longest_word(block.title) for block in blocks) * title.size + 3
    titles = [setting.wrap(block.title, title, indent - 3) for block in blocks]
    columns = zip(labels, *(block.entries for block in blocks), strict=True)
    needs = [_need(name, entries, label, setting) for name, *entries in columns]
    room, least = setting.width - indent, setting.size * 1.25
    if _taken(needs, least) > room or max(map(len, titles)) > 2:
        return None
    value = Pen("bold", _largest(needs, least, _wished(setting) * 0.85, room), setting.inks.text)
    widths = _widths(needs, value.size, room)
    words: list[Words] = []
    names = [setting.wrap(name, label, width - _GAP - 2) for name, width in zip(labels, widths, strict=True)]
    height = max(map(len, names)) * label.size * LEADING
    for lines, x, width in zip(names, accumulate(widths, initial=indent), widths, strict=False):
        words += setting.centred(
            lines, label, x + (width - _GAP) / 2, height - len(lines) * label.size * LEADING
        )
    strips = [Strip(height, words, keep=True)]
    for block, lines in zip(blocks, titles, strict=True):
        tall = len(lines) * title.size * LEADING
        row = _tiles(block.entries, widths, value, None, setting, indent, tall)
        top = (row.height - tall) / 2 + title.size * 0.91
        row.words = [
            *((0, top + n * title.size * LEADING, title, t) for n, t in enumerate(lines)),
            *row.words,
        ]
        row.header = strips[:1]
        strips.append(row)
    return strips


def _is_short(entry: Entry) -> bool:
    return len(entry.label) <= 30 and len(entry.text) <= 24 and len(entry.text.splitlines()) <= 1


def _wished(setting: Setting) -> float:
    return setting.size * min(_SCALE, 1 + 1.3 * setting.air)


def _need(name: str, entries: Sequence[Entry], label: Pen, setting: Setting) -> _Need:
    values, labels = setting.measure["bold"], setting.measure[label.style]
    value = max([values.unbroken(entry.text) for entry in entries]) + _SURROUND_EMS
    return _Need(value, labels.unbroken(name) * label.size, labels.longest_word(name) * label.size)


def _taken(needs: Sequence[_Need], size: float, wrap: bool = True) -> float:
    """The width of a row of tiles whose values are of `size`."""
    return (
        sum([max(value * size, short if wrap else long) + _SURROUND for value, long, short in needs]) - _GAP
    )


def _largest(needs: Sequence[_Need], least: float, wished: float, room: float) -> float:
    """The largest size at which a row fits: with its labels on one line, if that can be."""
    wrap = _taken(needs, least, False) > room
    size = int(wished)
    while size > least and _taken(needs, size, wrap) > room:
        size -= 1
    return max(size, int(least * 10) / 10)


def _widths(needs: Sequence[_Need], size: float, room: float) -> list[float]:
    """Equal widths if they fit, or else what each needs and a share of the rest. Each includes a gap."""
    wrap = _taken(needs, size, False) > room
    widths = [max(value * size, short if wrap else long) + _SURROUND for value, long, short in needs]
    if max(widths) * len(widths) <= room + _GAP:
        return [(room + _GAP) / len(widths)] * len(widths)
    spare = (room + _GAP - sum(widths)) / len(widths)
    return [width + spare for width in widths]


def _tiles(
    entries: Sequence[Entry],
    widths: list[float],
    value: Pen,
    label: Pen | None,
    setting: Setting,
    x: float = 0,
    least_height: float = 0,
) -> Strip:
    padding = setting.size * 0.25 * setting.air
    words: list[Words] = []
    middles = [
        left + (width - _GAP) / 2 for left, width in zip(accumulate(widths, initial=x), widths, strict=False)
    ]
    top = padding - value.size * 0.08
    if label:
        names = [setting.wrap(e.label, label, w - _GAP - 2) for e, w in zip(entries, widths, strict=True)]
        for lines, middle in zip(names, middles, strict=True):
            words += setting.centred(lines, label, middle, padding)
        top += max(map(len, names)) * label.size * LEADING - value.size * 0.04
    height = top + value.size * 1.1 + padding
    top, height = top + max(0, least_height - height) / 2, max(height, least_height)
    inks = setting.inks
    shapes: list[Shape] = []
    for entry, middle, width in zip(entries, middles, widths, strict=True):
        tile = Box(round(width - _GAP, 1), height, inks.tint, None if inks.tint else inks.line, 0.5, 2.5)
        shapes.append((middle - tile.width / 2, 0, tile))
        words += setting.centred(setting.wrap(entry.text, value, width), value, middle, top)
    return Strip(height, words, shapes, gap=_GAP)
