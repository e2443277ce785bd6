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
from kiosk.game.apply import apply
from kiosk.game.kinds import new_game
from kiosk.game.ledger import Ledger, TurnKey
from kiosk.game.state import Game


@dataclass(frozen=True)
class Step:
    """What one undo takes back, and the game after it."""

    move: Move | None
    game: Game
    is_detour: bool = False  # made while filled boxes waited to be redone


def _noted(ledger: Ledger, action: Action, before: Game, after: Game) -> Ledger:
    if isinstance(action, Scored) and not before.is_computers_turn:
        ledger = ledger.with_box(before.turn_key, action.fill.points)
    if after.turn.rolls:
        ledger = ledger.with_rolls(after.turn_key, len(after.turn.rolls))
    return replace(ledger, has_finished=True) if after.finished else ledger


def _is_a_second_try(ledger: Ledger, rolled: Rolled, before: Game) -> bool:
    """Whether the turn has had a roll of that number before, which was then taken back."""
    return len(before.turn.rolls) < rolled.number <= ledger.most_rolls.get(before.turn_key, 0)


def _was_taken_back(ledger: Ledger, scored: Scored, before: Game) -> bool:
    """Whether the turn had a later roll that was not passed on, or a box that was worth more.

    A box that is changed for a better one is a player's own slip. One that is worse may be a rival's doing.
    """
    turn, rolls = before.turn_key, len(before.turn.rolls) + bool(before.turn.waiting)
    return rolls < ledger.most_rolls.get(turn, 0) or scored.fill.points < ledger.most_points.get(
        turn, scored.fill.points
    )


@dataclass(frozen=True)
class History:
    """A game with every step that can be undone or redone."""

    done: tuple[Step, ...]
    undone: tuple[Step, ...] = ()

    @classmethod
    def from_actions(cls, actions: Sequence[Action]) -> "History":
        if not actions or not isinstance(actions[0], Started):
            raise ValueError("a game must begin with its start")
        return reduce(cls.then, actions[1:], cls((Step(None, new_game(actions[0])),)))

    @property
    def game(self) -> Game:
        return self.done[-1].game

    @property
    def can_undo(self) -> bool:
        return len(self.done) > 1

    @property
    def can_redo(self) -> bool:
        return bool(self.undone)

    @property
    def box_to_undo(self) -> TurnKey | None:
        """The person's box that an Undo would take back, as it passes over the computer's turn."""
        for number in range(len(self.done) - 1, 0, -1):
            if not (before := self.done[number - 1].game).is_computers_turn:
                return before.turn_key if isinstance(self.done[number].move, Scored) else None
        return None

    def then(self, action: Action) -> "History":
        stepped, before = self._stepped(action), self.game
        ledger, retaken, last = before.ledger, before.retaken, stepped.done[-1]
        if isinstance(action, Rolled) and _is_a_second_try(ledger, action, before):
            retaken |= set() if before.is_computers_turn else {before.turn_key}
        if isinstance(action, PassedOn) and before.must_end:  # a roll that had ended the turn is given away
            retaken |= {before.turn_key}
        if isinstance(action, Scored | Redone) and isinstance(last.move, Scored):
            played = stepped.done[-2].game  # a Redo leaves out what was thrown meanwhile
            if not played.is_computers_turn and _was_taken_back(ledger, last.move, played):
                retaken |= {played.turn_key}
        game = replace(last.game, retaken=retaken, ledger=_noted(ledger, action, before, last.game))
        return History((*stepped.done[:-1], replace(last, game=game)), stepped.undone)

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
            case Rolled() | Unrolled() | PassedOn() | Mended() if self.has_turns_to_redo:
                step = Step(action, apply(self.game, action), is_detour=True)
                return History((*self.done, step), tuple(s for s in self.undone if not s.is_detour))
        done = self.done
        if done[-1].is_detour:  # it has become the game's own way
            done = tuple(replace(step, is_detour=False) for step in done)
        return History((*done, Step(action, apply(self.game, action))))

    @property
    def has_turns_to_redo(self) -> bool:
        return any(isinstance(step.move, Scored) for step in self.undone)

    def _redone(self) -> "History":
        """Going back to the undone boxes leaves out whatever was thrown meanwhile."""
        step, done = self.undone[-1], self.done
        while done[-1].is_detour and not step.is_detour:
            done = done[:-1]
        return History((*done, step), self.undone[:-1])
