"""The service worker, which keeps a whole copy of one build on a phone."""

import hashlib
import json
from collections.abc import Mapping, Sequence
from urllib.parse import quote

from armsbook.pages.page import bundle
from armsbook.pages.run_mkdocs import page_of
from armsbook.pages.stage import StagedGame

_THEME = ".theme/"
# The manual's pictures are large, and are not needed at the table.
_LEFT_OUT = ("manual/", _THEME)


def service_worker(docs: Mapping[str, bytes], config: str, games: Sequence[StagedGame]) -> str:
    """Its text changes whenever a file that it keeps does, which is how a phone learns of a new build."""
    theme = [docs[path] for path in sorted(docs) if path.startswith(_THEME)]
    frame = _stamp(config.encode(), *theme).encode()
    pages = {page_of(path): _stamp(frame, docs[path]) for path in sorted(docs) if path.endswith(".md")}
    others = {path: _stamp(docs[path]) for path in sorted(docs) if not path.endswith(".md")}
    files = pages | {path: stamp for path, stamp in others.items() if not path.startswith(_LEFT_OUT)}
    downloads = {it.folder: {quote(path): stamp for path, stamp in it.downloads.items()} for it in games}
    build = {
        "stamp": _stamp(json.dumps([files, downloads]).encode()),
        "editions": {game.folder: game.edition for game in games},
        "downloads": downloads,
        "files": {quote(path): stamp for path, stamp in files.items()},
    }
    return f"const BUILD = {json.dumps(build)};\n{bundle('worker')}"


def _stamp(*contents: bytes) -> str:
    return hashlib.sha256(b"\0".join(contents)).hexdigest()[:12]
