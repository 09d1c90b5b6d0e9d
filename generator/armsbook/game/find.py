"""Finds the games at a path. A user's game and a bundled one are found the same way."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from armsbook import bundled
from armsbook.problems import Place, refusal
from armsbook.words import quoted, slug, suggest
from armsbook.workbook.cells import OTHER_SPREADSHEETS, READABLE

RULE_FILE = "game.toml"


class Found(NamedTuple):
    id: str
    workbook: Path
    rule_file: Path | None


def default_paths() -> list[Path]:
    return [Path("tables") if Path("tables").is_dir() else bundled.TABLES]


def find_games(paths: Sequence[Path]) -> list[Found]:
    """The games at each workbook, game folder or folder of those. With no path: the default."""
    games: dict[Path, Found] = {}
    for path in paths or default_paths():
        try:
            found = _games_at(path)
        except OSError as error:
            message = f"It cannot be read: {error.strerror}."
            raise refusal(
                "unreadable", message, "Check the name and its permissions.", Place(str(path))
            ) from None
        if not found:
            fix = "Name an .xlsx or .csv file, or a folder that holds some."
            raise refusal("no-tables", "There is no workbook here.", fix, Place(str(path)))
        games |= {game.workbook.absolute(): game for game in found}
    return list(games.values())


def bundled_game(game: str) -> Found | None:
    """The bundled game that a lone workbook names on its About sheet."""
    return next((found for found in find_games([bundled.TABLES]) if found.id == slug(game)), None)


def _games_at(path: Path, descend: bool = True) -> list[Found]:
    if not path.exists():
        near = [entry.name for entry in path.parent.iterdir()] if path.parent.is_dir() else []
        raise refusal("not-found", f"There is no file or folder {quoted(path)}.", suggest(path.name, near))
    folder = path if path.is_dir() else path.parent
    if path.name.startswith("~$"):
        return []
    if (folder / RULE_FILE).is_file():
        workbook = path if path.is_file() and path.name != RULE_FILE else _workbook_of(folder)
        return [Found(slug(folder.resolve().name), workbook, folder / RULE_FILE)]
    if not path.is_dir():
        return [Found(slug(path.stem), path, None)]
    games = [Found(slug(file.stem), file, None) for file in _spreadsheets(path)]
    for entry in sorted(path.iterdir()) if descend else []:
        if entry.is_dir() and not entry.name.startswith(("_", ".")) and entry.name not in ("build", "fonts"):
            games += _games_at(entry, descend=entry.name == "tables")
    return games


def _spreadsheets(folder: Path) -> list[Path]:
    """Without Excel's lock files. A file that cannot be read is listed, so that it is reported."""
    suffixes = {*READABLE, *OTHER_SPREADSHEETS} - {".txt"}
    files = [file for file in sorted(folder.iterdir()) if not file.name.startswith(("~$", "."))]
    files = [
        file for file in files if file.suffix.lower() in suffixes and not file.stem.endswith("-problems")
    ]
    for file in files:
        if not file.resolve().is_relative_to(folder.resolve()):
            message = "It is a link to a file outside this folder."
            raise refusal("outside-folder", message, "Copy the file here instead.", Place(file.name))
    readable = {file.stem for file in files if file.suffix.lower() in READABLE}
    return [file for file in files if file.suffix.lower() in READABLE or file.stem not in readable]


def _workbook_of(folder: Path) -> Path:
    files = _spreadsheets(folder)
    name = folder.resolve().name
    named = [file for file in files if slug(file.stem) == slug(name)]
    if len(named or files) == 1:
        return (named or files)[0]
    found = f"several workbooks: {', '.join(file.name for file in files)}" if files else "no workbook"
    raise refusal(
        "no-tables", f"This game's folder has {found}.", f"Keep one, named {name}.xlsx.", Place(name)
    )
