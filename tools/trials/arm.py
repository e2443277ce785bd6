"""The half of arm.sh that asks the ARM package and this checkout the same things, and compares answers."""

import json
import os
import subprocess
import sys
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from tools.trials.checks import check
from vision.pictures import load_picture, save_picture
from vision.simulation.backyard import FPS, Backyard

_THROWS = ((2, 3, 3, 5, 6), (1, 1, 4, 4, 6))
_NEAR_PX = 2
_NEAR_CONFIDENCE = 0.02
_NEAR_S = 1.5 / FPS
_MOST_UNLIKE = (
    2.0  # grey levels, on average: two builds of one font library smooth edges a little differently
)
_LEAST_CONTRAST = 20  # grey levels of spread, which a blank screen lacks
_PROCESSOR = "import platform, aiohttp, onnxruntime, pillow_heif, piper; print(platform.machine())"


class Pair:
    """Runs the same arguments on both Pythons. The package's sees nothing of the checkout."""

    def __init__(self, arm_python: str, scratch: Path) -> None:
        self._arm_python, self._scratch = arm_python, scratch
        self._environment = os.environ | {"YARDZEE_CACHE": str(scratch / "cache"), "OMP_NUM_THREADS": "1"}

    def on_arm(self, *arguments: object) -> str:
        return self._run([self._arm_python, *arguments], "")

    def on_x86(self, *arguments: object) -> str:
        return self._run([sys.executable, *arguments], str(Path.cwd()))

    def _run(self, command: list[object], python_path: str) -> str:
        environment = self._environment | {"PYTHONPATH": python_path}
        return subprocess.check_output(list(map(str, command)), text=True, cwd=self._scratch, env=environment)

    def answers(self, *arguments: object) -> list[tuple[Any, Any]]:
        """Each line of a command's JSON, from ARM and from x86."""
        arm, x86 = (
            run("-m", "kiosk", *arguments, "--json").splitlines() for run in (self.on_arm, self.on_x86)
        )
        check(f"{arguments[0]} prints as many lines", len(arm) == len(x86), (arm, x86))
        return [(json.loads(ours), json.loads(theirs)) for ours, theirs in zip(arm, x86, strict=True)]


def _is_near(arm: Any, x86: Any, margins: dict[str, float], margin: float = 0) -> bool:
    if isinstance(x86, dict):
        return all(_is_near(arm[name], x86[name], margins, margins.get(name, 0)) for name in x86)
    if isinstance(x86, list):
        return len(arm) == len(x86) and all(_is_near(*both, margins) for both in zip(arm, x86, strict=True))
    return bool(abs(arm - x86) <= margin if margin else arm == x86)


def _read(pair: Pair, scratch: Path) -> None:
    photos = []
    for seed, throw in enumerate(_THROWS, 1):
        yard = Backyard(seed)
        yard.throw(*throw)
        photos.append(scratch / f"throw-{seed}.jpg")
        save_picture(photos[-1], yard.last_picture())
    margins = {"x": _NEAR_PX, "y": _NEAR_PX, "size": _NEAR_PX, "confidence": _NEAR_CONFIDENCE}
    for throw, (arm, x86) in zip(_THROWS, pair.answers("read", *photos), strict=True):
        check(
            f"read finds {throw}, as on x86",
            tuple(arm["values"]) == throw and _is_near(arm, x86, margins),
            (arm, x86),
        )


def _replay(pair: Pair, scratch: Path) -> None:
    yard, video = Backyard(2), scratch / "turn.avi"
    yard.wait()
    yard.throw(2, 3, 5, 5, 6)
    yard.wait(0.7)
    yard.pick_up(yard.showing(2, 3, 6))
    yard.throw(1, 4, 4)
    yard.wait(0.7)
    pictures = [frame.picture for frame in yard.queued_frames()]
    writer = cv2.VideoWriter(str(video), cv2.VideoWriter.fourcc(*"MJPG"), FPS, pictures[0].shape[1::-1])
    for picture in pictures:
        writer.write(picture)
    writer.release()
    lines = pair.answers("replay", video)
    is_right = (lines[-1][0]["roll"], lines[-1][0]["hand"]) == (2, [1, 4, 4, 5, 5])
    check(
        "replay follows two rolls, as on x86",
        is_right and all(_is_near(*both, {"at_s": _NEAR_S}) for both in lines),
        lines,
    )


def _draw(pair: Pair, scratch: Path) -> None:
    script, files = Path(__file__).with_name("first_screen.py"), (scratch / "arm.png", scratch / "x86.png")
    pair.on_arm(script, files[0])
    pair.on_x86(script, files[1])
    arm, x86 = (load_picture(file).astype(float) for file in files)
    unlike = np.abs(arm - x86).mean()
    check("the first screen draws, as on x86", arm.std() > _LEAST_CONTRAST and unlike < _MOST_UNLIKE, unlike)


def main() -> None:
    scratch = Path(sys.argv[2])
    pair = Pair(sys.argv[1], scratch)
    check(
        "the libraries load on ARM",
        (processor := pair.on_arm("-c", _PROCESSOR).strip()) == "aarch64",
        processor,
    )
    for step in (_read, _replay, _draw):
        step(pair, scratch)


if __name__ == "__main__":
    main()
