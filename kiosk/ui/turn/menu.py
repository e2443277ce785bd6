"""What a guest may want in the middle of a game."""

from dataclasses import replace

from kiosk.admin.commands import ChangeSetting
from kiosk.language.catalogue import _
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
from kiosk.ui.results.scorecard import ScorecardPage
from kiosk.ui.turn.players import HINTS, PlayersPage


class GameMenuPage(InGamePage):
    closes_on_a_throw = True

    def view(self, context: PageContext) -> MenuView:
        state, game, status = context.state, context.state.game, context.status
        assert game.current is not None
        name, hints, sound = game.names[game.current], state.hints_for(game.current), status.settings.sound
        skip_note = _("{name} can play it later", name=name) if game.makes_up_turns else ""
        skip = Button(
            "skip", _("Skip this turn"), (commands.Skip(), Go.HOME), note=skip_note, icon="skip-forward"
        )
        buttons = [
            Button("scorecard", _("Scorecard"), Open(ScorecardPage()), icon="list-numbers"),
            Button("players", _("Players"), Open(PlayersPage()), note=_("Join or leave"), icon="users-three"),
            guarded(context, skip, commands.Skip()),
            Button(
                "hints",
                _(HINTS[hints]),
                commands.NextHints(game.current),
                note=_("Tap to change"),
                icon="lightbulb",
            ),
            Button("rules", _("Rules"), Open(RulesPage()), icon="book-open"),
            Button("phones", _("Follow on a phone"), Open(PhonesPage()), icon="qr-code"),
            Button("leaderboard", _("Leaderboard"), Open(LeaderboardPage()), icon="ranking"),
            Button("mute", _("Sound"), ChangeSetting("sound", not sound), icon="speaker-high", is_on=sound),
        ]
        if state.camera.exists:
            pause = commands.Pause(not state.is_paused), Go.HOME
            buttons.append(Button("pause", _("Camera"), pause, icon="camera", is_on=not state.is_paused))
        if game.round != game.rounds:
            words = _("Everyone plays this round, and then the game ends.")
            words += " " + _("It sets no best score.") if game.sets_a_best else ""
            last = confirm(_("Make this the last round"), words, (commands.LastRound(), Go.HOME), Style.MAIN)
            call = Button(
                "last-round", _("Last round"), last, note=_("When time is short"), icon="flag-checkered"
            )
            buttons.append(guarded(context, call, commands.LastRound()))
        if may_cancel(state):
            label = _("Cancel the game")
            cancel = confirm(label, _("It will be as if it had never begun."), (commands.Cancel(), Go.HOME))
            buttons.append(Button("cancel", label, cancel, Style.DANGER, icon="trash"))
        if state.live_draw:
            buttons.append(Button("tournament", _("Tournament"), Open(TournamentPage()), icon="trophy"))
        buttons += sign_ups_buttons(context)
        warning = _("Tell the host: {warning}", warning=status.warnings[0]) if status.needs_the_host else ""
        return MenuView(_("Menu"), (*buttons, replace(host_button(status), icon="lock-key")), warning)
