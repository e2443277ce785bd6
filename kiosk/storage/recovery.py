"""Makes the games file fit to write to: creates, checks, migrates or rebuilds it."""

import shutil
from collections.abc import Callable
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path

from kiosk.storage.database import draft_of, finish, for_writing, size_of
from kiosk.storage.faults import DamageError, StoreError, explained
from kiosk.storage.folder import mark_path
from kiosk.storage.losses import games_named
from kiosk.storage.records import Record
from kiosk.storage.rows import numbers_in, read_record, write_record
from kiosk.storage.schema import migrate
from kiosk.storage.second_copy import make_copy, refresh_copy, roll_back_copy, set_copy_aside
from kiosk.storage.survey import Survey
from kiosk.system.atomic_write import set_aside
from kiosk.system.errors import KioskError

CHECK_AT_ONCE_BYTES = 2_000_000  # about 100 games; a larger file is checked behind the first screen


@dataclass
class Readied:
    """What making the file ready came to."""

    warnings: list[str] = field(default_factory=list)
    is_checked: bool = True  # every game in it has been
    had_no_checksums: bool = False


def make_ready(path: Path, *, thorough: bool = False, known: Record | None = None) -> Readied:
    """Raises `StoreError` if the disk refuses. `known` is a game in memory, which need not be lost."""
    roll_back_copy(path)
    with explained(), Survey(path) as survey:
        readied = Readied(had_no_checksums=survey.version < 2 and size_of(path) > 0)
        is_small = size_of(path) <= CHECK_AT_ONCE_BYTES
        readied.is_checked = (
            thorough or is_small or survey.is_old or survey.is_copy_foreign or bool(survey.fault)
        )
        if readied.is_checked:
            survey.check_all()
        if survey.fault and not isinstance(survey.fault, DamageError):
            raise survey.fault
        if survey.is_copy_foreign:
            mark_path(path).unlink(missing_ok=True)
            aside = set_copy_aside(path)
            readied.warnings.append(
                f"The games file was replaced. The copy of the earlier games is kept as {aside.name}."
            )
        if survey.fault:
            readied.warnings.append(_rebuild(survey, known))
        elif survey.is_old:
            make_copy(path, survey.records(), keep_old=bool(survey.copy.fault) and not survey.is_copy_foreign)
        elif readied.is_checked:
            if not survey.version:
                _create(path)
            try:
                readied.warnings += mend_copy(survey)
            except KioskError:
                readied.is_checked = False  # games can be saved without a copy, and it is tried again
    with explained(), closing(for_writing(path)) as database:
        migrate(database)  # it also finds out whether another program holds the file
        if survey.is_old:
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")  # the log is as large as the file
    return readied


def _create(path: Path) -> None:
    """It appears whole, so an empty games file is always a damaged one."""
    with draft_of(path) as (draft, database):
        migrate(database)
        database.close()
        finish(draft, path)


def _rebuild(survey: Survey, known: Record | None) -> str:
    path = survey.path
    if shutil.disk_usage(path.parent).free < size_of(path):  # trying would only wear the card
        raise StoreError("the games file is damaged, and the disk is too full to mend it")
    with draft_of(path) as (draft, database):
        migrate(database)
        with database:
            for record in survey.records(known):
                write_record(database, record)
        # The copy comes first, so that every game is in one whole file whenever the power is cut.
        rescued = (read_record(database, number) for number in numbers_in(database))
        make_copy(path, rescued, keep_old=bool(survey.copy.fault) and not survey.is_copy_foreign)
        database.close()
        aside = set_aside(path, "-wal", "-shm")
        finish(draft, path)
    mark_path(path).unlink(missing_ok=True)  # what it promised has now been counted as lost
    what = f"damaged, and is kept as {aside.name}" if aside.exists() else "missing"
    return f"The games file was {what}. {survey.losses}"


def mend_copy(survey: Survey) -> list[str]:
    """Bring the copy up to date with a games file that has passed `check_all`."""
    path, copy = survey.path, survey.copy
    if survey.is_copy_foreign or not copy.exists:
        with explained():
            make_copy(path, survey.records(), keep_old=copy.path.exists())
        return ["The second copy of the games was missing, and has been made again."] if survey.mark else []
    with suppress(DamageError), explained():
        if copy.fault:
            raise copy.fault
        refresh_copy(path, map(survey.record, survey.uncopied))
        return []
    with explained():
        make_copy(path, survey.records(), keep_old=True)
    return ["The second copy of the games was damaged, and has been made again. Nothing was lost."]


def check_scores(survey: Survey, should_stop: Callable[[], bool] = lambda: False) -> list[str]:
    """Games from before checksums can only be checked by playing them through."""
    wrong = []
    for record in survey.records():
        if should_stop():
            break
        try:
            if record.summary.seating(record.history().game) != record.summary:
                wrong.append(record.summary.number)
        except StoreError:
            wrong += [] if record.summary.removed else [record.summary.number]
    return [f"Damage that cannot be mended was found in {games_named(wrong)}."] if wrong else []
