"""Real Chromium for tests: a phone with no signal, on which any error or outside request fails the test."""

import os
import shutil
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Any
from urllib.parse import urlsplit

import pytest

if TYPE_CHECKING:
    from playwright.sync_api import Browser, Page

# Chromium's own traffic is not the site's, and a test must make none.
FLAGS = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
    "--disable-quic",
    "--no-first-run",
]
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True, "offline": True}


@pytest.fixture(scope="session")
def browser() -> Iterator["Browser"]:
    playwright = pytest.importorskip("playwright.sync_api", reason="Playwright is not installed")
    chromium = shutil.which("chromium") or shutil.which("chromium-browser")
    if not chromium:
        pytest.skip("chromium is not on PATH")
    with playwright.sync_playwright() as driver:
        launched = driver.chromium.launch(executable_path=chromium, args=FLAGS)
        yield launched
        launched.close()


@pytest.fixture
def page(browser: "Browser") -> Iterator["Page"]:
    with watched_page(browser) as opened:
        yield opened


@contextmanager
def watched_page(browser: "Browser", **options: Any) -> Iterator["Page"]:
    """A page in a context of its own. `options` replace those of the offline phone."""
    faults: list[str] = []
    context = browser.new_context(**(PHONE | options))
    context.set_default_timeout(15_000)
    context.on("console", lambda said: said.type == "error" and faults.append(f"console: {said.text}"))
    context.on("weberror", lambda thrown: faults.append(f"page error: {thrown.error}"))
    context.on("request", lambda asked: _is_local(asked.url) or faults.append(f"request: {asked.url}"))
    try:
        yield context.new_page()
    finally:
        context.close()
    assert not faults, "\n".join(faults)


def _is_local(url: str) -> bool:
    parts = urlsplit(url)
    return parts.scheme in ("file", "data", "blob", "about") or parts.hostname == "127.0.0.1"


def serious_findings(page: "Page") -> list[str]:
    """What axe-core finds serious or critical on the page as it stands, one line an element."""
    script = os.environ.get("ARMSBOOK_AXE")
    if not script:
        pytest.skip("ARMSBOOK_AXE does not name axe-core's axe.min.js")
    page.evaluate(Path(script).read_text(encoding="utf-8"))
    # Preloading would request each stylesheet, which a page opened from a file may not do.
    found = page.evaluate("axe.run({preload: false, iframes: false, resultTypes: ['violations']})")
    return [
        f"{violation['id']}: {node['html'][:160]}: {node.get('failureSummary', '')}"
        for violation in found["violations"]
        if violation["impact"] in ("serious", "critical")
        for node in violation["nodes"]
    ]
