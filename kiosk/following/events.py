"""The events that the follower hears: rests from the camera, taps, and changes to the game."""

from dataclasses import dataclass

from kiosk.following.state import Answer
from kiosk.game.actions import Action
from kiosk.game.state import Game
from vision.events import Rest


@dataclass(frozen=True)
class Seen:
    """The dice have come to rest. It does not count if set-up or the roll-off has the camera."""

    rest: Rest
    counts: bool = True


@dataclass(frozen=True)
class ActionsTaken:
    """Actions have gone into the game, whoever proposed them."""

    actions: tuple[Action, ...]
    before: Game
    can_redo: bool = False
    has_turns_to_redo: bool = False


@dataclass(frozen=True)
class Answered:
    answer: Answer


@dataclass(frozen=True)
class KeptTheRest:
    """A player says that the dice which have not landed were kept."""


@dataclass(frozen=True)
class WasARoll:
    """A player says that what the camera last saw move was a roll."""


@dataclass(frozen=True)
class WasNoRoll:
    """A player says that the throw which is not yet in the game does not count."""


@dataclass(frozen=True)
class Paused:
    is_paused: bool


Tap = Answered | KeptTheRest | WasARoll | WasNoRoll
Event = Seen | ActionsTaken | Tap | Paused
