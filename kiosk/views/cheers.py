"""The words for a moment."""

from dataclasses import dataclass

from kiosk.control.moments import Kind, Moment
from kiosk.game.boxes import UPPER, UPPER_BONUS
from kiosk.game.state import Game


@dataclass(frozen=True)
class Cheer:
    headline: str
    words: str


def cheer_for(moment: Moment, game: Game) -> Cheer:
    name = game.names[moment.player]
    match moment.kind:
        case Kind.YARDZEE:
            return Cheer("YARDZEE!", f"Five {UPPER[moment.dice[0] - 1]} for {name}")
        case Kind.STRAIGHT:
            return Cheer("Five in a row!", f"A large straight for {name}")
        case Kind.BONUS:
            return Cheer("Bonus!", f"{UPPER_BONUS} more points for {name}")
        case Kind.LEADER:
            return Cheer("New leader!", f"{name} is ahead with {moment.points}")
        case Kind.BEST:
            return Cheer("Best game so far!", f"{name} made {moment.points}")
        case Kind.WIN if moment.is_title:
            return Cheer("CHAMPION!", name)
        case Kind.WIN if len(game.active) == 1:
            return Cheer(f"Well played, {name}!", f"{moment.points} points")
        case Kind.WIN:
            return Cheer(f"{name} wins!", f"{moment.points} points")
