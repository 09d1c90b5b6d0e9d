"""Keeps formulas within Python's default stack. In a browser, overflowing the real one ends Python."""

import re
from collections.abc import Iterator
from contextlib import contextmanager

from armsbook.problems import Refusal, refusal

# Well past what the rule language allows, and well short of what Python's parser can go down.
_MOST_BRACKETS, _MOST_LEVELS = 50, 150
_TOKEN = re.compile(
    r"""(?P<prefix>\w*)(?P<quote>'''|\"\"\"|'|")(?P<text>(?:\\.|[^\\])*?)(?P=quote)|#[^\n]*|\w+|\S""",
    re.DOTALL,
)
_NESTING = {*"+-*/%@~&|^<>.", "not", "if", "lambda", "await"}


def is_too_deep(text: str) -> bool:
    """Judged from the text, as Python's parser goes down a line of minus signs with no check of its own."""
    if len(text) < _MOST_BRACKETS:
        return False
    # For each open bracket: the operators in the part of it that is being read.
    levels = [0]
    for token in _TOKEN.finditer(text):
        word = token[0]
        if token["quote"] and "f" in token["prefix"].lower() and is_too_deep(token["text"]):
            return True
        if word in ("(", "[", "{"):
            levels[-1] += 1
            levels.append(0)
        elif word in (")", "]", "}") and levels[1:]:
            levels.pop()
        elif word in (",", "and", "or"):
            levels[-1] = 0
        elif word in _NESTING:
            levels[-1] += 1
        if len(levels) > _MOST_BRACKETS or sum(levels) > _MOST_LEVELS:
            return True
    return False


def too_deep() -> Refusal:
    fix = "Let fewer formulas call each other, or nest them less."
    return refusal("too-large", "The rules go too deep to work out.", fix)


@contextmanager
def within_the_stack() -> Iterator[None]:
    """For work whose depth is that of formulas calling formulas."""
    try:
        yield
    except RecursionError:
        raise too_deep() from None
