"""Sums up the motion of the last few frames: whether dice are tumbling, and whether a hand has come."""

from collections.abc import Sequence

from vision.arrays import Array
from vision.reading import Die
from vision.tracking.motion_detector import MotionMasks
from vision.tracking.viewport import Viewport

# In top faces' worth of the thumbnail.
MOVES, _MOVES_IF_NOISY = 0.05, 0.35
_TUMBLES = 0.3
_TUMBLES_FAST = 0.6  # with less, only the last die still moves, and barely
INTRUDES = 0.5
_SWEEPS = 5.0

# Seconds on the source's clock. They sit just off multiples of a tenth, for 10 frames a second.
PAUSING_HAND_S = 0.45  # nothing is read under a hand that has stopped for less
ENDLESS_S = 1.95  # no throw lasts this long, so what still moves is a moth or a leaf
_LINGERING_S = 0.95  # longer than a bucket or a throwing hand shows
_DRAWING_BACK_S = 0.35  # a hand that leaves with dice can look like loose ones for this long
_NEXT_FRAME_S = 0.15
_HANDLING_FRAMES = 4  # dice that fly in close to the camera look like an arm for fewer
_STILL_MOVING = 0.25  # of the pixels that moved a frame earlier
_TOUCHING = 0.7  # in die sides, from the middle of a die


class MotionState:
    """Remembers when each kind of motion was last seen in the area. Give `notice` every frame's masks."""

    def __init__(self, view: Viewport, now_s: float) -> None:
        self._view = view
        self.moved_s = self.calm_s = self._vacant_s = self.rolled_s = self._reached_s = self._tumbled_s = (
            now_s
        )
        self.has_rolled = False  # since the last reading
        self.is_handled = False  # since the last rest
        self.is_tumbling = False
        self._body_frames = 0
        self._rolling = view.nothing()  # what last moved by itself

    def is_inside(self, mask: Array, dice: float = INTRUDES) -> bool:
        """Whether at least so many top faces' worth of a mask lies in the area."""
        return self._view.dice_in(mask & self._view.inside) >= dice

    def is_significant(self, mask: Array, masks: MotionMasks) -> bool:
        """Whether enough of a mask lies in the area for a die to have caused it."""
        return self.is_inside(mask, _MOVES_IF_NOISY if masks.is_noisy else MOVES)

    def reaches(self, masks: MotionMasks, dice: Sequence[Die]) -> bool:
        """Whether a person, or their shadow, touches any of these dice."""
        return bool((masks.reaching & self._view.around(dice, _TOUCHING)).any())

    def is_moving(self, masks: MotionMasks) -> bool:
        """Whether something moved in the area in this very frame."""
        return self.moved_s == masks.at_s

    def is_endless(self, masks: MotionMasks) -> bool:
        """Whether something that is no person has kept moving for longer than dice can."""
        return masks.at_s - self.calm_s >= ENDLESS_S and not self.is_inside(masks.reaching)

    def is_lingering(self, masks: MotionMasks, read_s: float) -> bool:
        """Whether someone has stayed in the area for a while, with no reading in that time."""
        return masks.at_s - max(self._vacant_s, read_s) >= _LINGERING_S

    def _is_swept(self, masks: MotionMasks) -> bool:
        """Whether more moves than dice could, in a view with no marked area."""
        return not self._view.is_fixed and self.is_inside(masks.moving, _SWEEPS)

    def notice(self, masks: MotionMasks, lying: Sequence[Die], in_play: int) -> None:
        """Take in one frame's masks. `lying` are the dice of the last rest."""
        now_s, has_body = masks.at_s, self.is_inside(masks.body)
        if not has_body:
            self._vacant_s = now_s
        if not self.is_significant(masks.moving, masks):
            self.calm_s = now_s
            return
        is_touching = self.reaches(masks, lying)
        self._body_frames += has_body
        self.is_handled |= is_touching or self._body_frames >= _HANDLING_FRAMES
        self.moved_s = now_s
        if self.is_inside(masks.moving, _TUMBLES_FAST):
            self._tumbled_s = now_s
        if self.is_significant(masks.free, masks):
            self.rolled_s, self._rolling = now_s, masks.free
        elif self.has_rolled and (masks.moving & self._rolling).sum() > self._rolling.sum() * _STILL_MOVING:
            self.has_rolled = False  # what seemed loose moves on with an arm, so it has not stopped
        if is_touching or self.is_inside(masks.reaching):
            self._reached_s = now_s
        if is_touching:
            self.is_tumbling &= self._body_frames < 2
        elif self.is_inside(masks.free, _TUMBLES):
            is_in_pieces = masks.is_noisy and bool(masks.body.any())  # shade breaks up an arm's outline
            is_left_alone = now_s - self._reached_s > _DRAWING_BACK_S
            self.is_tumbling |= not is_in_pieces and (
                is_left_alone if self.is_handled else len(lying) < in_play
            )
            # With no marked area there is only motion to know an arm by, and scraps of that come loose.
            is_scrap = not self._view.is_fixed and bool(masks.free.sum() < masks.moving.sum() / 2)
            self.has_rolled |= not (is_scrap or (is_in_pieces and has_body))
        if self._is_swept(masks) and self.is_inside(masks.reaching):
            self.is_tumbling = False

    def may_have_stopped(self, masks: MotionMasks, read_s: float) -> bool:
        """Whether the dice may lie still in this frame. `read_s` is when they were last read."""
        now_s = masks.at_s
        if not self._view.is_fixed and self.is_moving(
            masks
        ):  # a whole picture is too slow to read on a guess
            is_clear = now_s - self.rolled_s > _NEXT_FRAME_S and not self._is_swept(masks)
            return (self.has_rolled and is_clear) or (
                self.is_endless(masks) and now_s - read_s >= PAUSING_HAND_S
            )
        if self.has_rolled and now_s > self.rolled_s:
            return True
        # The frame in which a throw dies down is often its first still one, so that is worth one reading.
        if self.is_tumbling and read_s < self._tumbled_s < now_s < self._tumbled_s + _NEXT_FRAME_S:
            return True
        if self.is_inside(masks.body):
            return now_s - self.moved_s >= PAUSING_HAND_S
        return now_s > self.moved_s or (self.is_endless(masks) and now_s - read_s >= PAUSING_HAND_S)

    def rest(self) -> None:
        """Forget the hand and the throw, because a rest has just been reported."""
        self.is_handled = self.is_tumbling = False
        self._body_frames = 0
