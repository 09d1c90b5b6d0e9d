"""Whatever is named for a secret item is as secret as the item."""

import re

import pytest

from support.copies import LOOK

ARMS = "| Name | Damage | Notes | Secret |\n| Axe | 1d6 | Old. Less than the Widow's Oar. | |\n"
MARKED = ARMS + "| Widow's Oar | 2d8 | | yes |"
PLAIN = "| Name | Damage | Notes |\n| Axe | 1d6 | Old. Less than the Widow's Oar. |\n"


def hide_row(book):
    book["Arms"].row_dimensions[3].hidden = True


WAYS = {
    "marked": {"Arms": MARKED},
    "hidden": {"Arms": PLAIN + "| Widow's Oar | 2d8 |", "edit": hide_row},
    "headed": {"Arms": PLAIN + "| **GM only** |\n| Widow's Oar | 2d8 |"},
    "on a private sheet": {"Arms": PLAIN, "Spoilers": "| Name | Damage |\n| Widow's Oar | 2d8 |"},
}


def told(made):
    return re.findall(r"(?i)widow|\boar|Q\w+", made.words)


@pytest.mark.parametrize("way", WAYS)
@pytest.mark.parametrize(
    "name", ["Widow's Oar", "widow’s oars", "Widows Oar (broken)", "Map to the Widow's Oar"]
)
@pytest.mark.parametrize("sheet", ["Loot", "Shop"])
def test_a_row_with_its_name_goes_and_so_do_mentions(way, name, sheet, copies):
    made = copies({sheet: f"| Name | Where |\n| Rope | Barn |\n| {name} | Qford |"}, **WAYS[way])
    assert (made.rows("arms"), made.rows(sheet.lower())) == (["Axe 1d6 Old."], ["Rope Barn"])
    assert (told(made), made.faults) == ([], [])
    assert f"in {sheet}, row 3" in made.told[0].message


@pytest.mark.parametrize("way", WAYS)
def test_a_list_of_loot_only_mentions_it_however_much_it_says(way, copies):
    made = copies(
        Loot="| Name | Number | Price | Where |\n| Rope | 2 | 1 | Barn |\n| Widow's Oar | 1d4 | 9 | Qford |",
        **WAYS[way],
    )
    assert (made.rows("loot"), told(made)) == (["Rope 2 1 Barn"], [])


@pytest.mark.parametrize(
    ("secret", "sheet", "name", "is_public"),
    [
        ("Light", "Gear", "Light", False),
        ("Light", "Gear", "Light (scroll)", False),
        ("Light", "Gear", "Light crossbow", True),
        ("Light", "Loot", "Scroll of Light", False),
        ("The Widow's Oar", "Gear", "Widow's Oar", False),
        ("12", "Gear", "12", True),
    ],
)
def test_how_near_a_name_must_be(secret, sheet, name, is_public, copies):
    made = copies(
        {sheet: f"| Name | Price |\n| Rope | 1 |\n| {name} | 9 |"},
        Spells=f"| Name | Level | Secret |\n| Sleep | 1 | |\n| {secret} | 2 | yes |",
    )
    assert made.rows(sheet.lower()) == ["Rope 1"] + [f"{name} 9"] * is_public


def test_a_longer_name_in_its_own_table_goes_too(copies):
    made = copies(Arms=MARKED + "\n| Widow's Oar, mended | 1d8 |")
    assert (made.rows("arms"), told(made)) == (["Axe 1d6 Old."], [])


SHOP = "| Name | Price |\n| Rope | 1 |\n| Axe | 5 |"


@pytest.mark.parametrize(
    "sheets",
    [
        {"GM hoard": "| Name | Number |\n| Axe | 2 |\n| Qcrown | 1 |"},
        {"Monsters": "| Name | HP | Damage | Speed |\n| Axe | 2 | 1d6 | 9 |"},
        {"Arms": "| Name | Damage | Secret |\n| Axe | 1d6 | |\n| Axe | 9d6 | yes |"},
    ],
)
def test_a_public_item_stays_though_a_secret_row_has_its_name(sheets, copies):
    made = copies({"Arms": "| Name | Damage |\n| Axe | 1d6 |", "Shop": SHOP} | sheets)
    assert (made.rows("arms"), made.rows("shop")) == (["Axe 1d6"], ["Rope 1", "Axe 5"])


def test_the_players_version_of_a_private_table_stays(copies):
    whole = "| Name | DC | Curse |\n| Axe | 1 | Qa |\n| Bow | 2 | Qb |\n| Club | 3 | Qc |"
    made = copies({"Arms (GM)": whole}, Arms="| Name | DC |\n| Axe | 1 |\n| Bow | 2 |\n| Club | 3 |")
    assert made.rows("arms") == ["Axe 1", "Bow 2", "Club 3"]


@pytest.mark.parametrize(
    "sheets",
    [
        {"Loot": "| Name | Price | Secret |\n| Widow's Oar | 9 | no |"},
        {"Loot": "| Name | Price |\n| Widow's Oar | 9 |", "Look": LOOK + "| Loot | Public | Widow's Oar |"},
    ],
)
def test_publishing_the_row_publishes_the_name_but_not_the_item(sheets, copies):
    made = copies(sheets, Arms=MARKED)
    assert made.rows("loot") == ["Widow's Oar 9"]
    assert made.rows("arms") == ["Axe 1d6 Old. Less than the Widow's Oar."]


ROLLS = "| Roll | Step | Formula |\n| Luck | Die | 1 |\n"


@pytest.mark.parametrize(
    "sheets",
    [
        {"Widow's Oar runes": "| Name | DC |\n| Qsharp | 1 |"},
        {"Party": "| Name | HP | Has the Widow's Oar |\n| Ann | 9 | Qsoon |"},
        {"Gear": "| Name | DC |\n| Rope | 1 |\n| Nothing here will mend the Widow's Oar. |"},
        {"Formulas": "| Table | Column | Formula |\n| Arms | Beats the Widow's Oar | 1 |"},
        {"Rolls": ROLLS + "| Widow's Oar curse | Qdie | 2 |"},
        {"Rolls": ROLLS + "| Qrow | Widow's Oar bonus | 2 |"},
        {"Rolls": ROLLS, "Settings": "| Setting | Value |\n| Widow's Oar bonus | 2 |\n| Tax | 1 |"},
        {"Rolls": ROLLS, "Settings": "| Setting | Value |\n| Qprize | Widow's Oar |\n| Tax | 1 |"},
    ],
)
def test_so_does_a_table_a_column_a_note_a_roll_or_a_setting(sheets, copies):
    made = copies(sheets, Arms=MARKED)
    assert (made.rows("arms"), told(made), made.faults) == (["Axe 1d6 Old."], [], [])
    assert list(made.game.program.actions) == ["luck"] * ("Rolls" in sheets)


def test_one_word_takes_no_table_or_column(copies):
    made = copies(
        Spells="| Name | Level | Secret |\n| Sleep | 1 | |\n| Shield | 2 | yes |",
        Shields="| Name | Shield bonus |\n| Buckler | 1 |",
    )
    assert made.rows("shields") == ["Buckler 1"]


def test_items_under_a_heading_with_its_name_have_no_group(copies):
    gear = "| Name | DC |\n| **Tools** |\n| Saw | 1 |\n| **For the Widow's Oar** |\n| Wax | 2 |"
    made = copies(Arms=MARKED, Gear=gear)
    assert (made.rows("gear"), told(made)) == (["Saw 1 Tools", "Wax 2"], [])


def test_a_public_roll_that_says_its_name_is_an_error_there(copies):
    made = copies(Arms=MARKED, Rolls=ROLLS + '| | Say | "You find the Widow\'s Oar" |')
    assert made.faults == [("needs-secret", "C3")]
