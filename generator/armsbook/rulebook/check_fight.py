"""Checks [fight] and [moves], and gives them in the form that is run."""

from armsbook.language.fight_rules import Change, Effect, FightRules, Move, Track
from armsbook.language.kinds import require_comparable
from armsbook.language.program import Node
from armsbook.rulebook import schema
from armsbook.rulebook.fighters import BUILT_IN
from armsbook.rulebook.inputs import input_like, input_of
from armsbook.rulebook.vocabulary import GIVEN_TO_MOVES, Names, RuleVocabulary, given, meaning_of

_TIME = ("round", "segment")
_ONE = (*_TIME, "fighter")
_TWO = (*_ONE, "other", "pair", "reverse")


class FightChecker:
    def __init__(self, words: RuleVocabulary, fight: schema.FightRule) -> None:
        self.words, self.fight = words, fight

    def rules(self) -> FightRules:
        fight, one = self.fight, given(_ONE)
        moves = tuple(self.move(key, move) for key, move in self.words.rules.moves.items())
        if fight.first_segment > fight.segments:
            self.words.fault("fight.first_segment", "A round has fewer segments than that.", "Lower it.")
        return FightRules(
            tuple(self._track(f"fight.tracks.{key}", key, it) for key, it in fight.tracks.items()),
            tuple(self._track(f"fight.between.{key}", key, it) for key, it in fight.between.items()),
            moves,
            self._read(fight.out, one, "fight.out", "yesno"),
            self._read(fight.clock, given(_TIME), "fight.clock"),
            self._read(fight.acts, one, "fight.acts", "yesno"),
            tuple(self._read(text, one, "fight.order", "number") for text in fight.order),
            self._read(fight.may_engage, given(_TWO), "fight.may_engage", "yesno"),
            tuple(self._read(text, one, "fight.conditions", "text") for text in fight.conditions),
            tuple((key, self._read(it, one, f"fight.numbers.{key}")) for key, it in fight.numbers.items()),
            fight.segments,
            fight.first_segment,
            any("fighters" in node.names() for move in moves for node in self._nodes(move)),
            self._read(fight.waits_for, given(_TWO), "fight.waits_for", "yesno") if fight.waits_for else None,
            simultaneous=fight.simultaneous,
        )

    def _read(self, text: str, names: Names, path: str, wanted: str = "any") -> Node:
        return self.words.steady(text, names, path, wanted).node

    def _nodes(self, move: Move) -> list[Node]:
        nodes = [move.legal, *(step.node for step in self.words.steps[move.procedure])]
        nodes += [node for it, _ in self.words.inputs[move.procedure] for node in (it.where, it.fill) if node]
        for effect in move.effects:
            nodes += [effect.when, *(change.value for change in effect.changes), *filter(None, [effect.say])]
        return nodes

    def _track(self, path: str, key: str, track: schema.TrackRule) -> Track:
        declared = input_of(key, input_like(track), self.words.rules, {})[0]
        if track.start and path.startswith("fight.between"):
            self.words.fault(path, "What is between two fighters has no `start`.", "Give it a `default`.")
        worst, boxes = (
            self._read(text, given(_ONE), path, wanted) if text else None
            for text, wanted in ((track.worst, "number"), (track.boxes, "list"))
        )
        # A number is never left blank, so that a slip of the thumb cannot put it back to 0.
        declared = declared._replace(required=track.kind in ("whole", "number"))
        return Track(declared, track.lasts, track.shared, worst, boxes)

    def move(self, key: str, move: schema.MoveRule) -> Move:
        words, path = self.words, f"moves.{key}"
        names = words.procedure_names(path)
        if move.target != "none" and (move.forced or move.at in ("start", "round end")):
            words.fault(f"{path}.target", "A move of this kind has no target.", "Take it out.")
        following = [name for name, it in words.rules.moves.items() if it.at == "after" and not it.then]
        words.expect(move.then, following, 'move with at = "after" called', f"{path}.then")
        lists = {f"{path}.effects": move.effects}
        for name in move.causes:
            if words.expect(name, self.fight.effects, "list of effects called", f"{path}.causes"):
                lists[f"fight.effects.{name}"] = self.fight.effects[name]
        effects = tuple(
            self._effect(effect, move, names, f"{where}.{at}")
            for where, listed in lists.items()
            for at, effect in enumerate(listed)
        )
        legal = self._read(move.legal, given(GIVEN_TO_MOVES), f"{path}.if", "yesno")
        return Move(key, path, move.at, move.target, legal, effects, move.plain, move.forced, move.then)

    def _effect(self, effect: schema.EffectRule, move: schema.MoveRule, names: Names, path: str) -> Effect:
        changes = []
        for how, owners in (("set", effect.set), ("gain", effect.gain), ("lose", effect.lose)):
            for owner, values in owners.items():
                at = f"{path}.{how}.{owner}"
                if owner != "attacker" and move.target == "none" and move.at != "after":
                    self.words.fault(at, "This move has no target.", 'Give it one, like target = "melee".')
                own = {**self.fight.tracks, "acted": BUILT_IN["acted"]}
                tracks = own if owner in ("attacker", "target") else self.fight.between
                changes += [
                    Change(how, owner, key, self._value(how, tracks[key], text, names, f"{at}.{key}"))
                    for key, text in values.items()
                    if self.words.expect(key, tracks, "track", at)
                ]
        say = self._read(effect.say, names, f"{path}.say", "text") if effect.say else None
        return Effect(self._read(effect.when, names, f"{path}.when", "yesno"), tuple(changes), say)

    def _value(self, how: str, track: schema.Column, text: str, names: Names, path: str) -> Node:
        node, kind = self.words.steady(text, names, path, "any" if how == "set" else "number")
        with self.words.at(path):
            require_comparable(meaning_of(track).kind, kind, f"The track {track.label}")
        return node
