"""One connection to the broker, through paho. Its own thread reads and checks what arrives."""

import socket
import time
from collections import defaultdict
from collections.abc import Callable
from typing import Any

from paho.mqtt.client import Client, MQTTMessage
from paho.mqtt.enums import CallbackAPIVersion
from paho.mqtt.reasoncodes import ReasonCode

from kiosk.cluster.messages import Farewell, Message
from kiosk.cluster.network.wire import (
    Allowance,
    BadMessageError,
    decode_message,
    encode_message,
    topic_from,
    topic_to,
)
from kiosk.cluster.transport import EVERYONE, Connected, Disconnected, NetworkNews, Received, Rejected

_KEEP_ALIVE_S = 5  # after one and a half of these, either end gives a silent connection up
_REJECTED_GAP_S = 1.0  # between two reports about one basket, so that a flood does not fill the log


class MqttLink:
    """It is good for one connection. Once it `has_ended`, its owner makes another."""

    def __init__(
        self, basket: str, password: str, report: Callable[[NetworkNews], None], *, is_lead: bool
    ) -> None:
        self._basket, self._report, self._is_lead = basket, report, is_lead
        self._allowances: dict[str, Allowance] = defaultdict(Allowance)
        self._rejected_s: dict[str, float] = {}
        self.has_ended = False
        client = self._client = Client(CallbackAPIVersion.VERSION2, basket, reconnect_on_failure=False)
        client.username_pw_set(basket, password)
        client.connect_timeout = 2
        client.on_connect, client.on_message = self._on_connect, self._on_message
        client.on_subscribe = lambda *_: report(Connected(client.port))
        client.on_disconnect = self._on_disconnect
        if not is_lead:
            client.will_set(topic_from(basket), encode_message(Farewell()))

    def connect(self, host: str, port: int) -> None:
        """Raises OSError if nothing listens there."""
        self._client.connect(host, port, _KEEP_ALIVE_S)
        if isinstance(connection := self._client.socket(), socket.socket):
            connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)  # small messages must not wait
        self._client.loop_start()

    def send(self, message: Message, to: str) -> None:
        self._client.publish(
            topic_to(to) if self._is_lead else topic_from(self._basket), encode_message(message)
        )

    def close(self) -> None:
        """What has been sent goes out first."""
        self._client.disconnect()

    def _on_connect(
        self, client: Client, _data: Any, _flags: Any, reason: ReasonCode, _properties: Any
    ) -> None:
        topics = [topic_from("+")] if self._is_lead else [topic_to(self._basket), topic_to(EVERYONE)]
        if not reason.is_failure:
            client.subscribe([(topic, 0) for topic in topics])

    def _on_disconnect(self, *_: Any) -> None:
        self._report(Disconnected())
        self.has_ended = True

    def _on_message(self, _client: Client, _data: Any, packet: MQTTMessage) -> None:
        sender, now_s = packet.topic.rpartition("/")[2] if self._is_lead else "", time.monotonic()
        try:
            if self._is_lead and not self._allowances[sender].allows(bytes(packet.payload), now_s):
                raise BadMessageError("one of too many")
            self._report(
                Received(decode_message(bytes(packet.payload), is_for_the_lead=self._is_lead), sender)
            )
        except BadMessageError as error:
            if now_s > self._rejected_s.get(kind := f"{sender} {error}", 0) + _REJECTED_GAP_S:
                self._rejected_s[kind] = now_s
                self._report(Rejected(sender, str(error)))
