import pytest

from armsbook import bundled
from armsbook.handouts.prose import filled
from armsbook.roller import Refusal, roll
from armsbook.rulebook.load import read_examples
from support.games import BUNDLED, armsbook, bundled_game

EXAMPLES = [
    pytest.param(game, example, id=f"{game}-{example.action}-{at}")
    for game in BUNDLED
    for at, example in enumerate(read_examples(bundled.GAMES.folders()[game]))
]


@pytest.mark.parametrize(("game", "example"), EXAMPLES)
def test_worked_example(game, example):
    def rolled():
        return roll(game, example.action, example.inputs, dice=example.dice, tables=bundled.TABLES / game)

    if example.refused:
        with pytest.raises(Refusal) as refused:
            rolled()
        assert refused.value.problems[0].code in ("refused", "unsuited-row", "out-of-range")
        return
    expected = example.results | dict.fromkeys(example.blank)
    assert expected
    found = {key: rolled().results[key] for key in expected}
    assert {key: (it, type(it)) for key, it in found.items()} == {
        k: (it, type(it)) for k, it in expected.items()
    }


@pytest.mark.parametrize("name", BUNDLED)
def test_every_action_has_examples_and_a_place_in_the_rules(name):
    game = bundled_game(name)
    assert {example.action for example in game.examples} == set(game.program.actions)
    assert all(action.section for action in game.program.actions.values())


@pytest.mark.parametrize("name", BUNDLED)
def test_a_bundled_game_has_nothing_to_report(name):
    assert armsbook("check", bundled.TABLES / name, "--json").stdout.split() == [
        "{",
        '"problems":',
        "[]",
        "}",
    ]


@pytest.mark.parametrize("name", BUNDLED)
def test_every_setting_is_explained_and_used(name):
    game = bundled_game(name)
    nodes = [*game.formulas.nodes.values()]
    nodes += [step.node for steps in game.formulas.derived.values() for step in steps]
    nodes += [step.node for procedure in game.program.procedures.values() for step in procedure.steps]
    nodes += [when for it in game.program.procedures.values() for _, when in it.refusals]
    nodes += [it.outcome for it in game.program.procedures.values() if it.outcome]
    standards = [it.standard for it in game.formulas.balances]
    nodes += [node for it in standards for node in (it.strengths, it.wielder, it.target)]
    used = {part.data for node in nodes for part in node.walk() if part.op == "setting"}
    assert set(game.settings) - used == set()
    assert [key for key, setting in game.settings.items() if not (setting.help and setting.origin)] == []


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("hero", "Defences"),
        ("ars-magica-revised", "Taking the hit"),
        ("ars-magica-revised", "Wounds and fatigue"),
        ("ars-magica-1996", "Great Blow"),
        ("ars-magica-1996", "Shooting"),
        ("bash-and-slash", "Melee"),
        ("bash-and-slash", "Advantage"),
        ("inter-arma", "Duel"),
        ("inter-arma", "Looting"),
        ("inter-arma", "Putting out a fire"),
    ],
)
def test_a_procedure_card_marks_what_its_author_does_not_say(name, title):
    text = "".join(piece for piece in filled(bundled_game(name), "cards.md") if isinstance(piece, str))
    _, _, rest = text.partition(f"## {title}\n")
    assert "[assumed]" in rest.partition("\n## ")[0]
