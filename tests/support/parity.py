"""Makes the same rolls in Python and in the browser's evaluator, so that they can be compared."""

import json
import random
from collections.abc import Sequence
from contextlib import suppress
from typing import TYPE_CHECKING, Any, NamedTuple

from armsbook.language.encoding import encode
from armsbook.language.evaluate import Evaluator, Run
from armsbook.language.inputs import read_inputs
from armsbook.language.play import notation_action, play
from armsbook.language.program import Procedure, Program
from armsbook.language.values import plain
from armsbook.pages.page import bundle
from armsbook.pages.roller_data import language_script
from armsbook.problems import Refusal

if TYPE_CHECKING:
    from playwright.sync_api import Page

_HARNESS = """
window.rollOf = (program, key, typed) => ({
  program,
  action: typed ? program.procedures.get(key) : Armsbook.notationAction(key),
  typed: Object.entries(typed ?? {}),
});
const plain = (value) => {
  if (Array.isArray(value)) return value.map(plain);
  if (value instanceof Armsbook.Record) {
    return Object.fromEntries(value.names.map((name, at) => [name, plain(value.values[at])]));
  }
  return value !== null && typeof value === "object" ? Armsbook.show(value) : value;
};
window.answer = (program, [key, typed, given]) => Armsbook.unlessRefused(() => {
  const { results, faces, outcome, lines, assumptions } = Armsbook.play(rollOf(program, key, typed), given);
  const values = Object.fromEntries([...results].map(([name, value]) => [name, plain(value)]));
  return { results: values, faces, outcome, lines, assumptions };
}, (problems) => ({ refused: problems.map((problem) => problem.code) }));
"""


class Case(NamedTuple):
    # The key of an action, or plain notation if `typed` is None.
    action: str
    typed: dict[str, Any] | None
    faces: list[int]


def load_evaluator(page: "Page") -> None:
    scripts = bundle("scripts", "language", "engine", "roller", "fight")
    page.add_script_tag(content="\n".join([language_script(), scripts, _HARNESS]))


def in_browser(page: "Page", program: Program, cases: Sequence[Case]) -> list[dict[str, Any]]:
    # As one text each way, which Playwright carries far quicker than many small objects.
    script = """(text) => {
      const [data, cases] = JSON.parse(text);
      const program = Armsbook.decode(data);
      return JSON.stringify(cases.map((it) => answer(program, it)));
    }"""
    return json.loads(page.evaluate(script, json.dumps([encode(program), cases])))


def in_python(program: Program, case: Case) -> dict[str, Any]:
    try:
        # An evaluator keeps steps by their action's key, which all plain notation shares.
        own = Program() if case.typed is None else program
        played = play(own, _action(program, case), case.typed or {}, case.faces)
    except Refusal as refused:
        return {"refused": [problem.code for problem in refused.problems]}
    return {
        "results": {key: plain(value) for key, value in played.results.items()},
        "faces": played.faces,
        "outcome": played.outcome,
        "lines": [line._asdict() for line in played.working.lines],
        "assumptions": played.working.assumptions,
    }


def agreed(page: "Page", program: Program, cases: Sequence[Case]) -> list[dict[str, Any]]:
    """The answer to each case, once both sides are seen to give it."""
    answers = in_browser(page, program, cases)
    for case, answer in zip(cases, answers, strict=True):
        expected = in_python(program, case)
        # As text, in which `true` is not `1`.
        if json.dumps(answer, sort_keys=True) != json.dumps(expected, sort_keys=True):
            raise AssertionError(f"{case}\nPython:  {expected}\nBrowser: {answer}")
    return answers


def case_of(evaluator: Evaluator, action: str, typed: dict[str, Any] | None, chance: random.Random) -> Case:
    """With the faces that the roll asks for, often the lowest or highest, and now and then the wrong ones."""
    case = Case(action, typed, [])
    run = Run(lambda sides: chance.choice([1, sides]) if chance.random() < 0.25 else chance.randint(1, sides))
    with suppress(Refusal):
        procedure = _action(evaluator.program, case)
        evaluator.perform(procedure, read_inputs(procedure, typed or {}, evaluator), run)
    faces = run.faces
    if chance.random() < 0.03:
        faces = chance.choice([faces[:-1], [*faces, 1], [*faces[:-1], 0], [10_001, *faces[1:]]])
    return case._replace(faces=faces)


def _action(program: Program, case: Case) -> Procedure:
    return notation_action(case.action) if case.typed is None else program.procedures[case.action]
