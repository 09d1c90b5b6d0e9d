"""Using the Fight page as a game master does."""

import re

from armsbook import bundled
from support.games import BUNDLED, armsbook

ENDINGS = ("The party wins.", "The foes win.", "Nobody is left standing.")
# Taps the first standing opponent if there is no move to hand, then the button that makes the move.
PLAY = """(turns) => {
  const one = (selector) => document.querySelector(selector);
  for (let turn = 0; turn < turns && !one(".fight-dock[data-over]"); turn++) {
    const { side } = one(".fight-card[aria-current]").closest("[data-side]").dataset;
    const isStuck = () => one(".tray-roll").ariaDisabled === "true";
    const opponents = `.fight-side:not([data-side=${side}]) .fight-card:not([data-out])`;
    if (isStuck()) one(opponents).click();
    one(isStuck() ? "[data-key=Pass]" : ".tray-roll").click();
    if (one(".tray-problem")) throw new Error(one(".tray-problem").textContent);
  }
}"""


def with_fights():
    """The bundled games that have a [fight], found without loading them."""
    rules = {name: (bundled.TABLES / name).glob("*.toml") for name in BUNDLED}
    return [name for name, files in rules.items() if any(b"[fight]" in it.read_bytes() for it in files)]


def tap(page, name):
    """A button of the open sheet, or else of the page."""
    within = page.locator("dialog[open]" if page.locator("dialog[open]").count() else ".fight")
    within.get_by_role("button", name=re.compile(f"^{re.escape(name)}")).first.tap()


def key_in(page, number):
    """On the page's own number keys."""
    within = page.locator("dialog[open]" if page.locator("dialog[open]").count() else ".fight")
    for digit in str(number):
        within.get_by_label("Number keys").get_by_text(digit, exact=True).tap()


def call(page, *totals):
    for total in totals:
        key_in(page, total)
        tap(page, "Use total")


def opened(page, site):
    page.emulate_media(reduced_motion="reduce")
    page.goto((site / "fight.html").as_uri())
    return page


def reload(page):
    """A sheet that closes goes back in the history, which would cut a reload short."""
    page.wait_for_function("!history.state?.sheet || document.querySelector('dialog[open]')")
    page.reload()


def site_of(name, folder):
    """A bundled game's pages, in the game master's copy."""
    done = armsbook("build", bundled.TABLES / name, "--only", "site", "--out", folder / "build")
    assert done.exit_code == 0, done.output
    return min(folder.glob("build/**/site/*/fight.html")).parent


def pick(page, **numbers):
    tap(page, "Pick the fighters")
    for box in page.locator("dialog[open] input").all():
        box.fill("0")
    for name, number in numbers.items():
        page.locator("dialog[open]").get_by_label(name.replace("_", " "), exact=True).fill(str(number))
    tap(page, "Start the fight")


def pass_until(page, name):
    while actor(page) != name:
        tap(page, "Pass")


def card(page, name):
    return page.locator(".fight-card").filter(has=page.get_by_text(name, exact=True))


def everyone(page):
    return page.locator(".fight-name").all_inner_texts()


def actor(page):
    return page.locator(".fight-card[aria-current] .fight-name").inner_text()


def said(page):
    return page.locator(".fight-result > :first-child").text_content()


def moves(page):
    return page.locator(".fight-move").all_inner_texts()


def story(page):
    return page.locator(".fight-column .fight-story > *").evaluate_all(
        "(told) => told.map((it) => it.firstChild.textContent)"
    )


def open_file(page, text):
    file = {"name": "a.fight.json", "mimeType": "application/json", "buffer": text.encode()}
    page.locator(".fight input[type=file]").set_input_files(file)


def saved_file(page):
    tap(page, "More")
    with page.expect_download() as download:
        tap(page, "Save to a file")
    return download.value.path().read_text(encoding="utf-8")
