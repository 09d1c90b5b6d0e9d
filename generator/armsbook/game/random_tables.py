"""A table with a column headed by dice, over numbers and ranges, is rolled as an action of the same name."""

from collections.abc import Sequence
from itertools import groupby
from math import inf
from typing import NamedTuple

from armsbook.game.model import Game, Table
from armsbook.language.excel.comparing import ranges_in
from armsbook.language.notation import Dice
from armsbook.language.play import notation_action
from armsbook.language.program import Procedure, Program
from armsbook.language.values import Row
from armsbook.problems import Refusal, Report
from armsbook.reading.dice_in_text import dice_in, sure_dice
from armsbook.rulebook.check import check_afresh
from armsbook.rulebook.load import rulebook_of
from armsbook.words import fold, means, quoted

# Each total is looked up among the rows, so dice with more are not rolled.
_MOST_TOTALS = 1_000


class RandomTable(NamedTuple):
    # The keys of the column of ranges, and of the column that says what came up.
    key: str
    result: str
    dice: Dice


def random_table(table: Table) -> RandomTable | None:
    """None for any other table. One with a gap or an overlap is still a random table, but is not rolled."""
    for key, column in table.columns.items():
        if not (dice := _dice_over(column.label)):
            continue
        lows = {low for low, _, _ in ranges_in(table.rows, key)}
        others = [it for it in table.columns if it not in (key, "group", "copies")]
        # Figures that often repeat are no ranges.
        if others and 3 * len(lows) > 2 * len(table.rows):
            return RandomTable(key, others[0], dice)
    return None


def _dice_over(label: str) -> Dice | None:
    """`d20`, `2W6` or `Roll (d100)`."""
    words = (word for word in label.replace("(", " ").replace(")", " ").split() if not means(word, "roll"))
    dice = sure_dice(" ".join(words))
    return dice if dice and not dice.tags else None


def add_random_rolls(game: Game, report: Report) -> None:
    """A roll of the game's own, or on the Rolls sheet, keeps its name."""
    procedures = game.program.procedures
    for table in game.tables.values():
        titles = [fold(it.title) for it in procedures.values()]
        is_taken = table.key in procedures or fold(table.title) in titles
        if not is_taken and (found := random_table(table)) and (rows := _rows_by_total(table, found, report)):
            procedures[table.key] = _action(table, found, rows, game.look.of(table.key).leave_off)


def _rows_by_total(table: Table, found: RandomTable, report: Report) -> list[tuple[int, Row]]:
    """The highest total that gives each row, in order. Empty, with a warning, unless each gives one row."""
    from armsbook.language.odds import odds_of  # Only a workbook with such a table pays for this import.

    try:
        (chances,) = odds_of(Program(), notation_action(str(found.dice)), [{}])
    except Refusal:
        return []
    totals = sorted(chances.results["total"])
    if len(totals) > _MOST_TOTALS or chances.unresolved:
        return []
    ranges, chosen = ranges_in(table.rows, found.key), list[tuple[int, Row]]()
    unread = {*table.rows} - {row for _, _, row in ranges}
    for total in totals:
        rows = [row for low, high, row in ranges if low <= total <= high]
        # A table from 00 to 99 reads the top face as 0.
        if not rows and totals[0] == 1 and total == totals[-1] in (10, 100):
            rows = [row for low, _, row in ranges if low == 0]
        if len(rows) == 1:
            chosen.append((total, rows[0]))
            continue
        if rows:
            at, message = rows[1], f"A roll of {total} gives both this row and {quoted(rows[0].label)}"
        else:
            later = (row for low, _, row in ranges if low > total)
            at = min(unread, key=lambda row: row.line) if unread else next(later, table.rows[-1])
            message = f"No row is for a roll of {total}"
        fix = f"Give each total from {totals[0]} to {totals[-1]} one row, as in 1-3, 4 or 5+."
        message += ", so this table is not rolled."
        report.warning("bad-range", table.place(at, found.key), message, fix)
        return []
    return [list(run)[-1] for _, run in groupby(chosen, key=lambda it: it[1])]


def _action(
    table: Table, found: RandomTable, rows: list[tuple[int, Row]], left_off: Sequence[str]
) -> Procedure:
    hidden = (found.key, found.result, "copies", *left_off)
    others = [key for key in table.keys if key not in hidden]

    def said(row: Row) -> str:
        more = (f"{table.heading(key).label}: {text}" for key in others if (text := table.text(row, key)))
        return " · ".join([table.text(row, found.result), *more])

    results = _by_die([(top, repr(table.text(row, found.result))) for top, row in rows])
    says = _by_die([(top, _with_dice_rolled(said(row))) for top, row in rows])
    has_dice = any(dice_in(said(row)) for _, row in rows)
    steps = {
        "die": {"is": f"roll({str(found.dice)!r})", "label": table.heading(found.key).label},
        # So that the working does not say `2 d6`.
        "rolled": {"is": "die", "quiet": True},
        "result": {"is": results, "label": table.heading(found.result).label},
        "say": {"is": says, "label": "With its dice", "quiet": not has_dice},
    }
    action = {"steps": steps, "results": ["die", "result"], "outcome": "say", "chance": "result"}
    rules = rulebook_of({"actions": {"it": action}}, files := {"": table.file})
    return check_afresh(rules, files, longest=inf).procedures["it"]._replace(key=table.key, title=table.title)


def _with_dice_rolled(text: str) -> str:
    """`2d6 goblins` as a formula that gives `7 (2d6) goblins`."""
    parts, done = list[str](), 0
    for start, end, dice in dice_in(text):
        parts += [repr(text[done:start]), f"roll({str(dice)!r})", repr(f" ({text[start:end]})")]
        done = end
    return f"text({', '.join(parts)}, {text[done:]!r})" if parts else repr(text)


def _by_die(choices: list[tuple[int, str]]) -> str:
    """It halves the choices at each turn, so that a long table makes no deep formula."""
    if len(choices) == 1:
        return choices[0][1]
    half = len(choices) // 2
    return f"({_by_die(choices[:half])} if rolled <= {choices[half - 1][0]} else {_by_die(choices[half:])})"
