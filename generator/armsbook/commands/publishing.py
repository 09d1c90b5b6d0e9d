"""Puts a finished build in place, a file at a time, so that no file of the user's is ever moved."""

import json
import os
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from armsbook.build.pipeline import GM
from armsbook.commands.output import cannot_write, write_file
from armsbook.problems import Place, Refusal, refusal

# It lists the files that builds made: nothing else is ever replaced or deleted. After a `#`, it also
# lists each mark of a secret that the players' files were made under.
_MADE = ".armsbook-made.json"
_SITE = ("site", "docs", "mkdocs.yml", "gm/site")
_PRINT = ("print", "gm/print")
# What a build replaces in the output folder, by its --only.
_PARTS = {None: (*_PRINT, *_SITE), "cards": _PRINT, "site": _SITE}
_DRAFT = ".armsbook-draft-"


def withdraw(out: Path, marks: set[str]) -> bool:
    """Deletes a killed build's draft, and the players' files if there is a new secret. True if any went."""
    for draft in out.glob(f"{_DRAFT}*"):
        with suppress(OSError):
            draft.unlink()
    listed = _listed(out)
    if all(f"#{mark}" in listed for mark in marks):
        return False
    old = [name for name in _files(out, _PARTS[None]) if name in listed and not name.startswith(GM)]
    locked = []
    for name in old:
        try:
            _put(out, name, None)
        except Refusal as refused:
            locked.append(refused)
    _prune(out, old)
    if locked:
        raise locked[0]
    return bool(old)


def publish(
    files: Mapping[str, bytes], marks: set[str], out: Path, only: str | None, keep: Callable[[str], bool]
) -> None:
    """What earlier builds made and this one did not is deleted, unless `keep` spares it."""
    withdraw(out, marks)
    try:
        made = _listed(out) & set(_files(out, _PARTS[None]))
        present = set(_files(out, _PARTS[only]))
        changed = [name for name in files if name not in present or not _holds(out / name, files[name])]
        folders = {folder.as_posix() for name in changed for folder in Path(name).parents}
        if in_the_way := sorted((present - made) & {*changed, *folders}):
            message = "Armsbook has no record of making this file, and a build would replace it."
            fix = f"If it is yours, move it. If {out} holds only an old build, delete that folder."
            raise refusal("cannot-write", message, fix, Place(str(out / in_the_way[0])))
        stale = {name for name in (present & made) - set(files) if not keep(name)}
        listed = {*made, *files, *(f"#{mark}" for mark in marks)}
        _put(out, _MADE, json.dumps(sorted(listed)).encode())
        _replace(out, {name: files.get(name) for name in (*sorted(stale), *changed)})
        _put(out, _MADE, json.dumps(sorted(listed - stale)).encode())
    except OSError as error:
        raise cannot_write(out, error) from None
    _prune(out, stale)


def _listed(out: Path) -> set[str]:
    with suppress(OSError, ValueError, TypeError, RecursionError):
        return set(map(str, json.loads((out / _MADE).read_bytes())))
    return set()


def _holds(path: Path, content: bytes) -> bool:
    return not path.is_symlink() and path.stat().st_size == len(content) and path.read_bytes() == content


def _files(root: Path, entries: tuple[str, ...]) -> Iterator[str]:
    """A link counts as a file, and is not followed."""
    for entry in entries:
        if (root / entry).is_symlink() or (root / entry).is_file():
            yield entry
            continue
        for folder, folders, files in os.walk(root / entry):
            inside = Path(folder).relative_to(root).as_posix()
            links = [name for name in folders if Path(folder, name).is_symlink()]
            yield from (f"{inside}/{name}" for name in files + links)


def _replace(out: Path, files: Mapping[str, bytes | None]) -> None:
    """All of them or none. Windows refuses to replace a PDF while a viewer holds it."""
    replaced: dict[str, bytes | None] = {}
    try:
        for name, data in files.items():
            before = (out / name).read_bytes() if (out / name).is_file() else None
            _put(out, name, data)
            replaced[name] = before
    except BaseException as error:
        for undone, before in replaced.items():
            _put(out, undone, before)
        if isinstance(error, OSError):
            raise cannot_write(out / name, error) from None
        raise


def _put(out: Path, name: str, data: bytes | None) -> None:
    """The draft is outside the site, where a killed build would leave it to be published."""
    write_file(out / name, data, out / f"{_DRAFT}{os.getpid()}")


def _prune(out: Path, deleted: Iterable[str]) -> None:
    """The players' own top folders stay, since a window or a web server may have them open."""
    folders = {it for name in deleted for it in Path(name).parents[: -1 if name.startswith(GM) else -2]}
    for folder in sorted(folders, reverse=True):
        with suppress(OSError):
            (out / folder).rmdir()
