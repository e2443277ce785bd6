"""Follows the basket when it is put back a little off, or the camera is knocked."""

from dataclasses import replace
from functools import lru_cache

import numpy as np

from calibration.basket_detector import find_basket
from calibration.empty_view import unpack_empty
from calibration.file import Calibration, Place
from calibration.landmarks import Landmarks
from vision.area import Area, EmptyView
from vision.arrays import Array, Picture, Point

_MOVED = 0.09  # in radii: beyond the finder's own wobble, and too little to misplace a die
_SAME_SIZE = 0.18
_LOOKS_ALIKE, _LOOKS_THE_SAME = 0.3, 0.5


def area_of(calibration: Calibration) -> Area:
    """The area where it was marked, with all that is known about it."""
    return Area(
        calibration.outline,
        calibration.die_px,
        has_rim=calibration.rim is not None,
        is_lawn=calibration.place is Place.LAWN,
        counts_stacked=calibration.counts_stacked,
        kit=calibration.kit,
        view=calibration.view,
        empty=unpack_empty(calibration.empty, calibration.width) if calibration.empty else None,
    )


@lru_cache(maxsize=4)
def _first_landmarks(empty: EmptyView, outline: tuple[Point, ...], is_rim: bool) -> Landmarks:
    return Landmarks(empty.picture, Area(outline), is_rim=is_rim, zoom=empty.zoom)


def _in_the_same_place(rim: Area, found: Area) -> bool:
    furthest = max(abs(rim.depth(*point)) for point in found.outline)
    return bool(max(furthest / 2, np.hypot(*(found.centre - rim.centre))) < _MOVED * rim.radius)


class Drift:
    """Call it with a picture to get the area there, or None when the basket is gone."""

    def __init__(self, calibration: Calibration) -> None:
        self.area = area_of(calibration)
        self._rim = Area(calibration.rim) if calibration.rim else None
        outline, empty = calibration.rim or calibration.outline, self.area.empty
        self._landmarks = _first_landmarks(empty, outline, self.area.has_rim) if empty else None

    def __call__(self, picture: Picture) -> Area | None:
        if self._landmarks and self._landmarks.are_in_place(picture):
            return self.area
        if not self._follow_rim(picture) and not self._follow_look(picture):
            return None
        self._landmarks = Landmarks(picture, self._rim or self.area, is_rim=self.area.has_rim)
        return self.area

    def _follow_rim(self, picture: Picture) -> bool:
        rim = self._rim
        if rim is None:
            return False
        for thorough in (False, True):  # a move is believed only after a thorough look
            found = find_basket(picture, thorough=thorough)
            alike = found is not None and abs(found.radius / rim.radius - 1) < _SAME_SIZE
            if found and alike and _in_the_same_place(rim, found):
                self._follow_look(picture, furthest=_MOVED)  # so that the empty view still fits
                return True
        if found is None or not alike:
            return False
        if self.area.outline == rim.outline:
            self.area = replace(self.area.moved(found.centre - rim.centre), outline=found.outline)
            self._rim = found
        elif np.hypot(*(found.centre - rim.centre)) >= _MOVED * rim.radius:
            self._move(found.centre - rim.centre)  # the host shaped this area, so keep its shape
        return True

    def _follow_look(self, picture: Picture, furthest: float = 1) -> bool:
        """Find the area by how it looked before, up to so many radii off. A lawn is never given up."""
        if self._landmarks is None:
            return True
        shift, likeness = self._landmarks.search(picture)
        if likeness > _LOOKS_THE_SAME and 0 < np.hypot(*shift) / self.area.radius < furthest:
            self._move(shift)
        return likeness > _LOOKS_ALIKE or self._rim is None

    def _move(self, by: Array) -> None:
        self.area = self.area.moved(by)
        self._rim = self._rim and self._rim.moved(by)
