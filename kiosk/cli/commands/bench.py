"""`bench`: times the reader and the advice on this machine."""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from calibration.file import Calibration
from calibration.setup import calibrate, read_calibrated, watcher_for
from kiosk.cli import arguments as flags
from kiosk.cli.labelled_folder import Rigs, load_labels
from kiosk.cli.output import tell
from kiosk.game import moves
from kiosk.game.apply import apply
from kiosk.game.dice import ROLLS
from kiosk.game.farkle.advice import stake_table
from kiosk.game.kinds import GUIDES, guide_to, new_game
from kiosk.game.yardzee.advice.hints import advise
from kiosk.game.yardzee.advice.win_chances import WinEstimator
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.storage.advice_cache import rebuild_table
from vision.arrays import Array, Picture
from vision.pictures import load_picture
from vision.reader.pipeline import examine
from vision.simulation.backyard import Backyard, garden
from vision.sources.base import Frame

Rigged = tuple[Picture, Calibration | None]


def _ms(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return (time.perf_counter() - started) * 1000


def _simulated() -> Iterator[Rigged]:
    rig = garden()
    yard = Backyard(
        1, replace(rig, view=replace(rig.view, width=1280, height=960, die_px=84, centre=(640, 480)))
    )
    calibration = calibrate(yard.next_frame().picture)
    for _ in range(12):
        yard.dice.clear()
        yard.throw(*yard.rng.integers(1, 7, 5).tolist())
        yield yard.last_picture(), calibration


def _labelled(path: Path) -> Iterator[Rigged]:
    labels = load_labels(path)
    rigs = Rigs(labels, path.parent)
    for label in labels:
        yield load_picture(path.parent / label.file), rigs.calibration_for(label)


def _still_ms(picture: Picture, calibration: Calibration | None) -> float:
    watcher, rng = watcher_for(picture, calibration), np.random.default_rng(0)
    noisy = [cv2.add(picture, rng.integers(-3, 4, picture.shape, np.int8), dtype=cv2.CV_8U) for _ in range(4)]
    times = [_ms(partial(watcher.watch, Frame(noisy[number % 4], number / 10))) for number in range(120)]
    return float(np.mean(times[20:]))


def _advice_ms(table: Array) -> tuple[list[float], list[float]]:
    """Every roll of a 12-player game. Chances are worked out from cold each time."""
    rng, game = np.random.default_rng(0), new_game(moves.start(list("ABCDEFGHIJKL")))
    hints, chances = [], []
    while game.current is not None:
        game = apply(game, moves.enter_roll(game, rng.integers(1, 7, 5).tolist()))
        assert game.current is not None and game.turn.roll
        ask = partial(advise, table, as_yardzee(game).cards[game.current], game.turn.roll.dice, ROLLS - 1)
        hints.append(_ms(ask))
        chances.append(_ms(partial(WinEstimator(table).odds, as_yardzee(game))))
        game = apply(game, moves.score(game, next(iter(ask().boxes))))
    return hints, chances


def _hint_ms(kind: str) -> float:
    """The median, in games whose turns all have one roll."""
    rng, rules, times = np.random.default_rng(0), GUIDES[kind].rules, []
    start = moves.start("AB", length=rules.usual_length, kind=kind, hand_size=max(rules.hand_sizes))
    game = new_game(start)
    for _ in range(200):
        game = new_game(start) if game.over else game
        game = apply(game, moves.enter_roll(game, rng.integers(1, 7, game.hand_size).tolist()))
        times.append(_ms(guide_to(game).choices))
        game = apply(game, moves.score(game))
    return median(times)


def declare(parser: ArgumentParser) -> None:
    flags.add_json(parser)
    parser.add_argument(
        "labels", nargs="?", type=Path, metavar="LABELS.jsonl", help="time these pictures, not simulated ones"
    )


def run(arguments: Namespace) -> int:
    def report(name: str, words: str, value: float, unit: str = "ms") -> None:
        tell(
            arguments.json,
            {"name": name, "value": round(value, 3), "unit": unit},
            f"{words:58}{value:9.2f} {unit}",
        )

    cv2.setNumThreads(1)
    blobs, times = cv2.SimpleBlobDetector.create(), []
    for picture, calibration in _labelled(arguments.labels) if arguments.labels else _simulated():
        jobs = (
            partial(read_calibrated, picture, calibration),
            partial(examine, picture),
            partial(blobs.detect, picture),
        )
        times.append([_ms(job) for job in jobs])
    calibrated, whole, blob = (median(column) for column in zip(*times, strict=True))
    report(
        "calibrated_reading", f"Reading a calibrated basket (median of {len(times)}, one thread)", calibrated
    )
    report("whole_reading", "Reading a whole picture", whole)
    report("blob_detector", "SimpleBlobDetector on the whole picture", blob)
    report("reading_over_blob", "Calibrated reading over SimpleBlobDetector", calibrated / blob, "x")
    report("still_frame", "Watching a still basket, for each frame", _still_ms(picture, calibration))
    started = time.perf_counter()
    table = rebuild_table(lambda share: None)
    report("table", "Building the advice table", time.perf_counter() - started, "s")
    report("farkle_table", "Building Farkle's table", _ms(partial(stake_table, 6)) / 1000, "s")
    report("farkle_advice", "A hint in Farkle (median)", _hint_ms("farkle"))
    report("knockout_advice", "A hint in Knockout (median)", _hint_ms("knockout"))
    hints, chances = _advice_ms(table)
    report("advice", "Advice for a position (median)", median(hints))
    report("chances", "Chances for 12 players (median)", median(chances))
    report("chances_worst", "Chances for 12 players (worst)", max(chances))
    return 0
