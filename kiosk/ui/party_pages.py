"""Which view and which class make each page about the guests, the tournament and the event."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kiosk.admin import usb_files
from kiosk.admin.status import KioskStatus
from kiosk.party.state import Party
from kiosk.presentation.up_next import next_game
from kiosk.session.party_commands import AddGuests
from kiosk.session.state import SessionState
from kiosk.ui.common.guest_picker import Picker
from kiosk.ui.common.keyboard import NameForm
from kiosk.ui.common.views import Go, TapAction
from kiosk.ui.host import events
from kiosk.ui.party import guests, planning, tournament
from kiosk.ui.party.guests import TeamForm
from kiosk.ui.recipe import PATIENT_S, Kiosk, Recipe, keyboard
from kiosk.ui.widgets.screens import ListPage, MenuPage


def _is_listed(guest: str) -> Callable[[SessionState], bool]:
    return lambda state: guest in state.party.guests


def _has_no_tournament(state: SessionState) -> bool:
    return state.live_draw is None


class PartyPages:
    """Makes recipes, as `Pages` does."""

    def __init__(self, kiosk: Kiosk, house: Callable[[], KioskStatus]) -> None:
        self._controller, self._keeper, self._house = kiosk.controller, kiosk.event_manager, house

    @property
    def _state(self) -> SessionState:
        return self._controller.state

    @property
    def _party(self) -> Party:
        return self._state.party

    def earlier_event(self, event: str) -> Recipe:
        return Recipe(MenuPage, lambda: events.earlier_event_view(self._keeper, event))

    def earlier_events(self) -> Recipe:
        return Recipe(ListPage, lambda: events.earlier_view(self._keeper.earlier()))

    def event(self) -> Recipe:
        return Recipe(
            MenuPage, lambda: events.event_view(self._keeper, self._house(), len(self._keeper.earlier()))
        )

    def event_name(self) -> Recipe:
        return keyboard(events.name_form(self._keeper, self._house().settings))

    def guest(self, guest: str) -> Recipe:
        return Recipe(
            MenuPage, lambda: guests.guest_view(self._state, self._party.guests[guest]), _is_listed(guest)
        )

    def guest_files(self) -> Recipe:
        form = events.FilesForm("Which guest list?", usb_files.GUEST_FILES, events.read_guests)
        return Recipe(ListPage, form.view)

    def guest_name(self, guest: str) -> Recipe:
        return keyboard(guests.name_form(self._party.guests[guest]))

    def guests(self) -> Recipe:
        guest_list = guests.GuestList()
        return Recipe(ListPage, lambda: guest_list.view(self._party))

    def merge(self, guest: str) -> Recipe:
        return self.pick_guest(guests.merge_picker(self._party.guests[guest]))

    def minutes(self) -> Recipe:
        return Recipe(MenuPage, lambda: planning.minutes_view(self._party), _has_no_tournament)

    def new_guest(self) -> Recipe:
        return keyboard(NameForm("Guest's name", lambda name: AddGuests((name,))))

    def new_team(self) -> Recipe:
        form = TeamForm()
        return Recipe(ListPage, lambda: form.view(self._party))

    def pick_guest(self, picker: Picker) -> Recipe:
        return Recipe(ListPage, lambda: picker.view(self._party))

    def picture_files(self) -> Recipe:
        def chosen(file: Path) -> TapAction:
            return partial(self._keeper.set_picture, file), Go.BACK

        return Recipe(ListPage, events.FilesForm("Which picture?", usb_files.PICTURE_FILES, chosen).view)

    def plan(self, minutes: int, is_drop_in: bool = False) -> Recipe:
        form = planning.PlanForm(self._party, minutes, is_drop_in)
        return Recipe(ListPage, lambda: form.view(self._party), _has_no_tournament, PATIENT_S)

    def team_name(self, form: TeamForm) -> Recipe:
        return keyboard(form.name_form(self._party))

    def tournament(self, is_hosting: bool = False) -> Recipe:
        return Recipe(
            ListPage,
            lambda: tournament.tournament_view(self._state, self._house(), is_hosting),
            lambda state: state.draw is not None,
        )

    def up_next(self, number: int = 0) -> Recipe:
        return Recipe(
            ListPage,
            lambda: tournament.up_next_view(self._state, self._house(), number),
            lambda state: next_game(state) is not None,
        )

    def waiting(self) -> Recipe:
        return Recipe(
            ListPage,
            lambda: guests.waiting_view(self._party),
            lambda state: bool(state.party.waiting),
        )
