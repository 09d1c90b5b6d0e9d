"""Plays a line-up to its end by plain tactics, again and again, with no story.

The same dice give the same fight as the browser's engine, in templates/site/assets/fight.
"""

from typing import NamedTuple

from armsbook.fight.encounters import SIDES
from armsbook.fight.lineup import Lineup
from armsbook.fight.questions import Questions, ReadyMove
from armsbook.fight.state import Fight, Fighter
from armsbook.language.dice import Source
from armsbook.language.operators import add, holds, subtract
from armsbook.language.values import Value
from armsbook.problems import refusal

MOST_ROUNDS = 100
# For each fighter in each segment. Rules that allow more never let a turn end.
_MOST_EVENTS = 50
# Past this, what was remembered is dropped: a handful of dice can fall in more ways than memory holds.
_MOST_BRANCHES = 300_000
# What working a formula out costs, in moves that were remembered.
_WORKING_OUT = 2
_CHANGED = {"gain": add, "lose": subtract}
_Ranks = dict[Fighter, Value]


class Ending(NamedTuple):
    # A side, `draw` if both fell, or None if time ran out.
    winner: str | None
    rounds: int
    fallen: tuple[str, ...]


class Engine:
    def __init__(self, lineup: Lineup, source: Source) -> None:
        self.lineup, self.rules, self.source = lineup, lineup.rules, source
        self.fight = Fight(lineup)
        self.ask = Questions(lineup, self.fight, source)
        self._lasting = {
            span: (
                [key for key, track in self.ask.tracks.items() if track.lasts == span],
                [(key, track.shared) for key, track in self.ask.between.items() if track.lasts == span],
            )
            for span in ("turn", "round")
        }
        self._round_end = [move.key for move in self.rules.moves if move.at == "round end"]
        self._all_in_reach = self.rules.may_engage.op == "value" and self.rules.may_engage.data
        self._schedule: dict[int, _Ranks] = {}
        self._ranks: _Ranks = {}
        self._against: dict[str, list[Fighter]] = {}
        self._idle: list[Fighter] = []
        self._due: list[Fighter] = []
        self._winner: str | None = None
        self._events = 0

    @property
    def work(self) -> int:
        """Grows about as the time spent does, and is the same on every machine."""
        return self._events + _WORKING_OUT * self.ask.recall.worked

    def play(self) -> Ending:
        fight = self.fight
        if self.ask.recall.size > _MOST_BRANCHES:
            self._events, self.ask = self.work, Questions(self.lineup, fight, self.source)
        fight.reset()
        self._due = [fighter for fighter in fight.fighters if fighter.due]
        waiting, allowed = self._settle(), _MOST_EVENTS * self.rules.segments * len(fight.fighters)
        first = counted = fight.round
        limit = self._events + allowed
        while waiting and fight.round < first + MOST_ROUNDS:
            self._events += 1
            if fight.round != counted:
                counted, limit = fight.round, self._events + allowed
            elif self._events > limit:
                fix = "See that each plain or forced move takes the fighter's turn."
                raise refusal("endless-round", "A round of this fight never ends.", fix)
            if not (self._idle and not fight.joined and self._pick_opponent()):
                self._take_turn(waiting)
            waiting = self._settle()
        rounds = min(fight.round - first + 1, MOST_ROUNDS) if self._winner else MOST_ROUNDS
        return Ending(
            self._winner, rounds, tuple([fighter.name for fighter in fight.fighters if fighter.out])
        )

    def _settle(self) -> list[Fighter]:
        """Those who have yet to act, by rank. Nobody once the fight is over."""
        fight = self.fight
        # Two empty rounds show that nobody will ever act.
        for _ in range(2 * self.rules.segments + 2):
            if fight.stirred:
                self._find_opponents()
            if self._winner:
                break
            if self._due:
                return self._due
            if (ranks := self._schedule.get(fight.segment)) is None:
                ranks = self._rank()
            self._ranks = ranks
            if ranks and (waiting := [fighter for fighter in ranks if fighter.active and not fighter.acted]):
                return waiting
            if not fight.falling:
                self._next_segment()
            while fight.falling:
                fight.put_out(fight.falling.pop())
        return []

    def _rank(self) -> _Ranks:
        fixed, rank = self.ask.fixed_order, self.ask.rank
        fighters = [
            fighter for fighter in self.fight.fighters if fixed or (fighter.active and not fighter.acted)
        ]
        found = [
            (fighter, it) for fighter in fighters if (it := rank[fighter](fighter, None).value) is not None
        ]
        ranks = dict(sorted(found, key=lambda it: it[1], reverse=True))
        if fixed:
            self._schedule[self.fight.segment] = ranks
        return ranks

    def _find_opponents(self) -> None:
        fight, fighters = self.fight, self.fight.fighters
        against = self._against = {
            side: [fighter for fighter in fighters if fighter.side != side and not fighter.out]
            for side in SIDES
        }
        for fighter in fighters:
            if fighter.out and fighter.active and not against[fighter.side]:
                fight.let_go(fighter)
            if fighter.facing and (fighter.facing.out or not fighter.active):
                fight.face(fighter, None)
        fight.stirred, self._idle = False, []
        for fighter in [
            fighter for fighter in fighters if fighter.active and not fighter.facing and not fighter.apart
        ]:
            left = against[fighter.side]
            if len(left) == 1 and not fight.joined and self._may_engage(fighter, left[0]):
                fight.face(fighter, left[0])
            else:
                self._idle.append(fighter)
                fight.stirred = fight.stirred or len(left) == 1
        sides = {fighter.side for fighter in fighters if fighter.active}
        self._winner = None if len(sides) > 1 else next(iter(sides), "draw")

    def _may_engage(self, fighter: Fighter, other: Fighter) -> bool:
        if self._all_in_reach or other in self.fight.engaged(fighter):
            return True
        return bool(self.ask.may_engage[fighter, other](fighter, other).value)

    def _pick_opponent(self) -> bool:
        for fighter in self._idle:
            near = self._against[fighter.side]
            if not self._all_in_reach:
                near = [other for other in near if self._may_engage(fighter, other)]
            if near:
                self.fight.face(fighter, self._least_beset(near))
                self._idle.remove(fighter)
                return True
        return False

    def _least_beset(self, fighters: list[Fighter]) -> Fighter | None:
        faced = [fighter.facing for fighter in self.fight.fighters]
        attackers = list(map(faced.count, fighters))
        fewest = min(attackers, default=0)
        equals = [fighter for at, fighter in enumerate(fighters) if attackers[at] == fewest]
        return equals[self.source(len(equals)) - 1] if len(equals) > 1 else next(iter(equals), None)

    def _take_turn(self, waiting: list[Fighter]) -> None:
        if self._due:
            return self._open(waiting[0])
        fighter, all_wait = waiting[0], False
        if self.rules.waits_for and len(waiting) > 1:
            for fighter in waiting:
                if not self._waits(fighter, waiting):
                    break
            else:
                fighter, all_wait = waiting[0], True
        target = fighter.facing or self._least_beset(self._against[fighter.side])
        if not (plan := self.ask.choice[fighter, target](fighter, target).value):
            self._end_turn(fighter)
            return self._take_stock(fighter, later=self.rules.simultaneous)
        if not target or plan.move.target == "none":
            return self._make(plan, fighter, None)
        tied = self._ranks.get(target) == self._ranks[fighter] and target in waiting
        return self._make(plan, fighter, target, tied and (all_wait or not self._waits(target, waiting)))

    def _open(self, fighter: Fighter) -> None:
        if not fighter.facing:
            # The tactics look for a target before they see that none is needed, which may take a die.
            self._least_beset(self._against[fighter.side])
        plan = self.ask.anyway[fighter.due[0]][fighter](fighter, None).value
        fighter.due = fighter.due[1:]
        self._due = [other for other in self._due if other.due]
        self._make(plan, fighter, None)

    def _waits(self, fighter: Fighter, waiting: list[Fighter]) -> bool:
        for other in self.fight.engaged(fighter):
            if other in waiting and self.ask.waits[fighter, other](fighter, other).value:
                return True
        return False

    def _make(
        self, plan: ReadyMove, fighter: Fighter, target: Fighter | None, together: bool = False
    ) -> None:
        """`together` if the target has the turn too."""
        fight, move = self.fight, plan.move
        engaged = fight.engaged(fighter) if move.then else ()
        if target and move.target in ("melee", "ranged"):
            apart = move.target == "ranged"
            if fighter.facing is not target or fighter.apart != apart:
                fighter.facing, fighter.apart = target, apart
                fight.stir()
            if not (apart or target.facing or target.apart):
                target.facing = fighter
                fight.stir()
            if self.rules.simultaneous and not apart:
                fight.joined = True
        changes = plan.changes(fighter, target).value
        if move.at == "turn":
            if together and target and target.stood is None:
                target.stood = target.seen = dict(target.tracks)
            self._end_turn(fighter)
        self._change(changes, fighter, target or fighter)
        self._take_stock(fighter, target, later=self.rules.simultaneous and move.at != "round end")
        for other in engaged:
            if following := self.ask.if_legal[move.then or ""][fighter, other](fighter, other).value:
                self._make(following, fighter, other)

    def _change(self, changes: Value, fighter: Fighter, target: Fighter) -> None:
        for how, owner, key, amount in changes:
            if owner == "pair" or owner == "reverse":
                one, other = (fighter, target) if owner == "pair" else (target, fighter)
                track, towards = self.ask.between[key], one.towards[key]
                if how != "set":
                    amount = _CHANGED[how](towards.get(other, track.input.default), amount)
                towards[other] = amount
                if track.shared:
                    other.towards[key][one] = amount
                continue
            one = fighter if owner == "attacker" else target
            if key == "acted":
                one.acted = holds(amount)
                self.fight.let_go(one)
                continue
            one.tracks[key] = amount if how == "set" else _CHANGED[how](one.tracks[key], amount)
            if one.stood and one is fighter:
                one.stood[key] = amount if how == "set" else _CHANGED[how](one.stood[key], amount)

    def _take_stock(self, fighter: Fighter, other: Fighter | None = None, later: bool = False) -> None:
        """Whoever is out stays out."""
        is_out, fell = self.ask.is_out, self.fight.falling.append if later else self.fight.put_out
        falls = not fighter.out and is_out[fighter](fighter, None).value
        if other and not other.out and is_out[other](other, None).value:
            fell(other)
        if falls:
            fell(fighter)

    def _end_turn(self, fighter: Fighter) -> None:
        self._expire(fighter, "turn")
        fighter.acted = True
        if fighter.stood is not None:
            self.fight.let_go(fighter)

    def _expire(self, fighter: Fighter, span: str) -> None:
        (own, between), tracks = self._lasting[span], fighter.tracks
        for key in own:
            if fighter.seen[key] == tracks[key]:
                tracks[key] = fighter.row.values[key]
        for key, shared in between:
            if shared:
                for other in fighter.towards[key]:
                    other.towards[key].pop(fighter, None)
            fighter.towards[key].clear()

    def _next_segment(self) -> None:
        fight, ask = self.fight, self.ask
        if fight.joined:
            fight.joined, fight.stirred = False, True
        for fighter in fight.fighters:
            fighter.acted = False
            if fighter.stood is not None:
                fight.let_go(fighter)
        if fight.segment < self.rules.segments:
            fight.segment += 1
            return
        for key in self._round_end:
            for fighter in fight.fighters:
                if plan := ask.if_legal[key][fighter](fighter, None).value:
                    self._make(plan, fighter, None)
        if any(self._lasting["round"]):
            for fighter in fight.fighters:
                self._expire(fighter, "round")
        for fighter in [it for it in fight.fighters if not it.out and ask.is_out[it](it, None).value]:
            fight.put_out(fighter)
        fight.round, fight.segment = fight.round + 1, 1
