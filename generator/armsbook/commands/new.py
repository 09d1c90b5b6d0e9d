"""`armsbook new`: a folder to edit in, with a guide and launchers."""

import os
from collections.abc import Sequence
from pathlib import Path

from armsbook import bundled
from armsbook.commands.output import cannot_write
from armsbook.commands.terminal import say
from armsbook.exports.rule_file import rule_file_text
from armsbook.exports.wheel import own_wheel
from armsbook.folder import RULE_FILE
from armsbook.game.find import bundled_game, find_games
from armsbook.problems import Place, Report, refusal
from armsbook.reading.about import named_game
from armsbook.reading.claims import claimed_sheet
from armsbook.reading.infer import infer_rules
from armsbook.words import quoted, slug, suggest

Files = dict[str, bytes]

_RULE_SHEETS = ("Formulas", "Rolls", "Rules", "Look")
# Each file of the new folder, and its template.
_TEMPLATES = {
    "README.txt": "guide.txt",
    "Start on Windows.bat": "start.bat",
    "Start on macOS.command": "start.sh",
    "Start on Linux.sh": "start.sh",
    "program/start.py": "start.py",
    ".gitignore": "gitignore.txt",
}


def new(folder: Path, games: Sequence[str], source: Path | None, report: Report) -> None:
    tables = _from_spreadsheet(source, folder, report) if source else _bundled(games, report)
    report.stop_on_errors()
    wheel, program = own_wheel()
    # A folder keeps its Armsbook until its owner deletes that.
    there = next((path.name for path in (folder / "program").glob("armsbook-*.whl")), wheel)
    files = tables | _templates() | {f"program/{there}": program}
    made = [name for name, content in files.items() if _create(folder / name, content)]
    for name in files:
        say(f"{'Made' if name in made else 'Kept the existing'} {folder / name}")
    if not (games or source):
        say(f"For a small d20 game to make your own, run this again with --game {bundled.STARTER.stem}.")
    say(f'Open {folder} and double-click the "Start" file for your computer. README.txt says the rest.')


def _bundled(names: Sequence[str], report: Report) -> Files:
    """Only the workbooks: each names its game, and so follows the bundled rules and any later fix to them."""
    known = {found.id: Path(found.workbook) for found in find_games([bundled.TABLES])}
    files = {}
    offered = known | {bundled.STARTER.stem: bundled.STARTER}
    for name in names or known:
        if workbook := offered.get(slug(name)):
            files[f"tables/{slug(name)}/{workbook.name}"] = workbook.read_bytes()
        else:
            report.error("unknown-game", Place(), f"There is no game {quoted(name)}.", suggest(name, offered))
    return files


def _from_spreadsheet(source: Path, folder: Path, report: Report) -> Files:
    if source.is_dir():
        raise refusal("not-a-file", "This is a folder.", "Name an .xlsx or .csv file.", Place(str(source)))
    found = find_games([source])[0]
    workbook = found.read()
    files = {found.name: found.folder.read(found.name)}
    named = named_game(workbook)
    if found.rule_folder:
        files |= _rule_files(Path(found.rule_folder.path))
    # A game written on its sheets needs no rule file, which would only freeze its list of tables.
    elif not (named and bundled_game(named)) and not any(claimed_sheet(workbook, it) for it in _RULE_SHEETS):
        files[RULE_FILE] = rule_file_text(infer_rules(workbook, report)).encode()
    # Folders with these names are never taken for games.
    own = f"tables/{found.id}{'-tables' * (found.id in ('build', 'fonts'))}"
    if os.path.lexists(folder / own):
        fix = "Choose another folder, or rename the spreadsheet."
        raise refusal("already-there", "This game is already there.", fix, Place(str(folder / own)))
    return {f"{own}/{name}": content for name, content in files.items()}


def _rule_files(folder: Path) -> Files:
    """A spreadsheet that already has rules keeps them."""
    paths = (*folder.rglob("*.toml"), *folder.glob("*.md"))
    inside = (path for path in paths if path.is_file() and path.resolve().is_relative_to(folder.resolve()))
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in inside}


def _templates() -> Files:
    files = {}
    for name, template in _TEMPLATES.items():
        # Whatever line endings the checkout has, a shell needs one kind and Windows the other.
        text = (bundled.TEMPLATES / "new" / template).read_text(encoding="utf-8")
        files[name] = text.replace("\n", "\r\n" if name.endswith(".bat") else "\n").encode()
    return files


def _create(path: Path, content: bytes) -> bool:
    """False if something is there already."""
    if os.path.lexists(path):
        return False
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("xb") as file:
            file.write(content)
        if path.suffix in (".sh", ".command"):
            path.chmod(0o755)
    except OSError as error:
        raise cannot_write(path, error) from None
    return True
