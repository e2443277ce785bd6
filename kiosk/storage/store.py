"""The one writer of games. While it is saving, an action is on the disk before its call returns."""

import logging
import sqlite3
from collections.abc import Callable, Sequence
from concurrent.futures import Future, wait
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TypeVar

from kiosk.game.actions import Action, Started
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.storage import rows
from kiosk.storage.archive import Archive
from kiosk.storage.codec import encode
from kiosk.storage.database import for_writing, in_memory, scrub
from kiosk.storage.edits import Edit, Erasure, GameRemoval, NameRemoval, Renaming, write_edit
from kiosk.storage.faults import DamageError, StoreError, explained
from kiosk.storage.mark import write_mark
from kiosk.storage.parties import Parties
from kiosk.storage.records import Record, Summary
from kiosk.storage.recovery import Readied, make_ready
from kiosk.storage.unsaved import Unsaved
from kiosk.storage.upkeep import Upkeep
from kiosk.system.errors import KioskError

T = TypeVar("T")

RETRY_S = 10.0  # between tries at a disk that refused
COPY_S = 30.0  # the most play that the second copy lacks; more often would wear the card
_MENDING_WAIT_S = 1.0  # how long a tap waits for a rebuild, before the game goes on in memory
_log = logging.getLogger(__name__)


class Store:
    """Holds the game in play. Sentences for the host are left in `warnings`, for the caller to drain."""

    def __init__(self, path: Path | None) -> None:
        self.parties = Parties(path)
        self.warnings = self.parties.mend()
        self.notes = ""
        self.archive = Archive(in_memory(), self.parties)
        self._file = path
        self._upkeep = Upkeep(path) if path else None
        self._unsaved: Unsaved | None = Unsaved(is_announced=False)  # None while the games file is open
        self._current: Record | None = None
        self._revision = 0
        self._attempt: Future[Readied] | None = None
        self._due_s: float | None = None
        if path:
            self._try_to_save(lambda: make_ready(path))
            if self._unsaved:
                self._unsaved.borrow_all(path, self._database)

    @property
    def is_saving(self) -> bool:
        """False while games are only in memory."""
        return self._unsaved is None

    @property
    def path(self) -> Path | None:
        """The games file, while games are being saved to it."""
        return self._file if self.is_saving else None

    @property
    def game_id(self) -> int | None:
        """The number of the game in play."""
        return self._current.summary.number if self._current else None

    @property
    def about(self) -> tuple[str | None, str | None]:
        """The event and date of the game in play, as `as_json` takes them."""
        summary = self._current.summary if self._current else None
        return (summary.event, summary.started or None) if summary else (None, None)

    @property
    def _database(self) -> sqlite3.Connection:
        return self.archive.database

    @property
    def _last_number(self) -> int:
        return self._guarded(lambda: rows.last_number(self._database))

    def resume(self) -> History | None:
        """The game that was in play, unless it was put away. `notes` then holds its notes."""

        def load() -> tuple[Record, str] | None:
            number = rows.last_number(self._database)
            summary = rows.read_summary(self._database, number) if number else None
            if summary is None or summary.closed or summary.removed:
                return None
            return rows.read_record(self._database, number), rows.read_notes(self._database, summary)

        try:
            record, notes = self._guarded(load) or (None, "")
            history = record.history(self.parties.party(record.summary.event)) if record else None
        except KioskError as error:
            self.warnings.append(f"The last game cannot go on: {error}. It is kept as it is.")
            return None
        self._current, self.notes = record, notes
        return history

    def history(self, number: int) -> History:
        """Of a game that was put away."""
        self._need_the_disk()
        return self._guarded(lambda: self.archive.history(number))

    def start(self, started: Started, event: str, notes: str = "") -> None:
        """Begin a new game, which takes the next number."""

        def new() -> tuple[Record, None]:
            now = datetime.now(UTC).isoformat(timespec="seconds")
            summary = Summary(rows.last_number(self._database) + 1, event, now)
            summary = summary.seating(Game.from_start(started), self.archive.hints_of)
            return Record(summary).plus([encode(started)]), None

        self._save_game(new, notes)
        self._refresh_copy()

    def append(self, actions: Sequence[Action], game: Game, notes: str | None = None) -> None:
        """Save actions and notes together. `game` is the state that the actions lead to."""
        notes = self.notes if notes is None else notes
        if not actions:
            if notes != self.notes:
                self._save_notes(notes)
            return

        def longer() -> tuple[Record, Record]:
            assert self._current, "no game has started"
            summary = self._current.summary.seating(game, self.archive.hints_of)
            return Record(summary, self._current.lines).plus(map(encode, actions)), self._current

        self._save_game(longer, notes)
        if game.over:
            self._refresh_copy()

    def append_to(self, number: int, actions: Sequence[Action], game: Game) -> None:
        """Amend a game that was put away."""

        def write(revision: int) -> Record:
            stored = rows.read_record(self._database, number)
            summary = replace(stored.summary.seating(game), revision=revision)
            record = Record(summary, stored.lines).plus(map(encode, actions))
            rows.write_record(self._database, record, stored)
            return record

        self._need_the_disk()
        self._save(write)
        self._copy_now()

    def put_away(self) -> None:
        """The game has been seen to its end, and is not shown again at the next start."""
        self._change_game(lambda summary: replace(summary, closed=1), "")
        self._current = None
        self._refresh_copy()

    def hints(self) -> dict[int, str]:
        """The level of hints of each player who has chosen one."""
        seats = self._current.summary.seats if self._current else ()
        return {seat.player: seat.hints for seat in seats if seat.hints is not None}

    def set_hints(self, player: int, hints: str) -> None:
        def changed(summary: Summary) -> Summary:
            seats = [s._replace(hints=str(hints)) if s.player == player else s for s in summary.seats]
            return replace(summary, seats=tuple(seats))

        self._change_game(changed, self.notes)

    def remove_name(self, name: str, event: str | None = None) -> None:
        """Hide someone, by their id or their name, in every game so far of this event, or of any."""
        for person in dict.fromkeys((name, name.casefold())):
            self._edit(NameRemoval(person, self._last_number, event))

    def remove_game(self, game: int) -> None:
        """Hide a game from the results."""
        self._edit(GameRemoval(game))

    def rename_event(self, event: str, new_name: str) -> None:
        self._edit(Renaming(event, new_name, self._last_number))

    def erase_event(self, event: str) -> None:
        """Leave nothing of its games in the file, its log, its free pages or its copy."""
        self._need_the_disk()
        self._edit(Erasure(event))
        if self._upkeep:
            scrub(self._database)
            self._upkeep.renew_copy().result()

    def ask(self, question: Callable[[Archive], list[T]]) -> list[T]:
        """A read that must not stop the game, and so finds nothing if it fails."""
        try:
            return self._guarded(lambda: question(self.archive))
        except KioskError as error:
            _log.warning("The stored games could not be read: %s", error)
            return []

    def go_on_unsaved(self) -> None:
        """Keep games in memory until the disk takes them again."""
        if self.is_saving:
            stored, self.archive, self._unsaved = (
                self._database,
                Archive(in_memory(), self.parties),
                Unsaved(),
            )
            self._unsaved.borrow(stored, self._database, self._current, self.notes)
            stored.close()
            self._due_s = None

    def poll(self, now_s: float) -> None:
        """Call this every frame, with a monotonic time."""
        if not self._upkeep:
            return
        self._take_news()
        if self._due_s is None:
            self._due_s = now_s + (COPY_S if self.is_saving else RETRY_S)
        elif now_s >= self._due_s:
            self._due_s = None
            self._catch_up()

    def settle(self) -> None:
        """Wait for what is being done in the background, and for any mending that it calls for."""
        while self._upkeep:
            self._upkeep.wait()
            is_idle = not (self._attempt or self._upkeep.has_found_damage)
            self._take_news()
            if is_idle:
                return

    def close(self) -> None:
        """The clean stop: a last try at saving what is unsaved, and a fresh second copy."""
        if self._upkeep:
            self._upkeep.hurry()
            self.settle()  # an attempt may be under way that began while the disk still refused
            self._catch_up()
            self.settle()
            self._upkeep.stop()
            self._upkeep = None
        self._database.close()

    def _guarded(self, work: Callable[[], T]) -> T:
        """Run in one transaction. If that meets damage, the file is mended and the work tried again."""
        try:
            with explained(), self._database:
                return work()
        except DamageError:
            if not self.is_saving:
                raise
        wait([self._mend()], _MENDING_WAIT_S)
        self._take_news()
        with explained(), self._database:
            return work()

    def _save(self, work: Callable[[int], T]) -> T:
        """`work` is given the revision that it is writing."""
        try:
            result = self._guarded(lambda: work(self._revision + 1))
        except StoreError as error:
            raise StoreError(f"Games cannot be saved: {error}") from error
        if result:  # a removal may find nothing, and the mark must not lead the file
            self._revision += 1
            self._mark()
        return result

    def _save_game(self, make: Callable[[], tuple[Record, Record | None]], notes: str) -> None:
        """`make` gives the game as it is to be, and as it is stored."""

        def write(revision: int) -> Record:
            record, stored = make()
            record = Record(replace(record.summary, revision=revision), record.lines)
            rows.write_record(self._database, record, stored)
            if notes or self.notes:
                rows.write_notes(self._database, record.summary, notes)
            return record

        self._current, self.notes = self._save(write), notes
        if self._unsaved:
            self._unsaved.games.add(self._current.summary.number)

    def _change_game(self, change: Callable[[Summary], Summary], notes: str) -> None:
        def changed() -> tuple[Record, Record]:
            assert self._current
            return Record(change(self._current.summary), self._current.lines), self._current

        if self._current:
            self._save_game(changed, notes)

    def _save_notes(self, notes: str) -> None:
        if self.is_saving:  # as a revision of the game, so that the mark tells if these notes are lost
            self._change_game(lambda summary: summary, notes)
        elif self._current:
            with self._database:
                rows.write_notes(self._database, self._current.summary, notes)
            self.notes = notes

    def _need_the_disk(self) -> None:
        if self._file and not self.is_saving:
            raise KioskError("That cannot be done while games are not being saved.")

    def _edit(self, edit: Edit) -> None:
        for summary in self._save(lambda revision: write_edit(self._database, edit, revision)):
            if self._current and summary.number == self.game_id:
                self._current = Record(summary, self._current.lines)
        if self._unsaved:
            self._unsaved.edits.append(edit)
        self._copy_now()

    def _mark(self) -> None:
        if self._file and self._upkeep and self.is_saving:
            write_mark(self._file, self._database, self._revision)
            self._upkeep.sync_mark()

    def _refresh_copy(self) -> None:
        if self._upkeep and self.is_saving:
            self._upkeep.refresh_copy()

    def _copy_now(self) -> None:
        """The mark tells only of the newest game, so a change to an older one waits for its copy."""
        self._refresh_copy()
        if self._upkeep and self.is_saving:
            self._upkeep.wait()

    def _catch_up(self) -> None:
        assert self._upkeep
        self.warnings += self.parties.mend()
        if not self._unsaved:
            self._upkeep.refresh_copy()
        elif not self._attempt:
            self._attempt = self._upkeep.make_ready(
                thorough=self._unsaved.is_suspect, known=self._unsaved.known
            )

    def _mend(self) -> Future[Readied]:
        self.go_on_unsaved()
        assert self._unsaved
        self._unsaved.is_suspect, self._unsaved.is_announced = True, False
        self._catch_up()
        assert self._attempt
        return self._attempt

    def _take_news(self) -> None:
        assert self._upkeep
        while not self._upkeep.warnings.empty():
            self.warnings.append(self._upkeep.warnings.get())
        if self._attempt and self._attempt.done():
            attempt, self._attempt = self._attempt, None
            self._upkeep.has_found_damage = False  # the attempt came after whatever found it
            self._try_to_save(attempt.result)
        if self._upkeep.has_found_damage:
            self._upkeep.has_found_damage = False
            if self.is_saving:
                self._mend()

    def _try_to_save(self, ready: Callable[[], Readied]) -> None:
        unsaved = self._unsaved
        assert unsaved
        try:
            self._adopt(ready())
        except KioskError as error:
            unsaved.is_suspect |= isinstance(error, DamageError)
            if not unsaved.is_announced:
                self.warnings.append(
                    f"Games cannot be saved: {error}. You can play, and the kiosk keeps trying."
                )
            unsaved.is_announced = True
        else:
            if unsaved.is_announced:
                self.warnings.append("Games are being saved again, with all that was played meanwhile.")

    def _adopt(self, readied: Readied) -> None:
        """Move onto the games file, and save whatever is only in memory."""
        assert self._file and self._upkeep and self._unsaved
        self.warnings += readied.warnings
        with explained():
            database = for_writing(self._file)
        try:
            with explained(), database:
                current = self._unsaved.save(self._database, database, self._current, self.notes)
                revision = rows.last_revision(database)
        except StoreError:
            database.close()
            raise
        self._database.close()
        self.archive, self._unsaved, self._current, self._revision = (
            Archive(database, self.parties),
            None,
            current,
            revision,
        )
        self._due_s = None
        self._mark()
        if readied.had_no_checksums:
            self._upkeep.check_scores()
        if not readied.is_checked:
            self._upkeep.check_all()
        self._upkeep.refresh_copy()
