"""Whatever people type is text on the site, and any name makes a file that works."""

import html
import json
import re
from urllib.parse import unquote

import pytest

from armsbook.pages.links import file_names
from support.sites import NAME, NOTE, TITLE, read_page, search_entries, site_of, write_csv
from support.workbooks import set_cells, write_workbook

LETTERS = ["Épée", "Zweihänder", "Ōdachi", "Меч", "刀"]


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    folder = tmp_path_factory.mktemp("text")
    rows = "".join(f"| {name} | 1d6 | plain |\n" for name in [NAME, "Odd", *LETTERS])
    workbook = write_workbook(folder / "odd" / "odd.xlsx", Gear=f"| Name | Damage | Notes |\n{rows}")
    set_cells(workbook, "Gear", {"C2": NOTE, "A3": TITLE, "C3": "one\n\n---\n\n# two \u2028 three 🗡"})
    title = json.dumps(TITLE)
    rules = f"title = {title}\nsummary = {title}\n[tables.gear]\ntitle = {title}\nsheet = 'Gear'\n"
    rules += "columns = { name = 'text', damage = 'dice', notes = 'text' }"
    (workbook.parent / "game.toml").write_text(rules, encoding="utf-8")
    heading = re.sub(r"[^\w ]|_", r"\\\g<0>", TITLE)
    (workbook.parent / "rules.md").write_text(f"## {heading}\n\nText.", encoding="utf-8")
    table = "| Name | Damage |\n| Axe | 1d6 |\n| Club | 1d4 |"
    sheets = write_workbook(
        folder / "Manual.xlsx", dict.fromkeys(["Index", "Roller", "Оружие", "CON"], table)
    )
    templates = write_csv(folder / "templates.csv", "Name,Damage", "Axe,1d6", "Club,1d4")
    return site_of(folder / "out", workbook.parent, sheets, templates)


def test_cells_read_as_typed_and_stay_in_their_columns(site):
    page = read_page(site / "odd" / "gear.html")
    _, first, second, *others = page.one(".rows").cells()
    assert first == [NAME, "1d6", NOTE]
    assert second == [TITLE, "1d6", "one --- # two three 🗡"]
    assert [cells[0] for cells in others] == LETTERS
    assert NOTE in page.one("#hook-chain").one(".item-card").text
    assert page.all(".roll")[1].attributes["data-label"] == TITLE


def test_titles_read_as_typed_in_headings_navigation_and_home(site):
    page = read_page(site / "odd" / "gear.html")
    assert page.one("h1").text == TITLE
    assert page.one("title").text == f"{TITLE} - Armsbook"
    assert page.one(".bar-name").text == page.one(".game-pages").texts("a")[1] == TITLE
    contents = read_page(site / "manual" / "index.html").one(".md-nav--primary")
    assert contents.texts(".md-ellipsis").count(TITLE) == 1
    entry = read_page(site / "index.html").all(".game-entry")[0]
    assert entry.one("h2").text == entry.all("p")[0].text == TITLE


def test_a_rule_heading_reads_as_typed_in_the_contents(site):
    page = read_page(site / "odd" / "index.html")
    assert page.one(".md-sidebar--secondary").texts("a") == page.one(".game").texts("h2") == [TITLE]


def test_the_search_index_holds_text_not_markup(site):
    entries = search_entries(site)
    assert entries["odd/gear.html"]["title"] == html.escape(TITLE, quote=False)
    assert entries["odd/gear.html#hook-chain"]["text"].endswith(html.escape(NOTE))


def test_a_game_or_table_may_be_named_like_a_page_of_the_site(site):
    strip = read_page(site / "manual_game" / "index.html").one(".bar-row")
    for link in strip.all("a"):
        page = read_page(site / "manual_game" / unquote(link.attributes["href"]))
        assert page.one("h1").text == link.text
    assert strip.texts("a") == ["Index", "Roller", "Оружие", "CON"]
    assert not (site / "manual_game" / "con.html").exists()
    assert (site / "templates_game" / "index.html").is_file()


def test_file_names_differ_on_any_file_system():
    long = "刀" * 200
    names = file_names(["Axes", "axes", "index", "a/b", long, long + "x"], ["index"])
    assert list(names.values()) == ["axes", "axes-2", "index-2", "a-b", "刀" * 33, "刀" * 33 + "-2"]
