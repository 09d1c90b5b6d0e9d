"""Files about a workbook that a page offers the game master alone, as they repeat its secret cells."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from functools import partial

from armsbook.exports.annotate import annotated
from armsbook.exports.checked import checked_copy
from armsbook.exports.ready_made import ready_made_sheets
from armsbook.game.find import Found
from armsbook.game.model import Game
from armsbook.problems import Problem, Report


@dataclass(frozen=True)
class Offer:
    """It is made only when it is asked for."""

    # Of the file that it is saved as.
    name: str
    # Where the page lists it, and in what words.
    kind: str
    # The workbook or game that it is of.
    of: str
    make: Callable[[], bytes] = field(compare=False)


def offers_of(
    found: Found, how_read: Callable[[], str], to_mark: Sequence[Problem], game: Game | None
) -> Iterator[Offer]:
    """`game` is what the site and PDFs show of the workbook, which may be from before its last save."""
    name, stem = found.name, found.workbook.stem
    yield Offer(f"{stem}-as-read.html", "read", name, lambda: how_read().encode(errors="replace"))
    if own := [problem for problem in to_mark if problem.place.file == name]:
        yield Offer(f"{stem}-problems.xlsx", "marked", name, partial(annotated, found, own))
    if game:
        yield Offer(f"{game.id}-sheets.xlsx", "sheets", game.title, partial(ready_made_sheets, game))
        # Only rule files give live columns. The copy's About sheet says what it lacks.
        if game.rule_folder:
            yield Offer(f"{game.id}-live.xlsx", "live", game.title, lambda: checked_copy(game, Report()))
