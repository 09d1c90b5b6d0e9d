"""Comparing and naming things the way people type them."""

import re
import unicodedata
from collections.abc import Iterable
from functools import lru_cache

_LOOKALIKES = str.maketrans(
    {**dict.fromkeys("−–—‐‑‒", "-"), "⁄": "/", "’": "'", "‘": "'", "“": '"', "”": '"'}
    | dict.fromkeys("\u200b\ufeff\u00ad", "")
)
_CONTROLS = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")


@lru_cache(maxsize=4096)
def fold(text: str) -> str:
    """What is left of a name when case, spaces and typography are ignored."""
    if not text.isascii():
        text = unicodedata.normalize("NFKC", text).translate(_LOOKALIKES)
    return "".join(text.lower().split())


def snake(text: str) -> str:
    """`Max Range` as `max_range`. Letters of any script are kept; the result may be empty."""
    return "_".join(re.findall(r"[^\W_]+", unicodedata.normalize("NFKC", text).lower()))


def slug(text: str) -> str:
    """`Battle Axe` as `battle-axe`, for a link or a file name."""
    return snake(text).replace("_", "-")[:60].strip("-") or "item"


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
