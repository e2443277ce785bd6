"""The host's guest list, and what can be done about one guest."""

from dataclasses import dataclass

from kiosk.language.catalogue import _, later, ngettext
from kiosk.party.actions import Guest
from kiosk.party.moves import outsiders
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
        add_style, play_style = Style.PLAIN if count else Style.MAIN, Style.MAIN if count > 1 else Style.PLAIN
        buttons = (
            Button("add", _("Add"), Open(NewGuestPage()), add_style, icon="user-plus"),
            Button("from-stick", _("From USB"), Open(GuestFilesPage()), icon="usb"),
            Button("teams", _("Teams"), Open(NewTeamPage()) if count > 1 else None, icon="users-three"),
            *undo_buttons(party),
            Button("tournament", _("Tournament"), plan_or_manage(party), play_style, icon="trophy"),
        )
        rows = []
        if party.waiting:
            title = ngettext("{count} name waiting", "{count} names waiting", len(party.waiting))
            let_in = Open(SignUpsPage(is_hosting=True))
            rows.append(
                Row(
                    "waiting",
                    title,
                    _("Tap to let them in"),
                    action=let_in,
                    is_lit=True,
                    icon="device-mobile",
                )
            )
        if count > 1:
            present = sum(guest.id not in party.away for guest in party.people)
            here, is_lit = ngettext("{count} is here", "{count} are here", present), bool(party.awaited)
            rows.append(
                Row(
                    "check-in",
                    _("Check-in"),
                    here,
                    action=Open(CheckInPage()),
                    is_lit=is_lit,
                    icon="list-checks",
                )
            )
        words = _("Type the names, read a list from a USB stick, or turn on sign-up by phone.")
        view = ListView(
            ngettext("{count} guest", "{count} guests", count) if count else _("Guests"),
            tuple(rows),
            words="" if count else words,
            buttons=buttons,
        )
        return self.with_guests(view, party.listed, lambda g: guest_row(party, g, Open(GuestPage(g.id))))


class NewGuestPage(KeyboardPage):
    title = later("Guest's name")

    def done(self, context: PageContext) -> TapAction:
        return party_commands.AddGuests((self.text,)), Go.BACK


@dataclass(frozen=True)
class RenameGuestPage(KeyboardPage):
    title = later("Fix the name")

    guest_id: str

    def done(self, context: PageContext) -> TapAction:
        return party_commands.RenameGuest(self.guest_id, self.text), Go.BACK


@dataclass(frozen=True)
class MergeGuestPage(GuestPickerPage):
    guest: Guest

    def view(self, context: PageContext) -> ListView:
        party = context.state.party
        return self.with_guests(
            ListView(_("{name} is really…", name=self.guest.shown), ()),
            [other for other in party.people if other.id != self.guest.id],
            lambda other: guest_row(party, other, (MergeGuests(self.guest.id, other.id), Go.BACK, Go.BACK)),
        )


def _remove_button(context: PageContext, guest: Guest) -> Button:
    """It asks first if anything would be lost that Undo cannot bring back."""
    party = context.state.party
    if guest.members:
        return Button(
            "split",
            _("Split the team"),
            (party_commands.SplitTeam(guest.id), Go.BACK),
            Style.DANGER,
            icon="arrows-split",
        )
    teams = (team.id for team in party.guests.values() if guest in party.members_of(team))
    remove: TapAction = party_commands.RemoveGuest(guest.id), Go.BACK
    if context.status.has_backups or any(map(party.last_game_of, (guest.id, *teams))):
        remove = confirm_removing(context, guest.shown)
    return Button("remove", _("Remove"), remove, Style.DANGER, icon="trash")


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
        finished = ngettext("{count} finished", "{count} finished", games)
        is_here = guest.id not in party.away
        come_or_go = GoHome(guest.id) if is_here else CheckIn(guest.id), Go.BACK
        buttons = [
            Button("rename", _("Fix the name"), rename, note=_("old results follow"), icon="pencil-simple"),
            Button("merge", _("Same person as…"), merge, note=_("joins their results"), icon="arrows-merge"),
            Button("games", _("Games"), see_games, note=finished, icon="dice-five"),
            Button(
                "presence",
                _("At the party"),
                come_or_go,
                note=_("results stay either way"),
                icon="hand-waving",
                is_on=is_here,
            ),
        ]
        if draw and any(guest in heat.players for heat in draw.coming_heats):
            move = Open(MoveToHeatPage(guest))
            buttons.append(Button("move", _("Move to another heat"), move, icon="arrows-left-right"))
        elif guest.id in outsiders(party):
            enter = CheckIn(guest.id), Go.BACK
            buttons.append(Button("enter", _("Enter the tournament"), enter, Style.MAIN, icon="trophy"))
        return MenuView(guest.shown, (*buttons, _remove_button(context, guest)), about(party, guest))
