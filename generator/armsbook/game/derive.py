"""Works out the derived columns, and checks each row against its game's own rules."""

from collections.abc import Callable
from contextlib import suppress
from fractions import Fraction
from itertools import compress
from operator import itemgetter

from armsbook.game.budget import SHARED, GameBudget
from armsbook.game.model import Draft, Game, Table
from armsbook.language.evaluate import Evaluator, Names
from armsbook.language.excel.operators import EXCEL_OPERATORS
from armsbook.language.parse import template_formula
from armsbook.language.program import Node, Step, constant
from armsbook.language.values import Row, Value, exact, show
from armsbook.language.working import Line, Working, working_of
from armsbook.problems import Problem, Refusal, Report
from armsbook.rulebook import schema

_UNKNOWN = object()


def derive(game: Draft, report: Report) -> None:
    """A column at a time, so that a formula can use the earlier columns of any row."""
    for name, step in game.formulas.order:
        table, steps = game.all_tables[name], game.formulas.derived[name]
        on_sheet = isinstance(table.declared.derived[step.key], schema.SheetStep)
        if on_sheet:
            at = steps.index(step)
            step = steps[at] = step._replace(node=with_totals(step.node, game))
        for row, value in zip(table.rows, _values_of(game, table, step, report), strict=True):
            row.values[step.key] = value
            if on_sheet and (brief := _brief(value)):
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


def _values_of(game: Draft, table: Table, step: Step, report: Report) -> list[Value]:
    """A formula's value on each row. It is blank on a row that is broken, or that it breaks."""
    function, size = game.evaluator.function(step.node), game.evaluator.size_of(step.node)
    inputs_of, known, failed = _inputs_of(step.node), dict[Value, Value](), dict[Row, Problem]()
    run, values = game.budget.run(), list[Value]()
    for row in table.rows:
        value = None
        if not row.broken:
            inputs = inputs_of(row.values) if inputs_of else row
            if (value := known.get(inputs, _UNKNOWN)) is _UNKNOWN:
                value, run.row = None, row
                try:
                    if not game.budget.is_spent:
                        game.budget.charge(size, row)
                        value = known[inputs] = function(row.values, run)
                except Refusal as refused:
                    row.broken, failed[row] = True, refused.problems[0]
        values.append(value)
    if failed:
        # Its words for Excel's formulas come with their parser, which a sound workbook need not import.
        from armsbook.game.failures import report_failures

        report_failures(game, table, step, failed, report)
    return values


def _inputs_of(node: Node) -> Callable[[Names], Value] | None:
    """Rows that agree in these cells share a value, which is most rows of a long table."""
    if any(part.op == "row" for part in node.walk()):
        return None
    return itemgetter(*node.names()) if node.names() else lambda names: ()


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
        for row in compress(table.rows, _values_of(game, table, step, report)):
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
