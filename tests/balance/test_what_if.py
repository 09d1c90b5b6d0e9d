import re

import pytest

from armsbook.build.options import BuildOptions
from armsbook.build.pipeline import Build
from armsbook.game.find import find_games
from armsbook.game.resettled import with_tried_values
from armsbook.handouts.collect import handouts_of
from armsbook.handouts.what_if import what_if
from armsbook.pages import changes
from armsbook.pages.links import Links
from armsbook.problems import Report
from support import hero_balance
from support.games import armsbook, copy_of, load, problems_of
from support.workbooks import edit_row, editing, write_workbook

SHEETS = {
    "Weapons": "|Name|Damage|Heft|\n|Club|1d4|1|\n|Maul|1d8|3|\n|Pin|1d2|0|\n|Axe|1d6|2|",
    "Party": "|Name|HP|Weapon|\n|Ann|10|Maul|",
    "Foes": "|Name|HP|Weapon|\n|Grobnar|10|Club|",
    "Encounters": "|Encounter|Fighter|Number|\n|Duel|Grobnar|1|",
    "Formulas": "|Table|Column|Formula|\n|Weapons|Price|Heft * [Price per heft]|\n"
    "|Weapons|Needs|10 + Heft * Drag|",
    "Rolls": """
        | Roll   | Step   | Ask     | Formula                          | Takes off |
        | Attack | Weapon | Weapons |                                  |           |
        |        | Hit    |         | ROLL("d20") > Weapon[Needs]      |           |
        |        | Wound  |         | IF(Hit, ROLL(Weapon[Damage]), 0) | HP        |
    """,
}


def brawl(folder, drag="0|", price="2|", **more):
    settings = f"|Setting|Value|Try|\n|Drag|{drag}|\n|Price per heft|{price}|"
    return write_workbook(folder / "brawl.xlsx", SHEETS | {"Settings": settings} | more)


def build(workbook, earlier=None, only="site"):
    return Build(find_games([workbook]), BuildOptions(only), earlier)


def words(html):
    """What is read before anything is unfolded."""
    return " ".join(re.sub(r"<[^>]*>", "", re.sub(r"(?s)</summary>.*?</details>", "", html)).split())


def test_a_try_value_changes_no_byte_that_players_get_and_gives_the_game_master_a_page(tmp_path):
    before = (first := build(brawl(tmp_path), only=None)).files()
    after = build(brawl(tmp_path, "0|3"), first, only=None).files()
    players = [
        {name: it for name, it in files.items() if not name.startswith("gm/")} for files in (before, after)
    ]
    assert players[0] == players[1] and "print/brawl-cards.pdf" in players[0]
    assert after.keys() - before.keys() == {"gm/site/brawl/what-if.html"}
    page = words(after["gm/site/brawl/what-if.html"].decode())
    # A Maul hit 10 times in 20 for 4.5, and would hit once. A Club would do 7/20 of 2.5, an Axe 4/20 of 3.5.
    for said in ("Drag 0 → 3", "Maul: Needs 10 → 19", "HP 2.25 → 0.23", "Maul becomes outclassed"):
        assert said in page
    assert "No longer outclassed: Club." in page
    wins = r"The party wins (?:at least |at most )?(\d+) times? in 100"
    told = re.search(rf"Duel: harder by \d+ in 100. Before: {wins}.* After: {wins}", page)
    assert int(told[1]) > int(told[2])


@pytest.mark.parametrize(("typed", "code"), [("lots", "bad-number"), ("0", "bad-try")])
def test_a_bad_try_value_is_a_problem_at_its_cell(tmp_path, typed, code):
    formulas = SHEETS["Formulas"].replace("Heft * [Price", "Heft / [Price")
    assert problems_of(brawl(tmp_path, "0|1", f"2|{typed}", Formulas=formulas)) == [(code, "C3")]


def hero_trying(folder, setting, value):
    workbook = copy_of("hero", folder)
    with editing(workbook) as book:
        if "Try" not in [cell.value for cell in book["Settings"][1]]:
            book["Settings"].cell(1, book["Settings"].max_column + 1, "Try")
    return workbook, edit_row(workbook, "Settings", setting, {"Try": value})["Try"]


def test_an_unusual_try_value_is_doubted_at_its_cell(tmp_path):
    workbook, cell = hero_trying(tmp_path, "Base to hit", 30)
    assert problems_of(workbook) == [("unusual-setting", cell)]


def test_the_weapons_that_change_sides_are_those_of_the_value_adopted(tmp_path):
    workbook, _ = hero_trying(tmp_path, "DC counted for AP", 0)
    found = what_if(game := load(workbook), with_tried_values(game, Report()))
    edit_row(workbook, "Settings", "DC counted for AP", {"Value": 0})
    was, now = (hero_balance.outclassed(it).keys() for it in (game, load(workbook)))
    assert {it.weapon.label for it in found.newly_outclassed} == now - was
    assert now != was
    assert set(found.no_longer_outclassed) == was - now


def changed(workbook):
    links = Links(handouts_of(load(workbook), Report()))
    return words(changes.changes_page(links).html)


def test_what_changed_names_each_setting_and_all_that_moved(tmp_path):
    armsbook("mark-printed", brawl(tmp_path))
    workbook = brawl(tmp_path, "1|", "3|")
    edit_row(workbook, "Weapons", "Pin", {"Heft": 1})
    edit_row(workbook, "Weapons", "Club", {"Damage": "2d4"})
    page = changed(workbook)
    assert "Changed since printing: Drag 0 → 1; Price per heft 2 → 3" in page
    assert all(it in page for it in ("Needs", "6 → 9", "1d4 → 2d4", "Pin 0 → 1"))


def test_one_setting_is_told_briefly(tmp_path):
    armsbook("mark-printed", workbook := copy_of("hero", tmp_path))
    edit_row(workbook, "Settings", "STR Min divisor", {"Value": 3})
    assert "Changed since printing: STR Min divisor 2 → 3" in (page := changed(workbook))
    assert len(page.split()) < 250


def test_a_setting_that_has_become_secret_is_not_named_to_players(tmp_path):
    formulas = "|Table|Column|Formula|\n|Weapons|GM price|Heft * [Price per heft]|\n|Weapons|Needs|10 + Drag|"
    armsbook("mark-printed", brawl(tmp_path, Formulas=formulas))
    settings = "|Setting|Value|Try|Secret|\n|Drag|1|7||\n|Price per heft|5||yes|"
    page = (
        build(brawl(tmp_path, Formulas=formulas, Settings=settings))
        .site()["site/brawl/changes.html"]
        .decode()
    )
    assert (
        "Changed since printing: Drag 0 → 1" in page
        and "Price per heft" not in page
        and "Grobnar" not in page
    )


def test_a_table_on_a_card_is_given_before_and_after(tmp_path):
    workbook, _ = hero_trying(tmp_path, "STR per DC", 3)
    found = what_if(game := load(workbook), with_tried_values(game, Report()))
    [sword] = [it for it in found.tables if it.name == "Great Sword"]
    before, after = ([[it.text for it in row[:2]] for row in grid.rows] for [grid] in sword[1:])
    assert ["15–19", "2d6+1"] in before and ["13–15", "2d6+1"] in after
    lances = [it.name for it in found.tables if re.search("(^|: )Lance", it.name)]
    assert lances == ["Lance", "Sample Knight: Lance"]
