"""The names that a rulebook gives to formulas. Each is checked when it is first needed."""

from collections.abc import Callable, Collection, Iterable, Iterator
from contextlib import contextmanager
from functools import reduce

from armsbook.language import kinds
from armsbook.language.fight_rules import FOES
from armsbook.language.kinds import ANY, NUMBER, YESNO, Kind
from armsbook.language.operators import FUNCTIONS
from armsbook.language.parse import MAX_LENGTH, Meaning, Signature, Typed, parse
from armsbook.language.program import Input, Node, Step
from armsbook.problems import Refusal, Report, refusal
from armsbook.rulebook import schema
from armsbook.rulebook.fighters import fields_of, party_of
from armsbook.rulebook.inputs import ROLES, completed, in_words, input_of, known
from armsbook.rulebook.load import Files, rule_place
from armsbook.rulebook.roles import fighter_step
from armsbook.words import is_usable_name, label_of, quoted, suggest

Names = dict[str, Meaning]
_Read = Callable[[str, Names, str], Typed]

# Foes have every field that a fighter can have.
_FIGHTER, _PAIR = Kind("row", (FOES,)), Kind("pair")
_GIVEN = {
    **dict.fromkeys((*ROLES, "fighter", "other"), _FIGHTER),
    **{"pair": _PAIR, "reverse": _PAIR, "round": NUMBER, "segment": NUMBER},
    "fighters": Kind("list", item=_FIGHTER),
}
GIVEN_TO_MOVES = (*ROLES, "pair", "reverse", "round", "segment", "fighters")


def given(keys: Iterable[str]) -> Names:
    """Names that a fight hands to formulas."""
    return {key: Meaning(_GIVEN[key], key) for key in keys}


def meaning_of(column: schema.Column) -> Meaning:
    return Meaning(kind_of(column.kind, column.table, column.choices), in_words(column.label))


def kind_of(name: str, tables: list[str], choices: list[str]) -> Kind:
    if name in ("row", "part"):
        return Kind("row", tuple(tables))
    if name == "fighter":
        return _FIGHTER
    if name == "choice":
        return Kind("text", tuple(choices))
    return NUMBER if name == "whole" else Kind(name)


class RuleVocabulary:
    def __init__(
        self, rules: schema.Rulebook, files: Files, report: Report, longest: float = MAX_LENGTH
    ) -> None:
        self.rules, self.files, self.report, self.longest = rules, files, report, longest
        moves = {f"moves.{key}": move for key, move in rules.moves.items()}
        self.procedures = {**rules.formulas, **rules.actions, **moves}
        self._callable = dict.fromkeys([*self.procedures, *FUNCTIONS])
        self.fighter = _FIGHTER if rules.fight else None
        # By the dotted key of their owner. Filled step by step, so a cycle finds the steps so far.
        self.names: dict[str, Names] = {}
        self.steps: dict[str, list[Step]] = {}
        self.inputs: dict[str, list[tuple[Input, Kind]]] = {}
        # Formulas that must give the same value every time, with where each is declared.
        self.diceless: list[tuple[str, Node]] = []

    @contextmanager
    def at(self, key: str) -> Iterator[None]:
        """What is refused inside is reported at this declaration, and checking goes on."""
        try:
            yield
        except Refusal as refused:
            self.report.add(refused, rule_place(self.files, key))

    def read(self, text: str, names: Names, key: str, wanted: str = "any") -> Typed:
        """Check the formula declared at `key`. A faulty one is reported, and stands as a blank."""
        with self.at(key):
            typed = parse(text, names, self, self.longest)
            kinds.require(typed.kind, wanted, "This formula")
            return typed
        return Typed(Node("value"), ANY)

    def steady(self, text: str, names: Names, key: str, wanted: str = "any") -> Typed:
        """As `read`, for a formula that may not roll dice."""
        self.diceless.append((key, (typed := self.read(text, names, key, wanted)).node))
        return typed

    def fault(self, key: str, message: str, fix: str) -> None:
        self.report.error("bad-rule", rule_place(self.files, key), message, fix)

    def expect(self, name: str | None, among: Collection[str], what: str, key: str) -> bool:
        """Whether a name that a declaration uses exists. One that does not is reported."""
        if name is not None and name not in among:
            with self.at(key):
                known(what, name, among)
        return name in among

    def path_of(self, key: str) -> str:
        return key if "." in key else f"{'actions' if key in self.rules.actions else 'formulas'}.{key}"

    def table_names(self, key: str) -> Names:
        """What a formula on one of a table's rows may use."""
        path, table = f"tables.{key}", self.rules.tables[key]
        if path not in self.names:
            names = {column: meaning_of(declared) for column, declared in table.columns.items()}
            names["row"] = Meaning(Kind("row", (key,)), "row")
            self.names[path], self.steps[path] = names, []
            for name, step in table.derived.items():
                self.steps[path].append(self._step(name, step, names, f"{path}.derived", self.steady))
                if field := self._fields(key).get(name):
                    names[name] = meaning_of(field)
        return self.names[path]

    def procedure_names(self, key: str) -> Names:
        """The inputs and steps of an action or formula."""
        path, procedure = self.path_of(key), self.procedures[key]
        if path not in self.names:
            names: Names = {}
            self.names[path], self.inputs[key], self.steps[path] = names, [], []
            if isinstance(procedure, schema.MoveRule):
                names |= given(GIVEN_TO_MOVES)
                self.inputs[key] += [(Input(name, name, "given"), it.kind) for name, it in names.items()]
            fields = {name: self._check_input(key, name, it, names) for name, it in procedure.inputs.items()}
            for role in ROLES:
                if step := fighter_step(role, fields, self.rules):
                    self._claim(role, names, f"{path}.inputs")
                    names |= given([role])
                    self.steps[path].append(step)
            read = self.steady if getattr(procedure, "at", "") == "round end" else self.read
            for name, declared in procedure.steps.items():
                step = self._step(name, declared, names, f"{path}.steps", read)
                self.steps[path].append(step._replace(origin=step.origin or procedure.origin))
                self._pass_on(path, [it for it in procedure.results if it.startswith(f"{name}.")])
        return self.names[path]

    def results(self, key: str) -> list[str]:
        procedure = self.procedures[key]
        steps = list(procedure.steps)
        named = [result.rpartition(".")[2] for result in procedure.results]
        return named or (steps[-1:] if key in self.rules.formulas else steps)

    def gives_record(self, key: str) -> bool:
        return key in self.rules.actions or bool(self.procedures[key].results)

    def _check_input(self, key: str, name: str, declared: schema.InputRule, names: Names) -> str | None:
        """Gives the fighter's field that the input is, if it is one."""
        path = f"{self.path_of(key)}.inputs.{name}"
        try:
            declared = completed(declared, self.rules)
            earlier = {it.key: it for it, _ in self.inputs[key]}
            checked, where = input_of(name, declared, self.rules, earlier)
            kind = kind_of(checked.kind, list(checked.tables), list(checked.choices))
        except Refusal as refused:
            self.report.add(refused, rule_place(self.files, path))
            checked, where, kind, declared = Input(name, name, "text"), None, ANY, schema.InputRule()
        if checked.unless and checked.unless not in (others := self.procedures[key].inputs):
            self.fault(path, f"There is no input {quoted(checked.unless)}.", suggest(checked.unless, others))
        is_move = "." in key
        if checked.kind in ("fighter", "pair") and (is_move or key in self.rules.actions):
            self.fault(path, "Only a formula takes a whole fighter.", 'Ask for fields: is = "target.key".')
        if declared.fill and key not in self.rules.formulas:
            roles = given(ROLES if self.fighter else ())
            fill = self.steady(declared.fill, names | roles, f"{path}.from").node
            checked = checked._replace(fill=fill, roles=tuple(it for it in ROLES if it in fill.names()))
        self._claim(name, names, path)
        names[name] = Meaning(kind, in_words(checked.label))
        if where:
            checked = checked._replace(where=self.steady(where, names, f"{path}.where", "yesno").node)
        self.inputs[key].append((checked, kind))
        return declared.field if key in self.rules.actions else None

    def _step(self, key: str, step: schema.StepRule, names: Names, path: str, read: _Read) -> Step:
        """It is added to `names`."""
        self._claim(key, names, f"{path}.{key}")
        node, kind = read(step.formula, names, f"{path}.{key}")
        names[key] = Meaning(kind, in_words(step.label))
        return Step(key, step.label, step.origin, node, step.quiet)

    def _pass_on(self, path: str, results: list[str]) -> None:
        """Each `step.key` among the results is a quiet step, called what the step's own result is."""
        for result in results:
            names, key = self.names[path], result.rpartition(".")[2]
            self._claim(key, names, f"{path}.results")
            node, kind = self.read(result, names, f"{path}.results")
            names[key] = Meaning(kind, node.label)
            self.steps[path].append(Step(key, label_of(node.label), None, node, quiet=True))

    def _claim(self, name: str, names: Names, path: str) -> None:
        if name in names:
            self.fault(path, f"{quoted(name)} is already a name here.", "Call it something else.")
        elif not is_usable_name(name):
            fix = "Use letters, digits and _, like max_range."
            self.fault(path, f"{quoted(name)} cannot be a name.", fix)

    def _fields(self, table: str) -> dict[str, schema.Column]:
        fight = self.rules.fight
        return fields_of(fight) if fight and table in (FOES, party_of(self.rules)) else {}

    def setting(self, key: str) -> Meaning:
        return meaning_of(self.rules.settings[known("setting", key, self.rules.settings)])

    def table(self, key: str) -> Meaning:
        title = self.rules.tables[known("table", key, self.rules.tables)].title
        return Meaning(Kind("list", item=Kind("row", (key,))), title)

    def assumption(self, key: str) -> None:
        known("assumption", key, self.rules.assumptions)

    def field(self, owner: Kind, key: str) -> Meaning:
        if owner.name == "any":
            return Meaning(ANY, key.replace("_", " "))
        if owner.name == "record":
            return self._result(owner.of[0], key)
        if owner.name == "pair" and self.rules.fight:
            between = {name: meaning_of(track) for name, track in self.rules.fight.between.items()}
            between["engaged"] = Meaning(YESNO, "engaged")
            return between[known("track between fighters called", key, between)]
        if owner.name != "row":
            raise refusal("wrong-kind", f"{owner} has no {quoted(key)}.", "Correct the formula.")
        if key == "parts":
            return Meaning(Kind("list", item=owner), "rows")
        found = [self._cell(table, key) for table in owner.of if table in self.rules.tables]
        kind = reduce(lambda a, b: kinds.merge(a, b, f"The column {key}"), [it.kind for it in found], ANY)
        return Meaning(kind, found[0].label if found else key)

    def _cell(self, table: str, key: str) -> Meaning:
        declared = self.rules.tables[table]
        if column := declared.columns.get(key) or self._fields(table).get(key):
            return meaning_of(column)
        known(f"column of {table} called", key, [*declared.columns, *declared.derived])
        return self.table_names(table).get(key) or Meaning(ANY, in_words(declared.derived[key].label))

    def _result(self, procedure: str, key: str) -> Meaning:
        known(f"result of {procedure} called", key, self.results(procedure))
        return self.procedure_names(procedure).get(key) or Meaning(ANY, key.replace("_", " "))

    def signature(self, key: str) -> Signature:
        self.procedure_names(known("action or formula", key, self._callable))
        last = None if self.gives_record(key) else self._result(key, self.results(key)[0])
        gives = last.kind if last else Kind("record", (key,))
        return Signature(self.inputs[key], Meaning(gives, in_words(self.procedures[key].title)))
