"""What the preview has to show after a build, and the latest one of those."""

import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from armsbook.exports.offers import Offer
from armsbook.problems import Problem


def is_later(path: str) -> bool:
    """Pages are shown before the PDFs are made."""
    return path.startswith("print/")


@dataclass(frozen=True)
class WorkbookTools:
    """What the game master, and nobody else, is offered for one workbook."""

    name: str
    # Its folder on the site. It has none while it has never been free of errors.
    folder: str
    # By their kinds.
    offers: Mapping[str, Offer]
    # How many cards are to be printed, and what records them, unless they are recorded or cannot be.
    cards: int = 0
    mark_printed: Callable[[], object] | None = field(default=None, compare=False)
    is_marked: bool = False
    # Whether the players get any of it, and the name of their PDF for a phone if that could be made.
    is_public: bool = False
    phone_pdf: str = ""


@dataclass(frozen=True)
class Snapshot:
    # The site is held in memory, so a build can replace its files at any moment, and nothing else is served.
    site: Mapping[str, bytes] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    workbooks: Sequence[WorkbookTools] = ()
    # The files of the site that come later. None while they are being made.
    later: Mapping[str, bytes] | None = field(default_factory=dict, compare=False)
    has_gm_copy: bool = False
    is_all_private: bool = False
    # Two words. A page reloads when the first changes, and redraws its panel when the second does.
    version: str = field(default="", compare=False)


class Latest:
    """Passes snapshots from the loop that builds to the threads that serve."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._snapshot = Snapshot()
        self._busy = self._held = True

    def start_work(self, hold: bool = False) -> None:
        """With `hold`, nobody is given the last snapshot: they wait for the next."""
        with self._changed:
            self._busy, self._held = True, self._held or hold
            self._changed.notify_all()

    def show(self, snapshot: Snapshot) -> None:
        """Open pages are left alone unless it differs from the last."""
        with self._changed:
            last, fresh = self._snapshot, secrets.token_hex(6)
            site, panel = last.version.split() or (fresh, fresh)
            version = (
                f"{site if snapshot.site == last.site else fresh} {panel if snapshot == last else fresh}"
            )
            self._snapshot, self._busy, self._held = replace(snapshot, version=version), False, False
            self._changed.notify_all()

    def current(self, with_later: bool = False) -> Snapshot:
        """Waits for the first build, or for the files that follow the pages."""
        with self._changed:
            self._changed.wait_for(
                lambda: not self._held and not (with_later and self._snapshot.later is None)
            )
            return self._snapshot

    def news(self, known: str, seconds: float) -> str:
        """`busy` or the version, as soon as that is not `known` or the time is up."""

        def state() -> str:
            return "busy" if self._busy else self._snapshot.version

        with self._changed:
            self._changed.wait_for(lambda: state() != known, seconds)
            return state()
