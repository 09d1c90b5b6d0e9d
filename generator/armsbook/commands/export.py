"""`armsbook export`: the tables with their derived values, or a fresh workbook to edit."""

from collections.abc import Mapping, Sequence
from pathlib import Path

from armsbook.commands.exported import check_replaceable, remember
from armsbook.commands.output import write_file
from armsbook.commands.terminal import counted, emit, show_problems, tell
from armsbook.exports.checked import checked_copy
from armsbook.exports.values import as_csv, as_json, as_xlsx
from armsbook.game.load import load_games
from armsbook.game.model import Game
from armsbook.game.secrets.find import secrets_of
from armsbook.problems import Place, Report, refusal
from armsbook.words import printable, slug

DEFAULT_FOLDER = Path("build", "export")
# Without it, Excel reads a CSV file in the computer's own code page.
_BYTE_ORDER_MARK = "\ufeff"


def export(paths: Sequence[Path], format: str, out: Path | None, editable: bool, report: Report) -> None:
    games = load_games(paths, report)
    report.stop_on_errors()
    tables = [(game, table) for game in games for table in game.all_tables.values()]
    if format == "json":
        if out:
            _write({"tables.json": as_json(games)}, out, games)
        else:
            emit(as_json(games))
    elif format == "csv":
        if len(tables) == 1 and not out:
            emit("\r\n".join(map(printable, as_csv(tables[0][1]).split("\r\n"))))
        else:
            files = {f"{game.id}-{slug(it.key)}.csv": _BYTE_ORDER_MARK + as_csv(it) for game, it in tables}
            _write(files, out, games)
    elif editable:
        _write({f"{game.id}.xlsx": _editable(game) for game in games}, out, games)
    elif _is_file(out, ".xlsx"):
        _write({"tables.xlsx": as_xlsx(games)}, out, games)
    else:
        _write({f"{game.id}-tables.xlsx": as_xlsx([game]) for game in games}, out, games)
    for game in (it for it in games if secrets_of(it, Report()).any):
        tell(f"This export holds the secrets of {game.workbook.name}. Keep it from the players.")


def _is_file(out: Path | None, suffix: str) -> bool:
    return out is not None and not out.is_dir() and (out.suffix.lower() == suffix or out.is_file())


def _write(files: Mapping[str, str | bytes], out: Path | None, games: Sequence[Game]) -> None:
    """`out` is the file itself if it ends as one, and otherwise the folder for them."""
    if not files:
        raise refusal("no-tables", "There is no table to export.", "Declare one in game.toml.")
    folder = out or DEFAULT_FOLDER
    paths = [folder / name for name in files]
    if out and _is_file(out, paths[0].suffix):
        if len(files) > 1:
            message = f"This export is {counted(len(files), 'file')}, and --out names one."
            raise refusal("several-files", message, "Give --out a folder.", Place(str(out)))
        paths = [out]
    contents = (data.encode() if isinstance(data, str) else data for data in files.values())
    planned = dict(zip(paths, contents, strict=True))
    for path, data in planned.items():
        if path.is_file() and any(path.samefile(game.workbook) for game in games):
            message = "This is the workbook being read, and Armsbook never writes to it."
            raise refusal("cannot-write", message, "Choose another name.", Place(str(path)))
        check_replaceable(path, data)
    for path, data in planned.items():
        write_file(path, data)
        remember(path, data)
        tell(f"Wrote {path}")


def _editable(game: Game) -> bytes:
    data = checked_copy(game, own := Report())
    show_problems(own.problems)
    return data
