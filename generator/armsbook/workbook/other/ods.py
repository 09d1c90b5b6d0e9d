"""Reads the sheets of an .ods file. The libraries for it need lxml, which has no wheel for a browser."""

import io
import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from math import hypot
from pathlib import PurePath
from xml.etree.ElementTree import Element, fromstring, iterparse

from armsbook.problems import Place
from armsbook.workbook.archive import Archive
from armsbook.workbook.cells import (
    LAST_COLUMN,
    MAX_COLUMNS,
    MAX_ROWS,
    Cell,
    ExcelTable,
    Merge,
    PlacedPicture,
    Sheet,
    Workbook,
    area_of,
    check_size,
    visible,
)
from armsbook.workbook.floating import Floating, Ruler, Span, place_pictures
from armsbook.workbook.hiding import THINNEST_COLUMN, THINNEST_ROW
from armsbook.workbook.other.ods_cells import (
    OdsStyles,
    Traits,
    excel_formula,
    excel_range,
    inches,
    tag_of,
    traits_of,
)
from armsbook.workbook.values import doubt_formulas

_MANUAL = re.compile(rb'"AutoCalculate"[^>]*>false<')
# In inches.
_THINNEST = {"row": THINNEST_ROW / 72, "column": THINNEST_COLUMN / 12}
_USUAL_SIZE = 0.2
_MEASURES = ("x", "y", "width", "height", "x1", "y1", "x2", "y2")


def read_ods(path: PurePath, archive: Archive) -> Workbook:
    workbook, styles = Workbook(path, []), OdsStyles()
    for part in fromstring(archive.xml("styles.xml") or "<none/>").iterfind("{*}styles"):
        styles.add(part)
    events = iterparse(io.BytesIO(archive.xml("content.xml")), ("start", "end"))
    for event, element in events:
        if (event, tag := tag_of(element)) == ("start", "table"):
            workbook.sheets.append(_OdsSheet(element, styles, archive, workbook).read(events))
        elif event == "end" and tag == "automatic-styles":
            styles.add(element)
        elif event == "end" and tag == "named-expressions":
            workbook.names |= _names("", element)
        elif event == "end" and tag == "database-range":
            _add_table(workbook, traits_of(element))
    if not workbook.sheets:
        raise ValueError("no sheets")
    if _MANUAL.search(archive.xml("settings.xml")):
        doubt_formulas(workbook.sheets)
    return workbook


def _names(sheet: str, names: Element) -> dict[tuple[str, str], str]:
    return {
        (sheet, it["name"].casefold()): excel_formula(
            it.get("expression") or f"=[{it['cell-range-address']}]"
        )
        for it in map(traits_of, names)
    }


def _add_table(workbook: Workbook, traits: Traits) -> None:
    """LibreOffice saves a database range that has a name as one of Excel's Tables."""
    name, _, cells = excel_range(traits["target-range-address"]).rpartition("!")
    for sheet in (it for it in workbook.sheets if it.name == name[1:-1].replace("''", "'")):
        if (area := area_of(cells)) and not traits.get("name", "__").startswith("__"):
            has_headers = traits.get("contains-header") != "false"
            sheet.tables.append(ExcelTable(traits["name"], *area, has_headers))


class _OdsSheet:
    def __init__(self, table: Element, styles: OdsStyles, archive: Archive, workbook: Workbook) -> None:
        self._table, self._styles, self._archive, self._workbook = table, styles, archive, workbook
        self._style, traits = cache(styles.named), traits_of(table)
        hidden = self._style("table", traits.get("style-name", "")).get("display") == "false"
        self._sheet = Sheet(traits["name"], hidden=hidden)
        # The number of the next row and column, and the sizes of those so far.
        self._next = dict.fromkeys(_THINNEST, 1)
        self._sizes: dict[str, dict[int, float]] = {axis: {} for axis in _THINNEST}
        self._column_styles: dict[int, str] = {}
        # Whether each group that is now open is collapsed.
        self._groups: list[bool] = []
        # Each picture and shape, after how far it is from the back.
        self._drawn: list[tuple[int, Floating]] = []
        # By column, the last row and the formula of the array that was last met there.
        self._arrays: dict[int, tuple[int, str]] = {}

    def read(self, events: Iterator[tuple[str, Element]]) -> Sheet:
        sheet = self._sheet
        for event, element in events:
            tag = tag_of(element)
            if element is self._table or len(sheet.rows) > MAX_ROWS:
                break
            if tag in ("table-row-group", "table-column-group"):
                is_collapsed = traits_of(element).get("display") == "false"
                self._groups = [*self._groups, is_collapsed] if event == "start" else self._groups[:-1]
            elif event == "end" and tag == "table-column":
                self._read_columns(traits_of(element))
            elif event == "end" and tag == "table-row":
                self._read_rows(element)
            elif event == "end" and tag == "shapes":
                self._take_drawn(element, 1, 1)
            elif event == "end" and tag == "named-expressions":
                self._workbook.names |= _names(sheet.name, element)
        check_size(sheet.rows, Place(self._workbook.path.name, sheet.name))
        things = [it for _, it in sorted(self._drawn, key=lambda pair: pair[0])]
        place_pictures(sheet, things, *(Ruler(sizes, _USUAL_SIZE) for sizes in self._sizes.values()))
        return sheet

    def _add(self, axis: str, traits: Traits) -> tuple[range, bool]:
        """The numbers of the next rows or columns, and whether the owner hid them."""
        style = self._style(f"table-{axis}", traits.get("style-name", ""))
        size = sum(inches(style.get("row-height") or style.get("column-width") or f"{_USUAL_SIZE}in"))
        first, seen = self._next[axis], traits.get("visibility", "visible")
        numbers = range(first, first + int(traits.get(f"number-{axis}s-repeated", 1)))
        self._next[axis] = numbers.stop
        measured = range(first, min(numbers.stop, MAX_ROWS))
        self._sizes[axis] |= dict.fromkeys(measured, size if seen == "visible" else 0)
        return numbers, size < _THINNEST[axis] or (seen == "collapse" and not any(self._groups))

    def _read_columns(self, traits: Traits) -> None:
        numbers, is_hidden = self._add("column", traits)
        numbers = range(numbers.start, min(numbers.stop, LAST_COLUMN + 1))
        self._column_styles |= dict.fromkeys(numbers, traits.get("default-cell-style-name", ""))
        self._sheet.hidden_columns.update(numbers if is_hidden else ())

    def _read_rows(self, row: Element) -> None:
        lines, is_hidden = self._add("row", traits_of(row))
        cells: dict[int, Cell] = {}
        column = 1
        for element in row:
            traits = traits_of(element)
            columns = range(column, column := column + int(traits.get("number-columns-repeated", 1)))
            # What a merged cell covers is kept in the file, unseen.
            if tag_of(element) == "table-cell" and len(cells) <= MAX_COLUMNS:
                style = traits.get("style-name") or traits_of(row).get("default-cell-style-name")
                cell = self._cell(element, traits, style, lines.start, columns.start)
                cells |= dict.fromkeys(columns[: MAX_COLUMNS + 1], cell) if cell else {}
        for line in lines[: MAX_ROWS + 1] if cells else ():
            self._sheet.rows[line] = dict(cells)
            self._sheet.hidden_rows.update([line] if is_hidden else [])
        row.clear()

    def _cell(
        self, element: Element, traits: Traits, style: str | None, line: int, column: int
    ) -> Cell | None:
        down, across = (int(traits.get(f"number-{axis}s-spanned", 1)) for axis in ("row", "column"))
        if down * across > 1:
            self._sheet.merged.append(Merge(line, column, line + down - 1, column + across - 1))
        for note in element.iterfind("{*}annotation"):
            if text := visible("".join(piece.text for piece in self._styles.pieces(note, {}))).strip():
                self._sheet.comments[line, column] = text
        self._take_drawn(element, line, column)
        formula = excel_formula(traits["formula"]) if "formula" in traits else ""
        if width := min(int(traits.get("number-matrix-columns-spanned", 0)), LAST_COLUMN):
            last = line + int(traits.get("number-matrix-rows-spanned", 1)) - 1
            self._arrays |= dict.fromkeys(range(column, column + width), (last, formula))
        looks = self._style("table-cell", style or self._column_styles.get(column) or "Default")
        cell = self._styles.cell(element, traits, looks)
        bottom, array = self._arrays.get(column, (0, ""))
        if cell and line <= bottom:
            return replace(cell, formula=array)
        return replace(cell, formula=formula, stored_formula=formula) if cell and formula else cell

    def _take_drawn(self, holder: Element, line: int, column: int) -> None:
        """Their places are measured from this row and column. What is in a group has its group's depth."""
        for outer in (it for it in holder if ":drawing:" in it.tag):
            depth = max(int(traits_of(it).get("z-index", 0)) for it in outer.iter())
            drawn = (it for it in outer.iter() if traits_of(it).keys() & {"width", "x1"})
            self._drawn += [(depth, self._floating(it, line, column)) for it in drawn]

    def _floating(self, drawn: Element, line: int, column: int) -> Floating:
        traits, image = traits_of(drawn), drawn.find("{*}image")
        x, y, width, height, x1, y1, x2, y2 = (sum(inches(traits.get(name, ""))) for name in _MEASURES)
        if "x1" in traits:
            x, y, width, height = min(x1, x2), min(y1, y2), abs(x2 - x1), abs(y2 - y1)
        if len(corner := inches(traits.get("transform", ""))) >= 2 and image is None:
            # It is turned about this corner, and may reach as far in any direction.
            reach = hypot(width, height)
            x, y, width, height = corner[-2] - reach, corner[-1] - reach, 2 * reach, 2 * reach
        it = Floating(Span(line, y, height), Span(column, x, width))
        if image is None:
            return it
        clip = inches(self._style("graphic", traits.get("style-name", "")).get("clip", ""))
        top, right, bottom, left = clip or (0, 0, 0, 0)
        data = self._archive.picture(traits_of(image).get("href", ""))
        return it._replace(picture=PlacedPicture(data, (left, top, right, bottom), True))
