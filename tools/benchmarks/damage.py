"""python -m tools.benchmarks.damage [TRIALS]: damages one file of a data folder, and counts what is lost.

Each trial exports the damaged folder, starts on it, and compares every game with the truth. Half
of the folders were left by a clean stop, and half by a kill. The trials are then run again on
folders of format 1, which has no copy and no checksums.
"""

import io
import json
import random
import re
import shutil
import sys
import tempfile
from argparse import Namespace
from collections import Counter
from contextlib import closing, redirect_stderr, redirect_stdout, suppress
from dataclasses import dataclass, replace
from pathlib import Path

from calibration.file import load_calibration
from kiosk.admin.settings import load_settings
from kiosk.cli.commands import export
from kiosk.game import moves
from kiosk.storage.folder import Folder
from kiosk.storage.pages import PAGE_BYTES
from kiosk.storage.records import Record
from kiosk.storage.rows import numbers_in, read_record
from kiosk.storage.second_copy import SecondCopy
from kiosk.storage.store import Store
from tools.benchmarks.stored import Players, as_if_killed, write_format_1
from vision.errors import InputError

HARMS = ("emptied", "halved", "page zeroed", "bits flipped")
_SAMPLES = Path(__file__).parents[2] / "tests/samples/v1"
_IN_LOG = 3  # finished games that a killed kiosk has only in its log and its copy


@dataclass(frozen=True)
class Original:
    """A sound data folder, its games, and how many actions of each are in its copy."""

    folder: Path
    games: dict[int, Record]
    copied: dict[int, int]


def _games_in(store: Store) -> dict[int, Record]:
    database = store.archive.database
    return {number: read_record(database, number) for number in numbers_in(database)}


def _original(folder: Path, games: dict[int, Record]) -> Original:
    for name in ("settings.toml", "calibration.json"):
        shutil.copy(_SAMPLES / name, folder)
    with closing(SecondCopy(Folder(folder).games)) as copy:
        return Original(folder, games, {n: len(r.lines) for n in games if (r := copy.record(n))})


def make_originals(root: Path, finished: int = 30) -> dict[str, Original]:
    """Folders with some finished games, a removed name and game, and a game in play."""
    clean = Folder(root / "clean")
    clean.path.mkdir()
    with closing(Store(clean.games)) as store:
        Players(store).play_games(finished - _IN_LOG, ["Ana", "Ben", "Zoë"])
        store.remove_name("Ben")
        store.remove_game(2)
    with closing(Store(clean.games)) as store:
        store.archive.database.execute("PRAGMA wal_autocheckpoint = 0")
        players = Players(store, 1)
        players.play_games(_IN_LOG, ["Ana"])
        players.start(["Ana", "Cy"])
        store.settle()
        players.play(5)
        players.do(moves.enter_roll(players.game, (1, 2, 3, 4, 6)))
        store.settle()
        games, killed = _games_in(store), as_if_killed(clean.path, root / "killed")
    for name, in_log in (("clean 1", 0), ("killed 1", _IN_LOG + 1)):
        write_format_1(Folder(root / name).games, list(games.values()), in_log)
    folders = clean.path, killed, root / "clean 1", root / "killed 1"
    return {folder.name: _original(folder, games) for folder in folders}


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


def contents(folder: Path) -> dict[str, bytes]:
    """Every file of a folder, to tell whether any has changed."""
    return {file.name: file.read_bytes() for file in folder.iterdir()}


def _exported(folder: Path) -> set[int]:
    with redirect_stdout(io.StringIO()) as lines, redirect_stderr(io.StringIO()):
        export.run(Namespace(data=folder, format="json", out=None))
    return {json.loads(line)["game"] for line in lines.getvalue().splitlines()}


def _named(words: str) -> set[int]:
    """The games that a warning names."""
    lists = " ".join(re.findall(r"games? (\d[\d, to]*)", words))
    runs = re.findall(r"(\d+)(?: to (\d+))?", lists)
    return {number for first, last in runs for number in range(int(first), int(last or first) + 1)}


def _judge(original: Original, found: dict[int, Record], words: str) -> set[str]:
    outcomes = set()
    newest = max((number for number, record in found.items() if record.lines), default=0)
    for number, true in original.games.items():
        record = found.get(number, Record.in_place_of(number))
        is_whole = record.lines == true.lines
        is_same = replace(record.summary, revision=0) == replace(true.summary, revision=0)
        is_named = number in _named(words) or (
            number > newest and "Perhaps lost" in words and "any " in words
        )
        if is_whole and number in _named(words.partition("Lost:")[2].partition("Perhaps")[0]):
            outcomes.add("FALSE ALARM")
        if (is_whole and is_same) or (true.summary.removed and record.summary.removed):
            continue
        is_wrong = is_whole or not true.continues(record)
        outcomes.add("announced loss" if is_named else "SILENT CHANGE" if is_wrong else "SILENT LOSS")
        if len(record.lines) < original.copied.get(number, 0) or (is_wrong and number in original.copied):
            outcomes.add("COPIED GAME NOT WHOLE")
    return outcomes


def judge_start(original: Original, path: Path) -> set[str]:
    """What came of a damaged folder. Outcomes in capitals are failures."""
    folder, before = Folder(path), contents(path)
    exported = _exported(path)
    outcomes = set() if contents(path) == before else {"EXPORT CHANGED THE FOLDER"}
    load_settings(folder.settings)
    with suppress(InputError):  # the kiosk asks for set-up
        load_calibration(folder.calibration)
    with closing(Store(folder.games)) as store:
        store.resume()
        store.settle()
        found = _games_in(store)
        outcomes |= _judge(original, found, " ".join(store.warnings))
        if store.notes and store.notes != f"after {len(found[max(found)].lines)}":
            outcomes.add("WRONG NOTES")
        if not store.is_saving:
            outcomes.add("NOT SAVING")
        if original.copied and exported != set(store.archive.game_ids()):
            outcomes.add("EXPORT MISSED GAMES")
    folder.games.unlink()  # the copy must now be sound, and hold them all
    with closing(Store(folder.games)) as store:
        if _games_in(store) != found:
            outcomes.add("COPY NOT MENDED")
    return outcomes or {"nothing lost"}


def trial(original: Original, seed: int) -> tuple[str, set[str]]:
    """What was done to a copy of the folder, and what came of it."""
    rng = random.Random(seed)
    with tempfile.TemporaryDirectory() as scratch:
        folder = shutil.copytree(original.folder, Path(scratch) / "data")
        files = sorted(folder.iterdir())
        # Every file has its turn, but most trials go to those that hold games.
        (file,) = rng.choices(
            files, [4 if file.suffix in (".sqlite", ".sqlite-wal") else 1 for file in files]
        )
        how = rng.choices(HARMS, (1, 1, 3, 3))[0]
        harm(file, how, rng)
        return f"{file.name} {how}", judge_start(original, folder)


def main() -> None:
    trials = int(sys.argv[1]) if sys.argv[1:] else 500
    with tempfile.TemporaryDirectory() as root:
        originals = make_originals(Path(root))
        for title, names in (("This format", ("clean", "killed")), ("Format 1", ("clean 1", "killed 1"))):
            counts: Counter[tuple[str, str]] = Counter()
            for seed in range(trials):
                what, outcomes = trial(originals[names[seed % 2]], seed)
                counts.update((outcome, "" if outcome == "nothing lost" else what) for outcome in outcomes)
            print(f"{title}, {trials} trials")
            for (outcome, what), count in sorted(counts.items()):
                print(f"{count:6} {outcome}{what and ': '}{what}", flush=True)


if __name__ == "__main__":
    main()
