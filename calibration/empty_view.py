"""Keeps the look of the empty area in a calibration, and gets it back."""

import base64
from dataclasses import replace
from functools import lru_cache

import cv2
import numpy as np

from vision.area import Area, EmptyView
from vision.arrays import Picture
from vision.reader.pipeline import examine
from vision.reader.preprocessing import shrink
from vision.reading import Die

_LONG_SIDE_PX = 400  # a daisy is still a few pixels wide
_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 70]
_REALLY_A_DIE = 0.99  # its confidence; flowers that pass for dice get less


def dice_left_in(picture: Picture, area: Area) -> tuple[Die, ...]:
    """The dice in a view that ought to be empty, if any of them is beyond doubt."""
    dice = examine(picture, replace(area, empty=None)).reading.dice
    return dice if any(not die.doubt and die.confidence > _REALLY_A_DIE for die in dice) else ()


def pack_empty(picture: Picture, area: Area) -> str:
    """The view as `Calibration.empty` holds it. Dice left in it are painted out, or they would be ignored."""
    left_in, picture = dice_left_in(picture, area), picture.copy()
    for die in left_in:
        cv2.circle(picture, (round(die.x), round(die.y)), round(die.size), (128, 128, 128), cv2.FILLED)
    height, width = picture.shape[:2]
    zoom = min(1, _LONG_SIDE_PX / max(width, height))
    small = shrink(picture, max(1, round(width * zoom)), max(1, round(height * zoom)))
    return base64.b64encode(cv2.imencode(".jpg", small, _QUALITY)[1].tobytes()).decode()


@lru_cache(maxsize=4)
def unpack_empty(packed: str, width: int) -> EmptyView | None:
    """The view, for pictures this wide. None if it is damaged: the reader can do without."""
    try:
        small = cv2.imdecode(np.frombuffer(base64.b64decode(packed), np.uint8), cv2.IMREAD_COLOR)
    except (ValueError, cv2.error):
        return None
    return None if small is None else EmptyView(small, small.shape[1] / width)
