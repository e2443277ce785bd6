"""Keeps the records in memory, and the games file and its mirror in step with them.

The two files are equals. A start reads both and takes the newest sound copy of each record; nothing is
read after that. A save goes to both, and counts once either has it. A file that is damaged, missing or
behind is mended from memory.
"""

from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from kiosk.party.actions import Pictured
from kiosk.storage import migration, recovery
from kiosk.storage.database import DatabaseFile, FileState, RecordRow
from kiosk.storage.errors import NoticeCode, StoreError, StoreFault, StoreNotice, as_store_error
from kiosk.storage.folder import Folder, mirror_path
from kiosk.storage.records import Record, StoredEvent, Tombstone

_READ_TRIES = 2  # a read that has failed may well work the next time


class MirroredDatabase:
    """With no path, the records are only in memory. What the host should be told is left in `notices`."""

    def __init__(self, path: Path | None) -> None:
        self.records: dict[str, Record] = {}
        self.notices: list[StoreNotice] = []
        self.files = [DatabaseFile(path), DatabaseFile(mirror_path(path))] if path else []
        self._needs_backup = False  # files of an earlier format are waiting to be replaced
        self._outdated: list[Path] = []  # those of them that nothing will take the place of

    def read(self) -> bool:
        """Take in each file that has not been read yet, changing none. True if any could be read."""
        found: dict[DatabaseFile, dict[str, RecordRow]] = {}
        migrated = migration.Migrated()
        for _ in range(_READ_TRIES):
            for file in self._in_state(FileState.UNREAD):
                try:
                    rows = file.read()
                    if file is self.files[0]:
                        migrated = self._migrate(file)
                    found[file] = rows
                except StoreError as error:
                    file.state, file.fault = FileState.UNREAD, error
        if not found:
            return False
        self._merge(found, migrated.records)
        damage = recovery.damage_notices(list(found), self.files, self.records, self._needs_backup)
        self.notices += dict.fromkeys(damage + migrated.notices)
        self._stamp(recovery.reconcile(list(self.records.values())))
        return True

    def _migrate(self, file: DatabaseFile) -> migration.Migrated:
        self._outdated = migration.companions(file.path)
        self._needs_backup = file.state is FileState.OLD_FORMAT or bool(self._outdated)
        if file.state is FileState.SOUND or not self._needs_backup:
            return migration.Migrated()
        return migration.migrate(file.path)

    def _merge(self, found: dict[DatabaseFile, dict[str, RecordRow]], migrated: list[Record]) -> None:
        newest: dict[str, RecordRow] = {}
        for row in (row for rows in found.values() for row in rows.values()):
            if row.id not in newest or row.revision > newest[row.id].revision:
                newest[row.id] = row
        stored = {row.id: row.record() for row in newest.values()}
        records = dict(stored)
        for record in (*migrated, *self.records.values()):
            if record.id not in records or record.revision > records[record.id].revision:
                records[record.id] = record
        self.records = records
        for file in self.files:
            same = {key for key, row in found.get(file, {}).items() if row == newest[key]}
            file.lacking = {
                key: new for key, new in records.items() if key not in same or new is not stored[key]
            }

    def save(self, changes: Iterable[Record], *, must_save: bool = True, is_milestone: bool = True) -> None:
        """Save records in one transaction. If they must be saved and no file takes them, nothing changes.

        A step in the middle of a game is no milestone: it waits for one file to reach the disk, not both.
        """
        changes = list(changes)
        before = [self.records.get(record.id, Tombstone(id=record.id)) for record in changes]
        self._stamp(changes)
        fault = self._write(is_milestone=is_milestone)
        if fault and must_save:
            # A commit that failed at its last step may be on the disk all the same. This outranks it.
            self._stamp(before)
            self._write()
            raise StoreError(fault)

    def _stamp(self, changes: Iterable[Record]) -> None:
        for record in changes:
            revision = self.records.get(record.id, record).revision + 1
            self.records[record.id] = replace(record, revision=revision)
            for file in self.files:
                file.lacking[record.id] = self.records[record.id]

    def _write(self, *, is_milestone: bool = True) -> StoreFault | None:
        """Give each file what it lacks. If neither takes it, this returns why."""
        is_saved = not self.files
        for file in self._in_state(FileState.SOUND):
            with suppress(StoreError):
                file.write(is_synced=is_milestone or not is_saved)
                is_saved = True
        faults = (file.fault.code for file in self.files if file.fault)
        return None if is_saved else next(faults, StoreFault.DISK_FAILING)

    def repair(self) -> StoreFault | None:
        """Bring both files up to date, as far as the disk allows. If neither can be, this returns why."""
        fault = self._write()
        if self._in_state(FileState.UNREAD):
            return fault
        # One file that refuses while the other does not may have a bad sector, or a bad bit in its header.
        broken = [
            file
            for file in self.files
            if file.state is not FileState.SOUND
            or (file.fault and not fault and file.fault.code is not StoreFault.LOCKED)
        ]
        try:
            self._rewrite(broken)
        except StoreError as error:
            return error.code if self._write() else None
        return None if broken else fault

    def _rewrite(self, files: list[DatabaseFile]) -> None:
        if self._needs_backup:
            migration.back_up(self.files[0].path)
            self._needs_backup = False
        for file in reversed(files):  # the mirror first, so that a migration always leaves one whole file
            file.rewrite(self.records.values())
        with as_store_error():
            while self._outdated:
                self._outdated[-1].unlink(missing_ok=True)
                self._outdated.pop()

    def purge(self) -> None:
        """Leave nothing in the data folder but what the records hold now, or raise `StoreError`."""
        if not self.files:
            return
        for file in self.files:
            if file.state is not FileState.SOUND:
                raise file.fault or StoreError(StoreFault.DISK_FAILING)
        events = (record for record in self.records.values() if isinstance(record, StoredEvent))
        pictures = {step.file for event in events for step in event.actions() if isinstance(step, Pictured)}
        with as_store_error():
            Folder(self.files[0].path.parent).delete_leftovers(pictures)
        self._rewrite(self.files)

    def fault_notices(self) -> list[StoreNotice]:
        """One for each file that could not be read or written when it was last tried."""
        return [
            StoreNotice(NoticeCode.FILE_UNUSABLE, file.path.name, file.fault.code)
            for file in self.files
            if file.fault
        ]

    def close(self) -> None:
        for file in self.files:
            file.close()

    def _in_state(self, state: FileState) -> list[DatabaseFile]:
        return [file for file in self.files if file.state is state]
