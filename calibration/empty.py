"""Keeps the look of the empty area in a calibration, and gets it back."""

import base64
from functools import lru_cache

import cv2
import numpy as np

from vision.area import EmptyView
from vision.arrays import Picture
from vision.reader.inputs import shrink

_LONG_SIDE_PX = 400  # a daisy is still a few pixels wide
_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 70]


def pack_empty(picture: Picture) -> str:
    """The view as `Calibration.empty` holds it."""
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
