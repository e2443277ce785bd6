"""The stored games, as phones may ask for them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

from kiosk.game.state import Game
from kiosk.party.results import results
from kiosk.party.state import Party
from kiosk.storage.archive import Archive, read_archive
from kiosk.storage.errors import StoreError
from kiosk.storage.export import Entry, as_csv, as_json
from kiosk.storage.folder import Folder

MAX_RESULTS = 100  # more than anyone scrolls through on a phone


def last_finished(archive: Archive, party: Party) -> Entry | None:
    """The event's newest finished game, if there is one and it can be read."""
    number = next((game.number for game in reversed(party.games) if game.ranked), None)
    with suppress(StoreError):
        return archive.entry(archive.game(number)) if number else None
    return None


@dataclass(frozen=True)
class FinishedGame:
    number: int
    game: Game
    started: str  # an ISO time, or empty
    party: Party


@dataclass(frozen=True)
class StoredResults:
    """Read-only questions that any process may put. Each raises KioskError if the file cannot be read."""

    games: Path
    first_names: bool = False

    def history(self, event: str, name: str | None) -> list[dict[str, Any]]:
        """The newest results of one player, or of everyone."""
        games = {game.number: game for game in self._as_shown(self._archive().party(event)).games}
        return [
            asdict(card) | {"alone": games[card.game].people == 1}
            for card in results(games.values(), name)[:MAX_RESULTS]
        ]

    def picture(self, file: str) -> bytes:
        """An event's picture, as a PNG. It is empty if the file has gone."""
        with suppress(OSError):
            return (Folder(self.games.parent).pictures / Path(file).name).read_bytes()
        return b""

    def results(self, event: str) -> list[dict[str, Any]]:
        """The event's games, as `export` prints them in JSON."""
        return [as_json(*entry) for entry in self._games_of(event)]

    def results_csv(self, event: str) -> str:
        """The event's games, as `export` prints them in CSV."""
        return "".join(as_csv(self._games_of(event)))

    def finished_game(self, event: str, number: int) -> FinishedGame | None:
        """The game of this number, if it is finished and belongs to the event."""
        archive = self._archive()
        for stored in archive.games(event):
            if stored.number == number and (game := archive.history(stored).game).finished:
                party = archive.party(event)
                game = party.game_by_first_names(game) if self.first_names else game
                return FinishedGame(number, game, stored.started, self._as_shown(party))
        return None

    def whole_event(self, event: str) -> tuple[Party, list[str]]:
        """Its guests and games, and the time at which each game began, where that is known."""
        archive = self._archive()
        starts = [game.started for game in archive.games(event) if game.started]
        return self._as_shown(archive.party(event)), starts

    def _as_shown(self, party: Party) -> Party:
        return party.by_first_names if self.first_names else party

    def _games_of(self, event: str) -> Iterator[Entry]:
        archive = self._archive()
        party = archive.party(event)
        for entry in archive.entries(event, lost=[]):
            yield entry._replace(game=party.game_by_first_names(entry.game)) if self.first_names else entry

    def _archive(self) -> Archive:
        return read_archive(self.games)[0]
