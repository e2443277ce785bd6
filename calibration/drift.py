"""Follows the basket when it is put back a little off, or the camera is knocked."""

from dataclasses import replace

import cv2
import numpy as np

from calibration.empty import unpack_empty
from calibration.file import Calibration, Place
from calibration.finding import find_basket
from vision.area import Area
from vision.arrays import Array, Picture
from vision.tracking import motion

_MOVED = 0.09  # in radii: beyond the finder's own wobble, and too little to misplace a die
_SAME_SIZE = 0.18
_LOOKS_ALIKE, _LOOKS_THE_SAME = 0.3, 0.5
_VIEW_PX = 200


def _in_the_same_place(rim: Area, found: Area) -> bool:
    furthest = max(abs(rim.depth(*point)) for point in found.outline)
    return bool(max(furthest / 2, np.hypot(*(found.centre - rim.centre))) < _MOVED * rim.radius)


def area_of(calibration: Calibration) -> Area:
    """The area where it was marked, with all that is known about it."""
    return Area(
        calibration.outline,
        calibration.die_px,
        is_lawn=calibration.place is Place.LAWN,
        counts_stacked=calibration.counts_stacked,
        kit=calibration.kit,
        empty=unpack_empty(calibration.empty, calibration.width) if calibration.empty else None,
    )


class Drift:
    """Call it with a picture to get the area there, or None when the basket is gone."""

    def __init__(self, calibration: Calibration) -> None:
        self.area = area_of(calibration)
        self._rim = Area(calibration.rim) if calibration.rim else None
        self._remembered: Picture | None = None

    def __call__(self, picture: Picture) -> Area | None:
        if not self._follow_rim(picture) and not self._follow_look(picture):
            return None
        self._remembered = picture
        return self.area

    def _follow_rim(self, picture: Picture) -> bool:
        rim = self._rim
        if rim is None:
            return False
        for thorough in (False, True):  # a move is believed only after a thorough look
            found = find_basket(picture, thorough=thorough)
            alike = found is not None and abs(found.radius / rim.radius - 1) < _SAME_SIZE
            if found and alike and _in_the_same_place(rim, found):
                return True
        if found is None or not alike:
            return False
        if self.area.outline == rim.outline:
            self.area, self._rim = replace(self.area, outline=found.outline), found
        elif np.hypot(*(found.centre - rim.centre)) >= _MOVED * rim.radius:
            self._move(found.centre - rim.centre)  # the host shaped this area, so keep its shape
        return True

    def _follow_look(self, picture: Picture) -> bool:
        """Find the area by how it looked last time. A bare patch of lawn is never given up."""
        if self._remembered is None:
            return True
        height, width = picture.shape[:2]
        zoom = _VIEW_PX / max(width, height)
        before, texture = (
            motion.texture(p, (0, 0, width, height), zoom) for p in (self._remembered, picture)
        )
        left, top, right, bottom = (int(edge * zoom) for edge in self.area.box(width, height))
        patch = before[top : bottom + 1, left : right + 1]
        _, likeness, _, place = cv2.minMaxLoc(cv2.matchTemplate(texture, patch, cv2.TM_CCOEFF_NORMED))
        shift = (np.array(place) - (left, top)) / zoom
        if likeness > _LOOKS_THE_SAME and 0.03 < np.hypot(*shift) / self.area.radius < 1:
            self._move(shift)
        return likeness > _LOOKS_ALIKE or self._rim is None

    def _move(self, by: Array) -> None:
        self.area = self.area.moved(by)
        self._rim = self._rim and self._rim.moved(by)
