"""Keeps a basket's copy of the party in step with the lead's, and sends the lead its own games.

What the lead sends is gathered until nothing is missing, and then saved in one transaction. So the store only
ever holds the party as the lead had it at one moment, and no draw is worked out from half the results.
"""

import math
from collections.abc import Callable
from itertools import islice

from kiosk.cluster import messages
from kiosk.cluster.messages import MAX_EARLIER, MAX_SENT, RETRY_S, Cursor
from kiosk.cluster.outbox import Outbox
from kiosk.storage import sharing
from kiosk.storage.records import Record, Stamp, StoredEvent, StoredGame
from kiosk.storage.store import Store

_OFFERS, _OFFER_GAP_S = 3, 0.1  # at a time, which keeps a long backlog within the lead's limit


class Replica:
    def __init__(self, store: Store, send: Callable[[messages.ToLead], None]) -> None:
        self._store, self._send, self._outbox = store, send, Outbox()
        self.event = ""  # the id of the lead's open event, as last saved
        self.saved: Cursor | None = None
        self._cursor: Cursor | None = None  # None until the index comes, and after any gap
        self._index_event = ""
        self._events: dict[str, StoredEvent] = {}  # these two are gathered, and not yet saved
        self._games: dict[str, StoredGame] = {}
        self._wanted: dict[str, None] = {}  # ids of games, in order
        self._ask_s = self._offer_s = self._now_s = -math.inf

    @property
    def unsent(self) -> int:
        return len(self._outbox)

    def note_saved(self, record: Record) -> None:
        if isinstance(record, StoredGame) and not record.is_confirmed:
            self._outbox.note(record, self._now_s)

    def hear(
        self, message: messages.RollCall | messages.Changes | messages.Index | messages.GamesSent
    ) -> None:
        if isinstance(message, messages.Index):
            self._compare(message)
            return
        if self._cursor is None:
            return
        run, changes = self._cursor
        if message.cursor != (run, changes + isinstance(message, messages.Changes)):
            self._cursor, self._ask_s = None, -math.inf
            return
        self._cursor = message.cursor
        if isinstance(message, messages.Changes) and message.event:
            self._events[message.event.id] = message.event
        if isinstance(message, messages.GamesSent):
            self._ask_s = -math.inf
        for game in () if isinstance(message, messages.RollCall) else message.games:
            self._games[game.id] = game
            self._wanted.pop(game.id, None)

    def _compare(self, index: messages.Index) -> None:
        """Find what each side lacks."""
        self._cursor, self._ask_s, self._index_event = index.cursor, -math.inf, index.event.id
        archive = self._store.archive
        earlier = [each for each in index.earlier if sharing.supersedes(each, archive.event_by_id(each.id))]
        self._events, self._games = {event.id: event for event in (*earlier, index.event)}, {}
        self._wanted, self._outbox = {}, Outbox()
        self._compare_games(index.event, index.stamps)
        for event in earlier:
            if event.id in index.earlier_stamps:
                self._compare_games(event, index.earlier_stamps[event.id])
                continue
            for game in archive.games_in_order(event.id):
                if not game.is_confirmed:
                    self._outbox.add(game.id)

    def _compare_games(self, event: StoredEvent, stamps: dict[str, Stamp]) -> None:
        held = {game.id: game for game in self._store.archive.games_in_order(event.id)}
        self._wanted |= {key: None for key, stamp in stamps.items() if not _is_same(held.get(key), stamp)}
        writers = self._store.kiosk.basket, *event.lost_leads
        for game in held.values():
            stamp = stamps.get(game.id)
            if game.basket in writers and (stamp is None or game.version > stamp.version):
                self._outbox.add(game.id)

    def poll(self, now_s: float) -> bool:
        """Call it while the lead is within reach. True if the store now has something new to show."""
        self._now_s = now_s
        if now_s >= self._ask_s and (self._cursor is None or self._wanted):
            self._ask_s = now_s + RETRY_S
            self._send(self._question())
        if self._cursor is None or self._wanted:
            return False
        has_news = bool(self._events or self._games) and self._save()
        self.event, self.saved = self._index_event, self._cursor
        if self._store.is_saving and now_s >= self._offer_s:
            self._offer()
        return has_news

    def _question(self) -> messages.ToLead:
        if self._cursor:
            return messages.GamesWanted(tuple(islice(self._wanted, MAX_SENT)))
        shared = [event for event in self._store.archive.events() if event.baskets][-MAX_EARLIER:]
        # Its own lead's are not sent back, as the host may have undone a removal there.
        lead = membership.lead if (membership := self._store.kiosk.membership) else ""
        stand_ins = {
            event.id: event.stand_ins for event in shared if event.stand_ins and event.writer != lead
        }
        return messages.IndexWanted(tuple(event.id for event in shared), stand_ins)

    def _save(self) -> bool:
        archive = self._store.archive
        games = [
            game
            for game in self._games.values()
            if game.event in self._events or archive.event_by_id(game.event)
        ]
        before = {game.id: archive.game_by_id(game.id) for game in games}
        sharing.take_from_lead(self._store, list(self._events.values()), games)
        has_news = bool(self._events) or any(
            sharing.shows_differently(before[key], archive.game_by_id(key)) for key in before
        )
        for game in games:
            if (held := archive.game_by_id(game.id)) and held.version <= game.version:
                self._outbox.discard(game.id)
        self._events, self._games = {}, {}
        return has_news

    def _offer(self) -> None:
        """Each stays in the outbox until the lead has sent it back."""
        for game in filter(
            None, map(self._store.archive.game_by_id, self._outbox.take_due(self._now_s, _OFFERS))
        ):
            self._offer_s = self._now_s + _OFFER_GAP_S
            self._send(messages.GameOffered(sharing.game_to_send(game)))
            self._outbox.add(game.id, self._now_s + RETRY_S)


def _is_same(game: StoredGame | None, stamp: Stamp) -> bool:
    return game is not None and game.is_confirmed and game.stamp == stamp
