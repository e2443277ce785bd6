"""What a kiosk knows of the other baskets just now. None of it is stored."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from kiosk.game.actions import Player, Stage
from kiosk.game.dice import Dice
from kiosk.game.feats import MomentKind
from kiosk.game.state import Game
from kiosk.session.moments import Moment


@dataclass(frozen=True)
class Highlight:
    """A moment that is worth cutting to on every TV: all the dice alike, or the title."""

    id: str
    player: int
    dice: Dice = ()  # none for the title


@dataclass(frozen=True)
class LiveGame:
    """The game on a basket's screen, in brief. The others show it without playing it through."""

    kind: str
    stage: Stage | None
    token: str
    round: int
    rounds: int  # 0 while that is not known
    turns_left: int
    players: tuple[Player, ...]
    totals: tuple[int, ...]  # of each of those
    up: int | None  # the id of one of them; None once the game is over
    dice: Dice = ()
    highlights: tuple[Highlight, ...] = ()

    @classmethod
    def of(cls, game: Game, token: str, moments: Sequence[Moment], *, is_asking: bool) -> "LiveGame":
        """Dice that the kiosk is asking about are not shown."""
        roll = None if game.over or is_asking else game.turn.roll
        grand = (moment for moment in moments if moment.is_title or moment.kind is MomentKind.YARDZEE)
        return cls(
            game.kind,
            game.stage,
            token,
            game.round,
            game.rounds,
            game.turns_left,
            tuple(map(game.player, game.active)),
            tuple(map(game.total, game.active)),
            None if game.over else game.current,
            roll.dice if roll else (),
            tuple(Highlight(f"{each.kind} {each.at_s}", each.player, each.dice) for each in grand),
        )

    @property
    def is_in_play(self) -> bool:
        return self.up is not None


@dataclass(frozen=True)
class BasketsState:
    own: str = ""  # this basket's id
    is_member: bool = False  # another kiosk leads the party
    is_alone: bool = False  # and is out of reach
    others: dict[str, LiveGame | None] = field(default_factory=dict)  # those that are within reach, by id

    @property
    def in_play(self) -> dict[str, LiveGame]:
        return {basket: game for basket, game in self.others.items() if game and game.is_in_play}

    def reaches(self, basket: str) -> bool:
        return basket == self.own or basket in self.others
