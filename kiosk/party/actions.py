"""Everything that can happen at a party, apart from its games.

These are stored by field name: see docs/engineering/formats.md before changing one.
Results are never among them. They are read from the games, so an amended game needs no mending here.
"""

from dataclasses import dataclass

from kiosk.game.actions import Stage


@dataclass(frozen=True)
class Guest:
    """A person or a team. The id outlives any name."""

    id: str
    name: str
    number: int = 0  # from 2 up, for a namesake
    members: tuple[str, ...] = ()  # of a team, by id

    @property
    def shown(self) -> str:
        return f"{self.name} ({self.number})" if self.number else self.name


@dataclass(frozen=True)
class PartyBasket:
    """One of the kiosks that share a party."""

    id: str
    name: str
    colour: str  # its name, such as "blue"
    is_gone: bool = False  # it has left the party, and only its games are still there


@dataclass(frozen=True)
class Plan:
    """The shape of a tournament."""

    minutes: int
    heats: int  # none in a drop-in, where anyone plays when they like
    heat_turns: int
    finalists: int
    final_turns: int
    baskets: int = 1  # that play its heats side by side

    @property
    def is_drop_in(self) -> bool:
        return not self.heats


@dataclass(frozen=True)
class Named:
    """Puts guests on the list, or gives those who are on it these names."""

    guests: tuple[Guest, ...]


@dataclass(frozen=True)
class Merged:
    """Two names were one person."""

    guest: str
    into: Guest


@dataclass(frozen=True)
class Removed:
    guest: str


@dataclass(frozen=True)
class Split:
    """A team's members play for themselves again. Its results stay."""

    team: str


@dataclass(frozen=True)
class Left:
    """A guest has gone home. They count as back once they play in a later game."""

    guest: str
    last_game: int = 0


@dataclass(frozen=True)
class Arrived:
    """A guest is here. If they have no heat, they get a place in the last."""

    guest: str


@dataclass(frozen=True)
class Awaited:
    """Check-in begins. These guests count as here only once they have arrived."""

    guests: tuple[str, ...]


@dataclass(frozen=True)
class MovedToHeat:
    guest: str
    heat: int  # its key; one that no heat has yet is a new last heat


@dataclass(frozen=True)
class HeatsReordered:
    heats: tuple[int, ...]  # these keys come first, in this order


@dataclass(frozen=True)
class SignedUp:
    """A phone has sent a name, which waits for a tap at the kiosk."""

    guest: str
    name: str


@dataclass(frozen=True)
class TurnedAway:
    guests: tuple[str, ...]


@dataclass(frozen=True)
class Planned:
    """A tournament begins."""

    tournament: str  # the id that its games bear
    plan: Plan
    heats: tuple[tuple[str, ...], ...] | None = None  # as drawn by lot; version 0.1 drew none


@dataclass(frozen=True)
class Replanned:
    """The tournament has a new plan, which holds for the games that have not begun."""

    plan: Plan


@dataclass(frozen=True)
class PauseSet:
    """While a tournament is paused, its clock stands still and none of its games starts."""

    is_paused: bool


@dataclass(frozen=True)
class Closed:
    """A drop-in takes no more scores."""


@dataclass(frozen=True)
class Ended:
    """The tournament leaves the screen, won or not."""

    champion: str = ""  # who keeps the title if the final is later amended to a tie


@dataclass(frozen=True)
class Pictured:
    file: str  # in the data folder's `pictures`; empty for none


@dataclass(frozen=True)
class Coloured:
    colour: str  # its name, such as "blue"


@dataclass(frozen=True)
class Given:
    """The lead gives one game of a tournament to one basket. Only a game that bears the token counts.

    It is said again, with the same token, when a heat gains a player.
    """

    token: str
    basket: str
    tournament: str
    key: int  # of a heat that was drawn; any other game has 0, and is told by its stage
    number: int = 0  # by which a heat is called, however soon the others begin
    stage: Stage | None = None  # None in early files, whose tokens go by the key alone
    players: tuple[str, ...] = ()  # everyone who has been called to it, by id


@dataclass(frozen=True)
class TakenBack:
    """The token is void, so a result that bears it does not count."""

    token: str
    has_lapsed: bool = False  # the draw has changed, and the host has not given up on the basket


@dataclass(frozen=True)
class PartyStepUndone:
    pass


@dataclass(frozen=True)
class PartyStepRedone:
    pass


Move = (
    Named | Merged | Removed | Split | Left | Arrived | Awaited | SignedUp | TurnedAway
    | Planned | Replanned | MovedToHeat | HeatsReordered | PauseSet | Closed | Ended | Pictured | Coloured
    | Given | TakenBack
)  # fmt: skip
Action = Move | PartyStepUndone | PartyStepRedone
