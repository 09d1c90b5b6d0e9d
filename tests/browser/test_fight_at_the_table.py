"""Fights as a table plays them: players call out numbers, and the game master makes things up."""

import re

import pytest

from support.browser import serious_findings
from support.fight_page import (
    ENDINGS,
    actor,
    call,
    card,
    everyone,
    key_in,
    open_file,
    opened,
    pass_until,
    pick,
    reload,
    said,
    saved_file,
    site_of,
    story,
    tap,
)
from support.games import armsbook
from support.roller import control, load_dice, too_small
from support.workbooks import write_workbook

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

SMALL_PRINT = """() => [...document.querySelectorAll(":is(.fight, .fight-sheet) *")]
  .filter((it) => it.checkVisibility())
  .filter((it) => [...it.childNodes].some((node) => node.nodeType === 3 && node.data.trim()))
  .filter((it) => parseFloat(getComputedStyle(it).fontSize) < 12).map((it) => it.outerHTML)"""


@pytest.fixture(scope="module")
def hero(tmp_path_factory):
    return site_of("hero", tmp_path_factory.mktemp("hero"))


@pytest.fixture(scope="module")
def starter(tmp_path_factory):
    return site_of("_starter", tmp_path_factory.mktemp("starter"))


def with_no_dice(page, site):
    """Any die that the page rolled would be an error, which fails the test."""
    page.add_init_script("""const fair = Math.random;
      Math.random = () => {
        if (new Error().stack.includes("randomFace")) throw new Error("The page rolled a die.");
        return fair();
      }""")
    return opened(page, site)


def check(page):
    assert (too_small(page), serious_findings(page), page.evaluate(SMALL_PRINT)) == ([], [], [])
    assert page.evaluate("document.documentElement.scrollWidth") == 390


def fill(page, texts):
    for label, text in texts.items():
        box = page.locator("dialog[open]").get_by_label(label, exact=True)
        box.select_option(label=text) if box.evaluate("(it) => it.matches('select')") else box.fill(text)


def by_hand(page, name, verb, number):
    card(page, name).tap()
    tap(page, verb)
    key_in(page, number)
    check(page)
    tap(page, verb)
    return said(page)


def condition(page, name, texts):
    card(page, name).tap()
    tap(page, "Condition")
    fill(page, texts)
    check(page)
    tap(page, "Add condition")


def make_up(page, texts):
    tap(page, "Add")
    tap(page, "Make up a foe")
    fill(page, texts)
    check(page)
    tap(page, "Add to the fight")


def pass_to(page, clock):
    while clock not in page.locator(".fight-clock b").inner_text():
        tap(page, "Pass")


def in_view(page, name):
    box = card(page, name).bounding_box()
    return box["y"] >= 44 and box["y"] + box["height"] <= page.locator(".fight-dock").bounding_box()["y"]


def test_a_fight_in_the_starter_with_no_die_rolled_by_the_page(page, starter):
    pick(with_no_dice(page, starter), Isaude=1, Toll_Robber=1)
    tap(page, "Totals")
    call(page, 20, 5)
    # Isaude's Bonus is 5, so this is 13 on the die. Her knife's critical is on 19.
    expect(page.locator(".fight-totals")).to_contain_text("1d20 + 5")
    assert in_view(page, "Isaude") and in_view(page, "Toll Robber")
    check(page)
    call(page, 19, 2)
    assert said(page).startswith("Isaude rolls Attack against Toll Robber: Hit for 2.")
    assert by_hand(page, "Isaude", "Takes", 11) == "Isaude loses 11 HP."
    assert by_hand(page, "Isaude", "Heals", 6) == "Isaude heals 6 HP."
    texts = {
        "Condition or note": "Burning",
        "Rounds, with this one": "3",
        "Changes": "AC",
        "By": "-2",
        "Each round": "1",
    }
    condition(page, "Toll Robber", texts)
    make_up(page, {"Name": "Eel", "HP": "3", "AC": "10", "Bonus": "1", "Speed": "0", "Weapon": "Fangs"})
    call(page, 2)
    pass_to(page, "Round 2")
    tap(page, "Undo")
    reload(page)
    expect(card(page, "Toll Robber")).to_contain_text(
        "Burning (AC −2, 1 HP a round, 3 rounds) AC 10 (was 12)"
    )
    pass_to(page, "Round 3")
    text = saved_file(page)
    page.evaluate("localStorage.removeItem('armsbook.1.fight.starter')")
    reload(page)
    open_file(page, text)
    expect(card(page, "Toll Robber")).to_contain_text("1 round)")
    pass_to(page, "Round 4")
    assert said(page).endswith("Toll Robber loses 1 HP from Burning. Burning ends for Toll Robber.")
    assert "was" not in card(page, "Toll Robber").inner_text()
    for name in ("Toll Robber", "Eel"):
        pass_until(page, "Isaude")
        card(page, name).tap()
        call(page, 17, 4)
    assert said(page).endswith("Eel loses 4 HP: Down. The party wins.")
    card(page, "Eel").tap()
    tap(page, "Edit")
    assert page.get_by_label("Row for the workbook").input_value().startswith("Eel\t3\t10\t1\t0\tFangs\t")


def test_a_fight_in_hero_with_no_die_rolled_by_the_page(page, hero):
    pick(with_no_dice(page, hero), Sample_Knight=1, Bandit=1)
    tap(page, "Totals")
    pass_until(page, "Sample Knight")
    call(page, 2)
    expect(page.locator(".fight-totals")).to_contain_text("3d6 cannot come to 2. It gives 3 to 18.")
    call(page, 10, 3, 3)
    # BODY 3 and STUN 6, against DEF 1 and PD 3.
    assert "Bandit takes 2 BODY and 2 STUN." in said(page)
    assert by_hand(page, "Bandit", "Heals", 1) == "Bandit heals 1 BODY."
    condition(page, "Sample Knight", {"Condition or note": "Blessed", "Rounds, with this one": "3"})
    make_up(page, {"Name": "Boss", "A copy of": "Bandit", "STUN": "12"})
    assert by_hand(page, "Boss", "Takes", 12) == "Boss takes 0 BODY and 12 STUN: Knocked out."
    tap(page, "Undo")
    reload(page)
    expect(card(page, "Boss")).to_contain_text("STUN 12")
    pass_to(page, "Turn 4")
    assert "Blessed ends for Sample Knight." in said(page)
    for name in ("Bandit", "Boss"):
        pass_until(page, "Sample Knight")
        card(page, name).tap()
        call(page, 9, 8, 6)
    assert said(page).endswith(ENDINGS[0])
    check(page)


def test_several_take_a_wound_at_once_and_anyone_is_renamed(page, starter):
    pick(opened(page, starter), Brannock=1, Toll_Robber=2)
    card(page, "Toll Robber 1").tap()
    tap(page, "Takes")
    tap(page, "Toll Robber 2")
    key_in(page, 4)
    tap(page, "Takes")
    assert said(page) == "Toll Robber 1 loses 4 HP. Toll Robber 2 loses 4 HP."
    tap(page, "Heals")
    control(page, "Temporary").check()
    key_in(page, 5)
    tap(page, "Heals")
    tap(page, "Edit")
    fill(page, {"Name": "Bran", "HP (of 18)": "7"})
    tap(page, "Save changes")
    reload(page)
    expect(card(page, "Bran")).to_contain_text("Temporary HP 5")
    tap(page, "More")
    expect(page.locator("dialog[open]")).to_contain_text("This browser may forget the fight")
    tap(page, "New fight")
    expect(page.locator(".fight-notice")).to_contain_text("Brannock: HP 7 of 18")


def test_a_double_tap_is_one_tap_and_back_closes_a_sheet(page, starter):
    def double_tap(selector):
        page.locator(selector).tap(trial=True)
        box = page.locator(selector).bounding_box()
        page.mouse.dblclick(box["x"] + 20, box["y"] + 20)

    pick(opened(page, starter), Brannock=1, Toll_Robber=2)
    load_dice(page, 20, 10)
    double_tap(".tray-roll")
    assert (said(page), actor(page)) == ("Brannock has Initiative 10.", "Toll Robber 1")
    double_tap(".fight-result")
    expect(page.locator("dialog[open] h2")).to_have_text("Working")
    page.go_back()
    expect(page.locator("dialog[open]")).to_have_count(0)
    tap(page, "More")
    tap(page, "Close")
    page.wait_for_function("!history.state?.sheet")
    assert page.url.endswith("fight.html")


def test_the_players_copy_keeps_a_fight_and_a_history_of_its_own(page, starter):
    players = starter.parents[2] / "site" / starter.name
    tap(opened(page, starter), "Causeway ambush")
    told = story(page)
    page.evaluate("Armsbook.remember('history', [{}])")
    # The last release kept it under this key, in both copies.
    assert re.search("Toll Robber", page.evaluate("localStorage.getItem('armsbook.1.fight.starter')"))
    assert (everyone(opened(page, players)), page.evaluate("Armsbook.recall('history', [])")) == ([], [])
    pick(page, Brannock=1)
    page.evaluate("localStorage.removeItem('armsbook.1.history')")
    assert story(opened(page, starter)) == told


SHEETS = {
    "Conditions": "| Name | Effect |\n| Prone | Lying down. |\n| Deaf | Hears nothing. |",
    "Party": "| Name | HP | Initiative |\n| Ann | 10 | 3 |",
    "Foes": "| Name | HP | Initiative |\n| Rat | 9 | 1 |",
    "Rolls": """
        | Roll  | Step | Formula    | Takes off | Target  |
        | Stab  | Cut  | ROLL("d4") | HP        |         |
        | Blast | Burn | ROLL("d6") | HP        | several |
    """,
}


def test_a_roll_at_several_and_a_condition_from_the_workbook(page, tmp_path):
    done = armsbook(
        "build", write_workbook(tmp_path / "g.xlsx", SHEETS), "--only", "site", "--out", tmp_path / "b"
    )
    assert done.exit_code == 0, done.output
    pick(with_no_dice(page, tmp_path / "b" / "gm" / "site" / "g"), Ann=1, Rat=3)
    tap(page, "Condition")
    tap(page, "Prone")
    expect(page.locator("dialog[open]")).to_contain_text("Lying down.")
    tap(page, "Add condition")
    expect(card(page, "Ann")).to_contain_text("Prone")
    card(page, "Rat 1").tap()
    tap(page, "Blast")
    for name in ("Rat 2", "Rat 3", "Rat 2"):
        card(page, name).tap()
    tap(page, "Totals")
    call(page, 2)
    expect(page.locator(".fight-ask")).to_contain_text("at Rat 3")
    call(page, 5)
    assert re.findall(r"Rat \d loses \d", said(page)) == ["Rat 1 loses 2", "Rat 3 loses 5"]
    assert actor(page) == "Rat 1"
