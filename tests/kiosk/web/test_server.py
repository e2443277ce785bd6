import http.client
import io
import json
import os
import signal
import socket
import time
from contextlib import closing

import pytest
from PIL import Image

from kiosk.admin.results_for_phones import StoredResults
from kiosk.admin.settings import Settings
from kiosk.game import moves
from kiosk.game.history import History
from kiosk.game.yardzee.boxes import BOXES
from kiosk.presentation.scoreboard_json import board_for
from kiosk.session.state import SessionState
from kiosk.storage.store import Store
from kiosk.system.supervisor import Heartbeat
from kiosk.web.messages import Access
from kiosk.web.server_process import ServerProcess

NAMES = ["<b>Jo</b>", "=1+1", "Māui"]
EVENT = "Lawn"


class Kiosk:
    """A stored game and its scoreboard. Like a screen, it looks only when a poll says that there is news."""

    def __init__(self, folder, until):
        self.store, self.records = Store(folder / "games.sqlite"), StoredResults(folder / "games.sqlite")
        self._until, self._skipped_s = until, 0
        self.address = self.fault = self.web = None
        started = moves.start(NAMES)
        self.store.start(started, EVENT)
        self.history = History.from_actions([started])

    def serve(self, port=0):
        self.web = ServerProcess(port, self.records, pytest.fail)
        self.web.switch(True)
        self._publish()

    def _publish(self):
        state = SessionState(self.history, game_id=self.store.game_number)
        self.web.publish(board_for(state, Settings(event=EVENT), about=self.store.about), Access())

    def play(self, move, *details):
        action = move(self.history.game, *details)
        self.history = self.history.then(action)
        self.store.append([action], self.history.game)
        self._publish()

    def play_rounds(self, rounds):
        for box in BOXES[:rounds]:
            for _ in NAMES:
                self.play(moves.enter_roll, (1, 2, 3, 4, 4))
                self.play(moves.score, box)

    def wait(self, condition, skip_s=0):
        def frame():
            self._skipped_s += skip_s
            if self.web.poll(time.monotonic() + self._skipped_s):
                self.address, self.fault = self.web.address, self.web.fault
            return condition()

        self._until(frame)

    @property
    def port(self):
        return int(self.address.strip("/").rsplit(":")[-1])

    def close(self):
        self.web.switch(False)
        self.store.close()


@pytest.fixture
def kiosk(tmp_path, until):
    with closing(Kiosk(tmp_path, until)) as kiosk:
        kiosk.serve()
        kiosk.wait(lambda: kiosk.address)
        yield kiosk


def ask(kiosk, path, method="GET", **options):
    connection = http.client.HTTPConnection("127.0.0.1", kiosk.port, timeout=30)
    connection.request(method, path, **options)
    return connection.getresponse()


def test_the_current_game_is_what_export_prints(kiosk, yardzee, tmp_path):
    kiosk.play_rounds(2)
    (exported,) = yardzee.json("export", "--data", tmp_path, "--format", "json")
    kiosk.wait(lambda: json.load(ask(kiosk, "/api/game")) == exported)


def test_updates_are_pushed(kiosk):
    stream = ask(kiosk, "/events")
    boards = (json.loads(line[5:]) for line in stream if line.startswith(b'data: {"event"'))
    assert next(boards)["turn"]["dice"] == []
    kiosk.play(moves.enter_roll, (1, 2, 3, 4, 4))
    kiosk.play(moves.hold, [4])
    kiosk.wait(lambda: kiosk.web.supervisor.is_listening)
    kiosk.wait(lambda: True)
    assert next(board for board in boards if board["turn"]["held"])["turn"]["dice"] == [1, 2, 3, 4, 4]


def test_nothing_changes_a_game_or_leaves_the_page(kiosk):
    before = kiosk.records.results(EVENT)
    for method in ("POST", "PUT", "DELETE", "PATCH"):
        assert {
            ask(kiosk, path, method, body=body).status for path in ("/", "/api/game") for body in (None, "x")
        } == {405}
    for path in (
        "/../games.sqlite",
        "/%2e%2e/settings.toml",
        "/page/index.html",
        "/cards/../1.png",
        "/cards/1.png",
    ):
        assert ask(kiosk, path).status == 404
    assert ask(kiosk, "/", body="x" * 100).status == 413
    assert ask(kiosk, "/" + "x" * 5000).status == 400
    assert ask(kiosk, "/").getheader("Content-Security-Policy").startswith("default-src 'self'")
    assert kiosk.records.results(EVENT) == before


def test_take_it_home(kiosk):
    kiosk.play_rounds(13)
    assert Image.open(io.BytesIO(ask(kiosk, "/cards/1.png").read())).size[0] > 800
    results = json.load(ask(kiosk, "/results.json"))
    assert (results["event"], [player["name"] for player in results["games"][0]["players"]]) == (EVENT, NAMES)
    sheet = ask(kiosk, "/results.csv")
    assert sheet.getheader("Content-Type") == "text/csv; charset=utf-8"
    assert sheet.getheader("Content-Disposition") == 'attachment; filename="yardzee-results.csv"'
    text = sheet.read().decode()
    assert text.startswith("\ufeffgame,") and '"\'=1+1"' in text and "Māui" in text
    assert [result["name"] for result in json.load(ask(kiosk, "/api/history?name=M%C4%81ui"))] == ["Māui"]


def test_the_host_can_switch_it_off(kiosk):
    port = kiosk.port
    kiosk.web.switch(False)

    def refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", port))

    kiosk.wait(refused)
    assert (kiosk.address, kiosk.fault) == (None, None)


@pytest.mark.slow
def test_a_taken_port_is_named_and_tried_again(tmp_path, until):
    with closing(Kiosk(tmp_path, until)) as kiosk:
        with socket.create_server(("", 0)) as taken:
            port = taken.getsockname()[1]
            kiosk.serve(port)
            kiosk.wait(lambda: kiosk.fault)
            assert kiosk.fault == f"Phones cannot follow the game: port {port}: address already in use."
        kiosk.wait(lambda: kiosk.address)
        assert (kiosk.port, kiosk.fault) == (port, None)


@pytest.mark.parametrize(("blow", "words"), [(signal.SIGKILL, "stopped"), (signal.SIGSTOP, "frozen")])
@pytest.mark.slow
def test_a_lost_process_comes_back_with_the_same_board(kiosk, blow, words):
    os.kill(kiosk.web.supervisor.pid, blow)
    kiosk.wait(lambda: kiosk.fault, skip_s=blow == signal.SIGSTOP)
    assert words in kiosk.fault and kiosk.address is None
    kiosk.wait(lambda: kiosk.address)
    assert kiosk.fault is None
    assert [player["name"] for player in json.load(ask(kiosk, "/api/game"))["players"]] == NAMES


@pytest.mark.slow
def test_an_idle_process_shows_that_it_is_alive(kiosk, until):
    until(lambda: Heartbeat() in kiosk.web.supervisor.poll(time.monotonic()))
