"""What the screen says of a camera that fails. `vision` has its own English, for the command line."""

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from vision.errors import CameraCause, CameraError, InputError

_WORDS = {
    CameraCause.NO_LIBRARY: later("picamera2 is missing. On a Pi, run systemd/install.sh."),
    CameraCause.BROKEN_LIBRARY: later(
        "picamera2 cannot load ({detail}). Run sudo apt full-upgrade, then yardzee doctor."
    ),
    CameraCause.NONE_FOUND: later("No camera was found."),
    CameraCause.PI_ABSENT: later("No camera was found. Switch the Pi off, then check its cable."),
    CameraCause.PI_BUSY: later("The camera is busy in another program."),
    CameraCause.PI_FORBIDDEN: later("The camera cannot start ({detail}). Is this user in group video?"),
    CameraCause.PI_FAILED: later("The camera cannot start ({detail})."),
    CameraCause.PI_FROZEN: later("The camera has frozen. If it stays so, switch off and check its cable."),
    CameraCause.PI_FORMAT: later("The camera sends {detail} pictures, which cannot be read."),
    CameraCause.USB_ABSENT: later("USB camera {detail} was not found. Check its cable."),
    CameraCause.USB_BUSY: later(
        "USB camera {detail} is busy in another program, or this user is not in group video."
    ),
    CameraCause.USB_FROZEN: later("USB camera {detail} has frozen or was unplugged. Check its cable."),
    CameraCause.UNREACHABLE: later(
        "The camera at {detail} does not answer. Check the address, and that both are on the same network."
    ),
    CameraCause.REFUSED: later(
        "The camera at {detail} refuses the connection. Check the port, and that its app is streaming."
    ),
    CameraCause.WRONG_PASSWORD: later(
        "The camera at {detail} wants another name or password. They go in the address: NAME:PASSWORD@HOST."
    ),
    CameraCause.NO_STREAM: later(
        "The camera at {detail} sends no live video. Its app or manual shows the stream's address."
    ),
    CameraCause.SERVER_FAULT: later("The camera at {detail} has a fault, or is busy with another viewer."),
    CameraCause.TOO_LARGE: later(
        "The camera at {detail} sends too large a picture. Choose 1280x720 in its app."
    ),
    CameraCause.STOPPED: later(
        "The camera at {detail} has stopped sending. Check its Wi-Fi, and that its app is on the screen."
    ),
}


def fault_in_words(error: InputError) -> Sentence:
    if isinstance(error, CameraError) and error.cause:
        return Sentence(_WORDS[error.cause], detail=error.detail)
    # A video, a folder or an address that was given on the command line, and is answered in its English.
    return Sentence(later("No pictures can be read. {detail}"), detail=str(error))
