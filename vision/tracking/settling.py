"""Decides how long dice that have been read must lie still before they are reported as a rest."""

from dataclasses import dataclass

from vision.arrays import Array, Picture
from vision.reading import Die, Reading
from vision.tracking.motion_detector import MotionMasks
from vision.tracking.voting import agree

# Seconds on the source's clock. They sit just under multiples of a tenth, for 10 frames a second.
STILL_S = 0.15  # dice must lie still this long
REMNANT_S = 0.95  # or this long, if more lay among them a moment ago
RESTING_HAND_S = 2.5  # a hand that stays this still no longer holds up a throw
LOST_DICE_S = 8.0  # nor, after this long, the news that dice are gone
HIDDEN_DICE_S = 60.0  # or this long, if something lies over their places
MAX_THROW_WAIT_S = 1.95  # a throw waits no longer for anyone to step aside, as the boxes are locked
MAX_READINGS = 3  # at a doubtful die
_SAME_PLACE = 0.25  # in die sides


@dataclass(frozen=True, eq=False)
class Occlusion:
    """Whoever was in view during a reading, and which dice they touch or hide."""

    body: Array  # a mask of the thumbnail
    is_in_the_way: bool  # may be holding or hiding dice
    touches_new: bool
    touches_old: bool
    hides_old: bool  # lies over the place of a die that was not found


@dataclass(frozen=True, eq=False)
class PendingRest:
    """Dice that have lain still since `since_s`, and are not yet reported.

    `picture` and `masks` are of the frame in which the last of the `readings` was made.
    """

    since_s: float
    readings: tuple[Reading, ...]
    picture: Picture
    masks: MotionMasks
    occlusion: Occlusion
    new: tuple[Die, ...]  # lie where none did at the last rest
    gone: tuple[Die, ...]  # lay where none does now
    is_thrown: bool  # the new dice cannot just have been moved, and are not what is left of more
    is_held: bool  # someone touches the new dice, and they were not all seen to roll there
    is_remnant: bool  # more dice lay here a moment ago, so these may be about to go too
    in_play: int  # how many dice the game uses

    @property
    def reading(self) -> Reading:
        return agree(self.readings)

    @property
    def is_free(self) -> bool:
        """Whether it is a throw that nobody has a hand on."""
        return self.is_thrown and not self.is_held

    @property
    def is_whole(self) -> bool:
        """Whether it is such a throw with every die in play in view, so that nothing else matters."""
        return self.is_free and len(self.readings[-1].dice) + len(self.readings[-1].beside) >= self.in_play

    @property
    def is_blocked(self) -> bool:
        """Whether someone may be holding or hiding dice, so that it cannot be reported yet."""
        return self.occlusion.is_in_the_way and not self.is_whole

    @property
    def calm_needed_s(self) -> float:
        """How long nothing at all may move in the area, unless the throw is whole."""
        if not self.occlusion.is_in_the_way:
            return REMNANT_S if self.is_remnant else STILL_S
        if self.occlusion.hides_old:
            return HIDDEN_DICE_S
        return LOST_DICE_S if len(self.new) < len(self.gone) else RESTING_HAND_S

    def has_the_places_of(self, reading: Reading) -> bool:
        dice = self.readings[-1].dice
        return len(dice) == len(reading.dice) and all(
            min(map(die.distance, reading.dice)) < _SAME_PLACE for die in dice
        )

    def wants_another_reading(self, *, could_miss: bool) -> bool:
        """Whether to read again, for a vote on a doubtful die or to be sure that the dice have stopped.

        `could_miss` says that other motion could be hiding that of a die.
        """
        if len(self.readings) >= MAX_READINGS or self.is_blocked:
            return False
        if self.new and not self.reading.sure:
            return True
        return could_miss and bool(self.new or self.gone) and not self.is_whole and len(self.readings) == 1
