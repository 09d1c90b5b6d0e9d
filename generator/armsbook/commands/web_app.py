"""`armsbook web-app`: the page that runs Armsbook in a browser, as a folder to publish."""

import json
import re
from contextlib import suppress
from pathlib import Path

from armsbook.commands.output import write_file
from armsbook.commands.terminal import progress, say
from armsbook.folder import leads_outside
from armsbook.problems import Place, refusal
from armsbook.webapp.assemble import app_files

_FIXED_NAMES = ("index.html", "notices.html", "sw.js", "guide/index.html")


def web_app(folder: Path) -> None:
    """It replaces an earlier app there, and nothing else."""
    earlier = _earlier_app(folder)
    for name in _FIXED_NAMES:
        if (folder / name).exists() and name not in earlier:
            message = "This file is not the web app's, and would be replaced."
            raise refusal("already-there", message, "Choose another folder.", Place(str(folder / name)))
    with progress() as doing:
        files = app_files((folder / "games" / "index.html").is_file(), doing)
    for name, data in files.items():
        write_file(folder / name, data)
    for name in earlier - files.keys():
        write_file(folder / name, None)
        with suppress(OSError):
            (folder / name).parent.rmdir()
    say(f"Wrote the web app to {folder} ({sum(map(len, files.values())) / 1e6:.1f} MB).")
    say("Put that folder on any web host. It cannot be opened as a file.")


def _earlier_app(folder: Path) -> set[str]:
    """Its service worker starts with a list of its files."""
    with suppress(OSError, ValueError, KeyError, TypeError):
        if found := re.match(rb"const APP = (\{.*\});", (folder / "sw.js").read_bytes()):
            listed = json.loads(found[1])
            names = (*listed["files"], *listed["packs"], *listed.get("guide", ()), "sw.js")
            return {name for name in names if not leads_outside(name)}
    return set()
