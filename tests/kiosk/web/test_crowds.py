"""Many clients at once, on a server of the test's own. Each 127.0.0.N stands for one address."""

import asyncio
import http.client
import socket
import threading
from contextlib import ExitStack, closing, suppress

import pytest

from kiosk.admin.settings import Settings
from kiosk.presentation.scoreboard_json import board_for
from kiosk.session.state import SessionState
from kiosk.web.board_stream import MAX_VIEWERS, BoardStream
from kiosk.web.camera_stream import CameraStream
from kiosk.web.connections import MAX_CONNECTIONS, TIMEOUT_S
from kiosk.web.kiosk_calls import KioskCalls
from kiosk.web.messages import Access
from kiosk.web.routes import MAX_DOWNLOADS
from kiosk.web.server import serving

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
    def __init__(self, stack, timeout_s):
        self._stack, self.records = stack, SlowRecords()
        self.boards = BoardStream(board_for(SessionState(), Settings()), Access())
        listener = socket.create_server(("127.0.0.1", 0), backlog=1000)
        self.port = listener.getsockname()[1]
        self._over = threading.Event()
        thread = threading.Thread(target=asyncio.run, args=[self._serve(listener, timeout_s)])
        thread.start()
        for step in (thread.join, self._over.set, self.records.go.set):
            stack.callback(step)

    async def _serve(self, listener, timeout_s):
        self.loop = asyncio.get_running_loop()
        async with serving(listener, self.boards, CameraStream(), KioskCalls(print), self.records, timeout_s):
            await asyncio.to_thread(self._over.wait)

    def connect(self, address, path=None):
        """A client that reads nothing unless the test does."""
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
        yield lambda timeout_s=TIMEOUT_S: Party(stack, timeout_s)


def is_open(line):
    return line.getsockopt(socket.IPPROTO_TCP, socket.TCP_INFO, 1)[0] == _ESTABLISHED


def drain(line):
    taken = 0
    line.setblocking(False)
    with suppress(BlockingIOError):
        while piece := line.recv(1 << 20):
            taken += len(piece)
    return taken


def test_viewers_are_capped_for_each_address_and_in_all(party, until):
    party = party()
    first = party.connect(2, "/events")
    until(lambda: party.boards.viewers.count)
    assert {party.ask(2, "/events").status for _ in range(MAX_VIEWERS.per_address - 1)} == {200}
    assert party.ask(2, "/events").status == 503
    assert party.ask(2, "/api/game").status == 200
    rest = MAX_VIEWERS.total - MAX_VIEWERS.per_address
    assert {party.ask(3, "/events").status for _ in range(rest)} == {200}
    assert party.ask(4, "/events").status == 503
    assert is_open(first)
    first.close()
    until(lambda: party.boards.viewers.count < MAX_VIEWERS.total)
    assert party.ask(4, "/events").status == 200


def test_a_viewer_who_stops_reading_is_closed_and_a_reader_stays(party, until):
    party = party(timeout_s=0.5)
    reader, _ = party.connect(2, "/events"), party.connect(2, "/events")
    until(lambda: party.boards.viewers.count == 2)

    def viewers():
        board = party.boards.board | {"event": "x" * 50_000}
        party.loop.call_soon_threadsafe(party.boards.show, board, Access())
        drain(reader)
        return party.boards.viewers.count

    until(lambda: viewers() == 1, 15)
    assert is_open(reader)


def test_connections_are_capped_for_each_address_and_in_all(party, until):
    party = party()

    def admitted(address, tries):
        lines = [party.connect(address) for _ in range(tries)]
        until(lambda: not is_open(lines[-1]), 5)
        return sum(map(is_open, lines))

    total, per_address = MAX_CONNECTIONS
    assert admitted(2, per_address + 5) == per_address
    assert party.ask(3, "/api/game").status == 200  # and it stays connected
    assert admitted(4, total - per_address + 5) == total - per_address - 1


def test_clients_who_ask_nothing_are_closed(party, until):
    party = party(timeout_s=0.5)
    viewer = party.connect(2, "/events")
    silent, unfinished = party.connect(2), party.connect(2, "/api/game")
    unfinished.sendall(b"GET /api/ga")
    until(lambda: not is_open(silent) and not is_open(unfinished), 5)
    assert is_open(viewer)


def test_abandoned_downloads_stay_in_the_queue(party, until):
    party = party()
    for _ in range(3 * MAX_DOWNLOADS.total):
        with party.connect(2, "/results.csv"):
            until(lambda: party.records.begun)
            party.ask(2, "/api/game")  # by its answer, the download has been heard
    party.ask(2, "/api/game")
    assert party.records.begun == 1
    party.records.go.set()
    assert party.ask(2, "/results.csv").read().decode("utf-8-sig") == "game"
    assert party.records.begun == 2


def test_downloads_that_nobody_takes_count_against_their_address(party, until):
    party = party()
    party.records.sheet = "x" * 1_000_000
    party.records.go.set()
    for _ in range(MAX_DOWNLOADS.per_address):
        party.connect(2, "/results.csv")
    until(lambda: party.records.begun == MAX_DOWNLOADS.per_address)
    refusal = party.ask(2, "/results.csv")
    assert (refusal.status, refusal.getheader("Retry-After")) == (429, "2")
    assert party.ask(3, "/results.csv").read().decode("utf-8-sig") == party.records.sheet
