"""How things stand at the kiosk, as one frozen value from which every view of the game is made."""

from dataclasses import dataclass, field
from enum import StrEnum

from kiosk.following.state import FollowerState
from kiosk.game import moves
from kiosk.game.dice import DICE
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.party.draw import Draw, Fixture
from kiosk.party.pace import Timing
from kiosk.party.results import Outcome
from kiosk.party.state import Party
from kiosk.party.timetable import Timetable, timetable
from kiosk.refusals import Refusal, RuleError
from kiosk.session.baskets import BasketsState
from kiosk.session.moments import Moment
from vision.events import Status


class Hints(StrEnum):
    """How much advice a player wants."""

    ALL = "all"
    EXPERT = "expert"
    BOXES = "boxes"
    NONE = "none"


@dataclass(frozen=True)
class CameraState:
    """What the camera is doing. Its pictures change too often to be part of this."""

    exists: bool = False
    status: Status = Status.NO_CAMERA
    fault: str | None = None
    problem: str | None = None  # with the picture, in words
    is_performing: bool = False  # the demo's guest is throwing


@dataclass(frozen=True)
class SessionState:
    history: History | None = None
    following: FollowerState = field(default_factory=FollowerState)
    camera: CameraState = CameraState()
    game_id: int | None = None
    hints: dict[int, Hints] = field(default_factory=dict)
    moments: tuple[Moment, ...] = ()  # that are not yet over, the most important first
    event: str = ""
    party: Party = field(default_factory=Party)
    draw: Draw | None = None  # of the last tournament that was planned, even once it has ended
    timing: Timing = field(default_factory=Timing)
    is_result_fresh: bool = False  # the game has only just ended, so its last box may be a slip
    seems_abandoned: bool = False  # nothing has happened in the game for minutes
    uncounted_dice: frozenset[int] = (
        frozenset()
    )  # that landed before the game, or while the camera was paused
    idle_dice: frozenset[int] = frozenset()  # that have landed since the last game, with none picked up since
    baskets: BasketsState = field(default_factory=BasketsState)

    @property
    def has_free_roll(self) -> bool:
        """Whether five dice were rolled for fun, and lie there readable. They can begin Beat the best."""
        basket = self.following.latest.basket
        is_whole = len(basket) == DICE and basket.keys() == self.idle_dice
        return is_whole and not self.is_paused and not any(die.doubt for die in basket.values())

    @property
    def live_draw(self) -> Draw | None:
        """The draw, unless the host has ended its tournament."""
        return self.draw if self.party.is_in_a_tournament else None

    @property
    def has_more_baskets(self) -> bool:
        return len(self.party.baskets) > 1

    @property
    def next_here(self) -> Fixture | None:
        """The tournament's game that this basket can start once it is free."""
        if (draw := self.live_draw) is None:
            return None
        given = next((each for each in draw.coming if each.token and each.basket == self.baskets.own), None)
        return given if given or self.has_more_baskets else draw.next

    @property
    def timetable(self) -> Timetable | None:
        if (draw := self.live_draw) is None:
            return None
        turns = {self.baskets.own: self.game.turns_left if self.is_playing else 0}
        for basket, game in self.baskets.others.items():
            if game is None or game.stage or not game.is_in_play:  # a casual game may go on for any time
                turns[basket] = game.turns_left if game else 0
        return timetable(draw, self.timing.minutes, turns, self.timing.pace)

    @property
    def put_by(self) -> list[Outcome]:
        """The unfinished games that can be taken up again here, the newest first."""
        games = [game for game in reversed(self.party.games) if game.is_put_by and not game.basket]
        draw, tournament = self.live_draw, self.party.tournament
        if draw is None or tournament is None:
            return [game for game in games if not game.stage]
        goes = [game for game in games if game.tournament == tournament.id] if draw.is_open else []
        return [game for game in games if not game.stage or game in (*draw.put_by, *goes)]

    @property
    def game(self) -> Game:
        if self.history is None:
            raise RuleError(Refusal.NO_GAME)
        return self.history.game

    @property
    def is_playing(self) -> bool:
        return self.history is not None and not self.game.over

    @property
    def dice_in_play(self) -> int:
        """Between games it is those of Beat the best."""
        return self.game.hand_size if self.is_playing else DICE

    @property
    def is_paused(self) -> bool:
        return self.following.is_paused

    @property
    def landed(self) -> list[int]:
        """The faces of a throw that waits for more dice."""
        throw = self.following.throw
        return [die.value for die in throw.dice.values()] if throw else []

    @property
    def is_mid_roll(self) -> bool:
        """Whether a throw of this turn waits for more dice."""
        throw = self.following.throw
        return throw is not None and not (throw.is_next and not self.game.rolls_left)

    @property
    def is_asking(self) -> bool:
        """Whether the hand is not to be trusted yet: a question is open, or more dice are awaited."""
        if not self.is_playing:
            return False
        is_unsure = bool(self.game.turn.rolls) and not self.game.has_sure_hand
        is_unsure |= moves.may_be_ended_by_the_next_player(self.game)
        return bool(self.following.question) or self.is_mid_roll or is_unsure

    def hints_for(self, player: int) -> Hints:
        return self.hints.get(player, Hints.ALL)
