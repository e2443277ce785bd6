"""The kiosk's end of the network process, which runs only while there is something for it to do."""

import math
from multiprocessing.connection import Connection

from kiosk.cluster.messages import Message
from kiosk.cluster.network.orders import BrokerFault, FromNetwork, Outgoing, ToNetwork
from kiosk.cluster.transport import EVERYONE, Connected, Disconnected, NetworkNews, NetworkPlan
from kiosk.language.catalogue import later
from kiosk.language.sentence import reworded
from kiosk.system.supervisor import Heartbeat, Launched, Lost, Supervisor, Timeouts

TIMEOUTS = Timeouts(starting_s=30, silence_s=15, retry_s=(1, 2, 5))
_LINGER_S = 2.0  # for a last message to go out, and the broker's files to be deleted
_IDLE = NetworkPlan()


def _work(pipe: "Connection[FromNetwork, ToNetwork]") -> None:
    from kiosk.cluster.network.worker import NetworkWorker  # only the child loads paho and zeroconf

    NetworkWorker(pipe).run()


class NetworkProcess:
    """The real `Transport`."""

    def __init__(self) -> None:
        self.supervisor: Supervisor[ToNetwork, FromNetwork] = Supervisor(
            later("The link between the baskets"), TIMEOUTS, _work
        )
        self._plan = _IDLE
        self._is_on = False
        self._needed_s = -math.inf
        self._broker_fault: str | None = None

    @property
    def fault(self) -> str | None:
        return self.supervisor.fault or (self._broker_fault and reworded(self._broker_fault))

    def follow(self, plan: NetworkPlan) -> None:
        if plan == self._plan:
            return
        if type(plan.role) is not type(self._plan.role):
            self._broker_fault = None
        if not self._is_on:
            self.supervisor.start()
        self._plan, self._is_on = plan, True
        self.supervisor.send(plan)

    def send(self, message: Message, to: str = EVERYONE) -> None:
        self.supervisor.send(Outgoing(message, to))

    def poll(self, now_s: float) -> list[NetworkNews]:
        if self._plan != _IDLE:
            self._needed_s = now_s
        elif self._is_on and now_s > self._needed_s + _LINGER_S:
            self.close()
        news: list[NetworkNews] = []
        for report in self.supervisor.poll(now_s):
            match report:
                case Launched():
                    self.supervisor.send(self._plan)
                case Lost():
                    news.append(Disconnected())
                case BrokerFault(words):
                    self._broker_fault = words
                case Heartbeat():
                    pass
                case _:
                    self._broker_fault = None if isinstance(report, Connected) else self._broker_fault
                    news.append(report)
        return news

    def close(self) -> None:
        self.supervisor.stop()
        self._is_on = False
