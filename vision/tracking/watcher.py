"""Frames over time to rests. It reads only when the picture changes, so a still basket is cheap."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from statistics import median

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Array, Picture
from vision.events import Rest, Status
from vision.reader.examining import BESIDE_RADII, Sight, examine
from vision.reading import Doubt, Reading
from vision.sources.base import Frame
from vision.tracking import motion
from vision.tracking.matching import Ledger, Meanwhile
from vision.tracking.voting import agree

# Seconds on the source's clock. They sit just under multiples of a tenth, for 10 frames a second.
STILL_S = 0.15  # dice must lie still this long
SECOND_OPINIONS_S = 0.35  # or this long, if one is doubtful
RESTLESS_S = 0.45  # or this long, if something else moves, such as the shade of a tree
RESTING_HAND_S = 2.5  # a hand that stays this still no longer holds up a throw
LOST_DICE_S = 8.0  # nor, after this long, the news that dice are gone
READ_EVERY_S = 0.09
IDLE_READ_EVERY_S = 0.29  # once several changes in a row have turned out to be nothing
RETRY_EVERY_S, RETRIES = 0.5, 10

_BASKET_RADIUS_PX = 44  # in the view that is checked for motion
_WHOLE_PICTURE_PX = 220
_FEWEST_CHANGED = 5
_FAINTEST_EDGE = 0.04

# Where the basket is now, or None when it is gone.
Locator = Callable[[Picture], Area | None]


@dataclass
class _Pause:
    """The dice have not moved since `since_s`."""

    since_s: float
    calm_since_s: float
    readings: list[Reading]
    hand: bool


def _same_places(a: Reading, b: Reading) -> bool:
    if len(a.dice) != len(b.dice):
        return False
    pairs = [(die, min(b.dice, key=die.distance)) for die in a.dice]
    moves = np.reshape([(new.x - old.x, new.y - old.y) for old, new in pairs], (-1, 2))
    if len(pairs) >= 3:  # a small move that most dice share is the camera's
        moves -= np.median(moves, 0).clip(-0.15 * a.dice[0].size, 0.15 * a.dice[0].size)
    leeway = [1 + old.size * (0.11 if old.doubt or new.doubt else 0.04) for old, new in pairs]
    return bool((np.hypot(*moves.T) < leeway).all())


class Watcher:
    def __init__(
        self, area: Area | None = None, locate: Locator | None = None, remembered: Rest | None = None
    ) -> None:
        self.area = area
        self.status = Status.MOVING
        self.reading = Reading()
        self.picture_read: Picture | None = None
        self._sees_new_dice = False
        self._locate = locate
        self._ledger = Ledger(remembered)
        self._since = Meanwhile()
        self._pause: _Pause | None = None
        self._read_s = -1.0
        self._idle = self._retries = 0
        self._most_still = 0  # dice seen to stop together, but not yet for long enough
        self._shape: tuple[int, ...] = ()

    @property
    def is_tumbling(self) -> bool:
        """Whether dice are being thrown. Those that a hand only gathers are not."""
        return self._sees_new_dice and self.status in (Status.MOVING, Status.HAND)

    def _aim(self, picture: Picture) -> None:
        height, width = self._shape = picture.shape[:2]
        area = self.area
        self._box = area.box(width, height, area.radius * BESIDE_RADII) if area else (0, 0, width, height)
        self._zoom = _BASKET_RADIUS_PX / area.radius if area else _WHOLE_PICTURE_PX / max(width, height)
        self._seen: Array | None = None  # the texture of the frame that was last read
        self._last = motion.texture(picture, self._box, self._zoom)
        self._inside = area.mask(self._box, self._last.shape) if area else np.ones(self._last.shape, bool)
        self._hand = np.zeros_like(self._inside)
        self._stirred = np.zeros_like(self._inside)

    def watch(self, frame: Frame) -> Rest | None:
        """Take the next frame, and return a rest if the dice have just settled anew."""
        picture, now = frame.picture, frame.at_s
        if picture.shape[:2] != self._shape or frame.cut:
            self._aim(picture)
            self._pause, self._idle, self._read_s = None, 0, now - 1
            self._since.cut |= frame.cut
        texture = motion.texture(picture, self._box, self._zoom)
        before = self._last if self._seen is None else self._seen
        changed = motion.changes(before, texture)
        is_new = self._seen is None or np.count_nonzero(changed) >= _FEWEST_CHANGED
        waited = now - self._read_s
        if is_new or self._wants_another_look(waited):
            if 0 <= waited < (IDLE_READ_EVERY_S if self._idle > 3 else READ_EVERY_S):
                return None
            self._seen, self._read_s = texture, now
            self._retries = 0 if is_new else self._retries + 1
            self._read(picture, now, motion.changes_beyond_sway(before, texture))
        return self._settle(picture, now) if self._pause else None

    def _wants_another_look(self, waited: float) -> bool:
        if self._pause:
            return not self._pause.hand and not self._pause.readings[-1].sure
        return (
            self.status in (Status.UNSURE, Status.NO_BASKET)
            and self._retries < RETRIES
            and waited > RETRY_EVERY_S
        )

    def _read(self, picture: Picture, now: float, changed: Array) -> None:
        sight = examine(picture, self.area, beside=True)
        self.picture_read, reading = picture, sight.reading
        if reading.picture_doubt is Doubt.HAND:
            reading = replace(reading, picture_doubt=None)
        self._stirred |= changed
        hand, in_the_way = self._find_hand(sight)
        around_hand = cv2.dilate((hand | self._hand).astype(np.uint8), np.ones((15, 15), np.uint8)) > 0
        self._hand = hand
        moving = (
            np.count_nonzero(changed & self._inside & ~(around_hand & (not in_the_way))) >= _FEWEST_CHANGED
        )

        undisturbed = self._ledger.is_undisturbed(reading.dice)
        known = len(self._ledger.rest.basket)
        as_before = undisturbed and len(reading.dice) == known and not hand.any()
        self._idle = self._idle + 1 if as_before and not self._since.handled else 0
        self._sees_new_dice = not undisturbed and (not hand.any() or len(reading.dice) > known)
        self._since.handled |= in_the_way
        if undisturbed:
            self._since.beside_before = reading.beside
            if not hand.any() and reading.picture_doubt is None:
                self._since.fewest = min(self._since.fewest, len(reading.dice))

        pause = self._pause
        toppled = pause is not None and moving and pause.readings[-1].values != reading.values
        if pause and pause.hand == in_the_way and _same_places(pause.readings[-1], reading) and not toppled:
            pause.readings = [*pause.readings[-4:], reading]
            if moving:  # only frames of dice that have stopped get a vote
                pause.calm_since_s, pause.readings = now, [reading]
            elif undisturbed and len(reading.dice) < known and now - pause.calm_since_s >= STILL_S:
                # Dice do not leave by themselves, so a hand was missed.
                self._since.handled, self._since.fewest = True, min(self._since.fewest, len(reading.dice))
        else:
            self._pause = _Pause(now, now, [reading], in_the_way)
        if hand.any():
            self.status = Status.HAND
        elif self.status is not Status.NO_BASKET and (not as_before or (moving and self._idle <= 3)):
            self.status = Status.MOVING
        self.reading = reading

    def _find_hand(self, sight: Sight) -> tuple[Array, bool]:
        """Where a hand is, and whether it may be hiding or holding dice."""
        size = self._inside.shape[::-1]
        hand = cv2.resize(sight.hand.astype(np.uint8), size, interpolation=cv2.INTER_NEAREST) > 0
        # Wood can pass for skin, but it does not move. So can plain cloth, but it has no edges.
        assert self._seen is not None
        edges = cv2.dilate(np.abs(self._seen), np.ones((5, 5), np.uint8)) > _FAINTEST_EDGE
        if np.count_nonzero(hand & self._stirred & edges) < 2 * _FEWEST_CHANGED:
            return hand & False, False
        dice = [*sight.reading.dice, *self._ledger.rest.basket.values()]
        near = any(sight.survey.distances(die.x, die.y)[sight.hand].min() < die.size * 1.2 for die in dice)
        return hand, near or self.area is not None

    def _is_ready(self, pause: _Pause, reading: Reading, now: float) -> bool:
        if pause.hand:
            lost = len(reading.dice) < len(self._ledger.rest.basket)
            return now - pause.calm_since_s >= (LOST_DICE_S if lost else RESTING_HAND_S)
        still_s = now - pause.since_s
        if still_s < (STILL_S if reading.sure else SECOND_OPINIONS_S):
            return False
        being_gathered = len(reading.dice) < self._most_still
        return now - pause.calm_since_s >= STILL_S or still_s >= (
            RESTING_HAND_S if being_gathered else RESTLESS_S
        )

    def _settle(self, picture: Picture, now: float) -> Rest | None:
        assert self._pause
        reading = agree(self._pause.readings)
        if now - self._pause.since_s >= READ_EVERY_S and not self._ledger.is_undisturbed(reading.dice):
            self._most_still = max(self._most_still, len(reading.dice))
        if not self._is_ready(self._pause, reading, now):
            return None
        self._pause, self._most_still = None, 0
        self.reading = reading
        if reading.picture_doubt in (Doubt.DARK, Doubt.BLURRED) and self._ledger.is_undisturbed(reading.dice):
            self.status = Status.UNSURE  # dice that cannot be seen have not gone
            return None
        if not self._follow_basket(picture):
            return None
        rest = self._ledger.enter(reading, now, self._since)
        self._since = Meanwhile(beside_before=reading.beside)
        self._stirred[:] = False
        self.reading = reading = replace(reading, dice=tuple(self._ledger.rest.basket.values()))
        self.status = Status.UNSURE if not reading.sure else Status.SETTLED if reading.dice else Status.EMPTY
        if self.area and reading.sure and len(reading.dice) >= 3:
            size = median(die.size for die in reading.dice)
            self.area = replace(self.area, die_px=size, flat_dice=reading.dice)
        return rest

    def _follow_basket(self, picture: Picture) -> bool:
        """Whether the basket is where it was. If it has moved, the picture is read again."""
        if self._locate is None or self.area is None:
            return True
        area = self._locate(picture)
        if area is None:
            self.status, self._since.handled = Status.NO_BASKET, True
            return False
        if area.outline == self.area.outline:
            return True
        self.area, self.status, self._idle = (
            replace(area, die_px=self.area.die_px, kit=self.area.kit),
            Status.MOVING,
            0,
        )
        self._aim(picture)
        return False
