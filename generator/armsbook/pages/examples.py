"""A game's worked examples, played afresh so that they show today's numbers."""

import json
from collections import deque
from dataclasses import replace
from typing import NamedTuple

from armsbook.game.model import Game
from armsbook.handouts.document import Entry
from armsbook.language.encoding import encode
from armsbook.language.play import Played, play
from armsbook.language.values import exact, plain, show
from armsbook.problems import Place, Refusal, Report
from armsbook.rulebook import schema
from armsbook.words import label_of, quoted

# How each roll came out, or why it was refused.
_Outcomes = dict[str, Played | str]
# With all that they rest on. The players' copy and the game master's mostly agree in that.
_RECENT = deque[tuple[object, _Outcomes]](maxlen=8)


class WorkedExample(NamedTuple):
    action: str
    title: str
    inputs: list[Entry]
    # Or the reason why the rules refuse the roll.
    played: Played | str


def worked_examples(game: Game, report: Report) -> list[WorkedExample]:
    if not (examples := [it for it in game.examples if it.action in game.program.actions]):
        return []
    basis = _basis(game)
    if (known := next((known for other, known in list(_RECENT) if other == basis), None)) is None:
        _RECENT.append((basis, known := {}))
    return [worked for it in examples if (worked := _worked(game, it, known, report))]


def _basis(game: Game) -> object:
    """The rules, the settings and the tables. Foes and encounters count only if a roll can get at them."""
    program = game.program
    inputs = [it for action in program.actions.values() for it in action.inputs]
    nodes = [step.node for key in game.tables for step in game.formulas.derived[key]]
    for action in program.actions.values():
        nodes += [*(it.node for it in action.steps), *(when for _, when in action.refusals)]
        nodes += filter(None, [action.outcome, *(it.where for it in action.inputs)])
    named = {node.data for node in program.reached(nodes, refusals=True) if node.op == "table"}
    named.update(*(it.tables for it in inputs))
    named.update(*(it.table for table in game.tables.values() for it in table.columns.values()))
    data = encode(replace(program, procedures={}, fight=None, warnings={}))
    if named <= game.tables.keys():
        data["tables"] = {key: it for key, it in data["tables"].items() if key in game.tables}
    return program.procedures, json.dumps(data)


def _worked(game: Game, example: schema.Example, known: _Outcomes, report: Report) -> WorkedExample | None:
    """A house rule may leave it with the wrong dice."""
    action = game.program.actions[example.action]
    if (roll := repr((action.key, example.inputs, example.dice))) not in known:
        try:
            known[roll] = play(game.program, action, example.inputs, example.dice)
        except Refusal as refused:
            known[roll] = refused.problems[0].message
    played, title = known[roll], example.title or action.title
    if isinstance(played, Played):
        # A title may state the answer, which a house rule may since have changed.
        expected = {**example.results, **dict.fromkeys(example.blank)}
        if example.refused or any(plain(played.results.get(key)) != it for key, it in expected.items()):
            title = f"{action.title}, by your tables"
    elif not example.refused:
        message = f"The worked example {quoted(title)} no longer fits the tables, so it is left out. {played}"
        report.note("example-left-out", Place("examples.toml", item=action.key), message)
        return None
    labels = {declared.key: declared.label for declared in action.inputs}
    inputs = [
        Entry(show(exact(value) if isinstance(value, float) else value), labels.get(key) or label_of(key))
        for key, value in example.inputs.items()
    ]
    return WorkedExample(action.key, title, inputs, played)
