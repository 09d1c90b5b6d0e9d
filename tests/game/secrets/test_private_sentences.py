"""Words after `GM:`, and sentences that name a secret item."""

import re

import pytest

from support.copies import Copies
from support.games import copy_of
from support.workbooks import edit_row, editing, write_workbook


def test_an_aside_for_the_game_master_is_cut_from_a_cell(copies):
    made = copies(
        Arms="| Name | Notes |\n| Axe | Heavy. GM: it is cursed. |\n"
        "| Bow | Range: far |\n| Oar | Wet (Secret: magic) |"
    )
    assert made.rows("arms") == ["Axe Heavy.", "Bow Range: far", "Oar Wet"]


@pytest.mark.parametrize(
    ("rows", "left"),
    [
        ("| Doors | Kick them. GM: a trap. |\n| | Or knock. |", "Doors Kick them. Or knock."),
        (
            "| Doors | Kick them. |\n| | GM only: |\n| | A trap. |\n| Locks | Pick. |",
            "Doors Kick them. Locks Pick.",
        ),
        ("| Doors | Kick. |\n| | Way \\| GM notes |\n| | Left \\| A trap |", "Doors Kick."),
        ("| Doors | Way \\| DM |\n| | Left \\| +2 |", "Doors Way | DM Left | +2"),
        ("| Doors | Kick. |\n| The Oar | It is cursed. |", "Doors Kick."),
        ("| Doors | Kick. Use the Oar. GM: a trap. |", "Doors Kick."),
    ],
)
def test_what_a_rule_keeps_for_the_game_master_is_cut(rows, left, copies):
    arms = "| Name | DC | Secret |\n| Axe | 3 | |\n| Oar | 4 | yes |"
    made = copies(Arms=arms, Rules=f"| Heading | Text |\n{rows}")
    rules = made.game.own_rules
    assert " ".join(it for rule in rules for it in (rule.heading, *(c.text for c, _ in rule.texts))) == left
    assert made.faults == [] and len(made.told) == 1


def test_cutting_a_secret_name_from_a_text_brings_nothing_else_back(tmp_path):
    arms = "| Name | Notes | Secret |\n| Axe | Sharp. Cuts the Oar. GM: a trap. | |\n| Oar | Wet | yes |"
    rules = "| Heading | Text |\n| Doors | Kick. |\n| | Use the Oar. It is a trap. |"
    handouts = "| Handout | Show |\n| The Oar | Arms |"
    path = write_workbook(tmp_path / "own.xlsx", Arms=arms, Rules=rules, Handouts=handouts)
    with editing(path) as book:
        book["Rules"].row_dimensions[3].hidden = True
    words = Copies(path).words
    assert "Sharp." in words and "Kick." in words and not re.search("trap|Oar", words)


def test_a_sentence_that_names_a_secret_item_is_kept_back(copies):
    made = copies(
        Arms="| Name | Notes | Secret |\n| Axe | Heavy. Weaker than the vorpal. Old. | |\n| Vorpal | | yes |",
        Monsters="| Name | HP |\n| Wolf | 5 |",
        Rules="| Heading | Text |\n| Loot | Sell anything. Nobody may sell the Vorpal. A wolf pelt is 2. |",
    )
    assert made.rows("arms") == ["Axe Heavy. Old."]
    assert made.game.own_rules[0].texts[0][0].text == "Sell anything. A wolf pelt is 2."


def test_no_text_of_a_rule_file_names_a_secret_item(tmp_path):
    with editing(path := copy_of("hero", tmp_path)) as book:
        book["Melee"].cell(1, book["Melee"].max_column + 1, "Hidden")
        book["Missile"].cell(1, book["Missile"].max_column + 1, "Hidden")
    edit_row(path, "Melee", "Flail", {"Hidden": "yes"})
    edit_row(path, "Missile", "Dart", {"Hidden": "yes"})
    game = Copies(path).game
    written = str(game.prose) + str(game.examples) + str(game.program.assumptions) + str(game.rules)
    assert re.findall("Flail|Dart", written) == []
    assert "AP is armour piercing" in game.tables["melee"].declared.help
