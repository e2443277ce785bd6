"""What a guest may want in the middle of a game."""

from kiosk.session import commands
from kiosk.session.permissions import may_cancel
from kiosk.ui.common.dialogs import confirm
from kiosk.ui.common.host_gate import guarded
from kiosk.ui.common.page import Go, InGamePage, Open, PageContext
from kiosk.ui.common.views import Button, MenuView, Style
from kiosk.ui.help.phones import PhonesPage
from kiosk.ui.help.rules import RulesPage
from kiosk.ui.host.unlock import host_button
from kiosk.ui.party.sign_ups import sign_ups_buttons
from kiosk.ui.party.tournament import TournamentPage
from kiosk.ui.results.leaderboard import LeaderboardPage
from kiosk.ui.turn.players import HINTS, PlayersPage


class GameMenuPage(InGamePage):
    closes_on_a_throw = True

    def view(self, context: PageContext) -> MenuView:
        state, game, status = context.state, context.state.game, context.status
        assert game.current is not None
        name, hints = game.names[game.current], HINTS[state.hints_for(game.current)]
        pause = (commands.Pause(not state.is_paused), Go.HOME) if state.camera.exists else None
        pause_label = "Resume camera" if state.is_paused else "Pause camera"
        words = (
            "This round is played out, and the totals as they stand give the places. It sets no best score."
        )
        last = confirm("Call the last round", words, (commands.LastRound(), Go.HOME), Style.MAIN)
        buttons = [
            Button("players", "Players", Open(PlayersPage()), note="join, leave, order, hints"),
            Button("skip", "Skip this turn", (commands.Skip(), Go.HOME), note=f"{name} makes it up later"),
            Button("hints", hints, commands.NextHints(game.current), note=f"for {name}: tap to change"),
            Button("pause", pause_label, pause, note="while dice are played with"),
            Button("rules", "Rules", Open(RulesPage()), note="with pictures"),
            Button("phones", "Follow on a phone", Open(PhonesPage()), note="scan a code"),
            Button("leaderboard", "Leaderboard", Open(LeaderboardPage()), note=status.settings.event),
        ]
        if game.round < game.rounds:
            call = Button("last-round", "Last round", last, note="when time is short")
            buttons.append(guarded(context, call, commands.LastRound()))
        if may_cancel(state):
            cancel = confirm(
                "Cancel the game", "It will be as if it had never begun.", (commands.Cancel(), Go.HOME)
            )
            buttons.append(Button("cancel", "Cancel the game", cancel, Style.DANGER))
        if state.live_draw:
            buttons.append(Button("tournament", "Tournament", Open(TournamentPage()), note="who plays when"))
        buttons += sign_ups_buttons(context)
        warning = f"Tell the host: {status.warnings[0]}" if status.needs_the_host else ""
        return MenuView("Menu", (*buttons, host_button(status)), warning)
