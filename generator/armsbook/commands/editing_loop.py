"""What `serve` does at each save: the site first, then the PDFs, then the files on the disk."""

from collections.abc import Iterator, Sequence
from concurrent.futures import CancelledError
from contextlib import contextmanager
from dataclasses import replace
from functools import partial
from pathlib import Path

from armsbook.build.options import BuildOptions
from armsbook.build.pipeline import GM, Build, Files
from armsbook.build.sites import under
from armsbook.build.work import Work
from armsbook.commands.mark_printed import is_bundled, write_record
from armsbook.commands.publishing import publish, withdraw
from armsbook.commands.second_core import Printer
from armsbook.commands.terminal import say, show_problems, tally
from armsbook.exports.offers import offers_of
from armsbook.game.find import find_games
from armsbook.pages.links import folder_of
from armsbook.pages.run_mkdocs import files_under
from armsbook.preview.saves import watched_folders
from armsbook.preview.snapshot import Latest, Snapshot, WorkbookTools, is_later
from armsbook.printing.files import PHONE
from armsbook.printing.selection import offered, to_reprint
from armsbook.problems import NOWHERE, Place, Problem, Refusal, Report, refusal

# What a file looks like while it is being saved.
_MID_SAVE = {"corrupt-file", "no-table", "no-tables", "not-found", "unreadable", "unreadable-file"}
# Another program may let go of a file without changing it, so these are tried again unasked.
_LOCKED = {"cannot-write", "folder-moved", "unreadable", "unreadable-file"}
# In ticks: how long a save may take before it is a problem, and how often a locked file is tried after that.
PATIENCE = 8


class EditingLoop:
    """Builds when something is saved, and tries again while a file is half-written or locked."""

    def __init__(self, paths: Sequence[Path], out: Path, latest: Latest, for_players: Latest) -> None:
        self._paths, self._out, self._latest, self._for_players = paths, out, latest, for_players
        self._folders = watched_folders(paths)
        self._build = Build([], BuildOptions())
        # The players get only what the latest build made for them: never a problem, or a page kept over.
        self._shown, self._shared = Snapshot(), Snapshot()
        # An earlier run's site is the last good one until there is a newer.
        if earlier := next((it for it in (f"{GM}site/", "site/") if (out / it / "sw.js").is_file()), None):
            self._take_site(files_under(out / earlier, earlier))
        self._said: Snapshot | None = None
        # Ticks since the last save, while there is anything left to try.
        self._ticks: int | None = 0

    def tick(self, saved: bool) -> None:
        ticks = 0 if saved else self._ticks
        if ticks is None:
            return
        self._ticks = ticks + 1
        patient = ticks < PATIENCE
        if not patient and ticks % PATIENCE:
            return
        if ticks == 0:
            self._latest.start_work()
        # Between Excel's two renames the workbook is gone, which is not the same as deleted.
        if patient and not all(Path(work.found.workbook).exists() for work in self._build.works):
            return
        if gone := [folder for folder in self._folders if not folder.is_dir()]:
            fix = "Put it back. Or close Armsbook's window, and start it again from the new place."
            moved = refusal("folder-moved", "This folder was moved or renamed.", fix, Place(str(gone[0])))
            self._shown = replace(self._shown, problems=moved.problems, workbooks=())
        elif not self._remake(patient):
            return
        self._for_players.show(self._shared)
        self._latest.show(self._shown)
        self._say()
        codes = {problem.code for problem in self._shown.problems}
        self._ticks = max(ticks, PATIENCE) + 1 if codes & _LOCKED else None

    def _remake(self, patient: bool) -> bool:
        """False if it is worth waiting for a save to finish, or there has been another."""
        report, found, self._shared = Report(), [], Snapshot()
        with _reported(report):
            found = find_games(self._paths, report)
        with _reported(report):
            self._build = Build(found, BuildOptions(), self._build)
            # A file that was unusable before this save is not one to wait for.
            fresh = {*report.problems, *self._build.problems} - set(self._shown.problems)
            if patient and any(it.severity == "error" and it.code in _MID_SAVE for it in fresh):
                return False
            with _reported(report):
                withdraw(self._out, self._build.marks)
            try:
                if self._build.usable:
                    self._make(report)
            except CancelledError:
                return False
        self._take_problems(report)
        return True

    def _make(self, report: Report) -> None:
        """Each stage may find an error in the last usable game. Then the output stays as it is."""
        self._for_players.start_work(hold=True)
        before, pages = self._shown.site, self._build.own_site()
        if not self._build.usable:
            return
        self._take_site(pages)
        # A second try at a locked file must not make its problem blink.
        if self._shown.site != before:
            self._take_problems(report)
        self._latest.show(replace(self._shown, later=None))
        with Printer(self._give_way) as printer:
            printer.start(self._build.orders())
            self._for_players.show(replace(_snapshot(under("site/", self._build.site())), later=None))
            self._build.prints(printer.filled)
        if self._build.usable:
            self._take_site(files := self._build.files())
            self._shared = _snapshot(under("site/", files))
            publish(files, self._build.marks, self._out, None, self._is_held_up)

    def _give_way(self, doing: str) -> None:
        """A long deck's PDFs must not keep the next save's pages waiting."""
        if not all(work.is_current(work.found, BuildOptions()) for work in self._build.works):
            raise CancelledError

    def _take_site(self, files: Files) -> None:
        shown = {**self._shown.site, **(self._shown.later or {})}
        site = {name: it for name, it in shown.items() if self._is_held_up(name)}
        for_gm = under(f"{GM}site/", files)
        made = _snapshot(site | (for_gm or under("site/", files)))
        self._shown = replace(self._shown, site=made.site, later=made.later, has_gm_copy=bool(for_gm))

    def _is_held_up(self, name: str) -> bool:
        """Whether a file is of a game that has had an error ever since this run began."""
        games = {(work.game or work.found).id for work in self._build.works}
        games -= {work.handouts.game.id for work in self._build.usable}
        inside = name.removeprefix(GM).removeprefix("site/").removeprefix("docs/")
        return any(inside.startswith((f"{folder_of(it)}/", f"print/{it}-")) for it in games)

    def _take_problems(self, report: Report) -> None:
        problems = dict.fromkeys([*report.problems, *self._build.problems])
        told = [problem for problem in problems if problem.severity != "note" or problem.everywhere]
        usable = {work.found.workbook: work for work in self._build.usable}
        tools = [_tools(work, usable.get(work.found.workbook), told) for work in self._build.works]
        is_all_private = bool(usable) and not any(work.players for work in usable.values())
        self._shown = replace(self._shown, problems=told, workbooks=tools, is_all_private=is_all_private)

    def _say(self) -> None:
        if self._shown != self._said:
            self._said, problems = self._shown, self._shown.problems
            show_problems(problems)
            failed = any(problem.severity == "error" for problem in problems)
            say(f"Not all updated: {tally(problems)}." if failed else "The site is up to date.")


def _snapshot(files: Files) -> Snapshot:
    # The service worker has a stamp of each PDF, and is only for the zip.
    later = {name: data for name, data in files.items() if is_later(name) or name == "sw.js"}
    return Snapshot({name: data for name, data in files.items() if name not in later}, later=later)


@contextmanager
def _reported(report: Report) -> Iterator[None]:
    try:
        yield
    except Refusal as refused:
        report.add(refused)
    except Exception as error:  # The window must stay open, for the save that puts it right.
        message = f"Armsbook could not finish: {type(error).__name__}: {error}."
        report.error("failed", NOWHERE, message, "Undo your last change, or start Armsbook again.")


def _tools(work: Work, usable: Work | None, problems: Sequence[Problem]) -> WorkbookTools:
    to_mark = [it for it in problems if it.place.sheet and it.severity != "note"]
    offers = offers_of(work.found, work.how_read, to_mark, usable.game if usable else None)
    tools = WorkbookTools(work.found.name, "", {offer.kind: offer for offer in offers})
    if not usable:
        return tools
    handouts = usable.handouts
    tools = replace(tools, folder=folder_of(handouts.game.id))
    if players := usable.players:
        phone = handouts.game.id + PHONE
        tools = replace(tools, is_public=True, phone_pdf=phone if players.can_print else "")
    if not usable.players or is_bundled([Path(handouts.game.workbook)]):
        return tools
    cards = to_reprint(handouts) if handouts.changes else offered(handouts)
    # What has moved and needs no reprint has left the deck, and is still to be thrown away.
    if handouts.changes and not cards and len(handouts.changes.moved) == len(handouts.changes.reprint):
        return replace(tools, is_marked=True)
    return replace(tools, cards=len(cards), mark_printed=partial(write_record, handouts))
