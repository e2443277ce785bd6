"""What the kiosk and its web process say to each other."""

from dataclasses import dataclass
from typing import Any

from kiosk.system.supervisor import Heartbeat

SIGN_UP_IS_OFF = "Signing up by phone is switched off. Give your name at the kiosk"


@dataclass(frozen=True)
class PublishBoard:
    """Show this board to every viewer."""

    board: dict[str, Any]


@dataclass(frozen=True)
class CameraFrame:
    """What the camera sees, with the throwing area's outline in the picture's own pixels."""

    bgr: bytes
    size: tuple[int, int]
    outline: tuple[tuple[float, float], ...]
    is_moving: bool


@dataclass(frozen=True)
class PublishFrame:
    """Show this picture, or none, to those who watch the camera."""

    picture: CameraFrame | None


@dataclass(frozen=True)
class Serving:
    """Phones can connect."""

    port: int


@dataclass(frozen=True)
class CannotServe:
    """The port cannot be had, for the reason that the system gives."""

    reason: str


@dataclass(frozen=True)
class SignUpRequest:
    """A phone wants this name to wait, under this id. The answer bears the same number."""

    number: int
    guest: str
    name: str


@dataclass(frozen=True)
class SignUpResponse:
    """The name is stored and waits, unless there is a refusal, which is in words for the phone."""

    number: int
    refusal: str | None = None


ToWeb = PublishBoard | PublishFrame | SignUpResponse
FromWeb = Serving | CannotServe | SignUpRequest | Heartbeat
