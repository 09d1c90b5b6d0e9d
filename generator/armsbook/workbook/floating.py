"""What floats over a sheet, in any kind of file: which cell each picture is for, and whether it is in view.

Armsbook cannot draw Excel's shapes, so a picture that one may be hiding a part of is not read at all.
"""

from bisect import bisect_left
from collections.abc import Mapping, Sequence
from itertools import accumulate
from math import hypot
from typing import NamedTuple

from armsbook.workbook.cells import LAST_ROW, PlacedPicture, Sheet

COVERED = PlacedPicture(is_covered=True)
# Pictures that are placed by hand stray over their neighbours, by up to this part of the smaller.
_STRAYING = 0.25


class Span(NamedTuple):
    """Down or across a sheet, from the start of its `first` row or column."""

    first: int
    offset: float
    length: float


class Floating(NamedTuple):
    down: Span
    across: Span
    # None for a shape, a text box, a chart or ink.
    picture: PlacedPicture | None = None

    def turned(self) -> "Floating":
        """Over all that it may reach when it is turned about its middle."""
        reach = hypot(self.down.length, self.across.length)
        down, across = (Span(n, offset + (length - reach) / 2, reach) for n, offset, length in self[:2])
        return Floating(down, across, self.picture)


class Ruler:
    """The sizes of a sheet's rows, or of its columns."""

    def __init__(self, sizes: Mapping[int, float], usual: float) -> None:
        self._sizes, self._usual, self._numbers = sizes, usual, sorted(sizes)
        self._beyond_usual = [0, *accumulate(sizes[number] - usual for number in self._numbers)]

    def start_of(self, number: int) -> float:
        return (number - 1) * self._usual + self._beyond_usual[bisect_left(self._numbers, number)]

    def between(self, first: int, last: int) -> Span:
        return Span(first, 0, self.start_of(last + 1) - self.start_of(first))

    def ends_of(self, span: Span) -> tuple[float, float]:
        return (start := self.start_of(span.first) + span.offset), start + span.length

    def first_covered(self, span: Span) -> int:
        """The first of which it covers a fair part. What is in a hidden one stays there."""
        number, offset, length = span
        while number < LAST_ROW and self._sizes.get(span.first) != 0:
            size = self._sizes.get(number, self._usual)
            if size and offset + min(size, length) / 2 <= size:
                break
            number, offset = number + 1, offset - size
        return number


def place_pictures(sheet: Sheet, things: Sequence[Floating], rows: Ruler, columns: Ruler) -> None:
    """`things` are in order from the back. The pictures that the sheet has in its cells are under them."""
    merges = {merge[:2]: merge[2:] for merge in sheet.merged}
    placed = {
        at: (Floating(rows.between(at[0], bottom), columns.between(at[1], right), picture), 0)
        for at, picture in sheet.pictures.items()
        for bottom, right in [merges.get(at, at)]
    }
    for number, it in enumerate(things, 1):
        if it.picture:
            at = sheet.first_of_merge(rows.first_covered(it.down), columns.first_covered(it.across))
            placed.setdefault(at, (it, number))
    boxes = [(rows.ends_of(it.down), columns.ends_of(it.across), it.picture is not None) for it in things]
    for at, (it, first_above) in placed.items():
        (top, bottom), (left, right) = rows.ends_of(it.down), columns.ends_of(it.across)
        sheet.pictures[at] = it.picture or COVERED
        for (start, end), (near, far), is_picture in boxes[first_above:]:
            if start < bottom and end > top and near < right and far > left:
                shared = (min(end, bottom) - max(start, top)) * (min(far, right) - max(near, left))
                smaller = min((end - start) * (far - near), (bottom - top) * (right - left))
                if not is_picture or shared > _STRAYING * smaller:
                    sheet.pictures[at] = COVERED
