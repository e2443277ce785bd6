"""A network in memory, which can lose and delay messages, cut a kiosk off, and restart its broker."""

import random
from collections import deque

from kiosk.cluster.joining import Admission, JoinReply
from kiosk.cluster.messages import Farewell
from kiosk.cluster.network.wire import BadMessageError, decode_message, encode_message
from kiosk.cluster.transport import (
    EVERYONE,
    Connected,
    Disconnected,
    Following,
    FoundLead,
    JoinAnswered,
    Leading,
    LeadsFound,
    NetworkPlan,
    Received,
    Rejected,
)

_PORT, _AGAIN_S = 1883, 1.0


class FakeNetwork:
    """With `is_checked`, each message goes through the real encoding and the real checks."""

    def __init__(self, rng=None, *, is_checked=True):
        self.rng, self.is_checked = rng or random.Random(0), is_checked
        self.loss, self.most_delay_s = 0.0, 0.0
        self.sockets: dict[str, FakeTransport] = {}  # by address
        self.cut_off: set[str] = set()  # silently, as by a microwave oven

    def plug_in(self, address):
        """In place of whatever had that address."""
        if address in self.sockets:
            self.sockets[address].close()
        self.sockets[address] = FakeTransport(self, address)
        return self.sockets[address]


class FakeTransport:
    fault = None

    def __init__(self, network, address):
        self.address, self.plan = address, NetworkPlan()
        self.answer = None  # the kiosk's way of answering one that asks to join
        self.broker = None  # the transport of the lead to which it is connected
        self._network, self._inbox = network, deque()
        self._now_s = self._ask_s = 0.0

    @property
    def _clients(self):
        return [each for each in self._network.sockets.values() if each.broker is self and each is not self]

    def _reaches(self, other):
        return self._network.cut_off.isdisjoint((self.address, other.address))

    def follow(self, plan):
        before, self.plan = self.plan.role, plan
        if isinstance(plan.role, Leading) and isinstance(before, Leading):
            for client in self._clients:
                if plan.role.passwords.get(client.basket) != client.plan.role.request.password:
                    client.hang_up()
        elif self._password(before) != self._password(plan.role) or type(before) is not type(plan.role):
            self.hang_up()

    @staticmethod
    def _password(role):
        return role.request.password if isinstance(role, Following) else None

    def hang_up(self):
        """At a lead, it is the broker that stops."""
        for client in self._clients:
            client.broker = None
            client._inbox.append((0, Disconnected()))
        if self.broker not in (None, self):
            self.send(Farewell())
        self.broker = None
        self._inbox.append((0, Disconnected()))

    def send(self, message, to=EVERYONE):
        if self.broker is self:
            for client in self._clients:
                if to in (EVERYONE, client.basket):
                    self._carry(message, client, "")
        elif self.broker:
            self._carry(message, self.broker, self.basket)

    def _carry(self, message, receiver, sender):
        network = self._network
        if not self._reaches(receiver) or network.rng.random() < network.loss:
            return
        try:
            if network.is_checked:
                message = decode_message(encode_message(message), is_for_the_lead=bool(sender))
            news = Received(message, sender)
        except BadMessageError as error:
            news = Rejected(sender, str(error))
        receiver._inbox.append((self._now_s + network.most_delay_s * network.rng.random(), news))

    def poll(self, now_s):
        self._now_s, role, news = now_s, self.plan.role, []
        while self._inbox and self._inbox[0][0] <= now_s:
            news.append(self._inbox.popleft()[1])
        if self.broker is None and isinstance(role, Leading):
            self.broker = self
            self._inbox.append((0, Connected(_PORT)))
        elif self.broker is None and role and now_s >= self._ask_s:
            self._ask_s = now_s + _AGAIN_S
            news += self._ask(role)
        if self.plan.is_looking:
            leads = (each for each in self._network.sockets.values() if isinstance(each.plan.role, Leading))
            news.append(LeadsFound(tuple(FoundLead(e.plan.role.basket, "Yardzee", e.address) for e in leads)))
        return news

    def _ask(self, role):
        lead = self._network.sockets.get(role.address)
        reply = lead.answer(role.request) if lead and self._reaches(lead) else JoinReply(Admission.NO_ANSWER)
        if not (reply.port and lead.broker):
            return [JoinAnswered(role.address, role.request, reply)]
        self.broker, self.basket = lead, role.request.basket
        return [JoinAnswered(role.address, role.request, reply), Connected(reply.port)]

    def close(self):
        self.hang_up()
        if self._network.sockets.get(self.address) is self:
            del self._network.sockets[self.address]
