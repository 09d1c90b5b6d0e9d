"""The two sites of one workbook of a game master's own."""

import pytest

from support.browser import serious_findings, watched_page
from support.fight_page import tap
from support.games import copy_of
from support.secrets import build_at
from support.workbooks import edit_row, editing, write_workbook

expect = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed").expect

ARMS = "| Name | Damage | Cost | Sort | Weight | Range | Thrown range | Properties |" + "".join(
    f"\n| Arm {at} | 1d6 | {at}0 gp | Bludgeoning | 4 | 80/320 | 20/60 | {more} |"
    for at, more in enumerate(["Light", "Finesse, light, thrown", "Heavy", "Reach", "Light"], 1)
)
SHEETS = {
    "Weapons": ARMS,
    "Party": "| Name | HP | Weapon |\n| Brannock Ironhand | 10 | Arm 1 |",
    "Foes": "| Name | HP | Weapon |"
    + "".join(f"\n| {it} | 7 | Arm 2 |" for it in ("Orc", "Imp", "Rat", "Ogre")),
    "Encounters": "| Encounter | Fighter | Number |\n| Duel | Orc | 1 |",
    "Rolls": """
        | Roll   | Step   | Ask     | Formula              | Takes off |
        | Attack | Weapon | Weapons |                      |           |
        |        | Wound  |         | ROLL(Weapon[Damage]) | HP        |
    """,
    "Rules": "| Heading | Text |\n| Haggling | Roll 2d6 against the seller. |",
    "Handouts": "| Handout | Show |\n| Smithy | Weapons |",
}
NARROW = {"viewport": {"width": 320, "height": 640}}


def built_from(workbook):
    for name, data in build_at(workbook, only="site").site().items():
        (path := workbook.parent / "build" / name).parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(data)
    return (workbook.parent / "build").as_uri()


@pytest.fixture(scope="module")
def out(tmp_path_factory):
    return built_from(write_workbook(tmp_path_factory.mktemp("own") / "Marsh.xlsx", SHEETS))


def test_the_front_page_names_the_game_once(page, out):
    page.goto(f"{out}/site/index.html")
    expect(page.get_by_text("Marsh").locator("visible=true")).to_have_text(["Marsh"])
    expect(page.locator("h1")).to_have_text("Marsh")


@pytest.mark.parametrize(("copy", "count"), [("site", 0), ("gm/site", 1)])
def test_only_the_game_master_is_offered_the_manual_and_the_foes(page, out, copy, count):
    page.goto(f"{out}/{copy}/index.html")
    expect(page.get_by_role("link", name="Foes")).to_have_count(count)
    page.get_by_label("Menu").tap()
    expect(page.get_by_role("link", name="Manual", exact=True)).to_have_count(count)


@pytest.mark.parametrize(("name", "count"), [("quick-reference", 1), ("handout-smithy", 0)])
def test_a_handout_does_not_offer_the_rules_in_full(page, out, name, count):
    page.goto(f"{out}/site/marsh/{name}.html")
    expect(page.locator(".panel").first).to_be_visible()
    expect(page.locator(".game").get_by_role("link", name="Rules in full")).to_have_count(count)


def test_a_wide_chart_says_so_keeps_its_names_in_view_and_its_figures_whole(browser, out):
    with watched_page(browser, **NARROW) as page:
        page.goto(f"{out}/site/marsh/handout-smithy.html")
        lines = "it => { const r = new Range(); r.selectNodeContents(it); return r.getClientRects().length }"
        assert page.get_by_role("cell", name="10 gp").evaluate(lines) == 1
        expect(page.get_by_role("button", name="more columns")).to_be_visible()
        page.locator(".chart").evaluate("chart => (chart.scrollLeft = chart.scrollWidth)")
        expect(page.get_by_role("rowheader", name="Arm 2")).to_be_in_viewport(ratio=0.9)
        expect(page.get_by_role("cell", name="Finesse")).to_be_in_viewport(ratio=0.9)
        assert serious_findings(page) == []


def test_a_foe_is_two_taps_away(page, out):
    page.goto(f"{out}/gm/site/marsh/foes.html")
    page.get_by_text("Jump to a foe").tap()
    page.get_by_role("link", name="Ogre").tap()
    expect(page.get_by_role("heading", name="Ogre")).to_be_in_viewport(ratio=1)


@pytest.mark.parametrize("is_granted", [True, False])
def test_a_fight_asks_to_be_kept_and_says_when_it_may_not_be(browser, out, is_granted):
    with watched_page(browser, reduced_motion="reduce", **NARROW) as page:
        page.add_init_script(f"navigator.storage.persist = async () => Boolean({int(is_granted)})")
        page.goto(f"{out}/gm/site/marsh/fight.html")
        tap(page, "Duel")
        assert page.locator(".fight-hand bdi").bounding_box()["height"] < 20
        tap(page, "More")
        assert ("Safari" in page.get_by_role("button", name="Save to a file").inner_text()) != is_granted


def test_what_if_sets_a_card_s_table_before_and_after(browser, tmp_path):
    with editing(workbook := copy_of("hero", tmp_path)) as book:
        if "Try" not in [cell.value for cell in book["Settings"][1]]:
            book["Settings"].cell(1, book["Settings"].max_column + 1, "Try")
    edit_row(workbook, "Settings", "STR per DC", {"Try": 3})
    with watched_page(browser, **NARROW) as page:
        page.goto(f"{built_from(workbook)}/gm/site/hero/what-if.html")
        pair = page.locator("details", has=page.get_by_text("Great Sword", exact=True)).last
        # It needs STR 10 for 2d6, and each step of STR above that adds a class.
        before, after = (pair.locator("table").nth(at).get_by_role("row", name="2d6+1") for at in (0, 1))
        expect(before).to_contain_text("15–19")
        expect(after).to_contain_text("13–15")
        assert page.evaluate("document.documentElement.scrollWidth") == 320
        assert serious_findings(page) == []
