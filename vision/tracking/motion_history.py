"""Keeps the thumbnails since the last rest, to tell afterwards whether a die rolled or was put down."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass
from math import inf

import numpy as np

from vision.arrays import Array
from vision.reading import Die
from vision.tracking.association import Pairs
from vision.tracking.differencing import Thumbnail
from vision.tracking.motion_detector import MotionMasks
from vision.tracking.viewport import Viewport

_MAX_FRAMES = 200  # with motion in them, which is longer than anyone takes to gather the dice
_STEPS = 60  # for each unit of an edge's strength, to keep it in a byte
_ALIKE = 0.8  # a correlation that another die, or the same one turned, seldom reaches
_ROLLING_SHARE = 0.15  # of a face, that changes from frame to frame as a die rolls

_ROLLING_S = 0.35  # a thrown die moves by itself for at least this long before it stops
_IN_THE_AIR_S = 0.5  # at least, from leaving the hand until it lies still
_MIN_CARRY_S, _MAX_CARRY_S = 0.15, 2.0  # from lifting a die until it is put by
_PUTTING_S = 0.35  # from a hand covering a place until the die lies there
_STRIKING_S = 0.9  # at most, until a struck die lies still; picking one up and throwing it takes longer
_RETHROWING_S = 0.9  # at least, to pick a die up and throw it again
_NEXT_GRAB_S = 0.15  # at least, from putting one die down until the hand covers another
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
        self._places: dict[Die, Array] = {}  # how a die's place looked in every step, once asked for
        self._lifted: list[tuple[float, int, Die]] = []  # left before the last rest: when, and the id
        self.begin(first, at_s, {})

    def begin(self, at_rest: Thumbnail, at_s: float, gone: Pairs) -> None:
        """Forget all that came before this thumbnail, except when the dice that are `gone` were lifted."""
        self._lifted = [each for each in self._lifted if at_s - each[0] < _MAX_CARRY_S]
        self._lifted += [(self._arrival_s(die), key, die) for key, die in gone.items()]
        nothing = self._view.nothing()
        first = _HistoryEntry(at_s, False, _packed(at_rest), nothing, nothing)
        self._steps = deque([first, *(step for step in self._steps if step.at_s > at_s)], _MAX_FRAMES)
        self._places = {}

    def add(self, masks: MotionMasks) -> None:
        after_gap, self._last_s = masks.at_s - self._last_s > _MAX_GAP_S, masks.at_s
        if masks.moving.any():
            edges = _packed(masks.thumbnail)
            self._steps.append(_HistoryEntry(masks.at_s, after_gap, edges, masks.free, masks.reaching))
            self._places = {}

    def _looks_as(self, die: Die, step: int) -> Array:
        """In which steps a die's place looks as it does in that one."""
        if die not in self._places:
            place = np.flatnonzero(self._view.around([die], 0.6))
            looks = np.array([each.edges.take(place) for each in self._steps], np.float32)
            looks -= looks.sum(1, keepdims=True) / max(1, place.size)
            self._places[die] = looks / (np.linalg.norm(looks, axis=1, keepdims=True) + 1)
        return np.flatnonzero(self._places[die] @ self._places[die][step] > _ALIKE)

    def _arrival_s(self, die: Die) -> float:
        """When a die's place first looked as it does now: with the die in it, or bare if it has gone."""
        return self._steps[int(min(self._looks_as(die, -1), default=-1))].at_s

    def _unchanged_until_s(self, die: Die) -> float:
        """When a die's place last looked as it did at the last rest."""
        return self._steps[int(max(self._looks_as(die, 0), default=0))].at_s

    def _approach(self, die: Die) -> list[_HistoryEntry]:
        """The steps that brought a die to its place."""
        arrived_s = self._arrival_s(die)
        return [step for step in list(self._steps)[1:] if 0 <= arrived_s - step.at_s < _ROLLING_S]

    def has_rolled(self, die: Die) -> bool:
        """Whether a die was seen to come to its place free of any hand or body."""
        near = self._view.around([die], 1.0)
        return any(self._view.dice_in(step.free & near) > _ROLLING_SHARE for step in self._approach(die))

    def was_put_down(self, die: Die) -> bool:
        """Whether a die was seen to come to its place with a hand, and not to roll."""
        near, approach = self._view.around([die], 1.0), self._approach(die)
        is_seen = not any(step.after_gap for step in approach)
        return is_seen and any((step.reaching & near).any() for step in approach) and not self.has_rolled(die)

    def was_long_away(self, die: Die) -> bool:
        """Whether a die's place was bare or hidden for long enough to pick it up and throw it back there."""
        return self._arrival_s(die) - self._unchanged_until_s(die) > _RETHROWING_S

    def were_carried(self, new: Sequence[Die], gone: Sequence[Die]) -> bool:
        """Whether a hand put the `new` dice down, and began while one of those now `gone` still lay there.

        Whoever throws picks up all the dice first, so that holds even if a body hid the throw.
        """
        if not new or not gone or len(self._steps) == _MAX_FRAMES:
            return False
        # Whoever puts a die down may go on hiding it, so it counts as there soon after its place was covered.
        put_s = min(min(self._arrival_s(die), self._unchanged_until_s(die) + _PUTTING_S) for die in new)
        first_s, last_s = self._steps[0].at_s, self._steps[-1].at_s
        overlaps = any(first_s < put_s <= self._unchanged_until_s(die) < last_s for die in gone)
        return overlaps and all(map(self.was_put_down, new))

    def origins(self, put_down: Sequence[Die], gone: Pairs) -> dict[Die, Pairs]:
        """Which dice each one that was put down can be, of those now `gone` and those lifted just before.

        Whoever puts a die down may go on hiding it while they gather others. So it counts as there once its
        place was covered and a die was in hand. Dice that still lay in their places after that are left out.
        """
        origins: dict[Die, Pairs] = {}
        placed: set[int] = set()  # the dice that those put down earlier most likely were
        for die in sorted(put_down, key=self._arrival_s):
            possible, covered_s = self._possible_origins(die, gone), self._unchanged_until_s(die)
            # When each was last seen in its place. One that is not `gone` was lifted before the last rest.
            seen_s = {key: self._unchanged_until_s(gone[key]) if key in gone else -inf for key in possible}
            waiting = sorted(possible.keys() - placed, key=seen_s.__getitem__)  # the first lifted, first
            if die.doubt or not waiting:  # a doubtful one may be a die that is being carried past
                origins[die] = possible
                continue
            put_s = max(covered_s, seen_s[waiting[0]]) + _NEXT_GRAB_S
            origins[die] = {key: old for key, old in possible.items() if seen_s[key] <= put_s}
            placed.add(next((key for key in waiting if possible[key].value == die.value), waiting[0]))
        return origins

    def _possible_origins(self, put_down: Die, gone: Pairs) -> Pairs:
        """The dice that one which was put down can be, judged by itself.

        It is none that still lay in its place when it came, and none whose place was bare long before.
        If a die was seen to be lifted just then, it is also none that had long been out of sight.
        """
        if len(self._steps) == _MAX_FRAMES:
            return {}
        earliest_s, arrived_s = self._unchanged_until_s(put_down) - _MAX_CARRY_S, self._arrival_s(put_down)
        recent = {key: die for lifted_s, key, die in self._lifted if lifted_s > earliest_s}
        hidden: Pairs = {}
        is_seen_lifted = False
        for key, die in gone.items():
            seen_s, bare_s = self._unchanged_until_s(die), self._arrival_s(die)
            if put_down.distance(die) < 1:  # they share a place, so its times say nothing
                recent[key] = die
            elif seen_s < arrived_s - _MIN_CARRY_S and bare_s > earliest_s:
                (recent if seen_s > earliest_s else hidden)[key] = die
                is_seen_lifted |= earliest_s < seen_s and bare_s <= arrived_s
        return recent if is_seen_lifted else recent | hidden

    def was_struck(self, gone: Die, new: Sequence[Die]) -> bool:
        """Whether a die lay in its place until just before these landed, too late to be thrown with them."""
        seen_s, landed_s = self._unchanged_until_s(gone), max(map(self._arrival_s, new))
        return self._steps[0].at_s < seen_s < landed_s <= seen_s + _STRIKING_S

    def lay_before_the_throw(self, beside: Die, thrown: Sequence[Die]) -> bool:
        """Whether a die was put down outside the area before these landed, and so did not bounce out."""
        landed_s = min(map(self._arrival_s, thrown))
        return self._arrival_s(beside) < landed_s - _IN_THE_AIR_S and self.was_put_down(beside)
