"""A workbook as plain data: its sheets, and their filled cells by row and column number."""

import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal, NamedTuple

from armsbook.problems import Place, Refusal, refusal

DELIMITED = frozenset({".csv", ".tsv"})
READABLE = frozenset({".xlsx", ".xlsm"}) | DELIMITED
OTHER_SPREADSHEETS = frozenset({".xls", ".xlsb", ".xlt", ".xltx", ".xltm", ".ods", ".fods", ".numbers"})

# A hidden sheet that only feeds the dropdowns of a workbook that Armsbook wrote.
LISTS_SHEET = "Dropdown lists"

MAX_BYTES = 20 * 2**20
MAX_UNPACKED = 200 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 200

_ERROR = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff\ufffe\uffff]")

# A "day" is a date shown without its year, which is what Excel makes of 12/9.
Fault = Literal["", "date", "day", "error", "uncalculated"]


@dataclass(slots=True, eq=False)
class Cell:
    """What a cell holds. Cells that read alike share one object, so work on it is done once."""

    # As Excel displays it, without spaces at either end.
    text: str
    value: str | int | float | bool
    bold: bool = False
    fault: Fault = ""


# Filled cells by row number and then column number, both from 1 and in order.
Rows = dict[int, dict[int, Cell]]


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


@dataclass
class Sheet:
    name: str
    rows: Rows = field(default_factory=dict)
    hidden: bool = False
    merged: list[Merge] = field(default_factory=list)
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    # What stands between the cells of a CSV file. A sheet of a real workbook has none.
    separator: str = ""


@dataclass
class Workbook:
    path: Path
    sheets: list[Sheet]
    # The encoding of a CSV file that is not Unicode, which can only be a best guess.
    guessed_encoding: str = ""


def text_cell(text: str, bold: bool = False) -> Cell | None:
    """A cell of text, or None if there is nothing to see in it."""
    if not (text.isascii() and text.isprintable()):
        text = unicodedata.normalize("NFC", "\n".join(_INVISIBLE.sub("", text).splitlines()))
    text = text.strip()
    return Cell(text, text, bold, "error" if _ERROR.fullmatch(text) else "") if text else None


def letter(column: int) -> str:
    """Column 28 as `AB`."""
    before, last = divmod(column - 1, 26)
    return (letter(before) if before else "") + chr(ord("A") + last)


def address(line: int, column: int) -> str:
    return f"{letter(column)}{line}"


def check_size(rows: Rows, place: Place) -> None:
    if len(rows) > MAX_ROWS:
        raise too_large(f"This sheet has more than {MAX_ROWS:,} filled rows.", place)
    if len(set().union(*rows.values())) > MAX_COLUMNS:
        raise too_large(f"This sheet has more than {MAX_COLUMNS} filled columns.", place)


def too_large(message: str, place: Place) -> Refusal:
    return refusal("too-large", message, "Delete what is not needed, or split it into smaller ones.", place)
