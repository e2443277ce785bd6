"""python -m tools.benchmarks.videos FOLDER: the measuring videos, through `watch` and through a game.

Each kind is followed with work taking no time, and then as a Pi 5 and a Pi 4 would. Those slowdowns are
for a core on which SimpleBlobDetector takes 37 ms, so it is timed before each video and they are scaled.
"""

import argparse
import json
import resource
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

import cv2

from calibration.file import Calibration
from calibration.setup import calibrate, mark, watcher_for
from calibration.teaching import teach
from kiosk.game.yardzee.boxes import legal_boxes
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.controller import MAX_LOCK_S
from kiosk.storage.calibrations import save_calibration
from tests.support.lawn import Kiosk
from vision.arrays import Picture
from vision.errors import InputError
from vision.pictures import load_picture
from vision.sources import open_source
from vision.sources.base import Frame
from vision.sources.pacing import Paced
from vision.tracking.watch_report import ThrowReport

Label = dict[str, Any]
USUAL_BLOB_S = 0.037
_LOOK_AFTER_S = 1.2  # from the dice stopping until the screen is judged
_SET_UP_AFTER_S = 0.5
_LATE_S = 0.3  # a report counts for this long after the dice were picked up


@dataclass
class Outcome:
    right: int = 0
    faults: list[str] = field(default_factory=list)
    delays_s: list[float] = field(default_factory=list)
    questions: int = 0


def labels(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "videos.jsonl").read_text().splitlines()]


def _check_roll(kiosk: Kiosk, roll: dict[str, Any], is_last: bool, outcome: Outcome) -> None:
    if kiosk.prompt.is_question:
        outcome.questions += 1
        kept = list(roll["hand"])
        for value in roll["thrown"]:
            kept.remove(value)
        answer = f"kept:{''.join(map(str, kept))}"
        if answer in [choice.key for choice in kiosk.prompt.choices]:
            kiosk.choose(answer)
    if (kiosk.hand, kiosk.rolls) != (roll["hand"], roll["roll"]) or kiosk.prompt.is_question:
        outcome.faults.append(f"at {roll['rest_s']} s the kiosk has {kiosk.hand}: {kiosk.prompt.text}")
        kiosk.tap(commands.EnterRoll(tuple(roll["hand"]), instead=kiosk.rolls >= roll["roll"]))
    game = kiosk.game
    if is_last and game.current is not None:
        box = commands.Score(
            next(iter(legal_boxes(as_yardzee(game).cards[game.current].boxes, tuple(roll["hand"]))))
        )
        try:
            kiosk.tap(box)
        except RuleError as refusal:
            outcome.faults.append(f"at {kiosk.now_s:.1f} s a box is refused: {refusal}")
            kiosk.now_s += MAX_LOCK_S
            kiosk.tap(box)


def _match(
    throws: list[ThrowReport], spans: list[tuple[float, float, dict[str, Any]]], outcome: Outcome
) -> None:
    for start_s, end_s, wanted in spans:
        fits = [
            t
            for t in throws
            if start_s - 0.25 <= t.at_s <= end_s and all(getattr(t, k) == v for k, v in wanted.items())
        ]
        if fits:
            throws.remove(fits[0])
            outcome.right += 1
            outcome.delays_s.append(fits[0].at_s - start_s)
        else:
            outcome.faults.append(f"missed {wanted} at {start_s} s")
    outcome.faults += [f"extra {throw}" for throw in throws]


def calibration_for(first: Picture, label: Label) -> Calibration | None:
    """As a host would set up: the lawn is marked, and a basket is found. The real clips get none."""
    if label.get("condition") == "lawn":
        return mark(first, [tuple(corner) for corner in label["area"]], label["die_px"])
    return calibrate(first) if "rolls" in label else None


def _set_up(path: Path, label: Label) -> Calibration | None:
    """On a lawn, the first roll also serves as the set-up throw, if it can be learnt from."""
    with open_source(str(path)) as video:
        frames = video.frames()
        calibration = calibration_for(next(frames).picture, label)
        if calibration and label.get("condition") == "lawn":
            first = label["rolls"][0]
            picture = next(
                frame.picture for frame in frames if frame.at_s > first["rest_s"] + _SET_UP_AFTER_S
            )
            with suppress(InputError):
                calibration = teach(picture, first["basket"], calibration)[0]
    return calibration


def follow(folder: Path, label: Label, slowdown: float = 0) -> Outcome:
    """Set the kiosk up on one labelled video, and follow it."""
    calibration = _set_up(folder / label["file"], label)
    with open_source(str(folder / label["file"])) as video:
        return follow_frames(video.frames(), calibration, label, slowdown)


def follow_frames(
    frames: Iterator[Frame], calibration: Calibration | None, label: Label, slowdown: float = 0
) -> Outcome:
    """Where rolls are labelled, a game is played too, with a box tapped at the end of each turn."""
    kiosk, outcome, due = Kiosk(), Outcome(), list(label.get("rolls", ()))
    paced, watcher = Paced(frames, slowdown), None
    for frame in paced:
        watcher = watcher or watcher_for(frame.picture, calibration)
        kiosk.watch(watcher, frame, lambda: paced.now_s)
        if due and kiosk.now_s >= due[0]["rest_s"] + _LOOK_AFTER_S:
            roll = due.pop(0)
            _check_roll(kiosk, roll, not due or due[0]["turn"] != roll["turn"], outcome)
    rolls = [
        (r["rest_s"], r["until_s"] + _LATE_S, {"thrown": r["thrown"], "basket": r["basket"], "sure": True})
        for r in label.get("rolls", ())
    ]
    rests = [
        (r["from_s"], r["to_s"] + _LATE_S, {"basket": r["values"], "sure": True})
        for r in label.get("rests", ())
    ]
    _match(kiosk.throws, rolls + rests, outcome)
    return outcome


def blob_s(root: Path) -> float:
    """The detector's CPU time just now: the median over two 1280x960 throws from each rendered rig."""
    lines = (root / "rendered/labels.jsonl").read_text().splitlines()
    detector, times = cv2.SimpleBlobDetector.create(), []
    for line in lines[::10]:
        picture = load_picture(root / "rendered" / json.loads(line)["file"])
        started_s = time.process_time()
        detector.detect(picture)
        times.append(time.process_time() - started_s)
    return median(times)


def _report_kind(root: Path, kind: str, slowdown: float) -> None:
    delays, wanted = [], 0
    for label in labels(root / kind):
        outcome = follow(root / kind, label, slowdown and slowdown * USUAL_BLOB_S / blob_s(root))
        delays += outcome.delays_s
        wanted += len(label.get("rolls") or label["rests"])
        if outcome.faults or outcome.questions:
            print(f"  {label['file']}: {outcome.questions} questions", *outcome.faults, sep="\n    ")
    print(
        f"{kind}, slowdown {slowdown:g}: {len(delays)} of {wanted} right, "
        f"after {median(delays):.2f} s at the median and {max(delays):.2f} s at worst"
    )


def _report_cost(root: Path, kind: str, label: Label) -> None:
    """The whole `watch` process, from its start, less the decoding. A lawn is set up first."""
    path = root / kind / label["file"]
    started_s = time.process_time()
    with open_source(str(path)) as video:
        for _ in video.frames():
            pass
    decoding_s = time.process_time() - started_s
    with tempfile.TemporaryDirectory() as folder:
        command = [sys.executable, "-m", "kiosk", "watch", str(path)]
        if label.get("condition") == "lawn" and (calibration := _set_up(path, label)):
            save_calibration(Path(folder, "lawn.json"), calibration)
            command += ["--calibration", f"{folder}/lawn.json"]
        before_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
        subprocess.run(command, check=True, stdout=subprocess.DEVNULL)
    watch_s = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before_s
    passes = (watch_s - decoding_s) / len(label["rolls"]) / blob_s(root)
    print(f"{label['file']}: a roll costs {passes:.1f} passes of the detector")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--kinds", nargs="*", default=["rendered", "field", "night", "side", "real"])
    parser.add_argument("--slowdowns", nargs="*", type=float, default=[0, 4, 12])
    parser.add_argument("--cost", action="store_true", help="also time a whole `watch` of each video")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    print(f"SimpleBlobDetector: {blob_s(options.folder) * 1000:.0f} ms")
    for kind in options.kinds:
        for slowdown in options.slowdowns:
            _report_kind(options.folder, kind, slowdown)
        for label in labels(options.folder / kind) if options.cost else ():
            if "rolls" in label:
                _report_cost(options.folder, kind, label)


if __name__ == "__main__":
    main()
