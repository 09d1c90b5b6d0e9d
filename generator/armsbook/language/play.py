"""One roll of an action or of plain notation, with its working."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from armsbook.language.dice import TypedFaces, random_source
from armsbook.language.evaluate import Evaluator, Names, Run
from armsbook.language.inputs import read_inputs
from armsbook.language.lookup import find_item
from armsbook.language.nesting import too_deep
from armsbook.language.notation import read_dice
from armsbook.language.program import Node, Procedure, Program, Step, constant
from armsbook.language.values import Value, show
from armsbook.language.working import Working, working_of
from armsbook.problems import Refusal, refusal
from armsbook.words import quoted, suggest


class Played(NamedTuple):
    results: dict[str, Value]
    faces: list[int]
    # The headline, in the game's words.
    outcome: str
    working: Working


def notation_action(text: str) -> Procedure:
    """Plain notation is an action with one step."""
    node = Node("roll", (constant(read_dice(text)),))
    return Procedure("roll", text, (), (Step("total", "Total", None, node),), ("total",))


def find_action(program: Program, key: str) -> Procedure:
    if action := program.actions.get(key.lower().replace("-", "_")):
        return action
    raise refusal("unknown-action", f"The game has no action {quoted(key)}.", suggest(key, program.actions))


def cast(program: Program, action: Procedure, **named: str | None) -> Names:
    """The fighter named for each role."""
    rows = [row for key in program.fighters for row in program.tables[key].rows]
    roles = {role: name for role, name in named.items() if name is not None}
    for role in roles:
        if not any(role in declared.roles for declared in action.inputs):
            raise refusal("unknown-role", f"{action.title} takes no {role}.", f"Leave the {role} out.")
    if roles and not rows:
        raise refusal(
            "unknown-row", "The workbook has no characters or foes.", "Add them to the Party sheet."
        )
    return {role: find_item(name, rows) for role, name in roles.items()}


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
    roles: Names | None = None,
) -> Played:
    """Roll with the faces given, or else at random."""
    unwatched, watched = _evaluators(program)
    source = random_source(seed) if faces is None else TypedFaces(faces)
    run, given = Run(source), read_inputs(action, typed, unwatched, roles)
    try:
        names, working = watched.perform(action, given, run), working_of(run.trace, program)
    except Refusal as refused:
        if refused.problems != too_deep().problems:
            raise
        # Watching takes twice the stack, so the same dice may still give a result, with no working.
        rolled = iter(run.faces)
        run = Run(lambda sides: next(rolled, None) or source(sides))
        names, working = unwatched.perform(action, given, run), Working([], [])
    if isinstance(source, TypedFaces):
        if action.spare_dice and source.used < len(source.faces) and not given[action.spare_dice]:
            return play(program, action, {**typed, action.spare_dice: "yes"}, faces, roles=roles)
        source.finish()
    results = {key: names[key] for key in action.results}
    if action.outcome:
        outcome = show(unwatched.value(action.outcome, names))
    else:
        shown = [step for step in action.steps if results.get(step.key) is not None]
        outcome = ", ".join(f"{step.label} {show(names[step.key])}" for step in shown)
    return Played(results, run.faces, outcome, working)
