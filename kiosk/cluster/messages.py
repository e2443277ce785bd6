"""What the baskets and their lead say to each other. Any message may be lost, and may be sent again."""

from dataclasses import dataclass, field
from typing import NamedTuple

from kiosk.game.yardzee.boxes import Rules
from kiosk.session.baskets import LiveGame
from kiosk.storage.records import Stamp, StoredEvent, StoredGame

BEAT_S = 2.0  # between a kiosk's signs of life
SILENCE_S = 7.0  # after which it counts as out of reach
RETRY_S = 2.0  # before something that was not answered is sent again
MAX_SENT = 100  # games in one message from the lead
MAX_EARLIER = 20  # events, besides the open one, that a basket keeps in step


class Cursor(NamedTuple):
    """How far the lead's changes have got. A basket that finds a gap asks for the index."""

    run: str  # is new each time that the lead starts
    changes: int


# From a basket to the lead


@dataclass(frozen=True)
class BasketSettings:
    """Those of a kiosk's own settings that bear on the whole party."""

    has_pin: bool = False
    rules: str = Rules.BACKYARD.value
    first_names: bool = False


@dataclass(frozen=True)
class Presence:
    """A basket's sign of life. It is also sent whenever its game changes."""

    game: LiveGame | None
    is_free: bool
    cursor: Cursor | None  # up to which it has saved the lead's changes
    erased: tuple[str, ...] = ()  # of the events in the last roll call
    settings: BasketSettings = BasketSettings()


@dataclass(frozen=True)
class Farewell:
    """The broker sends it for a basket whose connection has broken. One that leaves sends it itself."""

    is_for_good: bool = False


@dataclass(frozen=True)
class GameOffered:
    """Each goes by itself, so that one which the lead refuses holds up no other."""

    game: StoredGame


@dataclass(frozen=True)
class IndexWanted:
    earlier: tuple[str, ...]  # the ids of the shared events that the basket has
    # Those of each event that it last had from another lead, so that no removed name comes back.
    stand_ins: dict[str, tuple[tuple[str, str], ...]] = field(default_factory=dict)


@dataclass(frozen=True)
class GamesWanted:
    ids: tuple[str, ...]


@dataclass(frozen=True)
class LogoWanted:
    pass


@dataclass(frozen=True)
class LeadRequest:
    """A command that only the lead can carry out. It is sent only once."""

    id: str
    event: str
    name: str
    body: str  # its fields, as JSON
    game: str = ""  # the id of the game that it is about, whose number is another at the lead
    has_pin: bool = False  # the basket has, so a command of the host's has come from the host


# From the lead


@dataclass(frozen=True)
class RollCall:
    """The lead's sign of life, to all."""

    cursor: Cursor
    games: dict[str, LiveGame | None]  # at each basket within reach
    erased: tuple[str, ...] = ()  # events that some basket may still have


@dataclass(frozen=True)
class Changes:
    """What the lead has just saved, to all."""

    cursor: Cursor
    event: StoredEvent | None
    games: tuple[StoredGame, ...]


@dataclass(frozen=True)
class Index:
    """The open event, and which games it has."""

    cursor: Cursor
    event: StoredEvent
    stamps: dict[str, Stamp]
    earlier: tuple[StoredEvent, ...] = ()
    # For those of them that have lost a lead, and so may lack games that were confirmed.
    earlier_stamps: dict[str, dict[str, Stamp]] = field(default_factory=dict)


@dataclass(frozen=True)
class GamesSent:
    """Those that one basket wanted, or offered when the lead had them already."""

    cursor: Cursor
    games: tuple[StoredGame, ...]


@dataclass(frozen=True)
class LogoSent:
    file: str
    png: bytes = field(repr=False)


@dataclass(frozen=True)
class LeadReply:
    request: str
    refusal: str = ""  # the name of a `Refusal`
    details: dict[str, int | str] = field(default_factory=dict)


ToLead = Presence | Farewell | GameOffered | IndexWanted | GamesWanted | LogoWanted | LeadRequest
FromLead = RollCall | Changes | Index | GamesSent | LogoSent | LeadReply
Message = ToLead | FromLead
