"""python -m tools.benchmarks.replays FOLDER: labelled videos through `yardzee replay`, with meddling taps."""

import json
import subprocess
import sys
import tempfile
from collections import Counter
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path
from typing import Any

from kiosk.game.yardzee.boxes import BOXES
from tools.benchmarks.videos import labels

Line = dict[str, Any]
_LOOK_AFTER_S = 1.2  # from the dice stopping until the screen is judged, if they lie so long


def _fix_and_undo(roll: Line) -> list[Line]:
    fixes = ({"tap": "fix", "shown": value, "value": value % 6 + 1} for value in roll["hand"])
    return [tap for fix in fixes for tap in (fix, {"tap": "undo"})]


MEDDLING: dict[str, Callable[[Line], list[Line]]] = {
    "nothing": lambda roll: [],
    "fixes": _fix_and_undo,
    "camera": lambda roll: [{"tap": "restart", "what": "camera"}],
    "kiosk": lambda roll: [{"tap": "restart", "what": "kiosk"}],
}


def _judged_at_s(roll: Line) -> float:
    return float(round(min(roll["rest_s"] + _LOOK_AFTER_S, roll["until_s"] + 1), 2))


def _taps(rolls: list[Line], meddle: Callable[[Line], list[Line]]) -> list[Line]:
    taps = []
    for roll, following in zip(rolls, [*rolls[1:], None], strict=True):
        at_s = _judged_at_s(roll)
        kept: list[int] = list((Counter(roll["hand"]) - Counter(roll["thrown"])).elements())
        taps.append({"at_s": at_s, "tap": "kept", "dice": kept})
        taps += [{"at_s": at_s + 0.01} | tap for tap in meddle(roll)]
        if following is None or following["turn"] != roll["turn"]:
            taps.append({"at_s": at_s + 0.02, "tap": "box", "box": BOXES[roll["turn"]]})
    return taps


def replay(folder: Path, label: Line, meddling: str, *options: str) -> tuple[list[str], int]:
    """The faults in one video, and how many questions about keepers it drew."""
    rolls = label["rolls"]
    with tempfile.NamedTemporaryFile("w") as taps:
        taps.write("\n".join(map(json.dumps, _taps(rolls, MEDDLING[meddling]))))
        taps.flush()
        command = ["replay", str(folder / label["file"]), "--taps", taps.name, "--json", *options]
        printed = subprocess.check_output([sys.executable, "-m", "kiosk", *command], text=True)
    lines = [json.loads(line) for line in printed.splitlines()]
    judged = [_judged_at_s(roll) for roll in rolls]
    refusals = [line for line in lines if "refused" in line]
    turns = [line for line in lines if "refused" not in line]
    faults = [f"refused: {line}" for line in refusals if line["at_s"] not in judged]
    for roll, at_s in zip(rolls, judged, strict=True):
        shown = [line for line in turns if line["at_s"] <= at_s][-1]
        true = ("Ana", "Ben")[(roll["turn"] - 1) % 2], roll["roll"], roll["hand"], False
        if (shown["player"], shown["roll"], shown["hand"], shown["asking"]) != true:
            faults.append(f"at {at_s} s the roll is {true}, and the screen has {shown}")
    hands: list[tuple[int, list[int]]] = [(0, [])]
    hands += [(roll["roll"], roll["hand"]) for roll in rolls]
    is_tap = {round(at_s + 0.01, 3) for at_s in judged}
    faults += [
        f"never true: {line}"
        for line in turns
        if not line["asking"] and (line["roll"], line["hand"]) not in hands
        if round(line["at_s"], 3) not in is_tap
    ]
    asked = sum(line["asking"] and not last["asking"] for last, line in pairwise(turns))
    answered = len(rolls) - sum(line["at_s"] in judged for line in refusals)
    faults += [f"{asked - answered} other questions"] * (asked > answered)
    return faults, answered


def main() -> None:
    folder = Path(sys.argv[1])
    for label in labels(folder):
        for meddling in MEDDLING:
            faults, keepers = replay(folder, label, meddling, *sys.argv[2:])
            print(f"{label['file']}, {meddling}: {keepers} questions about keepers", *faults, sep="\n    ")


if __name__ == "__main__":
    main()
