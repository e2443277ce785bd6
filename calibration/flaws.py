"""What can be wrong with a rig, and how the host is told to mend it."""

from enum import StrEnum

from calibration.file import Place


class Flaw(StrEnum):
    DARK = "dark"
    BLURRED = "blurred"
    BURNT = "burnt"
    SMALL_DICE = "small_dice"
    TOO_LOW = "too_low"
    TOO_FAR = "too_far"
    TIGHT = "tight"
    HIDDEN_FLOOR = "hidden_floor"
    OUT_OF_VIEW = "out_of_view"
    NOT_EMPTY = "not_empty"

    def words(self, place: Place) -> str:
        on_lawn = _ON_THE_LAWN.get(self) if place is Place.LAWN else None
        return on_lawn or _WORDS[self]


_WORDS = {
    Flaw.DARK: "It is too dark. Add a lamp above the basket, out of the camera's view.",
    Flaw.BLURRED: "The picture is out of focus. Wipe the lens, then focus again or turn its ring.",
    Flaw.BURNT: "The picture is burnt out. Shade the basket, or stand it on something paler.",
    Flaw.SMALL_DICE: "The dice are too small in the picture. Move the camera closer.",
    Flaw.TOO_LOW: "The camera is too low to see the tops of the dice. Raise it, or bring it closer.",
    Flaw.TOO_FAR: "Part of the area is too far away. Bring its far edge, or the camera, closer.",
    Flaw.TIGHT: "The basket is so tight that dice will stack. Play on the lawn, or use one seven dice wide.",
    Flaw.HIDDEN_FLOOR: "The rim hides part of the floor. Put the camera straight above, or play on the lawn.",
    Flaw.OUT_OF_VIEW: "Part of the area is out of the picture. Aim at its middle, or move the camera higher.",
    Flaw.NOT_EMPTY: "There are dice in the basket. Take them out, and start again.",
}
_ON_THE_LAWN = {
    Flaw.DARK: "It is too dark. Add a lamp above the lawn, out of the camera's view.",
    Flaw.BURNT: "The picture is burnt out. Shade this part of the lawn.",
    Flaw.TIGHT: "The area is so small that dice will miss it. Make it larger, or move the camera higher.",
    Flaw.NOT_EMPTY: "There are dice on the lawn. Take them away, and start again.",
}
