"""A cell as a value of its column's kind."""

import re
from collections.abc import Collection
from functools import cached_property
from typing import NamedTuple

from armsbook.language.notation import read_dice
from armsbook.language.values import Number, Value, exact, is_number, show
from armsbook.problems import NOWHERE, Problem, Refusal, refusal
from armsbook.reading.apparent import means_nothing
from armsbook.reading.dice_in_text import is_sideless, sure_dice, with_sides
from armsbook.reading.names import Spellings
from armsbook.reading.numbers import decimal_marks, readings
from armsbook.rulebook import schema
from armsbook.words import means, mentions, quoted, suggest
from armsbook.workbook.cells import Cell, Sheet

_TWO_NUMBERS = re.compile(r"[0-9]\s*[-+−–]")
# `1d1O`, `1d1l`, `2d6x` and `2d6+!` are slips, where `1d8B` has a kind of damage.
_SLIPPED = re.compile(r"[0-9]*d(1[il]|[0-9]+([-+ ]+[0-9]+)?(o+|x|d| ?[-+] ?[^\w\s]*))", re.IGNORECASE)
DATES = ("date", "day")
# A date that shows as `2-9` or `12/9` may be just what was typed.
_AS_TYPED = re.compile(r"[0-9]{1,2}[-/.][0-9]{1,2}\.?")
_AS_TEXT = "the cell as Text (Home › Number › Text) and type it again"


class Reading(NamedTuple):
    value: Value = None
    # How the sheet displays it, where that is not how Armsbook would write the value.
    shown: str = ""
    # It has no place yet, as many cells may share one reading.
    problem: Problem | None = None

    @property
    def failed(self) -> bool:
        return self.problem is not None and self.problem.severity == "error"


def fault_of(cell: Cell) -> Problem | None:
    """What is wrong with a cell whatever its column."""
    if cell.fault == "uncalculated":
        message = "This formula has no up-to-date result stored, so its value is unknown."
        fix = "Open the workbook in Excel, choose Formulas › Calculation Options › Automatic, and save it."
        return Problem("error", "no-stored-result", NOWHERE, message, fix)
    if cell.fault == "error":
        fix = f"Mend its formula. If you meant text that starts with +, - or =, format {_AS_TEXT}."
        return Problem("error", "error-cell", NOWHERE, f"This cell shows the error {cell.text}.", fix)
    return None


def date_slip(cell: Cell) -> Problem | None:
    """A date is the text that Excel shows, but `9-Dec` is seldom what was typed."""
    is_slip = cell.fault in DATES and not _AS_TYPED.fullmatch(cell.text)
    return _made_a_date(cell)._replace(severity="warning") if is_slip else None


def _made_a_date(cell: Cell) -> Problem:
    message = f"Excel made a date of what was typed here: {quoted(cell.text)}."
    fix = f"Format {_AS_TEXT}, or put an apostrophe first: '12/9. Head a column of real dates Date."
    return Problem("error", "date-cell", NOWHERE, message, fix, cause="dates")


class ColumnReader:
    """Reads the cells of one column, which also show how its numbers and dates are meant."""

    def __init__(self, column: schema.Column, cells: Collection[Cell], sheet: Sheet) -> None:
        self.column, self.cells, self.sheet = column, cells, sheet
        # In someone's own column of yes and no, a blank was left blank.
        self._blank = False if column.kind == "yesno" and not column.loose else None
        self._bounds = [None if bound is None else exact(bound) for bound in (column.min, column.max)]

    def default(self) -> Reading:
        if self.column.default is None:
            return Reading(self._blank)
        value, _, problem = self.constant(self.column.default)
        if problem:
            message = f"The default for {self.column.label} does not suit it: {problem.message}"
            problem = Problem("error", "bad-rule", NOWHERE, message, "Change the default in game.toml.")
        return Reading(value, "", problem)

    def constant(self, value: schema.Constant) -> Reading:
        """A value from the rule file. Dice and choices, which TOML has only as text, are read as typed."""
        if isinstance(value, bool):
            if self.column.kind == "yesno":
                return Reading(value)
        elif not isinstance(value, str) and self.column.kind in ("number", "whole"):
            return self._number(exact(value))
        return self._meaning(show(value), show(value))

    def read(self, cell: Cell) -> Reading:
        if not cell.fault:
            return self._read(cell)
        if cell.fault not in DATES:
            return Reading(problem=fault_of(cell))
        column = self.column
        slip = None if mentions(column.label, "date") else date_slip(cell)
        if column.loose or (column.kind == "text" and not slip):
            return Reading(cell.text, "", slip)
        return Reading(problem=_made_a_date(cell))

    def _read(self, cell: Cell) -> Reading:
        """Its meaning, beside how it is shown: as typed, unless rules depend on the column."""
        column = self.column
        if column.kind in ("text", "row"):
            return Reading(None if means_nothing(cell.text) else cell.text)
        value, _, problem = self._meaning(cell.unmarked, cell.value)
        if column.loose and isinstance(value, str) and value not in column.choices:
            return Reading(cell.text, "", problem)
        written = show(value, column.signed)
        if value is None:
            shown = cell.text if cell.mark else ""
        elif column.loose or "%" in cell.text:
            shown = cell.text.removeprefix("'") if is_number(value) else cell.text
        else:
            shown = written + cell.mark
        return Reading(value, "" if shown == written else shown, problem)

    def _meaning(self, text: str, stored: str | float | bool) -> Reading:
        kind = self.column.kind
        if kind == "choice" and (choice := self._choices.find(text)):
            return Reading(choice)
        if means_nothing(text) or (text == "NA" and kind not in ("text", "row")):
            return Reading(self._blank)
        if kind in ("text", "row"):
            return Reading(text)
        try:
            if kind not in ("number", "whole"):
                return self._dice(text) if kind == "dice" else self._word(text)
            if isinstance(stored, str | bool):
                return self._number(*self._typed_number(text))
            return self._number(exact(stored))
        except Refusal as refused:
            return self._unfit(text, refused.problems[0])

    def _unfit(self, text: str, problem: Problem) -> Reading:
        if not self.column.loose:
            return Reading(problem=problem)
        is_slip = problem.code == "ambiguous-number" or (
            problem.code == "bad-dice" and _SLIPPED.fullmatch(text)
        )
        if problem.code == "unclear-dice":
            return Reading(text, "", problem._replace(severity="note", everywhere=True, cause=problem.fix))
        return Reading(text, "", problem._replace(severity="warning") if is_slip else None)

    @cached_property
    def _choices(self) -> Spellings:
        others = self.column.spellings.items()
        return Spellings({c: [c, *(way for way, meant in others if meant == c)] for c in self.column.choices})

    @cached_property
    def _is_sideless(self) -> bool:
        return is_sideless(self.column.label, self.cells)

    def _dice(self, text: str) -> Reading:
        text = with_sides(text) if self._is_sideless else text
        dice = read_dice(text, self.column.tags, self.column.brackets)
        if self.column.loose and _SLIPPED.fullmatch(text):
            fix = "Type the number that you meant. If the letter is right, put a space before it."
            raise refusal("bad-dice", f"{quoted(text)} ends in a letter, so it is not rolled.", fix)
        if sure_dice(text) if dice.terms else not _TWO_NUMBERS.search(text):
            return Reading(dice)
        fix = "Type one roll, like 2d6-1. To take dice away, type them first, like -2d6+1."
        raise refusal("ambiguous-dice", f"{quoted(text)} could mean two things.", fix)

    def _word(self, text: str) -> Reading:
        column = self.column
        if column.kind == "choice":
            message = f"{quoted(text)} is not a choice for {column.label}."
            raise refusal("bad-choice", message, suggest(text, column.choices))
        if not means(text, "yes", "no"):
            raise refusal("bad-yesno", f"{quoted(text)} is neither yes nor no.", "Type yes or no.")
        return Reading(means(text, "yes"))

    def _number(self, number: Number, note: Problem | None = None) -> Reading:
        column = self.column
        if column.kind == "whole" and not isinstance(number, int):
            message = f"{column.label} is a whole number, and {show(number)} is not."
            fix = f"Type {int(number // 1)} or {int(number // 1) + 1}."
            return self._unfit(show(number), Problem("error", "bad-number", NOWHERE, message, fix))
        low, high = self._bounds
        if (low is not None and number < low) or (high is not None and number > high):
            ends = [f"{word} {show(n)}" for word, n in (("at least", low), ("at most", high)) if is_number(n)]
            message = f"{column.label} cannot be {show(number)}."
            fix = f"Type a number that is {' and '.join(ends)}."
            return Reading(problem=Problem("error", "out-of-range", NOWHERE, message, fix))
        return Reading(number, "", note)

    def _typed_number(self, text: str) -> tuple[Number, Problem | None]:
        found = readings(text)
        if not found:
            example = "2 or -1" if self.column.kind == "whole" else "2, -1 or 1.5"
            raise refusal(
                "bad-number", f"{quoted(text)} is not a number.", f"Type digits, such as {example}."
            )
        if len(set(found.values())) == 1:
            return next(iter(found.values())), None
        mark = self._decimal_mark("." if "." in text else ",")
        if mark is None:
            small, large = sorted(found.values(), reverse=found["."] < 0)
            fix = f"Type {large} with no separator, or {float(small):.4f} if it is a decimal."
            message = f"{quoted(text)} could be {show(small)} or {large}."
            raise Refusal(
                [Problem("error", "ambiguous-number", NOWHERE, message, fix, cause=self.column.label)]
            )
        if mark == "." and mark in text:
            return found[mark], None
        message = f"{quoted(text)} is read as {show(found[mark])}, going by the other numbers."
        return found[mark], Problem("note", "number-style", NOWHERE, message, "", cause=mark)

    def _decimal_mark(self, typed: str) -> str | None:
        """The decimal mark to read `1,234` or `1.234` by, if there is evidence for one."""
        if self._column_marks:
            return min(self._column_marks) if len(self._column_marks) == 1 else None
        usual = {";": ",", ",": "."}.get(self.sheet.separator)
        # Other columns are weaker evidence, as `1,2` there may be a list: alone they never make thousands.
        if self._sheet_marks in ({typed}, {usual}):
            return min(self._sheet_marks)
        return "." if typed == usual == "." and not self._sheet_marks else None

    @cached_property
    def _column_marks(self) -> set[str]:
        return decimal_marks(self.cells)

    @cached_property
    def _sheet_marks(self) -> set[str]:
        return decimal_marks({cell for cells in self.sheet.rows.values() for cell in cells.values()})
