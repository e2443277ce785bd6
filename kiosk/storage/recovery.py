"""Makes sense of records that were gathered from more than one file, and says what damage has cost."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from kiosk.storage.database import DatabaseFile, FileState
from kiosk.storage.errors import NoticeCode, StoreNotice
from kiosk.storage.folder import Folder
from kiosk.storage.records import Record, StoredEvent, StoredGame, Tombstone, event_key


def damage_notices(
    just_read: Sequence[DatabaseFile],
    files: Sequence[DatabaseFile],
    records: Mapping[str, Record],
    is_migrating: bool,
) -> list[StoreNotice]:
    states = {file.state for file in files}
    if states == {FileState.MISSING} and not is_migrating:
        has_been_used = Folder(files[0].path.parent).log.exists()
        return [StoreNotice(NoticeCode.NOTHING_FOUND)] if has_been_used else []
    notices = []
    for file in just_read:
        if file.state is FileState.DAMAGED:
            notices.append(StoreNotice(NoticeCode.FILE_DAMAGED, file.path.name))
        elif file.state is FileState.MISSING and records and not is_migrating:
            notices.append(StoreNotice(NoticeCode.FILE_MISSING, file.path.name))
    if states <= {FileState.DAMAGED, FileState.MISSING} and not is_migrating:
        notices.append(StoreNotice(NoticeCode.BOTH_DAMAGED))
        notices += lost_games(list(records.values()))
    if _lost_events(list(records.values())):
        notices.append(StoreNotice(NoticeCode.GUEST_LISTS_LOST))
    return notices


def lost_games(records: Sequence[Record]) -> list[StoreNotice]:
    """Games are numbered without gaps, so every gap is a lost one."""
    numbers = {record.number for record in records if isinstance(record, StoredGame | Tombstone)}
    lost = tuple(number for number in range(1, max(numbers, default=0)) if number not in numbers)
    return [StoreNotice(NoticeCode.GAMES_LOST, games=lost)] if lost else []


def _lost_events(records: Sequence[Record]) -> list[str]:
    events = {record.id for record in records if isinstance(record, StoredEvent)}
    return sorted({record.event for record in records if isinstance(record, StoredGame)} - events)


def reconcile(records: Sequence[Record]) -> Iterator[Record]:
    """The changes after which every game has an event and a number of its own, and every event a name.

    Records clash if they were made apart: while no file could be read, or on the kiosk from which a file was
    copied. Those that come first keep what they have.
    """
    for lost in _lost_events(records):
        yield StoredEvent(id=lost, name=f"Recovered {lost[:6]}")

    events: dict[str, StoredEvent] = {}
    joined_to: dict[str, str] = {}
    for event in (record for record in records if isinstance(record, StoredEvent)):
        key = event_key(event.name)
        if key in events:
            events[key] = events[key].plus(event.actions())
            joined_to[event.id] = events[key].id
            yield from (events[key], Tombstone(id=event.id))
        else:
            events[key] = event

    taken = {record.number for record in records if isinstance(record, Tombstone)}
    has_clashed = False  # from then on every game moves, so that they stay in order
    for game in (record for record in records if isinstance(record, StoredGame)):
        has_clashed |= game.number in taken
        number = max(taken) + 1 if has_clashed else game.number
        taken.add(number)
        if number != game.number or game.event in joined_to:
            yield replace(game, number=number, event=joined_to.get(game.event, game.event))
