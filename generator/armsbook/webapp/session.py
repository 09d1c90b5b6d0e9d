"""The pipeline's host in a browser. The page's worker calls `Session.run`, a stage at a time."""

import gc
import hashlib
import traceback
from collections.abc import Iterable, Mapping
from contextlib import suppress
from itertools import product
from pathlib import PurePosixPath
from typing import Any, TypedDict

from armsbook.build.options import BuildOptions, read_flags
from armsbook.build.pipeline import GM, Build
from armsbook.build.work import Work
from armsbook.exports.offers import Offer
from armsbook.folder import Folder, MemoryFolder
from armsbook.game.find import Found
from armsbook.game.load import load_game
from armsbook.handouts.collect import Handouts
from armsbook.handouts.kit import pack_names
from armsbook.handouts.record import ENDING, read_named, share_in
from armsbook.printing.selection import offered
from armsbook.problems import Problem, Refusal, Report, refusal
from armsbook.webapp import offers
from armsbook.webapp.dropped import games_among, unpacked
from armsbook.webapp.offers import Doing

# Plain data for the page. templates/webapp/app.d.ts gives each stage's shape.
Answer = dict[str, Any]
# The print settings that have a control beside the cards.
CONTROLS = ("paper", "card_size", "backs", "theme", "ink")


class KeptRecord(TypedDict):
    """A print record that the browser keeps."""

    text: str
    # A digest of the record file that it follows on from. Any other file of that name is newer, and wins.
    after: str


class Session:
    def __init__(self, doing: Doing) -> None:
        self._doing = doing
        self._build = Build([], BuildOptions())
        self._options, self._about_files = BuildOptions(), Report()
        self._root, self._dropped = PurePosixPath(), dict[str, bytes]()
        self._offers: dict[str, Offer] = {}
        # As on the command line: a big workbook is millions of small objects that all stay in use.
        gc.set_threshold(200_000)

    def run(self, stage: str, given: Mapping[str, Any]) -> Answer:
        """Whatever goes wrong comes back as `refused`, and never as a traceback."""
        try:
            answer: Answer = getattr(self, stage)(**given)
            return answer
        except Refusal as refused:
            return {"refused": _as_data(refused.problems)}
        except MemoryError:
            fix = "Print some tables at a time, or install Armsbook on your computer."
            failure = refusal("too-large", "The browser ran out of memory.", fix)
        except Exception as error:
            if isinstance(error, ModuleNotFoundError) and error.name == "armsbook.workbook.other":
                return {"needs": "other"}
            traceback.print_exc()
            fix = f"This is a fault in Armsbook, not in your tables. ({type(error).__name__}: {error})"
            failure = refusal("internal-error", "Armsbook could not finish.", fix)
        return {"refused": _as_data(failure.problems)}

    def check(
        self,
        files: Mapping[str, bytes],
        flags: Mapping[str, str],
        records: Mapping[str, KeptRecord],
        afresh: bool,
        times: Mapping[str, float],
        paper: str = "a4",
    ) -> Answer:
        """Unless `afresh`, a game with an error is kept as it last was without one."""
        # The worker's bytes arrive as views.
        files = {name: bytes(data) for name, data in files.items()}
        if afresh:
            self._build = Build([], BuildOptions())
        self._options = BuildOptions(printing=read_flags(flags), usual=read_flags({"paper": paper}))
        dropped = unpacked(files, times)
        self._root, self._dropped = dropped.root, dropped.files
        loose = [name for name in files if name in self._dropped and not name.endswith(ENDING)]
        alone = loose[0] if len(loose) == 1 and files.keys() == self._dropped.keys() else None

        def games_with(kept: Mapping[str, bytes]) -> list[Found]:
            self._about_files = Report()
            return games_among(dropped, kept, alone, self._about_files)

        kept = {name: it["text"].encode() for name, it in records.items() if self._is_latest(name, it)}
        own = set(map(self._record_of, games_with({})))
        games = games_with({name: kept[name] for name in kept.keys() & own})
        try:
            self._build = Build(games, self._options, self._build, self._doing)
            # Two workbooks may both be called Book1.
            strangers = {self._record_of(work.found) for work in self._build.usable if _is_stranger(work)}
            if strangers & kept.keys():
                games = games_with({name: kept[name] for name in (kept.keys() & own) - strangers})
                self._build = Build(games, self._options, None, self._doing)
        except ModuleNotFoundError:
            # Pictures and fonts need the printer, which is still on its way. The cells need not wait for it.
            for found in games:
                load_game(found, self._about_files)
            return {"problems": _as_data(self._about_files.problems), "unfinished": True}
        self._about_files.problems += self._build.give_up_held_back()
        self._offers = {}
        self._offer(offers.about_games(self._build, self._options, self._doing))
        renames = self._renames(MemoryFolder(kept), kept.keys() - own)
        return self._summary() | {"marks": sorted(self._build.marks), "renames": renames}

    def _renames(self, kept: Folder, names: Iterable[str]) -> list[Answer]:
        """Other workbooks' records that may be of these under an earlier name. The page asks."""
        found = []
        for work, name in product((it for it in self._build.usable if not it.handouts.record), sorted(names)):
            with suppress(Refusal):
                if share_in(read_named(kept, name), work.handouts.cards + work.handouts.party) > 0.5:
                    found.append({"from": name, "to": self._record_of(work.found)})
        return found

    def prints(self) -> Answer:
        files = self._build.prints()
        return self._summary() | {"files": files}

    def site(self) -> Answer:
        files = {
            path: it for path, it in self._build.files().items() if path.startswith(("site/", f"{GM}site/"))
        }
        self._offer(offers.about_sites(self._build, files))
        return self._summary() | {"files": files}

    def make(self, name: str) -> Answer:
        return {"file": self._offers[name].make()}

    def mark_printed(self) -> Answer:
        works = {self._record_of(work.found): work for work in self._build.public}
        records = {
            name: KeptRecord(text=it.record(), after=self._digest_of(name)) for name, it in works.items()
        }
        return {"records": records, "cards": sum(len(offered(work.handouts)) for work in works.values())}

    def _record_of(self, found: Found) -> str:
        return found.workbook.relative_to(self._root).with_suffix(ENDING).as_posix()

    def _is_latest(self, name: str, kept: KeptRecord) -> bool:
        return name not in self._dropped or self._digest_of(name) == kept["after"]

    def _digest_of(self, name: str) -> str:
        return hashlib.sha256(self._dropped.get(name, b"")).hexdigest()

    def _offer(self, more: Iterable[Offer]) -> None:
        self._offers |= {offer.name: offer for offer in more}

    def _summary(self) -> Answer:
        usable = self._build.usable
        read = [work.game for work in self._build.works if work.game]
        return {
            "problems": _as_data([*self._about_files.problems, *self._build.problems]),
            "rows": sum(len(table.rows) for game in read for table in game.all_tables.values()),
            "games": [
                {
                    "id": game.id,
                    "title": game.title,
                    "record": self._record_of(work.found),
                    "printing": {key: str(game.printing[key].value).lower() for key in CONTROLS},
                    "labels": _labels(work.handouts),
                    "public": bool(work.players),
                    "stale": work not in self._build.works,
                }
                for work in usable
                for game in [work.handouts.game]
            ],
            "offers": [{"name": it.name, "kind": it.kind, "of": it.of} for it in self._offers.values()],
        }


def _labels(handouts: Handouts) -> dict[str, str]:
    """For the PDFs that are named after a player or a handout, by how their names end."""
    packs = {name: f"Cards for {player}" for player, name in pack_names(handouts.party).items()}
    return packs | {it.name: f"Handout: {it.title}" for it in handouts.sheets[1:]}


def _is_stranger(work: Work) -> bool:
    """Whether the record that has its name shares no card with it."""
    it = work.copies[-1].handouts
    return it.record is not None and not share_in(it.record, it.cards + it.party)


def _as_data(problems: Iterable[Problem]) -> list[Answer]:
    return [
        {
            "severity": it.severity,
            "code": it.code,
            "place": str(it.place),
            "message": it.message,
            "fix": it.fix,
            "quiet": it.severity == "note" and not it.everywhere,
        }
        for it in dict.fromkeys(problems)
    ]
