"""python -m tools.benchmarks.saving [GAMES]: times the start, taps and a removal, with many games stored."""

import random
import resource
import statistics
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from kiosk.game.yardzee.boxes import legal_boxes
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.session import commands, party_commands
from kiosk.session.controller import Controller
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from tools.benchmarks.soak.history import fill

_times_ms: dict[str, list[float]] = defaultdict(list)
_cpu_ms: dict[str, list[float]] = defaultdict(list)
_written_kb: dict[str, list[float]] = defaultdict(list)


@contextmanager
def _timed(name: str) -> Iterator[None]:
    blocks, started = resource.getrusage(resource.RUSAGE_SELF).ru_oublock, time.perf_counter()
    cpu_started = time.process_time()
    yield
    _cpu_ms[name].append(1000 * (time.process_time() - cpu_started))
    _times_ms[name].append(1000 * (time.perf_counter() - started))
    _written_kb[name].append((resource.getrusage(resource.RUSAGE_SELF).ru_oublock - blocks) / 2)


def _play(controller: Controller, rng: random.Random) -> None:
    with _timed("start a game"):
        controller.send(commands.Start(("Ana", "Ben", "Cy", "Di")))
    while controller.state.is_playing:
        for _ in range(3):
            dice = tuple(rng.choices(range(1, 7), k=5))
            with _timed("a roll"):
                controller.send(commands.EnterRoll(dice))
        game = controller.state.game
        assert game.current is not None
        with _timed("finish a game" if game.turns_left == 1 else "a box"):
            controller.send(
                commands.Score(next(iter(legal_boxes(as_yardzee(game).cards[game.current].boxes, dice))))
            )


def main() -> None:
    games, rng = int(sys.argv[1]) if sys.argv[1:] else 5000, random.Random(0)
    with tempfile.TemporaryDirectory() as data:
        folder = Folder(Path(data))
        fill(None, folder, games)
        print(f"{games} games in one event: {folder.games.stat().st_size / 1e6:.1f} MB in each file")
        with _timed("open the store and the event"):
            store = Store(folder.games)
            controller = Controller(store)
            controller.send(commands.OpenEvent("Yardzee"))
        with closing(store):
            for number in range(5):
                _play(controller, rng)
                with _timed("add a guest"):
                    controller.send(party_commands.AddGuests((f"Guest {number}",)))
            with _timed("remove a name in no game"):
                controller.send(commands.RemoveName("Guest 0"))
            with _timed("remove a name in every game"):
                controller.send(commands.RemoveName("Ana"))
    for name, times in _times_ms.items():
        cpu, written = statistics.median(_cpu_ms[name]), statistics.mean(_written_kb[name])
        slow = sorted(times)[int(0.95 * len(times))]
        print(f"{name:30} {cpu:7.1f} ms of CPU, 95% done in {slow:7.1f} ms, {written:7.0f} kB written")


if __name__ == "__main__":
    main()
