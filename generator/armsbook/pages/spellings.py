"""The other ways in which someone may type a word into the search box."""

import re
import unicodedata

_PAIRS = {
    "armour": "armor",
    "calibre": "caliber",
    "colour": "color",
    "defence": "defense",
    "manoeuvre": "maneuver",
    "offence": "offense",
    "sabre": "saber",
}
_OTHER = _PAIRS | {american: british for british, american in _PAIRS.items()}
_EITHER = re.compile("|".join(_OTHER))
_ACCENTS = re.compile("[\u0300-\u036f]")


def other_spellings(text: str) -> list[str]:
    """`armor` for Armour, and `epee` for Épée."""
    text = text.lower()
    if text.isascii() and not _EITHER.search(text):
        return []
    words = dict.fromkeys(re.findall(r"[^\W\d_]+", unicodedata.normalize("NFC", text)))
    others = (other for word in words for other in (_across_the_sea(word), _unaccented(word)))
    return [other for other in dict.fromkeys(others) if other not in words]


def _across_the_sea(word: str) -> str:
    return _EITHER.sub(lambda found: _OTHER[found[0]], word)


def _unaccented(word: str) -> str:
    return unicodedata.normalize("NFC", _ACCENTS.sub("", unicodedata.normalize("NFD", word)))
