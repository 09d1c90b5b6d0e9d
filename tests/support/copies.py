"""Both copies of a game, short of making any page or card."""

from armsbook.game.find import find_games
from armsbook.game.load import load_game
from armsbook.game.secrets.find import secrets_of
from armsbook.game.secrets.players import players_game
from armsbook.problems import Report

ARMS = "| Name | DC |\n| Axe | 3 |\n| Bow | 4 |"
LOOK = "| Table | Setting | Value |\n"


class Copies:
    def __init__(self, path, folders=()):
        (found,), report = find_games([path]), Report()
        self.whole = load_game(found, report)
        report.stop_on_errors()
        self.secrets = secrets_of(self.whole, report, folders)
        self.game = None if self.secrets.leaves_nothing else players_game(found, self.secrets, report)
        self.faults = [(it.code, it.place.cell) for it in report.problems if it.severity != "note"]
        self.told = [it for it in report.problems if it.code == "kept-back"]

    def rows(self, key):
        """The players' rows, as the text of their filled cells."""
        table = self.game.all_tables.get(key)
        rows = table.rows if table else []
        return [" ".join(filter(None, (table.text(row, it) for it in table.keys))) for row in rows]

    @property
    def words(self):
        return " ".join(
            it.text for sheet in self.game.cells.sheets for row in sheet.rows.values() for it in row.values()
        )
