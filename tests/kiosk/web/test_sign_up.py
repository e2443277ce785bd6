"""Signing up by phone, against a whole kiosk of the test's own. Each 127.0.0.N stands for one phone."""

import http.client
import json
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing

import pytest

from kiosk.admin.status import KioskStatus
from kiosk.party import moves
from kiosk.session.party_commands import AddGuests, Admit, MergeGuests, TurnAway
from kiosk.session.state import SessionState
from kiosk.storage.errors import StoreError, StoreFault
from kiosk.ui.common.page import PageContext
from kiosk.ui.help.phones import PhonesPage
from kiosk.web.sign_up import MAX_TRIES, MAX_WAITING_PER_ADDRESS


@pytest.fixture
def post(host):
    def send(body, address, headers):
        key = host.kiosk.event_manager.key
        source = (f"127.0.0.{address}", 0)
        with closing(http.client.HTTPConnection("127.0.0.1", host.port, 30, source)) as connection:
            connection.request(
                "POST", f"/api/sign-up?key={key}", body, {"Content-Type": "application/json"} | headers
            )
            answer = connection.getresponse()
            return answer.status, json.load(answer)

    def post(name, phone=0, *, address=1, body=None, **headers):
        body = json.dumps({"phone": f"{phone:016}", "name": name}) if body is None else body
        answer = phones.submit(send, body, address, headers)
        while not wait([answer], 0.002).done:
            host.kiosk.tick()
        return answer.result()

    assert not host.board()["sign_up"]  # until the host turns it on
    host.change(sign_up=True)
    with ThreadPoolExecutor(1) as phones:
        yield post


def test_a_name_only_waits_and_nobody_else_sees_it(host, post):
    host.start("Ana")
    game = host.game
    status, reply = post(" <b>李明</b> ")
    host.settle()
    assert (status, list(host.party.waiting.values()), host.game) == (202, ["<b>李明</b>"], game)
    (phone,) = host.party.waiting
    guests = host.part("guests")
    assert guests["waiting"] == [reply["key"]] and [guest["name"] for guest in guests["listed"]] == ["Ana"]
    assert post("Another", 0) == (202, reply) and len(host.party.waiting) == 1  # sent twice
    host.tap(Admit((phone,)))
    guests = host.part("guests")
    assert guests["listed"][0] == {"keys": [reply["key"]], "name": "<b>李明</b>", "team": None, "away": False}
    assert guests["waiting"] == [] and phone not in json.dumps([guests, host.board()])


@pytest.mark.slow
def test_a_phone_follows_its_name_when_that_is_merged_or_turned_away(host, post):
    host.tap(AddGuests(("Benjamin",)))
    ben, rude = (post(name, phone)[1]["key"] for phone, name in enumerate(("Ben", "Rude")))
    first, second = host.party.waiting
    host.tap(MergeGuests(first, host.party.called("Benjamin").id), TurnAway((second,)))
    guests = host.part("guests")
    assert (guests["listed"][0]["keys"][1:], guests["turned_away"]) == ([ben], [rude])
    assert post("Rude", 1) == (202, {"key": rude}) and not host.party.waiting


def test_what_is_refused_changes_nothing(host, post):
    own = f"127.0.0.1:{host.port}"
    for status, name, options in [
        (403, "Al", {"Origin": "http://elsewhere.example"}),
        (403, "Al", {"Origin": "http://127.0.0.1:1"}),
        (403, "Al", {"Origin": "null"}),
        (403, "Al", {"Sec-Fetch-Site": "cross-site"}),
        (403, "Al", {"Host": "rebound.example", "Origin": "http://rebound.example"}),
        (403, "Al", {"Host": "127.0.0.1.example:80"}),
        (415, "Al", {"Content-Type": "text/plain"}),
        (400, " \u200b", {}),
        (400, "A" * 21, {}),
        (400, ["Al"], {}),
        (400, "", {"body": b"\xff{"}),
        (400, "", {"body": "[" * 1020}),
        (400, "", {"body": '{"phone": "1", "name": "Al"}'}),
        (413, "A" * 2000, {}),
    ]:
        answer, reply = post(name, **options)
        assert (answer, bool(reply["refusal"])) == (status, True), options
    host.change(sign_up=False)
    assert post("Al")[0] == 403 and not host.party.waiting
    host.change(sign_up=True)
    for phone, name in enumerate((own, "yardzee.local", "yardzee:8080")):
        assert post("Al", phone, Host=name, Origin=f"http://{name}")[0] == 202


@pytest.mark.slow
def test_one_address_cannot_fill_the_queue(host, post, monkeypatch):
    most = MAX_WAITING_PER_ADDRESS
    assert [post("Al", phone)[0] for phone in range(most + 1)] == [202] * most + [429]
    assert post("Bo", 100, address=2)[0] == 202
    host.tap(Admit(tuple(host.party.waiting)[:1]))
    assert post("Al", most)[0] == 202
    monkeypatch.setattr(moves, "MAX_WAITING", len(host.party.waiting))
    status, reply = post("Cy", 200, address=3)
    assert (status, reply["refusal"]) == (409, "Too many names are waiting. Ask at the kiosk.")


@pytest.mark.slow
def test_tries_are_limited_for_each_address_and_in_all(post):
    most = MAX_TRIES.per_address
    assert [post("")[0] for _ in range(most + 1)] == [400] * most + [429]
    rest = MAX_TRIES.total - most
    assert [post("", address=2 + n % 20)[0] for n in range(rest + 1)] == [400] * rest + [429]


@pytest.mark.slow
def test_a_name_that_cannot_be_saved_is_not_said_to_wait(host, post, monkeypatch):
    def fail(*_):
        raise StoreError(StoreFault.DISK_FULL)

    monkeypatch.setattr(host.kiosk._store, "append_to_party", fail)
    status, reply = post("Al")
    assert (status, reply["refusal"]) == (409, "The kiosk could not save your name. Ask the host.")


def test_android_is_told_to_stay_on_a_hotspot_with_no_internet():
    status = KioskStatus(address="http://10.42.0.1:8080/", wifi=("Yardzee", "sixsixsix"))
    assert 'choose "Stay connected"' in PhonesPage().view(PageContext(SessionState(), status)).words
