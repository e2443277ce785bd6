"""Who gets the names. The stranger calls from a network namespace of their own, as another machine would."""

import ctypes
import json
import os
import subprocess
from concurrent.futures import ThreadPoolExecutor

import pytest
from PIL import Image

from kiosk.admin.access_codes import short_code
from kiosk.admin.commands import HostTap, ImportEventPicture
from kiosk.party.actions import Plan
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament, FormTeam, RenameGuest
from kiosk.web.gate import MAX_WRONG_CODES
from kiosk.web.invitation import qr_code
from kiosk.web.phone_requests import ALLOWED

NAMES = ("Quilla Featherstone", "Zebedee Okonkwo", "Odile Marchetti")
WITH_NAMES = ["/events", "/api/game", "/api/history", "/results.json", "/results.csv", "/api/summary"]
PRIVATE = [*WITH_NAMES, "/", "/tv", "/cards/1.png", "/event.png", "/pictures", "/summary", "/api/invitation"]
KIOSK, STRANGER = "198.18.77.1", "198.18.77.2"  # of a range that is set aside for tests
_CLONE_NEWNET = 0x40000000


def ip(arguments):
    subprocess.run(["ip", *arguments.split()], check=True)


@pytest.fixture
def stranger(host, new_phone):
    """Its namespace is that of one thread, and ends with it."""
    with ThreadPoolExecutor(1) as thread:
        if thread.submit(ctypes.CDLL(None).unshare, _CLONE_NEWNET).result():
            pytest.skip("only root may make a network namespace")
        link = f"yardzee{os.getpid()}"
        for line in (
            f"link add wifi type veth peer name {link} netns {os.getpid()}",
            f"address add {STRANGER}/30 dev wifi",
            "link set wifi up",
        ):
            thread.submit(ip, line).result()
        ip(f"address add {KIOSK}/30 dev {link}")
        ip(f"link set {link} up")
        yield new_phone(thread, KIOSK)
        ip(f"link delete {link}")


@pytest.fixture
def party(host, tmp_path):
    """One game has been played, and another is on."""
    Image.new("RGB", (300, 200)).save(tmp_path / "photo.png")
    host.kiosk.send(ImportEventPicture(tmp_path / "photo.png"))
    host.change(pictures=True, sign_up=True)
    host.tap(AddGuests(NAMES))
    players = [host.party.as_player(guest) for guest in host.party.people]
    host.start(*players, turns=1)
    host.play()
    host.start(*players)
    return host


def has_names(phone, key=""):
    answers = [phone.get(path + key) for path in WITH_NAMES]
    (on_every_route,) = {status == 200 and b"Featherstone" in body for status, body in answers}
    return on_every_route


@pytest.mark.slow
def test_a_stranger_gets_no_name_or_picture_and_changes_nothing(party, stranger):
    party.kiosk.send(HostTap.OFFER_PAIRING)
    before = party.kiosk.controller.state, party.kiosk.status()
    for path in PRIVATE:
        for query, headers in (("", {}), ("?key=", {}), ("?key=wrong", {"Host": "localhost"})):
            status, body = stranger.get(path + query, **headers, **{"X-Forwarded-For": "127.0.0.1"})
            assert status == 403 and not any(name.encode()[:5] in body for name in NAMES), path
    assert b"code" in stranger.get("/tv")[1]
    sign_up = {"phone": "0" * 16, "name": "Al"}
    assert stranger.post("/api/sign-up", sign_up)[0] == 403

    assert stranger.get(f"/?key={party.kiosk.event_manager.key}")[0] == 200 and has_names(stranger)
    for name in ("Look", *(kind.__name__ for kind in ALLOWED), "upload/picture", "upload/guests"):
        assert stranger.post(f"/api/host/{name}", b"Al" if "/" in name else {"names": ["Al"]})[0] == 401
    assert stranger.post("/api/host/pair", "1234")[0] == 409
    assert (party.kiosk.controller.state, party.kiosk.status()) == before
    assert stranger.post("/api/sign-up", sign_up)[0] == 202
    assert (list(party.party.waiting.values()), party.party.guests) == (["Al"], before[0].party.guests)


@pytest.mark.slow
def test_the_short_code_earns_the_key_and_its_tries_are_limited(party, stranger):
    code = short_code(party.kiosk.event_manager.key)
    wrong = f"{(int(code) + 1) % 10**6:06}"
    assert stranger.post("/api/code", f"{code[:3]} {code[3:]}")[0] == 200 and has_names(stranger)
    stranger.cookies.clear()
    statuses = [stranger.post("/api/code", wrong)[0] for _ in range(MAX_WRONG_CODES.per_address)]
    assert (set(statuses), stranger.post("/api/code", code)[0], has_names(stranger)) == ({403}, 429, False)


@pytest.mark.slow
def test_the_host_may_open_the_board_and_a_key_ends_with_its_event(party, stranger):
    party.change(open_board=True)
    key = f"?key={party.kiosk.event_manager.key}"
    assert has_names(stranger)
    for query, link in (("", ""), (key, key)):
        invited = json.loads(stranger.get(f"/api/invitation{query}")[1])
        assert invited["qr_code"] == qr_code(invited["address"] + link) and invited["code"] is None
    party.change(open_board=False)
    assert not has_names(stranger) and has_names(stranger, key)
    party.tap(commands.Abandon())
    party.kiosk.send(HostTap.START_NEXT_EVENT_WITH_GUESTS)
    party.settle()
    assert stranger.get(f"/events{key}")[0] == 403


def test_a_site_that_points_its_own_name_at_the_kiosk_gets_nothing(party, new_phone):
    phone = new_phone()
    assert {phone.get(path, Host="rebound.example")[0] for path in PRIVATE} == {403}
    assert has_names(phone), "the kiosk's own programs need no key"


def test_the_last_events_cards_are_not_served_once_the_next_begins(party, new_phone):
    phone = new_phone()
    party.tap(commands.Abandon())
    assert phone.get("/cards/1.png")[0] == 200
    party.kiosk.send(HostTap.START_NEXT_EVENT)
    party.settle()
    assert (phone.get("/cards/1.png")[0], has_names(phone)) == (404, False)


def test_with_first_names_only_no_other_part_of_a_name_is_served(party, new_phone):
    phone, ids = new_phone(), tuple(party.party.guests)
    party.tap(commands.Abandon(), FormTeam(ids[:2], "Quilla Feath Okonkwo"), AddGuests(("Odile Smith",)))
    party.tap(RenameGuest(ids[1], "Zebedee Jones"))
    party.tap(BeginTournament(Plan(30, 1, 1, 2, 1)), commands.StartNext())
    party.change(first_names=True)
    for _ in range(2):
        served = b"".join(phone.get(path)[1] for path in WITH_NAMES).lower()
        assert b"odile (2)" in served and b"quilla" in served
        assert not [
            word for word in (b"feath", b"okonkwo", b"jones", b"marchetti", b"smith") if word in served
        ]
        party.play()
    assert json.loads(phone.pair().get("/results.json")[1])["games"][0]["players"][0]["name"] == NAMES[0]
