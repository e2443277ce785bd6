"""The words for a moment."""

from dataclasses import dataclass

from kiosk.game.boxes import UPPER, UPPER_BONUS
from kiosk.game.state import Game
from kiosk.presentation.badges import badge_of
from kiosk.session.moments import Moment, MomentKind


@dataclass(frozen=True)
class Cheer:
    headline: str
    words: str
    colour: str  # the player's


def cheer_for(moment: Moment, game: Game) -> Cheer:
    return Cheer(*_words(moment, game), badge_of(game.player(moment.player)).colour)


def _words(moment: Moment, game: Game) -> tuple[str, str]:
    name = game.names[moment.player]
    match moment.kind:
        case MomentKind.YARDZEE:
            return "YARDZEE!", f"Five {UPPER[moment.dice[0] - 1]} for {name}"
        case MomentKind.STRAIGHT:
            return "Five in a row!", f"A large straight for {name}"
        case MomentKind.BONUS:
            return "Bonus!", f"{UPPER_BONUS} more points for {name}"
        case MomentKind.LEADER:
            return "New leader!", f"{name} is ahead with {moment.points}"
        case MomentKind.BEST:
            return "Best game so far!", f"{name} made {moment.points}"
        case MomentKind.WIN if moment.is_title:
            return "CHAMPION!", name
        case MomentKind.WIN if len(game.active) == 1:
            return f"Well played, {name}!", f"{moment.points} points"
        case MomentKind.WIN:
            return f"{name} wins!", f"{moment.points} points"
