"""What is said about the camera's picture."""

from dataclasses import dataclass

from kiosk.session.state import SessionState
from vision.events import Status

_STATUS = {
    Status.EMPTY: "Ready",
    Status.MOVING: "Moving",
    Status.HAND: "Hand in view",
    Status.SETTLED: "Settled",
    Status.UNSURE: "Unsure",
    Status.NO_BASKET: "Out of view",
    Status.NO_CAMERA: "No camera",
}


@dataclass(frozen=True)
class CameraView:
    words: str
    is_troubled: bool
    shows_values: bool


def camera_view(state: SessionState) -> CameraView:
    status = state.camera.status
    if state.is_paused:
        return CameraView("Paused", is_troubled=True, shows_values=False)
    is_troubled = status in (Status.UNSURE, Status.NO_BASKET) or bool(state.camera.fault)
    return CameraView(_STATUS[status], is_troubled, status in (Status.SETTLED, Status.UNSURE))
