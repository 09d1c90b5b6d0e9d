"""A weapon, for a wielder, against a target: the average of each harm."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from typing import NamedTuple

from armsbook.balance.averages import Average, Figures, averages, resting_on
from armsbook.balance.cast import Side, name_of, quiet_step, targets_of, wielders_of
from armsbook.balance.from_sheets import balances_from_sheets, carrying
from armsbook.game.model import Game
from armsbook.language.evaluate import Evaluator, Names
from armsbook.language.operators import holds, listed
from armsbook.language.program import Node, Program, Step, named
from armsbook.language.values import Row, Value, show
from armsbook.problems import Place, Refusal
from armsbook.rulebook.check_balance import BalanceRules, Trait


class Use(NamedTuple):
    """One head of a weapon, used in one way."""

    row: Row
    name: str
    way: str


class Attack(NamedTuple):
    """One use of a weapon by one wielder."""

    # Attacks with the same figures for the dice are of one kind, and are weighed once.
    kind: int
    traits: tuple[Value, ...]


def balances_of(game: Game) -> list[BalanceRules]:
    """Those that have any weapons."""
    found = game.formulas.balances or balances_from_sheets(game)
    return [_with_own_traits(game, it) for it in found if game.all_tables[it.weapons].rows]


def _with_own_traits(game: Game, rules: BalanceRules) -> BalanceRules:
    table, look = game.all_tables[rules.weapons], game.look.of(rules.weapons)
    own = [
        Trait(table.heading(key).label, wanted, Node("field", (named("weapon"),), key))
        for wanted, keys in (("more", look.more), ("less", look.less))
        for key in keys
    ]
    return rules._replace(traits=(*(rules.traits or ()), *own)) if own else rules


def _with_figures_apart(program: Program, rules: BalanceRules) -> BalanceRules:
    """The dice are given cells and not whole rows, so that rows which are alike in those share one answer."""
    attack, guard, rolls = list(rules.attack), list(rules.guard), list[Step]()
    sides = dict.fromkeys(["attacker", "weapon", "way"], attack) | dict.fromkeys(["target", "armour"], guard)

    def side_of(node: Node) -> list[Step] | None:
        homes = [sides.get(name) for name in node.names()] or [attack]
        return homes[0] if all(it is homes[0] for it in homes) and not program.rolls(node) else None

    def apart(node: Node) -> Node:
        owner = node
        while owner.op == "field":
            owner = owner.args[0]
        if owner is not node and owner.op == "name" and (side := side_of(node)) is not None:
            side.append(quiet_step(f"#{len(attack) + len(guard)} {node.data}", node))
            return named(side[-1].key)
        return node if node.op == "each" else node._replace(args=tuple(map(apart, node.args)))

    for step in rules.rolls:
        if (side := side_of(step.node)) is None:
            rolls.append(step._replace(node=apart(step.node)))
            sides.pop(step.key, None)
        else:
            side.append(quiet_step(step.key, step.node))
            sides[step.key] = side
    harms, hit = {label: apart(it) for label, it in rules.harms.items()}, rules.hit and apart(rules.hit)
    return rules._replace(attack=tuple(attack), guard=tuple(guard), rolls=tuple(rolls), harms=harms, hit=hit)


class Scales:
    """Weighs only what it is asked to. A Refusal is at the weapon's row, if one weapon is at fault."""

    def __init__(self, game: Game, declared: BalanceRules) -> None:
        self.game, self._table = game, game.all_tables[declared.weapons]
        self.rules = rules = declared if declared.standard else _with_figures_apart(game.program, declared)
        self._evaluator = evaluator = Evaluator(game.program)
        with self._at(None):
            self.wielders, self.targets = wielders_of(game, declared, evaluator), targets_of(game, declared)
        self.uses = [use for row in self._table.rows if not row.broken for use in self._uses_of(row)]
        # By a fighter's table, the steps that hand them a weapon, where the game's own do not.
        self.arming = {
            key: carrying(game, game.all_tables[key], rules.weapons)
            for key in (game.program.fighters if declared.rolls else ())
        }
        self.reads = resting_on(rules.rolls, [*rules.harms.values(), *filter(None, [rules.hit])])[1]
        self._numbers: dict[Figures, int] = {}
        self._kinds: list[tuple[Row, Names]] = []

    def attacks(self, wielder: Side, uses: Sequence[Use]) -> list[Attack | None]:
        """None where they cannot use it."""
        rules, value, found = self.rules, self._evaluator.value, list[Attack | None]()
        steps = [*self.arming.get(wielder.row.table if wielder.row else "", ()), *rules.attack]
        with self._at(None):
            own = self._worked_out([wielder.given], {})
        for use in uses:
            with self._at(use.row):
                names = self._worked_out(steps, {**own, "weapon": use.row, "way": use.way})
                if not holds(value(rules.usable, names)):
                    found.append(None)
                    continue
                figures = {key: names[key] for key in self.reads if key in names}
                kind = self._numbers.setdefault(tuple(figures.values()), len(self._kinds))
                if kind == len(self._kinds):
                    self._kinds.append((use.row, figures))
                found.append(Attack(kind, tuple(value(it.node, names) for it in rules.traits or ())))
        return found

    def harms(self, kinds: Sequence[int], targets: Sequence[int]) -> dict[int, list[tuple[float, ...]]]:
        """By kind, for each of the targets: the average of each harm, misses included."""
        rules, size = self.rules, len(targets)
        try:
            with self._at(None if kinds[1:] or not kinds else self._kinds[kinds[0]][0]):
                found = self.averaged(list(rules.harms.values()), kinds, targets)
                hits = self.averaged([rules.hit], kinds, targets) if rules.hit and rules.on_a_hit else None
        except Refusal:
            # What came before it is remembered or cheap, so trying each in turn finds the one at fault.
            for kind in kinds if kinds[1:] else ():
                self.harms([kind], targets)
            raise
        means = [
            tuple(it.mean * (hits[at][0].chance if hits else 1) for it in own) for at, own in enumerate(found)
        ]
        return {kind: means[at * size : (at + 1) * size] for at, kind in enumerate(kinds)}

    def averaged(
        self, nodes: list[Node], kinds: Sequence[int], targets: Sequence[int]
    ) -> list[tuple[Average, ...]]:
        cases = [{**self._kinds[kind][1], **self.guards[at]} for kind in kinds for at in targets]
        return averages(self.game.program, self.rules.rolls, nodes, cases)

    @cached_property
    def guards(self) -> list[Names]:
        """The figures that each target gives the dice."""
        with self._at(None):
            found = [self._worked_out([it.given, *self.rules.guard], {}) for it in self.targets]
        return [{key: names[key] for key in self.reads if key in names} for names in found]

    def _uses_of(self, row: Row) -> list[Use]:
        value, names = self._evaluator.value, {"weapon": row}
        with self._at(row):
            ways = listed(value(self.rules.ways, names)) if holds(value(self.rules.where, names)) else ()
        return [Use(row, name_of(self.game, row, show(way)), show(way)) for way in ways]

    def _worked_out(self, steps: Sequence[Step], names: Names) -> Names:
        for step in steps:
            names[step.key] = self._evaluator.value(step.node, names)
        return names

    @contextmanager
    def _at(self, row: Row | None) -> Iterator[None]:
        try:
            yield
        except Refusal as refused:
            place = self._table.place(row) if row else Place(self._table.file, self._table.sheet)
            raise Refusal([refused.problems[0]._replace(place=place)]) from None
