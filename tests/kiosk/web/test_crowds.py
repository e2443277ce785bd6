"""Many callers at once, on a server of the test's own. Each 127.0.0.N stands for one address."""

import asyncio
import http.client
import socket
import threading
import time
from contextlib import ExitStack, closing, suppress

import pytest

from kiosk.control.situation import Situation
from kiosk.storage.settings import Settings
from kiosk.views.board import board_for
from kiosk.web.callers import MOST_CONNECTIONS, PATIENCE_S
from kiosk.web.camera import Watchers
from kiosk.web.routes import MOST_DOWNLOADS
from kiosk.web.server import serving
from kiosk.web.sign_up import SignUps
from kiosk.web.viewers import FEW_VIEWERS, MOST_VIEWERS, Viewers

_ESTABLISHED = 1


class SlowRecords:
    """Makes no spreadsheet until it is let go."""

    def __init__(self):
        self.go = threading.Event()
        self.begun = 0
        self.sheet = "game"

    def results_csv(self, event):
        self.begun += 1
        self.go.wait(30)
        return self.sheet


class Party:
    def __init__(self, stack, patience_s):
        self._stack, self.records = stack, SlowRecords()
        self.viewers = Viewers(board_for(Situation(), Settings()))
        listener = socket.create_server(("127.0.0.1", 0), backlog=1000)
        self.port = listener.getsockname()[1]
        self._over = threading.Event()
        thread = threading.Thread(target=asyncio.run, args=[self._serve(listener, patience_s)])
        thread.start()
        for step in (thread.join, self._over.set, self.records.go.set):
            stack.callback(step)

    async def _serve(self, listener, patience_s):
        async with serving(
            listener, self.viewers, Watchers(), SignUps(self.viewers, print), self.records, patience_s
        ):
            await asyncio.to_thread(self._over.wait)

    def connect(self, address, path=None):
        """A caller that reads nothing unless the test does."""
        line = socket.create_connection(("127.0.0.1", self.port), 10, (f"127.0.0.{address}", 0))
        if path:
            line.sendall(f"GET {path} HTTP/1.1\r\nHost: kiosk\r\n\r\n".encode())
        return self._stack.enter_context(line)

    def ask(self, address, path):
        response = http.client.HTTPResponse(self.connect(address, path))
        response.begin()
        return self._stack.enter_context(closing(response))


@pytest.fixture
def party():
    with ExitStack() as stack:
        yield lambda patience_s=PATIENCE_S: Party(stack, patience_s)


def is_open(line):
    return line.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1)[0] == _ESTABLISHED


def drain(line):
    taken = 0
    line.setblocking(False)
    with suppress(BlockingIOError):
        while piece := line.recv(1 << 20):
            taken += len(piece)
    return taken


def test_one_address_may_fill_the_places_but_makes_way_for_others(party):
    party = party()
    assert {party.ask(2, "/events").status for _ in range(MOST_VIEWERS)} == {200}
    assert party.ask(2, "/events").status == 503
    assert party.ask(2, "/api/game").status == 200
    assert party.ask(3, "/events").status == 200
    assert party.ask(2, "/events").status == 503
    assert [party.viewers.places.held_by(f"127.0.0.{n}") for n in (2, 3)] == [MOST_VIEWERS - 1, 1]


def test_a_full_house_of_single_phones_loses_nobody(party, until):
    party = party()
    phones = [party.connect(2 + number, "/events") for number in range(MOST_VIEWERS)]
    until(lambda: len(party.viewers.places) == MOST_VIEWERS)
    assert party.ask(1, "/events").status == 503
    assert all(map(is_open, phones))


@pytest.mark.parametrize("count", [FEW_VIEWERS + 1, MOST_VIEWERS - 1])
def test_viewers_who_never_read_are_closed_and_readers_stay(party, until, count):
    party = party(patience_s=1)
    reader = party.connect(2, "/events")
    for _ in range(count):
        party.connect(2, "/events")

    def watching():
        drain(reader)
        return len(party.viewers.places)

    until(lambda: watching() > 1)
    until(lambda: watching() == 1, 15)
    assert is_open(reader)


def test_a_phone_at_an_ordinary_party_gets_only_boards(party):
    party = party()
    phones = [party.connect(2 + number // 2, "/events") for number in range(100)]
    party.ask(1, "/api/game")
    time.sleep(0.1)
    assert all(0 < drain(phone) < 2000 for phone in phones)


def test_idle_connections_make_way(party, until):
    party = party()
    slow_phone, viewer = party.connect(3), party.connect(2, "/events")
    until(lambda: len(party.viewers.places))
    idle = [party.connect(2) for _ in range(MOST_CONNECTIONS + 20)]
    assert [party.ask(address, "/api/game").status for address in (4, 2)] == [200, 200]
    until(lambda: sum(map(is_open, idle)) == MOST_CONNECTIONS - 4, 5)
    assert is_open(slow_phone) and is_open(viewer)


def test_callers_who_ask_nothing_are_closed(party, until):
    party = party(patience_s=0.5)
    viewer = party.connect(2, "/events")
    silent, unfinished = party.connect(2), party.connect(2, "/api/game")
    unfinished.sendall(b"GET /api/ga")
    until(lambda: not is_open(silent) and not is_open(unfinished), 5)
    assert is_open(viewer)


def test_abandoned_downloads_stay_in_the_queue(party, until):
    party = party()
    for _ in range(3 * MOST_DOWNLOADS):
        with party.connect(2, "/results.csv"):
            until(lambda: party.records.begun)
            party.ask(2, "/api/game")  # by its answer, the download has been heard
    party.ask(2, "/api/game")
    assert party.records.begun == 1
    party.records.go.set()
    assert party.ask(2, "/results.csv").read().decode("utf-8-sig") == "game"
    assert party.records.begun == 2


def test_downloads_that_nobody_takes_count_and_make_way(party, until):
    party = party()
    party.records.sheet = "x" * 1_000_000
    party.records.go.set()
    for _ in range(MOST_DOWNLOADS):
        party.connect(2, "/results.csv")
    until(lambda: party.records.begun == MOST_DOWNLOADS)
    refusal = party.ask(2, "/results.csv")
    assert (refusal.status, refusal.getheader("Retry-After")) == (429, "2")
    assert party.ask(3, "/results.csv").read().decode("utf-8-sig") == party.records.sheet
