"""Putting guests into teams."""

from dataclasses import dataclass, replace

from kiosk.language.catalogue import _, later
from kiosk.party import moves
from kiosk.party.actions import Guest
from kiosk.session.party_commands import FormTeam, TeamUp
from kiosk.ui.common.guest_picker import GuestPickerPage
from kiosk.ui.common.keyboard import KeyboardPage
from kiosk.ui.common.page import Go, Open, PageContext, TapAction, Update
from kiosk.ui.common.views import Button, ListView, Row, Style


@dataclass(frozen=True)
class NewTeamPage(GuestPickerPage):
    members: tuple[str, ...] = ()  # in the order in which they will throw

    def _row(self, guest: Guest) -> Row:
        if guest.id in self.members:
            place = str(self.members.index(guest.id) + 1)
            members = tuple(member for member in self.members if member != guest.id)
        else:
            place, members = "", (*self.members, guest.id)
        toggle = Update(replace(self, members=members))
        return Row(f"guest:{guest.shown}", guest.shown, lead=place, action=toggle, is_lit=bool(place))

    def view(self, context: PageContext) -> ListView:
        party, make = context.state.party, None
        free = [guest for guest in party.entrants if not guest.members]
        if len(self.members) > 1:
            usual_name = moves.team_name([party.guests[member] for member in self.members])
            make = Open(TeamNamePage(self, prompt=usual_name))
        pair_up = (TeamUp(2), Go.BACK) if len(free) > 1 and not party.is_in_a_tournament else None
        buttons = (
            Button("pairs", _("Pair everyone up"), pair_up, icon="shuffle"),
            Button("make-team", _("Make this team"), make, Style.MAIN, icon="users-three"),
        )
        words = (
            _("Tap its members. They take its turns in that order.") if free else _("Everyone is in a team.")
        )
        return self.with_guests(ListView(_("A new team"), (), words=words, buttons=buttons), free, self._row)


@dataclass(frozen=True)
class TeamNamePage(KeyboardPage):
    title = later("Team's name")

    team: NewTeamPage

    def done(self, context: PageContext) -> TapAction:
        return FormTeam(self.team.members, self.text.strip()), Update(replace(self.team, members=())), Go.BACK
