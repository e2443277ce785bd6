"""Which games are due to be sent. A start or a result goes at once, and a roll waits for the next few."""

import math

from kiosk.party.results import Outcome
from kiosk.storage.records import Stamp, StoredGame

UNHURRIED_S = 5.0  # each copy is saved at every basket, and the screens have the live game meanwhile


class Outbox:
    def __init__(self) -> None:
        self._due_s: dict[str, float] = {}
        self._seen: dict[str, tuple[Stamp, Outcome | None]] = {}  # with its outcome while it is in play

    def __len__(self) -> int:
        return len(self._due_s)

    def note(self, game: StoredGame, now_s: float, *, may_wait: bool = True) -> None:
        """A game has been saved, which may have changed nothing that is sent."""
        stamp, outcome = self._seen.get(game.id, (None, None))
        if game.stamp != stamp:
            is_mid_game = may_wait and game.is_in_play and game.outcome == outcome
            self.add(game.id, now_s + UNHURRIED_S if is_mid_game else -math.inf)
            self._seen[game.id] = game.stamp, game.outcome if game.is_in_play else None

    def add(self, game_id: str, due_s: float = -math.inf) -> None:
        self._due_s[game_id] = min(due_s, self._due_s.get(game_id, due_s))

    def discard(self, game_id: str) -> None:
        self._due_s.pop(game_id, None)

    def take_due(self, now_s: float, most: int | None = None) -> list[str]:
        due = [game for game, due_s in self._due_s.items() if due_s <= now_s][:most]
        for game in due:
            del self._due_s[game]
        return due
