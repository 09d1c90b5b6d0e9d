"""Reads the sheets of an .xlsx file."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from datetime import datetime
from functools import cache
from pathlib import PurePath
from xml.etree.ElementTree import Element

from armsbook.problems import Place
from armsbook.workbook import display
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
from armsbook.workbook.hiding import THINNEST_COLUMN, THINNEST_ROW, AutoFilter, unfiltered, ungrouped
from armsbook.workbook.values import EPOCH, MAC_EPOCH, UNCALCULATED, Style, cell_of, doubt_formulas
from armsbook.workbook.xlsx.package import LINK_ID, YES, Package
from armsbook.workbook.xlsx.pictures import InCells, place_floating, take_lost
from armsbook.workbook.xlsx.stream import SheetStream, Stored, text_in
from armsbook.workbook.xlsx.styles import Styles, pieces_of, unescaped

# Excel stores its newer functions, and a name that is also a function, with a prefix that it never shows.
_PREFIX = re.compile(r"\b_xl(?:fn|ws|pm|udf|eta)\.")


def read_xlsx(path: PurePath, archive: Archive) -> Workbook:
    package = Package(archive)
    contents, links = package.root(package.workbook), package.links(package.workbook)
    settings = {name: value for it in contents for name, value in it.items()}
    reader = _SheetReader(package, MAC_EPOCH if settings.get("date1904") in YES else EPOCH)
    sheets = []
    # An old macro sheet has no part of its own.
    for entry in (it for it in contents.iterfind("{*}sheets/*") if it.get(f"{LINK_ID}id")):
        sheet = Sheet(entry.attrib["name"], hidden=entry.get("state", "visible") != "visible")
        if (link := links[entry.get(f"{LINK_ID}id")]).kind == "worksheet" and not sheet.is_machinery:
            reader.read(sheet, link.part, Place(path.name, sheet.name))
        sheets.append(sheet)
    if not sheets:
        raise ValueError("no sheets")
    if settings.get("calcMode") == "manual" and settings.get("calcOnSave", "1") not in YES:
        doubt_formulas(sheets)
    elif settings.get("fullCalcOnLoad") in YES:
        # Some programs store 0 for every formula, and leave it to Excel to work them out on opening.
        doubt_formulas(sheets, only_zeros=True)
    return Workbook(path, sheets, package=archive.data, names=_names(contents))


def _names(contents: Element) -> dict[tuple[str, str], str]:
    scopes = {str(n): sheet.get("name", "") for n, sheet in enumerate(contents.iterfind("{*}sheets/*"))}
    return {
        (scopes.get(it.get("localSheetId", ""), ""), it.get("name", "").casefold()): _as_typed(f"={it.text}")
        for it in contents.iterfind("{*}definedNames/*")
        if it.text
    }


def _as_typed(formula: str) -> str:
    return _PREFIX.sub("", formula) if "_xl" in formula else formula


class _SheetReader:
    def __init__(self, package: Package, epoch: datetime) -> None:
        self._package, self._epoch = package, epoch
        self._in_cells = InCells(package)
        self._texts = list(
            map(text_in, package.linked_root(package.workbook, "sharedStrings").iterfind("{*}si"))
        )
        self._style = cache(Styles(package.linked_root(package.workbook, "styles")).numbered)

    def read(self, sheet: Sheet, part: str, place: Place) -> None:
        stream = SheetStream(xml := self._package.xml(part))
        lines = self._read_rows(sheet, stream)
        check_size(sheet.rows, place)
        (outline,) = stream.outline
        sheet.merged = [area for it in outline.iterfind("{*}mergeCells/*") if (area := _area(it))]
        columns = {
            number: it.attrib
            for it in outline.iterfind("{*}cols/*")
            for number in range(max(int(it.get("min", 1)), 1), min(int(it.get("max", 0)), LAST_COLUMN) + 1)
        }
        tables = list(map(self._package.root, self._package.linked(part, "table")))
        heights, hidden_rows = _sizes(lines, "ht", THINNEST_ROW)
        widths, sheet.hidden_columns = _sizes(columns, "width", THINNEST_COLUMN)
        sheet.hidden_rows = unfiltered(hidden_rows, sheet.rows, _filters([outline, *tables]))
        place_floating(self._package, part, sheet, heights, widths)
        if b"#VALUE!" in xml or "#VALUE!" in self._texts:
            take_lost(sheet)
        sheet.tables = [_table(it, area) for it in tables if (area := _area(it))]
        sheet.comments = self._comments(part)

    def _read_rows(self, sheet: Sheet, stream: SheetStream) -> dict[int, dict[str, str]]:
        """Fills the sheet, up to just past a limit. Returns the attributes of its rows."""
        alike, lines = cache(self._cell), {}
        for line, attributes, stored_cells in stream.rows():
            cells, lines[line] = sheet.rows.get(line, {}), attributes
            for column, stored in stored_cells:
                if type(found := alike(stored)) is Cell:
                    cells[column] = found
                elif isinstance(found, PlacedPicture):
                    sheet.pictures[line, column] = found
            if cells:
                sheet.rows[line] = cells
                if len(sheet.rows) > MAX_ROWS or len(cells) > MAX_COLUMNS:
                    break
        sheet.rows = dict(sorted(sheet.rows.items()))
        return lines

    def _cell(self, stored: Stored) -> Cell | PlacedPicture | None:
        kind, value, style, formula, is_array, rich_value = stored
        if (rich_value or formula) and (picture := self._in_cells.picture(stored)):
            return picture
        if (cell := self._shown(kind, value, self._style(int(style or 0)))) and formula:
            cell.formula, cell.stored_formula = _as_typed(formula), "" if is_array else formula
        return cell

    def _shown(self, kind: str, value: str | Element | None, style: Style) -> Cell | None:
        if value is None:
            return replace(UNCALCULATED, look=style.look)
        if kind == "s" and isinstance(value, str):
            value = self._texts[int(value)]
        if not isinstance(value, str):
            return cell_of(pieces_of(value, style), style, self._epoch)
        if kind == "e":
            return Cell(value, value, style.look, "error")
        if kind == "d":
            from openpyxl.utils.datetime import from_ISO8601, to_excel

            days = float(to_excel(from_ISO8601(value), self._epoch))  # type: ignore[no-untyped-call]
            dated = style.number_format if display.is_date(style.number_format) else "yyyy-mm-dd"
            return cell_of(days, style._replace(number_format=dated), self._epoch)
        if kind == "n":
            with suppress(ValueError):
                return cell_of(float(value), style, self._epoch)
        return cell_of(value in YES if kind == "b" else unescaped(value), style, self._epoch)

    def _comments(self, part: str) -> dict[tuple[int, int], str]:
        """Excel's notes, and its threads of comments, each of which is also stored as a note."""
        notes = self._package.linked_root(part, "comments")
        authors = [author.text for author in notes.iterfind("{*}authors/*")]
        own = {str(number) for number, author in enumerate(authors) if author == "Armsbook"}
        texts = {
            note.attrib["ref"]: "".join(run.text or "" for run in note.iterfind("{*}text//{*}t"))
            for note in notes.iterfind("{*}commentList/*")
            if note.get("authorId") not in own
        }
        for post in self._package.linked_root(part, "threadedComment").iterfind("{*}threadedComment[@ref]"):
            earlier = texts.get(post.attrib["ref"], "") if post.get("parentId") else ""
            texts[post.attrib["ref"]] = f"{earlier}\n{post.findtext('{*}text', '')}"
        return {
            (area.top, area.left): shown
            for cells, text in texts.items()
            if (area := area_of(cells)) and (shown := visible(unescaped(text)).strip())
        }


def _sizes(lines: dict[int, dict[str, str]], name: str, thinnest: float) -> tuple[dict[int, float], set[int]]:
    """The sizes of rows or of columns, and those that are hidden outside any collapsed group."""
    sizes = {number: float(it[name]) for number, it in lines.items() if it.get(name)}
    hidden = {n for n, it in lines.items() if it.get("hidden") in YES or sizes.get(n, thinnest) < thinnest}
    levels = {number: int(it["outlineLevel"]) for number, it in lines.items() if it.get("outlineLevel")}
    return sizes, ungrouped(hidden, levels)


def _filters(owners: list[Element]) -> Iterator[AutoFilter]:
    for it in (it for owner in owners for it in owner.iterfind("{*}autoFilter")):
        if area := _area(it):
            (top, left, bottom, _), tests = area, it.iterfind("{*}filterColumn")
            wanted = {left + int(test.attrib["colId"]): _wanted(test[0]) for test in tests if len(test)}
            yield AutoFilter(range(top + 1, bottom + 1), wanted)


def _wanted(test: Element) -> set[str] | None:
    if not test.tag.endswith("}filters") or test.find("{*}dateGroupItem") is not None:
        return None
    texts = {it.get("val", "").strip().casefold() for it in test}
    return texts | {""} if test.get("blank") in YES else texts


def _table(table: Element, area: Merge) -> ExcelTable:
    has_headers, has_totals = table.get("headerRowCount") != "0", table.get("totalsRowCount", "0") != "0"
    return ExcelTable(table.get("displayName", ""), *area, has_headers, has_totals)


def _area(element: Element) -> Merge | None:
    return area_of(element.get("ref", ""))
