"""The web app in Chromium, beside a cold build of the same workbook on the desktop."""

import shutil
import statistics
import time

from measuring import ARMSBOOK, cost_of
from running import cold_build, in_chromium

from armsbook import bundled
from support.web_app import AFTER_PROBLEMS, UNDER, App, hosting
from support.workbooks import edit_row

# Notes when each stage ends, by the page's own clock, which starts as the page is asked for.
_CLOCK = """
  window.reached = {};
  new MutationObserver(() => {
    const state = document.querySelector("#status")?.dataset.state;
    reached[state] ??= performance.now();
  }).observe(document, {subtree: true, attributeFilter: ["data-state"]});
"""
# The state that the page enters once each is on show.
_SHOWN = {"problems": "prints", "cards": "site", "site": "done"}


def web_app_rows(folder, runs):
    cost_of([*ARMSBOOK, "web-app", app_folder := folder / "app"], folder)
    workbook = folder / "hero.xlsx"
    shutil.copy(bundled.TABLES / "hero" / "hero.xlsx", workbook)

    def times(name, since):
        reached = app.page.evaluate("reached")
        return {f"{name} {it}": (reached[state] - since) / 1000 for it, state in _SHOWN.items()}

    def return_visit():
        app.page.goto("about:blank")
        app.open()
        app.settle()
        return times("return", 0)

    def save():
        edit_row(workbook, "Melee", "Great Sword", {"Notes": f"Edited {time.time_ns()}"})
        with app.settling():
            since = app.page.evaluate("(reached = {}, performance.now())")
            app.save("hero.xlsx", workbook.read_bytes())
        return times("save", since)

    with hosting(app_folder) as host, in_chromium(folder) as page:
        app = App(page, host)
        app.page.add_init_script(_CLOCK)
        host.held = AFTER_PROBLEMS
        app.open()
        app.save("hero.xlsx", workbook.read_bytes())
        app.page.evaluate("window.picked = 'hero.xlsx'")
        app.page.click("#file")
        app.page.wait_for_selector("#problems")
        first = {path.removeprefix(UNDER) or "index.html" for _, path in host.asked}
        host.release.set()
        app.settle()
        rounds = [
            return_visit() | save() | {"cold": cold_build(folder, workbook).seconds} for _ in range(runs)
        ]

    median = {key: statistics.median(it[key] for it in rounds) for key in rounds[0]}
    yield "A cold build of HERO", f"{median['cold']:.3g} s", ""
    for key, work in {
        "return cards": "The web app: a return visit, to HERO's cards",
        "save problems": "The web app: a save, to its problems",
        "save cards": "The web app: a save, to its cards",
        "save site": "The web app: a save, to its site",
    }.items():
        yield work, f"{median[key]:.3g} s", f"{median[key] / median['cold']:.2g} of that"
    sizes = {it.relative_to(app_folder).as_posix(): it.stat().st_size for it in app_folder.rglob("*.*")}
    yield "The web app's download, before problems", f"{sum(sizes[it] for it in first) / 1e6:.1f} MB", ""
    yield "The web app's download, in all", f"{sum(sizes.values()) / 1e6:.1f} MB", ""
