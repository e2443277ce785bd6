"""The host's phone: pairing it, what it may ask, and a whole tournament run from it in a browser."""

import io

import pytest
from PIL import Image

from kiosk.admin.commands import HostTap
from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands
from kiosk.session.party_commands import SignUp
from tests.support.browsers import look

ADD = "/api/host/AddGuests", {"names": ["Ana"]}


def test_a_code_pairs_one_phone_and_only_while_it_is_shown(host, new_phone):
    first, second = new_phone(), new_phone()
    host.kiosk.send(HostTap.OFFER_PAIRING)
    code = host.kiosk.status().pairing_code
    assert [phone.post("/api/host/pair", code)[0] for phone in (first, second)] == [200, 409]
    assert [phone.post(*ADD)[0] for phone in (first, second)] == [200, 401]
    for spoil in (
        lambda: host.kiosk.send(HostTap.WITHDRAW_PAIRING),
        lambda: [second.post("/api/host/pair", "") for _ in range(10)],
    ):
        host.kiosk.send(HostTap.OFFER_PAIRING)
        code = host.kiosk.status().pairing_code
        spoil()
        assert second.post("/api/host/pair", code)[0] == 409
    assert [guest.name for guest in host.party.people] == ["Ana"]


@pytest.mark.parametrize("end", [HostTap.UNPAIR_PHONES, HostTap.START_NEXT_EVENT])
def test_pairing_is_revoked_or_ends_with_the_event(host, new_phone, end):
    phone = new_phone().pair()
    host.kiosk.send(end)
    assert phone.post(*ADD)[0] in (401, 409) and phone.post(*ADD)[0] == 401 and not host.party.guests


def test_other_sites_and_what_stays_at_the_kiosk_are_refused(host, new_phone):
    phone = new_phone().pair()
    before = host.kiosk.controller.state, host.kiosk.status()
    for headers in (
        {"Origin": "http://elsewhere.example"},
        {"Sec-Fetch-Site": "same-site"},
        {"Host": "rebound.example"},
        {"Content-Type": "text/plain"},
    ):
        assert phone.post(*ADD, **headers)[0] in (403, 415)
    for name, fields in (
        ("EraseEvent", {"event": "Yardzee"}),
        ("ChangeSetting", {"name": "pin", "value": ""}),
        ("HostTap", HostTap.SHUT_DOWN.value),
        ("RemoveName", {"name": "Ana"}),
        ("AddGuests", {"names": 7}),
    ):
        assert phone.post(f"/api/host/{name}", fields)[1] == {"refusal": "That cannot be done from a phone."}
    assert (host.kiosk.controller.state, host.kiosk.status()) == before


def test_no_command_however_odd_its_fields_fails_the_kiosk(host, new_phone):
    phone = new_phone().pair()
    phone.post(*ADD)
    host.start("Ana", "Ben", turns=1)
    host.play(1)
    plan = {"minutes": 30, "heats": -1, "heat_turns": 0, "finalists": 0, "final_turns": 10**30}
    change = {"player": 9, "box": "ones", "new_box": "ones", "dice": [1, 2, 3, 4, 5]}
    for name, fields in (
        ("AmendOld", {"game": 1, "change": change}),
        ("AmendOld", {"game": 1, "change": change | {"player": 0, "dice": [7]}}),
        ("AmendOld", {"game": 7, "change": None}),
        ("BeginTournament", {"plan": plan}),
        ("Drop", {"player": -1}),
        ("TakeUp", {"game": 1}),
        ("TeamUp", {"size": 0}),
        ("RemoveGame", {"game": 1}),
        ("AddGuests", {"names": ["\u3164"]}),
        ("Admit", {"guests": []}),
        ("RenameEvent", {"name": ""}),
        ("SetColour", {"colour": "tartan"}),
        ("upload/picture", b"not a picture"),
        ("upload/guests", b"\xff\xfe\x00"),
    ):
        status, reply = phone.post(f"/api/host/{name}", fields)
        assert status in (400, 409) and reply["refusal"], name
    assert not phone.post("/api/host/SuggestPlan", {"minutes": 30, "own_plan": plan})[1]["fits"]


@pytest.mark.browser
def test_a_host_takes_24_pasted_names_to_a_champion_from_the_phone(host, visit, expect):
    names = [f"{first} {last}" for first in ("Ana", "Bo", "李", "<b>Jo") for last in "UVWXYZ"]
    Image.new("RGB", (300, 200), "gold").save(png := io.BytesIO(), "PNG")
    host.tap(SignUp("a-phone-id", "Latecomer"))
    host.kiosk.send(HostTap.OFFER_PAIRING)  # the only touch of the kiosk, apart from the guests' own turns

    def tap(label, within=None):
        (within or phone).get_by_role("button", name=label, exact=True).first.click()

    phone = visit(host.port, "phone", path=f"host#{host.kiosk.status().pairing_code}")
    phone.expose_function("tick", host.kiosk.tick)  # so that the kiosk runs while the test waits on the page
    phone.evaluate("void (function again() { tick().then(() => setTimeout(again, 50)); })()")
    phone.on("dialog", lambda dialog: dialog.accept())
    phone.get_by_label("Add guests").fill("\n".join(names))
    tap("Check the names")
    expect(phone.locator("#preview")).to_contain_text("24 names")
    look(phone, "host-pasted")
    tap("Add the ticked names")
    expect(phone.locator("#count")).to_have_text("24 of 24 guests here")
    phone.get_by_label("Add guests").fill("ana u")
    tap("Check the names")
    expect(phone.locator("#preview").get_by_role("checkbox")).not_to_be_checked()
    expect(phone.locator("#steps")).to_have_text("Undo \u201c24 names added\u201d")
    phone.get_by_label("Search the guests").fill("bo z")
    expect(phone.locator("#guests .name")).to_have_text(["Bo Z"])
    phone.locator("#guests").get_by_role("checkbox").click()
    expect(phone.locator("#count")).to_have_text("23 of 24 guests here")
    look(phone, "host-guests")

    tap("Event")
    phone.get_by_label("The event's name").fill("Jo & Al's wedding")
    tap("Rename")
    expect(phone.locator("#event")).to_have_text("Jo & Al's wedding")
    phone.locator("#picture").set_input_files({"name": "us.png", "mimeType": "", "buffer": png.getvalue()})
    expect(phone.locator("#poster")).to_have_js_property("naturalWidth", 300)
    tap("Purple")
    expect(phone.locator("header")).to_have_css("background-color", "rgb(53, 24, 79)")
    look(phone, "host-event")

    tap("Tournament")
    phone.get_by_label("Minutes in all").press("Control+a")  # in Firefox, `fill` would add to the number
    phone.keyboard.type("40")
    expect(phone.get_by_label("Turns in the final")).to_have_value("3 turns")
    look(phone, "host-plan")
    tap("Start the tournament")
    tap("Guests")
    tap("Let in")
    phone.locator("#guests").get_by_role("checkbox").click()
    expect(phone.locator("#count")).to_have_text("25 of 25 guests here")
    tap("Tournament")
    phone.get_by_label("Heat of Ana U").select_option("Heat 2")
    expect(phone.locator("#draw .card").nth(2)).to_contain_text("Ana U")
    tap("Play it next")
    expect(phone.locator("#draw .card").nth(1)).to_contain_text("Ana U")
    tap("Pause")
    expect(phone.locator("#draw")).to_contain_text("after the break")
    tap("Carry on")
    expect(phone.locator("#draw")).to_contain_text("Heat 1 now")
    look(phone, "host-draw")
    while not host.kiosk.controller.state.draw.champion:
        tap(f"Start: {host.kiosk.controller.state.draw.next.title}")
        expect(phone.locator("#playing")).to_contain_text("Being played")
        host.play()
    assert len(host.kiosk.controller.state.draw.table) == 25

    host.tap(commands.PutAway())
    final = host.kiosk.controller.state.draw.final
    expect(phone.locator("#draw")).to_contain_text("Champion")
    tap("Results")
    tap("Fix", phone.locator("#games .row", has_text="final"))
    line = phone.locator("#cards .row").nth(1)
    line.get_by_label("Box").select_option(Box.LARGE_STRAIGHT.label)
    for number in "12345":
        line.get_by_label(f"Die {number}").select_option(number)
    look(phone, "host-amend")
    tap("Save")
    expect(line).to_contain_text("40")
    expect(phone.get_by_text("Undo the last fix")).to_be_visible()
    tap("Tournament")
    expect(phone.locator("#draw h3").first).to_have_text(f"Champion: {final.parts[0].name}")
    look(phone, "host-champion")
    tap("Event")
    with phone.expect_download() as saving:
        phone.get_by_text("Results as CSV").click()
    assert "large_straight amended" in saving.value.path().read_text("utf-8")
