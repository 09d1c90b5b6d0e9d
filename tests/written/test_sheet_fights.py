"""Healing, allies, more attacks and a fighter's own list of them, in a game made of sheets."""

import pytest

from armsbook.fight.engine import Engine
from armsbook.fight.forecast import forecast_from
from armsbook.problems import Refusal
from support.fights import Table, lineup_of
from support.games import armsbook, load, problems_of
from support.workbooks import write_workbook

HEADERS = "| Roll | Step | Ask | Formula | Takes off | Adds | Target |\n"
ATTACK = "| Attack | Weapon | Weapons | |\n| | Wound | | ROLL(Weapon[Damage]) | HP |\n"
CURE = '| Cure | Amount | | ROLL("d8") | | HP |\n'
SHEETS = {
    "Weapons": "| Name | Damage |\n| Axe | 1d8 |\n| Bite | 1d10 |\n| Claws | 1d4 |",
    "Party": "| Name | HP | Initiative | Weapon |\n| Ann | 10 | 2 | Axe |\n| Bo | 12 | 1 | Axe |",
    "Foes": "| Name | HP | Initiative | Weapon | Attacks |\n"
    "| Bear | 30 | 3 | Bite; Claws | 2 |\n| Rat | 3 | 3 | Bite | |",
}


def book(tmp_path, rolls=ATTACK + CURE, **sheets):
    return write_workbook(tmp_path / "g.xlsx", SHEETS | sheets, Rolls=HEADERS + rolls)


def after_a_bite(path):
    table = Table(load(path), ["Ann", "Bo"], ["Rat"])
    table.move("Rat", "attack", "Bo", [5])
    return table


@pytest.mark.parametrize("cure", [CURE, '| Cure | Amount | | -ROLL("d8") | HP |'])
@pytest.mark.parametrize(("face", "left"), [(4, 11), (5, 12), (6, 12)])
def test_healing_stops_at_the_starting_figure(tmp_path, cure, face, left):
    table = after_a_bite(book(tmp_path, ATTACK + cure))
    assert f"Bo regains {left - 7} HP." in table.move("Ann", "cure", "Bo", [face])
    assert table.tracks("Bo", "hp_left") == (left,)


def test_what_an_attack_adds_goes_to_the_attacker(tmp_path):
    table = after_a_bite(book(tmp_path, ATTACK + '| Drain | Life | | ROLL("d2") | HP | HP |'))
    table.move("Ann", "attack", "Rat", [1])
    table.move("Bo", "drain", "Rat", [1])
    assert table.tracks("Bo", "hp_left") + table.tracks("Rat", "hp_left") == (8, 1)


def test_a_fighter_makes_as_many_attacks_as_their_cell_says(tmp_path):
    path = book(tmp_path)
    assert problems_of(path) == []
    table = Table(load(path), ["Ann", "Bo"], ["Bear"])
    for _ in range(2):
        table.move("Bear", "attack", "Ann", [1])
        assert table.up == ["Bear"]
        table.move("Bear", "attack", "Bo", [1], weapon="Claws")
        for who in ("Ann", "Bo"):
            assert table.up == [who]
            table.move(who, "attack", "Bear", [1])


@pytest.mark.parametrize(("attacks", "rounds"), [("", 10), (1, 10), (2, 5), (3, 4), ("Bite 1d10", 10)])
def test_a_forecast_makes_them_too(tmp_path, attacks, rounds):
    game = load(book(tmp_path, Foes=SHEETS["Foes"].replace("Claws | 2", f"Claws | {attacks}")))
    assert Engine(lineup_of(game, ["Ann"], ["Bear"]), lambda sides: 1).play()[:2] == ("foes", rounds)


def test_a_foe_chooses_among_the_attacks_that_it_lists(tmp_path):
    table = Table(game := load(book(tmp_path)), ["Ann"], ["Bear"])
    assert game.all_tables["foes"].text(game.all_tables["foes"].rows[0], "weapon") == "Bite; Claws"
    with pytest.raises(Refusal, match="does not suit"):
        table.move("Bear", "attack", "Ann", [1], weapon="Axe")
    table.move("Bear", "attack", "Ann", [9])
    assert table.tracks("Ann", "hp_left") == (1,)


@pytest.mark.parametrize(
    ("rolls", "sheets", "problem"),
    [
        (ATTACK + CURE.replace("| HP |", "| Mana |"), {}, ("unknown-name", "F4")),
        (ATTACK + CURE.replace("| HP |", "| HP | friend |"), {}, ("bad-choice", "G4")),
        (ATTACK, {"Foes": SHEETS["Foes"].replace("Claws", "Clwas")}, ("unknown-row", "D2")),
    ],
)
def test_a_slip_is_told_at_its_cell(tmp_path, rolls, sheets, problem):
    assert problems_of(book(tmp_path, rolls, **sheets)) == [problem]


def test_a_public_fighter_cannot_list_a_secret_item(tmp_path):
    weapons = "| Name | Damage | Secret |\n| Axe | 1d8 | |\n| Bite | 1d10 | |\n| Claws | 1d4 | yes |"
    path = book(tmp_path, Weapons=weapons, Party=SHEETS["Party"].replace("2 | Axe", "2 | Axe; Claws"))
    result = armsbook("check", path)
    assert result.exit_code == 1
    assert 'Party › D2 (Ann): "Claws" is secret' in result.output


def test_a_question_that_nobody_answers_is_asked_in_a_fight_and_stops_a_forecast(tmp_path):
    rolls = '| Attack | Power | number | |\n| | Wound | | ROLL("d4") + Power | HP |\n'
    path = book(tmp_path, rolls)
    assert problems_of(path) == [("unanswered-input", "D2")]
    game = load(path)
    with pytest.raises(Refusal, match="Power is needed"):
        Engine(lineup_of(game, ["Ann"], ["Rat"]), lambda sides: 1).play()
    table = Table(game, ["Ann"], ["Rat"])
    with pytest.raises(Refusal, match="Power is needed"):
        table.move("Rat", "attack", "Ann", [1])
    table.move("Rat", "attack", "Ann", [1], power="3")
    assert table.tracks("Ann", "hp_left") == (6,)


@pytest.mark.parametrize("header", ["Hit {points}", "O'Neil's \"luck\"", "class", "Жизнь", "2nd wind"])
def test_any_header_can_be_taken_off_and_added(tmp_path, header):
    sheets = {key: it.replace("HP", header) for key, it in SHEETS.items()}
    table = after_a_bite(book(tmp_path, (ATTACK + CURE).replace("HP", header), **sheets))
    assert f"Bo regains 4 {header}." in table.move("Ann", "cure", "Bo", [4])


def test_a_forecast_does_without_a_later_attack_that_nobody_answers(tmp_path):
    spell = '| Spell | Power | number | |\n| | Burn | | ROLL("d4") + Power | HP |\n'
    path = book(tmp_path, ATTACK + spell)
    assert problems_of(path) == []
    found = forecast_from(lineup_of(load(path), ["Ann"], ["Rat"]), 1, lambda sides: sides)
    assert (found.wins["foes"], found.left_out) == (1, ("Spell",))
    assert problems_of(book(tmp_path, spell + ATTACK)) == [("unanswered-input", "D2")]
