"""Which letters the fonts have."""

import unicodedata
from functools import cache, lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from armsbook.bundled import TEMPLATES

FONTS = TEMPLATES / "fonts"
_FONT_FILES = (".ttf", ".otf", ".ttc", ".otc")


class Font(NamedTuple):
    letters: frozenset[str]
    # A HarfBuzz font, and how many of its units make one em.
    shaper: Any
    em: int


def missing_letters(text: str, fonts: tuple[Path, ...]) -> str:
    """The characters of `text` that no font has, each once. `fonts` are the user's font folders."""
    if text.isascii():
        return ""
    usual = bundled_font("SourceSans3-Regular").letters
    rare = [
        letter
        for letter in dict.fromkeys(unicodedata.normalize("NFC", text))
        if letter not in usual and not _unseen(letter) and letter not in fallback_letters()
    ]
    own = own_fonts(fonts) if rare else []
    return "".join(letter for letter in rare if not any(letter in font.letters for font in own))


def _unseen(letter: str) -> bool:
    """Spaces, controls and variation selectors need no glyph."""
    return letter.isspace() or unicodedata.category(letter) in ("Cc", "Cf") or "\ufe00" <= letter <= "\ufe0f"


@cache
def bundled_font(name: str) -> Font:
    return _read(FONTS / f"{name}.ttf")[0]


@cache
def fallback_letters() -> frozenset[str]:
    _, *lines = (FONTS / "fallback.txt").read_text(encoding="utf-8").splitlines()
    ranges = (span.split("-") for line in lines for span in line.split())
    return frozenset(chr(code) for low, high in ranges for code in range(int(low, 16), int(high, 16) + 1))


def font_files(folders: tuple[Path, ...]) -> list[Path]:
    found = (path for folder in folders for path in sorted(folder.rglob("*")))
    return [path for path in found if path.suffix.lower() in _FONT_FILES and path.is_file()]


def own_fonts(folders: tuple[Path, ...]) -> list[Font]:
    """The user's fonts as they are now, so that one added during `serve` counts."""
    stats = ((path, path.stat()) for path in font_files(folders))
    return [font for path, stat in stats for font in _read_once(path, stat.st_mtime_ns, stat.st_size)]


@lru_cache(maxsize=64)
def _read_once(path: Path, changed: int, size: int) -> list[Font]:
    try:
        return _read(path)
    except OSError:
        return []


def _read(path: Path) -> list[Font]:
    """Each font in a file. One that is no font has none."""
    import uharfbuzz  # Checking a workbook of plain letters never pays for this.

    blob = uharfbuzz.Blob(path.read_bytes())
    faces = [uharfbuzz.Face(blob, index) for index in range(uharfbuzz.Face(blob).count)]
    return [Font(frozenset(map(chr, face.unicodes)), uharfbuzz.Font(face), face.upem) for face in faces]
