"""Headings, paragraphs and lists, as strips."""

from typing import NamedTuple

from armsbook.handouts.document import Bullets, Span, Text
from armsbook.printing.flow import Setting, Strip, text_strips
from armsbook.printing.measure import Style, lines_of_words
from armsbook.printing.shapes import LEADING, Box, Pen, Shape, Words, baseline

_STYLES: dict[tuple[bool, bool], Style] = {
    (False, False): "regular",
    (True, False): "bold",
    (False, True): "italic",
    (True, True): "bold-italic",
}
_BADGE_PADDING = 2.2


class _Piece(NamedTuple):
    """A word, or the part of one that is in one style."""

    text: str
    pen: Pen
    width: float
    badge: bool


def heading(text: str, setting: Setting, scale: float = 1.05) -> list[Strip]:
    return text_strips(text, setting.pen("bold", scale, setting.inks.accent), setting, True) if text else []


def paragraph(text: Text, setting: Setting, indent: float = 0) -> list[Strip]:
    room = setting.width - indent
    strips = _labelled(text, setting, indent) or [
        _line(pieces, setting, indent) for pieces in _wrap(text, setting, room)
    ]
    # Neither the first line nor the last is left alone.
    if len(strips) > 1:
        strips[0].keep = strips[-2].keep = True
    return strips


def _labelled(text: Text, setting: Setting, indent: float) -> list[Strip]:
    """The usual paragraph, quickly: text in one style, perhaps after a short label. Any other gives none."""
    if len(text) not in (1, 2) or text[0].badge or text[-1].badge:
        return []
    room, pen, y = setting.width - indent, _pen(text[-1], setting), baseline(setting.size)
    label: list[Words] = []
    taken = 0.0
    if len(text) == 2:
        label_pen, words = _pen(text[0], setting), text[0].text
        widths = setting.measure[label_pen.style]
        taken = (widths.unbroken(words) + widths.space) * setting.size
        if not (words.isprintable() and words.endswith(" ") and words.strip() and taken < room / 2):
            return []
        label = [(indent, y, label_pen, widths.wrap(words, room)[0])]
    lines = setting.measure[pen.style].wrap(text[-1].text, room / pen.size, taken / pen.size)
    strips = [Strip(setting.size * LEADING, ((indent, y, pen, line),)) for line in lines]
    if label and strips:
        strips[0].words = [*label, (indent + taken, y, pen, lines[0])] if lines[0] else label
    return strips


def bullets(block: Bullets, setting: Setting) -> list[Strip]:
    pen = setting.pen("bold", colour=setting.inks.accent)
    signs = ["•" if block.start is None else f"{block.start + n}." for n in range(len(block.items))]
    indent = max((setting.span(sign, pen) for sign in signs), default=0) + setting.size * 0.4
    strips: list[Strip] = []
    for sign, item in zip(signs, block.items, strict=True):
        lines = paragraph(item, setting, indent) or [Strip(setting.size * LEADING)]
        lines[0].words = [(0, baseline(setting.size), pen, sign), *lines[0].words]
        lines[0].gap = setting.gap * 0.4
        strips += lines
    return strips


def _pen(span: Span, setting: Setting) -> Pen:
    if span.badge:
        return setting.pen(scale=0.75, colour=setting.inks.quiet)
    return setting.pen(_STYLES[span.bold, span.italic])


def _words(text: Text, setting: Setting, room: float) -> list[list[_Piece] | None]:
    """Each word as its pieces, with None where the user started a new line."""
    words: list[list[_Piece] | None] = []
    joined = False
    for span in text:
        pen = _pen(span, setting)
        widths = setting.measure[pen.style]
        padding = 2 * _BADGE_PADDING if span.badge else 0
        # A bar at each end shows whether the span starts or ends in the middle of a word.
        lines = lines_of_words(f"|{span.text}|")
        lines[0][0] = lines[0][0][1:]
        lines[-1][-1] = lines[-1][-1][:-1]
        for number, line in enumerate(lines):
            if number:
                words.append(None)
            for index, word in enumerate(line):
                joined = joined and not number and not index
                for part in (
                    widths.pieces(word, room / pen.size) if widths[word] * pen.size > room else [word]
                ):
                    piece = _Piece(part, pen, widths[part] * pen.size + padding, span.badge)
                    last = words[-1] if joined else None
                    if part and last and sum(p.width for p in last) + piece.width <= room:
                        last.append(piece)
                    elif part:
                        words.append([piece])
                    joined = joined or bool(part)
    return words


def _wrap(text: Text, setting: Setting, room: float) -> list[list[tuple[float, _Piece]]]:
    """The pieces of each line, each with where it starts. Neighbours in one style become one piece."""
    lines: list[list[tuple[float, _Piece]]] = [[]]
    x = 0.0
    for word in _words(text, setting, room):
        if word is None or (lines[-1] and x + sum(piece.width for piece in word) > room):
            lines.append([])
            x = 0
        if word is None:
            continue
        line = lines[-1]
        for index, piece in enumerate(word):
            if line and line[-1][1].pen == piece.pen and not piece.badge and not line[-1][1].badge:
                start, last = line[-1]
                line[-1] = (start, last._replace(text=last.text + ("" if index else " ") + piece.text))
            else:
                line.append((x, piece))
            x += piece.width
        x += setting.measure[word[-1].pen.style].space * setting.size
    return [line for line in lines if line]


def _line(pieces: list[tuple[float, _Piece]], setting: Setting, indent: float) -> Strip:
    y = baseline(setting.size)
    words: list[Words] = []
    shapes: list[Shape] = []
    for x, piece in pieces:
        if piece.badge:
            size = piece.pen.size
            pill = Box(piece.width, size * 1.1, setting.inks.faint, setting.inks.line, 0.4, 2)
            shapes.append((indent + x, y - size * 0.86, pill))
        words.append((indent + x + piece.badge * _BADGE_PADDING, y, piece.pen, piece.text))
    return Strip(setting.size * LEADING, words, shapes)
