"""Sorts the rows that are left in a damaged games file into games."""

from collections import Counter, defaultdict
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from kiosk.storage.faults import DamageError
from kiosk.storage.pages import Pages
from kiosk.storage.records import Seat, Summary, chained
from kiosk.storage.rows import summary_from


@dataclass(frozen=True)
class Pieces:
    """What is left of one game."""

    summary: Summary | None  # it passed its checksum, or is of format 1
    label: Summary | None  # its row as it stands, which nothing vouches for
    actions: list[tuple[str, str]]  # from its start, up to the first that is bad or missing
    has_checksums: bool
    is_whole: bool  # its last action is known to be here


def _game_of(values: list[Any]) -> int | None:
    """The game that a row belongs to, if it is a row of `actions`."""
    match values:
        case [None, int(game), str(), str()] | [None, int(game), str(), str(), int()]:
            return game
    return None


class Salvage:
    """Rows are told apart by their shape, so neither the schema nor an index is needed."""

    def __init__(self, games: Path) -> None:
        self._pages = Pages(games)
        self._games: dict[int, list[Any]] = {}
        self._seats: dict[int, dict[int, Seat]] = defaultdict(dict)
        self._pages_of: dict[int, set[int]] = defaultdict(set)  # actions are too many to keep in memory
        self._starts: set[int] = set()
        mentions: Counter[int] = Counter()
        for page in self._pages.numbers:
            mentions.update(self._note(page, *row) for row in self._pages.rows(page))
        self.last_number = 0
        for number in sorted(mentions):  # a lone row far beyond the rest has a flipped bit in its number
            if number == self.last_number + 1 or (number > 0 and mentions[number] > 1):
                self.last_number = number

    def _note(self, page: int, row_id: int, values: list[Any]) -> int:
        """Remember a row, and give the number of its game."""
        if (game := _game_of(values)) is not None:
            self._pages_of[game].add(page)
            if values[2] == "Started":
                self._starts.add(row_id)
            return game
        match values:
            case [None, str(), str(), int(), int(), *_]:
                self._games[row_id] = [row_id, *values[1:]]
                return row_id
            case [int(game), int(player), str(), str(), _, int(), _, _, _]:
                self._seats[game][player] = Seat(*values[1:])
                return game
        return 0

    def pieces(self, number: int) -> Pieces:
        row, seats = self._games.get(number), [seat for _, seat in sorted(self._seats[number].items())]
        summary = None
        with suppress(DamageError):
            summary = summary_from(row, seats) if row else None
        label = summary_from(row[:5], seats) if row else None
        rows = {
            row_id: values
            for page in sorted(self._pages_of[number])
            for row_id, values in self._pages.rows(page)
            if _game_of(values) == number
        }
        has_checksums = len(row or ()) > 5 or any(len(values) > 4 for values in rows.values())
        if has_checksums:
            actions = _checked_actions(number, rows)
            is_whole = bool(row and row[6:7] == [len(actions)])
        else:  # format 1 numbered its actions without gaps, one game after another
            actions, first = [], min(rows, default=0)
            while first in self._starts and first + len(actions) in rows:
                actions.append(tuple(rows[first + len(actions)][2:4]))
            is_whole = first + len(actions) in self._starts
        return Pieces(summary, label, actions, has_checksums, is_whole)

    def close(self) -> None:
        self._pages.close()


def _checked_actions(number: int, rows: dict[int, list[Any]]) -> list[tuple[str, str]]:
    actions, chain = [], number
    for _, (_, _, kind, body, *checksum) in sorted(rows.items()):
        if checksum == [chained(chain, kind, body)]:
            actions.append((kind, body))
            chain = checksum[0]
    return actions
