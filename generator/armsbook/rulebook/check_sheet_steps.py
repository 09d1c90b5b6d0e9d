"""Checks the derived columns that are in Excel's syntax, and puts each after those that it uses."""

from armsbook.language.excel.functions import Compiled, compile_formula
from armsbook.language.excel.scope import SheetNames
from armsbook.language.parse import Meaning
from armsbook.language.program import Node, Step
from armsbook.problems import Refusal, Report, refusal
from armsbook.rulebook import schema
from armsbook.rulebook.check import Formulas, Written
from armsbook.words import quoted

# A column, by its table's key and its own.
At = tuple[str, str]


def check_sheet_columns(
    rules: schema.Rulebook, names: SheetNames, formulas: Formulas, report: Report
) -> None:
    """One that has had its message is blank. One that the Foes cannot borrow is taken from them."""
    steps = {
        (table, key): step
        for table, declared in rules.tables.items()
        for key, step in declared.derived.items()
        if isinstance(step, schema.SheetStep)
    }
    done: set[At] = set()
    for table, key in _in_order(steps, names, report):
        step = steps[table, key]
        compiled = _compile(table, step, names, report)
        if compiled and compiled.uses.columns & steps.keys() <= done:
            done.add((table, key))
            names.tables[table].columns[key] = Meaning(compiled.kind, step.label)
            formulas.add_derived(table, Step(key, step.label, step.origin, compiled.node))
            formulas.written.append(Written(step.cell, step.label, table, key, compiled.uses))
    for (table, key), step in ((at, step) for at, step in steps.items() if at not in done):
        if step.borrowed:
            del names.tables[table].columns[key], rules.tables[table].derived[key]
        else:
            formulas.add_derived(table, Step(key, step.label, step.origin, Node("value")))


def _compile(table: str, step: schema.SheetStep, names: SheetNames, report: Report) -> Compiled | None:
    try:
        if not step.formula:
            raise refusal("missing-value", "This row has no Formula.", "Type one, or delete the row.")
        return compile_formula(step.formula, names.of_row(table))
    except Refusal as refused:
        found = [problem._replace(place=step.cell) for problem in refused.problems]
        report.problems += [it for it in found if not step.borrowed and it not in report.problems]
        return None


def _in_order(steps: dict[At, schema.SheetStep], names: SheetNames, report: Report) -> list[At]:
    """Any that rest on a circle are left out."""
    waiting = {}
    for at, step in steps.items():
        compiled = _compile(at[0], step, names, Report())
        waiting[at] = compiled.uses.columns & steps.keys() if compiled else set()
    ordered = []
    while ready := [at for at, needs in waiting.items() if not needs & waiting.keys()]:
        ordered += ready
        waiting = {at: needs for at, needs in waiting.items() if at not in ready}
    seen: set[At] = set()
    for at in waiting:
        path = []
        while at not in seen:
            seen.add(at)
            path.append(at)
            at = min(waiting[at] & waiting.keys())
        if at in path and not steps[at].borrowed:
            _report_circle([steps[member] for member in path[path.index(at) :]], report)
    return ordered


def _report_circle(circle: list[schema.SheetStep], report: Report) -> None:
    members = [f"{quoted(it.label)} ({it.cell.cell})" for it in circle]
    uses = ", which uses ".join([*members[1:], quoted(circle[0].label)])
    message = f"These formulas go round in a circle: {members[0]} uses {uses}."
    if len(circle) == 1:
        message = f"{quoted(circle[0].label)} uses itself."
    report.error("circular-formula", circle[0].cell, message, "Take out one of those uses.")
