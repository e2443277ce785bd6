"""The game of one turn, for passers-by."""

from kiosk.admin.status import KioskStatus
from kiosk.game.actions import Player
from kiosk.game.boxes import Rules
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import Picker, typed_player
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import Button, Go, Open, Style, TapAction, To


def _challenge(player: Player, house: KioskStatus) -> TapAction:
    return commands.Start((player,), Rules(house.settings.rules), turns=1), Go.HOME


def challenge_picker(state: SessionState, house: KioskStatus) -> Picker:
    """One turn for a passer-by, with nothing to choose but a name."""
    new = Button("add", "+ A new name", Open(To.CHALLENGERS_NAME), Style.MAIN)
    best = Button("best", "Best of the day", Open(To.LEADERBOARD, (False, 1)))
    return Picker(
        "One turn: who is throwing?",
        lambda party: party.recent,
        lambda guest: _challenge(state.party.as_player(guest), house),
        (best, new),
    )


def challengers_form(state: SessionState, house: KioskStatus) -> NameForm:
    return NameForm(
        "Your name", lambda name: _challenge(typed_player(state.party, name, ()), house), goes_back=False
    )
