"""All that the cluster asks of a network. `network/` is the real one, and the tests have one in memory."""

from dataclasses import dataclass, field
from typing import Protocol

from kiosk.cluster.joining import JoinReply, JoinRequest
from kiosk.cluster.messages import Message

EVERYONE = "all"


@dataclass(frozen=True)
class Leading:
    """Run a broker that takes these baskets, and let kiosks find the scoreboard on this port."""

    basket: str
    passwords: dict[str, str] = field(repr=False)  # by basket, its own among them
    web_port: int | None


@dataclass(frozen=True)
class Following:
    """Keep asking to join there, and connect whenever the answer allows."""

    address: str
    request: JoinRequest


@dataclass(frozen=True)
class NetworkPlan:
    role: Leading | Following | None = None
    is_looking: bool = False  # for leads


@dataclass(frozen=True)
class Received:
    message: Message
    sender: str = ""  # a basket, as the broker vouches; empty for the lead


@dataclass(frozen=True)
class Rejected:
    """A message was bad, too large, or one of too many."""

    sender: str
    reason: str


@dataclass(frozen=True)
class Connected:
    port: int  # of the broker


@dataclass(frozen=True)
class Disconnected:
    pass


@dataclass(frozen=True)
class JoinAnswered:
    address: str  # which is a new one if the lead has moved
    request: JoinRequest
    reply: JoinReply


@dataclass(frozen=True)
class FoundLead:
    basket: str
    machine: str  # its host name
    address: str


@dataclass(frozen=True)
class LeadsFound:
    leads: tuple[FoundLead, ...]


NetworkNews = Received | Rejected | Connected | Disconnected | JoinAnswered | LeadsFound


class Transport(Protocol):
    """No method waits. Messages from one kiosk to another arrive in order, or not at all."""

    @property
    def fault(self) -> str | None:
        """A sentence for the host."""

    def follow(self, plan: NetworkPlan) -> None: ...

    def send(self, message: Message, to: str = EVERYONE) -> None:
        """Whatever a basket sends goes to its lead."""

    def poll(self, now_s: float) -> list[NetworkNews]: ...

    def close(self) -> None: ...
