"""What the kiosk and its web process say to each other."""

from dataclasses import dataclass
from typing import Any

from kiosk.cluster.joining import JoinRequest
from kiosk.language.catalogue import Language
from kiosk.system.supervisor import Heartbeat

PICTURE = "a picture"  # no route takes this name, so only an upload that was made into a PNG can bear it
LAWN_CHECK_FILE = "the lawn check's file"  # nor this one, whose answer is bytes and not JSON


@dataclass(frozen=True)
class Access:
    """Who may see the board, how much, and how they reach it."""

    key: str = ""
    host_phones: tuple[str, ...] = ()  # their secrets' hashes
    is_open: bool = False  # to the whole network
    first_names: bool = False
    address: str = ""
    wifi: tuple[str, str] | None = None  # the name and password of the kiosk's own hotspot


@dataclass(frozen=True)
class PublishBoard:
    """Show this board to every viewer."""

    board: dict[str, Any]
    access: Access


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
class LanguageWanted:
    """A phone speaks this language, so boards should have it from now on."""

    language: Language


@dataclass(frozen=True)
class SignUpRequest:
    """A phone wants this name to wait, under this id."""

    guest: str
    name: str


@dataclass(frozen=True)
class PairRequest:
    code: str


@dataclass(frozen=True)
class HostRequest:
    """A command's name and its fields as JSON, from a phone that says it is the host's."""

    secret: str
    name: str
    body: bytes


PhoneRequest = SignUpRequest | PairRequest | HostRequest | JoinRequest


@dataclass(frozen=True)
class Call:
    """Its answer bears the same number, and is in this language."""

    number: int
    request: PhoneRequest
    language: Language


@dataclass(frozen=True)
class CallAnswer:
    """A refusal is in words for the phone."""

    number: int
    value: object = None
    refusal: str | None = None


ToWeb = PublishBoard | PublishFrame | CallAnswer
FromWeb = Serving | CannotServe | LanguageWanted | Call | Heartbeat
