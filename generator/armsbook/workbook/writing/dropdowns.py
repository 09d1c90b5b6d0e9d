"""Excel's data validation: the dropdown, the check and the help of a column."""

from typing import Any

from openpyxl.utils import quote_sheetname
from openpyxl.workbook.defined_name import DefinedName
from openpyxl.worksheet.datavalidation import DataValidation

from armsbook.workbook.cells import LISTS_SHEET, letter
from armsbook.workbook.writing.plan import Choices, Entry, Names, Numbers
from armsbook.workbook.writing.text import clipped, put, sheet_name, storable

MAX_TITLE = 32
MAX_PROMPT = 255
_MAX_COMPLAINT = 225
_MAX_TYPED_LIST = 255
_ANY_SIZE = 10**15
# How many names may be added to a dropdown of other sheets' rows.
_ROOM = 300


class Dropdowns:
    """Makes the validations of one workbook, once all its sheets are filled."""

    def __init__(self, book: Any) -> None:
        self._book = book
        self._sources: dict[tuple[type, Choices | Names], str] = {}
        self._lists: Any = None
        self._columns = 0

    def add(self, sheet: Any, cells: str, entry: Entry) -> None:
        if not (entry.help or entry.allowed):
            return
        rule = DataValidation(sqref=cells, allow_blank=True)
        if entry.help:
            # A sentence to a line, as LibreOffice does not wrap them.
            rule.prompt = clipped(entry.help.replace(". ", ".\n"), MAX_PROMPT)
            rule.promptTitle, rule.showInputMessage = clipped(entry.label, MAX_TITLE), True
        if entry.complaint:
            rule.errorTitle = clipped(entry.label, MAX_TITLE)
            rule.error, rule.showErrorMessage = clipped(entry.complaint, _MAX_COMPLAINT), True
        if isinstance(entry.allowed, Numbers):
            whole, least, most = entry.allowed
            rule.type, rule.operator = "whole" if whole else "decimal", "between"
            rule.formula1 = f"{-_ANY_SIZE if least is None else least:.15G}"
            rule.formula2 = f"{_ANY_SIZE if most is None else most:.15G}"
        elif entry.allowed:
            # It only warns: Excel minds letter case and other spellings, and Armsbook does not.
            rule.type, rule.errorStyle, rule.formula1 = "list", "warning", self._source(entry.allowed)
        sheet.add_data_validation(rule)

    def _source(self, allowed: Choices | Names) -> str:
        key = (type(allowed), allowed)
        if key not in self._sources:
            self._sources[key] = (
                self._words(allowed) if isinstance(allowed, Choices) else self._names(allowed)
            )
        return self._sources[key]

    def _words(self, choices: Choices) -> str:
        typed = ",".join(choices.words)
        if clipped(typed, _MAX_TYPED_LIST) == typed and not set("".join(choices.words)) & set(',;"\n'):
            return f'"{typed}"'
        column, start = self._new_list()
        for line, word in enumerate(choices.words, 1):
            put(self._lists.cell(line, column), storable(word))
        return self._define(f"{start}:${letter(column)}${len(choices.words)}")

    def _names(self, names: Names) -> str:
        if len(names.sheets) == 1:
            sheet = quote_sheetname(names.sheets[0])
            cells = f"{sheet}!$A$1:$A${_ROOM + self._book[names.sheets[0]].max_row}"
            # Down to the last filled cell, even past blank rows, and from the header, which is never deleted.
            last = f'SUMPRODUCT(MAX(({cells}<>"")*ROW({cells})))'
            return self._define(f"OFFSET({sheet}!$A$1,1,0,MAX(1,{last}-1),1)")
        parts = [self._source(Names((sheet,))) for sheet in names.sheets]
        column, start = self._new_list()
        length = _ROOM + sum(self._book[sheet].max_row for sheet in names.sheets)
        formula = '""'
        for number, part in reversed(list(enumerate(parts))):
            before = "".join(f"-ROWS({earlier})" for earlier in parts[:number])
            formula = f'IFERROR(INDEX({part},ROW(){before})&"",{formula})'
        for line in range(1, length + 1):
            self._lists.cell(line, column, f"={formula}")
        count = "+".join(f"ROWS({part})" for part in parts)
        return self._define(f"OFFSET({start},0,0,MIN({length},{count}),1)")

    def _new_list(self) -> tuple[int, str]:
        """A free column of the hidden sheet, and the reference of its first cell."""
        if self._lists is None:
            self._lists = self._book.create_sheet(sheet_name(LISTS_SHEET, self._book.sheetnames))
            self._lists.sheet_state = "hidden"
        self._columns += 1
        return self._columns, f"{quote_sheetname(self._lists.title)}!${letter(self._columns)}$1"

    def _define(self, reference: str) -> str:
        name = f"Dropdown_{len(self._book.defined_names) + 1}"
        self._book.defined_names[name] = DefinedName(name, attr_text=reference)
        return name
