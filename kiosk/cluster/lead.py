"""The kiosk that leads: it takes the baskets' games, gives out heats, and sends all that it saves to all."""

import math
from collections import deque
from contextlib import suppress
from dataclasses import dataclass

from kiosk.cluster import messages, requests
from kiosk.cluster.commands import LeadCommand
from kiosk.cluster.dispatch import changes_to_tokens, games_to_give
from kiosk.cluster.joining import Admission, JoinReply, JoinRequest, own_version
from kiosk.cluster.messages import BEAT_S, MAX_EARLIER, MAX_SENT, SILENCE_S, Cursor
from kiosk.cluster.outbox import Outbox
from kiosk.cluster.role import KioskParts, Role
from kiosk.cluster.roster import Roster
from kiosk.cluster.status import LeadStatus
from kiosk.cluster.transport import Connected, Disconnected, Leading, NetworkNews, Received, Transport
from kiosk.party.draw import Draw
from kiosk.refusals import RuleError
from kiosk.session.baskets import BasketsState
from kiosk.storage import sharing
from kiosk.storage.errors import StoreError
from kiosk.storage.records import Record, Stamp, StoredEvent, StoredGame, new_id

_REQUESTS_REMEMBERED = 64
_ROLL_CALL_GAP_S = 0.2  # at least, however busy the baskets are


@dataclass(frozen=True)
class _Contact:
    presence: messages.Presence
    heard_s: float


class Lead(Role):
    def __init__(self, parts: KioskParts, transport: Transport) -> None:
        super().__init__(parts, transport)
        self._roster, self._outbox = Roster(parts.store), Outbox()
        self._cursor = Cursor(new_id(), 0)
        self._event_sent: StoredEvent | None = None
        self._contacts: dict[str, _Contact] = {}
        self._saved_at: dict[str, Cursor | None] = {}  # by basket, within reach or not
        self._requests: deque[str] = deque(maxlen=_REQUESTS_REMEMBERED)
        self._last_call: object = None  # what the last roll call told, and when
        self._called_s = -math.inf
        self._broker_port = 0
        self._draw_checked: Draw | None = None  # against which the tokens were last checked

    def network_role(self, web_port: int | None) -> Leading:
        return Leading(self._own, self._roster.passwords, web_port)

    def status(self) -> LeadStatus:
        roster, others = self._roster, {basket.id for basket in self._roster.baskets} - {self._own}
        in_step = {basket for basket, cursor in self._saved_at.items() if cursor == self._cursor}
        own = self._parts.settings()
        theirs = {basket: each.presence.settings for basket, each in self._contacts.items()}.items()
        return LeadStatus(
            roster.baskets,
            roster.applicants(self._now_s),
            frozenset(others - roster.passwords.keys()),
            frozenset(others - in_step),
            frozenset(basket for basket, each in theirs if own.has_pin and not each.has_pin),
            frozenset(basket for basket, each in theirs if own.rules != each.rules),
            frozenset(basket for basket, each in theirs if own.first_names and not each.first_names),
        )

    def handle(self, command: LeadCommand) -> None:
        self._roster.handle(command)
        self._share_the_event()

    def answer(self, request: JoinRequest) -> JoinReply:
        admission = self._roster.answer(request, self._now_s)
        if admission is Admission.ADMITTED:
            return JoinReply(admission, own_version(), self._own, self._broker_port)
        return JoinReply(admission, own_version())

    def note_saved(self, record: Record) -> None:
        if isinstance(record, StoredGame) and record.event == self._store.kiosk.event:
            self._outbox.note(record, self._now_s, may_wait=not record.is_copy)

    def poll(self, now_s: float, news: list[NetworkNews]) -> None:
        """A lead that cannot save says nothing, as a restart would take back whatever it had said."""
        self._now_s, received = now_s, []
        for each in news:
            if isinstance(each, Connected | Disconnected):
                self._broker_port = each.port if isinstance(each, Connected) else 0
            elif isinstance(each, Received) and each.sender in self._roster.passwords:
                received.append(each)
        if self._store.is_saving:
            self._share_the_event()
            self._check_tokens()  # before a result can spend one that the host's last tap has outdated
            self._hear(received)
        self._contacts = {
            basket: each
            for basket, each in self._contacts.items()
            if now_s < each.heard_s + SILENCE_S and basket in self._controller.state.party.baskets
        }
        self._show(
            BasketsState(self._own, others={key: each.presence.game for key, each in self._contacts.items()})
        )
        if self._store.is_saving:
            self._check_tokens()
            self._give_out_games()
            self._send_changes()
            self._call_the_roll()

    def _share_the_event(self) -> None:
        """The baskets follow the lead from one event to the next."""
        if tuple(self._controller.state.party.baskets.values()) != self._roster.baskets:
            sharing.share_with(self._store, self._roster.baskets)
            self._controller.take_in()

    # What the baskets say

    def _hear(self, received: list[Received]) -> None:
        """Games come first, and in one transaction, as a request may be about one of them."""
        offers = [
            (each.sender, each.message.game)
            for each in received
            if isinstance(each.message, messages.GameOffered)
        ]
        if offers:
            self._take_games(offers)
        for each in received:
            match each.message:
                case messages.Presence() as presence:
                    self._contacts[each.sender] = _Contact(presence, self._now_s)
                    self._saved_at[each.sender] = presence.cursor
                    if presence.erased:
                        self._roster.note_erased(each.sender, presence.erased)
                case messages.Farewell(is_for_good):
                    self._contacts.pop(each.sender, None)
                    if is_for_good:
                        self._roster.revoke(each.sender)
                case messages.IndexWanted(earlier, stand_ins):
                    self._take_removals(each.sender, stand_ins)
                    self._send_index(each.sender, earlier[:MAX_EARLIER])
                case messages.GamesWanted(ids):
                    self._send_games(each.sender, ids[:MAX_SENT])
                case messages.LogoWanted():
                    self._send_logo(each.sender)
                case messages.LeadRequest() as request if request.id not in self._requests:
                    self._carry_out(each.sender, request)

    def _take_games(self, offered: list[tuple[str, StoredGame]]) -> None:
        archive, allowed = self._store.archive, []
        for sender, game in offered:
            if sharing.may_write(sender, game, self._store):
                allowed.append((sender, game, archive.game_by_id(game.id)))
            else:
                self._parts.log(sender, "a game that is not its own, or of no shared event")
        sharing.take_offered(self._store, [game for _sender, game, _held in allowed])
        if any(
            sharing.shows_differently(held, archive.game_by_id(game.id)) for _sender, game, held in allowed
        ):
            self._controller.take_in()
        for sender, game, held in allowed:
            if archive.game_by_id(game.id) is held or game.event != self._store.kiosk.event:
                self._send_games(sender, (game.id,))  # it is not among the changes, and must be confirmed

    def _take_removals(self, sender: str, stand_ins: dict[str, tuple[tuple[str, str], ...]]) -> None:
        for event in filter(None, (self._shared_with(sender, each) for each in stand_ins)):
            if sharing.take_removals(self._store, event, stand_ins[event.id]):
                self._controller.take_in(reloads_game=True)

    def _carry_out(self, sender: str, request: messages.LeadRequest) -> None:
        self._requests.append(request.id)
        refusal: Exception | None = None
        try:
            command = requests.as_command(request, self._store)
            if self._parts.settings().has_pin and not request.has_pin:
                requests.check_is_a_guests(command, self._controller.state)
            self._controller.send(command)
        except (RuleError, StoreError) as error:
            refusal = error
        except (ValueError, LookupError, StopIteration) as error:  # it may name a player that the game lacks
            self._parts.log(sender, "a request that makes no sense, or is out of date")
            refusal = error
        self._check_tokens()
        self._send_changes()
        self._transport.send(requests.as_reply(request, refusal), sender)

    # What the lead says. Its changes always go first, so that no answer runs ahead of them.

    def _check_tokens(self) -> None:
        state = self._controller.state
        if state.draw and state.draw is not self._draw_checked:
            if changes := changes_to_tokens(state.party, state.draw):
                self._store.put(self._open_event.plus(changes))
                self._controller.take_in()
            self._draw_checked = state.draw

    def _give_out_games(self) -> None:
        state = self._controller.state
        if (draw := state.live_draw) is None or not state.has_more_baskets:
            return
        is_free = {basket: each.presence.is_free for basket, each in self._contacts.items()}
        if given := games_to_give(state.party, draw, is_free | {self._own: self._is_free}, new_id):
            self._store.put(self._open_event.plus(given))
            self._controller.take_in()

    @property
    def _open_event(self) -> StoredEvent:
        assert self._store.open_event
        return self._store.open_event

    def _send_changes(self) -> None:
        event, last, due = self._open_event, self._event_sent, self._outbox.take_due(self._now_s)
        if event is last and not due:
            return
        self._event_sent, self._cursor = event, self._cursor._replace(changes=self._cursor.changes + 1)
        if last is None or last.id != event.id or len(due) > MAX_SENT:
            self._last_call = None  # the next roll call shows a gap, and each basket asks for the index
            return
        games = tuple(map(sharing.game_to_send, filter(None, map(self._store.archive.game_by_id, due))))
        changed = None if event is last else sharing.event_to_send(event)
        self._transport.send(messages.Changes(self._cursor, changed, games))

    def _call_the_roll(self) -> None:
        games = {self._own: self._live_game} | self._controller.state.baskets.others
        call = games, self._roster.erased_events
        if self._now_s >= self._called_s + (BEAT_S if call == self._last_call else _ROLL_CALL_GAP_S):
            self._last_call, self._called_s = call, self._now_s
            self._transport.send(messages.RollCall(self._cursor, *call))

    def _shared_with(self, basket: str, event: str) -> StoredEvent | None:
        return sharing.event_led_for(self._store, basket, event)

    def _stamps(self, event: StoredEvent) -> dict[str, Stamp]:
        return {game.id: game.stamp for game in self._store.archive.games_in_order(event.id)}

    def _send_index(self, basket: str, earlier: tuple[str, ...]) -> None:
        self._send_changes()
        event = self._open_event
        others = list(filter(None, (self._shared_with(basket, each) for each in earlier if each != event.id)))
        index = messages.Index(
            self._cursor,
            sharing.event_to_send(event),
            self._stamps(event),
            tuple(map(sharing.event_to_send, others)),
            {other.id: self._stamps(other) for other in others if other.lost_leads},
        )
        self._transport.send(index, basket)

    def _send_games(self, basket: str, ids: tuple[str, ...]) -> None:
        self._send_changes()
        games = (game for game in map(self._store.archive.game_by_id, ids) if game)
        allowed = tuple(sharing.game_to_send(game) for game in games if self._shared_with(basket, game.event))
        self._transport.send(messages.GamesSent(self._cursor, allowed), basket)

    def _send_logo(self, basket: str) -> None:
        file = self._controller.state.party.picture
        with suppress(OSError):
            self._transport.send(messages.LogoSent(file, (self._parts.pictures / file).read_bytes()), basket)
