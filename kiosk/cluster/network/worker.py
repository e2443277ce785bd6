"""The network's process. It follows the kiosk's plan, and reports what it hears."""

import http.client
import os
import socket
import subprocess
import threading
import time
from collections.abc import Callable
from contextlib import closing, suppress
from itertools import count
from multiprocessing.connection import Connection

from kiosk.cluster.joining import ROUTE, Admission, JoinReply, JoinRequest
from kiosk.cluster.network.broker import Broker
from kiosk.cluster.network.discovery import Beacon, LeadFinder, own_addresses
from kiosk.cluster.network.mqtt import MqttLink
from kiosk.cluster.network.orders import BrokerFault, FromNetwork, ToNetwork
from kiosk.cluster.transport import Following, JoinAnswered, Leading, LeadsFound, NetworkPlan
from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.storage.codec import adapter
from kiosk.system.errors import KioskError
from kiosk.system.supervisor import HEARTBEAT_S, Heartbeat

_TICK_S = 0.2
_AGAIN_S = 1.0  # between tries to join, or to start the broker
_ASK_TIMEOUT_S = 4.0
_MAX_REPLY_BYTES = 1000
_LOOK_AFTER = 3  # tries with no answer, after which the lead may have another address
_NEW_ADDRESS_S = 5.0  # between looks at this machine's own, as a router may come up after the kiosk

Report = Callable[[FromNetwork], None]


def _interface() -> str:
    """The one address to use, or empty for all."""
    return os.environ.get("YARDZEE_BASKETS_ADDRESS", "")


def ask_to_join(address: str, request: JoinRequest) -> tuple[str, JoinReply]:
    """The lead's IP address, and its answer."""
    host, _, port = address.rpartition(":")
    try:
        ip = socket.gethostbyname(host)  # the lead answers only to an address or a local name
        with closing(http.client.HTTPConnection(ip, int(port), timeout=_ASK_TIMEOUT_S)) as connection:
            body = adapter(JoinRequest).dump_json(request)
            connection.request("POST", ROUTE, body, {"Content-Type": "application/json"})
            response = connection.getresponse()
            if response.status == 405:  # as a Yardzee from before there were baskets answers
                return ip, JoinReply(Admission.MISFIT)
            return ip, adapter(JoinReply).validate_json(response.read(_MAX_REPLY_BYTES))
    except (OSError, ValueError, http.client.HTTPException):
        return "", JoinReply(Admission.NO_ANSWER)


class _LeadSide:
    """Keeps the broker running, the lead connected to it, and the beacon lit."""

    def __init__(self, role: Leading, report: Report) -> None:
        self.role, self._report = role, report
        self.link: MqttLink | None = None
        self._broker: Broker | None = None
        self._allowed = role.passwords
        self._start_s, self._closed = 0.0, threading.Event()
        threading.Thread(target=self._announce, daemon=True).start()

    def fits(self, role: object) -> bool:
        return isinstance(role, Leading) and role.basket == self.role.basket

    def tick(self) -> None:
        role, broker = self.role, self._broker
        try:
            if broker is None or broker.has_ended:
                self._start_the_broker()
            elif self.link is None or self.link.has_ended:
                link = MqttLink(role.basket, role.passwords[role.basket], self._report, is_lead=True)
                with suppress(OSError):  # it is not listening yet
                    link.connect(_interface() or "127.0.0.1", broker.port)
                    self.link = link
            elif role.passwords != self._allowed:
                broker.allow(role.passwords)
                self._allowed = role.passwords
        except KioskError as error:
            self._report(BrokerFault(error.args[0]))
        except (OSError, subprocess.CalledProcessError):
            self._report(BrokerFault(Sentence(later("Mosquitto has stopped. The kiosk keeps trying."))))

    def _start_the_broker(self) -> None:
        if self._broker:
            self._broker.stop()
            self._broker = None
            raise ChildProcessError
        if time.monotonic() >= self._start_s:
            self._start_s, self._allowed = time.monotonic() + _AGAIN_S, self.role.passwords
            self._broker = Broker(self.role.basket, self._allowed, _interface())

    def _announce(self) -> None:
        beacon, announced = None, None
        while not self._closed.wait(_NEW_ADDRESS_S if beacon else _TICK_S):
            port, addresses = self.role.web_port, own_addresses(_interface())
            if port and addresses and (port, addresses) != announced:
                if beacon:
                    beacon.close()
                with suppress(OSError):  # a typed address works without it
                    beacon, announced = Beacon(self.role.basket, port, _interface()), (port, addresses)
        if beacon:
            beacon.close()

    def close(self) -> None:
        self._closed.set()
        if self._broker:
            self._broker.stop()


class _MemberSide:
    """Asks to join, and connects, for as long as it has no connection. Its thread does the waiting."""

    def __init__(self, role: Following, report: Report) -> None:
        self.role, self._report = role, report
        self.link: MqttLink | None = None
        self._closed = threading.Event()
        self._thread = threading.Thread(target=self._keep_connected, daemon=True)
        self._thread.start()

    def fits(self, role: object) -> bool:
        return isinstance(role, Following) and role.request.password == self.role.request.password

    def tick(self) -> None:
        if not self._thread.is_alive():
            raise SystemExit  # and the kiosk starts this process again

    def _keep_connected(self) -> None:
        while not self._closed.is_set():
            if self.link is None or self.link.has_ended:
                self._connect()
            self._closed.wait(_TICK_S)
        if self.link:
            self.link.close()

    def _connect(self) -> None:
        finder: LeadFinder | None = None
        for tries in count(1):
            role = self.role
            moved = (
                [lead.address for lead in finder.leads if lead.basket == role.request.lead] if finder else []
            )
            addresses = [role.address, *moved]
            if self._try(addresses[tries % len(addresses)], role.request) or self._closed.wait(_AGAIN_S):
                break
            if tries % _LOOK_AFTER == 0 and role.request.lead and not moved:
                if finder:
                    finder.close()  # it knows only the networks that there were when it began
                with suppress(OSError):
                    finder = LeadFinder(_interface())
        if finder:
            finder.close()

    def _try(self, address: str, request: JoinRequest) -> bool:
        ip, reply = ask_to_join(address, request)
        self._report(JoinAnswered(address, request, reply))
        if reply.admission is not Admission.ADMITTED or not 0 < reply.port < 1 << 16:
            return False
        link = MqttLink(request.basket, request.password, self._report, is_lead=False)
        try:
            link.connect(ip, reply.port)
        except OSError:
            return False
        self.link = link
        return True

    def close(self) -> None:
        self._closed.set()


class NetworkWorker:
    def __init__(self, pipe: "Connection[FromNetwork, ToNetwork]") -> None:
        self._pipe, self._lock = pipe, threading.Lock()
        self._side: _LeadSide | _MemberSide | None = None
        self._finder: LeadFinder | None = None
        self._found = LeadsFound(())

    def run(self) -> None:
        beat_s = 0.0
        while True:
            if self._pipe.poll(_TICK_S):
                self._obey(self._pipe.recv())
            if self._side:
                self._side.tick()
            if self._finder and self._finder.leads != self._found.leads:
                self._found = LeadsFound(self._finder.leads)
                self._report(self._found)
            if time.monotonic() >= beat_s:
                beat_s = time.monotonic() + HEARTBEAT_S
                self._report(Heartbeat())

    def _report(self, news: FromNetwork) -> None:
        with self._lock, suppress(OSError):  # the kiosk has ended, and this process is about to
            self._pipe.send(news)

    def _obey(self, order: ToNetwork) -> None:
        if isinstance(order, NetworkPlan):
            self._take_role(order.role)
            self._look(order.is_looking)
        elif self._side and self._side.link:
            self._side.link.send(order.message, order.to)

    def _take_role(self, role: Leading | Following | None) -> None:
        if self._side and self._side.fits(role):
            self._side.role = role  # type: ignore[assignment]
            return
        if self._side:
            self._side.close()
        if isinstance(role, Leading):
            self._side = _LeadSide(role, self._report)
        else:
            self._side = _MemberSide(role, self._report) if role else None

    def _look(self, is_looking: bool) -> None:
        if self._finder and not is_looking:
            self._finder.close()
            self._finder, self._found = None, LeadsFound(())
        elif is_looking and self._finder is None:
            with suppress(OSError):  # there is no network
                self._finder = LeadFinder(_interface())
