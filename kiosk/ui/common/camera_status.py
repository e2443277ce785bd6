"""What is said about the camera's picture."""

from dataclasses import dataclass

from kiosk.language.catalogue import _, later
from kiosk.session.state import SessionState
from vision.events import Status

_STATUS = {
    # Translators: the caption under the camera's small picture. Keep each under 18 letters.
    Status.EMPTY: later("Ready to roll"),
    Status.MOVING: later("Watching…"),
    Status.HAND: later("I see a hand"),
    Status.SETTLED: later("I see the dice"),
    Status.UNSURE: later("I am not sure"),
    Status.NO_BASKET: later("Lost my view"),
    Status.NO_CAMERA: later("No camera"),
}


@dataclass(frozen=True)
class CameraView:
    words: str
    is_troubled: bool
    shows_values: bool


def camera_view(state: SessionState) -> CameraView:
    status = state.camera.status
    if state.is_paused:
        return CameraView(_("Paused"), is_troubled=True, shows_values=False)
    is_troubled = status in (Status.UNSURE, Status.NO_BASKET) or bool(state.camera.fault)
    return CameraView(_(_STATUS[status]), is_troubled, status in (Status.SETTLED, Status.UNSURE))
