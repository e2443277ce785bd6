"""What the kiosk and its web process say to each other."""

from dataclasses import dataclass
from typing import Any

from kiosk.system.supervisor import Pulse


@dataclass(frozen=True)
class Publish:
    """Show this board to every viewer."""

    board: dict[str, Any]


@dataclass(frozen=True)
class Serving:
    """Phones can connect."""

    port: int


@dataclass(frozen=True)
class CannotServe:
    """The port cannot be had, for the reason that the system gives."""

    reason: str


ToWeb = Publish
FromWeb = Serving | CannotServe | Pulse
