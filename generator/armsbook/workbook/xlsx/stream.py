"""A sheet's cells as the file stores them, a row at a time.

openpyxl's readers give a formula or its stored result but never both, and drop the attribute that tells
a picture from an error. One of them also flattens rich text, so that 5² is 52. The other builds every
cell, even of a merged column or a million formatted rows, before a limit could be checked.
"""

import re
from collections.abc import Iterator
from contextlib import suppress
from typing import Any
from xml.etree.ElementTree import Element, TreeBuilder, XMLParser

from armsbook.workbook.cells import address, area_of, column_number

_ROW, _CELL, _VALUE, _FORMULA, _INLINE, _TEXT, _RUN = (
    f"{{http://schemas.openxmlformats.org/spreadsheetml/2006/main}}{tag}"
    for tag in ("row", "c", "v", "f", "is", "t", "r")
)
_AT_ONCE = 2**16
# Empty rows can be cut out only where what follows them states its own row number. Groups need theirs.
_EMPTY_ROWS = re.compile(
    rb'(?:<row r="(?![^<>]*outlineLevel="[1-9])[^<>]*+'
    rb"(?:(?<=/)>|>(?:<c [^<>]*+(?<=/)>|<c [^<>]*+></c>)*+</row>))++"
    rb"(<row r=|</sheetData>)?"
)


# Equal for cells that read alike, and a plain tuple since there is one for every cell:
# - its kind: "n" for a number, "s" for the number of a shared text, "e" for an error;
# - its value, which is an element for styled text, and None for a formula that was never calculated;
# - the number of its style; its formula; and whether that is an array's;
# - its number, from 1, among the workbook's pictures and other rich values.
Stored = tuple[str, str | Element | None, str | None, str, bool, str | None]


class SheetStream:
    def __init__(self, xml: bytes) -> None:
        self._xml, self._builder = _without_empty_rows(xml), TreeBuilder()
        # The sheet grows inside this as it is parsed. In the end it has all but the cells.
        self.outline = self._builder.start("outline", {})
        # By column, the last row and the formula of the array that was last met there.
        self._arrays: dict[int, tuple[int, str]] = {}
        self._shared: dict[str | None, Any] = {}

    def rows(self) -> Iterator[tuple[int, dict[str, str], list[tuple[int, Stored]]]]:
        """Each row's number, attributes and cells."""
        parser, line = XMLParser(target=self._builder), 0
        for start in range(0, len(self._xml) or 1, _AT_ONCE):
            parser.feed(self._xml[start : start + _AT_ONCE])
            if is_last := start + _AT_ONCE >= len(self._xml):
                parser.close()
            for data in self.outline.iterfind("*/{*}sheetData"):
                whole = slice(None if is_last else -1)
                for row in (it for it in data[whole] if it.tag == _ROW):
                    line = int(float(row.get("r", line + 1)))
                    yield line, row.attrib, self._cells(row, line)
                del data[whole]

    def _cells(self, row: Element, line: int) -> list[tuple[int, Stored]]:
        cells: list[tuple[int, Stored]] = []
        column = 0
        for cell in row.findall(_CELL):
            at, kind = cell.get("r"), cell.get("t", "n")
            column = column_number(at.rstrip("0123456789")) if at else column + 1
            if not len(cell):
                continue
            inline, own = cell.find(_INLINE), cell.find(_FORMULA)
            value = cell.findtext(_VALUE) if inline is None else text_in(inline)
            is_plain = own is None and column not in self._arrays
            formula, is_array = ("", False) if is_plain else self._formula(own, line, column)
            if value == "" and kind != "str":
                value = None
            if value is not None or formula:
                cells.append((column, (kind, value, cell.get("s"), formula, is_array, cell.get("vm"))))
        return cells

    def _formula(self, element: Element | None, line: int, column: int) -> tuple[str, bool]:
        """An array's is stored in its first cell alone, and so is one that was filled down."""
        if column in self._arrays and line <= self._arrays[column][0]:
            return self._arrays[column][1], True
        if element is None:
            return "", False
        formula, kind = f"={element.text or ''}", element.get("t")
        if kind in ("array", "dataTable") and (area := area_of(element.get("ref", ""))):
            _, left, bottom, right = area
            self._arrays |= dict.fromkeys(range(left, right + 1), (bottom, formula))
            return formula, True
        if kind == "shared":
            from openpyxl.formula.tokenizer import TokenizerError
            from openpyxl.formula.translate import Translator, TranslatorError

            with suppress(TokenizerError, TranslatorError, LookupError):
                if element.text:
                    self._shared[element.get("si")] = Translator(formula, address(line, column))
                else:
                    formula = self._shared[element.get("si")].translate_formula(address(line, column))
        return formula, False


def text_in(element: Element) -> str | Element:
    """Its text, or itself if that is styled."""
    return element.findtext(_TEXT, "") if element.find(_RUN) is None else element


def _without_empty_rows(xml: bytes) -> bytes:
    """Formatting may run down a million rows, which would take a minute to parse."""
    end = xml.rfind(b"</sheetData>")
    filled = max(xml.rfind(tag, 0, end) for tag in (b"</v>", b"</is>", b"<f"))
    if 0 < filled < (last_row := xml.find(b"</row>", filled)) < end:
        xml = xml[: last_row + len(b"</row>")] + xml[end:]
    return _EMPTY_ROWS.sub(lambda found: found[1] or found[0], xml)
