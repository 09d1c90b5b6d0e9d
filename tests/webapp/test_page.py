"""The web app in a browser. The tests share one build and one page, so pytest-xdist keeps them together.

ARMSBOOK_WEB_APP may name a folder that `armsbook web-app` has already written.
"""

import io
import os
import shutil
from base64 import b64decode
from pathlib import Path

import openpyxl
import pytest
from PIL import Image

from armsbook import bundled
from support.browser import FLAGS, serious_findings, watched_page
from support.editing import resaved
from support.firefox import CSS, click, wait_for
from support.games import armsbook
from support.pdfs import all_text, cards_in, pages_of, size_of
from support.web_app import AFTER_PROBLEMS, PATIENCE, UNDER, App, hosting, unzipped, zipped
from support.workbooks import write_workbook

pytestmark = pytest.mark.xdist_group("web-app")
HERO = bundled.TABLES / "hero" / "hero.xlsx"
ARMS = "Name,Damage,Price\nAxe,1d8,10\nÉpée,1d6+1,25\n"
MB = 10**6
READ = "async link => [...await (await fetch(link.href)).bytes()]"
STORED = "Object.keys(localStorage)"
KEPT = """async () => {
  const {recall} = await import(new URL("memory.js", document.querySelector("script").src));
  return [await recall("source"), await recall("records")];
}"""


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    if ready := os.environ.get("ARMSBOOK_WEB_APP"):
        return Path(ready)
    if not shutil.which("npm"):
        pytest.skip("npm is not on PATH")
    folder = tmp_path_factory.mktemp("app")
    done = armsbook("web-app", folder)
    assert done.exit_code == 0, done.output
    return folder


@pytest.fixture(scope="module")
def visit(browser, folder, tmp_path_factory):
    """A first visit, on which the printer and the site are held back until a problem has been shown."""
    # Chromium keeps a file's handle only in a profile on disk.
    context = browser.browser_type.launch_persistent_context(
        tmp_path_factory.mktemp("profile"),
        executable_path=shutil.which("chromium") or shutil.which("chromium-browser"),
        args=FLAGS,
        locale="en-GB",
    )
    with hosting(folder) as host, context:
        app = App(context.pages[0], host)
        app.faults, app.requests = [], []
        context.on("weberror", lambda thrown: app.faults.append(str(thrown.error)))
        context.on("console", lambda said: said.type == "error" and app.faults.append(said.text))
        context.on("request", lambda asked: app.requests.append((asked.method, asked.url)))
        host.held = AFTER_PROBLEMS
        app.open()
        app.page.click("[data-try$='starter.xlsx']")
        app.page.wait_for_selector("#problems")
        app.before_problems = {path.removeprefix(UNDER) or "index.html" for _, path in host.asked}
        host.release.set()
        app.settle()
        yield app


@pytest.fixture
def app(visit):
    """Every test also holds the page to no errors, and to asking only its own host, and only with GET."""
    visit.page.set_viewport_size({"width": 1280, "height": 900})
    yield visit
    faults, visit.faults[:] = list(visit.faults), []
    assert faults == []
    own = (visit.host.url, "blob:", "data:")
    assert [it for it in visit.requests if it[0] != "GET" or not it[1].startswith(own)] == []
    assert {method for method, _ in visit.host.asked} == {"GET"}
    assert [path for _, path in visit.host.asked if "/preview/" in path] == []


def on_desktop(workbook, out, *flags):
    done = armsbook("build", workbook, "--out", out, *flags)
    assert done.exit_code == 0, done.output
    files = (path for path in out.rglob("*") if path.is_file())
    return {path.relative_to(out).as_posix(): path.read_bytes() for path in files}


def test_the_app_keeps_to_its_sizes(app, folder):
    sizes = {it.relative_to(folder).as_posix(): it.stat().st_size for it in folder.rglob("*") if it.is_file()}
    assert 10 * MB < sum(sizes[path] for path in app.before_problems) <= 15 * MB
    assert sum(sizes.values()) <= 45 * MB and max(sizes.values()) <= 25 * MB


@pytest.mark.pinned
@pytest.mark.parametrize("source", [HERO, bundled.STARTER, "arms.csv"], ids=["hero", "starter", "csv"])
def test_the_pdfs_and_pages_are_the_desktops_byte_for_byte(app, tmp_path, source):
    workbook = tmp_path / Path(source).name
    workbook.write_bytes(ARMS.encode("cp1252") if source == "arms.csv" else source.read_bytes())
    app.drop(workbook.name, workbook.read_bytes())
    assert app.page.inner_text("#doing").startswith("Up to date"), app.page.inner_text("main")
    wanted = {
        path: data
        for path, data in on_desktop(workbook, tmp_path / "build").items()
        if path.removeprefix("gm/").startswith(("site/", "print/"))
    }
    got = {}
    for name in app.offered():
        copy = "gm/" if name.startswith("gm-") else ""
        if name.endswith(".pdf"):
            got[f"{copy}print/{name.removeprefix('gm-')}"] = app.download(name)
        elif name.endswith("-site.zip"):
            got |= {f"{copy}site/{path}": data for path, data in unzipped(app.download(name)).items()}
    assert {f"print/{workbook.stem}-cards.pdf", "site/index.html"} <= wanted.keys()
    assert [path for path in sorted(wanted | got) if wanted.get(path) != got.get(path)] == []
    if source == bundled.STARTER:
        assert "gm/site/index.html" in got and pages_of(got["print/starter-cards.pdf"])[0].images


@pytest.mark.parametrize("kind", ["ods", "xls"])
def test_other_formats_are_read_by_a_pack_that_only_they_fetch(app, tmp_path, kind):
    assert kind != "ods" or not [path for _, path in app.host.asked if "packs/other-" in path]
    source = write_workbook(tmp_path / "arms.xlsx", Arms="| Name | Price |\n| Épée | 25 |\n| Bow | 9 |")
    app.drop(f"arms.{kind}", resaved(source, tmp_path, kind).read_bytes())
    assert "Épée" in all_text(app.download("arms-cards.pdf"))


def test_a_broken_file_gets_the_desktops_message_and_no_cards(app):
    app.drop("arms.csv", ARMS.encode())
    app.drop("torn.xlsx", HERO.read_bytes()[:9000])
    assert app.problems() == [("corrupt-file", "torn.xlsx")]
    assert not app.page.is_visible("#cards") and not [it for it in app.offered() if it.endswith(".pdf")]


def test_each_save_is_followed_and_an_error_leaves_the_last_good_cards(app, tmp_path):
    def workbook(notes, formula="Price * 2"):
        arms = f"| Name | Price | Notes |\n| Axe | 10 | {notes} |\n| Bow | 25 | Long |"
        formulas = f"| Table | Column | Formula |\n| Arms | Twice | {formula} |"
        return write_workbook(tmp_path / "mine.xlsx", Arms=arms, Formulas=formulas).read_bytes()

    app.save("mine.xlsx", workbook("Plain"))
    app.pick("mine.xlsx")
    site = app.page.frame_locator("#frame")
    site.locator("a[href$='arms.html']").first.dispatch_event("click")
    site.get_by_text("Plain").first.wait_for(state="attached")
    before = app.sheet()
    with app.settling():
        app.save("mine.xlsx", workbook("Forged at dawn"))
    site.get_by_text("Forged at dawn").first.wait_for(state="attached")
    assert app.sheet() != before

    with app.settling():
        app.save("mine.xlsx", workbook("Rusty", "Prize * 2"))
    assert app.problems()[0][1].startswith("mine.xlsx › Formulas › C2")
    assert app.page.is_visible("#stale") and app.page.is_disabled("#mark")
    assert "Forged at dawn" in all_text(app.download("mine-cards.pdf"))
    marked = openpyxl.load_workbook(io.BytesIO(app.download("mine-problems.xlsx")))
    assert "Prize" in marked["Formulas"]["C2"].comment.text


def test_a_folder_brings_its_pictures_and_is_followed(app):
    picture = io.BytesIO()
    Image.new("RGB", (40, 30), "red").save(picture, "PNG")
    app.save("Keep/loot.csv", b"Name,Price,Picture\nRuby,50,art/ruby.png\n")
    app.pick("Keep", "#folder")
    assert [code for code, _ in app.problems()] == ["missing-picture"]
    with app.settling():
        app.save("Keep/art/ruby.png", picture.getvalue())
    app.page.wait_for_selector("#problems h2.clear")
    app.settle()
    assert pages_of(app.download("loot-cards.pdf"))[0].images


def test_the_controls_overrule_the_workbook_until_they_are_put_back(app):
    app.drop("paper.zip", zipped({"paper/paper.csv": ARMS.encode()}))
    with app.settling():
        app.page.get_by_label("Paper").select_option("Letter")
    assert size_of(pages_of(app.download("paper-cards.pdf"))[0]) == pytest.approx((215.9, 279.4), abs=0.1)
    assert "cards/paper-axe.png" in unzipped(app.download("paper-images.zip"))
    assert "Look" in openpyxl.load_workbook(io.BytesIO(app.download("paper-sheets.xlsx"))).sheetnames
    app.drop("renamed.csv", ARMS.encode())
    assert app.page.get_by_label("Paper").input_value() == "letter"
    with app.settling():
        app.page.click("#reset")
    assert app.page.get_by_label("Paper").input_value() == "a4"


def test_the_site_works_in_the_page_and_from_its_zip(app, browser, tmp_path):
    app.drop("arms.csv", ARMS.encode())
    site = app.page.frame_locator("#frame")
    site.locator("h1").wait_for()
    pdf = site.locator("a[href$='arms-cards.pdf']").first
    pdf.evaluate("link => (link.onclick = (event) => event.preventDefault(), link.click())")
    assert pdf.get_attribute("target") == "_blank"
    assert bytes(pdf.evaluate(READ)) == app.download("arms-cards.pdf")
    for name, data in unzipped(app.download("arms-site.zip")).items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_bytes(data)
    with watched_page(browser) as page:
        page.goto((tmp_path / "arms" / "arms.html").as_uri(), timeout=PATIENCE)
        assert "Épée" in page.inner_text("main")


def test_the_phones_file_goes_to_the_browsers_own_sharing(app):
    app.drop("arms.csv", ARMS.encode())
    app.page.evaluate("""() => {
      document.documentElement.classList.add("can-send");
      navigator.share = async ({files: [file]}) => window.sent = [file.name, file.type, file.size];
    }""")
    app.page.click("#phone .send")
    sent = app.page.wait_for_function("() => window.sent").json_value()
    assert sent == ["arms-phone.pdf", "application/pdf", len(app.download("arms-phone.pdf"))]


@pytest.mark.parametrize(
    ("locale", "zone", "paper"),
    [("en-US", "America/Chicago", "letter"), ("fr-CA", "UTC", "letter"), ("en-US", "Europe/Berlin", "a4")],
)
def test_the_paper_follows_the_browsers_country(browser, folder, locale, zone, paper):
    (script,) = folder.glob("app-*/paper.js")
    with hosting(folder) as host, browser.new_context(locale=locale, timezone_id=zone) as context:
        (page := context.new_page()).goto(f"{host.url}notices.html")
        assert (
            page.evaluate("async it => (await import(it)).PAPER", f"./{script.parent.name}/paper.js") == paper
        )


def test_a_blank_paper_cell_takes_the_countrys(app, tmp_path):
    sheets = {"Arms": "| Name | Price |\n| Axe | 9 |", "Print": "| Setting | Value |\n| Paper | |"}
    app.drop("blank.xlsx", write_workbook(tmp_path / "blank.xlsx", sheets).read_bytes())
    assert app.page.get_by_label("Paper").input_value() == "a4"
    with app.page.context.new_page() as page:
        page.add_init_script("Object.defineProperty(navigator, 'language', {value: 'fr-CA'})")
        (abroad := App(page, app.host)).open()
        abroad.settle()
        assert size_of(pages_of(abroad.download("blank-cards.pdf"))[0]) == (215.9, 279.4)


def test_downloads_and_controls_have_the_workbooks_own_words(app, tmp_path):
    workbook = write_workbook(
        tmp_path / "named.xlsx",
        Arms="| Name | Price |\n| Axe | 9 |\n| Bow | 25 |",
        Party="| Name | Player | HP | Kit |\n| Ailsa | Mary Ann | 9 | Axe |",
        Handouts="| Handout | Show |\n| Old Tom's | Arms |",
        Print="| Setting | Value |\n| Card size | 70x110 |",
    )
    app.drop(workbook.name, workbook.read_bytes())
    assert {"Cards for Mary Ann", "Handout: Old Tom's"} <= {*app.page.locator("#prints b").all_inner_texts()}
    assert app.page.get_by_label("Card size").input_value() == "70x110"


def test_it_says_where_the_zip_and_the_preview_work_and_leads_to_the_guide(app):
    app.drop("arms.csv", ARMS.encode())
    assert "in this browser alone" in app.page.inner_text("#site")
    assert "on a computer only" in app.page.inner_text("#giving")
    assert [it for it in unzipped(app.download("arms-site.zip")) if "manual/" in it] == []
    with app.page.expect_popup() as opened:
        app.page.get_by_role("link", name="see how").click()
    with opened.value as guide:
        assert guide.inner_text(":target").startswith("Share at the table")


def test_forget_it_takes_the_fight_the_rolls_and_the_sites_own_tab(app):
    with app.answering(True):
        app.drop("starter.xlsx", bundled.STARTER.read_bytes())
    app.page.get_by_label("Copy to show").select_option("gm/site")
    with app.page.expect_popup() as opened:
        app.page.click("#open[href*='/gm/']")
    with opened.value as site, app.answering(True) as asked:
        site.click(".game-pages [href='roller.html']")
        site.get_by_role("button", name="Roll these").click()
        site.click(".game-pages [href='fight.html']")
        site.locator(".fight button", has_text="against").first.click()
        site.wait_for_selector(".fight-card")
        site.evaluate("localStorage.setItem('another site', 'kept')")
        assert {"armsbook.1.fight.starter", "armsbook.1.history"} <= {*site.evaluate(STORED)}
        app.page.click("#forget")
        site.wait_for_url("about:blank")
    assert "the saved fight, for starter" in asked[0] and app.page.evaluate(STORED) == ["another site"]


def test_a_strangers_workbook_runs_no_script(app):
    attack = "<img src=x onerror=top.ran=1><script>top.ran=1</script>"
    app.drop("<img onerror=top.ran=1>.csv", f"Name,{attack},Icon\n{attack},1d6,{attack}\n".encode())
    assert "<img" in app.page.inner_text("#name") and "<img" in app.page.inner_text("#loud")
    site = app.page.frame_locator("#frame")
    site.locator("a[href$='img_onerror_top_ran_1.html']").first.dispatch_event("click")
    site.get_by_text(attack).first.wait_for(state="attached")
    app.page.get_by_text("How it was read").first.click()
    app.page.frame_locator("#read iframe").get_by_text(attack).first.wait_for(state="attached")
    app.page.keyboard.press("Escape")
    assert app.page.evaluate("window.ran") is None


def test_a_return_visit_needs_no_network_and_has_the_workbook_and_its_record(app):
    app.drop("kept.csv", ARMS.encode())
    with app.settling():
        app.page.click("#mark")
    app.drop("kept.csv", ARMS.replace("1d8", "1d10").encode())
    app.page.get_by_text("works without the internet").wait_for()
    app.host.is_down = True
    try:
        app.page.context.new_cdp_session(app.page).send("Network.clearBrowserCache")
        app.open()
        app.settle()
        app.page.frame_locator("#frame").locator("h1").wait_for()
        (card,) = cards_in(app.download("kept-changed.pdf"))
        assert "Axe" in card.text and b'"format": 1' in app.download("kept.printed.json")
        assert app.page.is_visible("#unsafe") != app.page.evaluate("navigator.storage.persisted()")
        with app.page.expect_download() as starter:
            app.page.click(".starters a[download='starter.xlsx']")
        assert Path(starter.value.path()).read_bytes() == bundled.STARTER.read_bytes()
    finally:
        app.host.is_down = False

    app.page.once("dialog", lambda dialog: dialog.accept())
    app.page.click("#forget")
    app.page.wait_for_selector(".pitch")
    assert app.page.evaluate(KEPT) == [None, None]


def sabotage(app, script="() => { onmessage = null }"):
    [it for it in app.page.workers if "python-worker" in it.url][-1].evaluate(script)


def test_a_worker_that_dies_or_overruns_is_replaced_and_what_may_be_outdated_goes(app):
    def check_recovery(words):
        assert words in app.page.inner_text("#alert") and "arms-cards.pdf" not in app.offered()

    app.drop("arms.csv", ARMS.encode())
    # A worker cannot tell its own faults from those of the interpreter, which raises them the same way.
    sabotage(
        app,
        "() => { Object.fromEntries = () => { throw new RangeError('Maximum call stack size exceeded') } }",
    )
    app.drop("other.csv", ARMS.encode())
    check_recovery("too much for the browser")

    app.drop("arms.csv", ARMS.encode())
    sabotage(app)
    app.page.evaluate(
        "() => { window.slow = setTimeout; setTimeout = (f, ms) => slow(f, ms > 1e5 ? 100 : ms) }"
    )
    app.drop("other.csv", ARMS.encode())
    app.page.evaluate("() => { setTimeout = slow }")
    check_recovery("no further in 3 minutes")
    with app.settling():
        app.page.click("#alert button")
    assert "other-cards.pdf" in app.offered() and not app.page.is_visible("#alert")


@pytest.mark.parametrize("stage", ["check", "prints"])
def test_after_a_new_secret_stop_leaves_no_download_from_before_it(app, stage):
    arms = "Name,Copies,Secret\nAxe,1,no\nVorpal,1,no\n"
    app.save("marsh.csv", arms.encode())
    app.pick("marsh.csv")
    assert {"marsh-site.zip", "marsh-cards.pdf"} <= app.offered()
    sabotage(
        app, f"() => {{ const on = onmessage; onmessage = (it) => it.data.stage === '{stage}' || on(it) }}"
    )
    app.save("marsh.csv", arms.replace("Vorpal,1,no", "Vorpal,1,yes").encode())
    app.page.wait_for_selector(f"[data-state={stage}]")
    assert not app.page.query_selector("#players:not([inert]) a, #prints:not([inert]) a")
    app.page.click("#stop")
    app.settle()
    assert not {"marsh-site.zip", "marsh-cards.pdf"} & app.offered()


def test_a_record_a_stray_file_or_a_starter_takes_nothings_place_unasked(app):
    monday = ARMS + "Club,1d4,2\nMoonblade,3d6,90\n"
    app.drop("monday.csv", monday.encode())
    with app.settling():
        app.page.click("#mark")
    with app.answering(False) as asked:
        app.drop("friday.csv", monday.replace("Moonblade", "Net").encode())
        assert not [it for it in unzipped(app.download("friday-site.zip")).values() if b"Moonblade" in it]
        with app.page.expect_event("dialog"):
            app.page.set_input_files(
                "#file", {"name": "map.pdf", "mimeType": "text/plain", "buffer": b"%PDF"}
            )
        with app.page.expect_event("dialog"):
            app.page.click("[data-try$='starter.xlsx']")
    assert (len(asked), app.page.inner_text("#name")) == (3, "friday.csv")
    with app.answering(True):
        app.drop("tuesday.csv", monday.replace("1d8", "2d8").encode())
    assert "tuesday-changed.pdf" in app.offered()
    app.drop("tuesday.printed (1).json", app.download("tuesday.printed.json"))
    assert app.page.inner_text("#name") == "tuesday.csv" and "tuesday-changed.pdf" in app.offered()

    # With an error, and while a second tab is starting on the same workbook.
    app.drop("torn.xlsx", b"PK")
    with app.page.context.new_page() as second, app.answering(True):
        second.goto(app.host.url)
        second.wait_for_selector(".has-workbook")
        app.page.click("#forget")
        second.wait_for_selector(".pitch")
        assert second.evaluate(KEPT) == [None, None]


@pytest.mark.parametrize(("width", "scheme"), [(320, "dark"), (1280, "light")])
def test_every_screen_fits_and_is_accessible(app, width, scheme):
    def check():
        assert serious_findings(app.page) == []
        assert app.page.evaluate("document.querySelector('main').scrollWidth") <= width

    app.page.set_viewport_size({"width": width, "height": 844})
    app.page.emulate_media(color_scheme=scheme)
    app.drop("screen.csv", f"Name,Icon,GM notes\nAxe,{'x' * 90},Cursed\n".encode())
    check()
    app.page.evaluate("document.body.classList.remove('has-workbook')")
    check()


@pytest.mark.pinned
def test_firefox_makes_the_same_cards_and_shows_the_site(firefox, folder, tmp_path):
    workbook = Path(shutil.copy(bundled.STARTER, tmp_path))
    read = """const [done] = arguments;
      fetch(document.querySelector('.files a[download="starter-cards.pdf"]').href)
        .then((answer) => answer.bytes()).then((bytes) => done(bytes.toBase64()));"""
    with hosting(folder) as host:
        firefox.navigate(host.url)
        firefox.find_element(CSS, "input[type=file]").send_keys(str(workbook))
        wait_for(firefox, "#doing", "^Up to date", PATIENCE / 1000)
        cards = b64decode(firefox.execute_async_script(read, sandbox=None))
        # The starter leaves the paper to the browser's country.
        paper = firefox.find_element(CSS, "[name=paper]").get_property("value").lower()
        assert cards == on_desktop(workbook, tmp_path / "build", "--paper", paper)["print/starter-cards.pdf"]
        assert firefox.find_element(CSS, "#sheet canvas").is_displayed()
        frame = firefox.find_element(CSS, "#frame")
        firefox.execute_script("arguments[0].scrollIntoView({block: 'center'})", [frame])
        firefox.switch_to_frame(frame)
        click(firefox, ".game-pages [href='roller.html']")
        firefox.find_element("xpath", "//button[text()='Roll']").click()
        wait_for(firefox, ".tray", "(?i)hit for|miss")
