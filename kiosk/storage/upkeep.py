"""The store's slow work, done in a thread so that no tap waits for it."""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from queue import SimpleQueue

from kiosk.storage.database import connect
from kiosk.storage.faults import DamageError, explained
from kiosk.storage.folder import mark_path
from kiosk.storage.records import Record
from kiosk.storage.recovery import Readied, check_scores, make_ready, mend_copy
from kiosk.storage.rows import numbers_in, read_record
from kiosk.storage.second_copy import SecondCopy, make_copy, refresh_copy
from kiosk.storage.survey import Survey
from kiosk.system.atomic_write import sync
from kiosk.system.errors import KioskError

_log = logging.getLogger(__name__)


class Upkeep:
    """Does one job at a time, and leaves what it finds in `warnings` and `has_found_damage`."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self.warnings: SimpleQueue[str] = SimpleQueue()
        self.has_found_damage = False
        self._thread = ThreadPoolExecutor(1, "upkeep")
        self._queued: dict[Callable[[], None], Future[None]] = {}
        self._stopping = threading.Event()
        self._is_failing = False

    def sync_mark(self) -> None:
        """Have the mark outlive a power cut."""
        self._queue(self._sync_mark)

    def refresh_copy(self) -> None:
        """Copy the games that have changed."""
        self._queue(self._refresh_copy)

    def check_all(self) -> None:
        """Check every game in both files, and mend the copy."""
        self._queue(self._check_all)

    def check_scores(self) -> None:
        """Play every game through, once after a migration from format 1."""
        self._queue(self._check_scores)

    def make_ready(self, *, thorough: bool, known: Record | None) -> Future[Readied]:
        """Try the games file again, which the store must have closed."""
        return self._thread.submit(make_ready, self._path, thorough=thorough, known=known)

    def renew_copy(self) -> Future[None]:
        """Write a whole new copy, which has no old pages."""
        return self._thread.submit(self._renew_copy)

    def wait(self) -> None:
        """Until every job so far is done."""
        self._thread.submit(lambda: None).result()

    def hurry(self) -> None:
        """Cut checks short from now on. The next start does them again."""
        self._stopping.set()

    def stop(self) -> None:
        self._thread.shutdown()

    def _queue(self, job: Callable[[], None]) -> None:
        queued = self._queued.get(job)
        if queued is None or queued.running() or queued.done():
            self._queued[job] = self._thread.submit(self._run, job)

    def _run(self, job: Callable[[], None]) -> None:
        try:
            with explained():
                job()
        except DamageError:
            self.has_found_damage = True
        except KioskError as error:
            if not self._is_failing:
                self.warnings.put(f"The second copy of the games cannot be kept up to date: {error}.")
            self._is_failing = True
        except Exception:
            _log.exception("Looking after the stored games failed")

    def _sync_mark(self) -> None:
        with suppress(OSError):
            sync(mark_path(self._path))

    def _refresh_copy(self) -> None:
        with closing(SecondCopy(self._path)) as copy:
            revision, number = copy.newest()
        if copy.exists and not copy.fault and self._path.exists():
            # Either file may be the damaged one, and the full check tells which.
            with suppress(DamageError), explained(), closing(connect(self._path, "mode=ro")) as database:
                database.execute("BEGIN")
                changed = database.execute(
                    "SELECT id FROM games WHERE revision > ? OR id > ?", (revision, number)
                ).fetchall()
                refresh_copy(self._path, (read_record(database, game) for (game,) in changed))
                self._is_failing = False
                return
        self._check_all(lambda: False)

    def _renew_copy(self) -> None:
        with explained(), closing(connect(self._path, "mode=ro")) as database:
            make_copy(self._path, (read_record(database, game) for game in numbers_in(database)))

    def _check_all(self, should_stop: Callable[[], bool] | None = None) -> None:
        should_stop = should_stop or self._stopping.is_set
        with Survey(self._path, is_open=True) as survey:
            survey.check_all(should_stop)
            if survey.fault:
                raise survey.fault
            if not should_stop():
                for warning in mend_copy(survey):
                    self.warnings.put(warning)
                self._is_failing = False

    def _check_scores(self) -> None:
        with Survey(self._path, is_open=True) as survey:
            if survey.fault:
                raise survey.fault
            for warning in check_scores(survey, self._stopping.is_set):
                self.warnings.put(warning)
