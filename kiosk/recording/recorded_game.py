"""The game as a recording says that it was played, against which its replay is held."""

import json

from kiosk.game.actions import Action, Started
from kiosk.game.history import History
from kiosk.recording.step_log import RecordedStep
from kiosk.session.follower_json import from_notes
from kiosk.session.state import SessionState
from vision.events import Rest

_SAME_PLACE = 0.25  # in die sides


def _as_shown(state: SessionState) -> object:
    if state.history is None:
        return None
    game = state.game
    cards = {player.id: game.total(player.id) for player in game.players}
    hand = sorted(game.turn.roll.dice) if game.turn.roll else []
    return cards, len(game.played), game.current, len(game.turn.rolls), hand, state.is_asking


def _in_full(state: SessionState) -> object:
    history, following = state.history, state.following
    steps = history and (history.game, len(history.done), len(history.undone))
    return steps, following.phase.name, following.question, following.is_paused


def have_the_same_ids(one: Rest, other: Rest) -> bool:
    """Whether a watcher that told one of these rests can go on as if it had told the other."""
    if (one.next_id, one.basket.keys()) != (other.next_id, other.basket.keys()):
        return False
    return all(die.distance(other.basket[key]) < _SAME_PLACE for key, die in one.basket.items())


class RecordedGame:
    """Takes the steps of one run, in order."""

    def __init__(self) -> None:
        self.actions: list[Action] = []  # of the latest game
        self.notes = ""
        self.state = SessionState()

    def take(self, step: RecordedStep) -> None:
        """Raises ValueError, and changes nothing, if the step does not fit the game."""
        actions, history = list(self.actions), self.state.history
        for stored in step.actions:
            if isinstance(action := stored.as_action(), Started):
                actions, history = [action], History.from_actions([action])
                continue
            try:
                assert history
                history = history.then(action)
            except (AssertionError, LookupError, TypeError) as error:
                raise ValueError(f"{stored.kind} does not fit the game") from error
            actions.append(action)
        self.actions, self.notes = actions, json.dumps(step.notes) if step.notes else self.notes
        self.state = SessionState(history, from_notes(self.notes, history))

    def looks_like(self, replayed: SessionState) -> bool:
        """Whether the players would have seen the same scores, turn, hand and question."""
        return _as_shown(replayed) == _as_shown(self.state)

    def is_just_like(self, replayed: SessionState) -> bool:
        """Whether the next tap means the same in both. It names dice by their places in the row."""
        return _in_full(replayed) == _in_full(self.state)
