"""The ways in which an SQLite file is opened."""

import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from kiosk.storage.faults import DamageError, StoreError, explained
from kiosk.storage.schema import migrate
from kiosk.system.atomic_write import sync

_LOCK_WAIT_S = 1  # long enough for another's commit, short enough for a tap


def size_of(path: Path) -> int:
    """In bytes, and 0 for a file that is not there."""
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def connect(path: Path, options: str, wait_s: float = _LOCK_WAIT_S) -> sqlite3.Connection:
    """Open a file that exists, with options as in an SQLite URI."""
    return sqlite3.connect(f"{path.resolve().as_uri()}?{options}", uri=True, timeout=wait_s)


def in_memory() -> sqlite3.Connection:
    """An empty games database that is never saved."""
    database = sqlite3.connect(":memory:")
    migrate(database)
    return database


def for_writing(path: Path) -> sqlite3.Connection:
    """The games file, such that a commit outlives a power cut."""
    database = connect(path, "mode=rw")
    try:
        database.execute("PRAGMA journal_mode = WAL")
        database.execute("PRAGMA synchronous = FULL")
    except sqlite3.Error:
        database.close()
        raise
    return database


@contextmanager
def untouched(path: Path) -> Iterator[sqlite3.Connection]:
    """Read the games file and its log without writing a byte in their folder, as `mode=ro` would."""
    log, index = Path(f"{path}-wal"), Path(f"{path}-shm")
    has_index = log.exists() and index.exists()
    if not size_of(path):  # SQLite would delete the log
        raise DamageError("it is empty")
    if has_index or not size_of(log):
        with closing(connect(path, "mode=ro&readonly_shm=1" if has_index else "immutable=1")) as database:
            yield database
        return
    with tempfile.TemporaryDirectory() as scratch:  # SQLite must make an index to read the log
        for file in (path, log):
            shutil.copyfile(file, Path(scratch) / file.name)
        with closing(connect(Path(scratch) / path.name, "mode=ro")) as database:
            yield database


@contextmanager
def draft_of(path: Path) -> Iterator[tuple[Path, sqlite3.Connection]]:
    """An empty database beside `path`, which is deleted unless `finish` has put it in place."""
    draft = path.with_name(f".{path.name}.new")
    with suppress(FileNotFoundError):
        draft.unlink()
    try:
        with closing(sqlite3.connect(draft)) as database:
            database.execute("PRAGMA journal_mode = MEMORY")
            database.execute("PRAGMA synchronous = OFF")
            yield draft, database
    finally:
        with suppress(OSError):
            draft.unlink()


def finish(draft: Path, path: Path) -> None:
    """Put a draft whose connection is closed in place, so that `path` is never half made."""
    sync(draft)
    draft.replace(path)
    sync(path.parent)


def scrub(database: sqlite3.Connection) -> None:
    """Write the file again and empty its log, so that neither holds anything that was deleted."""
    with explained():
        database.execute("VACUUM")
        is_busy, _, _ = database.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
    if is_busy:
        raise StoreError("another program is reading the games")


def check_pages(database: sqlite3.Connection) -> None:
    """Have SQLite check every page and index."""
    if database.execute("PRAGMA integrity_check(1)").fetchall() != [("ok",)]:
        raise DamageError("it is damaged")
