"""Games for tests: the bundled ones, copies of them, and small ones written inline."""

import json
import shutil
from functools import cache

from click.testing import CliRunner

from armsbook import bundled
from armsbook.cli import app
from armsbook.game.find import find_games
from armsbook.game.load import load_games
from armsbook.problems import Report
from support.workbooks import write_workbook

BUNDLED = [found.id for found in find_games([bundled.TABLES])]


def load(path):
    """The one game at a path, which must have no errors."""
    report = Report()
    games = load_games([path], report)
    report.stop_on_errors()
    (game,) = games
    return game


@cache
def bundled_game(name):
    return load(bundled.TABLES / name)


def copy_of(name, folder):
    """A lone copy of a bundled workbook, as a game master would keep it."""
    return type(folder)(shutil.copy(bundled.TABLES / name / f"{name}.xlsx", folder))


def write_game(folder, rules, files=None, **sheets):
    """A game folder called `game`. With no sheets, its workbook has an About sheet alone."""
    game = folder / "game"
    write_workbook(game / "game.xlsx", sheets or {"About": "| Game | game |"})
    for name, text in {"game.toml": rules, **(files or {})}.items():
        (game / name).write_text(text, encoding="utf-8")
    return game


def armsbook(*words):
    """Runs the command line in this process. An exception is a failure, never an exit status."""
    return CliRunner().invoke(app, [str(word) for word in words], catch_exceptions=False)


def problems_of(*words):
    """(code, cell) of each error and warning that `check` gives."""
    problems = json.loads(armsbook("check", "--json", *words).stdout)["problems"]
    return [(it["code"], it["cell"]) for it in problems if it["severity"] != "note"]
