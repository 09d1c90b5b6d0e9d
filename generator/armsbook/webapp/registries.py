"""Fetches what the app runs on, with npm and pip as they are set up, and holds it to its pins."""

import hashlib
import json
import shutil
import subprocess
import sys
import tarfile
from base64 import b64encode
from collections.abc import Sequence
from pathlib import Path
from zipfile import ZipFile

from armsbook import bundled
from armsbook.problems import refusal

PINS = bundled.TEMPLATES / "webapp" / "pins"
Files = dict[str, bytes]
# MarkupSafe and PyYAML have no wheel for a browser, but Linux's run there without their compiled parts.
WHEELS_FOR = (
    *("--only-binary=:all:", "--no-deps", "--python-version=3.14"),
    *("--platform=pyemscripten_2026_0_wasm32", "--platform=manylinux2014_x86_64"),
)
# For terminals, servers and parts of MkDocs that a build does not use.
DESKTOP_ONLY = {"ghp-import", "ifaddr", "requests", "rich", "watchdog", "watchfiles"}
_CONNECT = "Check that this computer is online, and try again."


def program(name: str) -> str:
    if not (path := shutil.which(name)):
        message = f"Making the web app needs {name}, which is not installed."
        raise refusal("missing-program", message, "Install Node.js, which comes with npm, and try again.")
    return path


def run(command: Sequence[str | Path], folder: Path, failure: str, fix: str = _CONNECT) -> str:
    done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
    if done.returncode:
        said = [line.strip()[:200] for line in done.stderr.splitlines() if "error" in line.lower()][:2]
        raise refusal("cannot-fetch", " ".join([failure, *(said or [done.stderr.strip()[-200:]])]), fix)
    return done.stdout


def from_npm(scratch: Path) -> dict[str, Files]:
    """The pinned files of each package, by the package's name."""
    packages = {}
    for name, pin in json.loads((PINS / "npm.json").read_bytes()).items():
        wanted = f"{name}@{pin['version']}"
        command: list[str | Path] = [program("npm"), "pack", wanted, "--fetch-retries=0"]
        run([*command, "--pack-destination", scratch], Path(), f"npm could not fetch {wanted}.")
        tarball = scratch / f"{name}-{pin['version']}.tgz"
        if "sha512-" + b64encode(hashlib.sha512(tarball.read_bytes()).digest()).decode() != pin["integrity"]:
            message = f"What npm fetched as {wanted} is not the file that Armsbook was tested with."
            raise refusal("wrong-hash", message, "Check which registry npm is set to use.")
        with tarfile.open(tarball) as archive:
            opened = {path: archive.extractfile(f"package/{path}") for path in pin["files"]}
            packages[name] = {path: file.read() for path, file in opened.items() if file}
    return packages


def from_pypi(scratch: Path) -> dict[str, Files]:
    """The files of each wheel, by its library's name."""
    folder = scratch / "wheels"
    pip: list[str | Path] = [sys.executable, "-m", "pip", "download", *WHEELS_FOR, "--dest", folder]
    run([*pip, "--require-hashes", "-r", PINS / "wheels.txt"], Path(), "pip could not fetch the libraries.")
    return {path.name.split("-")[0].lower(): files_in(ZipFile(path)) for path in sorted(folder.iterdir())}


def files_in(archive: ZipFile) -> Files:
    with archive:
        return {name: archive.read(name) for name in archive.namelist() if not name.endswith("/")}
