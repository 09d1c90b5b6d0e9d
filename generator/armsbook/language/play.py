"""One roll of an action or of plain notation, with its working."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from armsbook.language.dice import TypedFaces, random_source
from armsbook.language.evaluate import Evaluator, Run
from armsbook.language.inputs import read_inputs
from armsbook.language.notation import read_dice
from armsbook.language.program import Node, Procedure, Program, Step
from armsbook.language.values import Value, show
from armsbook.language.working import Working, working_of
from armsbook.problems import refusal
from armsbook.words import quoted, suggest


class Played(NamedTuple):
    results: dict[str, Value]
    faces: list[int]
    # The headline, in the game's words.
    outcome: str
    working: Working


def notation_action(text: str) -> Procedure:
    """Plain notation is an action with one step."""
    node = Node("roll", (Node("value", data=read_dice(text)),))
    return Procedure("roll", text, (), (Step("total", "Total", None, node),), ("total",))


def find_action(program: Program, key: str) -> Procedure:
    if action := program.actions.get(key.lower().replace("-", "_")):
        return action
    raise refusal("unknown-action", f"The game has no action {quoted(key)}.", suggest(key, program.actions))


@lru_cache(maxsize=1)
def _evaluators(program: Program) -> tuple[Evaluator, Evaluator]:
    """Kept from one roll to the next, as getting the formulas ready costs more than running them."""
    return Evaluator(program), Evaluator(program, watched=True)


def play(
    program: Program,
    action: Procedure,
    typed: Mapping[str, object],
    faces: Sequence[int] | None = None,
    seed: int | None = None,
) -> Played:
    """Roll with the faces given, or else at random."""
    unwatched, watched = _evaluators(program)
    source = random_source(seed) if faces is None else TypedFaces(faces)
    run = Run(source)
    names = watched.perform(action, read_inputs(action, typed, unwatched), run)
    if isinstance(source, TypedFaces):
        source.finish()
    results = {key: names[key] for key in action.results}
    if action.outcome:
        outcome = show(unwatched.value(action.outcome, names))
    else:
        shown = [step for step in action.steps if results.get(step.key) is not None]
        outcome = ", ".join(f"{step.label} {show(names[step.key])}" for step in shown)
    return Played(results, run.faces, outcome, working_of(run.trace, program))
