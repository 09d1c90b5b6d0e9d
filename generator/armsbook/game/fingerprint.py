"""A key that changes whenever anything that a game is made from does."""

import hashlib
from functools import cache
from pathlib import Path

from armsbook import bundled
from armsbook.game.find import Found

# Past this a workbook is refused, so there is no need to read on.
_MOST_BYTES = 64 * 2**20


def fingerprint(found: Found) -> str:
    """Of the workbook, its rule files, its print record and fonts, and Armsbook itself."""
    folder = found.workbook.parent
    files = [found.workbook, *folder.glob("*.printed.json"), *folder.glob("fonts/*"), *Path().glob("fonts/*")]
    if found.rule_file:
        files += [*folder.glob("*.md"), *folder.rglob("*.toml")]
    return _digest(files, _own_digest() + found.id)


@cache
def _own_digest() -> str:
    rules = [path for kind in ("toml", "md", "xlsx") for path in bundled.TABLES.glob(f"*/[!~]*.{kind}")]
    return _digest([*bundled.PACKAGE.rglob("*.py"), *rules], "")


def _digest(files: list[Path], start: str) -> str:
    digest = hashlib.sha256(start.encode(errors="replace"))
    for path in sorted(files):
        digest.update(f"\0{path.name}\0".encode(errors="replace"))
        try:
            if path.is_file():
                with path.open("rb") as file:
                    digest.update(file.read(min(path.stat().st_size + 1, _MOST_BYTES)))
        except OSError:
            digest.update(b"unreadable")
    return digest.hexdigest()
