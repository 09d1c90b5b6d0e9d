"""Checks the formulas that a table declares: its checks, filters, taps, cards and fills."""

from armsbook.language.kinds import ANY, DICE
from armsbook.language.parse import Meaning, Typed, each_formula, template_formula
from armsbook.language.program import Node
from armsbook.rulebook import schema
from armsbook.rulebook.check_filters import check_filters
from armsbook.rulebook.vocabulary import Names, RuleVocabulary


class TableChecker:
    def __init__(self, key: str, words: RuleVocabulary, nodes: dict[tuple[str, str], Node]) -> None:
        """`nodes` gains each formula, by the table's key and its text."""
        self.key, self.words, self.nodes = key, words, nodes
        self.path, self.table, self.names = f"tables.{key}", words.rules.tables[key], words.table_names(key)

    def check(self) -> None:
        table, path, audit = self.table, self.path, self.table.audit
        sorted_by = [name for column, worth in table.sort_by.items() for name in (column, *worth)]
        for name in table.show + sorted_by + ([audit.derived, audit.in_force] if audit else []):
            self.words.expect(name, [*table.columns, *table.derived], "column", path)
        for index, check in enumerate(table.checks):
            self._read(check.when, self.names, f"{path}.checks.{index}.when", "yesno")
            for text in (check.message, check.fix):
                self._read(template_formula(text), self.names, f"{path}.checks.{index}")
        check_filters(self.key, self.words, self._read)
        self._tap(table.tap, self.names, f"{path}.tap")
        for index, card in enumerate(table.cards or []):
            self._card(card, f"{path}.cards.{index}")

    def fills(self, role: str) -> dict[str, Node]:
        path, fills, words = f"{self.path}.fills.{role}", self.table.fills[role], self.words
        inputs = [(key, it.key) for key in words.rules.actions for it, _ in words.inputs[key]]
        known = [name for action, key in inputs for name in (key, f"{action}.{key}")]
        for target in fills:
            words.expect(target, known, "input", path)
        return {key: self._read(text, self.names, f"{path}.{key}").node for key, text in fills.items()}

    def _read(self, text: str, names: Names, path: str, wanted: str = "any") -> Typed:
        typed = self.words.steady(text, names, path, wanted)
        self.nodes[self.key, text] = typed.node
        return typed

    def _tap(self, tap: schema.TapRule | None, names: Names, path: str) -> None:
        if tap and self.words.expect(tap.action, self.words.rules.actions, "action", path):
            inputs = [it.key for it, _ in self.words.inputs[tap.action]]
            for name in ("dice", *tap.inputs):
                self.words.expect(name, inputs, f"input of {tap.action} called", path)
            for name, text in tap.inputs.items():
                self._read(text, {**names, "dice": Meaning(DICE, "dice")}, f"{path}.inputs.{name}")

    def _scope(self, part: schema.CardRule | schema.GridRule, names: Names, path: str) -> Names:
        """The names inside a card or grid: those outside it, then its `each` and its `let`."""
        names = dict(names)
        if part.each:
            name, text = each_formula(part.each)
            names[name] = Meaning(self._read(text, names, f"{path}.each").kind.item or ANY, name)
        for name, text in part.let.items():
            names[name] = Meaning(self._read(text, names, f"{path}.let.{name}").kind, name)
        return names

    def _card(self, card: schema.CardRule, path: str) -> None:
        names = self._scope(card, self.names, path)
        for text in (card.title, card.subtitle, *card.text, *(grid.title for grid in card.grids)):
            self._read(template_formula(text), names, path)
        for part, fields in (("stats", card.stats), ("facts", card.facts), ("boxes", card.boxes)):
            for label, text in fields.items():
                self._read(text, names, f"{path}.{part}.{label}", "list" if part == "boxes" else "any")
        self._tap(card.tap, names, f"{path}.tap")
        for index, grid in enumerate(card.grids):
            inside = self._scope(grid, names, at := f"{path}.grids.{index}")
            self._read(grid.strong, inside, f"{at}.strong", "yesno")
            for label, text in grid.columns.items():
                self._read(text, inside, f"{at}.columns.{label}")
