"""What a table's Icon and Picture columns put on its cards."""

import re
from collections.abc import Callable
from functools import lru_cache
from pathlib import PureWindowsPath

from armsbook.folder import leads_outside
from armsbook.game.look import Asked
from armsbook.game.model import Game, Table
from armsbook.handouts import icons
from armsbook.handouts.document import Picture
from armsbook.language.values import Row
from armsbook.problems import Place, Refusal, Report, refusal
from armsbook.words import closest, fold, quoted
from armsbook.workbook.cells import MAX_ROWS, PlacedPicture, address

ICON, PICTURE = "icon", "picture"
_FILE = re.compile(
    r"(?is)https?://\S+|.*\.(a?png|jpe?g|jfif|gif|webp|bmp|tiff?|svg|hei[cf]|avif|[ew]mf|pdf)\"?"
)
MAX_BYTES = 50 * 2**20
_ICON_FIX = "Type a name like axe, potion or wolf. The manual shows them all, under Icons and pictures."
_PLACE_IT = "Put the picture in the cell, or save it beside the workbook and type its file name."


def drawn_cells(table: Table) -> set[tuple[Row, str]]:
    """The cells that stand for an icon or a picture. Any others in those columns are ordinary text."""
    tests: dict[str, Callable[[str], object]] = {ICON: _meant_icon, PICTURE: _FILE.fullmatch}
    drawn: set[tuple[Row, str]] = set()
    for key in tests.keys() & table.columns.keys():
        filled = [row for row in table.rows if table.text(row, key)]
        meant = [row for row in filled if tests[key](table.text(row, key))]
        # Among the holy symbols of a table of gods, Star is a word like the rest.
        if key == PICTURE or 2 * len(meant) >= len(filled):
            drawn |= {(row, key) for row in meant}
    return drawn


@lru_cache(maxsize=MAX_ROWS)
def _meant_icon(text: str) -> str | None:
    """The name in the manual of the icon that it is, or is a slip for."""
    if name := icons.called(text):
        return icons.catalogue()[name].keywords[0]
    return closest(text, (word for icon in icons.catalogue().values() for word in icon.keywords), 0.8)


def _icon_fix(text: str) -> str:
    return f'Did you mean "{near}"?' if (near := _meant_icon(text)) else _ICON_FIX


class Art:
    """The icons and pictures that a game's cells ask for, by the first row of each item."""

    def __init__(self, game: Game, report: Report) -> None:
        self.game, self.report = game, report
        self.icons: dict[Row, str] = {}
        self.pictures: dict[Row, Picture] = {}
        # Many rows may share one file.
        self._read: dict[PlacedPicture | str, Picture] = {}
        # Each is taken from here as its row is found.
        self._placed = {
            (sheet.name, address(*at)): data
            for sheet in game.cells.sheets
            for at, data in sheet.pictures.items()
        }
        for table in game.all_tables.values():
            drawn = drawn_cells(table)
            self._take_icons(table, drawn)
            self._take_pictures(table, drawn)
        self._report_strays()
        self.logo = self._logo(game.look.logo) if game.look.logo else None
        asked = ((key, look.icon) for key, look in game.look.tables.items() if look.icon)
        # By the key of each table for which the Look sheet chooses one.
        self.table_icons = {key: name for key, icon in asked if (name := self._table_icon(icon))}

    def _logo(self, asked: Asked) -> Picture | None:
        try:
            return self._picture(asked.source)
        except Refusal as refused:
            first = refused.problems[0]
            self.report.warning(first.code, asked.place, f"The logo is left out. {first.message}", first.fix)
            return None

    def _table_icon(self, asked: Asked) -> str | None:
        if not (name := icons.called(text := str(asked.source))):
            self.report.warning(
                "unknown-icon", asked.place, f"There is no icon {quoted(text)}.", _icon_fix(text)
            )
        return name

    def _take_icons(self, table: Table, drawn: set[tuple[Row, str]]) -> None:
        filled = [row for row in table.rows if ICON in table.columns and table.text(row, ICON)]
        in_use = any((row, ICON) in drawn for row in filled)
        for row in filled:
            text = table.text(row, ICON)
            if name := icons.called(text):
                self.icons.setdefault(row.parts[0], name)
                continue
            kept = "" if (row, ICON) in drawn else " It is shown as text."
            message = f"There is no icon {quoted(text)}.{kept}"
            self.report.warning("unknown-icon", table.place(row, ICON), message, _icon_fix(text))
            if not in_use:
                break

    def _take_pictures(self, table: Table, drawn: set[tuple[Row, str]]) -> None:
        words = []
        for row in table.rows if PICTURE in table.columns else ():
            place, text = table.place(row, PICTURE), table.text(row, PICTURE)
            placed = self._placed.pop((table.sheet, place.cell or ""), None)
            try:
                if placed is not None or (row, PICTURE) in drawn:
                    self.pictures.setdefault(row.parts[0], self._picture(text if placed is None else placed))
                elif text:
                    words.append(row)
            except Refusal as refused:
                first, which = refused.problems[0], quoted(text) if placed is None else "here"
                self.report.warning(
                    first.code, place, f"The picture {which} is left out. {first.message}", first.fix
                )
        in_use = any(row in self.pictures for row in table.rows)
        for row in words if in_use else words[:1]:
            say = self.report.warning if in_use else self.report.notice
            message = (
                f"{quoted(table.text(row, PICTURE))} is not the name of a picture file, and is shown as text."
            )
            say("missing-picture", table.place(row, PICTURE), message, _PLACE_IT)

    def _picture(self, source: PlacedPicture | str) -> Picture:
        """From the workbook, or from the name of a file."""
        # A workbook with no pictures should not wait for Typst to load.
        from armsbook.handouts.pictures import picture_of

        if not isinstance(source, str) and source.is_covered:
            message = "Something lies over it, or it is cut to a shape, so a part of it may be secret."
            fix = "Move that off it. To hide a part, crop the picture, or paint over it in another program."
            raise refusal("covered-picture", message, fix)
        if (not source or "://" in source) if isinstance(source, str) else not source.data:
            raise refusal("missing-picture", "It is only a link, or was lost in saving.", _PLACE_IT)
        if source not in self._read:
            self._read[source] = picture_of(
                PlacedPicture(self.game.folder.read(self._file(source), MAX_BYTES))
                if isinstance(source, str)
                else source
            )
        return self._read[source]

    def _file(self, typed: str) -> str:
        """Found as Windows would find it, on any computer: with either slash, and in any letter case."""
        path = PureWindowsPath(typed.strip('"'))
        if path.drive or leads_outside(str(path)):
            fix = "Copy it beside the workbook, and type only its file name."
            raise refusal("outside-folder", "It is outside the workbook's folder.", fix)
        folder, under = self.game.folder, ""
        for part in path.parent.parts:
            inside = folder.folders()
            if name := _among(part, list(inside)):
                folder, under = inside[name], f"{under}{name}/"
            else:
                raise refusal("missing-picture", f"There is no folder {quoted(part)}.", _PLACE_IT)
        names = folder.names()
        if name := _among(path.name, names):
            return under + name
        near = closest(path.name, filter(_FILE.fullmatch, names))
        fix = f'Did you mean "{under}{near}"?' if near else _PLACE_IT
        raise refusal("missing-picture", "There is no such file beside the workbook.", fix)

    def _report_strays(self) -> None:
        sheets = {table.sheet for table in self.game.tables.values()}
        for sheet, cell in self._placed:
            if sheet in sheets:
                sheets.remove(sheet)
                message = "A picture here is on no card, as it is not in an item's cell under Picture."
                fix = "To put it on a card, head a column Picture and move it there."
                self.report.notice(
                    "unused-picture", Place(self.game.workbook.name, sheet, cell), message, fix
                )


def _among(name: str, names: list[str]) -> str | None:
    return name if name in names else next((it for it in names if fold(it) == fold(name)), None)
