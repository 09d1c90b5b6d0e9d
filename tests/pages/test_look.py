import pytest
from PIL import Image

from armsbook.handouts.marks import THEMES
from armsbook.pages.direction import directed
from support.sites import staged, write_csv
from support.workbooks import write_workbook


@pytest.mark.parametrize(
    ("text", "html"),
    [
        ("Sword +1", "Sword +1"),
        ("חרב +1", '<bdi dir="rtl">חרב <bdi dir="ltr">+1</bdi></bdi>'),
        ("ضرر 2d6-1.", '<bdi dir="rtl">ضرر <bdi dir="ltr">2d6-1</bdi>.</bdi>'),
        ("Note: חרב טובה", '<bdi dir="rtl">Note: חרב טובה</bdi>'),
        ("ב-5 <b>", '<bdi dir="rtl">ב-<bdi dir="ltr">5</bdi> &lt;b&gt;</bdi>'),
    ],
)
def test_figures_stay_whole_among_words_that_run_the_other_way(text, html):
    assert directed(text) == html


def test_a_game_brings_its_pictures_its_icons_and_their_credit(tmp_path):
    Image.new("RGB", (9, 9), "red").save(tmp_path / "axe.png")
    (game,) = staged(write_csv(tmp_path / "own.csv", "Name,Damage,Picture", "Axe,1d6,axe.png", "Sai,1d4,"))
    (picture,) = (path.removeprefix("own/") for path in game.files if path.endswith(".png"))
    pages = "".join(it.decode() for path, it in game.files.items() if path.endswith(".md"))
    assert picture in pages and "axe.png" not in pages and "CC BY 3.0" in pages
    assert b".icon-sai " in game.files["own/look.css"] and b".icon-katana " not in game.files["own/look.css"]


def test_the_site_takes_the_colours_of_the_theme(tmp_path):
    sheets = {"Arms": "| Name | Damage |\n| Axe | 1d6 |", "Print": "| Setting | Value |\n| Theme | bold |"}
    (game,) = staged(write_workbook(tmp_path / "own.xlsx", sheets))
    assert f".mark-blade {{ --mark: {THEMES['bold']['blade']}; }}".encode() in game.files["own/look.css"]
