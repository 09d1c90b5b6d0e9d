"""What the preview answers at each address: the last good site, with a panel laid over each page."""

import mimetypes
import re
from typing import NamedTuple
from urllib.parse import quote

import segno
from jinja2 import Environment, FileSystemLoader, StrictUndefined

from armsbook import bundled
from armsbook.build.sites import guide, zipped
from armsbook.preview.sharing import Sharing
from armsbook.preview.snapshot import Snapshot
from armsbook.preview.viewer import AS_PLAYERS, Viewer
from armsbook.problems import Refusal

# Where the preview's own files are served. No game's folder starts with an underscore.
OWN = "_preview/"
MOST_LISTED = 100
_GUIDE = f"{OWN}guide/"
# Among the PDFs, so that it waits for them.
_ZIP = "print/players-site.zip"

# All read at the start, since Armsbook itself may be in a folder that is then moved.
_FOLDER = bundled.TEMPLATES / "preview"
_JINJA = Environment(loader=FileSystemLoader(_FOLDER), autoescape=True, undefined=StrictUndefined)
_JINJA.filters["qr"] = lambda text: segno.make_qr(text, error="m").svg_inline(light="#fff", omitsize=True)
_EMPTY, _GIVE, _HEAD, _HOSTING, _PANEL, _SHARE = (
    _JINJA.get_template(f"{name}.html") for name in ("empty", "give", "head", "hosting", "panel", "share")
)
_OWN_FILES = {
    OWN + name: (_FOLDER / name).read_bytes()
    for name in ("live.js", "panel.js", "panel.css", "share.css", "sending.js")
}
# Not the computer's own table: on Windows it can call a script plain text.
_TYPES = mimetypes.MimeTypes()
_TYPES.add_type("application/vnd.openxmlformats-officedocument.spreadsheetml.sheet", ".xlsx")


class Answer(NamedTuple):
    status: int
    kind: str
    body: bytes


def plain(status: int, text: str) -> Answer:
    return Answer(status, _kind(".txt"), text.encode(errors="replace"))


def answer(snapshot: Snapshot, path: str, viewer: Viewer, sharing: Sharing) -> Answer:
    """`snapshot` is of the copy that this viewer may see. Tools are for this computer alone."""

    def live(page: bytes, status: int = 200) -> Answer:
        return Answer(status, _kind(".html"), _live(snapshot, page, path, viewer, sharing))

    if path in _OWN_FILES:
        return Answer(200, _kind(path), _OWN_FILES[path])
    if path == f"{OWN}share.html" and viewer.who == "gm":
        return live(_SHARE.render(own=f"/{OWN}", sharing=sharing).encode())
    if path == f"{OWN}give.html" and viewer.who == "gm":
        games = [it for it in snapshot.workbooks if it.is_public]
        addresses = {"own": f"/{OWN}", "players": f"/{AS_PLAYERS}", "zip": _ZIP, "hosting": _HOSTING}
        has_errors = any(it.severity == "error" for it in snapshot.problems)
        return live(_GIVE.render(addresses, games=games, has_errors=has_errors).encode(errors="replace"))
    if path == _ZIP and viewer.who == "gm as player" and snapshot.site:
        return Answer(200, _kind(path), zipped({**snapshot.site, **(snapshot.later or {})}))
    for number, workbook in enumerate(snapshot.workbooks if viewer.who == "gm" else ()):
        for offer in (it for it in workbook.offers.values() if path == f"{OWN}{number}/{it.name}"):
            try:
                made = offer.make()
            except Refusal as refused:
                return plain(409, str(refused.problems[0]))
            return live(made) if path.endswith(".html") else Answer(200, _kind(path), made)
    path += "index.html" if not path or path.endswith("/") else ""
    body = snapshot.site.get(path, (snapshot.later or {}).get(path))
    if path.startswith(_GUIDE) and viewer.who == "gm":
        body = guide().get(path.removeprefix(_GUIDE))
    # A site's service worker would go on answering at this address, whatever is served there next.
    if body is not None and not path.endswith("sw.js"):
        return live(body) if path.endswith(".html") else Answer(200, _kind(path), body)
    page = _EMPTY.render(has_site=bool(snapshot.site), viewer=viewer).encode()
    return live(page, 200 if not snapshot.site and path.endswith(".html") else 404)


def press(snapshot: Snapshot, path: str, version: str, sharing: Sharing) -> Answer:
    """A button, on a page that shows this `version`."""
    if act := {f"{OWN}share": sharing.start, f"{OWN}unshare": sharing.stop}.get(path):
        act()
        return plain(200, "")
    if version != snapshot.version:
        return plain(409, "The workbook has just changed. Look at the cards, and press it again.")
    for number, workbook in enumerate(snapshot.workbooks):
        if path == f"{OWN}{number}/printed" and workbook.mark_printed:
            try:
                workbook.mark_printed()
            except Refusal as refused:
                return plain(409, str(refused))
            return plain(200, "Marked as printed.")
    return plain(404, "There is no such button.")


def _live(snapshot: Snapshot, page: bytes, path: str, viewer: Viewer, sharing: Sharing) -> bytes:
    errors, warnings, notes = (
        [problem for problem in snapshot.problems if problem.severity == severity]
        for severity in ("error", "warning", "note")
    )
    workbooks = list(enumerate(snapshot.workbooks)) if viewer.who == "gm" else []
    here = [(number, it) for number, it in workbooks if it.folder == path.partition("/")[0]]
    # A page about the workbook is out of date even after a save that leaves the site as it was.
    followed = snapshot.version if path.startswith(OWN) else snapshot.version.partition(" ")[0]
    head = _HEAD.render(own=viewer.root + OWN, version=followed).encode()
    panel = _PANEL.render(
        own=viewer.root + OWN,
        viewer=viewer,
        switch=f"{viewer.twin}/{AS_PLAYERS * viewer.sees_secrets}{quote(path)}",
        as_players=AS_PLAYERS,
        has_gm_copy=snapshot.has_gm_copy,
        is_shared=sharing.is_on,
        version=snapshot.version,
        errors=errors,
        warnings=warnings,
        notes=[it for it in notes if it.code != "kept-back"],
        kept_back=[it for it in notes if it.code == "kept-back"],
        is_all_private=snapshot.is_all_private,
        most=MOST_LISTED,
        workbooks=here or workbooks,
        copies=[(number, it.offers["marked"].name) for number, it in workbooks if "marked" in it.offers],
        has_site=bool(snapshot.site),
        is_own_page=path.startswith(OWN) and viewer.who == "gm",
    ).encode(errors="replace")
    page = re.sub(b"</head>", lambda end: head + end[0], page, count=1)
    before, end, after = page.rpartition(b"</body>")
    return before + panel + end + after


def _kind(path: str) -> str:
    kind = _TYPES.guess_type(f"/a{path}")[0] or "application/octet-stream"
    return f"{kind}; charset=utf-8" if kind.startswith("text/") or kind.endswith("script") else kind
