"""What the kiosk and its network process say to each other."""

from dataclasses import dataclass

from kiosk.cluster.messages import Message
from kiosk.cluster.transport import NetworkNews, NetworkPlan
from kiosk.system.supervisor import Heartbeat


@dataclass(frozen=True)
class Outgoing:
    message: Message
    to: str


@dataclass(frozen=True)
class BrokerFault:
    words: str  # for the host


ToNetwork = NetworkPlan | Outgoing
FromNetwork = NetworkNews | BrokerFault | Heartbeat
