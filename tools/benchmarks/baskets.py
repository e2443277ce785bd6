"""python -m tools.benchmarks.baskets: 8 kiosks with a real Mosquitto, 200 guests and 2,000 games.

The lead has a real window. Its taps are timed as in `big_party`, alone and then while the others play.
Each other kiosk is a whole one with no window, in a process of its own. All are on loopback.
"""

import multiprocessing
import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from functools import cache
from multiprocessing.connection import Connection
from pathlib import Path
from typing import Any

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.cluster.commands import AdmitBasket, JoinParty, SwitchMoreBaskets
from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands
from kiosk.storage.advice_cache import load_table
from kiosk.storage.folder import Folder
from kiosk.ui import window
from tests.support.baskets.processes import broker_of, status_of
from tools.benchmarks.big_party import GOES_STORED, fill

BASKETS, GOES_TIMED, RESULTS = 8, 50, 100
RESULT_EVERY_S = 0.7  # between any two; real baskets are about ten times slower
_FRAME_S = 0.04  # as a still screen dozes
_PLAY, _STOP = "play", "stop"


def _dice() -> tuple[int, ...]:
    return tuple(random.choices(range(1, 7), k=5))


class _Watcher:
    """Tells when each finished game first shows in a kiosk's results."""

    def __init__(self, kiosk: App) -> None:
        self._kiosk, self._party, self._seen = kiosk, kiosk.controller.state.party, set[int]()

    def news(self) -> list[tuple[str, float]]:
        party, now_s = self._kiosk.controller.state.party, time.monotonic()
        games = party.games[GOES_STORED:] if party is not self._party else ()
        fresh = [game.number for game in games if game.ranked and game.number not in self._seen]
        self._party, self._seen = party, self._seen.union(fresh)
        return [(self._kiosk._store.archive.game(number).id, now_s) for number in fresh]


def _other_kiosk(pipe: Connection, data: Path, address: str) -> None:
    data.mkdir()
    Folder(data).settings.write_text('sound = false\nscoreboard = false\npin = ""\n')
    with closing(App(LaunchOptions(Folder(data), None, 0))) as kiosk:
        kiosk.send(JoinParty(address))
        while len(kiosk.controller.state.party.games) < GOES_STORED:
            time.sleep(_FRAME_S)
            kiosk.tick()
        pipe.send(("caught up", "", time.monotonic()))
        watcher = _Watcher(kiosk)
        watcher.news()
        while (order := pipe.recv() if pipe.poll(_FRAME_S) else None) != _STOP:
            if order == _PLAY:
                party = kiosk.controller.state.party
                kiosk.send(commands.Start((party.as_player(random.choice(party.people[100:])),), length=1))
                kiosk.tick()
                kiosk.send(commands.EnterRoll(_dice()))
                assert kiosk._store.game
                pipe.send(("tapped", kiosk._store.game.id, time.monotonic()))
                kiosk.send(commands.Score(Box.CHANCE))
            kiosk.tick()
            for game, at_s in watcher.news():
                pipe.send(("shown", game, at_s))


class _Benchmark:
    def __init__(self, ui: Any, scratch: Path) -> None:
        self._ui, self._kiosk, self._scratch = ui, ui.kiosk, scratch
        self._pipes: list[Connection] = []
        self._heard: dict[str, dict[str, list[float]]] = defaultdict(lambda: defaultdict(list))
        self._watcher = _Watcher(ui.kiosk)
        self._times_ms: dict[str, list[float]] = defaultdict(list)
        self._goes = self._plays = 0

    def _wait(self, seconds: float) -> Iterator[None]:
        until_s = time.monotonic() + seconds
        while time.monotonic() < until_s:
            yield
            news = [("shown", *each) for each in self._watcher.news()]
            for pipe in self._pipes:
                while pipe.poll():
                    news.append(pipe.recv())
            for kind, game, at_s in news:
                self._heard[kind][game].append(at_s)

    def _play_elsewhere(self) -> None:
        if self._pipes:
            self._plays += 1
            self._pipes[self._plays % len(self._pipes)].send(_PLAY)

    def _taps(self, name: str) -> Iterator[None]:
        from kiosk.ui import automation  # Kivy may be loaded only once the window is set up

        for _ in range(GOES_TIMED):
            party, self._goes = self._kiosk.controller.state.party, self._goes + 1
            start = commands.Start((party.as_player(party.people[self._goes // 3]),), length=1)
            rolls = [commands.EnterRoll(_dice()), commands.Hold((0, 1))] * 2
            for command in (start, *rolls, commands.Score(Box.CHANCE), commands.PutAway()):
                began_s, worked_s = time.perf_counter(), time.thread_time()
                self._ui.do(command)
                self._ui.tick()
                automation.lay_out()
                self._times_ms[name].append(1000 * (time.perf_counter() - began_s))
                # The eight share this machine's cores, as eight Pis would not.
                self._times_ms[f"{name}, in processor time"].append(1000 * (time.thread_time() - worked_s))
                self._ui.end_motion()
                yield from self._wait(0.1)
            if self._goes % 5 == 0:
                self._play_elsewhere()

    def _let_in(self, number: int) -> Iterator[None]:
        ours, theirs = multiprocessing.Pipe()
        address = f"127.0.0.1:{self._kiosk._web.served_port}"
        arguments = theirs, self._scratch / str(number), address
        multiprocessing.get_context("spawn").Process(target=_other_kiosk, args=arguments, daemon=True).start()
        self._pipes.append(ours)
        while not (applicants := self._kiosk.status().cluster.lead.applicants):
            yield from self._wait(0.05)
        self._heard["let in"][""].append(time.monotonic())
        self._kiosk.send(AdmitBasket(applicants[0].basket))
        while len(self._heard["caught up"][""]) < number:
            yield from self._wait(0.05)

    def script(self) -> Iterator[None]:
        yield from self._wait(3)
        yield from self._taps("a tap alone")
        self._kiosk.send(SwitchMoreBaskets(True))
        for number in range(1, BASKETS):
            yield from self._let_in(number)
        for _ in range(RESULTS):
            self._play_elsewhere()
            yield from self._wait(RESULT_EVERY_S)
        yield from self._taps("a tap among 8")
        yield from self._wait(3)
        self._report()
        while self._pipes:
            self._pipes.pop().send(_STOP)
        yield from self._wait(1)
        self._ui.quit()

    def _report(self) -> None:
        heard = self._heard
        assert all(len(heard["shown"][game]) == BASKETS for game in heard["tapped"]), (
            "a result did not arrive"
        )
        delays_ms = [1000 * (max(heard["shown"][game]) - at_s) for game, (at_s,) in heard["tapped"].items()]
        for name, times in (self._times_ms | {"a result on every kiosk": delays_ms}).items():
            mean, median, high = (
                statistics.mean(times),
                statistics.median(times),
                statistics.quantiles(times, n=20)[-1],
            )
            print(f"{name}: mean {mean:.1f} ms, median {median:.1f}, 95% within {high:.1f}, of {len(times)}")
        waits_s = (
            done - began for began, done in zip(heard["let in"][""], heard["caught up"][""], strict=True)
        )
        print("a new basket caught up in:", ", ".join(f"{wait:.1f} s" for wait in waits_s))
        print("the broker's peak memory:", status_of(broker_of(os.getpid()))["VmHWM"])


def main() -> None:
    load_table()
    os.environ.update(SDL_VIDEODRIVER="offscreen", YARDZEE_BASKETS_ADDRESS="127.0.0.1")
    screen = window.open_window(0, (800, 480))
    with tempfile.TemporaryDirectory() as scratch:
        folder = Folder(Path(scratch))
        folder.settings.write_text('sound = false\npin = ""\n')
        fill(folder)
        with closing(App(LaunchOptions(folder, None, 0))) as kiosk:
            script = cache(lambda ui: _Benchmark(ui, folder.path).script())
            window.run(screen, kiosk, lambda ui: next(script(ui), None))


if __name__ == "__main__":
    main()
