"""The camera's side of the lawn check: each throw's picture, its flaws, and when its dice stopped."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from calibration.rig_checks import check_rig
from kiosk.camera import previews
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import ThrowChecked, ThrowSample
from kiosk.camera.privacy_mask import Box, blanked, calibration_to_keep, may_keep_pictures, near_box
from vision.area import Area
from vision.arrays import Picture
from vision.events import Rest, Status
from vision.reader.preprocessing import shrink
from vision.reading import Die, Reading
from vision.sources.base import Frame

_KEPT_FRAMES = 120  # eight seconds at 15 a second, which is longer than any throw is held back
_GLANCE_PX = 320  # the long side
_SAME_LOOK = 0.9  # a correlation; a die that is still sliding gets less, and a cloud changes nothing
_MAX_LAG_S = 5.0  # a frame whose time is further back than this is on a clock of its own
_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 95]


@dataclass(frozen=True)
class _Thumbnail:
    at_s: float
    box: Box
    grey: Picture

    def face(self, die: Die) -> Picture:
        left, top, right, _ = self.box
        zoom = self.grey.shape[1] / (right - left)
        side = max(4, round(die.size * zoom))
        return cv2.getRectSubPix(self.grey, (side, side), ((die.x - left) * zoom, (die.y - top) * zoom))

    def shows_as(self, other: "_Thumbnail", dice: Sequence[Die]) -> bool:
        fits = (cv2.matchTemplate(self.face(die), other.face(die), cv2.TM_CCOEFF_NORMED) for die in dice)
        return self.box == other.box and all(np.max(fit) > _SAME_LOOK for fit in fits)


class Sampler:
    """Show it each frame once that has been watched."""

    def __init__(self, processor: FrameProcessor, empty: Picture | None = None, *, is_live: bool) -> None:
        self._processor, self._is_live = processor, is_live
        self._empty = None if empty is None else self._packed(empty)
        self._glances: deque[_Thumbnail] = deque(maxlen=_KEPT_FRAMES)
        self._read: _Thumbnail | None = None

    def see(self, frame: Frame, taken_s: float, rest: Rest | None) -> ThrowChecked | None:
        """Returns a sample if `rest` is of a throw. `taken_s` is when the watcher was given the frame."""
        watcher, (height, width) = self._processor.watcher, frame.picture.shape[:2]
        box = left, top, right, bottom = (
            watcher.area.box(width, height) if watcher.area else (0, 0, width, height)
        )
        zoom = min(1, _GLANCE_PX / max(right - left, bottom - top))
        size = max(1, round((right - left) * zoom)), max(1, round((bottom - top) * zoom))
        grey = cv2.cvtColor(shrink(frame.picture[top:bottom, left:right], *size), cv2.COLOR_BGR2GRAY)
        self._glances.append(_Thumbnail(frame.at_s, box, grey))
        if watcher.picture_read is frame.picture:
            self._read = self._glances[-1]
        if self._empty is None and watcher.status is Status.EMPTY:
            self._empty = self._packed(frame.picture)
        if rest is None or rest.is_quiet or watcher.picture_read is None:
            return None
        # A camera stamps its frames on the monotonic clock, so their wait for the watcher counts too.
        exposed_s = frame.at_s if 0 <= taken_s - frame.at_s < _MAX_LAG_S else taken_s
        reading = Reading(tuple(rest.basket.values()), picture_doubt=rest.doubt)
        stopped_s = exposed_s - (frame.at_s - self._still_since_s(reading.dice))
        return self._checked(watcher.picture_read, reading, stopped_s)

    def missed(self) -> ThrowChecked:
        """A sample of the view as it is now, in which no dice were reported."""
        return self._checked(self._processor.picture, Reading(), None)

    def _packed(self, picture: Picture) -> bytes | None:
        if not may_keep_pictures(self._processor, is_live=self._is_live):
            return None
        box = near_box(picture, self._processor.watcher.area)
        return cv2.imencode(".jpg", blanked(picture, box), _QUALITY)[1].tobytes()

    def _still_since_s(self, dice: Sequence[Die]) -> float:
        """The first frame in which every die lay as it was read."""
        read = since = self._read or self._glances[-1]
        for glance in reversed(self._glances):
            if glance.at_s < read.at_s:
                if not glance.shows_as(read, dice):
                    break
                since = glance
        return since.at_s

    def _checked(self, picture: Picture, reading: Reading, stopped_s: float | None) -> ThrowChecked:
        area, (height, width) = self._processor.watcher.area, picture.shape[:2]
        whole = Area(((0, 0), (width, 0), (width, height), (0, height)), is_lawn=True)
        sample = ThrowSample(
            self._packed(picture),
            self._empty,
            previews.snapshot(picture, area),
            area is not None and area.has_rim,
            reading.picture_doubt,
            stopped_s,
            calibration_to_keep(picture, area, self._processor.calibration),
        )
        dice = tuple(sorted(reading.dice, key=lambda die: die.x))
        return ThrowChecked(check_rig(picture, area or whole, reading), dice, None, sample)
