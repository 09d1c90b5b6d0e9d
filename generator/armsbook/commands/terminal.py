"""What the commands print. A user's text never reaches a terminal as a control sequence."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from itertools import islice
from typing import TextIO

import click

from armsbook.problems import Problem
from armsbook.words import printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "blue"}
_MOST_WARNINGS = 5


def say(text: str) -> None:
    print(printable(text), flush=True)


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def emit(data: bytes | str) -> None:
    """Data for another program: UTF-8, whatever the console uses."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data.encode(errors="replace") if isinstance(data, str) else data)
    sys.stdout.buffer.flush()


def emit_json(data: object) -> None:
    emit(json.dumps(data, indent=1) + "\n")


def emit_problems(problems: Sequence[Problem]) -> None:
    emit_json({"problems": [problem.as_json() for problem in problems]})


def warn_of(warnings: Mapping[str, str]) -> None:
    """By their places. A renamed column or a borrowed setting may be behind the numbers that follow."""
    for place, message in islice(warnings.items(), _MOST_WARNINGS):
        tell(f"warning: {place}: {message}")
    if len(warnings) > _MOST_WARNINGS:
        tell("`armsbook check` lists the other warnings.")


def show_problems(problems: Sequence[Problem], stream: TextIO | None = None) -> None:
    """Notes first and errors last, where the eye lands."""
    for problem in sorted(problems, key=lambda it: -list(_COLOURS).index(it.severity)):
        severity = click.style(f"{problem.severity}:", _COLOURS[problem.severity], bold=True)
        click.echo(f"{severity} {printable(str(problem))}", file=stream or sys.stderr)


def counted(count: int, thing: str) -> str:
    return f"{count:,} {thing}{'' if count == 1 else 's'}"


def tally(problems: Sequence[Problem]) -> str:
    counts = Counter(problem.severity for problem in problems)
    return f"{counted(counts['error'], 'error')}, {counted(counts['warning'], 'warning')}"


@contextmanager
def progress() -> Iterator[Callable[[str], None]]:
    """A line that says what is being done. Only a terminal gets it."""
    if not sys.stderr.isatty():
        yield lambda doing: None
        return
    from rich.console import Console
    from rich.text import Text

    with Console(stderr=True).status("Starting") as status:
        yield lambda doing: status.update(Text(printable(doing)))
