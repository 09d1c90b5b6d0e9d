"""The preview's own pages and its panel, in Chromium."""

import io
import zipfile
from contextlib import contextmanager
from pathlib import Path

import pytest
from playwright.sync_api import expect

from armsbook.commands.editing_loop import EditingLoop
from armsbook.preview import server, sharing
from armsbook.preview.snapshot import Latest
from support.browser import serious_findings, watched_page
from support.pdfs import all_text
from support.workbooks import write_workbook

ARMS = "| Name | Damage | Secret |\n| Axe | 1d8 | |\n| Vorpal | 3d6 | yes |"
CAN_SHARE = """
  navigator.canShare = () => true;
  navigator.share = async ({files: [file]}) => window.sent = [file.name, file.type, file.size];
"""


@contextmanager
def previewing(folder):
    """The preview's address, and a function that saves the workbook with another formula."""
    workbook, own, theirs = folder / "tables" / "arms.xlsx", Latest(), Latest()

    def write(formula):
        formulas = f"| Table | Column | Formula |\n| Arms | Price | {formula} |"
        write_workbook(workbook, Arms=ARMS, Formulas=formulas)

    def save(formula):
        write(formula)
        loop.tick(True)

    write("2 + 3")
    (loop := EditingLoop([workbook], folder / "build", own, theirs)).tick(True)
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(sharing, "network_addresses", lambda: ["127.0.0.2"])
        with server.serving(own, theirs, 0, False) as preview:
            yield f"http://127.0.0.1:{preview.port}/", save


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    with previewing(tmp_path_factory.mktemp("preview")) as (address, _):
        yield address


def downloaded(page, link):
    with page.expect_download() as started:
        page.get_by_role("link", name=link).click()
    return Path(started.value.path()).read_bytes()


def test_each_of_the_three_ways_gives_the_players_copy(browser, home):
    with watched_page(browser, offline=False) as page:
        page.add_init_script(CAN_SHARE)
        page.goto(home)
        page.get_by_role("link", name="Give it to your players").click()
        pdf = downloaded(page, "arms-phone.pdf")
        assert "Axe" in all_text(pdf) and "Vorpal" not in all_text(pdf)
        page.click(".send")
        sent = page.wait_for_function("() => window.sent").json_value()
        assert sent == ["arms-phone.pdf", "application/pdf", len(pdf)]

        with zipfile.ZipFile(io.BytesIO(downloaded(page, "Download the zip"))) as site:
            assert {"index.html", "arms/arms.html"} <= set(site.namelist())
            assert [it for it in site.namelist() if "manual/" in it or b"Vorpal" in site.read(it)] == []
        assert "on a computer only" in page.inner_text("main")

        page.get_by_role("button", name="Show the code to scan").click()
        assert page.locator("figcaption").first.inner_text().startswith("http://127.0.0.2:")
        page.get_by_role("button", name="Stop sharing").click()
        page.get_by_text("Nothing is shared").wait_for()


def test_the_panel_leads_to_the_guide_and_lets_taps_through_beside_its_buttons(browser, home):
    with watched_page(browser, offline=False, viewport={"width": 1280, "height": 800}) as page:
        page.goto(f"{home}arms/arms.html")
        page.click("#preview-workbooks summary")
        in_its_corner = """() => {
          const {right, bottom} = document.querySelector(".preview").getBoundingClientRect();
          return document.elementFromPoint(right - 5, bottom - 5).closest(".preview");
        }"""
        assert page.evaluate(in_its_corner) is None
        page.get_by_role("link", name="The guide").click()
        assert page.inner_text("h1").startswith("If you only know Excel")


@pytest.mark.parametrize("width", [320, 950])
def test_in_a_narrow_window_the_panel_lies_over_no_part_of_the_site(browser, home, width):
    with watched_page(browser, offline=False, viewport={"width": width, "height": 800}) as page:
        page.goto(f"{home}arms/roller.html")
        panel, site = (page.locator(it).bounding_box() for it in (".preview", ".gm-copy"))
        assert 0 < panel["y"] + panel["height"] <= site["y"]


def test_a_save_leaves_the_working_open_and_an_error_is_in_view(browser, tmp_path):
    with previewing(tmp_path) as (home, save), watched_page(browser, offline=False) as page:
        page.goto(f"{home}arms/arms.html#axe")
        page.locator(".particulars summary:visible").click()
        save("40 + 2")
        page.locator(".particulars[open]", has_text="42").wait_for()
        assert page.locator(".particulars[open]").count() == 1

        page.evaluate("scrollTo(0, 9999)")
        save("Prize")
        expect(page.get_by_text("Formulas › C2")).to_be_in_viewport(timeout=15_000)
        page.goto(f"{home}_preview/give.html")
        assert "There are problems to fix" in page.inner_text("main")


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_screen_fits_and_is_accessible(browser, home, width, scheme):
    def check():
        page.evaluate(
            "document.querySelectorAll('.preview details, main details').forEach(it => it.open = true)"
        )
        assert page.evaluate("document.documentElement.scrollWidth") <= width
        assert serious_findings(page) == []

    viewport = {"width": width, "height": 800}
    with watched_page(browser, offline=False, viewport=viewport, color_scheme=scheme) as page:
        page.goto(home)
        check()
        page.goto(f"{home}_preview/give.html")
        ink = page.evaluate("getComputedStyle(document.body).color")
        assert ink == {"dark": "rgb(255, 255, 255)", "light": "rgb(0, 0, 0)"}[scheme]
        check()
        page.get_by_role("button", name="Show the code to scan").click()
        page.locator("figcaption").first.wait_for()
        check()
        page.get_by_role("button", name="Stop sharing").click()
        page.get_by_text("Nothing is shared").wait_for()
        check()
