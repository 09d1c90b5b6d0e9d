"""Puts a finished build in place. Until the last moment, the previous one stays whole."""

import json
import os
import shutil
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from armsbook.commands.output import cannot_write, write_file
from armsbook.problems import Place, refusal

# Lists what builds have made in a folder. Nothing else there is ever replaced or deleted.
MADE = ".armsbook-made.json"
_DRAFT = ".armsbook-draft-"
# A draft this old belongs to a build that was killed, not to one that is still running.
_ABANDONED_SECONDS = 3600


@contextmanager
def draft_in(out: Path) -> Iterator[Path]:
    """An empty folder on the same disk as `out`, so that its contents can be renamed into place."""
    try:
        out.mkdir(parents=True, exist_ok=True)
        for old in out.glob(f"{_DRAFT}*"):
            if time.time() - old.stat().st_mtime > _ABANDONED_SECONDS:
                shutil.rmtree(old, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix=_DRAFT, dir=out))
    except OSError as error:
        raise cannot_write(out, error) from None
    try:
        (draft / "new").mkdir()
        yield draft / "new"
    finally:
        shutil.rmtree(draft, ignore_errors=True)


def publish(draft: Path, out: Path, keep: Callable[[str], bool] = lambda name: False) -> None:
    """Each entry of `draft` replaces its namesake in `out`. `keep` spares files of earlier builds."""
    entries = sorted(entry.name for entry in draft.iterdir())
    before, new = _made(out), set(_files(draft, entries))
    present = set(_files(out, entries))
    if in_the_way := sorted((present - before) & (new | set(entries))):
        message = "Armsbook did not make this file, and a build would replace it."
        fix = "Move it, or build into another folder with --out."
        raise refusal("cannot-write", message, fix, Place(str(out / in_the_way[0])))
    carried = {name for name in present - new if name not in before or keep(name)}
    for name in carried:
        (draft / name).parent.mkdir(parents=True, exist_ok=True)
        shutil.copy2(out / name, draft / name, follow_symlinks=False)
    write_file(out / MADE, json.dumps(sorted(before | new)))
    _swap(draft, out, entries)
    write_file(out / MADE, json.dumps(sorted(new | (before - (present - carried)))))


def _made(out: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError):
        return set(map(str, json.loads((out / MADE).read_bytes())))
    return set()


def _files(root: Path, entries: list[str]) -> Iterator[str]:
    """A link counts as a file, and is not followed."""
    for entry in entries:
        if (root / entry).is_symlink() or (root / entry).is_file():
            yield entry
            continue
        for folder, folders, files in os.walk(root / entry):
            inside = Path(folder).relative_to(root).as_posix()
            links = [name for name in folders if Path(folder, name).is_symlink()]
            yield from (f"{inside}/{name}" for name in files + links)


def _swap(draft: Path, out: Path, entries: list[str]) -> None:
    """All of them or none. Windows refuses to move a folder while a viewer holds a PDF in it."""
    done: list[tuple[Path, Path]] = []
    try:
        for entry in entries:
            moves = [(out / entry, draft.parent / entry)] if (out / entry).exists() else []
            for source, target in (*moves, (draft / entry, out / entry)):
                source.rename(target)
                done.append((source, target))
    except BaseException as error:
        for source, target in reversed(done):
            target.rename(source)
        if isinstance(error, OSError):
            raise cannot_write(out / entry, error) from None
        raise
