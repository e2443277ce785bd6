"""Play while the disk refuses: what is borrowed into memory, and how it is saved afterwards."""

import sqlite3
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from kiosk.storage import rows
from kiosk.storage.edits import Edit, GameRemoval, write_edit
from kiosk.storage.faults import StoreError, explained
from kiosk.storage.records import Record
from kiosk.storage.survey import Survey


@dataclass
class Unsaved:
    """The changes that the disk lacks.

    Memory also gets the summary of every earlier game, so that the leaderboard stands and
    numbers go on from where they were.
    """

    is_announced: bool = True  # the host has been told that games are not being saved
    is_suspect: bool = False  # damage was met, so the whole file must be checked
    known: Record | None = None  # the game in play, as it was last saved
    games: set[int] = field(default_factory=set)
    edits: list[Edit] = field(default_factory=list)

    def borrow_all(self, path: Path, memory: sqlite3.Connection) -> None:
        """At a start: bring in whatever can be read, with the actions of the last game."""
        with memory, suppress(StoreError), explained(), Survey(path) as survey:
            for summary in survey.summaries():
                rows.write_summary(memory, summary)
            if number := rows.last_number(memory):
                record = survey.record(number)
                rows.write_record(memory, record)
                rows.write_notes(memory, record.summary, survey.notes(record.summary))

    def borrow(
        self, stored: sqlite3.Connection, memory: sqlite3.Connection, current: Record | None, notes: str
    ) -> None:
        """During play: bring in whatever the open file still gives, and the game in play."""
        with memory:
            with suppress(StoreError), explained():
                for number in rows.numbers_in(stored):
                    with suppress(StoreError), explained():
                        rows.write_summary(memory, rows.read_summary(stored, number))
            if current:
                rows.write_record(memory, current)
                rows.write_notes(memory, current.summary, notes)
                self.games.add(current.summary.number)
        self.known = current

    def save(
        self, memory: sqlite3.Connection, disk: sqlite3.Connection, current: Record | None, notes: str
    ) -> Record | None:
        """Write it all, in the caller's transaction. Gives the game in play as it is now stored."""
        revision, stored_as = rows.last_revision(disk) + 1, {}
        for edit in self.edits:  # the games in memory have theirs already
            is_saved_below = isinstance(edit, GameRemoval) and edit.game in self.games
            if not is_saved_below:
                write_edit(disk, edit, revision)
        playing = current.summary.number if current else None
        for number in sorted(self.games | ({playing} if playing else set())):
            record, last = rows.read_record(memory, number), rows.last_number(disk)
            stored = rows.read_record(disk, number) if number <= last else None
            if stored and not record.continues(stored):  # the file could not be read when this game began
                record, stored = record.renumbered(last + 1), None
            record = Record(replace(record.summary, revision=revision), record.lines)
            rows.write_record(disk, record, stored)
            stored_as[number] = record
        if playing:
            rows.write_notes(disk, stored_as[playing].summary, notes)
        return stored_as[playing] if playing else None
