"""How people mark what is private: a word in a label, or a yes under one. Doubt counts as secret."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Literal

from armsbook.reading.apparent import is_figure, means_nothing
from armsbook.reading.block import Header
from armsbook.words import closest, means, mentions, snake
from armsbook.workbook.cells import Cell

# A yes keeps its row back, and a no publishes it. Text is the secret itself, and says nothing of its row.
Mark = Literal["yes", "no", "blank", "text"]

_PLAINLY = ("game master", "secret", "not for players")
_PRIVATE = (*_PLAINLY, "hidden")
# A longer text is prose, in which such a word may be only its subject.
_LABEL_WORDS = 6
_LONGEST_ANSWER = 40
_LEAD_IN = re.compile(r"(?:^|(?<=[.!?;\n]))\s*([^.!?;:\n(\[]{2,30}):|[(\[]([^:()\[\]]{2,30}):")


@lru_cache(maxsize=4096)
def is_secret_label(label: str) -> bool:
    """Of the name of a file, a folder or a sheet, and of a title, a heading or a header."""
    if means(label, "gm as a unit"):
        return False
    return mentions(label, *_PRIVATE) or means(label, "game master alone") or marks_rows(label)


def is_secret_name(name: str, value: Cell | None = None) -> bool:
    """Of a roll or a setting, which may well be called Spot Hidden, or be a dice modifier."""
    return mentions(name, *_PLAINLY) and not (value and _is_modifier(name, [value]))


def is_secret_title(text: str) -> bool:
    """Of words in a row of their own, which may be a label or a note."""
    start = re.split(r"[:.!,(]| [-–—] ", text, maxsplit=1)[0]
    labels = (it for it in (text, start) if len(it.split()) <= _LABEL_WORDS)
    return any(map(is_secret_label, labels)) or mentions(text, "not for players")


def says_secret(text: str) -> bool:
    """A whole cell such as `GM only`, which under any header marks its row."""
    return means(text, "secret", "not for players") or (" " in text and means(_core(text), *_PLAINLY))


def before_the_aside(text: str) -> str:
    """A cell's words, up to any that begin like `GM:` or `(Secret:`."""
    for lead_in in _LEAD_IN.finditer(text):
        label = lead_in[1] or lead_in[2]
        if len(label.split()) < 4 and (mentions(label, "game master") or says_secret(label.strip())):
            return text[: lead_in.start()].rstrip(" ;\n")
    return text


def lists_foes(label: str) -> bool:
    return mentions(label, "foes")


@lru_cache(maxsize=4096)
def marks_rows(label: str) -> bool:
    """Secret itself, however it is spelt."""
    core = _core(label)
    return means(core, "secret") or (len(core) in (5, 6, 7) and bool(closest(core, ["secret"], 0.8)))


def is_secret_header(header: Header) -> bool:
    """Any of its rows may say so, as GM does when it stands over several columns."""
    return any(map(is_secret_label, header.spellings))


def is_yes(text: str) -> bool:
    return _answer(text) == "yes"


def is_plain_mark(label: str) -> bool:
    """A header that says nothing else, so that a no under it can only mean "not secret"."""
    core = _core(label)
    return marks_rows(label) or means(label, "not for players") or means(core, *_PRIVATE, "hide")


def may_be_private(label: str) -> bool:
    """Whether `read_marks` need look at what is under it."""
    return is_secret_label(label) or means(_core(label), "hide") or _shows_rows(label)


def read_marks(labels: Sequence[str], cells: Mapping[int, Cell | None]) -> dict[int, Mark] | None:
    """What each row of a column says, by line. None if the column is an ordinary one."""
    filled = {line: cell for line, cell in cells.items() if cell and not means_nothing(cell.text)}
    answers = {line: _answer(cell.text) for line, cell in filled.items()}
    if any(is_figure(filled[line]) for line, it in answers.items() if it == "text"):
        answers |= {line: "text" for line, cell in filled.items() if is_figure(cell)}
    has_answers = any(it != "text" for it in answers.values())
    private = [it for it in labels if is_secret_label(it) and not _is_modifier(it, [*filled.values()])]
    if not private and any(map(_shows_rows, labels)):
        return _read_shown(filled, answers, cells)
    # Over figures, Hide is a skill or a beast's skin.
    hides = has_answers and any(means(_core(it), "hide") for it in labels)
    if not (private or (hides and not any(map(is_figure, filled.values())))):
        return None
    is_secret, is_plain = any(map(marks_rows, labels)), any(map(is_plain_mark, labels))
    is_mostly_answers = 2 * sum(it != "text" for it in answers.values()) >= len(answers)
    for line, answer in answers.items():
        text = filled[line].text
        if answer == "no" and not is_plain:
            answers[line] = "blank"
        elif answer == "text" and is_plain:
            is_brief = is_secret and len(text.split()) < 3
            answers[line] = "yes" if has_answers or is_brief or mentions(text, "not yet") else "text"
        elif answer == "text" and is_mostly_answers and mentions(text, "not yet"):
            answers[line] = "yes"
    return answers


def _read_shown(
    filled: Mapping[int, Cell], answers: Mapping[int, Mark], cells: Mapping[int, Cell | None]
) -> dict[int, Mark] | None:
    """Where some rows are said to be shown, a blank one is not."""
    shown = {line for line, it in answers.items() if it == "yes" or means(filled[line].text, "shown")}
    withheld = {line for line, it in answers.items() if it == "no" or is_plain_mark(filled[line].text)}
    if not filled or 2 * len(shown | withheld) < len(filled):
        return None
    return {line: "no" if line in shown else "yes" for line in (cells if shown else filled)}


def _shows_rows(label: str) -> bool:
    """Such as Visible to players. Known alone is as likely said of a wizard's spells."""
    if mentions(label, "players"):
        return mentions(label, "shown", "players see")
    return means(_core(label), "shown") and not means(label, "known")


def _is_modifier(label: str, cells: Sequence[Cell]) -> bool:
    """Initials over nothing but figures are a coin or a dice modifier, and so is a small `Range DM`."""
    if not cells or not all(map(is_figure, cells)):
        return False
    if named := re.fullmatch(r"([\w ]+) DMs?", label):
        return not is_secret_label(named[1]) and all(len(cell.text.lstrip("+-−")) < 2 for cell in cells)
    return len(snake(label).removesuffix("s")) == 2


def _core(label: str) -> str:
    return " ".join(word for word in snake(label).split("_") if not means(word, "beside a mark"))


def _answer(text: str) -> Mark:
    if len(text) > _LONGEST_ANSWER:
        return "text"
    # A cross is a tick to some people, so only a word or a nought says no.
    if means(text, "yes", "secret"):
        return "yes"
    return "no" if means(text, "no") and (text[:1].isalnum() or text == "☐") else "text"
