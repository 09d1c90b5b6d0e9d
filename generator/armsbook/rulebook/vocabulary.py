"""The names that a rulebook gives to formulas. Each is checked when it is first needed."""

from collections.abc import Mapping
from functools import reduce

from armsbook.language import kinds
from armsbook.language.kinds import ANY, NUMBER, Kind
from armsbook.language.operators import FUNCTIONS
from armsbook.language.parse import Meaning, Signature, Typed, parse
from armsbook.language.program import Input, Node, Step
from armsbook.problems import Refusal, Report, refusal
from armsbook.rulebook import schema
from armsbook.rulebook.inputs import input_of
from armsbook.rulebook.load import Files, is_usable_name, rule_place
from armsbook.words import quoted, suggest

Names = dict[str, Meaning]


def in_words(label: str) -> str:
    """A label in the middle of a sentence: `Max range` loses its capital, `Dex` and `Last Stand` do not."""
    word, _, rest = label.partition(" ")
    abbreviated = not word[1:].islower() or (len(word) <= 3 and not rest)
    return label if abbreviated or (rest.istitle() and len(rest) > 3) else label[0].lower() + label[1:]


def kind_of(name: str, tables: list[str], choices: list[str]) -> Kind:
    if name in ("row", "part"):
        return Kind("row", tuple(tables))
    if name == "choice":
        return Kind("text", tuple(choices))
    return NUMBER if name == "whole" else Kind(name)


def _unknown(what: str, key: str, known: Mapping[str, object] | list[str]) -> Refusal:
    return refusal("unknown-name", f"There is no {what} {quoted(key)}.", suggest(key, known))


class RuleVocabulary:
    def __init__(self, rules: schema.Rulebook, files: Files, report: Report) -> None:
        self.rules, self.files, self.report = rules, files, report
        self.procedures = {**rules.formulas, **rules.actions}
        # By the dotted key of their owner. Filled step by step, so a cycle finds the steps so far.
        self.names: dict[str, Names] = {}
        self.steps: dict[str, list[Step]] = {}
        self.inputs: dict[str, list[tuple[Input, Kind]]] = {}

    def read(self, text: str, names: Names, key: str, wanted: str = "any") -> Typed:
        """Check the formula declared at `key`. A faulty one is reported, and stands as a blank."""
        try:
            typed = parse(text, names, self)
            kinds.require(typed.kind, wanted, "This formula")
        except Refusal as refused:
            self.report.add(refused, rule_place(self.files, key))
            return Typed(Node("value"), ANY)
        return typed

    def fault(self, key: str, message: str, fix: str) -> None:
        self.report.error("bad-rule", rule_place(self.files, key), message, fix)

    def expect(self, name: str | None, known: Mapping[str, object] | list[str], what: str, key: str) -> bool:
        """Whether a name that a declaration uses exists. One that does not is reported."""
        if name is not None and name not in known:
            self.report.add(_unknown(what, name, known), rule_place(self.files, key))
        return name in known

    def path_of(self, key: str) -> str:
        return f"{'actions' if key in self.rules.actions else 'formulas'}.{key}"

    def table_names(self, key: str) -> Names:
        """What a formula on one of a table's rows may use."""
        path, table = f"tables.{key}", self.rules.tables[key]
        if path not in self.names:
            names = {column: self._column(declared) for column, declared in table.columns.items()}
            names["row"] = Meaning(Kind("row", (key,)), "row")
            self._check_steps(path, "derived", table.derived, names, None)
        return self.names[path]

    def procedure_names(self, key: str) -> Names:
        """The inputs and steps of an action or formula."""
        path, procedure = self.path_of(key), self.procedures[key]
        if path not in self.names:
            names: Names = {}
            self.names[path], self.inputs[key] = names, []
            for name, declared in procedure.inputs.items():
                self._check_input(key, name, declared, names)
            self._check_steps(path, "steps", procedure.steps, names, procedure.origin)
        return self.names[path]

    def results(self, key: str) -> list[str]:
        procedure = self.procedures[key]
        steps = list(procedure.steps)
        return procedure.results or (steps if key in self.rules.actions else steps[-1:])

    def gives_record(self, key: str) -> bool:
        return key in self.rules.actions or bool(self.procedures[key].results)

    def _check_input(self, key: str, name: str, declared: schema.Input, names: Names) -> None:
        path = f"{self.path_of(key)}.inputs.{name}"
        try:
            earlier = {known.key: known for known, _ in self.inputs[key]}
            checked, where = input_of(name, declared, self.rules, earlier)
            kind = kind_of(checked.kind, list(checked.tables), list(checked.choices))
        except Refusal as refused:
            self.report.add(refused, rule_place(self.files, path))
            checked, where, kind = Input(name, name, "text"), None, ANY
        self._claim(name, names, path)
        names[name] = Meaning(kind, in_words(checked.label))
        if where:
            checked = checked._replace(where=self.read(where, names, f"{path}.where", "yesno").node)
        self.inputs[key].append((checked, kind))

    def _check_steps(
        self, path: str, part: str, steps: Mapping[str, schema.Step], names: Names, origin: str | None
    ) -> None:
        self.names[path], self.steps[path] = names, []
        for key, step in steps.items():
            self._claim(key, names, f"{path}.{part}.{key}")
            node, kind = self.read(step.formula, names, f"{path}.{part}.{key}")
            names[key] = Meaning(kind, in_words(step.label))
            self.steps[path].append(Step(key, step.label, step.origin or origin, node, step.quiet))

    def _claim(self, name: str, names: Names, path: str) -> None:
        if name in names:
            self.fault(path, f"{quoted(name)} is already a name here.", "Call it something else.")
        elif not is_usable_name(name):
            self.fault(
                path, f"{quoted(name)} cannot be a name.", "Use letters, digits and _, like max_range."
            )

    @staticmethod
    def _column(column: schema.Column) -> Meaning:
        return Meaning(kind_of(column.kind, column.table, column.choices), in_words(column.label))

    def setting(self, key: str) -> Meaning:
        if key not in self.rules.settings:
            raise _unknown("setting", key, self.rules.settings)
        return self._column(self.rules.settings[key])

    def table(self, key: str) -> Meaning:
        if key not in self.rules.tables:
            raise _unknown("table", key, self.rules.tables)
        return Meaning(Kind("list", item=Kind("row", (key,))), self.rules.tables[key].title)

    def assumption(self, key: str) -> None:
        if key not in self.rules.assumptions:
            raise _unknown("assumption", key, self.rules.assumptions)

    def field(self, owner: Kind, key: str) -> Meaning:
        if owner.name == "any":
            return Meaning(ANY, key.replace("_", " "))
        if owner.name == "record":
            return self._result(owner.of[0], key)
        if owner.name != "row":
            raise refusal("wrong-kind", f"{owner} has no {quoted(key)}.", "Correct the formula.")
        if key == "parts":
            return Meaning(Kind("list", item=owner), "rows")
        found = [self._cell(table, key) for table in owner.of if table in self.rules.tables]
        kind = reduce(lambda a, b: kinds.merge(a, b, f"The column {key}"), [it.kind for it in found], ANY)
        return Meaning(kind, found[0].label if found else key)

    def _cell(self, table: str, key: str) -> Meaning:
        declared = self.rules.tables[table]
        if key in declared.columns:
            return self._column(declared.columns[key])
        if key not in declared.derived:
            raise _unknown(f"column of {table} called", key, [*declared.columns, *declared.derived])
        return self.table_names(table).get(key) or Meaning(ANY, in_words(declared.derived[key].label))

    def _result(self, procedure: str, key: str) -> Meaning:
        if key not in self.results(procedure):
            raise _unknown(f"result of {procedure} called", key, self.results(procedure))
        return self.procedure_names(procedure).get(key) or Meaning(ANY, key.replace("_", " "))

    def signature(self, key: str) -> Signature:
        if key not in self.procedures:
            raise _unknown("action or formula", key, [*self.procedures, *FUNCTIONS])
        self.procedure_names(key)
        kind = (
            Kind("record", (key,)) if self.gives_record(key) else self._result(key, self.results(key)[0]).kind
        )
        return Signature(self.inputs[key], Meaning(kind, in_words(self.procedures[key].title)))
