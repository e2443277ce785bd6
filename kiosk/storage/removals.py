"""Hides a name or a game at the host's wish."""

import sqlite3
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass, replace

from kiosk.game.actions import Joined
from kiosk.storage.codec import decode
from kiosk.storage.records import Summary
from kiosk.storage.rows import last_number, read_summary, write_summary


@dataclass(frozen=True)
class NameRemoval:
    """Of a name, in every game up to `last_game`. Whoever takes that name later is shown."""

    person: str
    last_game: int


@dataclass(frozen=True)
class GameRemoval:
    """Of one game."""

    game: int


Removal = NameRemoval | GameRemoval


def _without_name(database: sqlite3.Connection, removal: NameRemoval) -> list[Summary]:
    seated = database.execute("SELECT game FROM seats WHERE person = ?", (removal.person,))
    games = {game for (game,) in seated}
    joiners = defaultdict(list)  # an undone joiner has no seat, but Redo brings them back
    for game, body in database.execute("SELECT game, body FROM actions WHERE kind = 'Joined'").fetchall():
        with suppress(ValueError):
            joined = decode("Joined", body)
            if isinstance(joined, Joined) and joined.player.name.casefold() == removal.person:
                joiners[game].append(joined.player.id)
    summaries = []
    for number in sorted(game for game in games.union(joiners) if game <= removal.last_game):
        summary = read_summary(database, number)
        namesakes = {seat.player for seat in summary.seats if seat.person.startswith(f"{removal.person} (")}
        summaries.append(summary.hiding(removal.person, set(joiners[number]) - namesakes))
    return summaries


def remove(database: sqlite3.Connection, removal: Removal, revision: int) -> list[Summary]:
    """Write a removal, and give the games that it changed."""
    if isinstance(removal, NameRemoval):
        changed = _without_name(database, removal)
    elif 0 < removal.game <= last_number(database):
        changed = [replace(read_summary(database, removal.game), removed=1)]
    else:
        changed = []
    changed = [replace(summary, revision=revision) for summary in changed]
    for summary in changed:
        write_summary(database, summary)
    return changed
