"""Finding one guest, or several, in a list of up to 200."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from kiosk.language.alphabet import spelling
from kiosk.language.catalogue import _
from kiosk.party.actions import Guest
from kiosk.party.state import Party
from kiosk.ui.common.page import Page, TapAction, Update
from kiosk.ui.common.views import Button, ListView, Row, chosen_if

_TABS = {"A\u2013F": "g", "G\u2013L": "m", "M\u2013R": "s", "S\u2013Z": None}  # and where each ends
_TABS_ABOVE = 16  # names; fewer are quicker to scroll through


def _spelling(guest: Guest) -> str:
    return spelling(guest.shown)


def _tab_of(guest: Guest) -> str:
    return next(label for label, end in _TABS.items() if end is None or _spelling(guest) < end)


def about(party: Party, guest: Guest) -> str:
    """What tells a guest apart in a list."""
    notes = []
    if guest.id in party.away:
        notes.append(_("Not here yet") if guest.id in party.awaited else _("Gone home"))
    if members := party.members_of(guest):
        notes.append(", ".join(member.shown for member in members))
    if team := party.team_of.get(guest.id):
        notes.append(_("In the team {team}", team=team.shown))
    return ". ".join(notes)


def guest_row(party: Party, guest: Guest, action: TapAction | None) -> Row:
    return Row(
        f"guest:{guest.shown}",
        guest.shown,
        about(party, guest),
        action=action,
        icon="users-three" if guest.members else "",
    )


@dataclass(frozen=True, kw_only=True)
class GuestPickerPage(Page):
    """Lists guests in the order of the alphabet, and a long list a part at a time."""

    tab: str | None = None

    def with_guests(self, view: ListView, guests: Sequence[Guest], row: Callable[[Guest], Row]) -> ListView:
        """Adds a row for each guest, under any that the view has."""
        shown, tabs = sorted(guests, key=_spelling), []
        if len(guests) > _TABS_ABOVE:
            shown = [guest for guest in shown if self.tab in (None, _tab_of(guest))]
            for label in _TABS:
                switch = Update(replace(self, tab=None if label == self.tab else label))
                tabs.append(Button(f"shelf:{label[0]}", label, switch, chosen_if(label == self.tab)))
        words = view.words or ("" if guests else _("Nobody else is on the guest list."))
        return replace(view, rows=(*view.rows, *map(row, shown)), tabs=tuple(tabs), words=words)
