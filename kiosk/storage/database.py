"""One SQLite file of records. The games file and its mirror are each one of these."""

import shutil
import sqlite3
import tempfile
import zlib
from collections.abc import Collection, Iterator
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from enum import Enum, auto
from pathlib import Path
from typing import NamedTuple

from kiosk.storage.codec import adapter
from kiosk.storage.errors import StoreError, StoreFault, as_store_error, skipping_damage
from kiosk.storage.folder import Folder, with_logs
from kiosk.storage.records import KioskState, Record, StoredEvent, StoredGame, Tombstone
from kiosk.system.atomic_write import sync

FORMAT = 4
MAX_FORMAT = 255  # anything higher is a flipped bit, not a later release
MAX_MISSING_ROWS = 3000  # in a row, before the rest of a damaged file is given up
_ROW_BYTES = 2000  # roughly what a row takes beside its stream, with the slack in its pages
_LOCK_WAIT_S = 0.2  # only another program that writes to the file makes a tap wait
_KINDS: dict[str, type] = {"game": StoredGame, "event": StoredEvent, "kiosk": KioskState, "erased": Tombstone}
_KIND_NAMES = {kind: name for name, kind in _KINDS.items()}
_LOG_HEADER_BYTES = 32
_TABLE = (
    "CREATE TABLE records "
    "(id TEXT PRIMARY KEY, kind TEXT, revision INTEGER, header TEXT, stream BLOB, checksum INTEGER)"
)
_PUT = """INSERT INTO records VALUES (?1, ?2, ?3, ?4, ?5, ?6)
    ON CONFLICT (id) DO UPDATE SET kind = ?2, revision = ?3, header = ?4, stream = ?5, checksum = ?6"""


class RecordRow(NamedTuple):
    """A record as the table has it."""

    id: str
    kind: str
    revision: int
    header: str  # its other fields, as JSON
    stream: bytes

    @classmethod
    def of(cls, record: Record) -> "RecordRow":
        kind: type = type(record)
        header = adapter(kind).dump_json(record, exclude={"id", "revision", "stream"})
        return cls(record.id, _KIND_NAMES[kind], record.revision, header.decode(), record.stream)

    def record(self) -> Record:
        record: Record = adapter(_KINDS[self.kind]).validate_json(self.header)
        return replace(record, id=self.id, revision=self.revision, stream=self.stream)

    @property
    def checksum(self) -> int:
        """SQLite keeps none of its own, and would not notice a 6 that has become a 4."""
        return zlib.crc32(f"{self.id} {self.kind} {self.revision} {self.header}".encode() + self.stream)


class FileState(Enum):
    UNREAD = auto()  # it may hold more than we know, so it is left alone
    SOUND = auto()
    MISSING = auto()
    DAMAGED = auto()
    OLD_FORMAT = auto()


class DatabaseFile:
    """It is read once, and then only written. Its methods raise `StoreError`."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.state = FileState.UNREAD
        self.fault: StoreError | None = None  # why it last could not be read or written
        self.lacking: dict[str, Record] = {}  # what it has yet to be given, by id
        self._connection: sqlite3.Connection | None = None

    def read(self) -> dict[str, RecordRow]:
        """The rows that pass their checksums. This sets `state`, and changes nothing on the disk."""
        with self._noting_fault():
            state, rows = self._read_once() if self.path.exists() else (FileState.MISSING, {})
            if state is FileState.DAMAGED:  # SQLite may have taken a failed read for damage
                state, rows = self._read_once()
        self.state = state
        return rows

    def _read_once(self) -> tuple[FileState, dict[str, RecordRow]]:
        state, rows = FileState.DAMAGED, {}
        with skipping_damage(), open_read_only(self.path) as database:
            is_sound = False
            with skipping_damage():
                if 0 < format_of(database) < FORMAT:
                    return FileState.OLD_FORMAT, {}
                is_sound = _is_well_formed(database)
            for *values, checksum in _all_rows(database) if is_sound else _reachable_rows(database):
                row = RecordRow(*values)
                if isinstance(row.stream, bytes) and row.checksum == checksum:
                    rows[row.id] = row
                else:
                    is_sound = False
            state = FileState.SOUND if is_sound else FileState.DAMAGED
        return state, rows

    def write(self, *, is_synced: bool) -> None:
        """Give it what it lacks, in one transaction that outlives a kill and, if synced, a power cut."""
        with self._noting_fault():
            if not self.path.exists():  # an open connection would write on, into a file that nobody can find
                self.state = FileState.MISSING
                raise StoreError(StoreFault.DISK_FAILING)
            database = self._connection = self._connection or _connect(self.path, "mode=rw")
            database.execute(f"PRAGMA synchronous = {'FULL' if is_synced else 'NORMAL'}")
            database.execute("BEGIN IMMEDIATE")
            _put(database, self.lacking.values())
            database.commit()
        self.lacking = {}

    def rewrite(self, records: Collection[Record]) -> None:
        """Put a new file in its place, which has these records and not a byte of anything older."""
        draft = self.path.with_name(f".{self.path.name}.new")
        try:
            with self._noting_fault():
                _create(draft, records)
                self.close()
                if self.state is FileState.DAMAGED:
                    Folder(self.path.parent).set_aside(self.path)
                self.state = FileState.MISSING
                for log in with_logs(self.path)[1:]:  # SQLite would apply an old log to the new file
                    log.unlink(missing_ok=True)
                draft.replace(self.path)
                sync(self.path.parent)
        finally:
            with suppress(OSError):
                draft.unlink()
        self.state, self.lacking = FileState.SOUND, {}

    def close(self) -> None:
        if self._connection:
            self._connection.close()
            self._connection = None

    @contextmanager
    def _noting_fault(self) -> Iterator[None]:
        try:
            with as_store_error():
                yield
        except StoreError as error:
            self.close()
            self.fault = error
            if error.code is StoreFault.DAMAGED and self.state is FileState.SOUND:
                self.state = FileState.DAMAGED
            raise
        self.fault = None


def _connect(path: Path, options: str) -> sqlite3.Connection:
    database = sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True, timeout=_LOCK_WAIT_S)
    database.text_factory = lambda text: text.decode(errors="replace")  # the checksum then tells
    return database


@contextmanager
def open_read_only(path: Path) -> Iterator[sqlite3.Connection]:
    """Read a database and its log without writing in their folder, as a plain `mode=ro` would."""
    _, log, index = with_logs(path)
    if not path.stat().st_size:  # SQLite would delete the log
        raise StoreError(StoreFault.DAMAGED)
    # A kill can leave a log with only its header. Read in place, SQLite would retry that for ten seconds.
    if not log.exists() or (index.exists() and log.stat().st_size != _LOG_HEADER_BYTES):
        options = "mode=ro&readonly_shm=1" if log.exists() else "immutable=1"
        with closing(_connect(path, options)) as database:
            yield database
        return
    with tempfile.TemporaryDirectory() as scratch:  # SQLite must make an index to read the log
        for file in (path, log):
            shutil.copy(file, scratch)
        with closing(_connect(Path(scratch, path.name), "mode=ro")) as database:
            yield database


def format_of(database: sqlite3.Connection) -> int:
    (version,) = database.execute("PRAGMA user_version").fetchone()
    if FORMAT < version <= MAX_FORMAT:
        raise StoreError(StoreFault.NEWER_FORMAT)
    return int(version)


def _is_well_formed(database: sqlite3.Connection) -> bool:
    tables = database.execute("SELECT sql FROM sqlite_master WHERE name = 'records'").fetchall()
    verdict = database.execute("PRAGMA integrity_check(1)").fetchall()
    return (format_of(database), tables, verdict) == (FORMAT, [(_TABLE,)], [("ok",)])


def _all_rows(database: sqlite3.Connection) -> sqlite3.Cursor:
    return database.execute("SELECT id, kind, revision, header, stream, checksum FROM records")


def _reachable_rows(database: sqlite3.Connection) -> Iterator[sqlite3.Row]:
    """A scan stops at the first bad page, so each row is asked for by its number. None is ever deleted."""
    database.execute("PRAGMA writable_schema = ON")  # lets SQLite read a file that was cut short
    query = "SELECT id, kind, revision, header, stream, checksum FROM records WHERE rowid = ?"
    number = last_found = 0
    while (number := number + 1) <= last_found + MAX_MISSING_ROWS:
        with skipping_damage():
            for row in database.execute(query, (number,)).fetchall():
                last_found = number
                yield row


def _put(database: sqlite3.Connection, records: Collection[Record]) -> None:
    database.executemany(_PUT, ((*row, row.checksum) for row in map(RecordRow.of, records)))


def check_room(folder: Path, size: int) -> None:
    """Writing most of a large file every few seconds would wear the card and stall the screen."""
    if shutil.disk_usage(folder).free < size:
        raise StoreError(StoreFault.DISK_FULL)


def _create(path: Path, records: Collection[Record]) -> None:
    check_room(path.parent, sum(len(record.stream) + _ROW_BYTES for record in records))
    for leftover in with_logs(path):
        leftover.unlink(missing_ok=True)
    with closing(_connect(path, "mode=rwc")) as database:
        database.executescript(
            f"PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA user_version = {FORMAT}; {_TABLE}"
        )
        _put(database, records)
        database.commit()
        database.execute("PRAGMA journal_mode = WAL").fetchall()
    sync(path)
