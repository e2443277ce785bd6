"""A basket in another kiosk's party. It plays what it is given, and plays on by itself if it is cut off."""

import math
import re
from contextlib import suppress
from dataclasses import replace

from kiosk.cluster import messages, requests
from kiosk.cluster.joining import Admission, JoinRequest, code_of, own_version
from kiosk.cluster.messages import BEAT_S, SILENCE_S
from kiosk.cluster.replica import Replica
from kiosk.cluster.role import KioskParts, Role
from kiosk.cluster.status import MemberStatus
from kiosk.cluster.transport import (
    Connected,
    Disconnected,
    Following,
    JoinAnswered,
    NetworkNews,
    Received,
    Transport,
)
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands
from kiosk.session.baskets import BasketsState
from kiosk.storage.records import Membership, Record, StoredEvent, StoredGame
from kiosk.system.atomic_write import write_safely
from kiosk.system.errors import KioskError

ANSWER_S = 5.0  # that the lead has for a request
_LOGO_AGAIN_S = 30.0
_LOGO_FILE = re.compile(r"\w{1,32}\.png")


def _as_shown(game: StoredGame | None, event: StoredEvent | None) -> object:
    """What the lead can change in the game on the screen: its names, and whether it counts."""
    return game and event and (game.players_in(event.party), event.party.is_void(game.token))


class Member(Role):
    def __init__(self, parts: KioskParts, transport: Transport) -> None:
        super().__init__(parts, transport)
        self._replica = Replica(parts.store, transport.send)
        self._admission: Admission | None = None
        self._roll_call: messages.RollCall | None = None  # None while the lead is out of reach
        self._heard_s = -math.inf
        self._presence: tuple[messages.Presence | None, float] = None, -math.inf  # the last, and when
        self._asked: dict[str, tuple[commands.Command, float]] = {}  # by the request's id, with when
        self._replies: list[messages.LeadReply] = []
        self._logo: tuple[str, float] = "", -math.inf  # the file that was last looked for, and when

    @property
    def _membership(self) -> Membership:
        assert self._store.kiosk.membership
        return self._store.kiosk.membership

    @property
    def is_alone(self) -> bool:
        return self._roll_call is None

    def network_role(self, web_port: int | None) -> Following:
        own = self._membership
        return Following(own.address, JoinRequest(self._own, own.password, own_version(), own.lead))

    def status(self) -> MemberStatus:
        own, has_the_party = self._membership, self._controller.state.has_more_baskets
        return MemberStatus(
            own.address, code_of(own.password), self._admission, has_the_party, self._replica.unsent
        )

    def note_saved(self, record: Record) -> None:
        self._replica.note_saved(record)

    def ask(self, command: commands.Command) -> None:
        """The answer comes later, as an event."""
        if self.is_alone:
            raise RuleError(Refusal.LEAD_OUT_OF_REACH)
        request = requests.as_request(command, self._store, has_pin=self._parts.settings().has_pin)
        self._asked[request.id] = command, self._now_s
        self._transport.send(request)

    def poll(self, now_s: float, news: list[NetworkNews]) -> None:
        self._now_s = now_s
        for each in news:
            self._hear(each)
        if now_s > self._heard_s + SILENCE_S:
            self._roll_call = None
        others = (
            {key: game for key, game in self._roll_call.games.items() if key != self._own}
            if self._roll_call
            else {}
        )
        self._show(BasketsState(self._own, is_member=True, is_alone=self.is_alone, others=others))
        self._tell_of_presence()
        if self._roll_call:
            self._catch_up()
            self._follow_the_leads_events(self._roll_call.erased)
            self._ask_for_the_logo()
        self._tell_of_answers()

    def _hear(self, news: NetworkNews) -> None:
        match news:
            case JoinAnswered(address, request, reply) if request.password == self._membership.password:
                self._admission = reply.admission
                if reply.admission is Admission.ADMITTED:
                    membership = replace(self._membership, address=address, lead=reply.lead)
                    self._store.put(replace(self._store.kiosk, membership=membership))
            case Connected():
                self._presence = None, -math.inf
            case Disconnected():
                self._roll_call = None
            case Received(messages.LeadReply() as reply):
                self._replies.append(reply)
            case Received(messages.LogoSent(file, png)) if file == self._logo[0] and _LOGO_FILE.fullmatch(
                file
            ):
                with suppress(KioskError):
                    write_safely(self._parts.pictures / file, png)
                self._controller.take_in()
            case Received(messages.RollCall() as call):
                self._roll_call, self._heard_s = call, self._now_s
                self._replica.hear(call)
            case Received(messages.Changes() | messages.Index() | messages.GamesSent() as message):
                self._replica.hear(message)

    def _catch_up(self) -> None:
        store = self._store
        event, game = store.open_event, store.game
        if not self._replica.poll(self._now_s):
            return
        if event and store.open_event and store.open_event.name != event.name:
            self._parts.events.follow_the_store()
        self._controller.take_in(
            reloads_game=_as_shown(game, event) != _as_shown(store.game, store.open_event)
        )

    def _follow_the_leads_events(self, erased: tuple[str, ...]) -> None:
        """A game in play is finished first, in the event in which it began."""
        archive, events = self._store.archive, self._parts.events
        leads = archive.event_by_id(self._replica.event)
        if not self._is_free or leads is None:
            return
        if self._store.kiosk.event != leads.id:
            events.reopen(leads.name)
        for event in filter(None, map(archive.event_by_id, erased)):
            if event.baskets and event.id != leads.id:
                events.erase(event.name)

    def _ask_for_the_logo(self) -> None:
        file, (last, looked_s) = self._controller.state.party.picture, self._logo
        if file and (file != last or self._now_s > looked_s + _LOGO_AGAIN_S):
            self._logo = file, self._now_s
            if not (self._parts.pictures / file).exists():
                self._transport.send(messages.LogoWanted())

    def _tell_of_presence(self) -> None:
        store, (last, told_s) = self._store, self._presence
        asked_of = self._roll_call.erased if self._roll_call and not store.kiosk.is_purge_due else ()
        erased = tuple(event for event in asked_of if not store.archive.event_by_id(event))
        is_free = self._is_free and not self.is_alone and self._replica.event == store.kiosk.event
        presence = messages.Presence(
            self._live_game, is_free, self._replica.saved, erased, self._parts.settings()
        )
        if self._now_s >= told_s + BEAT_S or not last or presence != replace(last, cursor=presence.cursor):
            self._presence = presence, self._now_s
            self._transport.send(presence)

    def _tell_of_answers(self) -> None:
        replies, self._replies = self._replies, []
        for reply in (reply for reply in replies if reply.request in self._asked):
            self._controller.tell_of_answer(self._asked.pop(reply.request)[0], requests.refusal_in(reply))
        for request, (command, asked_s) in list(self._asked.items()):
            if self._now_s > asked_s + ANSWER_S:
                del self._asked[request]
                self._controller.tell_of_answer(command, RuleError(Refusal.LEAD_DID_NOT_ANSWER))
