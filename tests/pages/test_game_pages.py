import pickle

import pytest

from support.editing import armsbook
from support.sites import RULES, duel, read_page, search_entries, site_of, staged, write_csv
from support.workbooks import edit_row


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    """A game whose Sword went from 1d6 to 1d8 after its cards were printed."""
    folder = tmp_path_factory.mktemp("duel")
    workbook = duel(folder)
    edit_row(workbook, "Blades", "Sword", {"Damage": "1d6"})
    armsbook("mark-printed", workbook.parent)
    edit_row(workbook, "Blades", "Sword", {"Damage": "1d8"})
    return site_of(folder / "out", workbook.parent)


def content(site, name):
    return read_page(site / "duel" / f"{name}.html").one(".game")


def test_the_rules_start_with_the_caution_and_offer_the_downloads(site):
    page = content(site, "index")
    assert page.all("p")[0].text == "These rules are a draft."
    assert page.one(".downloads").one("a").attributes["href"] == "../print/duel-cards.pdf"
    assert (site / "print" / "duel-cards.pdf").read_bytes() == b"%PDF"


def test_an_example_is_played_under_its_rule_or_else_at_the_end(site):
    striking, resting, rest = content(site, "index").all(".rule")
    assert striking.one(".worked").one("summary").text == "A fair blow"
    assert striking.one(".steps").texts("b") == ["7"]
    assert striking.one(".to-roller").attributes["href"] == "roller.html#action=strike"
    assert not resting.all(".worked")
    assert rest.one(".worked").one("summary").text == "A stumble"


def test_an_example_that_the_rules_have_outgrown_never_shows_its_old_title(tmp_path):
    rule_file = duel(tmp_path).with_name("game.toml")
    rules = RULES.replace("d(6) + skill", "d(6) + skill + 1").replace("d(4)", "d(4) + d(4)")
    rule_file.write_text(rules, encoding="utf-8")
    page = staged(rule_file.parent)[0].files["duel/index.md"].decode()
    assert "Strike, by your tables" in page
    assert "Total <b>8</b>" in page
    assert "A fair blow" not in page
    assert "A stumble" not in page


def test_an_example_follows_an_edit_of_a_setting_or_a_cell(tmp_path):
    workbook = duel(tmp_path)
    formula = "d(6) + skill + settings.reach_cost + sum([a.soak for a in tables.armour])"
    rules = RULES.replace("d(6) + skill", formula)
    workbook.with_name("game.toml").write_text(rules, encoding="utf-8")
    for sheet, row, cells, total in (
        ("Armour", "Mail", {"Soak": 3}, 13),
        ("Armour", "Mail", {"Soak": 4}, 14),
        ("Settings", "Reach cost", {"Value": 9}, 20),
    ):
        edit_row(workbook, sheet, row, cells)
        assert f"Total <b>{total}</b>" in staged(workbook.parent)[0].files["duel/index.md"].decode()


def test_a_table_keeps_its_groups_notes_and_column_help(site):
    page = content(site, "blades")
    assert page.one(".rows").cells() == [
        ["Name", "Grip", "Damage", "Weight"],
        ["Short"],
        ["Dirk", "", "1d4", "3"],
        ["Sword", "", "1d8", "5"],
        ["Long"],
        ["Glaive assumed", "Edge", "2d6", "12"],
        ["Glaive assumed", "Point", "1d6", "15"],
    ]
    assert "weights are in pounds" in page.one(".table-note").text
    assert page.one(".glossary").text == "Damage What a hit does."


def test_each_row_links_to_its_card_other_columns_and_working(site):
    page = content(site, "blades")
    links = [link.attributes["href"] for link in page.one(".rows").all("a")]
    assert links == ["#dirk", "#sword", "#glaive", "#glaive-point"]
    assert page.one("#glaive").all("#glaive-point")
    sword = page.one("#sword")
    assert sword.one(".item-card").one("h2").text == "Sword"
    assert "Ruling Well balanced." in sword.one(".columns").text
    assert sword.one(".steps").texts("b") == ["6", "5"]


def test_the_audit_sets_overrides_apart_with_their_rulings(site):
    page = content(site, "audit")
    assert page.one(".tally").texts("dd") == ["3", "1"]
    assert page.all(".audit")[0].cells()[1:] == [["Sword", "6", "5", "F3"], ["Well balanced."]]


def test_sources_give_the_cells_of_all_that_is_base_or_assumed(site):
    page = content(site, "sources")
    assert "A tie misses." in page.texts("li")
    assert [item.text for claims in page.all(".claims") for item in claims.all("li")] == [
        "The Duel rules, by Armsbook",
        "Reach cost 3 assumed Settings › B2",
        "Blades: Reach column base Blades › D2:D5",
        "Blades: Glaive assumed Blades › A4:H5",
        "Armour: the table base Armour › A2:B3",
        "Flee: Paces assumed",
    ]


def test_a_character_has_a_page_outside_the_navigation(site):
    link = content(site, "party").one(".tiles").one("a").attributes["href"]
    page = read_page(site / "duel" / link)
    assert page.one(".to-roller").attributes["href"] == "roller.html#character=gate-guard"
    assert page.all(".item-card")[0].one("h2").text == "Gate guard"
    assert "Gate guard" not in read_page(site / "manual" / "index.html").one(".md-nav--primary").text


def test_what_changed_names_the_figure_the_character_and_the_old_card(site):
    page = content(site, "changes")
    moved = "Sword: Damage 1d6 → 1d8 Sword (Gate guard): Damage 1d6 → 1d8"
    assert page.one(".cause").text == f"{moved} Affects Gate guard."
    assert [it.text.split()[0] for it in page.one(".discards").all("li")] == ["Sword", "Sword"]


def test_search_leads_to_rules_and_rows(site):
    entries = search_entries(site)
    assert entries["duel/index.html#striking"]["text"] == "Roll a die and add your skill."
    assert entries["duel/blades.html#sword"]["title"] == "Sword"


def test_a_bare_spreadsheet_gets_only_the_pages_that_apply(tmp_path):
    (game,) = staged(write_csv(tmp_path / "gear.csv", "Name,Damage", "Axe,1d8", "Club,1d4"))
    assert [path for path in game.files if path.endswith(".md")] == [
        f"gear/{it}.md" for it in ("quick-reference", "index", "roller", "gear")
    ]
    assert pickle.loads(pickle.dumps(game)) == game
