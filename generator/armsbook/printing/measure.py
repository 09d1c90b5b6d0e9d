"""How wide text is, and where its lines break. Typst only places the lines found here."""

import re
import unicodedata
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Literal

import uharfbuzz

from armsbook.printing.glyphs import Font, bundled_font, fallback_letters, own_fonts

Style = Literal["regular", "bold", "italic", "bold-italic", "title"]

# The bundled fonts that each style tries, in order.
_FILES: dict[Style, tuple[str, ...]] = {
    "regular": ("SourceSans3-Regular",),
    "bold": ("SourceSans3-Bold",),
    "italic": ("SourceSans3-Italic",),
    "bold-italic": ("SourceSans3-BoldItalic",),
    "title": ("Alegreya-Bold", "SourceSans3-Bold"),
}
# These match the text settings in templates/print/pages.typ.
_FEATURES = {"liga": False, "clig": False, "lnum": True}
# In ems: every letter of the fallback font, and a generous guess at a letter that no font has.
_FALLBACK_WIDTH = 0.603
_UNKNOWN_WIDTH = 1.1
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u00ad\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# Spaces that a line may break at: not the no-break ones.
_SPACES = re.compile("[^\\S\u00a0\u202f]+")
# Rounding must not push out a word that was measured to fit exactly.
SLACK = 1e-6


def lines_of_words(text: str) -> list[list[str]]:
    """The words of each line that the user typed, without the characters that cannot be printed."""
    if text.isascii() and text.isprintable():
        return [text.split()]
    lines = unicodedata.normalize("NFC", text).splitlines()
    return [[kept for word in _SPACES.split(line) if (kept := _CONTROLS.sub("", word))] for line in lines]


class Widths(dict[str, float]):
    """The width in ems of each word in one style, measured when it is first asked for."""

    def __init__(self, style: Style, own: list[Font]) -> None:
        self._bundled = [bundled_font(name) for name in _FILES[style]]
        self._own = own
        self._texts: dict[str, tuple[str, float, list[list[str]]]] = {}
        self.space = self[" "]

    def __missing__(self, word: str) -> float:
        if self._bundled[0].letters.issuperset(word):
            width = _shaped(self._bundled[0], word)
        else:
            width = sum(self._run(fonts, "".join(run)) for fonts, run in groupby(word, self._fonts_with))
        self[word] = width
        return width

    def _fonts_with(self, letter: str) -> list[Font]:
        bundled = [font for font in self._bundled if letter in font.letters]
        return bundled[:1] or [font for font in self._own if letter in font.letters]

    def _run(self, fonts: list[Font], run: str) -> float:
        if fonts:
            # Typst chooses among the user's fonts, so allow for the widest.
            return max(_shaped(font, run) for font in fonts)
        return sum(_FALLBACK_WIDTH if letter in fallback_letters() else _UNKNOWN_WIDTH for letter in run)

    def _parsed(self, text: str) -> tuple[str, float, list[list[str]]]:
        if (parsed := self._texts.get(text)) is None:
            lines = [words for words in lines_of_words(text) if words]
            widths = [sum(map(self.__getitem__, words)) + self.space * (len(words) - 1) for words in lines]
            parsed = self._texts[text] = (" ".join(lines[0]) if lines else "", max(widths, default=0), lines)
        return parsed

    def unbroken(self, text: str) -> float:
        """The ems that `text` takes when no line of it is broken."""
        return (self._texts.get(text) or self._parsed(text))[1]

    def longest_word(self, text: str) -> float:
        return max([self[word] for words in self._parsed(text)[2] for word in words] or [0])

    def wrap(self, text: str, room: float, taken: float = 0) -> list[str]:
        """Lines no wider than `room` ems, the first starting `taken` ems in. Blank text has none."""
        first, width, typed = self._parsed(text)
        room += SLACK
        if len(typed) == 1 and taken + width <= room:
            return [first]
        lines = []
        for words in typed:
            line: list[str] = []
            used, taken = taken, 0
            for word in words:
                width = self[word]
                if used + width > room:
                    if used:
                        lines.append(" ".join(line))
                    if width > room:
                        *whole, word = self.pieces(word, room)
                        lines += whole
                        width = self[word]
                    line, used = [], 0.0
                line.append(word)
                used += width + self.space
            lines.append(" ".join(line))
        return lines

    def pieces(self, word: str, room: float) -> Iterator[str]:
        """A word that is wider than a line, cut between letters."""
        piece = ""
        for letter in word:
            if piece and self[piece + letter] > room and not unicodedata.category(letter).startswith("M"):
                yield piece
                piece = ""
            piece += letter
        yield piece

    def shortened(self, text: str, room: float, lines: int = 1) -> list[str]:
        """As many lines of `text` as are allowed, ending in … if there is more."""
        wrapped = self.wrap(text, room)
        if len(wrapped) <= lines:
            return wrapped
        return [*wrapped[: lines - 1], self.wrap(wrapped[lines - 1], room - self["…"])[0] + "…"]


class Measure(dict[Style, Widths]):
    """The widths of each style, given the user's font folders."""

    def __init__(self, folders: tuple[Path, ...]) -> None:
        self._own = own_fonts(folders)

    def __missing__(self, style: Style) -> Widths:
        self[style] = Widths(style, self._own) if self._own else _bundled_widths(style)
        return self[style]


@cache
def _bundled_widths(style: Style) -> Widths:
    """One PDF's words are mostly the next one's too. A user's fonts may change, so theirs are not kept."""
    return Widths(style, [])


def _shaped(font: Font, text: str) -> float:
    buffer = uharfbuzz.Buffer()
    buffer.add_str(text)
    buffer.guess_segment_properties()
    uharfbuzz.shape(font.shaper, buffer, _FEATURES)
    return float(sum(glyph.x_advance for glyph in buffer.glyph_positions or ()) / font.em)
