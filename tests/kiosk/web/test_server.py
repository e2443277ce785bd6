import http.client
import io
import json
import random
import socket
import time
from contextlib import closing

import pytest
from PIL import Image

from kiosk.app import Appliance, Options
from kiosk.game.boxes import Rules
from kiosk.storage.folder import Folder
from kiosk.web.viewers import MOST_VIEWERS
from tools.tour import play_turns

NAMES = ["<b>Jo</b>", "=1+1", "Māui"]


@pytest.fixture
def kiosk(tmp_path, table, until):
    with closing(Appliance(Options(Folder(tmp_path), None, 0))) as kiosk:
        kiosk.controller.start(NAMES, Rules.CLASSIC, 0, kiosk.settings.event)
        until(lambda: kiosk.tick() or kiosk.web.address)
        kiosk.port = int(kiosk.web.address.strip("/").rsplit(":")[-1])
        yield kiosk


def ask(kiosk, path, method="GET", **options):
    connection = http.client.HTTPConnection("127.0.0.1", kiosk.port, timeout=30)
    connection.request(method, path, **options)
    return connection.getresponse()


def test_the_current_game_is_what_export_prints(kiosk, yardzee, until):
    play_turns(kiosk.controller, 4, random.Random(0))
    (exported,) = yardzee.json("export", "--data", kiosk.options.folder.path, "--format", "json")
    until(lambda: kiosk.tick() or json.load(ask(kiosk, "/api/game")) == exported)


def test_updates_are_pushed(kiosk):
    stream = ask(kiosk, "/events")
    boards = (json.loads(line[5:]) for line in stream if line.startswith(b"data: {"))
    assert next(boards)["turn"]["dice"] == []
    kiosk.controller.enter_roll((1, 2, 3, 4, 4))
    kiosk.controller.hold(4)
    for _ in range(5):
        kiosk.tick()
        time.sleep(0.02)
    assert next(board for board in boards if board["turn"]["held"])["turn"]["dice"] == [1, 2, 3, 4, 4]


def test_nothing_changes_a_game_or_leaves_the_page(kiosk):
    before = kiosk.store.archive.actions(1)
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
    assert kiosk.store.archive.actions(1) == before


def test_viewers_past_the_limit_are_refused(kiosk):
    viewers = [ask(kiosk, "/events") for _ in range(MOST_VIEWERS + 1)]
    assert [viewer.status for viewer in viewers] == [200] * MOST_VIEWERS + [503]
    assert ask(kiosk, "/api/game").status == 200


def test_take_it_home(kiosk):
    play_turns(kiosk.controller, 99, random.Random(0))
    assert Image.open(io.BytesIO(ask(kiosk, "/cards/1.png").read())).size[0] > 800
    assert [
        player["name"] for player in json.load(ask(kiosk, "/results.json"))["games"][0]["players"]
    ] == NAMES
    sheet = ask(kiosk, "/results.csv").read().decode("utf-8-sig")
    assert '"\'=1+1"' in sheet and "Māui" in sheet
    assert [result["name"] for result in json.load(ask(kiosk, "/api/history?name=M%C4%81ui"))] == ["Māui"]


def test_the_host_can_switch_it_off(kiosk, until):
    kiosk.change("scoreboard", False)

    def refused():
        with socket.socket() as probe:
            return probe.connect_ex(("127.0.0.1", kiosk.port))

    until(refused)


def test_a_taken_port_never_stops_the_game(tmp_path, table, until):
    with (
        socket.create_server(("", 0)) as taken,
        closing(Appliance(Options(Folder(tmp_path), None, taken.getsockname()[1]))) as kiosk,
    ):
        kiosk.controller.start(NAMES, Rules.CLASSIC, 0)
        assert "already in use" in until(lambda: kiosk.tick() or kiosk.web.fault)
        play_turns(kiosk.controller, 99, random.Random(0))
        assert kiosk.controller.game.finished
