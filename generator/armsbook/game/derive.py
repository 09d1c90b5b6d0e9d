"""Works out the derived columns, and checks each row against its game's own rules."""

from collections import defaultdict
from collections.abc import Iterable
from contextlib import suppress
from fractions import Fraction
from operator import itemgetter

from armsbook.game.budget import SHARED, GameBudget
from armsbook.game.model import Draft, Game, Table
from armsbook.language.evaluate import Evaluator
from armsbook.language.excel.operators import EXCEL_OPERATORS
from armsbook.language.parse import template_formula
from armsbook.language.program import Node, Step, constant
from armsbook.language.values import Row, Value, exact, show
from armsbook.language.working import Line, Working, working_of
from armsbook.problems import Problem, Refusal, Report
from armsbook.rulebook import schema


def derive(game: Draft, report: Report) -> None:
    """A column at a time, so that a formula can use the earlier columns of any row."""
    for name, step in game.formulas.order:
        table, steps = game.all_tables[name], game.formulas.derived[name]
        on_sheet = isinstance(table.declared.derived[step.key], schema.SheetStep)
        if on_sheet:
            at = steps.index(step)
            step = steps[at] = step._replace(node=with_totals(step.node, game))
        for rows, value in _values_of(game, table, step, report):
            brief = on_sheet and _brief(value)
            for row in rows:
                row.values[step.key] = value
                if brief:
                    row.shown[step.key] = brief
    for table in game.all_tables.values():
        _check_rows(game, table, report)
        _check_overrides(table, report)


class Explainer:
    """Says how rows' derived values come about."""

    def __init__(self, game: Game) -> None:
        self._game, self._watched = game, Evaluator(game.program, watched=True, metered=True)
        # Every operation is remembered for the working, so far fewer can be afforded.
        self._budget = GameBudget(SHARED // 50)

    def working(self, row: Row) -> Working:
        run = self._budget.run(row)
        try:
            for step in self._game.formulas.derived[row.table]:
                self._watched.step(step)(row.values, run)
        except Refusal:
            if not self._budget.is_spent:
                raise
            return Working([Line(0, "The working is too long to show.", "", "", None)], [])
        return working_of(run.trace, self._game.program)


def _values_of(game: Draft, table: Table, step: Step, report: Report) -> list[tuple[list[Row], Value]]:
    """Rows, and a formula's value on them. It is blank on a row that is broken, or that it breaks."""
    function, size = game.evaluator.function(step.node), game.evaluator.size_of(step.node)
    values, failed = [([row for row in table.rows if row.broken], None)], dict[Row, Problem]()
    run = game.budget.run()
    for rows in alike_in(step.node, [row for row in table.rows if not row.broken]):
        value, run.row = None, rows[0]
        try:
            if not game.budget.is_spent:
                game.budget.charge(size, run.row)
                value = function(run.row.values, run)
        except Refusal as refused:
            # Once the budget is spent, one row says so.
            failed |= dict.fromkeys(rows[:1] if game.budget.is_spent else rows, refused.problems[0])
        values.append((rows, value))
    for row in failed:
        row.broken = True
    if failed:
        # Its words for Excel's formulas come with their parser, which a sound workbook need not import.
        from armsbook.game.failures import report_failures

        report_failures(game, table, step, {it: failed[it] for it in table.rows if it in failed}, report)
    return values


def alike_in(node: Node, rows: list[Row]) -> Iterable[list[Row]]:
    """Rows that agree in the cells that a formula reads share its value, which is most of a long table."""
    if any(part.op == "row" for part in node.walk()):
        return [[row] for row in rows]
    if not (names := node.names()):
        return [rows] if rows else []
    cells_of, groups = itemgetter(*names), defaultdict(list)
    for row in rows:
        groups[cells_of(row.values)].append(row)
    return groups.values()


def with_totals(node: Node, game: Draft) -> Node:
    """Whole columns and their totals are the same on every row, so they are worked out once."""
    args = [with_totals(arg, game) for arg in node.args]
    with suppress(Refusal):
        if node.op == "SUMIF":
            args = [constant(game.evaluator.value(it, {})) if it.op == "each" else it for it in args]
        elif args and all(arg.op == "each" for arg in args):
            label = EXCEL_OPERATORS[node.op].words.replace("({all})", " and ".join(it.label for it in args))
            return Node("value", (), game.evaluator.value(node, {}), f"({label})")
    return node._replace(args=tuple(args))


def _brief(value: Value) -> str:
    """As Excel does, a card shows fewer digits of 10/3 than are kept."""
    if type(value) is not Fraction or (value * 10_000).denominator == 1:
        return ""
    return show(exact(round(value, 2) if abs(value) >= 1 else float(f"{float(value):.3g}")))


def _check_rows(game: Draft, table: Table, report: Report) -> None:
    for check in table.declared.checks:
        step = Step("", "A check", None, game.formulas.nodes[table.key, check.when])
        failing = {row for rows, holds in _values_of(game, table, step, report) if holds for row in rows}
        for row in filter(failing.__contains__, table.rows):
            place = table.place(row, check.column)
            try:
                message, fix = (game.value(row, template_formula(it)) for it in (check.message, check.fix))
                report.problems.append(Problem(check.severity, check.code, place, message, fix))
            except Refusal as refused:
                report.add(refused, place)


def _check_overrides(table: Table, report: Report) -> None:
    audit = table.declared.audit
    if not audit:
        return
    for row in table.rows:
        typed, derived = row.values[audit.override], row.values[audit.derived]
        if typed is not None and not row.broken and typed != derived and not row.values[audit.ruling]:
            label, ruling = table.columns[audit.override].label, table.columns[audit.ruling].label
            message = f"{label} is {show(typed)}, but the rules give {show(derived)}."
            fix = f"Say why in the {ruling} column, or clear this cell."
            report.warning("unexplained-override", table.place(row, audit.override), message, fix)
