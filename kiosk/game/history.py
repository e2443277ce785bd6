"""Folds a game's actions, undo and redo among them, into its present state."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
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
from kiosk.game.state import Game, TurnKey, apply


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
    most_rolls: dict[TurnKey, int] = field(default_factory=dict)  # that each turn ever had, undone or not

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
        after = self._stepped(action)
        game, retaken, most_rolls = after.game, self.game.retaken, self.most_rolls
        if isinstance(action, Rolled) and self._is_a_second_try(action):
            retaken |= {game.turn_key}
        if len(game.played) > len(self.game.played) and self._has_lost_a_roll(scored := after.done[-2].game):
            retaken |= {scored.turn_key}
        if game.turn.roll and not game.turn.roll.offered:
            most_rolls = most_rolls | {
                game.turn_key: max(len(game.turn.rolls), most_rolls.get(game.turn_key, 0))
            }
        last = after.done[-1]
        if retaken != game.retaken:
            last = replace(last, game=replace(game, retaken=retaken))
        return History((*after.done[:-1], last), after.undone, most_rolls)

    def _is_a_second_try(self, rolled: Rolled) -> bool:
        """Whether this turn has had a roll of that number before, which was then taken back."""
        game = self.game
        is_new = rolled.number > len(game.turn.rolls) and not game.is_computers_turn
        return is_new and rolled.number <= self.most_rolls.get(game.turn_key, 0)

    def _has_lost_a_roll(self, game: Game) -> bool:
        """Whether a later roll of the game's turn was taken back, and not passed on to the next player."""
        return len(game.turn.rolls) + bool(game.turn.waiting) < self.most_rolls.get(game.turn_key, 0)

    def _stepped(self, action: Action) -> "History":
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
