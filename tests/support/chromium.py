"""Fixtures for the pages in Chromium. With YARDZEE_SHOTS set to a folder, their pictures are saved there."""

import os
import shutil
from pathlib import Path

import pytest

QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCREENS = {"tv": (1920, 1080), "laptop": (1366, 768), "phone": (320, 568)}
FAULTS = (Path(__file__).parent / "faults.js").read_text()


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def visit(browser, expect):
    """Opens the page on one of the screens. It must fetch nothing from elsewhere, and raise no error."""
    pages, faults = [], []

    def open_page(port, screen, *, is_calm=True, path=None):
        (width, height), home = SCREENS[screen], f"http://127.0.0.1:{port}/"
        page = browser.new_page(
            viewport={"width": width, "height": height},
            reduced_motion="reduce" if is_calm else "no-preference",
        )
        pages.append(page)
        page.on("request", lambda asked: asked.url.startswith((home, "data:")) or faults.append(asked.url))
        page.on("pageerror", lambda error: faults.append(error))
        page.goto(home + (path or "tv" * (screen == "tv")))
        if path is None:
            expect(page.locator("#link")).to_have_text("Live")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert faults == []


def look(page, what, root="body"):
    """Fails on any text that cannot be read."""
    is_tv = page.url.endswith("/tv")
    page.evaluate("document.fonts.ready.then(() => new Promise(requestAnimationFrame))")
    if folder := os.environ.get("YARDZEE_SHOTS"):
        path = Path(folder) / f"{page.viewport_size['width']}-{what}.png"
        page.screenshot(path=path, full_page=root == "body")
    rules = {"root": root, "leastPx": 24 if is_tv else 12, "scrolls": not is_tv}
    faults = page.evaluate(FAULTS, rules)
    assert not faults, f"{what}: {faults}"
