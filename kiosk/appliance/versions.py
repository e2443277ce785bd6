"""Keeps every game when a package is replaced by one that has another format of games file.

An upgrade first keeps a copy in the old format. A roll back goes on from that copy, and keeps the newer file
beside it. The next upgrade takes the newer file up again, and adds the games that were played meanwhile.
"""

import shutil
import sqlite3
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from kiosk.storage import rows, schema
from kiosk.storage.database import connect, draft_of, finish
from kiosk.storage.faults import explained
from kiosk.storage.folder import Folder, copy_path, mark_path
from kiosk.storage.records import Record
from kiosk.storage.recovery import make_ready
from kiosk.system.saving import sync

_OLDER, _NEWER = "before-upgrade", "before-roll-back"


def _format_of(games: Path) -> int:
    with closing(connect(games, "mode=rw")) as database:
        return int(database.execute("PRAGMA user_version").fetchone()[0])


def _kept(folder: Folder, kind: str) -> dict[int, Path]:
    """The kept files of one kind by their format, oldest first."""
    files = (folder.path / "kept").glob(f"{kind}-*.sqlite")
    numbered = {file.stem.removeprefix(f"{kind}-"): file for file in files}
    return dict(sorted((int(number), file) for number, file in numbered.items() if number.isdecimal()))


def _keep(folder: Folder, kind: str, version: int) -> Path:
    """Copy the games, those that are still in the log too, to one whole file."""
    kept = folder.path / "kept" / f"{kind}-{version}.sqlite"
    kept.parent.mkdir(exist_ok=True)
    with draft_of(kept) as (draft, copy), closing(connect(folder.games, "mode=rw")) as games:
        games.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.close()
        finish(draft, kept)
    return kept


def _clear_for_other_games(games: Path) -> None:
    """The second copy and the mark would vouch for the games that were here, and undo the change."""
    with closing(connect(games, "mode=rw")) as database:
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
    for companion in (mark_path(games), *games.parent.glob(f"{copy_path(games).name}*")):
        if ".damaged" not in companion.name:
            companion.unlink(missing_ok=True)
    sync(games.parent)


def _roll_back(folder: Folder, version: int) -> str:
    newer = _keep(folder, _NEWER, version)
    older = [file for number, file in _kept(folder, _OLDER).items() if number <= schema.VERSION]
    _clear_for_other_games(folder.games)
    if older:
        draft = Path(shutil.copyfile(older[-1], folder.path / ".games.older"))
        finish(draft, folder.games)
    else:
        folder.games.unlink()
    goes_on = "with the games from before the upgrade" if older else "with no games"
    return (
        f"This version cannot read the newer games file, so it goes on {goes_on}. "
        f"The others are safe in {newer}, and come back at the next upgrade."
    )


def _add_missing(database: sqlite3.Connection, source: Path) -> None:
    known: dict[str, list[Record]] = {}
    for number in rows.numbers_in(database):
        record = rows.read_record(database, number)
        known.setdefault(record.summary.started, []).append(record)
    with database, closing(connect(source, "mode=rw")) as other:
        for record in (rows.read_record(other, number) for number in rows.numbers_in(other)):
            twins = known.get(record.summary.started, [])
            if not any(twin.continues(record.renumbered(twin.summary.number)) for twin in twins):
                summary = replace(record.summary, revision=rows.last_revision(database) + 1)
                moved = Record(summary, record.lines).renumbered(rows.last_number(database) + 1)
                rows.write_record(database, moved)


def _take_up(folder: Folder, newer: list[Path]) -> str:
    with draft_of(folder.games) as (draft, database):
        with closing(connect(newer[-1], "mode=rw")) as newest:
            newest.backup(database)
        schema.migrate(database)
        for source in (*newer[:-1], *[folder.games] * folder.games.exists()):
            _add_missing(database, source)
        database.close()
        if folder.games.exists():
            _clear_for_other_games(folder.games)
        finish(draft, folder.games)
    for file in newer:
        file.unlink()
    return "The games from before the roll back are here again, with those that were played since."


def fit_games(folder: Folder) -> list[str]:
    """Give this version a games file that it can use, and say what was done. It is safe to do again."""
    told = []
    with folder.locked(), explained():
        version = _format_of(folder.games) if folder.games.exists() else 0
        if version > schema.VERSION:
            told.append(_roll_back(folder, version))
        elif 0 < version < schema.VERSION:
            _keep(folder, _OLDER, version)
        if newer := [file for number, file in _kept(folder, _NEWER).items() if number <= schema.VERSION]:
            told.append(_take_up(folder, newer))
        if told:
            told += make_ready(folder.games).warnings
    return told
