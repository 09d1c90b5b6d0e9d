"""Installs the Armsbook that is beside this file into .armsbook, once, and shows the site."""

import hashlib
import os
import subprocess
import sys
from pathlib import Path

PROGRAM = Path(__file__).resolve().parent
HOME = PROGRAM.parent / ".armsbook"
PYTHON = HOME / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
STAMP = HOME / "installed.txt"


def install() -> None:
    wheels = list(PROGRAM.glob("armsbook-*.whl"))
    if len(wheels) != 1:
        sys.exit(f"There must be one armsbook .whl file in {PROGRAM}. README.txt says how to get it.")
    # Another Armsbook, another Python or another computer each means installing again.
    stamp = f"{hashlib.sha256(wheels[0].read_bytes()).hexdigest()} {sys.version}"
    if PYTHON.exists() and STAMP.exists() and STAMP.read_text(encoding="utf-8") == stamp:
        return
    print(
        "Setting up Armsbook. This needs the internet, takes a minute or two, and happens once.", flush=True
    )
    if subprocess.call([sys.executable, "-m", "venv", "--clear", HOME]):
        sys.exit("Python could not set it up. On Debian or Ubuntu, install the package python3-venv.")
    if subprocess.call([PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", wheels[0]]):
        sys.exit("Armsbook could not be installed. Check the internet connection, and try again.")
    STAMP.write_text(stamp, encoding="utf-8")


if __name__ == "__main__":
    try:
        install()
        sys.exit(subprocess.call([PYTHON, "-m", "armsbook", "serve", *sys.argv[1:]], cwd=PROGRAM.parent))
    except KeyboardInterrupt:
        pass
