"""python -m tools.benchmarks.videos FOLDER: the measuring videos, through `watch` and through a game."""

import json
import sys
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median
from typing import Any

import cv2

from calibration.setup import calibrate, watcher_for
from kiosk.control import commands
from kiosk.game.boxes import legal_boxes
from tools.lawn import Kiosk
from vision.sources import open_source
from vision.tracking.throws import Report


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
        kiosk.tap(
            commands.Score(next(iter(legal_boxes(game.cards[game.current].boxes, tuple(roll["hand"])))))
        )


def _match(throws: list[Report], spans: list[tuple[float, float, dict[str, Any]]], outcome: Outcome) -> None:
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


def follow_rendered(folder: Path, label: dict[str, Any]) -> Outcome:
    """Calibrated on the first frame, with a box tapped at the end of each labelled turn."""
    kiosk, outcome, due, watcher = Kiosk(), Outcome(), list(label["rolls"]), None
    with open_source(str(folder / label["file"])) as video:
        for frame in video.frames():
            watcher = watcher or watcher_for(frame.picture, calibrate(frame.picture))
            kiosk.watch(watcher, frame)
            if due and frame.at_s >= due[0]["rest_s"] + 1.2:
                roll = due.pop(0)
                _check_roll(kiosk, roll, not due or due[0]["turn"] != roll["turn"], outcome)
    spans = [
        (r["rest_s"], r["until_s"], {"thrown": r["thrown"], "basket": r["basket"], "sure": True})
        for r in label["rolls"]
    ]
    _match(kiosk.throws, spans, outcome)
    return outcome


def follow_real(folder: Path, label: dict[str, Any]) -> Outcome:
    kiosk, outcome, watcher = Kiosk(), Outcome(), None
    with open_source(str(folder / label["file"])) as video:
        for frame in video.frames():
            watcher = watcher or watcher_for(frame.picture, None)
            kiosk.watch(watcher, frame)
    _match(
        kiosk.throws,
        [(r["from_s"], r["to_s"] + 0.3, {"basket": r["values"], "sure": True}) for r in label["rests"]],
        outcome,
    )
    return outcome


def main() -> None:
    cv2.setNumThreads(1)
    for kind, follow in (("rendered", follow_rendered), ("real", follow_real)):
        folder, delays = Path(sys.argv[1]) / kind, []
        for label in labels(folder):
            outcome = follow(folder, label)
            delays += outcome.delays_s
            print(
                f"{label['file']}: {outcome.right} right, {outcome.questions} questions",
                *outcome.faults,
                sep="\n    ",
            )
        print(
            f"{kind}: reported after {median(delays):.2f} s at the median, and {max(delays):.2f} s at worst"
        )


if __name__ == "__main__":
    main()
