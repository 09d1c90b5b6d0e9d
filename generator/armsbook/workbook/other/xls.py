"""Reads the sheets of an .xls file, with xlrd."""

import io
import re
from collections import defaultdict
from dataclasses import replace
from functools import cache
from itertools import pairwise
from pathlib import PurePath
from typing import Any

import xlrd

from armsbook.problems import Place
from armsbook.workbook.cells import Cell, CellLook, Merge, Sheet, Workbook, check_size, visible
from armsbook.workbook.floating import Ruler, place_pictures
from armsbook.workbook.hiding import THINNEST_COLUMN, THINNEST_ROW, AutoFilter, unfiltered, ungrouped
from armsbook.workbook.other import xls_records
from armsbook.workbook.rich_text import Piece
from armsbook.workbook.values import (
    EPOCH,
    LOCAL_DATES,
    MAC_EPOCH,
    UNCALCULATED,
    Style,
    cell_of,
    doubt_formulas,
)

# LibreOffice may store 0 for a formula that gives text, so its 0 is believed only of a plain sum.
_ARITHMETIC = re.compile(r'(?=.*(?:[-+*/]|SUM\())(?:SUM\(|(?<![A-Z])\(|[^&"(])*|=FALSE')
_HEIGHTS = {1: "superscript", 2: "subscript"}


def read_xls(path: PurePath, data: bytes) -> Workbook:
    book = xlrd.open_workbook(
        file_contents=data, formatting_info=True, ragged_rows=True, logfile=io.StringIO()
    )
    own, *parts = xls_records.parts_of(data) or [defaultdict(list) for _ in range(book.nsheets + 1)]
    workbook, files, alike = Workbook(path, []), xls_records.picture_files(own), cache(_cell)
    for source, records in zip(book.sheets(), parts, strict=True):
        sheet = Sheet(source.name, hidden=bool(source.visibility))
        for row in range(source.nrows):
            for column, it in enumerate(source.row(row)):
                runs = tuple(source.rich_text_runlist_map.get((row, column), ()))
                if it.value != "" and (cell := alike(book, it.ctype, it.value, it.xf_index, runs)):
                    sheet.rows.setdefault(row + 1, {})[column + 1] = cell
        check_size(sheet.rows, Place(path.name, sheet.name))
        for line, column, formula, is_array in xls_records.formulas(book, records):
            if cell := sheet.rows.get(line, {}).get(column):
                if book.user_name == "Calc" and cell.value == 0 and not _ARITHMETIC.fullmatch(formula):
                    cell = UNCALCULATED
                stored = "" if is_array else formula
                sheet.rows[line][column] = replace(cell, formula=formula, stored_formula=stored)
        sheet.merged = [Merge(top + 1, left + 1, low, right) for top, low, left, right in source.merged_cells]
        for (row, column), note in source.cell_note_map.items():
            if text := visible(note.text).strip():
                sheet.comments[row + 1, column + 1] = text
        place_pictures(sheet, list(xls_records.floating(files, records)), Ruler({}, 1), Ruler({}, 1))
        filters = _filters(book, source) if xls_records.is_filtered(records) else []
        sheet.hidden_rows = unfiltered(
            _hidden(source.rowinfo_map, "height", 20 * THINNEST_ROW), sheet.rows, filters
        )
        sheet.hidden_columns = _hidden(source.colinfo_map, "width", 256 * THINNEST_COLUMN)
        workbook.sheets.append(sheet)
    for name in book.name_obj_list:
        scope = workbook.sheets[name.scope].name if name.scope >= 0 else ""
        workbook.names[scope, name.name.casefold()] = f"={getattr(name.result, 'text', '')}"
    if any(map(xls_records.is_stale, parts)):
        doubt_formulas(workbook.sheets)
    return workbook


def _hidden(lines: dict[int, Any], size: str, thinnest: float) -> set[int]:
    hidden = {n + 1 for n, it in lines.items() if it.hidden or getattr(it, size) < thinnest}
    return ungrouped(hidden, {n + 1: it.outline_level for n, it in lines.items()})


def _filters(book: Any, source: Any) -> list[AutoFilter]:
    name = book.name_and_scope_map.get(("_filterdatabase", source.number))
    areas = name.result.value if name and name.result and name.result.kind == xlrd.oREF else []
    return [AutoFilter(range(area.rowxlo + 2, area.rowxhi + 1), {1: None}) for area in areas]


def _cell(book: Any, kind: int, value: Any, number: int, runs: tuple[tuple[int, int], ...]) -> Cell | None:
    form = book.xf_list[number]
    piece = _piece(book, form.font_index, "")
    fill = (
        _colour(book, form.background.pattern_colour_index, "FFFFFF") if form.background.fill_pattern else ""
    )
    code = LOCAL_DATES.get(form.format_key) or book.format_map[form.format_key].format_str
    style = Style(piece.look._replace(fill=fill), code or "General")
    if runs:
        starts = pairwise([(0, form.font_index), *runs, (len(value), 0)])
        value = [_piece(book, font, value[start:end]) for (start, font), (end, _) in starts]
    elif kind == xlrd.XL_CELL_ERROR:
        value = xlrd.error_text_from_code.get(value, "#N/A")
    elif kind == xlrd.XL_CELL_BOOLEAN:
        value = bool(value)
    return cell_of(value, style, MAC_EPOCH if book.datemode else EPOCH)


def _piece(book: Any, number: int, text: str) -> Piece:
    font = book.font_list[number]
    marks = font.weight >= 600, bool(font.italic), bool(font.underline_type), bool(font.struck_out)
    look = CellLook(*marks, font.height / 20, "", _colour(book, font.colour_index, "000000"))
    return Piece(text, look, _HEIGHTS.get(font.escapement))


def _colour(book: Any, number: int, ordinary: str) -> str:
    return bytes(book.colour_map.get(number) or ()).hex().upper().replace(ordinary, "")
