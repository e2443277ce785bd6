"""Everything that can happen in a game.

These are stored by field name, under the names in storage/codec.py: see docs/engineering/formats.md before
changing one. They hold resolved facts, so that loading a game never applies the rules again.
"""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

from kiosk.game.dice import DICE, Dice
from kiosk.language.catalogue import later

Slots = tuple[int, ...]  # places in the row of dice, from 0
Ids = tuple[int | None, ...]  # for each slot, the camera's id of its die, if that is in the basket
NO_IDS: Ids = (None,) * DICE
YARDZEE = "yardzee"  # the kind of any game that does not say
COMPUTER = "computer:"  # begins the `guest` of the computer, which is on no guest list
REMOVED = "removed:"  # begins the id that stands in for someone whose name the host has removed
PASSER_BY = "passer-by:"  # begins the `guest` of someone who plays Beat the best, until they give a name


class Format(NamedTuple):
    """Games are ranked against each other only within one of these."""

    length: int  # in the game's own unit, such as turns or lives
    kind: str = YARDZEE


class Level(StrEnum):
    """How well the computer plays."""

    EASY = "easy"
    MEDIUM = "medium"
    PERFECT = "perfect"


COMPUTER_NAMES = {  # as they are stored
    Level.EASY: later("Easy robot"),
    Level.MEDIUM: later("Clever robot"),
    Level.PERFECT: later("Perfect robot"),
}


class Stage(StrEnum):
    """What a game is in a tournament."""

    HEAT = "heat"
    FINAL = "final"
    PLAY_OFF = "play-off"


@dataclass(frozen=True)
class Player:
    """Whoever fills one card: a person, a team or the computer."""

    id: int
    name: str
    guest: str = ""  # the id that outlives the name, and the game
    number: int = 0  # tells them from a namesake on the guest list
    members: tuple[str, ...] = ()  # of a team, who take its turns in rotation
    level: Level | None = None  # only the computer has one
    earlier_turns: int = 0  # of a team, whose rotation goes on from game to game
    badge: int | None = None  # the number of the one that they keep all through a tournament

    @property
    def is_passer_by(self) -> bool:
        return self.guest.startswith(PASSER_BY)


class Why(StrEnum):
    """Why a die is asked about."""

    LEANING = "leaning"
    STACKED = "stacked"
    COVERED = "covered"
    HIDDEN = "hidden"
    UNKNOWN = "unknown"  # a logo, or some other odd face
    UNCLEAR = "unclear"
    DARK = "dark"
    BLURRED = "blurred"
    STRUCK = "struck"  # it may be a held die that was struck
    KEPT = "kept"  # it may not be the die that was kept

    @property
    def is_unreadable(self) -> bool:
        """Whether the trouble is in how the die lies, so that it may be thrown again for free."""
        return self not in (Why.STRUCK, Why.KEPT)

    @classmethod
    def _missing_(cls, value: object) -> "Why":
        """Format 1 stored a sentence, which holds the code as one of its words."""
        words = str(value).replace(",", " ").replace("on top", cls.STACKED).split()
        return next((why for why in cls if why in words), cls.UNCLEAR)


class Mark(StrEnum):
    """Why a box is marked, for everyone to see, as not simply what the camera read."""

    AMENDED = "amended"  # changed after it was filled
    TYPED = "typed"  # dice were typed in, or claimed, against the camera
    RETAKEN = "retaken"  # a roll was taken back, or a box that was worth more


@dataclass(frozen=True)
class Unsure:
    """An open question about one die."""

    slot: int
    why: Why
    likeliest: Dice


@dataclass(frozen=True)
class Roll:
    """The whole hand after a roll. Its open questions are stored too, so they outlive a restart."""

    dice: Dice
    kept: Slots = ()
    by_touch: bool = False
    unsure: tuple[Unsure, ...] = ()
    maybe_kept: tuple[Slots, ...] = ()  # the keepers are not settled: these are possible
    offered: bool = False  # thrown before this turn began, and not yet accepted
    ids: Ids = NO_IDS

    def values(self, slots: Slots | set[int]) -> list[int]:
        return sorted(self.dice[slot] for slot in slots)

    @property
    def thrown(self) -> Slots:
        return tuple(slot for slot in range(len(self.dice)) if slot not in self.kept)


@dataclass(frozen=True)
class Fill:
    """What a turn came to. `box` is the game's own word for how it was scored."""

    box: str
    points: int
    bonus: int
    dice: Dice


@dataclass(frozen=True)
class Started:
    players: tuple[Player, ...]
    rules: str
    bonus_from: int
    starter: int
    turns: int = 13  # its length, whatever the game's unit is
    stage: Stage | None = None
    tournament: str = ""  # its id
    heat: int = 0  # the key of the heat that was drawn for it
    kind: str = YARDZEE
    hand_size: int = DICE


@dataclass(frozen=True)
class Rolled:
    """Sets roll `number` of this turn, in place of any that had that number."""

    number: int
    roll: Roll
    joins: bool = False  # more of a throw that was already recorded, so no undo step
    is_against_camera: bool = False  # entered by touch while the camera could have read it


@dataclass(frozen=True)
class Unrolled:
    rolls_standing: int


@dataclass(frozen=True)
class PassedOn:
    """Keeps a throw for the next player."""

    roll: Roll
    rolls_standing: int


@dataclass(frozen=True)
class Held:
    slots: Slots
    by_touch: bool


@dataclass(frozen=True)
class Placed:
    """Says which dice in the basket are those of the hand. It changes no value."""

    ids: Ids


@dataclass(frozen=True)
class Mended:
    slot: int
    value: int


@dataclass(frozen=True)
class Scored:
    player: int
    fill: Fill
    next_player: int | None
    is_automatic: bool = False  # the roll left no choice, so nobody tapped


@dataclass(frozen=True)
class Reopened:
    """The turn that last ended by itself is in play again. The one after it waits, with its dice."""


@dataclass(frozen=True)
class Amended:
    """Replaces all of a player's boxes, in the order in which they were filled."""

    player: int
    fills: tuple[Fill, ...]


@dataclass(frozen=True)
class Joined:
    player: Player
    seat: int


@dataclass(frozen=True)
class Signed:
    """A passer-by has given a name. This player takes their place, and their card."""

    player: Player


@dataclass(frozen=True)
class Reseated:
    """The players now stand in this order. The turn in play stays whose it is."""

    order: tuple[int, ...]


@dataclass(frozen=True)
class LastRoundCalled:
    """The game ends when everyone has played this round."""

    round: int


@dataclass(frozen=True)
class Skipped:
    player: int
    next_player: int


@dataclass(frozen=True)
class Dropped:
    player: int
    next_player: int | None


@dataclass(frozen=True)
class CameBack:
    player: int


@dataclass(frozen=True)
class Abandoned:
    pass


@dataclass(frozen=True)
class Undone:
    pass


@dataclass(frozen=True)
class Redone:
    pass


Move = (
    Rolled | Unrolled | PassedOn | Held | Placed | Mended | Scored | Reopened | Amended
    | Joined | Signed | Reseated | LastRoundCalled | Skipped | Dropped | CameBack | Abandoned
)  # fmt: skip
Action = Started | Move | Undone | Redone
