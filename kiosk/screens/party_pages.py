"""Which view and which class make each page about the guests, the tournament and the event."""

from collections.abc import Callable
from functools import partial
from pathlib import Path

from kiosk.control import carrying
from kiosk.control.party_commands import AddGuests
from kiosk.control.situation import Situation
from kiosk.party.state import Party
from kiosk.screens.page import ListPage, MenuPage
from kiosk.screens.recipe import PATIENT_S, Kiosk, Recipe, keyboard
from kiosk.views import events, guests, planning, tournament
from kiosk.views.calls import next_call
from kiosk.views.guests import TeamForm
from kiosk.views.house import House
from kiosk.views.keys import NameForm
from kiosk.views.picking import Picker
from kiosk.views.tiles import Deed, Go


def _is_listed(guest: str) -> Callable[[Situation], bool]:
    return lambda situation: guest in situation.party.guests


def _has_no_tournament(situation: Situation) -> bool:
    return situation.live_draw is None


class PartyPages:
    """Makes recipes, as `Pages` does."""

    def __init__(self, kiosk: Kiosk, house: Callable[[], House]) -> None:
        self._controller, self._keeper, self._house = kiosk.controller, kiosk.event_keeper, house

    @property
    def _situation(self) -> Situation:
        return self._controller.situation

    @property
    def _party(self) -> Party:
        return self._situation.party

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
            MenuPage, lambda: guests.guest_view(self._situation, self._party.guests[guest]), _is_listed(guest)
        )

    def guest_files(self) -> Recipe:
        form = events.FilesForm("Which guest list?", carrying.GUEST_FILES, events.read_guests)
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
        def chosen(file: Path) -> Deed:
            return partial(self._keeper.set_picture, file), Go.BACK

        return Recipe(ListPage, events.FilesForm("Which picture?", carrying.PICTURE_FILES, chosen).view)

    def plan(self, minutes: int, is_drop_in: bool = False) -> Recipe:
        form = planning.PlanForm(self._party, minutes, is_drop_in)
        return Recipe(ListPage, lambda: form.view(self._party), _has_no_tournament, PATIENT_S)

    def team_name(self, form: TeamForm) -> Recipe:
        return keyboard(form.name_form(self._party))

    def tournament(self, is_hosting: bool = False) -> Recipe:
        return Recipe(
            ListPage,
            lambda: tournament.tournament_view(self._situation, self._house(), is_hosting),
            lambda situation: situation.draw is not None,
        )

    def up_next(self, number: int = 0) -> Recipe:
        return Recipe(
            ListPage,
            lambda: tournament.up_next_view(self._situation, self._house(), number),
            lambda situation: next_call(situation) is not None,
        )

    def waiting(self) -> Recipe:
        return Recipe(
            ListPage,
            lambda: guests.waiting_view(self._party),
            lambda situation: bool(situation.party.waiting),
        )
