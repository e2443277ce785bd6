"""Tells damage to a file from a disk that refuses, and from mistakes of our own."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from kiosk.system.errors import KioskError, cause_of

_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB, sqlite3.SQLITE_TOOBIG)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the disk is read-only",
    sqlite3.SQLITE_CANTOPEN: "the disk is read-only or full, or the file is not ours",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_BUSY: "another program has locked the file",
}


class StoreError(KioskError):
    """Games cannot be read or saved."""


class DamageError(StoreError):
    """A file does not hold what was written to it. Nothing else may lead to its being replaced."""


class NewerFormatError(StoreError):
    """A later release wrote the file, so it is left alone."""


@contextmanager
def explained() -> Iterator[None]:
    """Turns what SQLite and the system raise into a `StoreError` that gives the cause."""
    try:
        yield
    except UnicodeDecodeError as error:  # SQLite quoted the damaged bytes in its complaint
        raise DamageError("it is damaged") from error
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        if code in _DAMAGE or str(error).startswith("Could not decode to UTF-8"):
            raise DamageError("it is damaged") from error
        raise StoreError(_CAUSES.get(code, str(error))) from error
    except OSError as error:
        raise StoreError(cause_of(error)) from error
