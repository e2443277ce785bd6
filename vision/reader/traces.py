"""Whether a spot that was not taken for a die is still too like one to pass over."""

from collections.abc import Sequence

from vision.arrays import Picture
from vision.reader import limits
from vision.reader.face import Face, apart, is_sized_as
from vision.reader.finder import Spot
from vision.reader.kit import is_kin
from vision.reading import Die

Dice = Sequence[Spot | Die]


def may_hide_a_die(picture: Picture, faces: list[Face], dice: Dice) -> bool:
    """For a mounted camera that sees less than the whole kit. A faint trace is then taken seriously."""
    return any(_is_part_of_one(face, dice) or _may_be_a_face(picture, face, dice) for face in faces)


def may_show_a_die(picture: Picture, faces: list[Face], dice: Dice) -> bool:
    """For a photo, which may hold any number of dice, and any clutter."""
    if not dice:
        return any(_is_part_of_one(face, dice) or face.spot.score > limits.IS_NOT_NOTHING for face in faces)
    return any(
        face.whole.presence > limits.PROBABLY
        and ((_is_part_of_one(face, dice) and _stands_out(face, dice)) or _is_of_the_kit(picture, face, dice))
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


def _is_of_the_kit(picture: Picture, face: Face, dice: Dice) -> bool:
    is_in_view = face.whole.covered < limits.LIKELY and _nearest(face, dice) > limits.CLEAR_OF_SIDES
    return is_in_view and is_sized_as(face.spot, dice) and is_kin(picture, face.spot, dice)


def _may_be_a_face(picture: Picture, face: Face, dice: Dice) -> bool:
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
    return nearest > limits.CLEAR_OF_SIDES and is_kin(picture, spot, dice)
