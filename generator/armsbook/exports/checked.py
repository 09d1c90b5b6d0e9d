"""The workbook to edit, once it is known to mean what its original does."""

from armsbook.exports.editable import editing_workbook
from armsbook.exports.values import values_of
from armsbook.folder import MemoryFolder
from armsbook.game.find import Found
from armsbook.game.load import load_game
from armsbook.game.model import Game
from armsbook.game.secrets.find import secrets_of
from armsbook.problems import Place, Report, refusal


def checked_copy(game: Game, report: Report) -> bytes:
    """It may replace its original, so it is read back to see that nothing moved."""
    if any(table.left_out for table in game.all_tables.values()):
        message = "A character is left out, and the fresh workbook would lose that row."
        raise refusal("would-lose-row", message, "Mend the character's kit first.", Place(game.workbook.name))
    name, data = f"{game.id}.xlsx", editing_workbook(game, report)
    again = load_game(Found(game.id, name, MemoryFolder({name: data}), game.rule_folder), Report())
    if again is None or _contents(again) != _contents(game):
        message = "A workbook made for editing would not have the same values and secrets as this one."
        fix = "Give each secret a yes under a column headed Secret, or go on editing this workbook."
        raise refusal("reads-differently", message, fix, Place(game.workbook.name))
    return data


def _contents(game: Game) -> list[object]:
    """Without the tables' keys, which follow the names of the sheets."""
    values, secrets = values_of(game), secrets_of(game, Report())
    kept = [
        ({row.label for row in it.rows}, it.columns, it.left_off, len(it.cells))
        for it in secrets.tables.values()
    ]
    return [*values["tables"].values(), values["settings"], secrets.any, kept]
