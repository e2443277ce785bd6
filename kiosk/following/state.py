"""What the follower knows between two events. It is stored with the game, so it outlives a restart.

It holds what the camera saw, and never a hand: the game's rolls say which die fills each slot.
"""

from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Literal

from kiosk.following.face_memory import FaceMemory
from kiosk.game.actions import Slots
from kiosk.game.state import Game
from vision.events import Rest
from vision.reading import Die


class Question(StrEnum):
    """Two stories fit what was seen."""

    FOUND = "found"  # dice came while nobody was watching
    LEFT = "left"  # dice lie there whose roll Undo or Redo has taken out of the game
    MOVED = "moved"  # a hand moved dice, and may have thrown them
    MORE_DICE = "more_dice"  # dice landed when all were accounted for
    RETHROW = "rethrow"  # a doubtful die was picked up, and others too


class Answer(StrEnum):
    NEW_ROLL = "new_roll"
    SAME_ROLL = "same_roll"
    NO_ROLL = "no_roll"


class ThrowPart(StrEnum):
    """What a throw is to the turn."""

    NEXT = "next"  # the next roll
    MORE = "more"  # more dice of the last roll
    AGAIN = "again"  # dice of the last roll that are thrown again for free


@dataclass(frozen=True)
class Throw:
    """Dice that have landed and are not yet in the game, and what was seen round them. All by id."""

    part: ThrowPart = ThrowPart.NEXT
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
        return self.part is ThrowPart.NEXT


@dataclass(frozen=True)
class Knock:
    """A die of the hand was knocked over or out, and players are told that it keeps its value."""

    slot: int
    is_out: bool


@dataclass(frozen=True)
class GamePosition:
    """How far a game has got."""

    turns: int
    player: int | None
    rolls: int
    has_waiting_throw: bool

    @classmethod
    def of(cls, game: Game) -> "GamePosition":
        return cls(len(game.played), game.current, len(game.turn.rolls), game.turn.waiting is not None)


@dataclass(frozen=True)
class Watching:
    """Every die in the basket is in the hand, or does not count."""

    knock: Knock | None = None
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
    position: GamePosition
    name: Literal["rewound"] = "rewound"


Phase = Watching | Landing | Joining | Asking | Rewound


@dataclass(frozen=True)
class QueuedRest:
    """A rest that is not yet taken in. It does not count if the camera was paused."""

    rest: Rest
    counts: bool = True


@dataclass(frozen=True)
class Strays:
    """The ids of dice that may lie in the basket without filling a slot, by how they came there."""

    last_moved: frozenset[int] = frozenset()  # the dice that last landed or moved
    unclaimed: frozenset[int] = frozenset()  # the dice that last landed, unless a player said no roll
    passed_over: frozenset[int] = frozenset()  # taken as put back or moved after the last roll, unasked
    disowned: frozenset[int] = frozenset()  # played with during a pause, or mixed up with a struck die

    def after_rest(self, rest: Rest, counts: bool) -> "Strays":
        known = rest.basket | rest.vacated
        return Strays(
            last_moved=rest.landed or rest.moved or self.last_moved,
            unclaimed=(rest.landed or self.unclaimed) if counts or rest.is_quiet else frozenset(),
            passed_over=self.passed_over.intersection(known),
            disowned=(self.disowned if counts else self.disowned | rest.moved).intersection(known),
        )


@dataclass(frozen=True)
class FollowerState:
    """The phase, and what the camera has seen, which outlasts every phase."""

    phase: Phase = Watching()
    rest: Rest = field(default_factory=Rest)  # the last that was taken in
    backlog: tuple[QueuedRest, ...] = ()
    faces: FaceMemory = field(default_factory=FaceMemory)
    strays: Strays = Strays()
    is_paused: bool = False

    def with_strays(self, **changes: frozenset[int]) -> "FollowerState":
        return replace(self, strays=replace(self.strays, **changes))

    def without_unclaimed(self) -> "FollowerState":
        return self.with_strays(unclaimed=frozenset())

    @property
    def knock(self) -> Knock | None:
        return self.phase.knock if isinstance(self.phase, Watching) else None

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

    @property
    def is_behind(self) -> bool:
        """Whether later rests wait for an answer. Those that Undo has put aside do not."""
        return bool(self.backlog) and not isinstance(self.phase, Rewound)

    @property
    def is_between_throws(self) -> bool:
        """Whether the last roll is complete, and no die of a later one has been taken in."""
        throw = self.throw
        return isinstance(self.phase, Watching) or (throw is not None and throw.is_next and not throw.dice)
