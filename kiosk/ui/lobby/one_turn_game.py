"""The game of one turn, for passers-by. There is nothing to choose but a name."""

from kiosk.game.actions import Player
from kiosk.game.boxes import Rules
from kiosk.session import commands
from kiosk.ui.common.guest_picker import GuestPickerPage, guest_row
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, PageContext, TapAction
from kiosk.ui.common.typed_name import with_typed_name
from kiosk.ui.common.views import Button, ListView, Style
from kiosk.ui.results.leaderboard import LeaderboardPage


def _start(player: Player, context: PageContext) -> TapAction:
    return commands.Start((player,), Rules(context.status.settings.rules), turns=1), Go.HOME


class OneTurnNamePage(KeyboardPage):
    title = "Your name"

    def done(self, context: PageContext) -> TapAction:
        return with_typed_name(context.state.party, self.text, (), lambda who: _start(who, context))


class OneTurnPage(GuestPickerPage):
    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        buttons = (
            Button("best", "Best of the day", Open(LeaderboardPage(turns=1))),
            Button("add", "+ A new name", Open(OneTurnNamePage()), Style.MAIN),
        )
        return self.with_guests(
            ListView("One turn: who is throwing?", (), buttons=buttons),
            party.recent,
            lambda guest: guest_row(party, guest, _start(party.as_player(guest), context)),
        )
