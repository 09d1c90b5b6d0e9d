"""Using the roller on a page as a player does."""

import re
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from playwright.sync_api import Locator, Page


def load_dice(page: "Page", sides: int, *faces: int) -> None:
    """The next dice rolled, all of one size, show these faces."""
    script = "(draws) => { const fair = Math.random; Math.random = () => draws.shift() ?? fair(); }"
    page.evaluate(script, [(face - 0.5) / sides for face in faces])


def load_seeded_dice(page: "Page") -> None:
    """A fixed stream in place of the browser's, so that a sample is the same every time."""
    page.evaluate("() => { let n = 1; Math.random = () => (n = (n * 48271) % 2147483647) / 2147483647; }")


def control(page: "Page", label: str) -> "Locator":
    return page.locator(".roller, .tray").get_by_label(label, exact=True)


def press(page: "Page", name: str) -> None:
    named = re.compile(f"^{re.escape(name)}")
    page.locator(".roller, .tray").get_by_role("button", name=named).first.tap()


def chosen(page: "Page", label: str) -> str:
    return control(page, label).evaluate("(list) => list.selectedOptions[0].text")


def outcome(page: "Page") -> str:
    return page.locator(".tray-outcome").inner_text()


def chance(page: "Page") -> str:
    return page.locator(".tray-chance:not([aria-busy])").text_content() or ""


def too_small(page: "Page") -> list[str]:
    """The visible controls that are under 44 px either way. A tick box's label is its target."""
    return page.locator(":is(.roller, .tray) :is(button, select, input):visible").evaluate_all(
        """(controls) => controls
          .map((it) => (it.type === "checkbox" ? it.labels[0] : it))
          .filter((it) => it.offsetWidth < 44 || it.offsetHeight < 44)
          .map((it) => it.outerHTML.slice(0, 120))"""
    )
