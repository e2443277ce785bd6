"""The game of one turn, for passers-by."""

from kiosk.control import commands
from kiosk.control.situation import Situation
from kiosk.game.actions import Player
from kiosk.game.boxes import Rules
from kiosk.views.house import House
from kiosk.views.keys import NameForm
from kiosk.views.picking import Picker, typed_player
from kiosk.views.tiles import Deed, Go, Open, Style, Tile, To


def _challenge(player: Player, house: House) -> Deed:
    return commands.Start((player,), Rules(house.settings.rules), turns=1), Go.HOME


def challenge_picker(situation: Situation, house: House) -> Picker:
    """One turn for a passer-by, with nothing to choose but a name."""
    new = Tile("add", "+ A new name", Open(To.CHALLENGERS_NAME), Style.MAIN)
    best = Tile("best", "Best of the day", Open(To.LEADERBOARD, (False, 1)))
    return Picker(
        "One turn: who is throwing?",
        lambda party: party.recent,
        lambda guest: _challenge(situation.party.as_player(guest), house),
        (best, new),
    )


def challengers_form(situation: Situation, house: House) -> NameForm:
    return NameForm(
        "Your name", lambda name: _challenge(typed_player(situation.party, name, ()), house), goes_back=False
    )
