"""Everything that can be asked of the controller about the party. Guests are named by their ids."""

from dataclasses import dataclass

from kiosk.party.actions import Plan


@dataclass(frozen=True)
class AddGuests:
    """With `only_new`, as from a file, names that are on the list already are passed over."""

    names: tuple[str, ...]
    only_new: bool = False


@dataclass(frozen=True)
class RenameGuest:
    guest: str
    name: str


@dataclass(frozen=True)
class MergeGuests:
    """`guest`, who may be a name that waits, is really `into`."""

    guest: str
    into: str


@dataclass(frozen=True)
class RemoveGuest:
    """Takes someone who has not played off the list."""

    guest: str


@dataclass(frozen=True)
class GoHome:
    guest: str


@dataclass(frozen=True)
class CheckIn:
    """A guest has come, or has come back. During heats, they get a place in the last."""

    guest: str


@dataclass(frozen=True)
class StartCheckIn:
    """Nobody who has yet to play counts as here until they are checked in."""


@dataclass(frozen=True)
class MoveToHeat:
    guest: str
    heat: int | None  # its key; None is a later one than they have now


@dataclass(frozen=True)
class PlayHeatNext:
    heat: int  # its key


@dataclass(frozen=True)
class TakeBack:
    """A game that one basket was given, and has not finished, is to go to another."""

    token: str


@dataclass(frozen=True)
class PauseTournament:
    is_paused: bool


@dataclass(frozen=True)
class FormTeam:
    members: tuple[str, ...]
    name: str = ""


@dataclass(frozen=True)
class TeamUp:
    """Puts everyone into teams of this size."""

    size: int


@dataclass(frozen=True)
class SplitTeam:
    team: str


@dataclass(frozen=True)
class SignUp:
    """A phone's name is to wait for a tap at the kiosk. `id` is random, and becomes the guest's."""

    id: str
    name: str


@dataclass(frozen=True)
class Admit:
    guests: tuple[str, ...]


@dataclass(frozen=True)
class TurnAway:
    guests: tuple[str, ...]


@dataclass(frozen=True)
class BeginTournament:
    plan: Plan


@dataclass(frozen=True)
class Shorten:
    """Takes up the offer that is made while a tournament is running late."""


@dataclass(frozen=True)
class CloseDropIn:
    """It is time for the final."""


@dataclass(frozen=True)
class EndTournament:
    pass


@dataclass(frozen=True)
class SetPicture:
    file: str


@dataclass(frozen=True)
class SetColour:
    colour: str


@dataclass(frozen=True)
class UndoParty:
    pass


@dataclass(frozen=True)
class RedoParty:
    pass


PartyCommand = (
    AddGuests | RenameGuest | MergeGuests | RemoveGuest | GoHome | CheckIn | FormTeam | TeamUp | SplitTeam
    | SignUp | Admit | TurnAway | BeginTournament | Shorten | CloseDropIn | EndTournament | SetPicture
    | StartCheckIn | MoveToHeat | PlayHeatNext | PauseTournament | SetColour | UndoParty | RedoParty
    | TakeBack
)  # fmt: skip
