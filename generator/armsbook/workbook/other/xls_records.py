"""What xlrd passes over in an .xls file: formulas, filters and pictures. See [MS-XLS] and [MS-ODRAW]."""

import io
from collections import defaultdict
from collections.abc import Iterator
from contextlib import suppress
from struct import iter_unpack, unpack_from
from typing import Any

import xlrd
from xlrd.compdoc import CompDoc

from armsbook.workbook.cells import PlacedPicture
from armsbook.workbook.floating import Floating, Span

# The bodies of one part's records, by their type.
Records = dict[int, list[bytes]]
_BOF, _CONTINUE, _BOUND_SHEET, _EOF = 0x809, 0x3C, 0x85, 0x0A
_FORMULA, _SHARED, _ARRAY, _CALC_MODE, _SAVE_RECALC, _FILTER_MODE = 0x06, 0x4BC, 0x221, 0x0D, 0x5F, 0x9B
_DRAWING_GROUP, _DRAWING, _OBJECT = 0xEB, 0xEC, 0x5D
_STORED_PICTURE, _SHAPE, _OPTIONS, _ANCHOR = 0xF007, 0xF00A, 0xF00B, 0xF010
_PICTURE_NUMBER, _CROP_LEFT_TOP_RIGHT_BOTTOM = 0x104, (0x102, 0x100, 0x103, 0x101)
# A filter's buttons are shapes, and so is each comment, which is hidden until it is pointed at.
_BUTTON, _FLAGS, _HIDDEN = 201, 0x3BF, 2
_POINTS_ELSEWHERE = 1


def parts_of(data: bytes) -> list[Records]:
    """The workbook's own records, and then each worksheet's. None, for a file from before Excel 97."""
    stream = CompDoc(data, io.StringIO()).get_named_stream("Workbook")
    if not stream:
        return []
    own = _records(stream, 0)
    return [own, *(_records(stream, unpack_from("<I", it)[0]) for it in own[_BOUND_SHEET] if it[5] == 0)]


def _records(stream: bytes, at: int) -> Records:
    records: Records = defaultdict(list)
    depth = last = 0
    while True:
        kind, size = unpack_from("<HH", stream, at)
        body, at = stream[at + 4 : at + 4 + size], at + 4 + size
        # A long drawing goes on after the object that interrupts it.
        last = kind if kind != _CONTINUE else _DRAWING if last == _OBJECT else last
        # A chart is a part within the part.
        depth += (kind == _BOF) - (kind == _EOF)
        if depth == 0:
            return records
        if depth == 1 and (kind != _CONTINUE or last in (_DRAWING, _DRAWING_GROUP)):
            records[last].append(body)


def is_stale(sheet: Records) -> bool:
    """It is calculated by hand, and not on saving."""
    return sheet[_CALC_MODE] == sheet[_SAVE_RECALC] == [bytes(2)]


def is_filtered(sheet: Records) -> bool:
    return bool(sheet[_FILTER_MODE])


def formulas(book: Any, sheet: Records) -> Iterator[tuple[int, int, str, bool]]:
    """Each formula's row, column and text, and whether it is an array's. Some are only a bare =."""
    elsewhere = {
        unpack_from("<HxxB", body): (body[start:], kind)
        for record, start, kind in ((_SHARED, 8, xlrd.FMLA_TYPE_SHARED), (_ARRAY, 12, xlrd.FMLA_TYPE_ARRAY))
        for body in sheet[record]
    }
    for body in sheet[_FORMULA]:
        (line, column), code, kind, text = unpack_from("<HH", body), body[20:], xlrd.FMLA_TYPE_CELL, ""
        # xlrd cannot word every formula, and fails in many ways.
        with suppress(Exception):
            if code[2] == _POINTS_ELSEWHERE:
                code, kind = elsewhere[unpack_from("<HH", code, 3)]
            text = xlrd.decompile_formula(book, code[2:], unpack_from("<H", code)[0], kind, line, column)
        yield line + 1, column + 1, f"={text or ''}", kind == xlrd.FMLA_TYPE_ARRAY


def picture_files(workbook: Records) -> list[bytes]:
    """Each follows its name, a header, one or two digests and a tag."""
    stored = (body for kind, _, body in _drawn(workbook[_DRAWING_GROUP]) if kind == _STORED_PICTURE)
    blips = (body[36 + body[33] :] for body in stored)
    return [blip and blip[25 + (blip[0] & 16) :] for blip in blips]


def floating(files: list[bytes], sheet: Records) -> Iterator[Floating]:
    """Measured in rows and columns."""
    options: dict[int, int] = {}
    shape = 0
    for kind, count, body in _drawn(sheet[_DRAWING]):
        if kind == _SHAPE:
            options, shape = {}, count
        elif kind == _OPTIONS:
            options = {key & 0x3FFF: value for key, value in iter_unpack("<Hi", body[: 6 * count])}
        elif kind == _ANCHOR and shape != _BUTTON and not options.get(_FLAGS, 0) & _HIDDEN:
            # How far into a cell a corner lies is in 1,024ths across and 256ths down.
            left, across, top, down, right, far, bottom, low = unpack_from("<8H", body, 2)
            crop = tuple(options.get(key, 0) / 2**16 for key in _CROP_LEFT_TOP_RIGHT_BOTTOM)
            number = options.get(_PICTURE_NUMBER, 0)
            yield Floating(
                Span(top + 1, down / 256, bottom - top + (low - down) / 256),
                Span(left + 1, across / 1024, right - left + (far - across) / 1024),
                PlacedPicture(files[number - 1], crop) if 0 < number <= len(files) else None,
            )


def _drawn(bodies: list[bytes]) -> Iterator[tuple[int, int, bytes]]:
    """The type, count and body of each record of a drawing, without those that only hold others."""
    data, at = b"".join(bodies), 0
    while at + 8 <= len(data):
        head, kind, size = unpack_from("<HHI", data, at)
        at += 8
        if head & 15 != 15:
            yield kind, head >> 4, data[at : at + size]
            at += size
