"""Measures Armsbook, and prints the table in site/manual/performance.md.

    python tests/benchmarks/run.py [--runs N] [NAME ...]

It needs Linux or macOS, and installs protograf and the last release into environments of their own.
"""

import argparse
import os
import platform
import sys
import tempfile
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[1]))

from by_size import browser_rows, command_rows
from checking import check_rows
from decks import cards, memory
from five_games import build_rows, serve_rows
from forecasting import forecast_rows, simulator_rows
from in_browser import web_app_rows
from sheets import quick_references
from weapons import weapon_rows


def row(work, figure, ratio=""):
    print(f"| {work} | {figure} | {ratio} |", flush=True)


BENCHMARKS = {
    "cards": cards,
    "memory": memory,
    "build": build_rows,
    "serve": serve_rows,
    "check": check_rows,
    "commands": command_rows,
    "sheets": quick_references,
    "forecasts": simulator_rows,
    "odds": forecast_rows,
    "weapons": weapon_rows,
    "web_app": web_app_rows,
    "browser": browser_rows,
}

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(BENCHMARKS))
    parser.add_argument("--runs", type=int, default=3)
    chosen = parser.parse_args()
    machine = f"{platform.system()} {platform.machine()}, {os.cpu_count()} cores"
    print(f"{machine}, Python {platform.python_version()}\n")
    print("| Work | Measured | Ratio |")
    print("|---|--:|---|")
    for name in chosen.names or BENCHMARKS:
        with tempfile.TemporaryDirectory() as scratch:
            os.environ["ARMSBOOK_CACHE"] = scratch
            # An installed package has its bytecode; without it, a checkout would compile on every start.
            os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
            for cells in BENCHMARKS[name](Path(scratch), chosen.runs):
                row(*cells)
