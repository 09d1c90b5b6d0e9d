"""What a fight asks of its game's formulas, each remembered for a row or a pair of rows."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial

from armsbook.fight.lineup import UNMET, Lineup
from armsbook.fight.recall import Ask, Leaf, Probe, Recall, Tree
from armsbook.fight.state import Fight, Fighter
from armsbook.language.dice import Source
from armsbook.language.evaluate import Names
from armsbook.language.fight_rules import Move
from armsbook.language.inputs import read_inputs
from armsbook.language.needs import kept_for_fights
from armsbook.language.operators import holds, number
from armsbook.language.program import Node
from armsbook.language.values import Record, Row, Value
from armsbook.problems import Refusal, refusal

_FIRST, _SECOND = "first", "second"
# Gives a Leaf whose `value` is the answer.
Question = Callable[[Fighter, Fighter | None], Leaf]


@dataclass(eq=False, slots=True)
class ReadyMove:
    """A legal move with its options chosen."""

    move: Move
    # Rolls it. The answer is each change, as how, owner, track and amount.
    changes: Question


class Questions:
    def __init__(self, lineup: Lineup, fight: Fight, source: Source) -> None:
        self.rules, self.fight = lineup.rules, fight
        self.tracks = {track.input.key: track for track in self.rules.tracks}
        self.between = {track.input.key: track for track in self.rules.between}
        moving = {*self.tracks, *UNMET, "round"}
        changing = {*moving, *self.between, "name", "side", "engaged", "segment", "fighters"}
        self.recall = Recall(lineup.program, kept_for_fights(lineup.program, self.rules), source, changing)
        # The order of play is the same in every round, whatever happens.
        ranking = lineup.program.reached([self.rules.acts, *self.rules.order])
        self.fixed_order = not any(it.op in ("name", "field") and it.data in moving for it in ranking)

        self._time: Names = {
            "round": Probe(lambda one, other: fight.round),
            "segment": Probe(lambda one, other: fight.segment),
        }
        self._engaged = Probe(lambda one, other: other in fight.engaged(one))
        self._joined = Probe(lambda one, other: fight.joined)
        self._pairs: Names = {"pair": self._pair(_FIRST), "reverse": self._pair(_SECOND)}
        self._everyone = Probe(self._standing, meaning=self._rows_of)
        self._row, self._plan = cache(self._row_of), cache(self._plan_of)

        self.is_out = self._remembered(lambda row, _: holds(self._ask(self.rules.out, row)))
        self.rank = self._remembered(self._rank)
        self.waits = self._remembered(partial(self._holds, self.rules.waits_for, as_stood=True))
        self.may_engage = self._remembered(partial(self._holds, self.rules.may_engage))
        self.choice = self._remembered(self._choice)
        self.if_legal = {it.key: self._remembered(partial(self._if_legal, it)) for it in self.rules.moves}
        self.anyway = {it.key: self._remembered(partial(self._planned, it)) for it in self.rules.moves}

    def _remembered(self, work: Callable[[Row, Row | None], Value]) -> "Remembered":
        return Remembered(lambda row, other: Tree(self.recall, partial(work, row, other)).follow)

    def _ask(self, node: Node, row: Row, other: Row | None = None, as_stood: bool = False) -> Value:
        names = {**self._time, "fighter": self._row(row, _FIRST, as_stood)}
        if other:
            names |= {**self._pairs, "other": self._row(other, _SECOND, as_stood)}
        return self.recall.value(node, names)

    def _holds(self, node: Node | None, row: Row, other: Row | None, as_stood: bool = False) -> bool:
        return node is not None and holds(self._ask(node, row, other, as_stood))

    def _rank(self, row: Row, _: Row | None) -> Value:
        """None if they do not act in this segment."""
        if not self._holds(self.rules.acts, row, None, as_stood=True):
            return None
        return tuple(number(self._ask(node, row, as_stood=True)) for node in self.rules.order)

    def _choice(self, row: Row, target: Row | None) -> ReadyMove | None:
        """The first legal move that is forced, or else plain."""
        moves = [move for move in self.rules.moves if move.at in ("turn", "any time")]
        forced, plain = [it for it in moves if it.forced], [it for it in moves if it.plain]
        aimed = [it for it in plain if target and it.target in ("melee", "ranged")]
        for move in (*forced, *aimed, *(it for it in plain if it.target == "none")):
            if move.at == "any time" and self.recall.learn(_IS_OUT):
                continue
            if move.target != "none" and not self._within_reach(move, row, target):
                continue
            if plan := self._if_legal(move, row, None if move.target == "none" else target):
                return plan
        return None

    def _within_reach(self, move: Move, row: Row, target: Row | None) -> bool:
        node = self.rules.may_engage
        if self.rules.simultaneous and self.recall.learn(self._joined):
            return bool(self.recall.learn(self._engaged if move.target == "melee" else _IS_FREE))
        if move.target != "melee" or (node.op == "value" and node.data):
            return True
        return self.recall.learn(self._engaged) or self._holds(node, row, target)

    def _if_legal(self, move: Move, row: Row, target: Row | None) -> ReadyMove | None:
        legal = holds(self.recall.value(move.legal, self._given(row, target)))
        return self._planned(move, row, target) if legal else None

    def _planned(self, move: Move, row: Row, target: Row | None) -> ReadyMove:
        procedure = self.recall.program.procedures[move.procedure]
        try:
            chosen = read_inputs(procedure, {}, self.recall, self._given(row, target))
        except Refusal as refused:
            if (first := refused.problems[0]).code != "missing-input":
                raise
            fix = "A forecast has nobody to ask. Give it a usual answer, or a column of the Party and Foes."
            raise refusal(first.code, first.message, fix) from None
        return self._plan(move.key, tuple(chosen.items()))

    def _plan_of(self, key: str, chosen: tuple[tuple[str, Value], ...]) -> ReadyMove:
        move, value = next(it for it in self.rules.moves if it.key == key), self.recall.value
        procedure, given = self.recall.program.procedures[move.procedure], dict(chosen)
        effects = [effect for effect in move.effects if effect.changes]

        def changes() -> Value:
            names = self.recall.perform(procedure, given, self.recall.run)
            happen = [it for effect in effects if holds(value(effect.when, names)) for it in effect.changes]
            return tuple([(it.how, it.owner, it.track, value(it.value, names)) for it in happen])

        return ReadyMove(move, Tree(self.recall, changes).follow)

    def _given(self, row: Row, target: Row | None) -> Names:
        return {
            "attacker": self._row(row, _FIRST, True),
            "target": target and self._row(target, _SECOND, False),
            **(self._pairs if target else dict.fromkeys(self._pairs)),
            **self._time,
            "fighters": self._everyone,
        }

    def _row_of(self, row: Row, whose: str | Fighter, as_stood: bool) -> Row:
        """A fighter as formulas see them, with a probe for all that changes."""
        fight = self.fight
        readers: dict[str, Callable[[Fighter], Value]] = {
            "name": lambda fighter: fighter.name,
            "side": lambda fighter: fighter.side,
            "acted": lambda fighter: fighter.acted,
            "facing": lambda fighter: fighter.facing and fighter.facing.name,
            "opponents": lambda fighter: len(fight.engaged(fighter)),
            "attackers": lambda fighter: sum(
                it.facing is fighter and not it.apart for it in fight.engaged(fighter)
            ),
            "melee_size": fight.melee_size,
        }
        asks = {key: _of(whose, read) for key, read in readers.items()}
        asks |= {key: _track_of(whose, key, as_stood) for key in self.tracks}
        return Row(row.table, row.values | {key: Probe(ask) for key, ask in asks.items()})

    def _pair(self, first: str) -> Record:
        def towards(key: str, default: Value) -> Probe:
            if first == _FIRST:
                return Probe(lambda one, other: one.towards[key].get(other, default))
            return Probe(lambda one, other: other.towards[key].get(one, default))

        probes = [towards(key, track.input.default) for key, track in self.between.items()]
        return Record((*self.between, "engaged"), (*probes, self._engaged))

    def _standing(self, one: Fighter, other: Fighter | None) -> Value:
        itself = one if one.stood is None else None
        falling = self.fight.falling
        return itself, other, tuple([it for it in self.fight.fighters if not it.out and it not in falling])

    def _rows_of(self, answer: Value) -> tuple[Row, ...]:
        """The attacker and the target are the very rows that the move knows by those names."""
        one, other, standing = answer
        roles = {other: (_SECOND, False), one: (_FIRST, True)}
        return tuple(self._row(fighter.row, *roles.get(fighter, (fighter, False))) for fighter in standing)


class Remembered(dict[Value, Question]):
    """A question for each fighter, or each two. Copies of one row share theirs."""

    def __init__(self, make: Callable[[Row, Row | None], Question]) -> None:
        self._make = cache(make)

    def __missing__(self, fighters: Fighter | tuple[Fighter, Fighter | None]) -> Question:
        one, other = fighters if isinstance(fighters, tuple) else (fighters, None)
        self[fighters] = question = self._make(one.row, other.row if other else None)
        return question


_IS_OUT = Probe(lambda one, other: one.out)
_IS_FREE = Probe(lambda one, other: one.apart or not one.facing)


def _of(whose: str | Fighter, read: Callable[[Fighter], Value]) -> Ask:
    if isinstance(whose, Fighter):
        return lambda one, other: read(whose)
    return (lambda one, other: read(one)) if whose == _FIRST else (lambda one, other: read(other))


def _track_of(whose: str | Fighter, key: str, as_stood: bool) -> Ask:
    if isinstance(whose, Fighter):
        return lambda one, other: whose.tracks[key]
    if whose == _FIRST:
        return (lambda one, other: one.seen[key]) if as_stood else (lambda one, other: one.tracks[key])
    return (lambda one, other: other.seen[key]) if as_stood else (lambda one, other: other.tracks[key])
