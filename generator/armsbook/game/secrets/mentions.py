"""A sentence that names a secret item is as secret as the item."""

import re
from collections.abc import Callable, Iterable, Iterator
from functools import cache

from armsbook.game.secrets.kept import Kept
from armsbook.language.values import Row
from armsbook.words import runs_in
from armsbook.workbook.cells import text_cell

Words = tuple[str, ...]
# A longer name is known by its start.
_MOST_WORDS = 8
_SENTENCE = re.compile(r"(?:[^.!?;\n]|[.!?](?=\S))+[.!?;]*[ \t]*")


class SecretNames:
    """Those that no public item has too. Beside a public Long Sword, the word sword gives nothing away."""

    def __init__(self, secret: Iterable[Row], public: Iterable[Row]) -> None:
        # The secret rows of each name, and the public ones that have it in their own.
        self.secret, self.public = dict[Words, list[Row]](), dict[Words, list[Row]]()
        for row in secret:
            for name in filter(None, _names_of(row)):
                self.secret.setdefault(name, []).append(row)
        self._starts = {name[:end] for name in self.secret for end in range(1, len(name) + 1)}
        self._ends = {name[-1] + plural for name in self.secret for plural in ("", "s")}
        for row in public if self.secret else ():
            for name in {it for text in _texts_of(row) for it in self._names_in(text)}:
                self.public.setdefault(name, []).append(row)

    def called(self, text: str) -> Row | None:
        """The secret row that has this name."""
        name = words_of(text)[:_MOST_WORDS]
        is_public = any(name in _names_of(row) for row in self.public.get(name, ()))
        return self.secret[name][-1] if name in self.secret and not is_public else None

    def named_in(self, text: str) -> Iterator[Row]:
        """The secret rows whose names are among these words."""
        return (row for name in self._names_in(text) if name not in self.public for row in self.secret[name])

    def _names_in(self, text: str) -> Iterator[Words]:
        # Most texts have the end of none.
        words = () if self._ends.isdisjoint(runs_in(text.casefold())) else words_of(text)
        for start in range(len(words)):
            end = start + 1
            while end <= len(words) and (name := words[start:end]) in self._starts:
                if name in self.secret:
                    yield name
                end += 1


def words_of(text: str) -> Words:
    """`Widow's Oars` as widow and oar."""
    return tuple(it.removesuffix("s") if it[3:] else it for it in runs_in(text.casefold()) if it != "s")


def _texts_of(row: Row) -> set[str]:
    return {row.values["name"], row.label}


def _names_of(row: Row) -> set[Words]:
    names = set(map(words_of, _texts_of(row)))
    names |= {it[1:] for it in names if it[2:] and it[0] == "the"}
    return {it[:_MOST_WORDS] for it in names}


def is_called(row: Row, name: Words) -> bool:
    """With or without what follows in brackets."""
    return name in _names_of(row) or name == words_of(row.values["name"].partition("(")[0])


def without_sentences(text: str, tells: Callable[[str], bool]) -> str:
    return _SENTENCE.sub(lambda it: "" if tells(it[0]) else it[0], text).rstrip(" ;") if tells(text) else text


def keep_mentions(kept: Kept, skipped: set[int], tells: Callable[[str], bool]) -> None:
    """Of every cell, but for the items' own in the columns that are `skipped`."""
    rest_of, items = cache(lambda text: without_sentences(text, tells)), kept.layout.rows.items
    for line, row in kept.every_row.items():
        for number, whole in () if line in kept.lines else row.items():
            if isinstance(whole.value, str) and not (number in skipped and line in items):
                # What is already cut from it must not come back.
                cell = kept.cells.get((line, number), whole)
                if cell and (rest := rest_of(cell.text)) != cell.text:
                    kept.keep_cell(line, number, text_cell(rest, cell.look))
