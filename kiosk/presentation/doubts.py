"""Why the camera is unsure, for the screen. `Doubt.words` is the English for the command line."""

from kiosk.language.catalogue import _, later
from vision.reading import Doubt

_SENTENCES = {
    Doubt.LEANING: later("A die is leaning."),
    Doubt.STACKED: later("A die is on top of another."),
    Doubt.COVERED: later("A die is partly covered."),
    Doubt.HIDDEN: later("A die is partly out of sight."),
    Doubt.UNKNOWN: later("The camera does not know this face."),
    Doubt.UNCLEAR: later("A die is hard to read."),
    Doubt.DARK: later("The picture is too dark."),
    Doubt.BLURRED: later("The picture is blurred."),
    Doubt.HAND: later("A hand is in the way."),
    Doubt.UNEXPLAINED: later("There may be one more die."),
}


def doubt_in_words(doubt: Doubt) -> str:
    """A whole sentence, with its full stop."""
    return _(_SENTENCES[doubt])
