import http.client
import json
import socket
from concurrent.futures import ThreadPoolExecutor, wait
from contextlib import closing
from http.cookies import SimpleCookie

import pytest

from kiosk import app
from kiosk.admin.commands import HostTap
from kiosk.admin.configuration import LaunchOptions
from kiosk.camera.messages import CameraUpdate
from kiosk.game import moves
from kiosk.game.apply import apply
from kiosk.game.kinds import new_game
from kiosk.game.yardzee.boxes import BOXES
from kiosk.session import commands
from kiosk.session.advice_worker import Outlook
from kiosk.storage.folder import Folder
from tests.support.browsers import browser, expect, visit  # noqa: F401
from tests.support.scripted_party import InOrder
from vision.events import Status
from vision.reading import Reading


class EvenOdds:
    """An adviser that needs no table."""

    fault = None

    def poll(self, now_s):
        return False

    def outlook(self, game):
        return Outlook(chances={player: 1 / len(game.active) for player in game.active})

    def computer_move(self, game):
        return None

    def stop(self):
        pass


class HeldCamera:
    """Reports what the test puts in `news`."""

    def __init__(self, plan):
        self.plan, self.news = plan, []

    def poll(self):
        news, self.news = self.news, []
        return news

    def restart(self, _=None):
        pass

    send = stop = restart


class Host:
    """The whole kiosk but its window. Each method returns once phones can see what it did."""

    def __init__(self, kiosk, until):
        self.kiosk, self._until = kiosk, until
        self.now_s = 0.0
        kiosk.controller._clock, kiosk.controller._lot = lambda: self.now_s, InOrder()
        until(lambda: kiosk.tick() and kiosk.config.address)
        self.port = int(kiosk.config.address.strip("/").rsplit(":")[-1])

    @property
    def game(self):
        return self.kiosk.controller.state.game

    @property
    def party(self):
        return self.kiosk.controller.state.party

    @property
    def is_served(self):
        with socket.socket() as probe:
            return not probe.connect_ex(("127.0.0.1", self.port))

    def wait_for(self, condition):
        """The kiosk runs meanwhile."""
        self._until(lambda: [self.kiosk.tick()] and condition())

    def settle(self):
        web = self.kiosk._web

        def is_sent():
            self.kiosk.tick()
            return web._sent == web._board and web.supervisor.is_listening

        self._until(is_sent)
        self._until(lambda: json.load(self.ask("/api/game")) == web._board.board["game"])
        self._until(lambda: self.board()["sign_up"] == web._board.board["sign_up"])
        self._until(lambda: self.part("guests") == web._board.board["guests"])

    def ask(self, path):
        connection = http.client.HTTPConnection("127.0.0.1", self.port, timeout=30)
        connection.request("GET", path)
        return connection.getresponse()

    def board(self):
        with closing(self.ask("/events")) as stream:
            return next(json.loads(line[5:]) for line in stream if line.startswith(b"data: {"))

    def part(self, event):
        """One of the parts of the board that go by themselves."""
        with closing(self.ask("/events")) as stream:
            next(line for line in stream if line == f"event: {event}\n".encode())
            return json.loads(next(stream)[5:])

    def tap(self, *taps):
        for command in taps:
            self.now_s += isinstance(command, commands.Score)  # or it would be a double tap
            self.kiosk.controller.send(command)
        self.settle()

    def change(self, **settings):
        for name, value in settings.items():
            self.kiosk.config.change(name, value)
        self.settle()

    def start(self, *names, turns=13):
        ending = [commands.Abandon()] if self.kiosk.controller.state.is_playing else []
        self.tap(*ending, commands.Start(names, length=turns))

    def play(self, turns=1000):
        """Each turn fills its player's first open box."""
        while turns and (player := self.game.current) is not None:
            self.now_s += 1
            self.kiosk.controller.send(commands.EnterRoll((1, 2, 4, 4, 1 + player % 6)))
            box = next(box for box in BOXES if box not in self.game.cards[player].boxes)
            self.kiosk.controller.send(commands.Score(box))
            turns, self.now_s = turns - 1, self.now_s + 60
        self.settle()

    def record(self, names, dice, event="Yardzee"):
        """Puts a finished game straight in the store, which is much quicker than playing it."""
        started, store, actions = moves.start(names), self.kiosk._store, []
        game = new_game(started)
        for box in BOXES:
            for player in range(len(names)):
                for move, detail in ((moves.enter_roll, dice(player)), (moves.score, box)):
                    actions.append(move(game, detail))
                    game = apply(game, actions[-1])
        store.start(started, event)
        store.append(actions, game)
        store.put_away()
        self.tap(
            commands.OpenEvent(self.kiosk.config.settings.event)
        )  # which has it look at the results again

    def wait(self):
        """Long enough for every moment to end. Until then, none does by itself."""
        self.now_s += 60
        self.settle()

    def see(self, preview, status=Status.SETTLED):
        self.hear(CameraUpdate(status, Reading(), preview, is_live=True))

    def hear(self, message):
        self.kiosk._camera.news.append(message)
        self.settle()


class Phone:
    """Keeps its cookies, and asks from `thread` while the kiosk goes on ticking."""

    def __init__(self, host, thread, address="127.0.0.1"):
        self._host, self._thread, self._address, self.cookies = host, thread, address, SimpleCookie()

    def _ask(self, method, path, body, headers):
        cookies = {"Cookie": "; ".join(f"{name}={each.value}" for name, each in self.cookies.items())}
        with closing(http.client.HTTPConnection(self._address, self._host.port, timeout=30)) as connection:
            connection.request(method, path, body, cookies | headers)
            answer = connection.getresponse()
            self.cookies.load(answer.getheader("Set-Cookie", ""))
            is_endless = answer.getheader("Content-Type") == "text/event-stream"
            return answer.status, b"".join(
                answer.readline() for _ in range(12)
            ) if is_endless else answer.read()

    def ask(self, method, path, body=None, **headers):
        answer = self._thread.submit(self._ask, method, path, body, headers)
        while not wait([answer], 0.002).done:
            self._host.kiosk.tick()
        self._host.settle()
        return answer.result()

    def get(self, path, **headers):
        return self.ask("GET", path, **headers)

    def post(self, path, value, **headers):
        is_file = isinstance(value, bytes)
        kind = {"Content-Type": "application/octet-stream" if is_file else "application/json"}
        status, body = self.ask("POST", path, value if is_file else json.dumps(value), **kind | headers)
        return status, json.loads(body)

    def pair(self):
        self._host.kiosk.send(HostTap.OFFER_PAIRING)
        assert self.post("/api/host/pair", self._host.kiosk.status().pairing_code) == (200, {})
        return self


@pytest.fixture
def new_phone(host):
    with ThreadPoolExecutor(1) as own_thread:
        yield lambda thread=own_thread, address="127.0.0.1": Phone(host, thread, address)


@pytest.fixture
def host(tmp_path, monkeypatch, until):
    monkeypatch.setattr(app, "AdviceWorker", EvenOdds)
    monkeypatch.setattr(app, "CameraClient", HeldCamera)
    with closing(app.App(LaunchOptions(Folder(tmp_path), "held", 0, hurry=True))) as kiosk:
        yield Host(kiosk, until)
