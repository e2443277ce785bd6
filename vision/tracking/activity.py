"""What goes on in each frame, with no reading: what moves, and whether it belongs to a person."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Die
from vision.tracking import motion
from vision.tracking.motion import Glance
from vision.tracking.view import SmallView

_CELL_PX = 16  # of the map of unrest
_UNREST_FRAMES = 60  # a hand is in one place for less than half of these, and the shade of a tree for all
_UNREST_EVERY = 5  # frames
_PEAK_OVER_MEAN = 10  # of the steps that shade or noise makes between two frames
_LATER = 2.5  # shade moves further between two readings than between two frames, by about this
_TINTED = 0.07  # a change of hue, as a share of one colour over another
_DIE_PART_PX, _WRIST_PX = 3, 5  # anything narrower is an edge that has shivered
_HIDING_SHARE = 0.4  # of the ground around a die
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class Stir:
    """One frame's news, as masks of the small view."""

    at_s: float
    glance: Glance
    moving: Array  # since the frame before
    body: Array  # comes in from outside and has a colour of its own: an arm, a person, a bucket
    reaching: Array  # that, and whatever moves in touch with the outside, such as a shadow
    is_restless: bool  # shade or wind could be hiding a slight move

    @property
    def free(self) -> Array:
        """What moves by itself, as thrown dice do."""
        return self.moving & ~self.reaching


class Activity:
    """Compares each glance with the one before, and with the view at the last rest."""

    def __init__(self, view: SmallView, first: Glance) -> None:
        self._view, self._last = view, first
        self._at_rest = first
        self._clear = first.colours  # as at rest, but without anyone who stood in view
        self._steps: deque[Array] = deque(maxlen=_UNREST_FRAMES)
        self._frames = 0
        self._body = self._reached = view.nothing()
        self._lasting_unrest: Array = np.zeros(1, np.float32)
        self._unrest: Array | float = 0.0  # the least step at each pixel that shade and noise do not make

    def take(self, glance: Glance, at_s: float) -> Stir:
        view, last, self._last = self._view, self._last, glance
        if glance is not last:
            self._learn_unrest(cv2.absdiff(last.edges, glance.edges))
        moving = self._changes(last, glance, 1)
        reached, self._reached = self._reached, view.nothing()
        if moving.any() or self._frames % _UNREST_EVERY == 0:
            foreign = self._foreign(glance)
            self._body = view.from_outside(foreign)
            self._reached = view.from_outside(moving | foreign) if moving.any() else self._reached
        # An arm that is drawn back fast leaves only scraps of motion where it has just been.
        reaching = self._body | self._reached | (reached & moving)
        return Stir(at_s, glance, moving, self._body, reaching, self._is_restless)

    @property
    def _is_restless(self) -> bool:
        unrest = self._unrest
        return not isinstance(unrest, float) and bool(
            unrest[self._view.inside].max(initial=0) > 2 * motion.CHANGED
        )

    def _learn_unrest(self, step: Array) -> None:
        """Unrest is what goes on in one place most of the time, or in most places at once."""
        rows, columns = step.shape
        cells = cv2.blur(step, (_CELL_PX, _CELL_PX))[_CELL_PX // 4 :: _CELL_PX, _CELL_PX // 4 :: _CELL_PX]
        self._steps.append(cells.copy())
        if self._frames % _UNREST_EVERY == 0:
            usual = np.sort(self._steps, 0)[(len(self._steps) - 1) // 2]
            self._lasting_unrest = cv2.dilate(usual, _NEIGHBOURS) * (len(self._steps) > _UNREST_EVERY)
        self._frames += 1
        unrest = np.maximum(self._lasting_unrest, np.sort(cells, None)[cells.size // 2]) * _PEAK_OVER_MEAN
        self._unrest = cv2.resize(unrest, (columns, rows)) if unrest.max() > motion.CHANGED else 0.0

    def _tinted(self, before: Array, after: Array, narrowest_px: int) -> Array:
        may_sway = not isinstance(self._unrest, float)
        return motion.tint_changes(before, after, _TINTED, narrowest_px, may_sway=may_sway)

    def _changes(self, before: Glance, after: Glance, drift: float) -> Array:
        changed = motion.edge_changes(before, after, np.maximum(self._unrest * drift, motion.CHANGED))
        if self._view.is_fixed and not isinstance(self._unrest, float):  # shade has no colour of its own
            changed |= self._tinted(before.colours, after.colours, _DIE_PART_PX)
        return changed

    def changes_since(self, earlier: Glance) -> Array:
        """Where the latest glance differs from one that may be seconds old."""
        return self._changes(earlier, self._last, _LATER)

    def changes_since_rest(self) -> Array:
        return self.changes_since(self._at_rest) | self._foreign(self._last)

    def _foreign(self, glance: Glance) -> Array:
        if not self._view.is_fixed:
            return self._view.nothing()
        foreign = self._tinted(self._at_rest.colours, glance.colours, _WRIST_PX)
        if self._clear is not self._at_rest.colours and foreign.any():
            foreign &= self._tinted(self._clear, glance.colours, _WRIST_PX)
        return foreign

    def body_apart_from(self, dice: Sequence[Die]) -> Array:
        """The latest glance's `body`, now that it is known where dice lie and have lain."""
        return self._view.from_outside(self._foreign(self._last) & ~self._view.around(dice, 0.9))

    def is_hidden(self, missing: Die, others: Sequence[Die]) -> bool:
        """Whether something lies over a die's place. Once a die is taken, the ground around is as it was."""
        view = self._view
        ring = view.around([missing], 1.5) & ~view.around([missing, *others], 1.0)
        covered = self._tinted(self._clear, self._last.colours, _WRIST_PX) & ring
        return view.is_fixed and bool(np.count_nonzero(covered) > _HIDING_SHARE * np.count_nonzero(ring))

    def settle(self, glance: Glance, body: Array) -> None:
        """Take this as the view at rest. What `body` covers is remembered as it was before."""
        colours = glance.colours
        self._clear = np.where(body, self._clear, colours) if body.any() else colours
        self._at_rest, self._body = glance, self._view.nothing()
