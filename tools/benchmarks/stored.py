"""Games played straight into a store, for whatever measures or tests storage."""

import random
from collections.abc import Sequence

from kiosk.game import moves
from kiosk.game.actions import Action
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import legal_boxes
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.storage.store import Store


class Players:
    """They throw at random, and remember every action of every game."""

    def __init__(self, store: Store, seed: int = 0, rolls: int = 1) -> None:
        self.store, self.history = store, store.resume()
        self.actions: dict[int | None, list[Action]] = {}
        self._rng, self._rolls = random.Random(seed), rolls

    @property
    def game(self) -> Game:
        assert self.history
        return self.history.game

    def start(self, names: Sequence[str] = ("Ana", "Ben"), event: str = "Fair") -> None:
        started = moves.start(names)
        self.store.start(started, event, notes="after 1")
        self.history, self.actions[self.store.game_number] = History.from_actions([started]), [started]

    def do(self, action: Action) -> None:
        """Save an action, with notes that say how many came before."""
        assert self.history
        history, actions = self.history.then(action), self.actions.setdefault(self.store.game_number, [])
        self.store.append([action], history.game, notes=f"after {len(actions) + 1}")
        self.history = history
        actions.append(action)

    def play(self, turns: int = 999) -> None:
        for _ in range(turns):
            if self.game.current is None:
                return
            for roll in range(self._rolls):
                if roll:
                    self.do(moves.hold(self.game, [self._rng.randrange(5)]))
                dice = tuple(sorted(self._rng.choices(range(1, 7), k=5)))
                self.do(moves.enter_roll(self.game, dice, instead=not roll))
            boxes = legal_boxes(as_yardzee(self.game).cards[self.game.current].boxes, dice)
            self.do(moves.score(self.game, max(boxes, key=boxes.__getitem__)))

    def play_games(self, count: int, names: Sequence[str] = ("Ana", "Ben"), event: str = "Fair") -> None:
        for _ in range(count):
            self.start(names, event)
            self.play()
            self.store.put_away()
