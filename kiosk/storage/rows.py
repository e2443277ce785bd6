"""Records to rows of the games file, and back. What is read has passed its checksums."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from kiosk.storage.faults import DamageError, StoreError
from kiosk.storage.records import Line, Record, Seat, Summary, Terms

_SEATS = """SELECT player, name, person, hints, removed, total, place, yardzees
    FROM seats WHERE game = ? ORDER BY player"""


@contextmanager
def _one_moment(database: sqlite3.Connection) -> Iterator[None]:
    """Several queries see the same state, though a kiosk may be writing."""
    if database.in_transaction:
        yield
        return
    database.execute("BEGIN")
    try:
        yield
    finally:
        database.rollback()


def numbers_in(database: sqlite3.Connection) -> list[int]:
    """The number of every game, removed ones too."""
    return [number for (number,) in database.execute("SELECT id FROM games ORDER BY id")]


def last_number(database: sqlite3.Connection) -> int:
    """The number of the newest game, or 0."""
    return int(database.execute("SELECT coalesce(max(id), 0) FROM games").fetchone()[0])


def last_revision(database: sqlite3.Connection) -> int:
    """How many saves the file has seen."""
    (revision,) = database.execute("SELECT coalesce(max(revision), 0) FROM games").fetchone()
    if not isinstance(revision, int):
        raise DamageError("it is damaged")
    return revision


def summary_from(row: Sequence[Any], seats: Iterable[Seat]) -> Summary:
    """From a whole row of `games`. One of format 1 has five columns, and no checksum."""
    number, event, started, closed, removed, *added = row
    seated = tuple(seats)
    if not added:
        if not all(isinstance(text, str) for text in (event, started, *(seat.person for seat in seated))):
            raise DamageError(f"game {number} is damaged")
        hidden = tuple((seat.player, seat.person) for seat in seated if seat.removed)
        return Summary(number, event, started, closed, removed, hidden=hidden, seats=seated)
    try:
        revision, steps, chain, names, checksum, *newer = added
        terms = Terms(*json.loads(newer[0])) if newer and newer[0] else Terms()
        hidden = tuple((player, person) for player, person in json.loads(names))
    except (ValueError, TypeError) as error:
        raise DamageError(f"game {number} is damaged") from error
    summary = Summary(number, event, started, closed, removed, revision, steps, chain, hidden, seated, terms)
    if summary.checksum != checksum:
        raise DamageError(f"game {number} is damaged")
    return summary


def _row_and_seats(database: sqlite3.Connection, number: int) -> tuple[Sequence[Any], list[Seat]]:
    with _one_moment(database):
        row = database.execute("SELECT * FROM games WHERE id = ?", (number,)).fetchone()
        if row is None:
            raise StoreError(f"there is no game {number}")
        return row, [Seat(*seat) for seat in database.execute(_SEATS, (number,))]


def read_summary(database: sqlite3.Connection, number: int) -> Summary:
    """Raises `DamageError` unless it is as it was written."""
    return summary_from(*_row_and_seats(database, number))


def read_record(database: sqlite3.Connection, number: int) -> Record:
    """Raises `DamageError` unless it is as it was written, which format 1 cannot tell."""
    with _one_moment(database):
        row, seats = _row_and_seats(database, number)
        actions = database.execute("SELECT * FROM actions WHERE game = ? ORDER BY id", (number,)).fetchall()
    summary = summary_from(row, seats)
    record = Record(summary).plus((str(action[2]), str(action[3])) for action in actions)
    has_checksums = len(row) > 5
    if has_checksums and (
        (record.summary, len(actions)) != (summary, summary.steps)
        or [action[4] for action in actions] != [line.checksum for line in record.lines]
    ):
        raise DamageError(f"game {number} is damaged")
    return record


def row_of_format_2(summary: Summary) -> tuple[object, ...]:
    about = summary.number, summary.event, summary.started, summary.closed, summary.removed
    state = summary.revision, summary.steps, summary.chain, json.dumps(summary.hidden), summary.checksum
    return *about, *state


def write_summary(database: sqlite3.Connection, summary: Summary, *, seats: bool = True) -> None:
    """Add or replace a game's row and, unless they are known to be the same, its seats."""
    row = *row_of_format_2(summary), json.dumps(summary.terms)
    database.execute("REPLACE INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)", row)
    if seats:
        database.execute("DELETE FROM seats WHERE game = ?", (summary.number,))
        rows = [(summary.number, *seat) for seat in summary.seats]
        database.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", rows)


def add_lines(database: sqlite3.Connection, number: int, lines: Iterable[Line]) -> None:
    """Append actions to a game, whose summary must be written in the same transaction."""
    query = "INSERT INTO actions (game, kind, body, checksum) VALUES (?, ?, ?, ?)"
    database.executemany(query, [(number, *line) for line in lines])


def write_record(database: sqlite3.Connection, record: Record, stored: Record | None = None) -> None:
    """Write a game, or only what is new since `stored`."""
    write_summary(database, record.summary, seats=not stored or stored.summary.seats != record.summary.seats)
    if lines := record.lines[len(stored.lines) if stored else 0 :]:
        add_lines(database, record.summary.number, lines)


def _notes_checksum(summary: Summary, raw: bytes) -> int:
    return zlib.crc32(raw, summary.chain)


def write_notes(database: sqlite3.Connection, summary: Summary, notes: str) -> None:
    """Keep notes that hold for exactly this game's present actions, in place of any others."""
    raw = notes.encode()
    database.execute("REPLACE INTO notes VALUES (1, ?, ?)", (_notes_checksum(summary, raw), raw))


def read_notes(database: sqlite3.Connection, summary: Summary) -> str:
    """The notes that were saved with this game's present actions, or none."""
    checksum, raw = database.execute("SELECT checksum, text FROM notes").fetchone() or (None, None)
    return raw.decode() if isinstance(raw, bytes) and checksum == _notes_checksum(summary, raw) else ""
