"""The Look sheet: a row for each choice, for the whole game or for one table."""

import re

from armsbook.game.colours import read_colour, readable
from armsbook.game.look import GAME_LOOKS, MOST_LARGE, TABLE_LOOKS, Asked, Look, TableLook
from armsbook.game.model import Game, Setting, Table
from armsbook.game.typed.named import columns_listed, parts_of, table_called
from armsbook.game.typed.public import read_public
from armsbook.problems import Place, Refusal, Report, refusal
from armsbook.reading.claims import HeadedRow
from armsbook.reading.kinds import ColumnReader, fault_of
from armsbook.reading.names import column_names, listed
from armsbook.rulebook.print_sheet import PRINT_SETTINGS
from armsbook.words import fold, quoted, suggest
from armsbook.workbook.cells import Cell, Sheet

LISTS_OF_COLUMNS = ("large", "subtitle", "leave_off", "more", "less", "boxes")
_LOOKS = TABLE_LOOKS | GAME_LOOKS
_LONGEST_TITLE = 200
# A longer one makes a code too fine to scan from a card.
_LONGEST_ADDRESS = 100
_ADDRESS = re.compile(r"https?://([\w-]+(?:\.[\w-]+)+)(?::\d+)?(?:/\S*)?", re.IGNORECASE)
# The web app's preview, and the key to the game master's copy.
_NOT_THEIRS = re.compile(r"/preview/[\w-]{30,}/|/_gm/|/gm/site/")


def read_look(game: Game, rows: list[HeadedRow], report: Report) -> Look:
    """Once the game has all its columns. The sheet's Title and Theme take the place of any other."""
    # A column may be missing only because of a fault that has been reported.
    known = ("unknown-column",) if report.count("error") else ()
    sheet = next(it for it in game.cells.sheets if it.name == rows[0].sheet.sheet)
    reader = _LookReader(sheet, game, report)
    for row in rows:
        try:
            reader.read(row)
        except Refusal as refused:
            if (first := refused.problems[0]).code not in known:
                report.add(refused, None if first.place.cell else row.place("value"))
    reader.check_left_off()
    return reader.look


def _web_address(text: str) -> str:
    """As people copy it, which is often without its https://."""
    address = text.strip() if "://" in text else f"https://{text.strip()}"
    if not (found := _ADDRESS.fullmatch(address)) or len(address) > _LONGEST_ADDRESS:
        fix = f"Type one of at most {_LONGEST_ADDRESS} letters, such as our-game.pages.dev."
        raise refusal("bad-look", f"{quoted(text)} is not the address of a site on the web.", fix)
    if found[1].startswith("127.") or _NOT_THEIRS.search(address):
        message = "This address is the game master's own, and is not for the players' phones."
        raise refusal(
            "bad-look", message, "Put the players' site on the web, and type the address that it gets."
        )
    return address


class _LookReader:
    def __init__(self, sheet: Sheet, game: Game, report: Report) -> None:
        self.sheet, self.game, self.report = sheet, game, report
        self.look = Look()
        self.tables = game.all_tables
        # The row that sets each setting, by its table's key and its own.
        self.rows: dict[tuple[str, str], HeadedRow] = {}

    def read(self, row: HeadedRow) -> None:
        cell, at = row.cells.get("value"), row.place("value")
        picture = self.sheet.pictures.get((row.line, row.columns["value"]))
        if cell is None and picture is None:
            return
        if (key := self._setting(row)) == "public" and cell:
            read_public(self.look.public, self.game, row, cell.text)
            return
        table = self._table(row)
        label = _LOOKS[key].label
        if table and key not in TABLE_LOOKS:
            message = f"{label} is for the whole game, not for one table."
            raise refusal("bad-look", message, "Clear this cell.", row.place("table"))
        if not table and key not in GAME_LOOKS:
            message = f"{label} is for one table, and this row names none."
            fix = f"Type its name here: {listed(it.title for it in self.tables.values())}."
            raise refusal("bad-look", message, fix, row.place("table"))
        first = self.rows.setdefault((table.key if table else "", key), row)
        if first is not row:
            message = f"{quoted(label)} is also set in row {first.line}."
            raise refusal("duplicate-setting", message, "Delete one of the two rows.", row.place("setting"))
        if key == "logo" and picture is not None:
            self.look.logo = Asked(picture, at)
        elif cell is None:
            raise refusal("bad-look", f"{label} takes words, not a picture.", _LOOKS[key].help)
        elif problem := fault_of(cell):
            raise Refusal([problem])
        elif table:
            self._set_for(table, key, cell.text, at)
        else:
            self._set(key, cell, at)

    def _table(self, row: HeadedRow) -> Table | None:
        if not (cell := row.cells.get("table")):
            return None
        if table := table_called(self.tables, cell.text):
            return table
        fix = suggest(cell.text, (it.title for it in self.tables.values()))
        raise refusal("unknown-table", f"There is no table {quoted(cell.text)}.", fix, row.place("table"))

    def _setting(self, row: HeadedRow) -> str:
        at = row.place("setting")
        # A blank cell continues the row above on other sheets, and not here.
        if not (cell := self.sheet.rows.get(row.line, {}).get(row.columns["setting"])):
            raise refusal(
                "missing-value", "This value has no setting's name.", "Type it, or clear the row.", at
            )
        if key := column_names(_LOOKS).find(cell.text):
            return key
        known = TABLE_LOOKS if "table" in row.cells else GAME_LOOKS
        fix = suggest(cell.text, (it.label for it in (known | _LOOKS).values()))
        raise refusal("unknown-setting", f"{quoted(cell.text)} is not a setting of the Look sheet.", fix, at)

    def _set(self, key: str, cell: Cell, at: Place) -> None:
        if key == "title":
            if len(cell.text) > _LONGEST_TITLE:
                message = f"A title has at most {_LONGEST_TITLE} letters."
                raise refusal("too-large", message, "Move the rest to the Rules sheet.")
            self.look.title = " ".join(cell.text.split())
        elif key == "logo":
            self.look.logo = Asked(cell.text, at)
        elif key == "address":
            self.look.address = _web_address(cell.text)
        elif key == "colour":
            self.look.colour = self._colour(cell.text, at)
        else:
            value, _, problem = ColumnReader(GAME_LOOKS[key], [cell], self.sheet).read(cell)
            if problem:
                raise Refusal([problem])
            if key == "origin_marks":
                self.look.origin_marks = value
            elif key == "manual":
                self.look.manual = value
            elif value:
                self._set_theme(value, at)

    def _set_theme(self, theme: str, at: Place) -> None:
        old = self.game.printing["theme"]
        if old.value not in (theme, PRINT_SETTINGS["theme"].default):
            message = f"This is not used, as the Look sheet chooses the theme {theme} in {at.cell}."
            self.report.warning("duplicate-setting", old.place, message, "Clear one of the two cells.")
        self.look.theme = theme
        self.game.printing["theme"] = Setting(old.declared, theme, old.help, None, at)

    def _set_for(self, table: Table, key: str, text: str, at: Place) -> None:
        look = self.look.tables.setdefault(table.key, TableLook())
        if key in LISTS_OF_COLUMNS:
            setattr(look, key, keys := columns_listed(table, text))
            if key == "large" and len(keys) > MOST_LARGE:
                message = f"A card has room for {MOST_LARGE} large figures, and this names {len(keys)}."
                raise refusal("bad-look", message, "Keep those that are used every turn.")
        elif key == "colour":
            look.colour = self._colour(text, at)
        elif key == "icon":
            look.icon = Asked(text, at)
        else:
            self._set_colour_by(table, look, text, at)

    def _set_colour_by(self, table: Table, look: TableLook, text: str, at: Place) -> None:
        """`Rarity`, or `Rarity; Rare = blue; Cursed = black`."""
        column, *choices = parts_of(text) or [text]
        if len(keys := columns_listed(table, column)) > 1 or not all("=" in choice for choice in choices):
            fix = "Name one column. To choose its colours, type it like Rarity; Rare = blue; Cursed = black."
            raise refusal("bad-look", "Cards can be coloured by only one column.", fix)
        look.colour_by = next(iter(keys), "")
        for value, _, colour in (choice.rpartition("=") for choice in choices):
            look.colour_of[fold(value)] = self._colour(colour.strip(), at)

    def _colour(self, text: str, at: Place) -> str:
        typed = read_colour(text)
        if (colour := readable(typed)) != typed:
            message = f"{quoted(text)} is too pale to read on white, so the darker {colour} is used."
            self.report.notice("pale-colour", at, message)
        return colour

    def check_left_off(self) -> None:
        for key, look in self.look.tables.items():
            for setting, keys in (("large", look.large), ("subtitle", look.subtitle)):
                for column in (it for it in keys or () if it in look.leave_off):
                    label, line = self.tables[key].heading(column).label, self.rows[key, "leave_off"].line
                    at = self.rows[key, setting].place("value")
                    message = f"{quoted(label)} is left off in row {line}, so it is not shown."
                    self.report.warning("bad-look", at, message, "Take it out of one of the two rows.")
