"""Answers questions about the stored games and events, from records that are in memory."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace
from operator import attrgetter
from pathlib import Path

from kiosk.game.history import History
from kiosk.party.state import Party
from kiosk.storage.errors import NoticeCode, StoreError, StoreFault, StoreNotice
from kiosk.storage.export import Entry
from kiosk.storage.mirror import MirroredDatabase
from kiosk.storage.records import Record, StoredEvent, StoredGame, Tombstone, event_key
from kiosk.system.errors import KioskError

About = tuple[str, str | None, str, str]


def _basket_name(event: StoredEvent, basket: str) -> str:
    """No two are alike, though the host may have given a new basket the name of one that has gone."""
    names = {each.id: each.name for each in event.baskets}
    if basket in names and list(names.values()).count(names[basket]) == 1:
        return names[basket]
    return f"{names.get(basket, 'Basket')} {basket[:6].upper()}"


class Archive:
    """Events are asked for by name and games by number, as people know them."""

    def __init__(self, records: dict[str, Record]) -> None:
        self._records = records

    @property
    def has_games(self) -> bool:
        return any(isinstance(record, StoredGame) for record in self._records.values())

    @property
    def last_number(self) -> int:
        """That of the newest game, though it may have been erased since."""
        numbered = (record for record in self._records.values() if isinstance(record, StoredGame | Tombstone))
        return max((record.number for record in numbered), default=0)

    def events(self) -> list[StoredEvent]:
        """Oldest first."""
        return [record for record in self._records.values() if isinstance(record, StoredEvent)]

    def event(self, name: str) -> StoredEvent | None:
        return next((event for event in self.events() if event_key(event.name) == event_key(name)), None)

    def event_of(self, game: StoredGame) -> StoredEvent:
        event = self._records[game.event]
        assert isinstance(event, StoredEvent)
        return event

    def game_counts(self) -> dict[str, int]:
        """Each event's name, with how many games it has. The one last played is first."""
        counts = Counter(game.event for game in reversed(self.games()))
        names = {event.id: event.name for event in reversed(self.events()) if event.name}
        return {names[event]: counts[event] for event in (*counts, *names) if event in names}

    def games(self, event: str | None = None, *, with_removed: bool = False) -> list[StoredGame]:
        """Those of one event, or of all. Oldest first."""
        games = [record for record in self._records.values() if isinstance(record, StoredGame)]
        if event is not None:
            found = self.event(event)
            games = [game for game in games if found and game.event == found.id]
        return sorted((game for game in games if with_removed or not game.is_removed), key=lambda g: g.number)

    def game(self, number: int) -> StoredGame:
        for game in self._records.values():
            if isinstance(game, StoredGame) and game.number == number:
                return game
        raise StoreError(StoreFault.NO_SUCH_GAME)

    def history(self, game: StoredGame) -> History:
        """Under today's names. Raises `StoreError` if the game cannot be played through."""
        return game.history(self.event_of(game).party)

    def about(self, game: StoredGame) -> About:
        """Its event, date, id and basket, as an export gives them."""
        event = self.event_of(game)
        return event.name, game.started or None, game.id, _basket_name(event, game.basket)

    def entry(self, game: StoredGame) -> Entry:
        return Entry(game.number, self.history(game).game, *self.about(game))

    def entries(self, event: str | None, lost: list[StoreNotice]) -> Iterator[Entry]:
        """The games of one event, or of all. One that cannot be played through is only noted in `lost`."""
        for game in self.games(event):
            try:
                yield self.entry(game)
            except StoreError:
                lost.append(StoreNotice(NoticeCode.GAMES_LOST, games=(game.number,)))

    def party(self, event: str) -> Party:
        """The event's guests, with their games. One whose token is void is left out."""
        if (found := self.event(event)) is None:
            return Party()
        if not found.baskets:
            return found.party.with_games([game.outcome for game in self.games(event)])
        party, games = found.party, self.games_in_order(found.id)
        counted = [game.outcome for game in games if not (game.is_removed or party.is_void(game.token))]
        return replace(party, spent=frozenset(game.token for game in games)).with_games(counted)

    def games_in_order(self, event_id: str) -> list[StoredGame]:
        """All of a shared event's, in the order that every basket agrees on."""
        games = (game for game in self._records.values() if isinstance(game, StoredGame))
        return sorted((game for game in games if game.event == event_id), key=attrgetter("position"))

    def last_position(self, event_id: str) -> int:
        games = (game for game in self._records.values() if isinstance(game, StoredGame))
        return max((game.position for game in games if game.event == event_id), default=0)

    def has(self, record_id: str) -> bool:
        """A save that the disk refused leaves a tombstone, which stands in nobody's way."""
        return record_id in self._records and not isinstance(self._records[record_id], Tombstone)

    def event_by_id(self, event_id: str) -> StoredEvent | None:
        record = self._records.get(event_id)
        return record if isinstance(record, StoredEvent) else None

    def game_by_id(self, game_id: str) -> StoredGame | None:
        record = self._records.get(game_id)
        return record if isinstance(record, StoredGame) else None

    def hints_of(self, person: str) -> str | None:
        """The level of hints with which someone last played."""
        for game in reversed(self._records.values()):
            for seat in game.seats if isinstance(game, StoredGame) else ():
                if seat.person == person:
                    return seat.hints
        return None


def read_archive(path: Path) -> tuple[Archive, list[StoreNotice]]:
    """Everything that a data folder holds, and what is wrong with its files.

    Nothing is changed, so it is safe beside a running kiosk. Raises `KioskError` if a file is of a newer
    format, or if none can be read.
    """
    database = MirroredDatabase(path)
    database.read()
    for file in database.files:
        if file.fault and (file.fault.code is StoreFault.NEWER_FORMAT or not database.records):
            raise KioskError(f"{file.path}: {file.fault}") from file.fault
    return Archive(database.records), database.notices + database.fault_notices()
