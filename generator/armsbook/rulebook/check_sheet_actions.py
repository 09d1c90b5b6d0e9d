"""Checks a roll of the Rolls sheet, whose formulas are in Excel's syntax, and gives it as an action."""

from armsbook.language.excel.functions import Compiled, compile_formula
from armsbook.language.excel.scope import Scope, Uses, names_in
from armsbook.language.kinds import ANY, NUMBER, YESNO, Kind
from armsbook.language.parse import Meaning
from armsbook.language.program import Input, Node, Procedure, Program, Step, constant, named
from armsbook.language.values import show
from armsbook.problems import Refusal, Report, refusal
from armsbook.rulebook import schema
from armsbook.rulebook.check import Written
from armsbook.rulebook.inputs import ROLES, input_of
from armsbook.rulebook.sheet_fighters import Roles
from armsbook.rulebook.vocabulary import kind_of
from armsbook.words import fold, new_key

_Row = schema.SheetInput | schema.SheetStep
_rolls = Program().rolls


class ActionChecker:
    def __init__(self, key: str, title: str, rows: dict[str, _Row], roles: Roles, report: Report) -> None:
        """A formula may use whatever is in the `rows` above it."""
        self.key, self.title, self.rows, self.roles = key, title, rows, roles
        self.known: dict[str, Meaning] = {}
        self.inputs: dict[str, Input] = {}
        self.steps: list[Step] = []
        faulty: set[str] = set()
        for name, row in rows.items():
            kind, is_step = ANY, isinstance(row, schema.SheetStep)
            try:
                if isinstance(row, schema.SheetStep):
                    kind = self._step(name, row)
                elif row.kind:
                    kind = kind_of(row.kind, row.table, row.choices)
                    self.inputs[name] = self._input(name, row)
            except Refusal as refused:
                # One slip gets one message, however many steps rest on it.
                if not faulty & set(map(fold, names_in(_formula_of(row)))):
                    report.add(refused, row.cell)
                faulty.add(fold(row.label))
            faulty |= set() if is_step or name in self.inputs else {fold(row.label)}
            self.known[name] = Meaning(kind, row.label)

    def procedure(self, help: str) -> Procedure:
        keys = tuple(step.key for step in self.steps)
        return Procedure(
            self.key,
            self.title,
            tuple(self.inputs.values()),
            tuple(self.steps),
            keys,
            outcome=named("say") if "say" in keys else None,
            chance=self._chance(),
            help=help or (self.rows["say"].help if "say" in keys else ""),
        )

    def _chance(self) -> str | None:
        """Hit or Success, or else the last yes or no that rests on dice, or else the last such number."""
        rolled: list[str] = []
        for step in self.steps:
            rolled += [step.key] * bool(_rolls(step.node) or step.node.names() & {*rolled})
        of_kind = [key for it in (YESNO, NUMBER) for key in reversed(rolled) if self.known[key].kind == it]
        return next((key for key in ("hit", "success", *of_kind) if key in rolled), None)

    def _compile(self, row: _Row, known: dict[str, Meaning], called: str) -> Compiled:
        later = tuple(it.label for key, it in self.rows.items() if key not in self.known)
        scope = Scope(known, called, self.roles.settings, self.roles.scope, None, later)
        compiled = compile_formula(_formula_of(row), scope)
        self._note(row, self.roles.settled(compiled.uses))
        return compiled

    def _note(self, row: _Row, uses: Uses) -> None:
        self.roles.formulas.written.append(Written(row.cell, row.label, None, self.key, uses))

    def _step(self, key: str, step: schema.SheetStep) -> Kind:
        if not step.formula:
            fix = "Type a Formula, or say under Ask what to ask for."
            raise refusal("missing-value", "This step has no Ask and no Formula.", fix)
        node, kind, _ = self._compile(step, self.roles.names | self.known, f"a step of {self.title}")
        self.steps.append(Step(key, step.label, step.origin, self._from_inputs(node), step.quiet))
        return kind

    def _input(self, key: str, declared: schema.SheetInput) -> Input:
        asked = input_of(key, declared, self.roles.rules, {})[0]
        if declared.field:
            node, uses = self.roles.cell(*declared.field.split("."))
            self._note(declared, uses)
            return self._filled(asked, node)
        if not declared.fill:
            return asked
        known = {key: self.known[key] for key in self.known if key in self.inputs} | self.roles.names
        node = self._compile(declared, known, "an earlier question").node
        if _rolls(node):
            fix = "Clear the Ask cell, and this is a step that rolls."
            raise refusal("bad-formula", "The usual answer to a question cannot roll dice.", fix)
        if node.op == "value":
            return asked._replace(required=False, default=show(node.data) or asked.default)
        return self._filled(asked, node)

    def _filled(self, asked: Input, node: Node) -> Input:
        node = node.args[0] if node.op == "either" else node
        if asked.kind in ("number", "whole"):
            if node.op == "field" and node.args[0].data in ROLES:
                self.roles.counted.add(node.data)
            node = Node("either", (node, constant(0)))
        return asked._replace(fill=node, roles=tuple(role for role in ROLES if role in node.names()))

    def _from_inputs(self, node: Node) -> Node:
        """Each use of a fighter becomes a question that they answer, so the roll also works with nobody."""
        owner = node.args[0] if node.op == "field" else node
        if owner.op == "name" and owner.data in self.roles.names and owner.data not in self.known:
            asked = self._field_input(owner.data, node.data if node.op == "field" else "name")
            return Node("name", (), asked.key, asked.label)
        return node._replace(args=tuple(map(self._from_inputs, node.args)))

    def _field_input(self, role: str, key: str) -> Input:
        (kind, label), node = self.roles.columns[key], self.roles.cell(role, key)[0]
        label = f"{role.title()}'s {label}" if role == "target" or key == "name" else label
        sort = kind.name if kind.name in ("number", "yesno", "dice", "row") else "text"
        asked = Input(new_key(f"{role} {key}", {*self.rows, *self.inputs}), label, sort)
        if sort == "dice":
            asked = asked._replace(tags=self.roles.tags, brackets=True)
        elif key == "name":
            asked = asked._replace(default=role.title(), rare=True)
        asked = asked._replace(tables=kind.of if sort == "row" else (), required=kind == NUMBER)
        asked = self._filled(asked, node)
        same = (it for it in self.inputs.values() if (it.fill, it.kind) == (asked.fill, asked.kind))
        return next(same, None) or self.inputs.setdefault(asked.key, asked)


def _formula_of(row: _Row) -> str:
    return row.formula if isinstance(row, schema.SheetStep) else row.fill or ""
