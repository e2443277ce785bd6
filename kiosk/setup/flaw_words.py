"""How the screen tells the host to fix a rig. `Flaw.words` is the English for the command line."""

from calibration.file import Place
from calibration.flaws import Flaw
from kiosk.language.catalogue import _, later

_WORDS = {
    Flaw.DARK: later("It is too dark. Add a lamp above the basket, out of the camera's view."),
    Flaw.BLURRED: later("The picture is out of focus. Wipe the lens, then focus again or turn its ring."),
    Flaw.BURNT: later("The picture is burnt out. Shade the basket, or stand it on something paler."),
    Flaw.SMALL_DICE: later("The dice are too small in the picture. Move the camera closer."),
    Flaw.TOO_LOW: later("The camera is too low to see the tops of the dice. Raise it, or bring it closer."),
    Flaw.TOO_FAR: later("Part of the area is too far away. Bring its far edge, or the camera, closer."),
    Flaw.TIGHT: later(
        "The basket is so tight that dice will stack. Play on the lawn, or use one seven dice wide."
    ),
    Flaw.HIDDEN_FLOOR: later(
        "The rim hides part of the floor. Put the camera straight above, or play on the lawn."
    ),
    Flaw.OUT_OF_VIEW: later(
        "Part of the area is out of the picture. Aim at its middle, or move the camera higher."
    ),
    Flaw.NOT_EMPTY: later("There are dice in the basket. Take them out, and start again."),
}
_ON_THE_LAWN = {
    Flaw.DARK: later("It is too dark. Add a lamp above the lawn, out of the camera's view."),
    Flaw.BURNT: later("The picture is burnt out. Shade this part of the lawn."),
    Flaw.TIGHT: later(
        "The area is so small that dice will miss it. Make it larger, or move the camera higher."
    ),
    Flaw.NOT_EMPTY: later("There are dice on the lawn. Take them away, and start again."),
}


def flaw_in_words(flaw: Flaw, place: Place) -> str:
    on_lawn = _ON_THE_LAWN.get(flaw) if place is Place.LAWN else None
    return _(on_lawn or _WORDS[flaw])
