"""What the follower knows between two events. It is stored with the game, so it outlives a restart.

It holds what the camera saw, and never a hand: the game's rolls say which die fills each slot.
"""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal

from kiosk.game.actions import Slots
from kiosk.game.state import Game
from vision.events import Rest
from vision.reading import Die


class Question(StrEnum):
    """Two stories fit what was seen."""

    FOUND = "found"  # dice came while nobody was watching
    LEFT = "left"  # dice lie there whose roll Undo or Redo has taken out of the game
    MOVED = "moved"  # a hand moved dice, and may have thrown them
    MORE_DICE = "more_dice"  # dice landed when all five were accounted for
    RETHROW = "rethrow"  # a doubtful die was picked up, and others too


class Answer(StrEnum):
    NEW_ROLL = "new_roll"
    SAME_ROLL = "same_roll"
    NO_ROLL = "no_roll"


class Part(StrEnum):
    """What a throw is to the turn."""

    NEXT = "next"  # the next roll
    MORE = "more"  # more dice of the last roll
    AGAIN = "again"  # dice of the last roll that are thrown again for free


@dataclass(frozen=True)
class Throw:
    """Dice that have landed and are not yet in the game, and what was seen round them. All by id."""

    part: Part = Part.NEXT
    dice: dict[int, Die] = field(default_factory=dict)  # each as it was last seen
    ever: frozenset[int] = frozenset()  # those too that were hidden when others landed
    beside: frozenset[int] = frozenset()  # lay beside the basket before it began
    lay: frozenset[int] = frozenset()  # lay plainly in the basket when dice last landed
    bounced: frozenset[int] = frozenset()
    knocked_out: frozenset[int] = frozenset()
    suspects: dict[int, int] = field(default_factory=dict)
    tapped: Slots | None = None  # for MORE: the holds that were tapped before the roll
    is_told: bool = False  # a player has said which part it is
    is_early: bool = False  # it began before this turn did

    @property
    def is_next(self) -> bool:
        return self.part is Part.NEXT


@dataclass(frozen=True)
class Watching:
    """Every die in the basket is in the hand, or does not count."""

    name: Literal["watching"] = "watching"


@dataclass(frozen=True)
class Landing:
    """Some dice of a throw are in, and the rest are awaited."""

    throw: Throw
    name: Literal["landing"] = "landing"


@dataclass(frozen=True)
class Joining:
    """The roll is in the game with its keepers in question, and dice that land join it."""

    throw: Throw
    name: Literal["joining"] = "joining"


@dataclass(frozen=True)
class Asking:
    """Rests wait, in order, until a player answers. The question is about the first of them."""

    question: Question
    interrupted: Watching | Landing | Joining
    name: Literal["asking"] = "asking"


@dataclass(frozen=True)
class Rewound:
    """Undo has taken the game to before an unfinished throw, which waits for it to come back."""

    shelved: Watching | Landing | Joining | Asking
    name: Literal["rewound"] = "rewound"


Phase = Watching | Landing | Joining | Asking | Rewound


@dataclass(frozen=True)
class Place:
    """How far a game has got."""

    turns: int = 0
    player: int | None = None
    rolls: int = 0
    has_waiting_throw: bool = False

    @classmethod
    def of(cls, game: Game) -> "Place":
        return cls(len(game.played), game.current, len(game.turn.rolls), game.turn.waiting is not None)


@dataclass(frozen=True)
class Sight:
    """A rest that is not yet taken in. It does not count if the camera was paused."""

    rest: Rest
    counts: bool = True


@dataclass(frozen=True)
class Knock:
    """A die of the hand was knocked over or out, and players are told that it keeps its value."""

    slot: int
    is_out: bool


@dataclass(frozen=True)
class Following:
    """The follower's whole state."""

    phase: Phase = Watching()
    place: Place = Place()  # of the game that the phase is about
    rest: Rest = field(default_factory=Rest)  # the last that was taken in
    backlog: tuple[Sight, ...] = ()
    looks: dict[int, int] = field(default_factory=dict)  # the face that each recent die last showed
    turned_from: dict[int, int] = field(default_factory=dict)  # what it first showed, if it has turned over
    shown_alike: dict[int, frozenset[int]] = field(default_factory=dict)  # by slot: what a fix may mean
    fixed_among: tuple[frozenset[int], ...] = ()  # dice that were shown alike when one of them was fixed
    shuffled: frozenset[int] = frozenset()  # showed the same face as another when one of them moved
    stirred: frozenset[int] = frozenset()  # the dice that last landed or moved
    unclaimed: frozenset[int] = frozenset()  # the dice that last landed, unless a player said no roll
    passed_over: frozenset[int] = frozenset()  # taken as put back or moved after the last roll, unasked
    disowned: frozenset[int] = frozenset()  # played with during a pause, so they fill no slot
    knock: Knock | None = None
    is_paused: bool = False

    @property
    def latest(self) -> Rest:
        """How the dice lie now."""
        return self.backlog[-1].rest if self.backlog else self.rest

    @property
    def question(self) -> Question | None:
        return self.phase.question if isinstance(self.phase, Asking) else None

    @property
    def throw(self) -> Throw | None:
        """The throw that waits for more dice."""
        return self.phase.throw if isinstance(self.phase, Landing) else None
