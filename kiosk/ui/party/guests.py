"""The host's guest list, and what can be done about one guest."""

from dataclasses import dataclass

from kiosk.party.actions import Guest
from kiosk.party.moves import outsiders
from kiosk.presentation.phrases import counted
from kiosk.session import party_commands
from kiosk.session.party_commands import CheckIn, GoHome, MergeGuests
from kiosk.ui.common.guest_picker import GuestPickerPage, about, guest_row
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style
from kiosk.ui.party.check_in import CheckInPage
from kiosk.ui.party.guest_files import GuestFilesPage
from kiosk.ui.party.planning import plan_or_manage
from kiosk.ui.party.sign_ups import SignUpsPage
from kiosk.ui.party.teams import NewTeamPage
from kiosk.ui.party.tournament import MoveToHeatPage, undo_buttons
from kiosk.ui.results.leaderboard import PlayerGamesPage, confirm_removing


class GuestListPage(GuestPickerPage):
    def view(self, context: PageContext) -> ListView:
        party, count = context.state.party, len(context.state.party.people)
        play_style = Style.MAIN if count > 1 else Style.PLAIN
        buttons = (
            Button("add", "+ Add", Open(NewGuestPage()), Style.PLAIN if count else Style.MAIN),
            Button("from-stick", "From USB", Open(GuestFilesPage())),
            Button("teams", "Teams", Open(NewTeamPage()) if count > 1 else None),
            *undo_buttons(party),
            Button("tournament", "Play", plan_or_manage(party), play_style, "tournament"),
        )
        title = f"{counted(len(party.waiting), 'name')} waiting"
        waiting = Row(
            "waiting", title, "Tap to let them in", action=Open(SignUpsPage(is_hosting=True)), is_lit=True
        )
        here = f"{sum(guest.id not in party.away for guest in party.people)} are here"
        check_in = Row("check-in", "Check-in", here, action=Open(CheckInPage()), is_lit=bool(party.awaited))
        words = "Type the names, read a list from a USB stick, or turn on sign-up by phone."
        view = ListView(
            counted(count, "guest") if count else "Guests",
            tuple(row for row, is_wanted in ((waiting, party.waiting), (check_in, count > 1)) if is_wanted),
            words="" if count else words,
            buttons=buttons,
        )
        return self.with_guests(view, party.listed, lambda g: guest_row(party, g, Open(GuestPage(g.id))))


class NewGuestPage(KeyboardPage):
    title = "Guest's name"

    def done(self, context: PageContext) -> TapAction:
        return party_commands.AddGuests((self.text,)), Go.BACK


@dataclass(frozen=True)
class RenameGuestPage(KeyboardPage):
    title = "Mend the name"

    guest_id: str

    def done(self, context: PageContext) -> TapAction:
        return party_commands.RenameGuest(self.guest_id, self.text), Go.BACK


@dataclass(frozen=True)
class MergeGuestPage(GuestPickerPage):
    guest: Guest

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        return self.with_guests(
            ListView(f"{self.guest.shown} is really…", ()),
            [other for other in party.people if other.id != self.guest.id],
            lambda other: guest_row(party, other, (MergeGuests(self.guest.id, other.id), Go.BACK, Go.BACK)),
        )


def _remove_button(context: PageContext, guest: Guest) -> Button:
    """It asks first if anything would be lost that Undo cannot bring back."""
    party = context.state.party
    if guest.members:
        return Button("split", "Split the team", (party_commands.SplitTeam(guest.id), Go.BACK), Style.DANGER)
    teams = (team.id for team in party.guests.values() if guest in party.members_of(team))
    if context.status.has_backups or any(map(party.last_game_of, (guest.id, *teams))):
        return Button("remove", "Remove", confirm_removing(context, guest.shown), Style.DANGER)
    return Button("remove", "Remove", (party_commands.RemoveGuest(guest.id), Go.BACK), Style.DANGER)


@dataclass(frozen=True)
class GuestPage(Page):
    guest_id: str

    def applies(self, context: PageContext) -> bool:
        return self.guest_id in context.state.party.guests

    def view(self, context: PageContext) -> MenuView:
        party, draw = context.state.party, context.state.live_draw
        guest = party.guests[self.guest_id]
        games = sum(player.guest == guest.id for game in party.games for player in game.ranked)
        rename = Open(RenameGuestPage(guest.id, text=guest.name))
        merge = None if guest.members else Open(MergeGuestPage(guest))
        see_games = Open(PlayerGamesPage(guest.shown, is_hosting=True)) if games else None
        presence = (
            ("Is here", CheckIn(guest.id)) if guest.id in party.away else ("Gone home", GoHome(guest.id))
        )
        buttons = [
            Button("rename", "Mend the name", rename, note="old results follow"),
            Button("merge", "Same person as…", merge, note="joins their results"),
            Button("games", "Games", see_games, note=f"{games or 'none'} finished"),
            Button("presence", presence[0], (presence[1], Go.BACK), note="their results stay"),
        ]
        if draw and any(guest in heat.players for heat in draw.coming_heats):
            buttons.append(Button("move", "Move to another heat", Open(MoveToHeatPage(guest))))
        elif guest.id in outsiders(party):
            buttons.append(Button("enter", "Enter the tournament", (CheckIn(guest.id), Go.BACK), Style.MAIN))
        return MenuView(guest.shown, (*buttons, _remove_button(context, guest)), about(party, guest))
