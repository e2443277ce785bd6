"""Folds a game's actions, undo and redo among them, into its present state."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import reduce

from kiosk.game.actions import Action, Held, Move, Redo, Rolled, Started, Undo
from kiosk.game.state import Game, apply


@dataclass(frozen=True)
class Step:
    """What one undo takes back, and the game after it."""

    move: Move | None
    game: Game


@dataclass(frozen=True)
class History:
    done: tuple[Step, ...]
    undone: tuple[Step, ...] = ()

    @classmethod
    def from_actions(cls, actions: Sequence[Action]) -> "History":
        if not actions or not isinstance(actions[0], Started):
            raise ValueError("a game must begin with its start")
        return reduce(cls.then, actions[1:], cls((Step(None, Game.from_start(actions[0])),)))

    @property
    def game(self) -> Game:
        return self.done[-1].game

    @property
    def can_undo(self) -> bool:
        return len(self.done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    def then(self, action: Action) -> "History":
        match action:
            case Started():
                raise ValueError("a game starts only once")
            case Undo():
                return History(self.done[:-1], (*self.undone, self.done[-1])) if self.can_undo else self
            case Redo():
                return History((*self.done, self.undone[-1]), self.undone[:-1]) if self.can_redo else self
            # Holds change whenever a die is picked up. That must neither bury the last
            # real move under undo steps nor cost the player their redo.
            case Held() | Rolled(joins=True):
                step = Step(self.done[-1].move, apply(self.game, action))
                return History((*self.done[:-1], step), self.undone)
        return History((*self.done, Step(action, apply(self.game, action))))
