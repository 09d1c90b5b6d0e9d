"""The command line. It only parses: each verb loads its own module, so that a roll starts quickly."""

import gc
import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import click
from click import Choice, argument, option

from armsbook.commands.terminal import emit_problems, show_problems, tally, tell
from armsbook.problems import Refusal, Report, refusal

_PATH = click.Path(readable=False, path_type=Path)
_WHERE = "Default: ./tables, else the bundled games."
_ABOUT_PATHS = f"A PATH is a workbook, a CSV file or a folder. {_WHERE}"
# So that the `-1` of `2d6 -1` is not taken for an option.
_NOTATION = {"ignore_unknown_options": True}

_paths = argument("paths", nargs=-1, type=_PATH, metavar="[PATH]...")
_words = argument("words", nargs=-1, required=True, metavar="NOTATION | GAME ACTION [NAME=VALUE]...")
_out = option("--out", type=_PATH, default="build", show_default=True, help="The folder to write into.")
_strict = option("--strict", is_flag=True, help="Fail on warnings too.")
_json = option("--json", "as_json", is_flag=True, help="Print JSON alone.")
_tables = option("--tables", type=_PATH, help=f"Where the game is. {_WHERE}")
_attacker = option("--attacker", metavar="NAME", help="A character or foe who fills in the inputs.")
_target = option("--target", metavar="NAME", help="The character or foe whom they attack.")


@contextmanager
def _reported(as_json: bool = False) -> Iterator[Report]:
    """Prints what a command found, and turns a refusal into exit status 1."""
    report = Report()
    try:
        try:
            yield report
        except BrokenPipeError:
            raise
        except OSError as error:
            message = (f"{error.filename}: " if error.filename else "") + f"{error.strerror or error}."
            raise refusal("cannot-write", message, "Put that right and try again.") from None
    except KeyboardInterrupt:
        sys.exit(130)
    except Refusal as refused:
        problems = list(dict.fromkeys([*report.problems, *refused.problems]))
        (emit_problems if as_json else show_problems)(problems)
        if len(problems) > 1 and not as_json:
            tell(f"Stopped: {tally(problems)}.")
        sys.exit(1)
    show_problems([it for it in report.problems if it.severity != "note" or it.everywhere])


@click.group(context_settings={"help_option_names": ["-h", "--help"]})
def app() -> None:
    """Combat tables from Excel to printed cards, a reference site and a dice roller."""


@app.command(epilog=_ABOUT_PATHS, short_help="Make the site and the PDFs.")
@_paths
@_out
@option("--only", type=Choice(["cards", "site"]), help="Make only the card PDFs, or only the site.")
@_strict
@option("--paper", type=Choice(["a4", "letter"], case_sensitive=False), help="The size of the sheets.")
@option("--card-size", help="poker, tarot, index, mini, bridge, or millimetres such as 70x110.")
@option(
    "--backs",
    type=Choice(["none", "long-edge", "short-edge", "fold"]),
    help="No backs, the edge your printer flips on, or fold-over.",
)
@option("--back-offset-x", type=float, help="Move the backs right, in mm.")
@option("--back-offset-y", type=float, help="Move the backs down, in mm.")
@option("--bleed", type=float, help="A margin round each card to cut away, in mm.")
@option("--ink", type=Choice(["colour", "low"]), help="Colour, or black on white.")
@option("--theme", type=Choice(["classic", "plain", "bold"]), help="The look of the cards and the site.")
@option("--copies/--no-copies", "use_copies", default=None, help="Obey the Copies column.")
@option("--table", "tables", multiple=True, help="Print only this table's cards. May be repeated.")
@option("--item", "items", multiple=True, help="Print only this item's cards. May be repeated.")
@option("--images/--no-images", default=None, help="Also make PNGs to play online.")
def build(paths: tuple[Path, ...], out: Path, only: str | None, strict: bool, **flags: Any) -> None:
    """Make the site and the PDFs. A print option given here overrides the workbook's Print sheet."""
    from armsbook.build.options import BuildOptions, read_flags
    from armsbook.commands.build import build

    flags |= {key: ";".join(flags[key]) if flags[key] else None for key in ("tables", "items")}
    try:
        printing = read_flags({key: value for key, value in flags.items() if value is not None})
    except Refusal as refused:
        raise click.UsageError(str(refused)) from None
    with _reported() as report:
        build(paths, out, BuildOptions(only, printing), strict, report)


@app.command(epilog=_ABOUT_PATHS)
@_paths
@_json
@_strict
@option("--annotate", is_flag=True, help="Write a copy with the problems marked, into --out.")
@_out
def check(paths: tuple[Path, ...], as_json: bool, strict: bool, annotate: bool, out: Path) -> None:
    """Report every problem, each with its cell and its fix."""
    from armsbook.commands.check import check

    with _reported(as_json):
        if not check(paths, strict, as_json, out if annotate else None):
            sys.exit(1)


@app.command(epilog=_ABOUT_PATHS)
@_paths
@option("--format", type=Choice(["json", "csv", "xlsx"], False), default="json", help="Default: json.")
@option("--out", type=_PATH, help="The file or folder to write.")
@option("--editable", is_flag=True, help="With xlsx: a workbook to edit, with dropdowns.")
def export(paths: tuple[Path, ...], format: str, out: Path | None, editable: bool) -> None:
    """Give the tables with their derived values."""
    from armsbook.commands.export import export

    if editable and format != "xlsx":
        raise click.UsageError("--editable goes with --format xlsx.")
    with _reported() as report:
        export(paths, format, out, editable, report)


@app.command(context_settings=_NOTATION)
@_words
@option("--dice", metavar="FACES", help="Faces rolled at the table, in order: 4,3,4.")
@option("--seed", type=int, metavar="N", help="The same seed gives the same roll.")
@_json
@_tables
@_attacker
@_target
def roll(words: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Roll dice or a game's action, and show the working."""
    from armsbook.commands.roll import roll

    with _reported(as_json):
        roll(words, as_json, **given)


@app.command(context_settings=_NOTATION)
@_words
@_json
@_tables
@_attacker
@_target
def odds(words: tuple[str, ...], as_json: bool, **given: Any) -> None:
    """Give the exact chance of each outcome."""
    from armsbook.commands.roll import odds

    with _reported(as_json):
        odds(words, as_json, **given)


@app.command()
@argument("game")
@argument("encounter")
@option("--runs", default=10_000, metavar="N", help="How many fights, up to 1,000,000. Default: 10,000.")
@option("--seed", type=int, metavar="N", help="Repeat a forecast.")
@_json
@_tables
def forecast(as_json: bool, **given: Any) -> None:
    """Play an encounter many times, and say how it ends."""
    from armsbook.commands.forecast import show_forecast

    with _reported(as_json):
        show_forecast(as_json=as_json, **given)


@app.command()
@argument("game")
@_json
@_tables
def balance(game: str, as_json: bool, tables: Path | None) -> None:
    """List the weapons that another beats or equals outright."""
    from armsbook.commands.balance import show_balance

    with _reported(as_json):
        show_balance(game, tables, as_json)


@app.command()
@argument("game")
@argument("item")
@_tables
def explain(game: str, item: str, tables: Path | None) -> None:
    """Show how an item's derived values are worked out."""
    from armsbook.commands.explain import explain

    with _reported() as report:
        explain(game, item, [tables] if tables else [], report)


@app.command()
@argument("folder", type=_PATH, metavar="DIR")
@option("--game", "games", multiple=True, help="A bundled game, or starter. May be repeated.")
@option("--from", "source", type=_PATH, help="A spreadsheet of your own to start from.")
def new(folder: Path, games: tuple[str, ...], source: Path | None) -> None:
    """Make a folder of workbooks, with a guide and launchers."""
    from armsbook.commands.new import new

    if games and source:
        raise click.UsageError("Give --game or --from, not both.")
    with _reported() as report:
        new(folder, games, source, report)


@app.command(epilog=_ABOUT_PATHS)
@_paths
@_out
@option("--port", type=click.IntRange(0, 65535), default=8000, help="Default: 8000. 0 picks a free one.")
@option("--share", is_flag=True, help="Let phones on your network open the site.")
@option("--browser/--no-browser", default=True, help="Open the site in a browser.")
def serve(paths: tuple[Path, ...], out: Path, port: int, share: bool, browser: bool) -> None:
    """Show the site, and refresh it each time a workbook is saved."""
    from armsbook.commands.serve import serve

    with _reported():
        serve(paths, out, port, share, browser)


@app.command(epilog=_ABOUT_PATHS)
@_paths
def mark_printed(paths: tuple[Path, ...]) -> None:
    """Record the cards as printed, to be told what changes."""
    from armsbook.commands.mark_printed import mark_printed

    with _reported() as report:
        mark_printed(paths, report)


@app.command("web-app")
@argument("folder", type=_PATH, metavar="DIR")
def web_app(folder: Path) -> None:
    """Make the page that runs Armsbook in a browser. It needs npm."""
    from armsbook.commands.web_app import web_app

    with _reported():
        web_app(folder)


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        # Redirected on Windows, these would be in a code page that lacks most letters.
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    # A big workbook is millions of small objects that all stay in use: looking for garbage is wasted time.
    gc.set_threshold(2_000_000)
    try:
        app(prog_name="armsbook")
    finally:
        gc.freeze()
