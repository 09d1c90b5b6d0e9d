import json
from pathlib import Path

import pdfplumber
import pytest

from armsbook import bundled
from armsbook.roller import roll
from support.editing import resaved
from support.games import BUNDLED, armsbook, copy_of, problems_of
from support.workbooks import append_row, edit_row


def exported(path):
    (game,) = json.loads(armsbook("export", path).stdout)["games"].values()
    return game["tables"]


@pytest.fixture
def workbook(tmp_path):
    return copy_of("hero", tmp_path)


def test_all_65_weapon_rows_agree_with_the_printed_tables():
    lines = Path(__file__).with_name("hero_figures.txt").read_text(encoding="utf-8").splitlines()[1:]
    tables = exported(bundled.TABLES / "hero")

    def figures(table, row):
        second = row.get("str_min_two_handed")
        printed, derived = row["str_min"], row["str_min_derived"]
        if second:
            printed, derived = f"{printed}/{second}", f"{derived}/{derived - 3}"
        cells = [row["name"], row["head"], row["damage_class"], row["active_points"], printed, derived]
        return " | ".join(str(cell or "") for cell in [table, *cells, row.get("max_range")]).rstrip()

    assert tables["melee"].pop()["name"] == "Flail"
    rows = [(table, row) for table in ("melee", "missile") for row in tables[table]]
    assert [figures(*row) for row in rows] == lines
    priced = [row for _, row in rows if row["active_points"]]
    assert (len(lines), len(priced), sum(row["str_min_override"] is not None for row in priced)) == (
        65,
        56,
        6,
    )
    assert len(tables["ammunition"]) == 9


def test_one_setting_and_one_new_weapon_reach_export_card_page_and_roll(workbook, tmp_path):
    def great_sword_class():
        return roll("hero", "damage", {"weapon": "Great Sword", "str": 11}, tables=workbook).results[
            "damage_class"
        ]

    assert great_sword_class() == 6
    edit_row(workbook, "Settings", "Two-handed reduction", {"Value": 3})
    append_row(workbook, "Melee", {"Name": "Boar Spear", "Damage": "2d6+1 AP", "Size": "L", "Hands": "2H"})
    saved = workbook.read_bytes()

    melee = {row["name"]: row["str_min"] for row in exported(workbook)["melee"]}
    assert (melee["Great Sword"], melee["Boar Spear"]) == (15 - 3, 40 // 2 - 3)
    assert great_sword_class() == 5

    out = tmp_path / "out"
    assert (
        armsbook("build", workbook, "--out", out, "--item", "Great Sword", "--item", "Boar Spear").exit_code
        == 0
    )
    with pdfplumber.open(out / "print" / "hero-cards.pdf") as pdf:
        words = pdf.pages[0].extract_text()
    assert "Boar Spear" in words
    assert {"12–16", "32–36"} <= set(words.split())
    assert "10–14" not in words
    assert "Boar Spear" in (out / "site" / "hero" / "melee.html").read_text(encoding="utf-8")
    assert "Take off 3 for a two-handed" in (out / "site" / "hero" / "index.html").read_text(encoding="utf-8")
    assert workbook.read_bytes() == saved


def test_an_override_is_a_warning_until_it_has_a_ruling(workbook):
    cells = edit_row(workbook, "Melee", "Sword", {"STR Min override": 8})
    assert problems_of(workbook) == [("unexplained-override", cells["STR Min override"])]
    assert armsbook("check", workbook).exit_code == 0
    assert armsbook("check", workbook, "--strict").exit_code == 1
    edit_row(workbook, "Melee", "Sword", {"Ruling": "Well balanced."})
    assert problems_of(workbook) == []


def test_an_override_equal_to_the_derived_figure_needs_no_ruling(workbook):
    edit_row(workbook, "Melee", "Sword", {"STR Min override": 10})
    assert problems_of(workbook) == []


@pytest.mark.parametrize("damage", ["1d8", "1d6+2", "2d6+1d6", "(1½d6)", "3d6kh2", "0", "1d6+!"])
def test_dice_with_no_damage_class_are_one_error(workbook, damage):
    cells = edit_row(workbook, "Melee", "Sword", {"Damage": damage})
    assert problems_of(workbook) == [("bad-dice", cells["Damage"])]


def test_every_problem_is_reported_at_once(workbook):
    dice = edit_row(workbook, "Melee", "Sword", {"Damage": "lots"})["Damage"]
    ladder = edit_row(workbook, "Melee", "Axe", {"Damage": "1d8"})["Damage"]
    size = edit_row(workbook, "Melee", "Dagger", {"Size": "XL"})["Size"]
    missing = edit_row(workbook, "Armour", "Scale", {"DEF": None})["DEF"]
    assert {cell for _, cell in problems_of(workbook)} == {dice, ladder, size, missing}


def test_a_bad_setting_is_one_error(workbook):
    cell = edit_row(workbook, "Settings", "STR Min divisor", {"Value": "two"})["Value"]
    assert [at for _, at in problems_of(workbook)] == [cell]


@pytest.mark.parametrize(
    ("typed", "str_min", "two_handed"),
    [
        ({"Damage": "1d6+1", "Hands": "2H", "Chain": "yes"}, 10, None),
        ({"Damage": "2d6 RP", "Hands": "1H"}, 12, None),
        ({"Damage": "2d6", "Hands": "1 1/2H", "STUN": -1}, 12, 9),
        ({"Damage": "1d6", "Hands": "1H", "Block OCV": 2}, 7, None),
        ({"Damage": "1d6", "Hands": "1H", "Reach": 3}, 12, None),
    ],
)
def test_str_min_rules_that_no_shipped_row_shows(workbook, typed, str_min, two_handed):
    append_row(workbook, "Melee", {"Name": "New", "Size": "M", **typed})
    row = exported(workbook)["melee"][-1]
    assert (row["str_min"], row["str_min_two_handed"]) == (str_min, two_handed)


def test_the_damage_cap_is_a_setting(workbook):
    inputs = {"weapon": "Dagger", "str": 30}
    assert roll("hero", "damage", inputs, tables=workbook).results["damage_class"] == 2 + 5
    edit_row(workbook, "Settings", "Cap damage at twice base DC", {"Value": "yes"})
    assert roll("hero", "damage", inputs, tables=workbook).results["damage_class"] == 4


def test_a_character_is_warned_of_a_misspelt_weapon_and_a_heavy_one(workbook):
    heavy = edit_row(workbook, "Party", "Sample Archer", {"STR": 1, "Weapon": "Axe", "Missile weapon": None})
    misspelt = edit_row(workbook, "Party", "Sample Knight", {"Weapon": "Swrod"})
    assert sorted(problems_of(workbook)) == [
        ("too-heavy", heavy["Weapon"]),
        ("unknown-row", misspelt["Weapon"]),
    ]
    assert 'Did you mean "Sword"?' in armsbook("check", workbook).stdout


def test_explain_shows_the_working():
    said = armsbook("explain", "hero", "battle axe", "--tables", bundled.TABLES).stdout
    assert "STR Min 12 = 35 active points ÷ 2 divisor to the nearest − 5 two-handed reduction" in said


@pytest.mark.parametrize("name", BUNDLED)
def test_a_workbook_gives_the_same_export_after_libreoffice_saves_it(name, tmp_path):
    book = bundled.TABLES / name / f"{name}.xlsx"
    saved = resaved(book, tmp_path)
    assert saved.read_bytes() != book.read_bytes()
    assert armsbook("export", saved).stdout == armsbook("export", book).stdout
