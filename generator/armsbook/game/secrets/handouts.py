"""A handout that shows something secret is the game master's."""

from collections.abc import Mapping

from armsbook.game.model import Game
from armsbook.game.own_handouts import Shown, own_handouts
from armsbook.game.secrets.kept import line_of
from armsbook.game.secrets.own_sheets import SheetSecrets
from armsbook.game.secrets.tables import TableSecrets
from armsbook.problems import Place, Report
from armsbook.words import fold


def keep_handouts(game: Game, tables: Mapping[str, TableSecrets], sheets: Mapping[str, SheetSecrets]) -> None:
    """Of one that is marked as not secret, the players lose only the rows that they cannot have."""

    def is_gone(place: Place) -> bool:
        sheet, line = sheets.get(place.sheet or ""), line_of(place)
        emptied = (at[0] for at, rest in sheet.cells.items() if not rest) if sheet else ()
        return sheet is not None and (line in sheet.lines or line in emptied)

    def is_secret(shown: Shown) -> bool:
        if not shown.table:
            rules = (it for it in game.own_rules if fold(it.heading) == fold(shown.name))
            return any(all(is_gone(place) for _, place in rule.texts) for rule in rules)
        own, uses = tables.get(shown.table.key), shown.uses
        columns = uses.columns | {(shown.table.key, key) for key in shown.columns or ()}
        return (
            (own is not None and own.is_whole)
            or any(key in tables[table].columns for table, key in columns if table in tables)
            or any(tables[table].rows for table in uses.tables & tables.keys())
            or any(is_gone(game.settings[key].place) for key in uses.settings)
        )

    for shown in (it for handout in own_handouts(game, Report()) for it in handout.shown):
        if is_secret(shown):
            sheet = sheets[shown.record.sheet.sheet or ""]
            sheet.keep_lines([shown.record.line])
            sheet.lines.add(shown.record.line)
