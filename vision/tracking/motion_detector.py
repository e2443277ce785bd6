"""Finds what moves in each frame, and which of it belongs to a person. It never reads a die."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Die
from vision.tracking import differencing
from vision.tracking.differencing import Thumbnail
from vision.tracking.viewport import Viewport

_CELL_PX = 16  # of the map of noise
_NOISE_FRAMES = 60  # a hand is in one place for less than half of these, and the shade of a tree for all
_NOISE_EVERY = 5  # frames
_PEAK_OVER_MEAN = 10  # of the steps that shade or noise makes between two frames
_LATER = 2.5  # shade moves further between two readings than between two frames, by about this
_TINTED = 0.07  # a change of hue, as a share of one colour over another
_DIE_PART_PX, _WRIST_PX = 3, 5  # anything narrower is an edge that has shivered
_HIDING_SHARE = 0.4  # of the ground around a die
_MARGIN = np.ones((9, 9), np.uint8)  # half a die, for soft edges and near shadows
_NEIGHBOURS = np.ones((3, 3), np.uint8)


@dataclass(frozen=True, eq=False)
class MotionMasks:
    """What moved in one frame, and what is a person. Each mask has the shape of a thumbnail."""

    at_s: float
    thumbnail: Thumbnail
    moving: Array  # since the frame before
    body: Array  # comes in from outside and has a colour of its own: an arm, a person, a bucket
    reaching: Array  # that, and whatever moves in touch with the outside, such as a shadow
    is_noisy: bool  # shade or wind could be hiding a slight move

    @property
    def free(self) -> Array:
        """What moves by itself, as thrown dice do."""
        return self.moving & ~self.reaching


def _cells(plane: Array) -> Array:
    """The mean of each cell of the noise map."""
    first = _CELL_PX // 4
    return cv2.blur(plane, (_CELL_PX, _CELL_PX))[first::_CELL_PX, first::_CELL_PX].copy()


class MotionDetector:
    """Compares each thumbnail with the one before, and with the background: the view at the last rest."""

    def __init__(self, view: Viewport, first: Thumbnail) -> None:
        self._view, self._last = view, first
        self._at_rest = first
        self._clear = first.colours  # as at rest, but without anyone who stood in view
        self._steps: deque[Array] = deque(maxlen=_NOISE_FRAMES)
        self._frames = 0
        self._body = self._reached = self._passing = view.nothing()
        self._usual_steps: Array = np.zeros(1, np.float32)
        self._lasting_noise: Array = np.zeros(1, np.float32)
        self._noise: Array | float = 0.0  # the least step at each pixel that shade and noise do not make

    def take(self, thumbnail: Thumbnail, at_s: float) -> MotionMasks:
        """Compare the next frame's thumbnail, and return its masks."""
        view, last, self._last = self._view, self._last, thumbnail
        if thumbnail is not last:
            self._learn_noise(cv2.absdiff(last.edges, thumbnail.edges))
        moving = self._changes(last, thumbnail, 1)
        reached, self._reached = self._reached, view.nothing()
        if moving.any() or self._frames % _NOISE_EVERY == 0:
            foreground = self._foreground(thumbnail)
            self._body = view.bodies(foreground)
            if moving.any():
                self._reached = view.from_outside(moving | foreground, self._body)
        # An arm that is drawn back fast leaves only scraps of motion where it has just been.
        reaching = self._body | self._reached | (reached & moving)
        return MotionMasks(at_s, thumbnail, moving, self._body, reaching, self._is_noisy)

    @property
    def _is_noisy(self) -> bool:
        noise = self._noise
        return not isinstance(noise, float) and bool(
            noise[self._view.inside].max(initial=0) > 2 * differencing.CHANGED
        )

    def _learn_noise(self, step: Array) -> None:
        """Update the map of noise: what changes in one place most of the time, or everywhere at once."""
        rows, columns = step.shape
        cells = _cells(step)
        if self._body.any():  # someone who gathers dice for seconds is no noise, and nor is their shadow
            is_theirs = _cells((self._body | self._reached).astype(np.float32)) > 0
            cells = np.where(cv2.dilate(is_theirs.view(np.uint8), _NEIGHBOURS), self._usual_steps, cells)
        self._steps.append(cells)
        if self._frames % _NOISE_EVERY == 0:
            self._usual_steps = usual = np.sort(self._steps, 0)[(len(self._steps) - 1) // 2]
            self._lasting_noise = cv2.dilate(usual, _NEIGHBOURS) * (len(self._steps) > _NOISE_EVERY)
        self._frames += 1
        noise = np.maximum(self._lasting_noise, np.sort(cells, None)[cells.size // 2]) * _PEAK_OVER_MEAN
        self._noise = cv2.resize(noise, (columns, rows)) if noise.max() > differencing.CHANGED else 0.0

    def _tinted(self, before: Array, after: Array, narrowest_px: int) -> Array:
        may_sway = not isinstance(self._noise, float)
        return differencing.tint_changes(before, after, _TINTED, narrowest_px, may_sway=may_sway)

    def _changes(self, before: Thumbnail, after: Thumbnail, drift: float) -> Array:
        changed = differencing.edge_changes(
            before, after, np.maximum(self._noise * drift, differencing.CHANGED)
        )
        if self._view.is_fixed and not isinstance(self._noise, float):  # shade has no colour of its own
            changed |= self._tinted(before.colours, after.colours, _DIE_PART_PX)
        return changed

    def changes_since(self, earlier: Thumbnail) -> Array:
        """Where the latest thumbnail differs from one that may be seconds old."""
        return self._changes(earlier, self._last, _LATER)

    def changes_since_rest(self) -> Array:
        return self.changes_since(self._at_rest) | self._foreground(self._last)

    def _foreground(self, thumbnail: Thumbnail) -> Array:
        """Where the colours differ from the background. A camera that is not fixed has no background."""
        if not self._view.is_fixed:
            return self._view.nothing()
        foreground = self._tinted(self._at_rest.colours, thumbnail.colours, _WRIST_PX)
        if self._clear is not self._at_rest.colours and foreground.any():
            foreground &= self._tinted(self._clear, thumbnail.colours, _WRIST_PX)
        return foreground

    def body_apart_from(self, dice: Sequence[Die]) -> Array:
        """The latest thumbnail's `body`, now that it is known where dice lie and have lain."""
        return self._view.bodies(self._foreground(self._last) & ~self._view.around(dice, 0.9))

    def uncovered(self) -> Array:
        """Where someone was passing at the last rest, and only the ground shows now."""
        return self._passing & ~self._foreground(self._last) if self._passing.any() else self._passing

    def is_hidden(self, missing: Die, others: Sequence[Die]) -> bool:
        """Whether something lies over a die's place. Once a die is taken, the ground around is as it was."""
        view = self._view
        ring = view.around([missing], 1.5) & ~view.around([missing, *others], 1.0)
        covered = self._tinted(self._clear, self._last.colours, _WRIST_PX) & ring
        return view.is_fixed and bool(np.count_nonzero(covered) > _HIDING_SHARE * np.count_nonzero(ring))

    def settle(self, masks: MotionMasks, body: Array) -> None:
        """Take a frame as the new background, apart from `body` and whatever was passing through.

        Anything that did get into the background would leave a ghost behind, which looks like a body.
        """
        self._passing = passing = cv2.dilate(
            (body | masks.reaching | masks.moving).view(np.uint8), _MARGIN
        ).view(bool)
        colours = masks.thumbnail.colours
        self._clear = np.where(passing, self._clear, colours) if passing.any() else colours
        self._at_rest, self._body = masks.thumbnail, self._view.nothing()
