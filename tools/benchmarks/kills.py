"""python -m tools.benchmarks.kills [N]: kills a busy game at random moments, and counts what is lost."""

import os
import random
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from pathlib import Path

from kiosk.game.yardzee.boxes import BOXES
from kiosk.refusals import RuleError
from kiosk.session import commands, events
from kiosk.session.controller import Controller
from kiosk.storage.archive import read_archive
from kiosk.storage.codec import unpack
from kiosk.storage.store import Store


def _play_for_ever(path: Path) -> None:
    """Writes a byte for each action, at the moment when the screen would show it."""
    store, rng = Store(path), random.Random()
    controller = Controller(store)

    def tell(event: events.Event) -> None:
        if isinstance(event, events.Committed):
            print(end="." * len(event.actions), flush=True)

    controller.subscribe(tell)
    while not store.take_notices():
        taps: tuple[commands.Command, ...] = (
            commands.EnterRoll(tuple(rng.choices(range(1, 7), k=5))),
            commands.Hold((rng.randrange(5),)),
            commands.Score(rng.choice(BOXES)),
            commands.Undo(),
        )
        with suppress(RuleError):
            if not controller.state.is_playing:
                controller.send(commands.Start(("Ana", "Ben")))
            controller.send(rng.choices(taps, (4, 2, 12, 1))[0])


def _stored(path: Path) -> int:
    return sum(len(unpack(game.stream)) for game in read_archive(path)[0].games())


def kill_once(path: Path, rng: random.Random) -> tuple[int, int]:
    """How many actions were accepted before the kill, and how many more are stored after it."""
    before = _stored(path)
    with subprocess.Popen(
        [sys.executable, "-m", __spec__.name, "--play", path], stdout=subprocess.PIPE
    ) as game:
        assert game.stdout
        first = os.read(game.stdout.fileno(), 1)
        time.sleep(rng.uniform(0, 0.15))
        game.kill()
        return len(first + game.stdout.read()), _stored(path) - before


def main() -> None:
    if sys.argv[1:2] == ["--play"]:
        _play_for_ever(Path(sys.argv[2]))
        return
    with tempfile.TemporaryDirectory() as folder:
        rng, path = random.Random(0), Path(folder) / "games.sqlite"
        runs = [kill_once(path, rng) for _ in range(int(sys.argv[1]) if sys.argv[1:] else 200)]
        archive, _ = read_archive(path)
        games = [archive.history(game) for game in archive.games()]
    lost, stillborn = (
        sum(max(0, accepted - stored) for accepted, stored in runs),
        sum(not accepted for accepted, _ in runs),
    )
    print(
        f"{len(runs)} kills, {sum(accepted for accepted, _ in runs)} actions accepted in {len(games)} games"
    )
    print(f"{lost} actions lost, {stillborn} starts failed")


if __name__ == "__main__":
    main()
