"""Which view and which class make each page. Pages know nothing but their view."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from kiosk.control import commands, events
from kiosk.control.adviser import Adviser, Outlook
from kiosk.control.controller import Controller
from kiosk.control.desk import Desk
from kiosk.control.setup import CameraSetup
from kiosk.control.situation import Situation
from kiosk.game.boxes import Box, Rules
from kiosk.screens import page
from kiosk.screens.ending import EndingPage, ReviewPage
from kiosk.screens.look import look
from kiosk.screens.scorecard import ScorecardPage
from kiosk.screens.turn import TallTurnPage, WideTurnPage
from kiosk.views import dice_forms, ending, home, keys, lineup, menus, results
from kiosk.views.house import House
from kiosk.views.phones import phones_view
from kiosk.views.pictures import PicturesForm
from kiosk.views.rules import rules_view
from kiosk.views.setup import setup_view
from kiosk.views.tiles import Deed, Notice, To
from kiosk.views.touch import TouchTest
from kiosk.views.turn import turn_view
from vision.events import Rest

IDLE_S = 60.0  # after this long with no tap, a side page gives way to the game
_PATIENT_S = 600.0  # for pages at which people throw dice or move a camera


class Kiosk(Protocol):
    """The parts that the screens show and command."""

    controller: Controller
    desk: Desk
    adviser: Adviser

    def tick(self) -> bool:
        """Let every part work. True if there is something new to show."""


@dataclass(frozen=True)
class Recipe:
    """An open page apart from its widgets, which are built again when the size or the theme changes."""

    kind: Callable[..., page.Page]
    view: Callable[[], Any]
    needs: Callable[[Situation], bool] = lambda situation: True  # it closes once this does not hold
    idle_s: float | None = IDLE_S
    typed: Callable[[str], Deed | None] = lambda text: None  # for a real keyboard, if there is one
    heard: Callable[[events.Event], Deed | None] = lambda event: None
    close: Callable[[], None] = lambda: None
    drag: Callable[[int, tuple[float, float]], None] | None = None


def _in_play(situation: Situation) -> bool:
    return situation.is_playing


def _has_game(situation: Situation) -> bool:
    return situation.history is not None


def _turn_page(**properties: Any) -> page.Page:
    return (WideTurnPage if look.is_wide else TallTurnPage)(**properties)


class Pages:
    """Makes recipes. There is a method for each name in `To`, in lower case."""

    def __init__(self, kiosk: Kiosk, redraw: Callable[[], None]) -> None:
        self._controller, self._desk, self._adviser = kiosk.controller, kiosk.desk, kiosk.adviser
        self._redraw, self._lineup, self._door = redraw, lineup.Lineup(), keys.Door()

    def recipe(self, name: To, *arguments: object) -> Recipe:
        recipe: Recipe = getattr(self, name.name.lower())(*arguments)
        return recipe

    @property
    def _situation(self) -> Situation:
        return self._controller.situation

    @property
    def _house(self) -> House:
        return House.of(self._desk, self._adviser.progress)

    @property
    def _outlook(self) -> Outlook:
        return self._adviser.outlook(self._situation.game)

    def _in_this_turn(self) -> Callable[[Situation], bool]:
        """A page about one hand must not stay open over another's."""
        game = self._situation.game
        turn = game.current, len(game.played)
        return lambda now: now.is_playing and (now.game.current, len(now.game.played)) == turn

    def _keys(
        self, form: keys.NameForm | keys.PinForm, needs: Callable[[Situation], bool] = lambda situation: True
    ) -> Recipe:
        return Recipe(page.KeysPage, lambda: form.view(look.is_wide), needs, typed=form.typed)

    def home(self) -> Recipe:
        return Recipe(page.HomePage, lambda: home.home_view(self._situation, self._house))

    def turn(self) -> Recipe:
        album = self._controller.album
        return Recipe(_turn_page, lambda: turn_view(self._situation, self._outlook, self._house, album))

    def winners(self) -> Recipe:
        return Recipe(
            EndingPage, lambda: ending.ending_view(self._situation, self._outlook.review, self._house)
        )

    def amend(self, player: int, box: Box) -> Recipe:
        form = dice_forms.AmendForm(self._situation.game, player, box)
        return Recipe(page.DicePage, lambda: form.view(self._situation), _has_game)

    def enter_roll(self, instead: bool = False) -> Recipe:
        form = dice_forms.EntryForm(self._situation, instead)
        return Recipe(
            page.DicePage, lambda: form.view(self._situation), self._in_this_turn(), typed=form.typed
        )

    def event_name(self) -> Recipe:
        return self._keys(menus.event_form(self._desk.settings))

    def fix(self, slot: int | None = None) -> Recipe:
        form = dice_forms.FixForm(slot)
        return Recipe(page.DicePage, lambda: form.view(self._situation), self._in_this_turn())

    def host(self) -> Recipe:
        return Recipe(page.MenuPage, lambda: menus.host_view(self._situation, self._house))

    def join(self) -> Recipe:
        return self._keys(keys.NameForm("Late player's name", commands.Join), _in_play)

    def leaderboard(self, is_hosting: bool = False) -> Recipe:
        def view() -> Any:
            return results.leaderboard_view(
                self._desk.leaderboard, self._desk.recent_names(48) if is_hosting else None
            )

        return Recipe(page.ListPage, view)

    def menu(self) -> Recipe:
        return Recipe(page.MenuPage, lambda: menus.menu_view(self._situation, self._house), _in_play)

    def new_game(self) -> Recipe:
        recent = self._desk.recent_names(24)
        return Recipe(page.LineupPage, lambda: self._lineup.view(self._house, recent), idle_s=_PATIENT_S)

    def new_name(self) -> Recipe:
        return self._keys(keys.NameForm("Player's name", self._lineup.add))

    def new_pin(self) -> Recipe:
        return self._keys(keys.PinForm("New PIN", keys.new_pin, "4 to 8 digits, or none for no PIN"))

    def notice(self, notice: Notice, must_be_read: bool = False) -> Recipe:
        return Recipe(page.NoticePage, lambda: notice, idle_s=None if must_be_read else IDLE_S)

    def phones(self) -> Recipe:
        return Recipe(page.PhonesPage, lambda: phones_view(self._house))

    def pick_box(self, player: int) -> Recipe:
        return Recipe(
            page.MenuPage, lambda: dice_forms.pick_box_view(self._situation.game, player), _has_game
        )

    def pictures(self) -> Recipe:
        form, album = PicturesForm(), self._controller.album
        return Recipe(page.PicturesPage, lambda: form.view(self._situation.game, album), _in_play)

    def pin(self) -> Recipe:
        return self._keys(
            keys.PinForm("Host's PIN", lambda tried: self._door.open(self._desk.settings.pin, tried))
        )

    def player_games(self, name: str, is_hosting: bool) -> Recipe:
        return Recipe(page.ListPage, lambda: results.games_view(name, self._desk.results(name), is_hosting))

    def players(self) -> Recipe:
        return Recipe(page.ListPage, lambda: menus.players_view(self._situation), _in_play)

    def review(self) -> Recipe:
        form = ending.ReviewForm()

        def view() -> Any:
            return form.view(self._situation.game, self._outlook.review, self._adviser.fault, self._house)

        return Recipe(ReviewPage, view, _has_game)

    def rules(self) -> Recipe:
        rules = self._situation.game.rules if self._situation.is_playing else Rules(self._desk.settings.rules)
        return Recipe(page.ListPage, lambda: rules_view(rules), idle_s=3 * IDLE_S)

    def scorecard(self) -> Recipe:
        return Recipe(ScorecardPage, lambda: results.scorecard_view(self._situation.game), _has_game)

    def setup(self) -> Recipe:
        setup = CameraSetup(self._controller, self._desk, self._redraw)

        def drag(handle: int, to: tuple[float, float]) -> None:
            setup.drag(handle, to)
            self._redraw()

        return Recipe(
            page.SetupPage,
            lambda: setup_view(setup),
            lambda situation: not setup_view(setup).is_done,
            _PATIENT_S,
            close=setup.close,
            drag=drag,
        )

    def touch_test(self) -> Recipe:
        return Recipe(page.TouchTestPage, TouchTest().view)

    def welcome(self) -> Recipe:
        welcome = home.Welcome()
        return Recipe(page.NoticePage, lambda: welcome.view(self._situation, self._house), idle_s=None)

    def who_starts(self) -> Recipe:
        form = lineup.RollOffForm(self._lineup)

        def heard(event: events.Event) -> Deed | None:
            match event:
                case events.Heard(Rest() as rest) if not self._situation.is_paused:
                    return form.seen(rest, self._house)
            return None

        return Recipe(
            page.RollOffPage, lambda: form.view(self._situation, self._house), idle_s=_PATIENT_S, heard=heard
        )
