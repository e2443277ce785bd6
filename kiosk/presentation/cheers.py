"""The words for a moment."""

from dataclasses import dataclass

from kiosk.game.boxes import UPPER, UPPER_BONUS
from kiosk.game.state import Game
from kiosk.session.moments import Moment, MomentKind


@dataclass(frozen=True)
class Cheer:
    headline: str
    words: str


def cheer_for(moment: Moment, game: Game) -> Cheer:
    name = game.names[moment.player]
    match moment.kind:
        case MomentKind.YARDZEE:
            return Cheer("YARDZEE!", f"Five {UPPER[moment.dice[0] - 1]} for {name}")
        case MomentKind.STRAIGHT:
            return Cheer("Five in a row!", f"A large straight for {name}")
        case MomentKind.BONUS:
            return Cheer("Bonus!", f"{UPPER_BONUS} more points for {name}")
        case MomentKind.LEADER:
            return Cheer("New leader!", f"{name} is ahead with {moment.points}")
        case MomentKind.BEST:
            return Cheer("Best game so far!", f"{name} made {moment.points}")
        case MomentKind.WIN if moment.is_title:
            return Cheer("CHAMPION!", name)
        case MomentKind.WIN if len(game.active) == 1:
            return Cheer(f"Well played, {name}!", f"{moment.points} points")
        case MomentKind.WIN:
            return Cheer(f"{name} wins!", f"{moment.points} points")
