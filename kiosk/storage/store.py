"""The one writer of games and events. Each method is one transaction, which is saved before it returns."""

from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path

from kiosk.game.actions import Action, Player, Started
from kiosk.game.history import History
from kiosk.game.kinds import new_game
from kiosk.game.state import Game
from kiosk.party import actions as party_actions
from kiosk.party.pace import Timing
from kiosk.storage.archive import About, Archive
from kiosk.storage.database import FileState
from kiosk.storage.errors import NoticeCode, StoreError, StoreNotice
from kiosk.storage.mirror import MirroredDatabase
from kiosk.storage.name_removal import NameRemover, ids_marked, with_lapsed_ids
from kiosk.storage.records import Erasure, KioskState, Record, StoredEvent, StoredGame, Tombstone, new_id

REPAIR_EVERY_S = 10.0


def _as_others_see(game: StoredGame) -> object:
    return game.stream, game.is_in_play, game.was_put_by and game.is_put_away, game.is_removed


def _sealed(game: StoredGame) -> StoredGame:
    """A game has one writer, so the lead takes over another basket's before it changes it."""
    return replace(game, is_sealed=True, is_put_away=True) if game.is_copy else game


class Store:
    """A save that the disk refuses raises `StoreError`, and changes nothing. `path` is None for no disk."""

    def __init__(self, path: Path | None) -> None:
        self.is_saving = True  # False while play goes on in memory, for the disk to catch up with later
        self.on_saved: Callable[[Record], None] = lambda record: None
        self._database = MirroredDatabase(path)
        self._on_screen: str | None = None  # the id of a game
        self._lasting: list[StoreNotice] = []  # faults that have been told, and are not told again
        self._repair_at_s: float | None = None
        self._has_read_late = False
        # For Undo, by the id that stands in for a removed guest. It is never saved, as it has their name.
        self._before_removal: dict[str, list[party_actions.Action]] = {}
        self._repair(is_start=True)

    @property
    def archive(self) -> Archive:
        return Archive(self._database.records)

    @property
    def has_been_used(self) -> bool:
        """Whether it has games or guests, or may have, as a file could not be read to find out."""
        is_unread = any(file.state is FileState.UNREAD for file in self._database.files)
        return is_unread or self.archive.has_games or any(event.stream for event in self.archive.events())

    def take_notices(self) -> list[StoreNotice]:
        """What the host has not yet been told."""
        notices, self._database.notices = self._database.notices, []
        return notices

    def add_notice(self, notice: StoreNotice) -> None:
        self._database.notices.append(notice)

    # The game on the screen

    @property
    def game(self) -> StoredGame | None:
        """The game that is in play, or is over and has not been put away."""
        game = self.archive.game_by_id(self._on_screen or "")
        return game if game and not (game.is_put_away or game.is_copy) else None

    @property
    def game_number(self) -> int | None:
        return self.game.number if self.game else None

    @property
    def about(self) -> About | tuple[()]:
        """What an export says of that game beside its cards."""
        return self.archive.about(self.game) if self.game else ()

    def resume(self) -> History | None:
        """That game, played through from its actions."""
        if (game := self.game) is None:
            return None
        try:
            return self.archive.history(game)
        except StoreError:
            self._database.notices.append(StoreNotice(NoticeCode.GAMES_LOST, games=(game.number,)))
            self._save(replace(game, is_put_away=True), must_save=False)
            return None

    def players(self) -> tuple[Player, ...]:
        """Its players, as `resume` would name them."""
        return self.game.players_in(self.archive.event_of(self.game).party) if self.game else ()

    def start(self, started: Started, event: str, notes: str = "", token: str = "") -> None:
        """Begin a new game, which takes the next number. `token` is that with which the lead gave it."""
        stored_event, kiosk = self._event(event), self.kiosk
        game = StoredGame(
            number=self.archive.last_number + 1,
            event=stored_event.id,
            basket=kiosk.basket,
            started=datetime.now(UTC).isoformat(timespec="seconds"),
            notes=notes,
            token=token,
            order=self.archive.last_position(stored_event.id) + 1 if stored_event.baskets else 0,
            known_stand_ins=tuple(dict.fromkeys(stand_in for _mark, stand_in in stored_event.stand_ins)),
        )
        game = game.plus([started]).summarising(new_game(started), self.archive.hints_of)
        self._save(stored_event, kiosk, *self._put_away(), game, is_milestone=False)
        self._on_screen = game.id

    def append(self, actions: Sequence[Action], game: Game, notes: str | None = None) -> None:
        """Save actions and the follower's notes together. `game` is the state that the actions lead to."""
        stored = self.game
        assert stored, "no game has started"
        stored = stored if notes is None else replace(stored, notes=notes)
        if actions:
            stored = stored.plus(actions).summarising(game, self.archive.hints_of)
        self._save(stored, is_milestone=game.over)

    def set_hints(self, player: int, hints: str) -> None:
        if game := self.game:
            seats = (
                replace(seat, hints=str(hints)) if seat.player == player else seat for seat in game.seats
            )
            self._save(replace(game, seats=tuple(seats)), is_milestone=False)

    def put_away(self) -> None:
        """The game has been seen to its end, and is not shown again at the next start."""
        self._save(*self._put_away(), is_milestone=False)

    def _put_away(self) -> list[StoredGame]:
        return [replace(self.game, is_put_away=True, was_put_by=False, notes="")] if self.game else []

    def put_by(self, last_actions: Sequence[Action]) -> None:
        """The game in play leaves the screen, and can be taken up again."""
        self._save(*(replace(game.plus(last_actions), was_put_by=True) for game in self._put_away()))

    def take_up(self, number: int) -> None:
        game = replace(self.archive.game(number), is_put_away=False)
        self._save(*self._put_away(), game)
        self._on_screen = game.id

    # Any game

    def amend(self, number: int, action: Action, game: Game) -> None:
        stored = _sealed(self.archive.game(number))
        self._save(stored.plus([action]).summarising(game, self.archive.hints_of))

    def remove_game(self, number: int) -> None:
        """Hide a game from every result, and take it off the screen."""
        self._save(replace(_sealed(self.archive.game(number)), is_removed=True, is_put_away=True, notes=""))

    # Events and their guests

    @property
    def kiosk(self) -> KioskState:
        record = self._database.records.get(KioskState.id)
        return record if isinstance(record, KioskState) else KioskState(basket=new_id())

    @property
    def open_event(self) -> StoredEvent | None:
        record = self._database.records.get(self.kiosk.event)
        return record if isinstance(record, StoredEvent) else None

    def open(self, name: str, first_steps: Sequence[party_actions.Action] = ()) -> None:
        """Put the game away, and make an event the open one. If none has that name, it is a new one."""
        event = self._event(name).plus(first_steps) if first_steps else self._event(name)
        self._save(*self._put_away(), *self._closing(event), event, self._opening(event))

    def open_at_start(self, name: str) -> None:
        """Like `open`, but a game in play goes on, and it is never refused."""
        event = self._event(name)
        self._save(*self._closing(event), event, self._opening(event), must_save=False)

    def rename_event(self, name: str, new_name: str) -> None:
        """Rename the open event."""
        event = replace(self._event(name), name=new_name)
        self._save(event, self._opening(event))

    def _closing(self, following: StoredEvent) -> list[StoredEvent]:
        """An event's pairings end when another is opened."""
        event = self.open_event
        return [replace(event, host_phones=())] if event and event.id != following.id else []

    def set_host_phones(self, phones: Sequence[str]) -> None:
        if event := self.open_event:
            self._save(replace(event, host_phones=tuple(phones)))

    def note_timing(self, event: str, timing: Timing) -> None:
        self._save(replace(self._event(event), timing=timing), must_save=False, is_milestone=False)

    def _opening(self, event: StoredEvent) -> KioskState:
        names = tuple(dict.fromkeys((*self.kiosk.event_settings, event.name)))
        return replace(self.kiosk, event=event.id, event_settings=names)

    def note_event_setting(self, name: str) -> None:
        """The settings file is known to name this event."""
        self._save(replace(self.kiosk, event_settings=(name,)), must_save=False)

    def erase_event(self, name: str) -> None:
        """Leave nothing of it but the numbers of its games."""
        games = self.archive.games(name, with_removed=True)
        tombstones = [Tombstone(id=game.id, number=game.number) for game in games]
        event, kiosk = self._event(name), replace(self.kiosk, is_purge_due=True)
        others = tuple(basket for basket in event.baskets if basket.id != kiosk.basket)
        if others and kiosk.accounts:  # it leads, or last did, though another may have led this event
            kiosk = replace(kiosk, erasures=(*kiosk.erasures, Erasure(event.id, others)))
        self._save(Tombstone(id=event.id), *tombstones, kiosk)
        self._repair()

    def append_to_party(self, event: str, action: party_actions.Action) -> None:
        self._save(self._event(event).plus([action]))

    def remove_name(self, event: str, ids: Collection[str]) -> None:
        """Take someone out of an event's party and games, and then out of the bytes of every file."""
        stored = self._event(event)
        remover = NameRemover(stored, with_lapsed_ids(stored, self.archive.party(event), ids))
        games = [game for game in map(remover.game, self.archive.games(event, with_removed=True)) if game]
        without = remover.event(stored).plus([party_actions.Removed(remover.new_id)])
        self._save(without, *games, replace(self.kiosk, is_purge_due=True))
        if not games and not stored.party.guests.keys().isdisjoint(ids):
            self._before_removal[remover.new_id] = stored.actions()
        self._repair()

    def repeat_removal(self, event: str, stand_in: str, marks: Collection[str]) -> None:
        """Remove whoever an earlier lead removed. Only hashes of their ids are known."""
        stored, games = self._event(event), self.archive.games(event, with_removed=True)
        remover = NameRemover(stored, ids := ids_marked(stored, games, marks), stand_in)
        without = remover.event(stored).plus([party_actions.Removed(stand_in)]) if ids else stored
        without = replace(without, stand_ins=(*stored.stand_ins, *((mark, stand_in) for mark in marks)))
        self._save(without, *filter(None, map(remover.game, games)), replace(self.kiosk, is_purge_due=True))
        self._repair()

    def restore_name(self, event: str, stand_in: str) -> party_actions.Named | None:
        """Undo the party's last step, a removal. None if they were in a game, or after a restart."""
        if (before := self._before_removal.get(stand_in)) is None:
            return None
        stored = self._event(event)
        since = stored.actions()[len(before) + 1 :]  # sign-ups, and steps that have been undone
        stand_ins = tuple(pair for pair in stored.stand_ins if pair[1] != stand_in)
        restored = replace(stored, stand_ins=stand_ins).with_actions([*before, *since])
        self._save(restored)
        guests = restored.party.guests
        return party_actions.Named(
            tuple(guests[guest] for guest in guests if guest not in stored.party.guests)
        )

    def _event(self, name: str) -> StoredEvent:
        event = self.archive.event(name) or StoredEvent(name=name)
        return event if event.key else replace(event, key=new_id())

    # The disk

    def _save(self, *records: Record, must_save: bool = True, is_milestone: bool = True) -> None:
        self.put(*map(self._versioned, records), must_save=must_save, is_milestone=is_milestone)

    def _versioned(self, record: Record) -> Record:
        """A game of a shared event has a new version whenever its writer changes what the others see."""
        if not isinstance(record, StoredGame) or (record.is_copy and not record.is_sealed):
            return record
        event, before = self.archive.event_by_id(record.event), self.archive.game_by_id(record.id)
        if not (event and event.baskets) or (before and _as_others_see(before) == _as_others_see(record)):
            return record
        return replace(record, version=record.version + 1, is_confirmed=self.kiosk.membership is None)

    def put(self, *records: Record, must_save: bool = True, is_milestone: bool = True) -> None:
        """Save records as they are, raising no game's version. `sharing` and the cluster write with it."""
        if changes := [record for record in records if record != self._database.records.get(record.id)]:
            self._database.save(changes, must_save=must_save and self.is_saving, is_milestone=is_milestone)
            for record in changes:
                self.on_saved(record)

    def go_on_unsaved(self) -> None:
        """Refuse nothing until the disk takes saves again. It is then given all that it has missed."""
        self.is_saving = False

    def poll(self, now_s: float) -> bool:
        """Call this every frame, with a monotonic time. True if a file has only now been read."""
        if self._repair_at_s is None:
            self._repair_at_s = now_s + REPAIR_EVERY_S
        elif now_s >= self._repair_at_s:
            self._repair_at_s = now_s + REPAIR_EVERY_S
            self._repair()
        has_read_late, self._has_read_late = self._has_read_late, False
        return has_read_late

    def close(self) -> None:
        """A clean stop, with a last try at saving whatever is not yet saved."""
        self._repair()
        self._database.close()

    def _repair(self, *, is_start: bool = False) -> None:
        database = self._database
        if database.read():
            self._has_read_late = not is_start
            self._before_removal.clear()
            self._on_screen = self.game.id if self.game else self._last_game()
        fault = database.repair()
        if fault and is_start:  # later, a tap is refused instead, and the host chooses whether to go on
            database.notices.append(StoreNotice(NoticeCode.NOT_SAVING, fault=fault))
            self.is_saving = False
        elif not fault and not self.is_saving:
            database.notices.append(StoreNotice(NoticeCode.SAVING_AGAIN))
            self.is_saving = True
        lasting = [] if fault else database.fault_notices()
        if self.kiosk.is_purge_due and not self._purge():
            lasting.append(StoreNotice(NoticeCode.PURGE_DELAYED))
        database.notices += [notice for notice in lasting if notice not in self._lasting]
        self._lasting = lasting

    def _last_game(self) -> str | None:
        games = [game for game in self.archive.games() if not game.is_copy]
        if taken_up := [game for game in games if game.was_put_by and not game.is_put_away]:
            return taken_up[-1].id
        has_shared = self.kiosk.accounts or self.kiosk.membership  # other baskets' games take numbers too
        return (
            games[-1].id if games and (has_shared or games[-1].number == self.archive.last_number) else None
        )

    def _purge(self) -> bool:
        try:
            self._database.purge()
        except StoreError:
            return False
        self._save(replace(self.kiosk, is_purge_due=False), must_save=False)
        return True
