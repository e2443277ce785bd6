"""The host's changes to games that are over: a name or a game hidden, an event renamed or erased."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from kiosk.game.actions import Joined
from kiosk.storage.codec import decode
from kiosk.storage.parties import tidy
from kiosk.storage.records import Record, Summary
from kiosk.storage.rows import last_number, read_summary, write_summary


@dataclass(frozen=True)
class NameRemoval:
    """Of a name, in every game up to `last_game`. Whoever takes that name later is shown."""

    person: str
    last_game: int
    event: str | None = None  # or in every event


@dataclass(frozen=True)
class GameRemoval:
    """Of one game."""

    game: int


@dataclass(frozen=True)
class Renaming:
    """Of an event, in every game up to `last_game`."""

    event: str
    new_name: str
    last_game: int


@dataclass(frozen=True)
class Erasure:
    """Of every game of an event. Only their numbers stay, so that they are not used again."""

    event: str


Edit = NameRemoval | GameRemoval | Renaming | Erasure


def _games_of(database: sqlite3.Connection, event: str) -> list[int]:
    games = database.execute("SELECT id, event FROM games ORDER BY id")
    return [number for number, own in games if tidy(own) == tidy(event)]


def _without_name(database: sqlite3.Connection, removal: NameRemoval) -> list[Summary]:
    seated = database.execute("SELECT game FROM seats WHERE person = ?", (removal.person,))
    games = {game for (game,) in seated}
    joiners = defaultdict(list)  # an undone joiner has no seat, but Redo brings them back
    for game, body in database.execute("SELECT game, body FROM actions WHERE kind = 'Joined'").fetchall():
        with suppress(ValueError):
            joined = decode("Joined", body)
            if (
                isinstance(joined, Joined)
                and (joined.player.guest or joined.player.name.casefold()) == removal.person
            ):
                joiners[game].append(joined.player.id)
    summaries = []
    for number in sorted(game for game in games.union(joiners) if game <= removal.last_game):
        summary = read_summary(database, number)
        if removal.event is not None and tidy(summary.event) != tidy(removal.event):
            continue
        namesakes = {seat.player for seat in summary.seats if seat.person.startswith(f"{removal.person} (")}
        summaries.append(summary.hiding(removal.person, set(joiners[number]) - namesakes))
    return summaries


def write_edit(database: sqlite3.Connection, edit: Edit, revision: int) -> list[Summary]:
    """Gives the games that it changed."""
    changed = []
    match edit:
        case NameRemoval():
            changed = _without_name(database, edit)
        case GameRemoval(game) if 0 < game <= last_number(database):
            changed = [replace(read_summary(database, game), removed=1)]
        case Renaming(event, new_name, last_game):
            games = [game for game in _games_of(database, event) if game <= last_game]
            changed = [replace(read_summary(database, game), event=new_name) for game in games]
        case Erasure(event):
            changed = [Record.in_place_of(game).summary for game in _games_of(database, event)]
            database.executemany("DELETE FROM actions WHERE game = ?", [(game.number,) for game in changed])
    changed = [replace(summary, revision=revision) for summary in changed]
    for summary in changed:
        write_summary(database, summary)
    return changed
