"""A game's Program by name. Reading a workbook takes far longer than a roll, so the result is kept."""

import contextlib
import hashlib
import json
from collections.abc import Sequence
from pathlib import Path

from armsbook.disk import cache_file
from armsbook.game.find import Found, bundled_game, find_games
from armsbook.game.fingerprint import fingerprint
from armsbook.language.encoding import decode, encode
from armsbook.language.program import Program
from armsbook.problems import Refusal, Report
from armsbook.words import slug

# The last Program of each game in this process, with the fingerprint of what it was made from.
_known: dict[str, tuple[str, Program]] = {}


def is_game(name: str, paths: Sequence[Path]) -> bool:
    with contextlib.suppress(Refusal):
        # A lone copy of a bundled workbook may have any file name.
        return any(found.id == slug(name) for found in find_games(paths)) or bool(bundled_game(name))
    return False


def program_of(name: str, paths: Sequence[Path]) -> Program:
    candidates = [found for found in find_games(paths) if found.id == slug(name)]
    if len(candidates) != 1:
        return _load(name, paths)
    key = fingerprint(found := candidates[0])
    if _known.get(name, ("",))[0] != key:
        program = _read_cache(found, key)
        if not program:
            program = _load(name, paths)
            # A save while it was being read would otherwise file new numbers under the old key.
            if fingerprint(found) != key:
                return program
            _write_cache(found, key, program)
        _known[name] = key, program
    return _known[name][1]


def _load(name: str, paths: Sequence[Path]) -> Program:
    from armsbook.game.load import load_named  # Importing it is much of what the cache saves.

    report = Report()
    program = load_named(name, paths, report).program
    program.warnings = {str(it.place): it.message for it in report.problems if it.severity == "warning"}
    return program


def _read_cache(found: Found, key: str) -> Program | None:
    with contextlib.suppress(OSError):
        seal, _, body = cache_file(Path(found.workbook), ".json").read_bytes().partition(b"\n")
        if seal == _seal(key, body):
            return decode(json.loads(body))
    return None


def _write_cache(found: Found, key: str, program: Program) -> None:
    file, body = cache_file(Path(found.workbook), ".json"), json.dumps(encode(program)).encode()
    with contextlib.suppress(OSError):
        file.parent.mkdir(parents=True, exist_ok=True)
        file.write_bytes(_seal(key, body) + b"\n" + body)


def _seal(key: str, body: bytes) -> bytes:
    """Covers the body too, so a half-written or damaged file is only a miss."""
    return hashlib.sha256(key.encode() + body).hexdigest().encode()
