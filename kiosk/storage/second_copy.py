"""The second copy: a file of its own with one packed row a game, so that a refresh writes little."""

import json
import sqlite3
import zlib
from collections.abc import Iterable, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from kiosk.storage.database import check_pages, connect, draft_of, finish, size_of
from kiosk.storage.faults import DamageError, StoreError, explained
from kiosk.storage.folder import copy_path
from kiosk.storage.records import Record, Seat, Summary, Terms, checksum_of
from kiosk.system.atomic_write import set_aside

COPY_VERSION = 1
_LOCK_WAIT_S = 5  # `doctor` may be reading all of it, and no tap waits for the copy
_TABLES = (
    """CREATE TABLE copies (
        number INTEGER PRIMARY KEY, revision INTEGER, original INTEGER, checksum INTEGER, content BLOB)""",
    "CREATE INDEX copies_by_revision ON copies (revision)",
)
_PUT = "REPLACE INTO copies VALUES (?, ?, ?, ?, ?)"


def _packed(record: Record) -> tuple[int, int, int, int, bytes]:
    summary = record.summary
    about = {field.name: getattr(summary, field.name) for field in fields(summary)}
    text = json.dumps(about | {"actions": [line[:2] for line in record.lines]}, default=repr)
    key, content = (summary.number, summary.revision, summary.checksum), zlib.compress(text.encode())
    return (*key, checksum_of(*key, zlib.crc32(content)), content)


def _checked(row: tuple[Any, ...]) -> tuple[Any, ...]:
    *key, checksum, content = row
    if not isinstance(content, bytes) or checksum != checksum_of(*key, zlib.crc32(content)):
        raise DamageError("it is damaged")
    return row


def _unpacked(row: tuple[Any, ...]) -> Record:
    about = json.loads(zlib.decompress(_checked(row)[-1]))
    actions = about.pop("actions")
    about["hidden"] = tuple(map(tuple, about["hidden"]))
    about["seats"] = tuple(Seat(*seat) for seat in about["seats"])
    about["terms"] = Terms(*about.get("terms", ()))
    return Record(Summary(**about)).plus(actions)


def _check_tables(database: sqlite3.Connection) -> None:
    try:
        (version,) = database.execute("PRAGMA user_version").fetchone()
        tables = tuple(sql for (sql,) in database.execute("SELECT sql FROM sqlite_master ORDER BY rowid"))
    except sqlite3.OperationalError as error:
        if str(error) != "unsupported file format":
            raise
        raise DamageError("it is damaged") from error
    if (version, tables) != (COPY_VERSION, _TABLES):
        raise DamageError("it is damaged")


class SecondCopy:
    """Reads whatever of the copy passes its checksums. The first trouble met is left in `fault`."""

    def __init__(self, games: Path) -> None:
        self.path = copy_path(games)
        self.fault: StoreError | None = None
        self.is_interrupted = False
        self._database: sqlite3.Connection | None = None
        with self._noting_faults():
            if self.path.exists():
                self._open()
        if self.fault and self._database:
            with self._noting_faults():  # this lets SQLite read a file that was cut short
                self._database.execute("PRAGMA writable_schema = ON")

    def _open(self) -> None:
        self._database = connect(self.path, "mode=ro", _LOCK_WAIT_S)
        try:
            _check_tables(self._database)
        except sqlite3.OperationalError:
            if not size_of(Path(f"{self.path}-journal")):
                raise
            # Only a writer can roll back an interrupted refresh. Until then the checksums decide.
            self._database.close()
            self._database, self.is_interrupted = connect(self.path, "immutable=1"), True

    @property
    def exists(self) -> bool:
        return bool(self._database or self.fault)

    @contextmanager
    def _noting_faults(self) -> Iterator[None]:
        try:
            with explained():
                yield
        except StoreError as error:
            self.fault = self.fault or error

    def _first(self, clause: str, *values: int) -> Record | None:
        with self._noting_faults():
            if self._database:
                rows = self._database.execute(f"SELECT * FROM copies {clause} LIMIT 1", values).fetchall()
                return _unpacked(rows[0]) if rows else None
        return None

    def record(self, number: int) -> Record | None:
        record = self._first("WHERE number = ?", number)
        return record if record and record.summary.number == number else None

    def newest(self) -> tuple[int, int]:
        """The last revision and the last game that it holds, or 0 for what cannot be read."""
        changed, begun = self._first("ORDER BY revision DESC"), self._first("ORDER BY number DESC")
        return changed.summary.revision if changed else 0, begun.summary.number if begun else 0

    def check(self) -> dict[int, int]:
        """Check all of it. Gives the checksum of the summary of each game that passed."""
        passed = {}
        with self._noting_faults():
            if self._database:
                for row in self._database.execute("SELECT * FROM copies"):
                    with self._noting_faults():
                        passed[row[0]] = _checked(row)[2]
                check_pages(self._database)
        return passed

    def close(self) -> None:
        if self._database:
            self._database.close()


@contextmanager
def _for_writing(games: Path) -> Iterator[sqlite3.Connection]:
    with closing(connect(copy_path(games), "mode=rw", _LOCK_WAIT_S)) as database:
        database.execute("PRAGMA synchronous = EXTRA")
        _check_tables(database)
        yield database


def roll_back_copy(games: Path) -> None:
    """Undo a refresh that a kill or a power cut interrupted. SQLite does so on opening."""
    with suppress(StoreError), explained(), _for_writing(games):
        pass


def refresh_copy(games: Path, records: Iterable[Record]) -> None:
    """Add or replace games in one transaction."""
    with _for_writing(games) as database, database:
        database.executemany(_PUT, map(_packed, records))


def set_copy_aside(games: Path) -> Path:
    """Keep a copy that is damaged, or that is not of this games file, under another name."""
    return set_aside(copy_path(games), "-journal")


def make_copy(games: Path, records: Iterable[Record], *, keep_old: bool = False) -> None:
    """Write a whole new copy, and check it before it takes the old one's place."""
    path = copy_path(games)
    with draft_of(path) as (draft, database):
        with database:
            for statement in (*_TABLES, f"PRAGMA user_version = {COPY_VERSION}"):
                database.execute(statement)
            database.executemany(_PUT, map(_packed, records))
        for row in database.execute("SELECT * FROM copies"):
            _checked(row)
        database.close()
        if keep_old:
            set_copy_aside(games)
        Path(f"{path}-journal").unlink(missing_ok=True)
        finish(draft, path)
