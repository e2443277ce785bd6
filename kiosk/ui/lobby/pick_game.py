"""The choice of game, with how long each would take for those who are playing."""

from dataclasses import dataclass
from typing import NamedTuple

from kiosk.game import moves
from kiosk.game.actions import Player
from kiosk.game.kinds import GUIDES
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.language.catalogue import _
from kiosk.presentation.phrases import duration
from kiosk.session import commands
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button
from kiosk.ui.help.rules import RulesPage

_USUAL_PLAYERS = 2  # until the first is added


def _turns_in(start: commands.Start) -> int:
    """Those that people take. A robot's are quick."""
    game = GUIDES[start.kind].rules
    players = max(game.min_players, len(start.names) or _USUAL_PLAYERS)
    robots = sum(isinstance(player, Player) and bool(player.level) for player in start.names)
    return game.expected_turns(start.length, players, start.hand_size) * max(1, players - robots) // players


def time_for(start: commands.Start) -> str:
    return duration(moves.minutes_for(_turns_in(start)))


def is_long(start: commands.Start) -> bool:
    return _turns_in(start) > moves.TEAMS_ABOVE * FULL_GAME


class GameOffer(NamedTuple):
    start: commands.Start
    choose: TapAction


@dataclass(frozen=True)
class GameCardView:
    pick: Button  # with the game's title, icon and sentence
    time: str
    rules: Button
    is_chosen: bool


@dataclass(frozen=True)
class PickGameView:
    layout = "PickGameScreen"

    title: str
    games: tuple[GameCardView, ...]


@dataclass(frozen=True)
class PickGamePage(Page):
    offers: tuple[GameOffer, ...]
    chosen: str

    def _card(self, offer: GameOffer) -> GameCardView:
        kind, guide = offer.start.kind, GUIDES[offer.start.kind]
        return GameCardView(
            Button(
                f"game:{kind}", _(guide.title), (offer.choose, Go.BACK), note=_(guide.pitch), icon=guide.icon
            ),
            _("About {time}", time=time_for(offer.start)),
            Button(
                f"rules:{kind}", _("Rules"), Open(RulesPage(kind, offer.start.hand_size)), icon="book-open"
            ),
            kind == self.chosen,
        )

    def view(self, context: PageContext) -> PickGameView:
        return PickGameView(_("Which game?"), tuple(map(self._card, self.offers)))
