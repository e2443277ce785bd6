"""python -m tools.benchmarks.tripod [--first SEED] [--videos N]: generated games on a lawn, from a tripod.

Each video has two turns, with its own camera, light, clothes and habits. By default the dice are read by a
reader that knows the truth, so every miss is the tracking's own. Thresholds are chosen on seeds below 4,000.
"""

import argparse
from contextlib import nullcontext
from statistics import median
from typing import Any

import cv2

from calibration.setup import mark
from tests.support.slips import SLIPS, verdict
from tests.support.tripod import TripodLawn
from tests.support.true_reader import TrueReader
from tools.benchmarks.videos import Outcome, follow_frames
from vision.simulation.dice import Cube


def _gather(lawn: TripodLawn, keepers: list[Cube], style: str) -> None:
    """Deal with the keepers in this style, pick the rest up, and get out of the way, or nearly."""
    others = [die for die in lawn.dice if die not in keepers]
    for die in keepers if style != "leave" else ():
        if die.centre[1] > -3:  # not yet put by
            lawn.lift(die)
            lawn.put_down(lawn.place_for_keeper(outside=style == "outside"))
    lawn.lift(*others)
    if lawn.rng.random() < 0.25:
        lawn.stand_by()
    else:
        lawn.walk_off()
    lawn.wait(lawn.rng.uniform(0, 1.2))


def play(lawn: TripodLawn) -> list[dict[str, Any]]:
    """Play two turns, and return their rolls as a video's label has them."""
    rng, rolls = lawn.rng, []
    for turn in (1, 2):
        style = rng.choice(["leave", "inside", "outside"])
        for roll in (1, 2, 3):
            thrown = sorted(rng.integers(1, 7, 5 - len(lawn.dice)).tolist())
            rest_s = lawn.throw(*thrown, aims_s=rng.choice([0.2, 0.5, 1.5]))
            lawn.wait(rng.uniform(0.5, 2))
            hand, basket = (sorted(die.value for die in dice) for dice in (lawn.dice, lawn.inside))
            times = {"rest_s": rest_s, "until_s": lawn.now_s + 1}
            rolls.append(
                {"turn": turn, "roll": roll, "thrown": thrown, "basket": basket, "hand": hand} | times
            )
            lawn.wait(max(0, rest_s + 1.3 - lawn.now_s) if roll == 3 else 0)
            wanted = max(hand, key=hand.count), rng.integers(1, 7)
            keepers = [die for die in lawn.dice if die.value in wanted or die.centre[1] < -3][:4]
            _gather(lawn, keepers if roll < 3 else [], style)
    return rolls


def follow_seed(seed: int, *, real_reader: bool = False) -> tuple[Outcome, int]:
    """The outcome of one video, and how many readings the true reader made."""
    lawn = TripodLawn(seed)
    label, reader = {"rolls": play(lawn)}, TrueReader(lawn)
    calibration = mark(next(lawn.frames()).picture, lawn.outline, lawn.rig.view.die_px)
    with nullcontext() if real_reader else reader.installed():
        return follow_frames(reader.frames(), calibration, label), reader.readings


def _report_games(seeds: range, real_reader: bool) -> None:
    delays, questions, faults, readings, rolls = [], 0, 0, 0, 6 * len(seeds)
    for seed in seeds:
        outcome, count = follow_seed(seed, real_reader=real_reader)
        if outcome.faults or outcome.questions:
            print(f"  seed {seed}: {outcome.questions} questions", *outcome.faults, sep="\n    ", flush=True)
        delays += outcome.delays_s
        questions += outcome.questions
        faults += len(outcome.faults)
        readings += count
    print(
        f"{len(delays)} of {rolls} rolls right, after {median(delays):.2f} s at the median and "
        f"{max(delays):.2f} s at worst; {questions} questions; {faults} faults"
    )
    if readings:
        print(f"{readings / rolls:.1f} readings a roll")


def _report_slips(seeds: range) -> None:
    verdicts = [[verdict(slip, seed) for slip in SLIPS] for seed in seeds]
    for slip, column in zip(SLIPS, zip(*verdicts, strict=True), strict=True):
        wrong = [seed for seed, each in zip(seeds, column, strict=True) if each == "WRONG"]
        print(
            f"{slip.__name__}: {column.count('right')} right, {column.count('asks')} asked, wrong in {wrong}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--first", type=int, default=4000)
    parser.add_argument("--videos", type=int, default=12)
    parser.add_argument("--real-reader", action="store_true")
    parser.add_argument("--slips", action="store_true", help="force each slip, in place of playing games")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    seeds = range(options.first, options.first + options.videos)
    if options.slips:
        _report_slips(seeds)
    else:
        _report_games(seeds, options.real_reader)


if __name__ == "__main__":
    main()
