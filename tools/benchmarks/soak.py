"""python -m tools.benchmarks.soak [GAMES] [VIEWERS]: memory, start-up and taps on a kiosk with 5,000 games.

Games are played by taps on the real screens, while the simulated basket keeps the camera
process throwing and reading. Viewers, a tenth of them stalled, follow over loopback.
"""

import asyncio
import json
import os
import random
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import closing
from multiprocessing.connection import Connection
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from kiosk.advice.hints import rough_boxes
from kiosk.appliance import Appliance, Options
from kiosk.camera.messages import DEMO, Throw
from kiosk.child import Child
from kiosk.controller import Controller
from kiosk.game.boxes import Rules
from kiosk.screens import window
from kiosk.screens.autoplay import tap
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.storage.tables import cached_table
from tools.tour import play_turns

if TYPE_CHECKING:
    from kiosk.screens.surface import Surface

STORED_GAMES = 5000
_THROW_EVERY_S = 3


def _fill(folder: Folder) -> None:
    store = Store(folder.games)
    controller = Controller(store)
    controller.start(["Ana", "Ben", "Cy", "Di"], Rules.BACKYARD, 0, "Yardzee")
    play_turns(controller, 99, random.Random(0))
    with store.archive.database as database:
        for game in range(2, STORED_GAMES + 1):
            database.execute(
                "INSERT INTO games SELECT ?, event, started, 1, 0 FROM games WHERE id = 1", (game,)
            )
            database.execute(
                "INSERT INTO actions SELECT NULL, ?, kind, body FROM actions WHERE game = 1", (game,)
            )
            database.execute(
                "INSERT INTO seats SELECT ?, player, name, person, hints, 0, total, place, yardzees FROM "
                "seats WHERE game = 1",
                (game,),
            )
    store.close()


def _first_screen_s(folder: Folder) -> float:
    """From starting the command until it tells systemd that it is on screen."""
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd:
        systemd.bind(str(folder.path / "notify"))
        command = [sys.executable, "-m", "kiosk", "play", "--port", "0", "--data", str(folder.path)]
        started = time.monotonic()
        with subprocess.Popen(command, env=os.environ | {"NOTIFY_SOCKET": systemd.getsockname()}) as kiosk:
            systemd.recv(99)
            took = time.monotonic() - started
            kiosk.terminate()
    return took


def _pss_mb(spare: int | None) -> float:
    children = [
        pid for task in Path("/proc/self/task").iterdir() for pid in (task / "children").read_text().split()
    ]
    sums = (Path(f"/proc/{pid}/smaps_rollup").read_text() for pid in ("self", *children) if pid != str(spare))
    return sum(int(text.split("\nPss:")[1].split()[0]) for text in sums) / 1024


def _state(game: int | None, boxes: int, dice: list[int], held: list[int]) -> str:
    return f"{game} {boxes} {dice} {held}"


def _view(pipe: Connection, port: int, viewers: int) -> None:
    arrivals: list[tuple[str, float]] = []

    async def viewer(stalled: bool) -> None:
        reader, writer = await asyncio.open_connection("127.0.0.1", port)
        writer.write(b"GET /events HTTP/1.0\r\n\r\n")
        if stalled:
            writer.transport.pause_reading()  # type: ignore[attr-defined]
            await asyncio.Event().wait()
        async for line in reader:
            if line.startswith(b"data: {") and (board := json.loads(line[5:]))["turn"]:
                boxes = sum(len(player["card"]) for player in board["game"]["players"])
                arrivals.append(
                    (
                        _state(board["game"]["game"], boxes, board["turn"]["dice"], board["turn"]["held"]),
                        time.monotonic(),
                    )
                )

    async def crowd() -> None:
        tasks = [asyncio.create_task(viewer(number % 10 == 0)) for number in range(viewers)]
        await asyncio.to_thread(pipe.recv)
        pipe.send(arrivals)
        del tasks

    asyncio.run(crowd())


class Soak:
    def __init__(self, screen: Any, games: int, viewers: int) -> None:
        self._games, self._viewers, self._rng = games, viewers, random.Random(0)
        self._script: Iterator[None] | None = None
        self._tapped_s: float | None = None
        self._crowd: Child | None = None
        self._shown: dict[str, float] = {}
        self._taps_ms: list[float] = []
        self._screen = screen

    def __call__(self, surface: "Surface") -> None:
        self._script = self._script or self._play(surface)
        next(self._script, None)

    def _tap(self, surface: "Surface", key: str) -> Iterator[None]:
        from kivy.graphics.opengl import glFinish

        started, kiosk = time.monotonic(), surface.ui.kiosk
        tap(surface, key)
        self._screen.dispatch("on_draw")
        glFinish()
        self._taps_ms.append((time.monotonic() - started) * 1000)
        game = kiosk.controller.game
        if self._viewers:
            dice = list(game.turn.roll.dice) if game.turn.roll else []
            self._shown[_state(kiosk.store.game_id, len(game.played), dice, list(game.turn.held))] = started
            while time.monotonic() < started + 0.3:
                yield
        yield

    def _play(self, surface: "Surface") -> Iterator[None]:
        kiosk, controller, memory, thrown_s = surface.ui.kiosk, surface.ui.kiosk.controller, [], 0.0
        while not (kiosk.web.address and controller.preview):
            yield
        if self._viewers:
            self._crowd = Child(_view, int(kiosk.web.address.strip("/").rsplit(":")[-1]), self._viewers)
        controller.start(["Ana", "Ben"], Rules.BACKYARD, 0, "Yardzee")
        controller.toggle_pause()
        for _ in range(self._games):
            while controller.game.current is not None:
                if time.monotonic() > thrown_s + _THROW_EVERY_S:
                    thrown_s = time.monotonic()
                    controller.tell_camera(Throw(5))
                dice = tuple(self._rng.choices(range(1, 7), k=5))
                box = rough_boxes(controller.game.cards[controller.game.current], dice)[0]
                controller.enter_roll(dice)
                surface.refresh()
                yield from self._tap(surface, f"die:{self._rng.randrange(5)}")
                yield from self._tap(surface, f"box:{box}")
            controller.rematch("Yardzee")
            memory.append(_pss_mb(self._crowd.pid if self._crowd else None))
        print(f"Memory: {max(memory):.0f} MB at most", end="")
        print(
            f"; {np.median(memory[15:25]):.0f} MB around game 20, {np.median(memory[-10:]):.0f} MB at the end"
            if memory[25:]
            else ""
        )
        print(
            "A tap is drawn in {:.0f} ms (median), {:.0f} ms (95%), {:.0f} ms (99%)".format(
                *np.percentile(self._taps_ms, (50, 95, 99))
            )
        )
        if self._crowd:
            self._report_viewers(self._crowd)
        surface.ui.quit()

    def _report_viewers(self, crowd: Child) -> None:
        crowd.send("stop")
        while not (messages := list(crowd.messages())):
            time.sleep(0.1)
        waits: dict[str, list[float]] = {}
        for state, at_s in messages[0]:
            if state in self._shown and at_s >= self._shown[state]:
                waits.setdefault(state, []).append((at_s - self._shown[state]) * 1000)
        reading = self._viewers - len(range(0, self._viewers, 10))
        firsts = [wait for each in waits.values() for wait in sorted(each)[:reading]]
        print(
            f"{len(firsts)} updates reached {reading} viewers in {np.median(firsts):.0f} ms (median), "
            f"{np.percentile(firsts, 95):.0f} ms (95%)"
        )


def main() -> None:
    games, viewers = (*map(int, sys.argv[1:]), *(200, 0)[len(sys.argv) - 1 :])
    if cached_table() is None:
        raise SystemExit("Run `yardzee bench` first, to build the advice table.")
    os.environ.update(SDL_VIDEODRIVER="offscreen", OPENBLAS_NUM_THREADS="1")
    with tempfile.TemporaryDirectory() as data:
        folder = Folder(Path(data))
        _fill(folder)
        folder.settings.write_text("sound = false")
        print(f"First screen with {STORED_GAMES} games: {_first_screen_s(folder):.2f} s")
        screen = window.open_window(0, (1280, 720))
        with closing(Appliance(Options(folder, DEMO, 0))) as kiosk:
            window.run(screen, kiosk, Soak(screen, games, viewers))


if __name__ == "__main__":
    main()
