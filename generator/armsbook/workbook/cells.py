"""A workbook as plain data: its sheets, and their filled cells by row and column number."""

import re
import unicodedata
from dataclasses import dataclass, field
from functools import cache
from pathlib import PurePath
from typing import Literal, NamedTuple

from armsbook.problems import Place, Refusal, refusal

# The files to look for in a folder. A .txt file is read only when it is asked for.
READABLE = frozenset({".xlsx", ".xlsm", ".csv", ".tsv"})
DELIMITED = frozenset({".csv", ".tsv", ".txt"})
# These are read too, unless one of those above has the same name.
OLDER = frozenset({".xls", ".ods"})
OTHER_SPREADSHEETS = OLDER | {".xlsb", ".xlt", ".xltx", ".xltm", ".fods", ".numbers"}

# A hidden sheet that only feeds the dropdowns of a workbook that Armsbook wrote.
LISTS_SHEET = "Dropdown lists"
# The hidden sheet that works out the live columns, and what ends their headers.
LIVE_SHEET, LIVE_ENDING = "Live workings", " (live)"

MAX_UNPACKED = 200 * 2**20
MAX_ROWS = 20_000
MAX_COLUMNS = 200
# Where a sheet of Excel's ends.
LAST_ROW, LAST_COLUMN = 2**20, 2**14

RAISED = "⁰¹²³⁴⁵⁶⁷⁸⁹⁺⁻⁼⁽⁾ᵃᵇᶜᵈᵉᶠᵍʰⁱʲᵏˡᵐⁿᵒᵖʳˢᵗᵘᵛʷˣʸᶻᴬᴮᴰᴱᴳᴴᴵᴶᴷᴸᴹᴺᴼᴾᴿᵀᵁⱽᵂ"
_IN_A_MARK = RAISED + " ,*†‡"
_ERROR = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|CALC!|ERROR!)|Err:5\d\d")
_AREA = re.compile("([A-Za-z]{1,3})([0-9]+)(?::([A-Za-z]{1,3})([0-9]+))?")
_LINE_BREAK = re.compile("\r\n|[\r\v\f\u2028\u2029]")
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\x7f-\x9f\u200b\ufeff\ud800-\udfff\ufffe\uffff]")

# A "day" is a date shown without its year, which is what Excel makes of 12/9.
Fault = Literal["", "date", "day", "error", "uncalculated"]


class CellLook(NamedTuple):
    """How a whole cell is styled. Cells that look alike have equal looks."""

    bold: bool = False
    italic: bool = False
    underlined: bool = False
    struck: bool = False
    # In points, or 0 where the file does not say.
    size: float = 0
    # Colours are for comparing, not for drawing. No fill, and ordinary black letters, are "".
    fill: str = ""
    colour: str = ""


PLAIN = CellLook()


class TextRun(NamedTuple):
    """A stretch of a cell's text."""

    text: str
    bold: bool = False
    italic: bool = False


@dataclass(slots=True, eq=False)
class Cell:
    """What a cell holds. Cells that read alike share one object, so work on it is done once."""

    # As Excel displays it, without spaces at either end. Superscript is in raised letters: 1d4¹.
    text: str
    value: str | int | float | bool
    look: CellLook = PLAIN
    fault: Fault = ""
    # The raised footnote mark that ends `text`. It is no part of `value`.
    mark: str = ""
    # All of `text`, in a cell of which only some is bold or italic.
    runs: tuple[TextRun, ...] = ()
    # The struck-out part of a cell, which is left out of `text`. A wholly struck cell is kept: see `look`.
    struck_out: str = ""
    # With its leading =. Each cell of an array or a spill has the whole array's. A bare = is one not known.
    formula: str = ""
    # Its format shows nothing of it, as ;;; does. `text` is what it would show without that format.
    concealed: bool = False
    # For writing it out again. An array's formula cannot be, and has none here.
    number_format: str = "General"
    stored_formula: str = ""

    @property
    def bold(self) -> bool:
        return self.look.bold

    @property
    def unmarked(self) -> str:
        """The text to read a number or dice from."""
        return self.text.removesuffix(self.mark).rstrip()


# Filled cells by row number and then column number, both from 1 and in order.
Rows = dict[int, dict[int, Cell]]


class Merge(NamedTuple):
    top: int
    left: int
    bottom: int
    right: int


class ExcelTable(NamedTuple):
    """A range made with Insert › Table. Its rows of headers and of totals lie inside it."""

    name: str
    top: int
    left: int
    bottom: int
    right: int
    has_headers: bool = True
    has_totals: bool = False


class PlacedPicture(NamedTuple):
    # An image file, or empty if the workbook only links to it. What is cropped away is still in it.
    data: bytes = b""
    # How much is cropped off the left, top, right and bottom: as parts of the whole, or in inches.
    crop: tuple[float, ...] = (0, 0, 0, 0)
    in_inches: bool = False
    is_oval: bool = False
    # Something lies over it, or it is cut to some other shape. It then has no data.
    is_covered: bool = False


@dataclass
class Sheet:
    name: str
    rows: Rows = field(default_factory=dict)
    hidden: bool = False
    merged: list[Merge] = field(default_factory=list)
    # What the owner hid by hand, and not by a filter or a collapsed group.
    hidden_rows: set[int] = field(default_factory=set)
    hidden_columns: set[int] = field(default_factory=set)
    # What stands between the cells of a CSV file. A sheet of a real workbook has none.
    separator: str = ""
    # How many fields each filled row of a CSV file has, with the blank ones.
    widths: dict[int, int] = field(default_factory=dict)
    tables: list[ExcelTable] = field(default_factory=list)
    # Both by row and column, whether or not that cell is filled.
    comments: dict[tuple[int, int], str] = field(default_factory=dict)
    pictures: dict[tuple[int, int], PlacedPicture] = field(default_factory=dict)
    # What its live columns stored, which is not among `rows`: by label and row, each column and cell.
    live: dict[str, dict[int, tuple[int, Cell]]] = field(default_factory=dict)

    @property
    def is_machinery(self) -> bool:
        """Whether it is one of Armsbook's own hidden sheets, which are never read."""
        return self.name == LIVE_SHEET or (self.name == LISTS_SHEET and self.hidden)

    def first_of_merge(self, line: int, column: int) -> tuple[int, int]:
        around = (it for it in self.merged if it.top <= line <= it.bottom and it.left <= column <= it.right)
        return next(((merge.top, merge.left) for merge in around), (line, column))


@dataclass
class Workbook:
    path: PurePath
    sheets: list[Sheet]
    # The encoding of a CSV file that is not Unicode, which can only be a best guess.
    guessed_encoding: str = ""
    # The file itself, if it is an .xlsx package.
    package: bytes = field(default=b"", repr=False)
    # The formula of each defined name, by its sheet ("" for the whole workbook) and its casefolded name.
    names: dict[tuple[str, str], str] = field(default_factory=dict)


def text_cell(text: str, look: CellLook = PLAIN) -> Cell | None:
    """A cell of text, or None if there is nothing to see in it."""
    text = visible(text).strip()
    if not text:
        return None
    value = text.rstrip(_IN_A_MARK)
    mark = text[len(value) :].lstrip(" ,*†‡") if value else ""
    fault: Fault = "error" if text[0] in "#E" and _ERROR.fullmatch(text) else ""
    return Cell(text, text.removesuffix(mark).rstrip() if mark else text, look, fault, mark)


def visible(text: str) -> str:
    """Text without control characters, and with one kind of line break."""
    if text.isascii() and text.isprintable():
        return text
    return unicodedata.normalize("NFC", _LINE_BREAK.sub("\n", _INVISIBLE.sub("", text)))


@cache
def letter(column: int) -> str:
    """Column 28 as `AB`."""
    before, last = divmod(column - 1, 26)
    return (letter(before) if before else "") + chr(ord("A") + last)


def address(line: int, column: int) -> str:
    return f"{letter(column)}{line}"


@cache
def column_number(letters: str) -> int:
    """`AB` as 28."""
    return sum((int(it, 36) - 9) * 26**place for place, it in enumerate(reversed(letters)))


def area_of(cells: str) -> Merge | None:
    """Of `B2:C3` or `$B$2`."""
    if not (found := _AREA.fullmatch(cells.replace("$", ""))):
        return None
    left, top, right, bottom = found.groups()
    return Merge(int(top), column_number(left), int(bottom or top), column_number(right or left))


def check_size(rows: Rows, place: Place) -> None:
    if len(rows) > MAX_ROWS:
        raise too_large(f"This sheet has more than {MAX_ROWS:,} filled rows.", place)
    if len(set().union(*rows.values())) > MAX_COLUMNS:
        raise too_large(f"This sheet has more than {MAX_COLUMNS} filled columns.", place)


def too_large(message: str, place: Place) -> Refusal:
    return refusal("too-large", message, "Delete what is not needed, or split it into smaller ones.", place)
