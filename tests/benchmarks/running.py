"""The ways to run Armsbook that several benchmarks share."""

import shutil
import subprocess
import sys
import time
import urllib.request
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from measuring import ARMSBOOK, cost_of, timed

from support.browser import FLAGS

HERE = Path(__file__).resolve().parents[2]
EARLIER = "731b1bc"


def python_with(folder, *packages):
    """The Python of a new environment."""
    subprocess.run([sys.executable, "-m", "venv", folder / "venv"], check=True)
    cost_of([python := folder / "venv" / "bin" / "python", "-m", "pip", "install", *packages], folder)
    return python


def earlier_release(folder):
    """A Python that has it, with the libraries that it asks for. Its checkout is `earlier`."""
    subprocess.run(["git", "clone", "-q", "--no-checkout", HERE, tree := folder / "earlier"], check=True)
    subprocess.run(["git", "checkout", "-q", EARLIER], cwd=tree, check=True)
    return python_with(folder, "-e", tree)


def cold_build(folder, *paths, python=sys.executable):
    shutil.rmtree(folder / "build", ignore_errors=True)
    return cost_of([python, "-m", "armsbook", "build", *paths], folder)


@contextmanager
def saves_under_serve(folder, page, save):
    """Gives a function that times a new note, once `save` has put it in a workbook, until `page` shows it."""
    command = [*ARMSBOOK, "serve", "--no-browser", "--port", "0", "--out", "served"]
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, text=True) as server:

        def settle():
            while "up to date" not in (line := server.stdout.readline()):
                assert line, "serve stopped"

        def wait_for(text):
            while text.encode() not in urllib.request.urlopen(address).read():
                time.sleep(0.05)

        def edit():
            save(note := f"Edited {time.time_ns()}")
            cost = timed(partial(wait_for, note))
            settle()
            return cost

        try:
            address = server.stdout.readline().split()[-1] + page
            settle()
            yield edit
        finally:
            server.terminate()


@contextmanager
def in_chromium(folder):
    """A page, with a new profile that is kept on disk as a user's is."""
    from playwright.sync_api import sync_playwright

    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    with (
        sync_playwright() as driver,
        driver.chromium.launch_persistent_context(
            folder / "profile", executable_path=chromium, args=FLAGS
        ) as context,
    ):
        yield context.pages[0]
