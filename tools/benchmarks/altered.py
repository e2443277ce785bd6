"""python -m tools.benchmarks.altered FOLDER SCRATCH: the measuring sets, turned, scaled and relit.

The reader's thresholds were set with the originals in view. Copies show how much of a score is luck.
"""

import json
import shutil
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from vision.arrays import Picture
from vision.pictures import load_picture


@dataclass(frozen=True)
class Change:
    degrees: float
    scale: float
    gamma: float
    mirrored: bool = False
    quarter_turn: bool = False  # only for views from above

    def of(self, picture: Picture, *, from_above: bool) -> Picture:
        if self.mirrored:
            picture = cv2.flip(picture, 1)
        if self.quarter_turn and from_above:
            picture = cv2.rotate(picture, cv2.ROTATE_90_CLOCKWISE)
        height, width = picture.shape[:2]
        turn = cv2.getRotationMatrix2D((width / 2, height / 2), self.degrees, 1)
        if from_above:  # a photo's dice may lie in a corner, which turning would cut off
            picture = cv2.warpAffine(picture, turn, (width, height), borderMode=cv2.BORDER_REPLICATE)
        size = (round(width * self.scale / 2) * 2, round(height * self.scale / 2) * 2)
        curve = (255 * (np.arange(256) / 255) ** self.gamma).astype(np.uint8)
        return cv2.LUT(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), curve)


CHANGES = (
    Change(7, 0.9, 1.15, mirrored=True),
    Change(-4, 0.75, 0.85, quarter_turn=True),
    Change(176, 0.83, 1.3, mirrored=True, quarter_turn=True),
)


def _copy_pictures(source: Path, target: Path, change: Change) -> None:
    labels = [json.loads(line) for line in (source / "labels.jsonl").read_text().splitlines()]
    for name in {label[key] for label in labels for key in ("file", "empty") if key in label}:
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        picture = change.of(load_picture(source / name), from_above=source.name == "rendered")
        cv2.imwrite(str(target / name), picture, [cv2.IMWRITE_JPEG_QUALITY, 88])
    shutil.copyfile(source / "labels.jsonl", target / "labels.jsonl")


def _copy_videos(source: Path, target: Path, change: Change) -> None:
    for line in (source / "videos.jsonl").read_text().splitlines():
        name, writer = json.loads(line)["file"], None
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        video = cv2.VideoCapture(str(source / name))
        while (frame := video.read()[1]) is not None:
            frame = change.of(frame, from_above=source.name == "rendered")
            codec, rate = cv2.VideoWriter.fourcc(*"mp4v"), video.get(cv2.CAP_PROP_FPS)
            writer = writer or cv2.VideoWriter(str(target / name), codec, rate, frame.shape[1::-1])
            writer.write(frame)
        assert writer, f"{name} has no frames"
        writer.release()
    shutil.copyfile(source / "videos.jsonl", target / "videos.jsonl")


def main() -> None:
    originals, scratch = map(Path, sys.argv[1:3])
    for number, change in enumerate(CHANGES, 1):
        print(f"== {change}", flush=True)
        folder = scratch / str(number)
        for kind in ("rendered", "real"):
            if not (folder / kind / "videos.jsonl").exists():
                _copy_pictures(originals / kind, folder / kind, change)
                _copy_videos(originals / kind, folder / kind, change)
            labels = str(folder / kind / "labels.jsonl")
            subprocess.run([sys.executable, "-m", "kiosk", "evaluate", labels], check=True)
        subprocess.run([sys.executable, "-m", "tools.benchmarks.videos", str(folder)], check=True)


if __name__ == "__main__":
    main()
