"""What the commands print. A user's text never reaches a terminal as a control sequence."""

import json
import sys
from collections import Counter
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import TextIO

from armsbook.language.values import Json
from armsbook.problems import Problem
from armsbook.words import printable

_COLOURS = {"error": "red", "warning": "yellow", "note": "blue"}


def say(text: str) -> None:
    print(printable(text), flush=True)


def tell(text: str) -> None:
    print(printable(text), file=sys.stderr, flush=True)


def emit(data: bytes | str) -> None:
    """Data for another program: UTF-8, whatever the console uses."""
    sys.stdout.flush()
    sys.stdout.buffer.write(data.encode(errors="replace") if isinstance(data, str) else data)
    sys.stdout.buffer.flush()


def emit_json(data: Json) -> None:
    emit(json.dumps(data, indent=1) + "\n")


def show_problems(problems: Sequence[Problem], stream: TextIO | None = None) -> None:
    """Notes first and errors last, where the eye lands."""
    import typer

    for problem in sorted(problems, key=lambda it: -list(_COLOURS).index(it.severity)):
        severity = typer.style(f"{problem.severity}:", _COLOURS[problem.severity], bold=True)
        typer.echo(f"{severity} {printable(str(problem))}", file=stream or sys.stderr)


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
