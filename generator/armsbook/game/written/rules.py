"""What the Formulas and Rolls sheets declare, checked and added to the game's rules."""

from collections.abc import Callable

from armsbook.game.model import Contents, Draft
from armsbook.game.written.columns import declare_columns
from armsbook.game.written.fight import SheetFight
from armsbook.game.written.fighter_cells import check_fighter_cells
from armsbook.game.written.names import sheet_names
from armsbook.game.written.rolls import add_rolls
from armsbook.game.written.sheets import RuleSheets
from armsbook.game.written.strays import report_strays
from armsbook.problems import Report
from armsbook.reading.settled import Settled
from armsbook.rulebook import schema
from armsbook.rulebook.check import Formulas
from armsbook.rulebook.check_sheet_steps import check_sheet_columns
from armsbook.rulebook.sheet_fighters import Roles


def add_sheet_rules(
    sheets: RuleSheets,
    rules: schema.Rulebook,
    contents: Contents,
    formulas: Formulas,
    settled: Settled | None,
    report: Report,
) -> Callable[[Draft], None]:
    """Returns the check of the cells that they read, for when those are derived."""
    tables = contents.tables
    declare_columns(rules, tables, sheets.formulas, report)
    names = formulas.sheet_names = sheet_names(contents, formulas, settled.units if settled else {})
    check_sheet_columns(rules, names, formulas, report)
    roles = Roles(rules, names, formulas)
    SheetFight(tables, roles, report).add(add_rolls(sheets.rolls, tables, roles, report))

    def check_cells(game: Draft) -> None:
        check_fighter_cells(game, roles, report)
        if not report.count("error"):
            report_strays(game, report)

    return check_cells
