"""`armsbook check`: every problem at once."""

import sys
from collections.abc import Sequence
from pathlib import Path

from armsbook.build.options import BuildOptions
from armsbook.build.pipeline import Build
from armsbook.commands.output import write_file
from armsbook.commands.terminal import counted, emit_problems, progress, say, show_problems, tally, tell
from armsbook.game.find import Found, find_games
from armsbook.problems import Problem, Refusal, Report

# A fault in a card's declaration shows on the first few items. `build` makes them all.
CARDS_TRIED = 100


def check(paths: Sequence[Path], strict: bool, as_json: bool, annotate_into: Path | None) -> bool:
    """Whether the tables pass."""
    report = Report()
    found = []
    try:
        found = find_games(paths, report)
    except Refusal as refused:
        report.add(refused)
    with progress() as doing:
        checked = Build(found, BuildOptions(sample=CARDS_TRIED), doing=doing)
    report.problems += checked.problems
    games = [work.game for work in checked.works if work.game]
    if annotate_into:
        _annotate(found, report.problems, annotate_into)
    if as_json:
        emit_problems(report.problems)
    else:
        show_problems(report.problems, sys.stdout)
        rows = sum(len(table.rows) for game in games for table in game.all_tables.values())
        say(f"Checked {counted(len(games), 'game')}, {counted(rows, 'row')}: {tally(report.problems)}.")
    return not (report.count("error") or (strict and report.count("warning")))


def _annotate(workbooks: Sequence[Found], problems: Sequence[Problem], folder: Path) -> None:
    from armsbook.exports.annotate import annotated

    for found in workbooks:
        own = [problem for problem in problems if problem.place.file == found.name]
        copy = folder / f"{found.workbook.stem}-problems.xlsx"
        if own or len(workbooks) == 1 or copy.exists():
            write_file(copy, annotated(found, own))
            tell(f"Marked-up copy: {copy}")
