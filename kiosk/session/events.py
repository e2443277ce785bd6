"""What the controller publishes. Whatever an event tells of is already saved."""

from dataclasses import dataclass

from kiosk.camera.messages import AreaFound, CameraFault, ThrowChecked
from kiosk.game.actions import Action
from kiosk.game.state import Game
from kiosk.party.actions import Action as PartyAction
from kiosk.party.state import Party
from kiosk.session.commands import Command
from kiosk.session.moments import Moment
from kiosk.session.state import SessionState
from vision.events import Rest


@dataclass(frozen=True)
class Commanded:
    """A command is about to be carried out."""

    command: Command


@dataclass(frozen=True)
class Refused:
    """A command changed nothing. The reason is for the player."""

    command: Command
    reason: str


@dataclass(frozen=True)
class Heard:
    """The camera has news, which the game has not yet taken in."""

    message: Rest | CameraFault | AreaFound | ThrowChecked


@dataclass(frozen=True)
class Committed:
    """Actions have gone into the game. There is no game `before` its start."""

    before: Game | None
    actions: tuple[Action, ...]
    after: Game


@dataclass(frozen=True)
class TakenUp:
    """A game that was put by is in play again, with these actions from its start."""

    actions: tuple[Action, ...]


@dataclass(frozen=True)
class Earned:
    """A moment has begun. It stays in the state's `moments` until it is over or taken back."""

    moment: Moment


@dataclass(frozen=True)
class ResultsChanged:
    """A game has finished, been reopened, amended or removed, or a name or the event has changed."""


@dataclass(frozen=True)
class Hosted:
    """An action has gone into the party. With none, what was asked for was so already."""

    before: Party
    action: PartyAction | None


@dataclass(frozen=True)
class LeadAnswered:
    """A command that was passed on to the lead has been carried out there, unless there is a `refusal`."""

    command: Command
    refusal: str | None


@dataclass(frozen=True)
class Changed:
    """There is something new to show."""

    state: SessionState


Event = (
    Commanded | Refused | Heard | Committed | TakenUp | Earned | ResultsChanged | Hosted | Changed
    | LeadAnswered
)  # fmt: skip
