"""The Foes page, and the link to a player's own cards."""

from armsbook.handouts.collect import handouts_of
from armsbook.pages.links import Links
from armsbook.pages.party import character_pages, foes_page
from armsbook.pages.tables import table_page
from armsbook.problems import Report
from support.games import bundled_game, load
from support.workbooks import write_workbook


def test_a_foes_attack_can_be_tapped_and_its_words_stay_text(tmp_path):
    table = (
        "| Name | HP | Attack | Damage | Traits |\n| Rat | 3 | Bite | 1d4 | <b>Sly</b>, and hates {fire} |"
    )
    page = foes_page(Links(handouts_of(load(write_workbook(tmp_path / "a.xlsx", Monsters=table)), Report())))
    assert 'data-dice="1d4"' in page.html and page.html.count('type="checkbox"') == 3
    assert "&lt;b&gt;Sly" in page.html and 'aria-label="fire"><svg' in page.html


def test_a_character_links_to_their_players_pack_if_it_is_made():
    handouts = handouts_of(bundled_game("hero"), Report())
    knight, archer, _ = character_pages(Links(handouts, ["hero-pack-player-1.pdf"]))
    assert 'href="../print/hero-pack-player-1.pdf"' in knight.html and ".pdf" not in archer.html


def test_so_does_one_in_a_workbook_with_no_rolls(tmp_path):
    sheets = {"Party": "| Name | Gear |\n| Ada | Rope |", "Gear": "| Name | Price |\n| Rope | 1 |"}
    handouts = handouts_of(load(write_workbook(tmp_path / "a.xlsx", **sheets)), Report())
    html = table_page(Links(handouts, ["a-pack-ada.pdf"]), handouts.game.tables["party"], Report()).html
    assert 'href="../print/a-pack-ada.pdf"' in html and "<h2>Rope</h2>" in html
