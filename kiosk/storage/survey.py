"""Looks at the games file and its copy, changing neither, and gives the best that they hold."""

import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from functools import cached_property
from pathlib import Path

from kiosk.storage.database import check_pages, connect, size_of, untouched
from kiosk.storage.faults import DamageError, NewerFormatError, StoreError, explained
from kiosk.storage.losses import Losses
from kiosk.storage.mark import read_mark
from kiosk.storage.pages import is_header_sound, read_log
from kiosk.storage.records import Record, Summary
from kiosk.storage.rows import last_number, last_revision, numbers_in, read_notes, read_record, read_summary
from kiosk.storage.salvage import Pieces, Salvage
from kiosk.storage.schema import VERSION, check_tables
from kiosk.storage.second_copy import SecondCopy

_GAMES_COMPARED = 3  # a flipped bit could make one or two of the same games look different


class Survey(ExitStack):
    """A quick look, which `check_all` completes. Use it in a `with`.

    `fault` is what is wrong with the games file: a `DamageError`, or a plain `StoreError` if it
    only cannot be read just now. Set `is_open` if this process has the file open for writing:
    its bytes are then not read directly, as closing any handle would drop SQLite's locks.
    """

    def __init__(self, path: Path, *, is_open: bool = False) -> None:
        super().__init__()
        self.path, self._is_open = path, is_open
        self.fault: StoreError | None = None
        self.version = 0
        self.is_copy_foreign = False  # the games file was replaced by one with other games
        self.uncopied: list[int] = []
        self.losses = Losses()
        self._database: sqlite3.Connection | None = None
        self._copied: dict[int, int] = {}
        # These are read first, so that a running kiosk's games file is never behind them.
        self.mark = read_mark(path)
        self.copy = self.enter_context(closing(SecondCopy(path)))
        self._copy_revision, self._copy_number = self.copy.newest()
        self._noting_fault(self._open)

    def _noting_fault(self, check: Callable[[], None]) -> None:
        try:
            with explained():
                check()
        except NewerFormatError as error:
            self.close()
            raise NewerFormatError(f"{self.path}: {error}") from error
        except StoreError as error:
            self.fault = error

    def _open(self) -> None:
        if not self.path.exists():
            if self.mark or self.copy.exists or size_of(Path(f"{self.path}-wal")):
                raise DamageError("it is missing")
            return
        opening = closing(connect(self.path, "mode=ro")) if self._is_open else untouched(self.path)
        database = self.enter_context(opening)
        if not (self._is_open or is_header_sound(self.path)):
            raise DamageError("it is damaged")
        self.version = check_tables(database)
        self._database, newest = database, last_number(database)
        if self._holds_other_games(database):
            self.is_copy_foreign, self.mark, self._copy_revision, self._copy_number = True, None, 0, 0
        revision = last_revision(database) if self.version > 1 else 0
        promised = max(self._copy_revision, self.mark.revision if self.mark else 0)
        is_log_damaged = self.version == 1 and read_log(self.path).is_damaged  # it has no mark
        if revision < promised or newest < self._promised_number or is_log_damaged:
            raise DamageError("its last saves are missing")
        if newest:
            read_record(database, newest)

    @property
    def _promised_number(self) -> int:
        return max(self._copy_number, self.mark.number if self.mark else 0)

    def _holds_other_games(self, database: sqlite3.Connection) -> bool:
        numbers = database.execute("SELECT id FROM games ORDER BY id LIMIT ?", (_GAMES_COMPARED,)).fetchall()
        pairs = [(read_record(database, number), self.copy.record(number)) for (number,) in numbers]
        same = [
            (own.summary.started, own.lines[0]) == (copied.summary.started, copied.lines[0])
            for own, copied in pairs
            if own.lines and copied and copied.lines
        ]
        return bool(same) and not any(same)

    def check_all(self, should_stop: Callable[[], bool] = lambda: False) -> None:
        """Read every page and every game of both files."""

        def check() -> None:
            assert self._database
            check_pages(self._database)
            numbers = numbers_in(self._database)
            has_orphans = self.version == 1 and self._database.execute("PRAGMA foreign_key_check").fetchall()
            if has_orphans or not self._copied.keys() <= set(numbers):
                raise DamageError("it is damaged")
            for number in numbers:
                if should_stop():
                    return
                if read_record(self._database, number).summary.checksum != self._copied.get(number):
                    self.uncopied.append(number)

        self._copied = {} if self.is_copy_foreign else self.copy.check()
        if self._database and not self.fault:
            self._noting_fault(check)

    def summaries(self) -> Iterator[Summary]:
        """Of every game that can be had. It is quicker than `records` on a sound file."""
        if self.fault or not self._database:
            yield from (record.summary for record in self.records())
            return
        for number in numbers_in(self._database):
            with suppress(DamageError), explained():
                yield read_summary(self._database, number)

    def record(self, number: int) -> Record:
        """The best that can be had of one game."""
        if self.fault or not self._database:
            return self._rescued(number, None)
        return read_record(self._database, number)

    def notes(self, summary: Summary) -> str:
        """The notes of the game in play, which only a sound file can vouch for."""
        return (
            read_notes(self._database, summary)
            if self._database and self.version > 1 and not self.fault
            else ""
        )

    def records(self, known: Record | None = None) -> Iterator[Record]:
        """Every game, in order, after which `losses` is complete. `known` is one that is in memory."""
        if not self.fault:
            yield from map(self.record, numbers_in(self._database) if self._database else ())
            return
        self.losses = Losses(is_end_known=bool(self.mark))
        last = max(self._salvage.last_number, self._promised_number, *self._copied, 0)
        for number in range(1, max(last, known.summary.number if known else 0) + 1):
            record = self._rescued(number, known if known and known.summary.number == number else None)
            self.losses.kept += not record.summary.removed
            yield record

    def complaints(self) -> list[str]:
        """A line for each file that is not sound. Ask after `check_all` and `records`."""
        lines = [f"{self.path}: {self.fault}. {self.losses}"] if self.fault else []
        if self.copy.fault and not self.copy.is_interrupted:
            lines.append(f"{self.copy.path}: {self.copy.fault}.")
        return lines

    @cached_property
    def _salvage(self) -> Salvage:
        return self.enter_context(closing(Salvage(self.path)))

    def _rescued(self, number: int, known: Record | None) -> Record:
        pieces = self._salvage.pieces(number)
        vouched = [known, None if self.is_copy_foreign else self.copy.record(number)]
        if pieces.has_checksums and pieces.summary and pieces.is_whole:
            vouched.append(Record(pieces.summary).plus(pieces.actions))
        best = max(filter(None, vouched), key=lambda record: record.summary.revision, default=None)
        is_further = len(pieces.actions) > (len(best.lines) if best else 0)
        if best and not is_further:
            if pieces.summary and pieces.summary.revision > best.summary.revision:  # such as a removal
                best = _reseated(Record(pieces.summary).plus(line[:2] for line in best.lines))
        elif pieces.actions:
            best = self._pieced_together(number, pieces, best)
        else:
            if not (pieces.summary and pieces.summary.removed):
                self.losses.lost.append(number)
            return Record.in_place_of(number)
        self._note_missing_steps(best, pieces, is_known=bool(known))
        return best

    def _pieced_together(self, number: int, pieces: Pieces, older: Record | None) -> Record:
        summary = pieces.summary or (older and older.summary) or pieces.label or Summary(number, "", "")
        record = _reseated(Record(summary).plus(pieces.actions))
        has_lost_seats = not pieces.has_checksums and len(summary.seats) < len(record.summary.seats)
        if not older and (has_lost_seats or not pieces.summary):
            self.losses.unchecked.append(number)
        return record

    def _note_missing_steps(self, record: Record, pieces: Pieces, *, is_known: bool) -> None:
        number, mark = record.summary.number, self.mark
        promised = max(
            mark.steps if mark and mark.number == number else 0, pieces.summary.steps if pieces.summary else 0
        )
        if promised > len(record.lines):
            self.losses.shortened[number] = promised - len(record.lines)
            return
        # Only the newest game is ever added to, so a game is complete wherever a later one follows it.
        is_marked = mark is not None and mark.number == number
        is_passed = number < self._copy_number and self.copy.record(number) is not None
        is_followed = pieces.is_whole and (number < self._salvage.last_number or not pieces.has_checksums)
        if not (is_known or is_marked or is_passed or is_followed) and record.lines:
            self.losses.maybe_shortened.append(number)

    @property
    def is_old(self) -> bool:
        return 0 < self.version < VERSION


def _reseated(record: Record) -> Record:
    with suppress(StoreError):
        return replace(record, summary=record.summary.seating(record.history().game))
    return record
