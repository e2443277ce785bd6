"""A reader that knows what lies on a `TripodLawn`, so that tracking can be judged apart from reading."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from types import SimpleNamespace
from typing import Any, cast
from unittest.mock import patch

import cv2
import numpy as np

from tests.support.tripod import Still, TripodLawn
from vision.area import Area
from vision.arrays import Picture
from vision.reader.pipeline import Observation
from vision.reading import Die, Doubt, Reading
from vision.sources.base import Frame
from vision.tracking import incremental_reader

_FACE = np.array([(-0.4, -0.4), (0.4, -0.4), (0.4, 0.4), (-0.4, 0.4), (0, 0)])


class TrueReader:
    """Like a good reader, it misses a die that is mostly covered, and doubts one partly covered or tilted."""

    def __init__(self, lawn: TripodLawn) -> None:
        self._lawn = lawn
        self._stills: dict[int, Still] = {}
        self.readings = 0

    def frames(self, first: int = 0) -> Iterator[Frame]:
        """The lawn's frames. Only these can be read."""
        for frame, still in zip(self._lawn.frames(first), self._lawn.stills[first:], strict=True):
            self._stills[id(frame.picture)] = still
            yield frame

    @contextmanager
    def installed(self) -> Iterator[None]:
        with patch.object(incremental_reader, "examine", self._examine):
            yield

    def _examine(
        self, picture: Picture, area: Area, *, beside: bool, known: Sequence[Die], part: object, in_play: int
    ) -> Observation:
        self.readings += 1
        still, view = self._stills[id(picture)], self._lawn.rig.view
        outlines = [self._lawn.outline_of(limb) for limb in still.limbs]
        inside: list[Die] = []
        outside: list[Die] = []
        for cube in (*still.lying, *still.moving):
            points = view.project(cube.on_top(_FACE)).tolist()
            covered = sum(
                any(cv2.pointPolygonTest(each, at, False) > 0 for each in outlines) for at in points
            )
            (x, y), foot = points[-1], view.project(cube.centre * (1, 1, 0))
            size = float(np.linalg.norm(view.project(cube.centre + view.axes[0]) - view.project(cube.centre)))
            doubt = Doubt.COVERED if covered else Doubt.LEANING if cube.up[2] < 0.94 else None
            pips = tuple((a, b) for a, b in view.project(cube.top_pips()).tolist())
            chances = tuple(float(value == cube.value) for value in range(1, 7))
            die = Die(x, y, size, cube.value, 0.99, doubt, chances, pips)
            same = next((old for old in known if old.distance(die) < 0.3), None)
            is_in_view = covered < 3 and 0 < x < view.width and 0 < y < view.height
            is_inside = area.depth(*foot) > 0
            if same or (is_in_view and (beside or is_inside)):
                (inside if is_inside else outside).append(same or die)
        no_hand = cast(Any, SimpleNamespace(box=(0, 0, 1, 1)))
        return Observation(Reading(tuple(inside), tuple(outside)), no_hand, np.zeros((1, 1), bool))
