"""The data folder, and the lock that keeps a second kiosk out of it."""

import errno
import fcntl
import os
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from kiosk.system.errors import KioskError, cause_of


def copy_path(games: Path) -> Path:
    """Where the second copy of a games file is."""
    return games.with_name(f"{games.stem}-copy{games.suffix}")


def mark_path(games: Path) -> Path:
    """Where the mark of a games file is."""
    return games.with_name(f"{games.stem}.mark")


def parties_paths(games: Path) -> tuple[Path, ...]:
    """Where the two copies of the parties that go with a games file are."""
    return games.with_name(f"{games.stem}.parties"), games.with_name(f"{games.stem}-copy.parties")


@dataclass(frozen=True)
class Folder:
    path: Path

    @classmethod
    def chosen(cls, path: Path | None) -> "Folder":
        return cls(path or Path(os.environ.get("YARDZEE_DATA") or platformdirs.user_data_dir("yardzee")))

    @property
    def games(self) -> Path:
        return self.path / "games.sqlite"

    @property
    def settings(self) -> Path:
        return self.path / "settings.toml"

    @property
    def calibration(self) -> Path:
        return self.path / "calibration.json"

    @property
    def corrections(self) -> Path:
        return self.path / "corrections"

    @property
    def pictures(self) -> Path:
        return self.path / "pictures"

    @property
    def log(self) -> Path:
        return self.path / "kiosk.log"

    @property
    def voices(self) -> Path:
        return self.path / "voices"

    def is_own(self, path: Path) -> bool:
        """Whether the kiosk keeps its data in that file, which nothing else may then overwrite."""
        games = self.games
        own = (games, Path(f"{games}-wal"), Path(f"{games}-shm"), copy_path(games), mark_path(games))
        return os.path.realpath(path) in map(
            os.path.realpath, (*own, *parties_paths(games), self.settings, self.calibration)
        )

    @contextmanager
    def locked(self) -> Iterator[None]:
        """Locks the folder itself, which works on a full or read-only disk and ends with the process."""
        try:
            self.path.mkdir(parents=True, exist_ok=True)
            handle = os.open(self.path, os.O_RDONLY)
        except FileExistsError as error:
            raise KioskError(f"{self.path}: is a file, not a folder") from error
        except OSError as error:
            if error.errno not in (errno.EROFS, errno.ENOSPC):
                raise KioskError(f"{self.path}: {cause_of(error)}") from error
            yield  # nothing can be stored, and the screen will say so
            return
        try:
            try:
                fcntl.flock(handle, fcntl.LOCK_EX | fcntl.LOCK_NB)
            except BlockingIOError as error:
                raise KioskError(f"{self.path}: another copy of Yardzee is using this data") from error
            yield
        finally:
            os.close(handle)


def cache_folder() -> Path:
    return Path(os.environ.get("YARDZEE_CACHE") or platformdirs.user_cache_dir("yardzee"))
