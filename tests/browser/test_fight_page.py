"""The Fight page, on a small invented game. Each figure follows from the rules in support/brawl.py."""

import json
import shutil

import pytest

from support.brawl import MARKUP, SHEETS, build
from support.browser import serious_findings
from support.fight_page import actor, card, everyone, moves, open_file, reload, said, saved_file, story, tap
from support.games import armsbook
from support.roller import chance, control, load_dice, too_small
from support.workbooks import write_workbook

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    return build(tmp_path_factory.mktemp("fight"))


@pytest.fixture
def table(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.goto((site / "fight.html").as_uri())
    return page


def roll(page, *faces):
    load_dice(page, 6, *faces)
    tap(page, "Roll")


def correct(page, name, **texts):
    card(page, name).tap()
    tap(page, "Edit")
    for label, text in texts.items():
        control(page, label).fill(text)
    tap(page, "Save changes")


def test_an_attack_is_two_taps_and_leads_to_the_next_step(table):
    tap(table, "Ambush")
    assert everyone(table) == ["Ada", "constructor", *(f"Orc {number}" for number in range(1, 7))]
    assert actor(table) == "Ada"
    card(table, "Orc 3").tap()
    # A d6 + 2 reaches 4 + 2 on a 4, 5 or 6.
    assert (moves(table), chance(table)) == (["Strike", "Pass"], "Hit: 50% chance")
    roll(table, 4, 3)
    assert said(table) == "Orc 3 takes 3 from Club."
    expect(card(table, "Orc 3")).to_contain_text("Wounds 3")
    # The orcs act together, and only the one that was struck is close enough to shove.
    assert actor(table) == "Orc 1"
    card(table, "Orc 3").tap()
    tap(table, "Orc 3 goes first")
    assert moves(table) == ["Strike", "Shove", "Pass"]
    tap(table, "Shove")
    table.locator(".tray-roll", has_text="Shove").tap()
    assert said(table) == "Ada is shoved: Dazed."


def test_a_fight_ends_through_an_undo_a_reload_and_a_closed_tab(table):
    tap(table, "Duel")
    roll(table, 6, 6)
    assert said(table) == "Orc takes 6 from Club: Down. The party wins."
    reload(table)
    tap(table, "Undo")
    expect(card(table, "Orc")).to_contain_text("Wounds 0")
    roll(table, 1)
    roll(table, 4, 2)
    again = table.context.new_page()
    again.goto(table.url)
    table.close()
    tap(again, "Options")
    control(again, "Arm").select_option(label="Sling")
    roll(again, 5, 3)
    assert story(again) == [
        *("Orc, Ada join the fight.", "Round 1", "Ada misses.", "Ada takes 2 from Club."),
        *("Round 2", "Orc takes 4 from Sling: Down. The party wins."),
    ]
    again.locator(".fight-told", has_text="Ada takes 2").tap()
    expect(again.get_by_role("list", name="Working")).to_contain_text("d6 [4] + 1 skill of Orc")


def test_real_dice_say_whose_they_are_and_a_wrong_one_is_undone(table):
    tap(table, "Duel")
    card(table, "Orc").tap()
    tap(table, "Edit")
    control(table, "Dazed").check()
    tap(table, "Save changes")
    tap(table, "Real dice")
    for face, prompt in [("5", "Ada: Hit"), ("1", "Ada: Harm"), ("6", "Orc: Harm › Fall")]:
        expect(table.locator(".tray-next")).to_have_text(f"Next comes a d6 for {prompt}")
        tap(table, face)
    assert said(table).startswith("Orc takes 7")
    tap(table, "Undo")
    expect(control(table, "Faces")).to_have_value("5 1")
    tap(table, "2")
    assert said(table) == "Orc takes 3 from Club."


def test_numbers_are_corrected_by_hand(table):
    tap(table, "Duel")
    # The fight reads Guard, which the browser cannot derive again from Agility.
    correct(table, "Orc", Wounds="2", Guard="8", Speed="10")
    reload(table)
    assert actor(table) == "Orc"
    tap(table, "Pass")
    assert chance(table) == "Hit: 16.7% chance"
    for text, fault in [("", "Wounds is needed"), ("-1", "too low")]:
        correct(table, "Orc", Wounds=text)
        expect(table.locator(".fight-fault")).to_contain_text(fault)
        expect(control(table, "Agility")).to_have_count(0)
        tap(table, "Close")
    tap(table, "Undo")
    tap(table, "Undo")
    assert (actor(table), chance(table)) == ("Ada", "Hit: 50% chance")
    tap(table, "Redo")
    expect(card(table, "Orc")).to_contain_text("Wounds 2")


def test_fighters_are_picked_added_and_removed(table):
    tap(table, "Pick the fighters")
    control(table, "Orc").fill("2")
    control(table, "Side of constructor").select_option("foes")
    tap(table, "Start the fight")
    tap(table, "Add")
    tap(table, "Raise Orc")
    control(table, MARKUP).fill("1")
    tap(table, "Add to the fight")
    card(table, "Orc 1").tap()
    tap(table, "Edit")
    tap(table, "Remove")
    reload(table)
    assert everyone(table) == ["Ada", "constructor", "Orc 2", "Orc 3", MARKUP]
    expect(table.locator(".fight img")).to_have_count(0)
    tap(table, "Undo")
    assert everyone(table)[2] == "Orc 1"


def test_the_party_keeps_its_wounds_unless_rested(table):
    tap(table, "Duel")
    roll(table, 1)
    roll(table, 6, 5)
    roll(table, 6, 4)
    tap(table, "Next fight")
    reload(table)
    expect(table.locator(".fight-notice")).to_contain_text("Ada: Wounds 5")
    tap(table, "Ambush")
    expect(card(table, "Ada")).to_contain_text("Wounds 5")
    tap(table, "Undo")
    tap(table, "Rest the party")
    tap(table, "Ambush")
    expect(card(table, "Ada")).to_contain_text("Wounds 0")
    for _ in range(3):
        tap(table, "Undo")
    assert said(table) == "Orc takes 4 from Club: Down. The party wins."


def test_a_wound_past_what_can_be_typed_is_kept(table):
    tap(table, "Pick the fighters")
    control(table, "Side of constructor").select_option("foes")
    tap(table, "Start the fight")
    tap(table, "Pass")
    roll(table, 6, 6, 6)
    tap(table, "Next fight")
    tap(table, "Duel")
    expect(card(table, "Ada")).to_contain_text("Wounds 12 Down")


def test_a_hundred_fight_and_no_more(table):
    tap(table, "Horde")
    control(table, "Target").select_option("Orc 98")
    roll(table, 6, 6)
    assert (len(everyone(table)), said(table)) == (100, "Orc 98 takes 6 from Club: Down.")
    expect(card(table, "Orc 1")).to_be_in_viewport()
    tap(table, "Add")
    tap(table, "Raise Orc")
    tap(table, "Add to the fight")
    expect(table.locator(".fight-fault")).to_contain_text("at most 100 fighters")


def test_a_file_opens_elsewhere_and_a_bad_one_replaces_nothing(table):
    tap(table, "Duel")
    roll(table, 4, 3)
    text, told = saved_file(table), story(table)
    saved = json.loads(text)
    assert (saved["armsbook"], saved["format"], saved["state"]["fighter:Orc"]["tracks"]) == (
        "fight",
        1,
        {"wounds": "3"},
    )
    table.evaluate("localStorage.clear()")
    reload(table)
    tap(table, "Ambush")
    kept = table.evaluate("JSON.stringify(localStorage)")
    for bad, fault in [
        (text[:-9], "damaged"),
        (json.dumps(saved | {"format": 2}), "newer Armsbook"),
        ("null", "damaged"),
        (json.dumps(saved | {"game": "hero"}), 'the game "hero"'),
        (text.replace('"wounds":"3"', '"wounds":"x"'), "damaged"),
        (json.dumps(saved | {"format": 3}), "newer Armsbook"),
        (text.replace('"side":"foes"', '"side":7'), "damaged"),
    ]:
        open_file(table, bad)
        expect(table.locator(".fight-notice")).to_contain_text(fault)
        assert table.evaluate("JSON.stringify(localStorage)") == kept
    open_file(table, text)
    expect(table.locator("h1")).to_have_text("Duel")
    assert story(table) == told
    tap(table, "Undo")
    expect(card(table, "Orc")).to_contain_text("Wounds 0")
    tap(table, "More")
    tap(table, "Back to the previous fight")
    expect(table.locator("h1")).to_have_text("Ambush")


def test_damaged_or_full_storage_is_said(table):
    table.evaluate("localStorage.setItem('armsbook.1.fight.game', '{\"armsbook')")
    reload(table)
    expect(table.locator(".fight-notice")).to_contain_text("cannot be read")
    table.evaluate("() => { Storage.prototype.setItem = () => { throw new DOMException('Full'); }; }")
    tap(table, "Duel")
    roll(table, 1)
    assert said(table) == "Ada misses."
    expect(table.locator(".fight-notice")).to_contain_text("not keeping the fight")


def test_a_second_tab_follows_the_first(table):
    other = table.context.new_page()
    other.goto(table.url)
    tap(table, "Duel")
    expect(other.locator("h1")).to_have_text("Duel")


def test_a_fight_survives_new_tables_and_the_party_does_without_foes(page, site, tmp_path):
    shutil.copytree(site.parent, tmp_path / "build" / "site")
    page.goto(f"{tmp_path.as_uri()}/build/site/game/fight.html")
    tap(page, "Duel")
    roll(page, 4, 3)
    build(tmp_path, Arms=SHEETS["Arms"].replace("| 1d6 |", "| 2d6 |"))
    reload(page)
    expect(page.locator(".fight-notice")).to_contain_text("The tables have changed")
    expect(card(page, "Orc")).to_contain_text("Wounds 3")
    roll(page, 6, 1, 1)
    assert story(page)[-2:] == ["Orc takes 3 from Club.", "Ada takes 2 from Club."]
    expect(page.locator(".fight-notice")).to_have_count(0)

    build(tmp_path, Foes=None, Encounters=None)
    reload(page)
    expect(page.locator(".fight-notice").last).to_contain_text("left out: Orc")
    tap(page, "Next fight")
    tap(page, "Pick the fighters")
    tap(page, "Start the fight")
    correct(page, "constructor", Wounds="6")
    expect(card(page, "Ada")).to_contain_text("Wounds 2")
    expect(card(page, "constructor")).to_contain_text("Down")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_it_suits_a_thumb_and_a_screen_reader(table, scheme):
    def check():
        assert (too_small(table), serious_findings(table)) == ([], [])
        assert table.evaluate("document.documentElement.scrollWidth") == 390

    table.emulate_media(color_scheme=scheme)
    reload(table)
    tap(table, "Pick the fighters")
    check()
    tap(table, "Close")
    check()
    tap(table, "Ambush")
    correct(table, "Orc 1", Wounds="4")
    correct(table, "Ada", Wounds="7")
    card(table, "Orc 2").tap()
    tap(table, "Options")
    tap(table, "Real dice")
    check()
    tap(table, "Edit")
    check()


def test_only_a_game_with_fights_takes_the_name_from_a_table(tmp_path):
    bare = write_workbook(tmp_path / "bare.xlsx", Fight="| Name | Damage |\n| Axe | 2d6 |\n| Maul | 3d6 |")
    assert armsbook("build", bare, "--only", "site", "--out", tmp_path / "build").exit_code == 0
    assert "Maul" in (tmp_path / "build" / "site" / "bare" / "fight.html").read_text(encoding="utf-8")
