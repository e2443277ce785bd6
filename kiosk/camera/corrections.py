"""Keeps corrected throws as a labelled folder that `yardzee evaluate` reads."""

import json
import re
from contextlib import suppress
from pathlib import Path

import cv2

from kiosk.system.atomic_write import write_safely
from vision.area import Area
from vision.arrays import Picture
from vision.events import Rest
from vision.reader.preprocessing import shrink

MAX_PICTURES = 200
MAX_SIDE_PX = 800
_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 90]


def _basket_alone(picture: Picture, area: Area | None) -> Picture:
    """No feet, and no dice that lie beside it."""
    box = area.box(picture.shape[1], picture.shape[0]) if area else (0, 0, picture.shape[1], picture.shape[0])
    picture = picture[box[1] : box[3], box[0] : box[2]]
    zoom = min(1, MAX_SIDE_PX / max(picture.shape))
    small = shrink(picture, round(picture.shape[1] * zoom), round(picture.shape[0] * zoom))
    if area:
        small[~area.mask(box, small.shape)] = 128
    return small


class CorrectedThrow:
    def __init__(self, picture: Picture, area: Area | None, rest: Rest) -> None:
        self._picture = _basket_alone(picture, area)
        self._read = {key: die.value for key, die in rest.basket.items()}
        self._true = dict(self._read)
        self._name: str | None = None

    def save(self, values: dict[int, int], folder: Path) -> None:
        self._true |= {key: value for key, value in values.items() if key in self._true}
        if self._true == self._read and self._name is None:
            return
        labels = folder / "labels.jsonl"
        lines: dict[str, str] = {}
        with suppress(OSError):
            for line in labels.read_text(errors="replace").splitlines():
                if match := re.search(r'"(throw-\d+\.jpg)"', line):
                    lines[match[1]] = line
        if self._name is None:
            taken = [int(re.sub(r"\D", "", file.name) or 0) for file in folder.glob("throw-*.jpg")]
            self._name = f"throw-{max(taken, default=0) + 1:05}.jpg"
            write_safely(folder / self._name, cv2.imencode(".jpg", self._picture, _QUALITY)[1].tobytes())
        values_now, read = sorted(self._true.values()), sorted(self._read.values())
        lines[self._name] = json.dumps(
            {"file": self._name, "values": values_now, "read": read, "labels": "players", "version": 1}
        )
        names = list(lines)
        write_safely(labels, "".join(f"{lines[name]}\n" for name in names[-MAX_PICTURES:]).encode())
        for name in names[:-MAX_PICTURES]:
            (folder / name).unlink(missing_ok=True)
