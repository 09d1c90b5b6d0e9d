"""`armsbook serve`: the site in a browser, remade each time a workbook is saved."""

import gc
import webbrowser
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from threading import Thread

from armsbook.commands.editing_loop import EditingLoop
from armsbook.commands.terminal import say
from armsbook.game.find import default_paths, find_games
from armsbook.preview.answers import OWN
from armsbook.preview.saves import saves
from armsbook.preview.server import LOOPBACK, serving
from armsbook.preview.snapshot import Latest

_WORTH_COLLECTING = 50_000


def serve(paths: Sequence[Path], out: Path, port: int, share: bool, open_browser: bool) -> None:
    paths = paths or default_paths()
    if missing := [path for path in paths if not path.exists()]:
        # This refuses a slip in the command. Every other problem goes to the browser.
        find_games(missing)
    latest, for_players = Latest(), Latest()
    with suppress(KeyboardInterrupt), serving(latest, for_players, port, share) as preview:
        address = f"http://{LOOPBACK}:{preview.port}/"
        say(f"The site is at {address}")
        for shared in preview.sharing.addresses:
            say(f"Phones on this network can open {shared}")
        if share:
            say(f"Codes for them to scan, and one for your own phone, are at {address}{OWN}share.html")
        say("Save a workbook, and the page follows. Press Ctrl+C to stop.")
        if open_browser:
            # Some browsers do not return until they are closed.
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        loop = EditingLoop(paths, out, latest, for_players)
        for saved in saves(paths, out):
            loop.tick(saved)
            # Between saves, so that no edit waits while the garbage of earlier ones is looked for.
            if not saved and gc.get_count()[0] > _WORTH_COLLECTING:
                gc.collect()
    say("Stopped.")
