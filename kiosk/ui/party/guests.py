"""The host's guest list, and what can be done about one guest."""

from dataclasses import dataclass

from kiosk.party.actions import Guest
from kiosk.presentation.phrases import counted
from kiosk.session import party_commands
from kiosk.session.party_commands import GoHome, MergeGuests, Queue
from kiosk.ui.common.guest_picker import GuestPickerPage, about, guest_row
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, ListView, MenuView, Row, Style
from kiosk.ui.party.guest_files import GuestFilesPage
from kiosk.ui.party.planning import plan_or_manage
from kiosk.ui.party.sign_ups import SignUpsPage
from kiosk.ui.party.teams import NewTeamPage
from kiosk.ui.party.tournament import undo_button
from kiosk.ui.results.leaderboard import PlayerGamesPage, confirm_removing


class GuestListPage(GuestPickerPage):
    def view(self, context: PageContext) -> ListView:
        party, count = context.state.party, len(context.state.party.people)
        play_style = Style.MAIN if count > 1 else Style.PLAIN
        buttons = (
            Button("add", "+ Add", Open(NewGuestPage()), Style.PLAIN if count else Style.MAIN),
            Button("from-stick", "From USB", Open(GuestFilesPage())),
            Button("teams", "Teams", Open(NewTeamPage()) if count > 1 else None),
            undo_button(party),
            Button("tournament", "Play", plan_or_manage(party), play_style, "tournament"),
        )
        title = f"{counted(len(party.waiting), 'name')} from phones"
        waiting = Row("waiting", title, "Tap to let them in", action=Open(SignUpsPage()), is_lit=True)
        words = "Type the names, read a list from a USB stick, or turn on sign-up by phone."
        view = ListView(
            counted(count, "guest") if count else "Guests",
            (waiting,) if party.waiting else (),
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
        presence = ("Is back", Queue(guest.id)) if guest.id in party.away else ("Gone home", GoHome(guest.id))
        buttons = [
            Button("rename", "Mend the name", rename, note="old results follow"),
            Button("merge", "Same person as…", merge, note="joins their results"),
            Button("games", "Games", see_games, note=f"{games or 'none'} finished"),
            Button("presence", presence[0], (presence[1], Go.BACK), note="their results stay"),
        ]
        if draw and any(guest in fixture.players for fixture in draw.coming if fixture.number):
            buttons += [
                Button("sooner", "Play in the next heat", (Queue(guest.id, is_first=True), Go.BACK)),
                Button("later", "Play in the last heat", (Queue(guest.id), Go.BACK)),
            ]
        return MenuView(guest.shown, (*buttons, _remove_button(context, guest)), about(party, guest))
