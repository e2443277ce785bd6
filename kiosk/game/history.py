"""Folds a game's actions, undo and redo among them, into its present state."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import reduce

from kiosk.game.actions import (
    Action,
    Held,
    Mended,
    Move,
    PassedOn,
    Placed,
    Redone,
    Rolled,
    Scored,
    Started,
    Undone,
    Unrolled,
)
from kiosk.game.state import Game, apply


@dataclass(frozen=True)
class Step:
    """What one undo takes back, and the game after it."""

    move: Move | None
    game: Game
    is_detour: bool = False  # made while filled boxes waited to be redone


@dataclass(frozen=True)
class History:
    """A game with every step that can be undone or redone."""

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
            case Undone():
                return History(self.done[:-1], (*self.undone, self.done[-1])) if self.can_undo else self
            case Redone():
                return self._redone() if self.can_redo else self
            # Holds change whenever a die is picked up. That must neither bury the last
            # real move under undo steps nor cost the player their redo.
            case Held() | Placed() | Rolled(joins=True):
                step = replace(self.done[-1], game=apply(self.game, action))
                return History((*self.done[:-1], step), self.undone)
            # Anyone may drop dice in the basket, so only a tap on a box or a player gives up undone boxes.
            case Rolled() | Unrolled() | PassedOn() | Mended() if self._has_boxes_to_redo:
                step = Step(action, apply(self.game, action), is_detour=True)
                return History((*self.done, step), tuple(s for s in self.undone if not s.is_detour))
        done = self.done
        if done[-1].is_detour:  # it has become the game's own way
            done = tuple(replace(step, is_detour=False) for step in done)
        return History((*done, Step(action, apply(self.game, action))))

    @property
    def _has_boxes_to_redo(self) -> bool:
        return any(isinstance(step.move, Scored) for step in self.undone)

    def _redone(self) -> "History":
        """Going back to the undone boxes leaves out whatever was thrown meanwhile."""
        step, done = self.undone[-1], self.done
        while done[-1].is_detour and not step.is_detour:
            done = done[:-1]
        return History((*done, step), self.undone[:-1])
