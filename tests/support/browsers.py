"""Fixtures for the pages in a browser. With YARDZEE_SHOTS set to a folder, their pictures are saved there.

The browser is Chromium, or Debian's Firefox if YARDZEE_BROWSER is "firefox".
"""

import os
import shutil
from functools import cache
from pathlib import Path

import pytest

IS_FIREFOX = os.environ.get("YARDZEE_BROWSER") == "firefox"
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]
SCREENS = {"tv": (1920, 1080), "laptop": (1366, 768), "phone": (320, 568)}
REPORT_ERRORS = """{
  const report = (what) => console.debug(`uncaught: ${what}`);
  addEventListener("error", (event) => report(event.message));
  addEventListener("unhandledrejection", (event) => report(event.reason));
  addEventListener("securitypolicyviolation", (event) => {
    // To take a picture, Playwright adds a style by eval, and the page refuses it.
    const isPlaywrights = event.effectiveDirective === "style-src-elem" && event.sourceFile.endsWith("eval");
    if (!isPlaywrights) report(event.effectiveDirective);
  });
}"""
FAULTS = (Path(__file__).parent / "faults.js").read_text()


def collect_errors(page, errors):
    """Adds to `errors` whatever the page's scripts throw, and whatever its security policy refuses.

    Playwright's "pageerror" will not do. In Firefox it also reports any font or picture that was still
    loading when its page was left. `look` finds those that are really broken.
    """
    page.add_init_script(REPORT_ERRORS)
    page.on("console", lambda message: message.text.startswith("uncaught: ") and errors.append(message.text))


@pytest.fixture(scope="module")
def browser():
    """Gives the browser that has been asked for less motion, or the one that has not."""
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:

        @cache
        def firefox(is_calm):  # driven through WebDriver BiDi, which cannot change this for one page
            return playwright.firefox.launch(
                channel="moz-firefox",
                executable_path=shutil.which("firefox-esr"),
                firefox_user_prefs={"ui.prefersReducedMotion": int(is_calm)},
            )

        if IS_FIREFOX:
            yield firefox
        else:
            chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
            yield lambda is_calm: chromium


@pytest.fixture
def expect():
    from playwright.sync_api import expect

    expect.set_options(timeout=30_000)
    return expect


@pytest.fixture
def visit(browser, expect):
    """Opens the page on one of the screens. It must fetch nothing from elsewhere, and raise no error."""
    pages, faults = [], []

    def open_page(port, screen, *, is_calm=True, path=None, locale="en-GB"):
        (width, height), home = SCREENS[screen], f"http://127.0.0.1:{port}/"
        page = browser(is_calm).new_page(
            viewport={"width": width, "height": height},
            reduced_motion="reduce" if is_calm else "no-preference",
            locale=locale,
        )
        pages.append(page)
        page.on("request", lambda asked: asked.url.startswith((home, "data:")) or faults.append(asked.url))
        collect_errors(page, faults)
        page.goto(home + (path or "tv" * (screen == "tv")))
        assert not faults, faults
        if path is None:
            expect(page.locator("#link")).to_have_attribute("data-is-live", "true")
        return page

    yield open_page
    for page in pages:
        page.close()
    assert not faults, faults


def look(page, what, root="body"):
    """Fails on any text that cannot be read."""
    is_tv = page.url.endswith("/tv")
    broken = page.evaluate(
        """async () => {
        const images = [...document.images].map((image) => image.decode());
        await Promise.allSettled([document.fonts.ready, ...images]);
        await new Promise(requestAnimationFrame);
        const shown = [...document.images].filter((image) => image.offsetParent && image.getAttribute("src"));
        return [
            ...shown.filter((image) => image.complete && !image.naturalWidth).map((image) => image.src),
            ...[...document.fonts].filter((font) => font.status === "error").map((font) => font.family),
        ];
    }"""
    )
    assert not broken, f"{what}: {broken}"
    if folder := os.environ.get("YARDZEE_SHOTS"):
        path = Path(folder) / f"{page.viewport_size['width']}-{what}.png"
        page.screenshot(path=path, full_page=root == "body")
    least_px = 24 if is_tv else 11 if page.url.endswith("/summary") else 12  # on paper, that is 8 points
    rules = {"root": root, "leastPx": least_px, "scrolls": not is_tv}
    faults = page.evaluate(FAULTS, rules)
    assert not faults, f"{what}: {faults}"
