"""The lawn check's rolls, as one file on the host's phone."""

import io
from zipfile import ZipFile

import pytest

from kiosk.admin.commands import HostTap
from kiosk.camera.messages import Preview, ThrowChecked, ThrowSample
from kiosk.setup.commands import LawnCheckTap
from kiosk.ui.common.host_gate import UnlockPage
from kiosk.ui.common.page import Go, Open
from kiosk.ui.host.lawn_check import LawnCheckPage
from kiosk.ui.page_stack import PageStack
from tests.support.browsers import look
from tests.support.touch_kiosk import actions_in
from vision.reading import Die

FILE = "/api/host/lawn-check.zip"
PICTURE = bytes(range(256)) * 8000


def check_the_lawn(host):
    """It leaves the kiosk at the check's last page."""
    pages = PageStack(host.kiosk, lambda action: None)
    pages.do((Open(LawnCheckPage()), LawnCheckTap.HEARD, LawnCheckTap.AREA_IS_EMPTY))
    sample = ThrowSample(PICTURE, None, Preview(b"", (0, 0), (0, 0, 600, 400), ()), True, None, None)
    host.hear(ThrowChecked([], tuple(Die(100 * n, 99, 40, n, 1) for n in range(1, 6)), None, sample))
    pages.do((LawnCheckTap.CONFIRM, LawnCheckTap.FINISH))
    return pages


def view_of(pages):
    return pages.front.page.view(pages.context())


def test_only_a_paired_phone_gets_it_even_after_the_check_is_closed(host, new_phone):
    host.change(open_board=True)
    phone, guest = new_phone().pair(), new_phone()
    assert phone.get(FILE)[0] == 409 and phone.post("/api/host/Look", {})[1]["lawn_check"] is None
    check_the_lawn(host).do(Go.BACK)
    assert guest.get(f"{FILE}?key={host.kiosk.status().event_key}")[0] == 401
    status, body = phone.get(FILE)
    assert status == 200 and ZipFile(io.BytesIO(body)).read("yardzee-check/throw-01.jpg") == PICTURE
    host.kiosk.send(HostTap.UNPAIR_PHONES)
    assert phone.get(FILE)[0] in (401, 409)


def test_the_last_page_pairs_a_phone_only_if_none_is(host, new_phone):
    pages = check_the_lawn(host)
    pages.do(actions_in(view_of(pages))["to-phone"])
    address, _, code = view_of(pages).codes[-1].content.partition("#")
    assert new_phone().post("/api/host/pair", code)[0] == 200
    assert view_of(pages).codes[-1].content == address and "Download the rolls" in view_of(pages).words
    pages.do(Go.BACK)
    pages.do(actions_in(view_of(pages))["to-phone"])
    assert view_of(pages).codes[-1].content == address and not host.kiosk.status().pairing_code


def test_a_check_that_was_left_open_pairs_no_phone_without_the_pin(host):
    host.change(pin="1234")
    pages = check_the_lawn(host)
    pages.do(actions_in(view_of(pages))["to-phone"])
    assert isinstance(pages.front.page, UnlockPage) and not host.kiosk.status().pairing_code


@pytest.mark.browser
def test_the_phone_shows_it_first_and_later_under_event(host, visit, expect):
    pages = check_the_lawn(host)
    pages.do(actions_in(view_of(pages))["to-phone"])
    phone = visit(host.port, "phone", path=f"host#{host.kiosk.status().pairing_code}")
    phone.expose_function("tick", host.kiosk.tick)  # so that the kiosk runs while the test waits on the page
    phone.evaluate("void (function again() { tick().then(() => setTimeout(again, 50)); })()")
    link = phone.get_by_role("link", name="Download the rolls (3 MB)")
    expect(link).to_be_in_viewport()
    look(phone, "host-lawn-check")
    with phone.expect_download() as saving:
        link.click()
    assert saving.value.suggested_filename == "yardzee-check.zip"
    assert ZipFile(saving.value.path()).testzip() is None
    pages.do(Go.HOME)
    expect(link).to_be_hidden()
    phone.get_by_role("button", name="Event", exact=True).click()
    expect(link).to_be_visible()
