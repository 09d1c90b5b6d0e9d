"""Dice as people write them: `2d6-1`, `1½d6 AP`, `(4d6)`, `4d6kh3`, `d%`, `3d6!`, `2W6`, `4dF`, `6d10>=8`."""

import re
from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from armsbook.problems import Refusal, refusal
from armsbook.words import quoted

MAX_DICE = 1_000
MAX_SIDES = 10_000
MAX_LENGTH = 200
MAX_TIMES = 100_000
# What stands for d in German, Polish and Czech, Swedish, Finnish and Russian.
OTHER_LETTERS = "wktnкд"
# Only dice that exist take those letters, as `T5` and `3k2` mean other things.
REAL_SIDES = "100|10|12|20|30|66|3|4|6|8"
# `1d8 x3`, with one space, is as often a critical hit or three attacks.
TIMES = r"(?:[x×*х]| [x×*х] )([1-9][0-9]*(?:,000)?)"

# `5d+1` and `3D`, which may as well be pence or days.
SIDELESS = re.compile(r"^[0-9]{1,3}d(?!\w| ?[0-9%])", re.IGNORECASE)

_SIGNS = str.maketrans(dict.fromkeys("−–—‐‑‒", "-") | {"≥": ">=", "≤": "<="})
_HALF = re.compile(r"(?:(?<![0-9])(?:([0-9]+) )?1[/⁄]2|([0-9]*) ?½|(?<![0-9])([0-9]*)[.,]5) ?(?=d)")
_OTHER_DIE = re.compile(rf"(^|[-+(] ?)([1-9][0-9]*|)[{OTHER_LETTERS}](?=(?:{REAL_SIDES})(?![0-9]))")
# Only a star leads, as `2 × 1d6` is as often two attacks.
LEADING_TIMES = r"([1-9][0-9]*) ?\* ?"
_ALL_TIMES = re.compile(rf"\(([^()]+)\){TIMES}")
_TIMES_ALL = re.compile(rf"{LEADING_TIMES}\(([^()]+)\)")
_TERM = re.compile(
    r" ?(?P<sign>[+-]?) ?(?:"
    rf"(?P<lead>{LEADING_TIMES})?"
    r"(?P<count>[0-9]*)(?P<half>½?) ?d(?P<sides> ?[0-9]+| ?%|f(?![a-wyz]))(?P<explodes>!?)"
    r"(?:(?P<reroll>r[or]?)(?P<rerolled>(?:[<>]=?)?[0-9]+))?"
    r"(?:(?P<rule> ?(?:kh|kl|dh|dl|k)|d(?=[0-9])) ?(?P<kept>[0-9]*))?"
    r"(?: ?(?P<counted>[<>]=? ?[0-9]+))?"
    rf"(?P<times>{TIMES})?"
    r"|(?P<number>[0-9]+))"
)
_MIXTURES = ({"explodes", "rule"}, {"reroll", "rule"}, {"reroll", "counted"})


class Term(NamedTuple):
    """Dice of one size. `keep` is how many count: the highest, or the lowest if `lowest`.

    Their total is multiplied by `times`. A run of faces is its lowest and its highest.
    """

    sign: int
    number: int
    sides: int
    half: bool = False
    explodes: bool = False
    keep: int | None = None
    lowest: bool = False
    times: int = 1
    # These faces are rolled again: once, or with `always` until another shows.
    reroll: tuple[int, int] | None = None
    always: bool = False
    # A die is worth 1 if it shows one of these, and otherwise nothing.
    success: tuple[int, int] | None = None
    # Its three faces are -1, 0 and 1.
    fudge: bool = False

    @property
    def adds_faces(self) -> bool:
        """Whether each die is rolled once, and is worth its number."""
        return not (self.explodes or self.reroll or self.success or self.fudge)

    def __str__(self) -> str:
        text = f"{self.number or ''}½" if self.half else str(self.number)
        text += f"d{'F' if self.fudge else self.sides}{'!' * self.explodes}"
        if self.reroll:
            low, high = self.reroll
            text += f"r{'r' if self.always else 'o'}{low if low == high else _spelt(self.reroll)}"
        if self.keep is not None:
            text += f"k{'l' if self.lowest else 'h'}{self.keep}"
        if self.success:
            text += _spelt(self.success)
        return text + (f"x{self.times}" if self.times > 1 else "")


def _spelt(faces: tuple[int, int]) -> str:
    return f"<={faces[1]}" if faces[0] == 1 else f">={faces[0]}"


class Dice(NamedTuple):
    """A roll not yet made. What brackets and tags such as AP mean is up to the game."""

    terms: tuple[Term, ...]
    bonus: int = 0
    bracketed: bool = False
    tags: tuple[str, ...] = ()

    def __str__(self) -> str:
        text = "".join(("-" if term.sign < 0 else "+") + str(term) for term in self.terms)
        text = (text + (f"{self.bonus:+}" if self.bonus or not text else "")).removeprefix("+")
        return " ".join((f"({text})" if self.bracketed else text, *self.tags))


def read_dice(text: str, tags: Collection[str] = (), brackets: bool = False) -> Dice:
    """Read dice that a person typed, allowing only the tags and brackets that their game has."""
    dice = parse_dice(text)
    if (dice.bracketed and not brackets) or not set(dice.tags) <= {tag.upper() for tag in tags}:
        raise _not_dice(text, tags)
    return dice


@lru_cache(maxsize=4096)
def parse_dice(text: str) -> Dice:
    """Read dice with any tags or brackets."""
    if len(text) > MAX_LENGTH:
        raise _too_big(f"A roll is at most {MAX_LENGTH} characters long.")
    rest = _OTHER_DIE.sub(r"\1\2d", " ".join(text.translate(_SIGNS).lower().split()))
    rest, times = _HALF.sub(_half_spelling, rest), 1
    if multiplied := _ALL_TIMES.fullmatch(rest):
        rest, times = multiplied[1].strip(), _times(multiplied[2])
    elif multiplied := _TIMES_ALL.fullmatch(rest):
        rest, times = multiplied[2].strip(), _times(multiplied[1])
    bracketed = rest.startswith("(") and rest.count(")") == 1
    if bracketed:
        inside, after = rest[1:].split(")")
        if re.search(r"[^a-z, ]", after):
            raise _not_dice(text)
        rest = f"{inside.strip()} {after.strip()}".strip()
    terms: list[Term] = []
    bonus = position = 0
    while (match := _TERM.match(rest, position)) and (match["sign"] or not position):
        position = match.end()
        if match["number"]:
            bonus += times * int(match["sign"] + match["number"])
        else:
            terms += _digits(_term(match, times, text), text)
    if not position or re.search(r"[^a-z, ]", rest[position:]):
        raise _not_dice(text)
    if sum(term.number + term.half for term in terms) > MAX_DICE:
        raise _too_big(f"A roll has at most {MAX_DICE:,} dice.")
    if any(term.times > MAX_TIMES for term in terms):
        raise _too_big(f"Dice are multiplied by at most {MAX_TIMES:,}.")
    if abs(bonus) > 1_000_000:
        raise _too_big("A roll adds at most 1,000,000.")
    tags = sorted(set(re.findall("[A-Z]+", rest[position:].upper())))
    return Dice(tuple(terms), bonus, bracketed, tuple(tags))


def with_sides(text: str) -> str:
    return SIDELESS.sub(r"\g<0>6", text)


def _half_spelling(match: re.Match[str]) -> str:
    return (match[1] or match[2] or match[3] or "") + "½"


def _times(typed: str | None) -> int:
    return int(re.sub("[^0-9]", "", typed or "1"))


def _term(match: re.Match[str], times: int, text: str) -> Term:
    half, explodes, rule = bool(match["half"]), bool(match["explodes"]), (match["rule"] or "").strip()
    number, typed = int(match["count"] or (0 if half else 1)), match["sides"].strip()
    sides = {"%": 100, "f": 3}.get(typed) or int(typed)
    if sides > MAX_SIDES:
        raise _too_big(f"A die has at most {MAX_SIDES:,} sides.")
    # Tools disagree on what the other mixtures mean.
    ways = {name for name in ("half", "explodes", "reroll", "rule", "counted") if match[name]}
    is_known = not ways if typed == "f" else len(ways) < 2 or ways in _MIXTURES
    if sides < 1 + explodes or not is_known:
        raise _not_dice(text)
    if match["reroll"] == "r":
        faces = match["rerolled"]
        fix = f"Type ro{faces} to roll again once, or rr{faces} to go on until another face shows."
        raise refusal("unclear-dice", f"{quoted(text)} could reroll once, or again and again.", fix)
    reroll, success = _faces(match["rerolled"], sides, text), _faces(match["counted"], sides, text)
    if match["reroll"] == "rr" and reroll == (1, sides):
        raise refusal("bad-dice", f"{quoted(text)} rerolls every face, so it never ends.", "Reroll fewer.")
    keep = None
    if rule:
        chosen = int(match["kept"] or 1)
        if chosen > number:
            message = f"{quoted(text)} keeps or drops more dice than it rolls."
            raise refusal("bad-dice", message, "Type dice like 4d6kh3.")
        keep = number - chosen if rule.startswith("d") else chosen
    sign, lowest = -1 if match["sign"] == "-" else 1, rule in ("kl", "dh")
    times *= _times(match["times"]) * _times(match["lead"])
    always = match["reroll"] == "rr"
    return Term(
        sign, number, sides, half, explodes, keep, lowest, times, reroll, always, success, typed == "f"
    )


def _faces(typed: str | None, sides: int, text: str) -> tuple[int, int] | None:
    """`1`, `<=2` or `>=8` as a run of a die's faces."""
    if not typed:
        return None
    face = int(typed.lstrip("<>= "))
    # `3d6<=12` asks about a total.
    if not 1 <= face <= sides:
        raise refusal(
            "bad-dice", f"{quoted(text)} names a face that a d{sides} lacks.", f"Type 1 to {sides}."
        )
    if (sign := typed[0]) in "<>" and "=" not in typed:
        fix = f"Type {sign}={face} if it does, or {sign}={face + (1 if sign == '>' else -1)} if not."
        raise refusal(
            "unclear-dice", f"Tools disagree on whether {quoted(text)} takes in {face} itself.", fix
        )
    return 1 if sign == "<" else face, sides if sign == ">" else face


def _digits(term: Term, text: str) -> list[Term]:
    """A d66 is a d6 for the tens and another for the units. A d666 has hundreds too."""
    if term.sides not in (66, 666):
        return [term]
    if term.half or not term.adds_faces or term.keep is not None:
        raise _not_dice(text)
    places = (10, 1) if term.sides == 66 else (100, 10, 1)
    return [term._replace(sides=6, times=term.times * place) for place in places]


def _not_dice(text: str, tags: Collection[str] = ()) -> Refusal:
    fix = f"Type dice like 1d6+1, 1½d6 or {f'2d6 {next(iter(tags))}' if tags else '2d6'}."
    if SIDELESS.match(text := text.strip()):
        fix = f"Say how many sides the dice have, like {quoted(with_sides(text))}."
    return refusal("bad-dice", f"{quoted(text)} is not a dice roll.", fix)


def _too_big(message: str) -> Refusal:
    return refusal("too-large", message, "Type a smaller roll.")
