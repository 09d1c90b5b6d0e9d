"""Checks every formula and name in a rulebook, before any is worked out."""

from copy import copy
from dataclasses import dataclass, field, replace
from functools import partial
from typing import NamedTuple

from armsbook.language.excel.scope import SheetNames, Uses
from armsbook.language.fight_rules import FOES, FightRules
from armsbook.language.needs import Survey
from armsbook.language.operators import FUNCTIONS
from armsbook.language.parse import MAX_LENGTH
from armsbook.language.program import Node, Procedure, Program, Step
from armsbook.problems import Place, Report
from armsbook.rulebook import schema
from armsbook.rulebook.check_balance import BalanceRules, check_balance
from armsbook.rulebook.check_fight import FightChecker
from armsbook.rulebook.check_tables import TableChecker
from armsbook.rulebook.fighters import fields_of, party_of
from armsbook.rulebook.load import Files
from armsbook.rulebook.roles import with_fills
from armsbook.rulebook.vocabulary import Names, RuleVocabulary
from armsbook.words import quoted


class Written(NamedTuple):
    """A row of the Formulas or Rolls sheet, and what it reads."""

    place: Place
    label: str
    # A column's table and key. For a step of a roll, None and the roll's key.
    table: str | None
    key: str
    uses: Uses


@dataclass
class Formulas:
    """A rulebook's formulas, ready to run."""

    procedures: dict[str, Procedure] = field(default_factory=dict)
    # The derived columns of each table.
    derived: dict[str, list[Step]] = field(default_factory=dict)
    # What a formula on each table's rows may name.
    names: dict[str, Names] = field(default_factory=dict)
    # Checks, cards, taps and fills: by table key and the text of the formula.
    nodes: dict[tuple[str, str], Node] = field(default_factory=dict)
    # The tables whose rows can take a role.
    fighters: tuple[str, ...] = ()
    fight: FightRules | None = None
    balances: list[BalanceRules] = field(default_factory=list)
    written: list[Written] = field(default_factory=list)
    # Every derived column, with its table's key, in the order in which they are worked out.
    order: list[tuple[str, Step]] = field(default_factory=list)
    # None unless the workbook has formulas on its sheets.
    sheet_names: SheetNames | None = None

    def add_derived(self, table: str, step: Step) -> None:
        self.derived[table].append(step)
        self.order.append((table, step))


# By all that the rulebook says. The players' copy, a What if and the next save mostly have the same one.
_checked: dict[str, Formulas] = {}
_MOST_KEPT = 12


def check_columns(rules: schema.Rulebook, files: Files) -> None:
    """Stops at a fault in what cells are read by."""
    words = RuleVocabulary(rules, files, faults := Report())
    for key, table in rules.tables.items():
        path, audit = f"tables.{key}", table.audit
        for name, column in table.columns.items():
            _check_column(f"{path}.columns.{name}", column, words)
        if table.columns["name"].kind != "text":
            words.fault(f"{path}.columns.name", "A name is text.", "Take out its kind.")
        typed = [table.part, table.tell_apart, table.order, *(check.column for check in table.checks)]
        for column_key in typed + ([audit.override, audit.ruling] if audit else []):
            words.expect(column_key, table.columns, "typed column", path)
    for key, setting in rules.settings.items():
        _check_column(f"settings.{key}", setting, words)
        for other in (setting.below, setting.up_to):
            words.expect(other, rules.settings, "setting", f"settings.{key}")
    faults.stop_on_errors()


def _check_column(path: str, column: schema.Column, words: RuleVocabulary) -> None:
    for table in column.table:
        words.expect(table, words.rules.tables, "table", f"{path}.table")
    if column.kind == "row" and not column.table:
        words.fault(path, "A row needs a table.", 'Add table = "its key".')
    if column.kind == "choice" and not column.choices:
        words.fault(path, "A choice needs choices.", 'Add choices = ["one", "another"].')
    for meant in column.spellings.values():
        words.expect(meant, column.choices, "choice", f"{path}.spellings")


def check_rules(rules: schema.Rulebook, files: Files) -> Formulas:
    """Those of the rule files, where a fault stops it. The `check_sheet` modules add what is on sheets."""
    # Whether a key was given at all can matter, and loading adds to some that were not.
    dump = partial(rules.model_dump, warnings=False)
    key = repr((dump(exclude_unset=True), dump(exclude_defaults=True)))
    if len(_checked) > _MOST_KEPT:
        _checked.clear()
    kept = _checked[key] = _checked.get(key) or check_afresh(rules, files)
    # Each game adds to its own.
    own = Formulas(**{name: copy(part) for name, part in vars(kept).items()})
    return replace(own, derived={table: [*steps] for table, steps in own.derived.items()})


def check_afresh(rules: schema.Rulebook, files: Files, longest: float = MAX_LENGTH) -> Formulas:
    words = RuleVocabulary(rules, files, faults := Report(), longest)
    procedures = {key: _check_procedure(key, words) for key in words.procedures}
    formulas = Formulas(procedures)
    for key, table in rules.tables.items():
        checker = TableChecker(key, words, formulas.nodes)
        formulas.names[key], formulas.derived[key] = checker.names, words.steps[checker.path]
        formulas.order += [(key, step) for step in formulas.derived[key]]
        checker.check()
        formulas.fighters += (key,) if table.fills and table.characters else ()
        for role in table.fills:
            fills = checker.fills(role)
            procedures |= {name: with_fills(procedures[name], role, fills) for name in rules.actions}
    if rules.fight:
        formulas.fighters, formulas.fight = (party_of(rules) or FOES, FOES), _check_fight(rules.fight, words)
    elif rules.moves:
        words.fault("moves", "Moves need a fight.", "Add a [fight] table.")
    balances = (check_balance(f"balance.{key}", it, words) for key, it in rules.balance.items())
    formulas.balances = list(filter(None, balances))
    survey = Survey(Program(procedures))
    for path in (path for path, node in words.diceless if survey.rolls(node)):
        words.fault(path, "Only the steps of an action can roll dice.", "Move it to an action.")
    faults.stop_on_errors()
    return formulas


def _check_fight(fight: schema.FightRule, words: RuleVocabulary) -> FightRules | None:
    faults = words.report.count("error")
    for key, column in (*fields_of(fight).items(), *fight.between.items()):
        _check_column(f"fight.{'between' if key in fight.between else 'tracks'}.{key}", column, words)
    return FightChecker(words, fight).rules() if words.report.count("error") == faults else None


def _check_procedure(key: str, words: RuleVocabulary) -> Procedure:
    rules = words.rules
    declared, path, names = words.procedures[key], words.path_of(key), words.procedure_names(key)
    if key in FUNCTIONS or (key in rules.actions and key in rules.formulas):
        words.fault(path, f"{quoted(key)} is already a name.", "Call it something else.")
    for result in declared.results:
        words.expect(result.partition(".")[0], declared.steps, "step", f"{path}.results")
    words.expect(declared.chance, words.results(key), "result", f"{path}.chance")
    inputs = tuple(checked for checked, _ in words.inputs[key])
    switches = [it.key for it in inputs if it.kind == "yesno"]
    words.expect(declared.spare_dice, switches, "yes/no input", f"{path}.spare_dice")
    given = {it.key: names[it.key] for it in inputs}
    refusals = tuple(
        (reason, words.steady(when, given, f"{path}.refuse", "yesno").node)
        for reason, when in declared.refuse.items()
    )
    return Procedure(
        key,
        declared.title,
        inputs,
        tuple(words.steps[path]),
        tuple(words.results(key)),
        is_action=key in rules.actions,
        gives_record=words.gives_record(key),
        refusals=refusals,
        outcome=words.steady(declared.outcome, names, f"{path}.outcome").node if declared.outcome else None,
        chance=declared.chance,
        help=declared.help,
        section=declared.section,
        spare_dice=declared.spare_dice,
    )
