"""What can go wrong with the stored games, as codes. Each code's value is its English."""

import errno
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from enum import Enum, unique

from kiosk.language.catalogue import _, later
from kiosk.language.sentence import Sentence
from kiosk.system.errors import KioskError

MAX_GAMES_NAMED = 12  # more would not fit on the screen


@unique
class StoreFault(Enum):
    """Why something cannot be read or saved."""

    DISK_FULL = later("The disk is full")
    READ_ONLY = later("The disk is read-only, or the file is not ours")
    DISK_FAILING = later("The disk is full or failing")
    LOCKED = later("Another program has locked the file")
    NEWER_FORMAT = later("A newer Yardzee saved the games, so upgrade to open them")
    DAMAGED = later("What was stored is damaged")
    NO_SUCH_GAME = later("There is no such game")


class StoreError(KioskError):
    """Something could not be read or saved. A save that raises this has changed nothing."""

    def __init__(self, code: StoreFault) -> None:
        super().__init__(code)
        self.code = code

    def __str__(self) -> str:
        return Sentence(self.code.value)


@unique
class NoticeCode(Enum):
    FILE_DAMAGED = later("{file} is damaged. The kiosk moves it to the folder 'kept', and makes a new one.")
    FILE_MISSING = later("{file} is missing. The kiosk makes it again from the other copy.")
    FILE_UNUSABLE = later("{file} cannot be used just now. {fault}.")
    BOTH_DAMAGED = later("No copy of the games is whole. The newest games and guests may be lost.")
    GAMES_LOST = later("These games cannot be read: {games}.")
    GUEST_LISTS_LOST = later(
        "A guest list is lost, with its teams and any tournament. Those who played are kept."
    )
    NOTHING_FOUND = later("The files of games and guests have gone, so the kiosk starts with none.")
    NOT_SAVING = later("Games cannot be saved. {fault}. You can play, and the kiosk keeps trying.")
    SAVING_AGAIN = later("Games are being saved again, with all that was played meanwhile.")
    CHANGES_REPLACED = later(
        "These games were changed at the lead kiosk, which has replaced the changes made here: {games}."
    )
    PURGE_DELAYED = later(
        "What you removed is gone from the kiosk, but not yet from its disk. The kiosk keeps trying."
    )


@dataclass(frozen=True)
class StoreNotice:
    """Something that the host should be told once."""

    code: NoticeCode
    file: str = ""
    fault: StoreFault | None = None
    games: tuple[int, ...] = ()

    def __str__(self) -> str:
        games = ", ".join(map(str, self.games[:MAX_GAMES_NAMED]))
        if len(self.games) > MAX_GAMES_NAMED:
            games += f", \u2026 ({len(self.games)})"
        return _(self.code.value, file=self.file, fault=self.fault and _(self.fault.value), games=games)


_SQLITE_FAULTS = {
    sqlite3.SQLITE_FULL: StoreFault.DISK_FULL,
    sqlite3.SQLITE_READONLY: StoreFault.READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: StoreFault.READ_ONLY,
    sqlite3.SQLITE_PERM: StoreFault.READ_ONLY,
    sqlite3.SQLITE_IOERR: StoreFault.DISK_FAILING,
    sqlite3.SQLITE_BUSY: StoreFault.LOCKED,
    sqlite3.SQLITE_PROTOCOL: StoreFault.LOCKED,
}
_SYSTEM_FAULTS = {
    errno.ENOSPC: StoreFault.DISK_FULL,
    errno.EDQUOT: StoreFault.DISK_FULL,
    errno.EROFS: StoreFault.READ_ONLY,
    errno.EACCES: StoreFault.READ_ONLY,
}


@contextmanager
def as_store_error() -> Iterator[None]:
    """Turn whatever SQLite or the system raises into a `StoreError`."""
    try:
        yield
    except sqlite3.Error as error:
        code = getattr(error, "sqlite_errorcode", 0) & 0xFF
        raise StoreError(_SQLITE_FAULTS.get(code, StoreFault.DAMAGED)) from error
    except UnicodeDecodeError as error:  # SQLite quoted the damaged bytes in its message
        raise StoreError(StoreFault.DAMAGED) from error
    except OSError as error:
        raise StoreError(_SYSTEM_FAULTS.get(error.errno or 0, StoreFault.DISK_FAILING)) from error


@contextmanager
def skipping_damage() -> Iterator[None]:
    """Leave the block at the first damage. A disk that refuses is still an error, as it may recover."""
    try:
        with as_store_error():
            yield
    except StoreError as error:
        if error.code is not StoreFault.DAMAGED:
            raise
