"""A browser makes six connections to a host, so a tab that nobody looks at must give its streams up."""

import pytest

from kiosk.camera.messages import Preview
from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands
from tests.support.browsers import collect_errors

pytestmark = pytest.mark.browser

BASKET = Preview(bytes(3 * 64 * 64), (64, 64), (0, 0, 64, 64), ((32, 2), (62, 32), (32, 62), (2, 32)))
# Playwright keeps every tab visible, so a tab is told that it is hidden as a browser would tell it.
A_TAB = """
let isHidden = location.hash === "#behind";
Object.defineProperty(document, "hidden", { get: () => isHidden });
Object.defineProperty(document, "visibilityState", { get: () => (isHidden ? "hidden" : "visible") });
window.setHidden = (value) => {
  isHidden = value;
  document.dispatchEvent(new Event("visibilitychange"));
};
const streams = [];
window.EventSource = class extends EventSource {
  constructor(path) {
    super(path);
    streams.push(this);
  }
};
window.openStreams = () =>
  streams.filter((each) => each.readyState !== each.CLOSED).map((each) => new URL(each.url).pathname).sort();
"""


@pytest.fixture
def new_tab(host, browser):
    """The tabs are of one phone, and so share its connections."""
    phone, errors = browser(True).new_context(viewport={"width": 320, "height": 568}, locale="en-GB"), []
    phone.add_init_script(A_TAB)

    def open_tab(path=""):
        tab = phone.new_page()
        collect_errors(tab, errors)
        tab.goto(f"http://127.0.0.1:{host.port}/{path}")
        return tab

    yield open_tab
    phone.close()
    assert not errors


def test_a_seventh_tab_loads_and_signs_up(host, new_tab, expect):
    host.change(sign_up=True)
    tab = new_tab()
    for _ in range(6):
        expect(tab.locator("#link")).to_have_text("Live")
        tab.evaluate("setHidden(true)")
        tab = new_tab()
    tab.locator("#join").click()
    tab.get_by_label("Your name").fill("Ana")
    tab.get_by_text("Send to the kiosk").click()
    host.wait_for(lambda: list(host.party.waiting.values()) == ["Ana"])


def test_a_tab_that_is_opened_behind_others_connects_when_it_is_shown(new_tab, expect):
    tab = new_tab("#behind")
    assert tab.evaluate("openStreams()") == []
    tab.evaluate("setHidden(false)")
    expect(tab.locator("#link")).to_have_text("Live")


@pytest.mark.parametrize("path", ["", "tv"])
def test_a_hidden_tab_closes_its_streams_and_catches_up_without_old_cheers(host, new_tab, expect, path):
    host.start("Ana", "Ben")
    host.change(pictures=True)
    host.see(BASKET)
    tab = new_tab(path)
    expect(tab.locator("#camera")).to_be_visible()
    tab.evaluate("setHidden(true)")
    assert tab.evaluate("openStreams()") == []

    host.tap(commands.EnterRoll((6,) * 5), commands.Score(Box.YARDZEE))
    assert host.board()["moments"]
    tab.evaluate("setHidden(false)")
    expect(tab.locator("#up")).to_have_text("Ben")
    host.see(BASKET)
    expect(tab.locator("#camera")).to_be_visible()
    expect(tab.locator("#cards")).to_be_visible()
    assert tab.evaluate("openStreams()") == ["/events", "/pictures"]
    assert tab.locator("#moments > *, .flier").count() == 0

    host.tap(commands.EnterRoll((5,) * 5))
    expect(tab.locator(".takeover")).to_be_visible()
