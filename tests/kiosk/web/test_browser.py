import os
import re
import shutil
import socket
from contextlib import closing
from pathlib import Path

import pytest

from kiosk.game import moves
from kiosk.storage.store import Store

NAMES = ["<b>Jo</b>", 'O\'Neil, "Sam"', "Māui"]
QUIET = ["--disable-quic", "--disable-background-networking", "--disable-component-update", "--disable-sync"]


@pytest.mark.browser
def test_a_phone_and_a_tv_follow_a_game_through_a_restart(yardzee, tmp_path, table, until):
    from playwright.sync_api import expect, sync_playwright

    with closing(Store(tmp_path / "games.sqlite")) as store:
        store.start(moves.start(NAMES), "Yardzee")
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]

    def is_serving():
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", port))

    def look(moment):
        for name, page in pages.items():
            page.screenshot(
                path=Path(os.environ.get("YARDZEE_SHOTS", tmp_path)) / f"{name}-{moment}.png", full_page=True
            )
            assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    demo = ("demo", "--auto", "--json", "--seed", 1, "--data", tmp_path, "--port", port)
    kiosk, pages, fetched = yardzee.start(*demo), {}, []
    until(is_serving)
    expect.set_options(timeout=120_000)
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        for name, (width, height) in {"phone": (390, 844), "tv": (1920, 1080)}.items():
            pages[name] = page = browser.new_page(viewport={"width": width, "height": height})
            page.on("request", lambda request: fetched.append(request.url))
            page.goto(f"http://127.0.0.1:{port}/")
        for page in pages.values():
            expect(page.locator("#subline")).to_contain_text("Round 2")
            expect(page.locator("#sheet .head th")).to_have_text(["", *NAMES])
            expect(page.locator(".chance").first).to_contain_text("to win")
        expect(pages["tv"].locator(".held").first).to_be_visible()
        look("playing")
        kiosk.kill()
        for page in pages.values():
            expect(page.locator("#link")).to_have_text("Reconnecting…")
        look("cut-off")
        yardzee.start(*demo)
        for page in pages.values():
            expect(page.locator("#link")).to_have_text("Live")
            expect(page.locator("#subline")).to_contain_text(re.compile("Round [5-9]"))
            assert page.locator("#standings b, #sheet b, #headline b").count() == 0
    assert all(url.startswith(f"http://127.0.0.1:{port}/") for url in fetched)
