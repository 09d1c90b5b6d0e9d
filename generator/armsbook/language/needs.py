"""What is asked of each value, so that the rest of it is never worked out."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from functools import cache, lru_cache
from typing import NamedTuple

from armsbook.language.fight_rules import FightRules
from armsbook.language.program import Node, Procedure, Program, Step


class Need(NamedTuple):
    # Of a call's results, the only ones that are read. None is all of them.
    fields: frozenset[str] | None = None
    # Whether the order of a list can be seen.
    ordered: bool = True


WHOLE, ANY_ORDER, NOTHING = Need(), Need(ordered=False), Need(frozenset(), ordered=False)
# The operators that take no notice of a list's order, and which of their arguments the list is.
_UNORDERED = {"sum": 0, "min": 0, "max": 0, "len": 0, "count": 0, "in": 1}
# By name for inputs and steps, and by id for the nodes that make lists and records.
Needs = dict[str | int, Need]
# A procedure, what is needed of its results, and other formulas that use its names.
_Question = tuple[str, dict[str, Need], list[Node]]


def results_needed(procedure: Procedure, need: Need) -> dict[str, Need]:
    if not procedure.gives_record:
        return {procedure.results[0]: need}
    keys = [key for key in procedure.results if need.fields is None or key in need.fields]
    return dict.fromkeys(keys, Need(None, need.ordered))


class Survey:
    """What a program's formulas use, roll and need. Each answer is worked out once."""

    def __init__(self, program: Program) -> None:
        self.program = program
        # Holding a node keeps its id its own.
        self._facts: dict[int, tuple[Node, frozenset[str], bool]] = {}
        self._reached = cache(self._reached_from)
        self._inputs: dict[tuple[str, Need], Needs] = {}

    def names(self, node: Node) -> frozenset[str]:
        return (self._facts.get(id(node)) or self._learn(node))[1]

    def rolls(self, node: Node) -> bool:
        return (self._facts.get(id(node)) or self._learn(node))[2]

    def _learn(self, node: Node) -> tuple[Node, frozenset[str], bool]:
        if node.op in ("name", "each"):
            names = node.names()
        else:
            names = frozenset().union(*map(self.names, node.args))
        rolls = node.op in ("roll", "d", "draw") or any(map(self.rolls, node.args))
        rolls = rolls or (node.op == "call" and self.procedure_rolls(node.data[0]))
        self._facts[id(node)] = node, names, rolls
        return node, names, rolls

    def procedure_rolls(self, key: str) -> bool:
        return self._reached(key)[1]

    def cycle(self, key: str) -> frozenset[str]:
        """The procedures that this one calls and that call it back: none, unless it recurs."""
        return frozenset(it for it in self._reached(key)[0] if key in self._reached(it)[0])

    def recurs(self, key: str) -> bool:
        """Whether a procedure calls itself, or calls one that does."""
        return any(it in self._reached(it)[0] for it in self._reached(key)[0])

    def _reached_from(self, key: str) -> tuple[set[str], bool]:
        """The procedures that it comes to call, and whether it comes to roll."""
        parts = list(self.program.reached(step.node for step in self.program.procedures[key].steps))
        return {it.data[0] for it in parts if it.op == "call"}, any(it.op in ("roll", "d") for it in parts)

    def needs(self, steps: Sequence[Step], results: dict[str, Need], also: Iterable[Node] = ()) -> Needs:
        """A step that the results do not rest on has no entry."""
        needs: Needs = dict(results.items())
        for node in also:
            self._ask(node, WHOLE, needs)
        for step in reversed(steps):
            if step.key in needs:
                self._ask(step.node, needs[step.key], needs)
        return needs

    def _ask(self, node: Node, need: Need, needs: Needs) -> None:
        if node.op in ("name", "call", "repeat", "each"):
            key = node.data if node.op == "name" else id(node)
            needs[key] = _both(need, needs.get(key, need))
        if node.op == "each":
            # The name of each item may also be that of a step, which it hides.
            inside: Needs = {}
            self._ask(Node("list", node.args[1:]), WHOLE, inside)
            needs |= {key: _both(it, needs.get(key, it)) for key, it in inside.items() if key != node.data}
            self._ask(node.args[0], Need(None, need.ordered), needs)
            return
        for at, arg in enumerate(node.args):
            self._ask(arg, self._of_argument(node, at, need), needs)

    def _of_argument(self, node: Node, at: int, need: Need) -> Need:
        if node.op in ("either", "assumed") or (node.op == "if" and at > 0):
            return need
        if node.op == "field":
            return Need(frozenset([node.data]), need.ordered)
        if node.op in ("==", "!=") and any(it.op == "value" and it.data is None for it in node.args):
            return NOTHING
        if node.op == "call":
            return self._of_inputs(node.data[0], need).get(node.data[at + 1], ANY_ORDER)
        return ANY_ORDER if _UNORDERED.get(node.op) == at else WHOLE

    def _of_inputs(self, key: str, need: Need) -> Needs:
        if (key, need) not in self._inputs:
            procedure = self.program.procedures[key]
            # What a procedure that calls itself finds, while its own answer is not yet known.
            self._inputs[key, need] = {declared.key: WHOLE for declared in procedure.inputs}
            conditions = [condition for _, condition in procedure.refusals]
            self._inputs[key, need] = self.needs(procedure.steps, results_needed(procedure, need), conditions)
        return self._inputs[key, need]


# For a program that is finished. A site asks about each of its actions in turn.
survey_of = lru_cache(maxsize=4)(Survey)


def _both(first: Need, second: Need) -> Need:
    fields = None if first.fields is None or second.fields is None else first.fields | second.fields
    return Need(fields, first.ordered or second.ordered)


class Kept(NamedTuple):
    """What is left of one procedure, once all that a question does not need is cut."""

    steps: list[str]
    results: list[str]
    rolls: bool


def kept_for(program: Program, key: str, results: Iterable[str]) -> dict[str, Kept]:
    """What these results rest on, by procedure. Every other die would only multiply the ways to count."""
    return _kept(program, [(key, dict.fromkeys(results, WHOLE), [])], every_die=False)


def kept_for_fights(program: Program, rules: FightRules) -> dict[str, Kept]:
    """All but what only tells the story. Every die is still rolled, in the same order."""
    own = (rules.out, rules.acts, rules.may_engage, rules.waits_for, *rules.order)
    asked: list[_Question] = [("", {}, [node for node in own if node])]
    for move in rules.moves:
        inputs = program.procedures[move.procedure].inputs
        nodes = [move.legal, *(node for it in inputs for node in (it.fill, it.where) if node)]
        for effect in move.effects:
            nodes += [effect.when, *(change.value for change in effect.changes)] if effect.changes else []
        asked.append((move.procedure, {}, nodes))
    return _kept(program, asked, every_die=True)


def narrowed(program: Program, kept: dict[str, Kept]) -> Program:
    def cut(procedure: Procedure, left: Kept) -> Procedure:
        steps = tuple(step for step in procedure.steps if step.key in left.steps)
        return procedure._replace(steps=steps, results=tuple(left.results))

    return replace(program, procedures={key: cut(program.procedures[key], it) for key, it in kept.items()})


def _kept(program: Program, asked: list[_Question], every_die: bool) -> dict[str, Kept]:
    survey, called = survey_of(program), set[tuple[str, Need]]()
    steps, results = defaultdict[str, set[str | int]](set), defaultdict[str, set[str]](set)
    for key, wanted, also in asked:
        procedure = program.procedures.get(key) or Procedure(key, "", (), (), ())
        rolled = {step.key: NOTHING for step in procedure.steps if every_die and survey.rolls(step.node)}
        nodes = [*also, *(condition for _, condition in procedure.refusals)]
        needs = survey.needs(procedure.steps, rolled | wanted, nodes)
        steps[key].update(needs)
        results[key].update(wanted)
        nodes += [step.node for step in procedure.steps if step.key in needs]
        for call in (part for node in nodes for part in node.walk() if part.op == "call"):
            callee, need = call.data[0], needs[id(call)]
            if (callee, need) not in called:
                called.add((callee, need))
                asked.append((callee, results_needed(program.procedures[callee], need), []))
    return {
        key: Kept(
            [step.key for step in procedure.steps if step.key in steps[key]],
            [result for result in procedure.results if result in results[key]],
            any(survey.rolls(step.node) for step in procedure.steps if step.key in steps[key]),
        )
        for key, procedure in program.procedures.items()
        if key in steps
    }
