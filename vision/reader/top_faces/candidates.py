"""What the networks make of one detection, and whether a refused one is too like a die to pass over."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from statistics import median

from vision.reader.top_faces import limits
from vision.reader.top_faces.classifier import CloseUp
from vision.reader.top_faces.detector import Spot
from vision.reader.top_faces.outputs import NO_DIE
from vision.reader.top_faces.pips import Pips
from vision.reading import Die


@dataclass(frozen=True, eq=False)
class Face:
    """One spot, as the two networks see it."""

    whole: CloseUp
    pips: Pips

    @cached_property
    def spot(self) -> Spot:
        return self.whole.spot

    @cached_property
    def counted(self) -> int | None:
        """The value of the pips. The whole face says whether a faint mark is a pip, or a knot."""
        return self.whole.value if self.whole.value in self.pips.possible else self.pips.value

    @cached_property
    def value(self) -> int:
        """Located pips are the better guess, as long as the whole face allows it."""
        counted = self.counted
        allowed = counted and (
            self.whole.chances[counted] > limits.POSSIBLE or self.whole.presence < limits.SURELY
        )
        return counted if counted and allowed else self.whole.value

    @cached_property
    def confidence(self) -> float:
        return float(self.whole.chances[self.value])

    @cached_property
    def is_agreed(self) -> bool:
        least = limits.AGREED if self.pips.is_crisp else limits.AGREED_WITH_FAINT_PIPS
        # Whether it is a die at all is for `presence` to say.
        if_a_die = self.confidence / max(1 - float(self.whole.chances[NO_DIE]), self.confidence, 1e-9)
        return self.counted == self.value and if_a_die > least

    @cached_property
    def is_die(self) -> bool:
        """With no legal pips to show, it must at least look odd, hidden, tilted or very like a die."""
        whole = self.whole
        is_counted = self.pips.value == whole.value and whole.spot.score > limits.MAY_BE_ODD
        excused = is_counted or max(whole.covered, whole.leaning) > limits.LIKELY
        return whole.presence > (limits.PROBABLY if excused or whole.is_odd else limits.WITH_NO_EXCUSE)


def apart(a: Spot, b: Spot | Die) -> float:
    """In die sides."""
    return hypot(a.x - b.x, a.y - b.y) * 2 / (a.size + b.size)


def is_sized_as(spot: Spot, dice: Sequence[Spot | Die]) -> bool:
    """Whether it could be of one kit with these dice."""
    least, most = limits.KIT_SIZES
    return not dice or least < spot.size / median(die.size for die in dice) < most


Dice = Sequence[Spot | Die]


def may_hide_a_die(faces: list[Face], dice: Dice) -> bool:
    """For a mounted camera that sees less than the whole kit. A faint trace is then taken seriously."""
    return any(_is_part_of_one(face, dice) or _may_be_a_face(face, dice) for face in faces)


def may_show_a_die(faces: list[Face], dice: Dice) -> bool:
    """For a photo, which may hold any number of dice, and any clutter."""
    if not dice:
        return any(_is_part_of_one(face, dice) or face.spot.score > limits.IS_NOT_NOTHING for face in faces)
    return any(
        face.whole.presence > limits.PROBABLY and _is_part_of_one(face, dice) and _stands_out(face, dice)
        for face in faces
    )


def _nearest(face: Face, dice: Dice) -> float:
    return min((apart(face.spot, die) for die in dice), default=float("inf"))


def _is_part_of_one(face: Face, dice: Dice) -> bool:
    nearest = _nearest(face, dice)
    least = limits.TRACE_BESIDE_A_DIE if nearest < limits.BESIDE else limits.TRACE
    return face.whole.covered > limits.LIKELY and nearest > limits.OWN_EDGE and face.whole.presence > least


def _stands_out(trace: Face, dice: Dice) -> bool:
    """Whether it is more than clutter: it lies against a die, or the finder is certain."""
    return _nearest(trace, dice) < limits.BESIDE or trace.spot.score > limits.FOUND


def _may_be_a_face(face: Face, dice: Dice) -> bool:
    """A logo, or pips that can hardly be seen. The finder may have measured the logo, and not the die."""
    spot, presence, nearest = face.spot, face.whole.presence, _nearest(face, dice)
    has_pips = bool(face.pips.value) and face.pips.value == face.whole.value
    if (
        has_pips
        and presence > limits.PROBABLY
        and nearest > limits.SAME_DIE
        and dice
        and is_sized_as(spot, dice)
    ):
        return True  # the finder may take two dice that touch for one
    if spot.score < limits.MAY_BE_ODD or nearest < limits.OVERLAPPING or presence < limits.WORTH_A_LOOK:
        return False
    if is_sized_as(spot, dice):
        is_found = spot.score > limits.FOUND and bool(dice)
        is_marked = spot.score > limits.IS_SOMETHING and presence > limits.TRACE
        if is_found or is_marked or presence > limits.ENOUGH_TO_ASK:
            return True
    return False
