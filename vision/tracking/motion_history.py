"""Keeps the thumbnails since the last rest, to tell afterwards whether a die rolled or was put down."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.reading import Die
from vision.tracking.differencing import Thumbnail
from vision.tracking.motion_detector import MotionMasks
from vision.tracking.viewport import Viewport

_MAX_FRAMES = 200  # with motion in them, which is longer than anyone takes to gather five dice
_STEPS = 60  # for each unit of an edge's strength, to keep it in a byte
_ALIKE = 0.8  # a correlation that another die, or the same one turned, seldom reaches
_ROLLING_S = 0.35  # a thrown die moves by itself for at least this long before it stops
_ROLLING_SHARE = 0.15  # of a face, that changes from frame to frame as it does
_IN_THE_AIR_S = 0.5  # at least, from leaving the hand until it lies still
_MAX_GAP_S = 0.25  # between frames; a throw could pass unseen in a longer one


@dataclass(frozen=True, eq=False)
class _HistoryEntry:
    at_s: float
    after_gap: bool
    edges: Array
    free: Array
    reaching: Array


def _packed(thumbnail: Thumbnail) -> Array:
    return (thumbnail.edges * _STEPS).astype(np.int8)


class MotionHistory:
    """Records every frame with motion. Where it saw nothing, it calls a die neither thrown nor carried."""

    def __init__(self, view: Viewport, first: Thumbnail, at_s: float) -> None:
        self._view, self._last_s = view, at_s
        self._steps: deque[_HistoryEntry] = deque()
        self.begin(first, at_s)

    def begin(self, at_rest: Thumbnail, at_s: float) -> None:
        """Forget all that came before this thumbnail."""
        nothing = self._view.nothing()
        later = [step for step in self._steps if step.at_s > at_s]
        self._steps = deque(
            [_HistoryEntry(at_s, False, _packed(at_rest), nothing, nothing), *later], _MAX_FRAMES
        )

    def add(self, masks: MotionMasks) -> None:
        after_gap, self._last_s = masks.at_s - self._last_s > _MAX_GAP_S, masks.at_s
        if masks.moving.any():
            self._steps.append(
                _HistoryEntry(masks.at_s, after_gap, _packed(masks.thumbnail), masks.free, masks.reaching)
            )

    def _looks_as(self, die: Die, step: int) -> Array:
        """In which steps a die's place looks as it does in that one."""
        place = np.flatnonzero(self._view.around([die], 0.6))
        looks = np.array([each.edges.take(place) for each in self._steps], np.float32)
        looks -= looks.sum(1, keepdims=True) / max(1, place.size)
        looks /= np.linalg.norm(looks, axis=1, keepdims=True) + 1
        return np.flatnonzero(looks @ looks[step] > _ALIKE)

    def _arrival(self, die: Die) -> int:
        """The first step in which a die lay as it now does."""
        return int(min(self._looks_as(die, -1), default=len(self._steps) - 1))

    def _approach(self, die: Die) -> list[_HistoryEntry]:
        """The steps that brought a die to its place."""
        arrived_s = self._steps[self._arrival(die)].at_s
        return [step for step in list(self._steps)[1:] if 0 <= arrived_s - step.at_s < _ROLLING_S]

    def has_rolled(self, die: Die) -> bool:
        """Whether a die was seen to come to its place free of any hand or body."""
        near = self._view.around([die], 1.0)
        return any(self._view.dice_in(step.free & near) > _ROLLING_SHARE for step in self._approach(die))

    def _came_with_a_hand(self, die: Die) -> bool:
        near, approach = self._view.around([die], 1.0), self._approach(die)
        is_seen = not any(step.after_gap for step in approach)
        return is_seen and any((step.reaching & near).any() for step in approach) and not self.has_rolled(die)

    def were_carried(self, new: Sequence[Die], gone: Sequence[Die]) -> bool:
        """Whether a hand put the `new` dice down, and began while one of those now `gone` still lay there.

        Whoever throws picks up all the dice first, so that holds even if a body hid the throw.
        """
        if not new or not gone or len(self._steps) == _MAX_FRAMES:
            return False
        last = len(self._steps) - 1
        leavings = [max(self._looks_as(die, 0), default=0) for die in gone]
        first_arrival = min(map(self._arrival, new))
        overlaps = any(0 < first_arrival <= leaving < last for leaving in leavings)
        return overlaps and all(map(self._came_with_a_hand, new))

    def lay_before_the_throw(self, beside: Die, thrown: Sequence[Die]) -> bool:
        """Whether a die was put down outside the area before these landed, and so did not bounce out."""
        arrived_s = self._steps[self._arrival(beside)].at_s
        landed_s = min(self._steps[self._arrival(die)].at_s for die in thrown)
        return arrived_s < landed_s - _IN_THE_AIR_S and self._came_with_a_hand(beside)
