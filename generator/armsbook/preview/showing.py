"""What the preview shows: the last good site, with any problems laid over each page."""

import mimetypes
import re
import secrets
import threading
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from armsbook import bundled
from armsbook.problems import Problem

# Where the preview's own files are served. No game's folder starts with an underscore.
OWN = "_preview/"
MOST_LISTED = 100

_FOLDER = bundled.TEMPLATES / "preview"
_JINJA = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
_OWN_FILES = {f"{OWN}live.js": "live.js", f"{OWN}panel.css": "panel.css", "sw.js": "sw.js"}
# Not the computer's own table: on Windows it can call a script plain text.
_TYPES = mimetypes.MimeTypes()
_HTML = "text/html; charset=utf-8"
_XLSX = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet"


class Answer(NamedTuple):
    status: int
    kind: str
    body: bytes


@dataclass(frozen=True)
class Showing:
    # The site is held in memory, so a build can replace its folder at any moment, and nothing else is served.
    files: Mapping[str, bytes] = field(default_factory=dict)
    problems: Sequence[Problem] = ()
    # What makes each marked-up copy, by its file name.
    copies: Mapping[str, Callable[[], bytes]] = field(default_factory=dict, compare=False)
    version: str = field(default="", compare=False)

    def answer(self, path: str, is_own_computer: bool) -> Answer:
        """A marked-up copy holds hidden sheets too, so players' phones are not offered it."""
        copies = self.copies if is_own_computer else {}
        if path in _OWN_FILES:
            return Answer(200, _kind(path), (_FOLDER / _OWN_FILES[path]).read_bytes())
        if path.startswith(OWN) and (copy := copies.get(path.removeprefix(OWN))):
            return Answer(200, _XLSX, copy())
        path += "index.html" if not path or path.endswith("/") else ""
        if path in self.files and not path.endswith(".html"):
            return Answer(200, _kind(path), self.files[path])
        page = self.files.get(path) or _render("empty.html", has_site=bool(self.files))
        found = path in self.files or (not self.files and path.endswith(".html"))
        return Answer(200 if found else 404, _HTML, self._live(page, list(copies)))

    def _live(self, page: bytes, copies: list[str]) -> bytes:
        errors = [problem for problem in self.problems if problem.severity == "error"]
        warnings = [problem for problem in self.problems if problem.severity == "warning"]
        head = _render("head.html", own=OWN, version=self.version)
        panel = _render(
            "panel.html",
            own=OWN,
            errors=len(errors),
            warnings=len(warnings),
            listed=[*errors, *warnings][:MOST_LISTED],
            copies=copies,
            has_site=bool(self.files),
        )
        page = re.sub(b"</head>", lambda end: head + end[0], page, count=1)
        before, end, after = page.rpartition(b"</body>")
        return before + panel + end + after


class Board:
    """Passes what is showing from the loop that builds to the threads that serve."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._showing = Showing()
        self._busy = True

    def start_work(self) -> None:
        with self._changed:
            self._busy = True
            self._changed.notify_all()

    def show(self, showing: Showing) -> bool:
        """Whether it differs from what was showing. If not, open pages are left alone."""
        with self._changed:
            differs = showing != self._showing or not self._showing.version
            version = secrets.token_hex(6) if differs else self._showing.version
            self._showing, self._busy = replace(showing, version=version), False
            self._changed.notify_all()
        return differs

    def current(self) -> Showing:
        """Waits for the first build."""
        with self._changed:
            self._changed.wait_for(lambda: self._showing.version)
            return self._showing

    def news(self, known: str, seconds: float) -> str:
        """`busy` or the version, as soon as that is not `known` or the time is up."""

        def state() -> str:
            return "busy" if self._busy else self._showing.version

        with self._changed:
            self._changed.wait_for(lambda: state() != known, seconds)
            return state()


def read_site(folder: Path) -> dict[str, bytes]:
    paths = (path for path in folder.rglob("*") if path.is_file() and not path.is_symlink())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in paths}


def _kind(path: str) -> str:
    kind = _TYPES.guess_type(f"/{path}")[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") or kind.endswith("script") else kind


def _render(template: str, **names: object) -> bytes:
    return _JINJA.get_template(template).render(names).encode(errors="replace")
