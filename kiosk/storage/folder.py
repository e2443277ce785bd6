"""The data folder, and the lock that keeps a second kiosk out of it."""

import errno
import fcntl
import os
import shutil
from collections.abc import Collection, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

import platformdirs

from kiosk.system.errors import KioskError, cause_of


def mirror_path(games: Path) -> Path:
    """Where the mirror of a games file is."""
    return games.with_name(f"{games.stem}-mirror{games.suffix}")


def with_logs(database: Path) -> tuple[Path, Path, Path]:
    """An SQLite file, its write-ahead log and that log's index. The log may have the newest saves."""
    return database, Path(f"{database}-wal"), Path(f"{database}-shm")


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

    @property
    def kept(self) -> Path:
        """Has a folder for each backup and for each damaged file."""
        return self.path / "kept"

    def new_kept(self, name: str) -> Path:
        """A folder in `kept` that does not exist yet."""
        return next(path for number in count(1) if not (path := self.kept / f"{name}-{number}").exists())

    def set_aside(self, database: Path) -> None:
        """Move a damaged database to `kept`, so that it is not overwritten."""
        aside = self.new_kept("damaged")
        aside.mkdir(parents=True)
        for file in with_logs(database):
            with suppress(FileNotFoundError):
                file.rename(aside / file.name)

    def delete_leftovers(self, pictures: Collection[str]) -> None:
        """Delete whatever may hold a name or a picture and is not in use. Of the pictures, these are."""
        if self.kept.exists():
            shutil.rmtree(self.kept)
        unused = [file for file in self.pictures.glob("*") if file.name not in pictures]
        for pattern in ("games*.damaged-*", "settings*.damaged-*", ".*.new*"):  # the last are drafts
            unused += self.path.glob(pattern)
        for file in unused:
            file.unlink()

    def is_own(self, path: Path) -> bool:
        """Whether the kiosk keeps its data in that file, which nothing else may then overwrite."""
        databases = (*with_logs(self.games), *with_logs(mirror_path(self.games)))
        return os.path.realpath(path) in map(os.path.realpath, (*databases, self.settings, self.calibration))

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
