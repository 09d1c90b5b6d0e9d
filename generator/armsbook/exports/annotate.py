"""The marked-up copy of a workbook."""

from collections.abc import Sequence
from pathlib import Path

from armsbook.problems import Problem, Refusal
from armsbook.workbook.cells import Workbook
from armsbook.workbook.read import read_workbook
from armsbook.workbook.writing.marks import marked_copy


def annotated(workbook: Path, problems: Sequence[Problem]) -> bytes:
    """Of a file that cannot be read, there is only the Problems sheet."""
    try:
        return marked_copy(read_workbook(workbook), problems)
    except Refusal as refused:
        return marked_copy(Workbook(workbook, []), list(dict.fromkeys([*problems, *refused.problems])))
