"""Reads frames, but only the dice and the ground that have changed since the last reading."""

from collections import deque
from dataclasses import replace

from vision.area import Area
from vision.arrays import Array, Picture
from vision.reader.detector import Bounds
from vision.reader.pipeline import Observation, examine
from vision.reading import Die, Doubt
from vision.sources.base import Frame
from vision.tracking import templates
from vision.tracking.differencing import Thumbnail, edge_changes
from vision.tracking.motion_detector import MotionMasks
from vision.tracking.motion_state import MOVES
from vision.tracking.templates import FaceTemplate
from vision.tracking.viewport import Viewport

_KEPT_FRAMES = 4  # enough to show that dice had already stopped, at 15 frames a second


class IncrementalReader:
    """Keeps the last few frames, and the time, thumbnail and dice of the last one that was read."""

    def __init__(self, view: Viewport, first: Thumbnail, at_s: float) -> None:
        self._view, self.thumbnail, self.at_s = view, first, at_s
        self.frames: deque[Frame] = deque(maxlen=_KEPT_FRAMES)
        self._inside: list[FaceTemplate] = []
        self._beside: list[FaceTemplate] | None = None  # until the first reading
        self._doubt: Doubt | None = None

    @property
    def has_read(self) -> bool:
        return self._beside is not None

    @property
    def picture(self) -> Picture:
        """The newest frame's picture."""
        return self.frames[-1].picture

    def read(
        self, area: Area | None, masks: MotionMasks, changed: Array, in_play: int, *, is_throw: bool
    ) -> Observation:
        """Read the newest frame. `changed` is where it differs from the one that was last read.

        Looking round the area doubles the cost, so after a throw it is done only if dice are missing.
        """
        view, picture = self._view, self.picture
        inside, beside = (templates.unchanged(each, picture) for each in (self._inside, self._beside or ()))
        is_same_beside = self._beside is not None and len(beside) == len(self._beside)
        looks_around = not (area and is_same_beside) or view.dice_in(changed & ~view.inside) >= MOVES
        part = None if area else self._changed_part(masks, inside)
        looks_later = looks_around and is_throw and area is not None and is_same_beside
        sight = examine(
            picture,
            area,
            beside=looks_around and not looks_later,
            known=inside + beside,
            part=part,
            in_play=in_play,
        )
        if looks_later and len(sight.reading.dice) + len(sight.reading.beside) < in_play:
            sure = [die for die in sight.reading.dice if not die.doubt]
            sight = examine(picture, area, beside=True, known=sure + beside, part=part, in_play=in_play)
        reading = sight.reading
        self._inside, self._beside = (
            [FaceTemplate(picture, die) for die in dice] for dice in (reading.dice, reading.beside)
        )
        self.thumbnail, self.at_s, self._doubt = masks.thumbnail, masks.at_s, reading.picture_doubt
        view.fit_to(reading.dice)
        # Whether a hand is really there is better judged from motion.
        is_hand = reading.picture_doubt is Doubt.HAND
        return replace(sight, reading=replace(reading, picture_doubt=None)) if is_hand else sight

    def _changed_part(self, masks: MotionMasks, known: list[Die]) -> Bounds | None:
        """Where a die that is not known can be. Even the faintest change counts, shade or no shade."""
        if not self.has_read or self._doubt:
            return None
        unread = [die for die in self._dice if not any(die.distance(same) < 0.5 for same in known)]
        return self._view.bounds(edge_changes(self.thumbnail, masks.thumbnail) | self._view.around(unread, 1))

    @property
    def _dice(self) -> list[Die]:
        return [template.die for template in self._inside]

    def lie_still(self, masks: MotionMasks) -> bool:
        """Whether the dice that were read in the area lie in the newest frame as they did."""
        if (
            not masks.is_noisy
            and self._view.dice_in(masks.moving & self._view.around(self._dice, 0.6)) < MOVES
        ):
            return True
        return templates.lie_still(self._inside, self.picture, may_sway=masks.is_noisy)

    def still_since_s(self, masks: MotionMasks, enough_s: float) -> float:
        """Since when the dice that were just read have lain so, going back no further than is needed."""
        since_s = masks.at_s
        for frame in list(self.frames)[-2::-1]:
            if masks.at_s - since_s >= enough_s:
                break
            if not templates.lie_still(self._inside, frame.picture, may_sway=masks.is_noisy):
                break
            since_s = frame.at_s
        return since_s

    def has_lost_a_die(self) -> bool:
        """Whether a die of the last reading is no longer in its place."""
        return not all(template.find(self.picture).is_there for template in self._inside)
