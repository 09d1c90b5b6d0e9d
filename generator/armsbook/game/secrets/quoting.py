"""What Excel has worked out from a secret."""

import re
from bisect import bisect_left, bisect_right
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from itertools import pairwise

from armsbook.game.secrets.kept import At
from armsbook.workbook.cells import LAST_COLUMN, LAST_ROW, Cell, Sheet, Workbook
from armsbook.workbook.references import Area, references

_WORD = re.compile(r"\w+(?:[.,]\d+)*")


def keep_quoting(
    workbook: Workbook, read: list[Sheet], secret: dict[str, set[At]], keep: Callable[[str, At], set[At]]
) -> None:
    """Calls `keep` for each such cell. It returns the cells that are then secret, for others to quote.

    The cells of a sheet that is not `read` matter only if a formula on one that is may come to them.
    """
    everywhere = tuple(Area(it.name, 1, 1, LAST_ROW, LAST_COLUMN) for it in workbook.sheets)
    waiting, search, reached = {}, _Search(workbook, secret), list(read)
    unread = {it.name: it for it in workbook.sheets if it not in read}
    for sheet in reached:
        cells = ((line, n) for line, row in sheet.rows.items() for n, cell in row.items() if cell.formula)
        for at in (at for at in cells if at not in secret[sheet.name]):
            named = references(workbook, sheet, *at)
            areas, unnamed = waiting[sheet.name, at] = named.areas, () if named.is_complete else everywhere
            reached += (unread.pop(it.sheet) for it in areas + unnamed if it.sheet in unread)
            if unnamed:
                search.unknown.add((sheet.name, at))
    count = -1
    while count != len(waiting):
        count = len(waiting)
        search.is_all_secret.cache_clear()
        for (name, at), (areas, unnamed) in list(waiting.items()):
            if not any(map(search.may_have_secret, areas + unnamed)):
                continue
            if any(map(search.is_all_secret, areas)) or search.quotes(name, at, areas + unnamed):
                search.add(name, keep(name, at))
                del waiting[name, at]
        # A chain of formulas may run up the sheet as well as down it.
        waiting = dict(reversed(waiting.items()))


class _Search:
    def __init__(self, workbook: Workbook, secret: dict[str, set[At]]) -> None:
        self.rows, self.secret = {it.name: it.rows for it in workbook.sheets}, secret
        # Cells that may have read anything, and so do not show that a value is public.
        self.unknown = set[tuple[str, At]]()
        self.pieces, self.is_all_secret = cache(_pieces), cache(self._is_all_secret)
        self.columns = cache(lambda sheet: set[int]().union(*self.rows[sheet].values()))
        self.lines = cache(self._lines)
        self.secret_columns = {name: {number for _, number in cells} for name, cells in secret.items()}

    def add(self, sheet: str, cells: set[At]) -> None:
        self.secret[sheet] |= cells
        self.secret_columns[sheet] |= {number for _, number in cells}

    def may_have_secret(self, area: Area) -> bool:
        if area[1:3] == area[3:]:
            return (area.top, area.left) in self.secret[area.sheet]
        return any(area.left <= number <= area.right for number in self.secret_columns[area.sheet])

    def _is_all_secret(self, area: Area) -> bool:
        if area[1:3] == area[3:]:
            return self.may_have_secret(area)
        rows, secret = self.rows[area.sheet], self.secret[area.sheet]
        lines = range(area.top, min(area.bottom, next(reversed(rows), 0)) + 1)
        filled = ((line, n) for line in lines for n in rows.get(line, ()) if area.left <= n <= area.right)
        return next(filled, None) in secret and all(at in secret for at in filled)

    def quotes(self, sheet: str, at: At, areas: tuple[Area, ...]) -> bool:
        """Whether it holds something that, in these areas, only secret cells have."""
        cell = self.rows[sheet][at[0]][at[1]]
        typed = _WORD.findall(" ".join(cell.formula.casefold().split('"')[1::2]))
        for piece in self.pieces(cell).difference(typed):
            is_secret = False
            for name, place in self._holding(piece, areas):
                if place in self.secret[name]:
                    is_secret = True
                elif (name, place) != (sheet, at) and (name, place) not in self.unknown:
                    break
            else:
                if is_secret:
                    return True
        return False

    def _holding(self, piece: str, areas: tuple[Area, ...]) -> Iterator[tuple[str, At]]:
        for area in areas:
            for number in (n for n in self.columns(area.sheet) if area.left <= n <= area.right):
                lines = self.lines(area.sheet, number).get(piece, [])
                for index in range(bisect_left(lines, area.top), bisect_right(lines, area.bottom)):
                    yield area.sheet, (lines[index], number)

    def _lines(self, sheet: str, number: int) -> dict[str, list[int]]:
        """Where each piece is in a column."""
        lines = defaultdict(list)
        for line, row in self.rows[sheet].items():
            for piece in self.pieces(row[number]) if number in row else ():
                lines[piece].append(line)
        return lines


def _pieces(cell: Cell) -> frozenset[str]:
    """Its value, its words, and each two words together, as a formula may take or join any of them."""
    text = f"{cell.value:.12g}" if isinstance(cell.value, float) else str(cell.value).casefold()
    words = _WORD.findall(text)
    return frozenset((text, *words, *map(" ".join, pairwise(words))))
