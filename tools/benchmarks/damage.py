"""python -m tools.benchmarks.damage [TRIALS]: damages one file of a data folder, and counts what is lost.

Each trial exports the damaged folder, starts on it, and compares every record with the truth. Half of the
folders were left by a clean stop, and half by a kill.
"""

import random
import sys
import tempfile
from collections import Counter
from contextlib import closing
from pathlib import Path

from kiosk.game import moves
from kiosk.party.actions import Guest, Named
from kiosk.storage.archive import Archive, read_archive
from kiosk.storage.folder import Folder, with_logs
from kiosk.storage.records import Record
from kiosk.storage.store import Store
from tests.support.scripted_party import as_if_killed
from tools.benchmarks.stored import Players

HARMS = ("emptied", "halved", "page zeroed", "bits flipped")
PAGE_BYTES = 4096


def make_originals(root: Path, finished: int = 30) -> list[Path]:
    """A stopped and a killed kiosk, with a guest, games, a removed name and game, and a game in play."""
    stopped = root / "stopped"
    stopped.mkdir()
    with closing(Store(Folder(stopped).games)) as store:
        players = Players(store)
        players.play_games(finished - 2, ["Ana", "Ben", "Zoë"])
        store.remove_name("Fair", {"ben"})
        store.remove_game(2)
        players.play_games(2, ["Ana"])
        store.append_to_party("Fair", Named((Guest("a-guest", "Yet To Play"),)))
        players.start(["Ana", "Cy"])
        players.play(5)
        players.do(moves.enter_roll(players.game, (1, 2, 3, 4, 6)))
        return [stopped, as_if_killed(stopped, root / "killed")]


def harm(path: Path, how: str, rng: random.Random) -> None:
    """Damage a file in one of the `HARMS`."""
    content = bytearray(path.read_bytes())
    if how == "page zeroed":
        start = rng.randrange(0, len(content), PAGE_BYTES)
        content[start : start + PAGE_BYTES] = bytes(len(content[start : start + PAGE_BYTES]))
    elif how == "bits flipped":
        for bit in rng.sample(range(8 * len(content)), 4):
            content[bit // 8] ^= 1 << bit % 8
    else:
        del content[len(content) // 2 if how == "halved" else 0 :]
    path.write_bytes(content)


def contents(folder: Path) -> dict[Path, bytes]:
    """Every file of a folder, to tell whether any has changed."""
    return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file()}


def _everything(archive: Archive) -> list[Record]:
    return [*archive.events(), *archive.games(with_removed=True)]


def failures(original: Path, damaged: Path) -> set[str]:
    """What goes wrong with a damaged copy of a folder."""
    truth, games = _everything(read_archive(Folder(original).games)[0]), Folder(damaged).games
    found, files = set(), contents(damaged)
    if _everything(read_archive(games)[0]) != truth:
        found.add("the export is not whole")
    if contents(damaged) != files:
        found.add("the export changed the folder")
    with closing(Store(games)) as store:
        if _everything(store.archive) != truth or not store.resume():
            found.add("the kiosk is not whole")
        if not store.is_saving:
            found.add("the kiosk is not saving")
    for file in (games, damaged / "games-mirror.sqlite"):
        alone = as_if_killed(damaged, damaged.with_name("alone"))
        for each in with_logs(alone / file.name):
            each.unlink(missing_ok=True)
        if _everything(read_archive(Folder(alone).games)[0]) != truth:
            found.add("a file was not mended")
    return found


def trial(original: Path, seed: int) -> tuple[str, set[str]]:
    """What was done to a copy of the folder, and what went wrong."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        folder = as_if_killed(original, Path(scratch) / "data")
        file, how = rng.choice(sorted(folder.iterdir())), rng.choices(HARMS, (1, 1, 3, 3))[0]
        harm(file, how, rng)
        return f"{file.name} {how}", failures(original, folder)


def main() -> None:
    trials = int(sys.argv[1]) if sys.argv[1:] else 2000
    counts: Counter[str] = Counter()
    with tempfile.TemporaryDirectory() as root:
        originals = make_originals(Path(root))
        for seed in range(trials):
            what, found = trial(originals[seed % 2], seed)
            counts.update([f"{what}: {failure}" for failure in found] or ["nothing lost"])
    for outcome, count in sorted(counts.items()):
        print(f"{count:6} {outcome}")


if __name__ == "__main__":
    main()
