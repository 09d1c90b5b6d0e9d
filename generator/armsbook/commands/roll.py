"""`armsbook roll` and `armsbook odds`."""

import re
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, TypeVar

from click import UsageError

from armsbook import roller
from armsbook.commands.terminal import emit_json, say, warn_of
from armsbook.problems import refusal
from armsbook.roller.programs import program_of
from armsbook.words import printable, quoted

Answer = TypeVar("Answer")
_NO_PAIR = 'is not NAME=VALUE. Quote a name with spaces: "name=Two Words"'
_BAR_WIDTH = 40
# In a long chart, outcomes this much rarer than the likeliest are summed into one line.
_LONG, _RARE = 25, 0.002


def roll(words: Sequence[str], as_json: bool, dice: str | None, **given: Any) -> None:
    rolled = _asked(roller.roll, words, dice=None if dice is None else _faces(dice), **given)
    if as_json:
        return emit_json(rolled._asdict())
    lines = [rolled.outcome, "", *(f"  {line}" for line in rolled.working)]
    if rolled.assumptions:
        lines += ["", "Assumed:", *(f"  {assumption}" for assumption in rolled.assumptions)]
    return say("\n".join(lines))


def odds(words: Sequence[str], as_json: bool, **given: Any) -> None:
    found = _asked(roller.odds, words, **given)
    if as_json:
        results = {
            key: {"chances": it.chances} | ({} if it.mean is None else {"mean": it.mean})
            for key, it in found.results.items()
        }
        return emit_json({"results": results, "unresolved": found.unresolved})
    charts = [_chart(key, distribution) for key, distribution in found.results.items()]
    if found.unresolved:
        charts.append(f"Open-ended dice leave a chance of {found.unresolved:.1e} unresolved.")
    return say("\n\n".join(charts))


def _faces(text: str) -> list[int]:
    faces, fix = text.replace(",", " ").split(), "Type faces like 4,3,4."
    if wrong := [face for face in faces if not re.fullmatch("-?[0-9]{1,9}", face)]:
        raise refusal("impossible-face", f"{quoted(wrong[0])} is not a face of a die.", fix)
    return list(map(int, faces))


def _asked(ask: Callable[..., Answer], words: Sequence[str], tables: Path | None, **given: Any) -> Answer:
    """Notation may be typed with spaces, and starts as no game's name does: `2d6 + 1`."""
    if unknown := [word for word in words if word.startswith("--")]:
        raise UsageError(f"There is no option {quoted(printable(unknown[0]))}.")
    if len(words) == 1 or re.fullmatch(r"[-+(0-9½⁄/.,d%!khl−– \u00a0]+", words[0].lower()):
        return ask(" ".join(words), None, {}, tables=tables, **given)
    game, action, *pairs = words
    inputs: dict[str, str] = {}
    for word in pairs:
        name, equals, value = word.partition("=")
        if not equals or name.lower() in inputs:
            raise UsageError(f"{quoted(printable(word))} {'is given twice' if equals else _NO_PAIR}.")
        inputs[name.lower()] = value
    answer = ask(game, action, inputs, tables=tables, **given)
    warn_of(program_of(game, [tables] if tables else []).warnings)
    return answer


def _chart(key: str, distribution: roller.Distribution) -> str:
    words = {"true": "yes", "false": "no", "null": "does not apply"}
    bars = [(words.get(outcome, outcome), chance) for outcome, chance in distribution.chances.items()]
    if len(bars) == 1:
        return f"{key}: always {bars[0][0]}"
    title = key if distribution.mean is None else f"{key} (mean {distribution.mean:.2f})"
    most = max(chance for _, chance in bars)
    if len(bars) > _LONG and (rare := [chance for _, chance in bars if chance < _RARE * most]):
        bars = [bar for bar in bars if bar[1] >= _RARE * most] + [(f"{len(rare)} rarer", sum(rare))]
    width = max(len(outcome) for outcome, _ in bars)
    lines = [
        f"  {outcome:>{width}} {_percent(chance):>7} {'█' * round(_BAR_WIDTH * chance / most)}".rstrip()
        for outcome, chance in bars
    ]
    return "\n".join([title, *lines])


def _percent(chance: float) -> str:
    return "<0.01%" if chance < 0.00005 else ">99.99%" if chance > 0.99995 else f"{chance:.2%}"
