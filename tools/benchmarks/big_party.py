"""python -m tools.benchmarks.big_party: times taps in a real window, with 200 guests and 2,000 solo goes.

A tap is timed from its command until it is saved, the board for phones is made, and the screen is laid out.
"""

import os
import random
import statistics
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from typing import Any

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.game import moves
from kiosk.game.actions import Stage
from kiosk.game.dice import Dice
from kiosk.game.history import History
from kiosk.game.yardzee.boxes import Box
from kiosk.party.actions import Plan
from kiosk.party.draw import GOES
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.session.party_commands import AddGuests, BeginTournament
from kiosk.storage.advice_cache import load_table
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from kiosk.ui import window

GUESTS, GOES_STORED, GOES_TIMED = 200, 2000, 100
_rng = random.Random(0)


def _dice() -> Dice:
    return tuple(_rng.choices(range(1, 7), k=5))


def fill(folder: Folder) -> None:
    """A drop-in in which all but those who will be timed have had their goes, and many more."""
    with closing(Store(folder.games)) as store:
        controller = Controller(store)
        controller.send(commands.OpenEvent("Yardzee"))
        controller.send(AddGuests(tuple(f"Guest {number}" for number in range(GUESTS))))
        controller.send(BeginTournament(Plan(720, 0, 1, 4, 3)))
        party = controller.state.party
        assert party.tournament
        players = [party.as_player(guest) for guest in party.people[GOES_TIMED // GOES + 1 :]]
        for number in range(GOES_STORED):
            started = moves.start([players[number % len(players)]], length=1)
            if number < GOES * len(players):
                started = replace(started, stage=Stage.HEAT, tournament=party.tournament.id)
            roll = moves.enter_roll(History.from_actions([started]).game, _dice())
            score = moves.score(History.from_actions([started, roll]).game, Box.CHANCE)
            store.start(started, "Yardzee")
            store.append([roll, score], History.from_actions([started, roll, score]).game)
            store.put_away()


def _taps(ui: Any, times_ms: dict[str, list[float]]) -> Iterator[None]:
    from kiosk.ui import automation  # Kivy may be loaded only once the window is set up

    def timed(name: str, action: Any) -> Iterator[None]:
        started = time.perf_counter()
        ui.do(action)
        ui.tick()
        automation.lay_out()
        times_ms[name].append(1000 * (time.perf_counter() - started))
        ui.end_motion()
        yield

    controller = ui.kiosk.controller
    while not ui.kiosk.config.address:
        yield
    for number in range(GOES_TIMED):
        party = controller.state.party
        yield from timed(
            "start a go", commands.Start((party.as_player(party.people[number // GOES]),), length=1)
        )
        assert controller.state.game.stage
        for _ in range(2):
            yield from timed("roll", commands.EnterRoll(_dice()))
            yield from timed("hold", commands.Hold((0, 1)))
        yield from timed("finish a go", commands.Score(Box.CHANCE))
        yield from timed("put it away", commands.PutAway())
    ui.quit()


def main() -> None:
    load_table()
    os.environ["SDL_VIDEODRIVER"] = "offscreen"
    screen = window.open_window(0, (800, 480))
    times_ms: dict[str, list[float]] = defaultdict(list)
    with tempfile.TemporaryDirectory() as data:
        folder = Folder(Path(data))
        folder.settings.write_text('sound = false\npin = ""\n')
        fill(folder)
        with closing(App(LaunchOptions(folder, None, 0))) as kiosk:
            script = cache(partial(_taps, times_ms=times_ms))
            window.run(screen, kiosk, lambda ui: next(script(ui), None))
    for name, times in (times_ms | {"all": [each for own in times_ms.values() for each in own]}).items():
        median, high = statistics.median(times), statistics.quantiles(times, n=20)[-1]
        print(f"{name}: median {median:.0f} ms, 95th percentile {high:.0f}, worst {max(times):.0f}")


if __name__ == "__main__":
    main()
