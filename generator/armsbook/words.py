"""Comparing and naming things the way people type them."""

import csv
import keyword
import re
import unicodedata
from collections.abc import Collection, Iterable
from functools import cache, lru_cache
from pathlib import Path

_LOOKALIKES = str.maketrans(
    {**dict.fromkeys("−–—‐‑‒", "-"), "⁄": "/", "’": "'", "‘": "'", "“": '"', "”": '"'}
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
_WORD = re.compile(r"[^\W\d_]+|\d+")
_RUN = re.compile(r"[^\W_]+")
_SPACED = {code: chr(code) if chr(code).isalnum() else " " for code in range(128)}
_BETWEEN_INITIALS = re.compile(r"(?<=\b\w)\.(?=\w\b)")
# `GmNotes`, `GMNotes` and `GMnotes` are each two words.
_HUMPS = (
    re.compile("(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})"),
    re.compile("(?<=[A-Z]{2})(?=[a-z]{3})"),
)


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name when case, spaces and typography are ignored."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return "".join(text.lower().split())


def runs_in(text: str) -> list[str]:
    """Its runs of letters and digits."""
    return text.translate(_SPACED).split() if text.isascii() else _RUN.findall(text)


def snake(text: str) -> str:
    """`Max Range` as `max_range`. Letters of any script are kept; the result may be empty."""
    return "_".join(runs_in(unicodedata.normalize("NFKC", text).lower()))


def slug(text: str) -> str:
    """`Battle Axe` as `battle-axe`, for a link or a file name."""
    return snake(text).replace("_", "-")[:60].strip("-") or "item"


def is_usable_name(key: str) -> bool:
    """Whether a formula can have it."""
    return key.isidentifier() and not keyword.iskeyword(key) and key not in ("row", "settings", "tables")


def new_key(label: str, taken: Collection[str], noun: str = "column") -> str:
    """An unused key for a label, which a formula can name."""
    stem = snake(label)[:60].strip("_")
    if not stem.isidentifier():
        stem = f"{noun}_{stem}" if stem and f"_{stem}".isidentifier() else noun
    if not is_usable_name(stem):
        stem += "_"
    key, number = stem, 1
    while key in taken:
        number += 1
        key = f"{stem.rstrip('_')}_{number}"
    return key


def label_of(key: str) -> str:
    """`first_strike` as `First strike`."""
    text = key.replace("_", " ")
    return text[:1].upper() + text[1:]


def closest(text: str, names: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The name that `text` is most likely a misspelling of."""
    import difflib  # Only a mistake pays for this import.

    folded = {fold(name): name for name in names}
    found = difflib.get_close_matches(fold(text), folded, n=1, cutoff=cutoff)
    return folded[found[0]] if found else None


def suggest(text: str, names: Iterable[str]) -> str:
    """The fix for an unknown name: the likeliest one, or else the choices."""
    names = list(dict.fromkeys(names))
    if match := closest(text, names):
        return f'Did you mean "{match}"?'
    if not names:
        return "There is nothing to choose from."
    return "Choose from: " + "; ".join(names[:12]) + ("; …" if len(names) > 12 else ".")


def quoted(text: object) -> str:
    """A user's text inside a message, cut short if it is long."""
    shown = " ".join(str(text).split())
    return f'"{shown[:57]}…"' if len(shown) > 60 else f'"{shown}"'


def printable(text: str) -> str:
    """Text that cannot steer a terminal."""
    return _CONTROLS.sub("\ufffd", text)


def means(text: str, *meanings: str) -> bool:
    """Whether the whole text is one of the glossary's words for any of these meanings."""
    return any(map(_pattern(meanings).fullmatch, _spellings(text)))


def mentions(text: str, *meanings: str) -> bool:
    """Whether such a word is anywhere in the text."""
    return any(map(_pattern(meanings).search, _spellings(text)))


@cache
def glossary() -> dict[str, list[str]]:
    """The words for each meaning, in every language. The meanings are in the file's order."""
    lines = Path(__file__).with_name("glossary.csv").read_text(encoding="utf-8").splitlines()
    _, *rows = csv.reader(line for line in lines if line and not line.startswith("#"))
    return {row[0]: [word.strip() for cell in row[1:] if cell for word in cell.split(";")] for row in rows}


@cache
def _pattern(meanings: tuple[str, ...]) -> re.Pattern[str]:
    words = {word for meaning in meanings for word in glossary()[meaning]}
    ways = (r"\w*".join(re.escape(_bare(part)) for part in word.split("*")) for word in sorted(words))
    return re.compile(rf"(?<!\S)(?:{'|'.join(ways)})(?:(?<=\w\w)s)?(?!\S)")


@lru_cache(maxsize=4096)
def _spellings(text: str) -> set[str]:
    if text[1:].islower():
        return {_bare(text)}
    return set(map(_bare, {text, *(humps.sub(" ", text) for humps in _HUMPS)}))


def _bare(text: str) -> str:
    """`G.M.'s Épée2` as `gm s epee 2`. With no letters, as in `-1` or `✓`, every mark counts."""
    plain = unicodedata.normalize("NFKD", text.casefold())
    if not plain.isascii():
        plain = "".join(char for char in plain if unicodedata.category(char) not in ("Mn", "Cf"))
    if not any(map(str.isalpha, plain)):
        return plain.strip()
    return " ".join(_WORD.findall(_BETWEEN_INITIALS.sub("", plain) if "." in plain else plain))
