"""Ticking guests off as they come, so that only those who are here are drawn into heats."""

from kiosk.language.catalogue import _, ngettext
from kiosk.party.actions import Guest
from kiosk.session.party_commands import CheckIn, GoHome, StartCheckIn
from kiosk.ui.common.guest_picker import GuestPickerPage, about
from kiosk.ui.common.page import PATIENT_S, PageContext
from kiosk.ui.common.views import Button, ListView, Row


class CheckInPage(GuestPickerPage):
    idle_s = PATIENT_S

    def view(self, context: PageContext) -> ListView:
        party = context.state.party

        def row(guest: Guest) -> Row:
            is_here = guest.id not in party.away
            action = GoHome(guest.id) if is_here else CheckIn(guest.id)
            lead = "☑" if is_here else "☐"
            return Row(
                f"guest:{guest.shown}",
                guest.shown,
                about(party, guest),
                action=action,
                is_lit=is_here,
                lead=lead,
            )

        here = sum(guest.id not in party.away for guest in party.people)
        start = Button("start-check-in", _("Untick all who have not played"), StartCheckIn())
        buttons = () if party.is_in_a_tournament else (start,)
        return self.with_guests(
            ListView(
                ngettext(
                    "{count} of {total} is here", "{count} of {total} are here", here, total=len(party.people)
                ),
                (),
                buttons=buttons,
            ),
            party.people,
            row,
        )
