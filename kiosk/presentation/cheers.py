"""The words for a moment, and how much is made of it."""

from dataclasses import dataclass

from kiosk.game.actions import Stage
from kiosk.game.feats import MomentKind
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game
from kiosk.language.catalogue import _
from kiosk.presentation.badges import badge_of
from kiosk.session.moments import Moment


@dataclass(frozen=True)
class Cheer:
    headline: str
    words: str
    colour: str  # the player's


def cheer_for(moment: Moment, game: Game) -> Cheer:
    return Cheer(*_words(moment, game), badge_of(game.player(moment.player)).colour)


def entrance_cheer() -> Cheer:
    return Cheer(_("THE FINAL"), _("Who will be the champion?"), "")


def confetti_for(moment: Moment, game: Game) -> int:
    """Pieces of each colour: a champion above a Yardzee, above a win, above a heat, above a box."""
    if moment.is_title:
        return 30
    if moment.kind is MomentKind.YARDZEE:
        return 18
    if moment.kind in (MomentKind.WIN, MomentKind.BEST):
        return 8 if game.stage is Stage.HEAT else 14
    return 0 if moment.kind is MomentKind.SETBACK else 4


def _words(moment: Moment, game: Game) -> tuple[str, str]:
    name, points = game.names[moment.player], moment.points
    total = guide_to(game).total_words(points)
    match moment.kind:
        case MomentKind.LEADER:
            return _("New leader!"), _("{name}, with {points}", name=name, points=points)
        case MomentKind.BEST:
            return _("Best game so far!"), _("{name}, with {points}", name=name, points=points)
        case MomentKind.WIN if moment.is_title:
            return _("CHAMPION!"), name
        case MomentKind.WIN if len(game.active) == 1:
            return _("Well played, {name}!", name=name), total
        case MomentKind.WIN if game.stage is Stage.HEAT:
            return _("Top of the heat: {name}!", name=name), total
        case MomentKind.WIN:
            return _("The winner: {name}!", name=name), total
    return _(moment.headline), _(moment.words, name=name, points=points)
