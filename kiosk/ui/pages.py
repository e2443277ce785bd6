"""Which view and which class make each page. Pages know nothing but their view."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from kiosk.admin.status import KioskStatus
from kiosk.game.actions import Player
from kiosk.game.boxes import Box, Rules
from kiosk.game.history import History
from kiosk.party.results import results as results_of
from kiosk.session import events
from kiosk.session.advice_worker import Outlook
from kiosk.session.state import SessionState
from kiosk.setup.camera_setup import CameraSetup
from kiosk.setup.lawn_check.steps import LawnCheck
from kiosk.ui.common import keyboard as keys
from kiosk.ui.common.views import Notice, TapAction, To
from kiosk.ui.game_over import podium
from kiosk.ui.game_over.widgets import EndingPage, ReviewPage
from kiosk.ui.help.phones import phones_view
from kiosk.ui.help.rules import rules_view
from kiosk.ui.host import menu as menus
from kiosk.ui.host.camera_setup import setup_view
from kiosk.ui.host.lawn_check import proving_view
from kiosk.ui.host.touch_test import TouchTest
from kiosk.ui.host.widgets import ProvingPage
from kiosk.ui.host.wifi_and_speaker import country_form, machine_view
from kiosk.ui.lobby import home, new_game
from kiosk.ui.lobby.one_turn_game import challenge_picker, challengers_form
from kiosk.ui.lobby.who_starts import RollOffForm
from kiosk.ui.party_pages import PartyPages
from kiosk.ui.recipe import IDLE_S, PATIENT_S, Kiosk, Recipe, in_play, keyboard
from kiosk.ui.results import leaderboard
from kiosk.ui.results.widgets import ScorecardPage
from kiosk.ui.theme import theme
from kiosk.ui.turn import fix_dice, players
from kiosk.ui.turn.roll_pictures import PicturesForm
from kiosk.ui.turn.turn import turn_view
from kiosk.ui.turn.widgets import TallTurnPage, WideTurnPage
from kiosk.ui.widgets import screens as page
from vision.events import Rest


def _has_game(number: int | None = None) -> Callable[[SessionState], bool]:
    """A game that is named by its number is stored. Any other is the one on the screen."""
    return lambda state: number is not None or state.history is not None


def _turn_page(**properties: Any) -> page.Page:
    return (WideTurnPage if theme.is_wide else TallTurnPage)(**properties)


class Pages:
    """Makes recipes. There is a method for each name in `To`, in lower case, here or in `PartyPages`."""

    def __init__(self, kiosk: Kiosk, redraw: Callable[[], None]) -> None:
        self._controller, self._config, self._adviser = kiosk.controller, kiosk.config, kiosk.adviser
        self._redraw, self._lineup, self._door = redraw, new_game.Lineup(), keys.Door()
        self._keeper, self._party_pages = kiosk.event_manager, PartyPages(kiosk, lambda: self._house)

    def recipe(self, name: To, *arguments: object) -> Recipe:
        make = getattr(self, name.name.lower(), None) or getattr(self._party_pages, name.name.lower())
        recipe: Recipe = make(*arguments)
        return recipe

    @property
    def _state(self) -> SessionState:
        return self._controller.state

    @property
    def _house(self) -> KioskStatus:
        return KioskStatus.of(self._config, self._adviser.progress, self._keeper.picture)

    @property
    def _outlook(self) -> Outlook:
        return self._adviser.outlook(self._state.game)

    def _history(self, number: int | None) -> History:
        return self._controller.stored_game(number or self._state.game_id or 0)

    def _in_this_turn(self) -> Callable[[SessionState], bool]:
        """A page about one hand must not stay open over another's."""
        game = self._state.game
        turn = game.current, len(game.played)
        return lambda now: now.is_playing and (now.game.current, len(now.game.played)) == turn

    def home(self) -> Recipe:
        return Recipe(page.HomePage, lambda: home.home_view(self._state, self._house))

    def turn(self) -> Recipe:
        snapshots = self._controller.snapshots
        return Recipe(_turn_page, lambda: turn_view(self._state, self._outlook, self._house, snapshots))

    def winners(self) -> Recipe:
        return Recipe(EndingPage, lambda: podium.ending_view(self._state, self._outlook.review, self._house))

    def amend(self, player: int, box: Box, number: int | None = None) -> Recipe:
        form = fix_dice.AmendForm(self._history(number).game, player, box, number)
        return Recipe(page.DicePage, lambda: form.view(self._history(number).game), _has_game(number))

    def challenge(self) -> Recipe:
        return self._party_pages.pick_guest(challenge_picker(self._state, self._house))

    def challengers_name(self) -> Recipe:
        return keyboard(challengers_form(self._state, self._house))

    def computer(self) -> Recipe:
        view = self._lineup.computer_view()
        return Recipe(page.MenuPage, lambda: view)

    def country(self) -> Recipe:
        return keyboard(country_form(self._config.machine))

    def enter_roll(self, instead: bool = False) -> Recipe:
        form = fix_dice.EntryForm(self._state, instead)
        return Recipe(page.DicePage, lambda: form.view(self._state), self._in_this_turn(), typed=form.typed)

    def fix(self, slot: int | None = None) -> Recipe:
        form = fix_dice.FixForm(slot)
        return Recipe(page.DicePage, lambda: form.view(self._state), self._in_this_turn())

    def host(self) -> Recipe:
        return Recipe(page.MenuPage, lambda: menus.host_view(self._state, self._house))

    def join(self) -> Recipe:
        return replace(self._party_pages.pick_guest(players.join_picker(self._state)), needs=in_play)

    def joiners_name(self) -> Recipe:
        return keyboard(players.joiners_form(self._state), in_play)

    def leaderboard(self, is_hosting: bool = False, turns: int | None = None) -> Recipe:
        form = leaderboard.LeaderboardForm(is_hosting, turns)
        return Recipe(page.ListPage, lambda: form.view(self._state.party))

    def machine(self) -> Recipe:
        return Recipe(page.MenuPage, lambda: machine_view(self._config.machine, self._config.settings))

    def menu(self) -> Recipe:
        return Recipe(page.MenuPage, lambda: menus.menu_view(self._state, self._house), in_play)

    def new_game(self) -> Recipe:
        return Recipe(page.LineupPage, lambda: self._lineup.view(self._state, self._house), idle_s=PATIENT_S)

    def new_name(self) -> Recipe:
        return keyboard(self._lineup.name_form(self._state.party))

    def new_pin(self) -> Recipe:
        return keyboard(keys.PinForm("New PIN", keys.new_pin, "4 to 8 digits, or none for no PIN"))

    def notice(self, notice: Notice, must_be_read: bool = False) -> Recipe:
        return Recipe(page.NoticePage, lambda: notice, idle_s=None if must_be_read else IDLE_S)

    def order(self) -> Recipe:
        return Recipe(page.ListPage, lambda: players.order_view(self._state.game), in_play)

    def phones(self) -> Recipe:
        return Recipe(page.PhonesPage, lambda: phones_view(self._house))

    def pick_box(self, player: int, number: int | None = None) -> Recipe:
        return Recipe(
            page.MenuPage,
            lambda: fix_dice.pick_box_view(self._history(number), player, number),
            _has_game(number),
        )

    def pictures(self) -> Recipe:
        form, snapshots = PicturesForm(), self._controller.snapshots
        return Recipe(page.PicturesPage, lambda: form.view(self._state.game, snapshots), in_play)

    def pin(self) -> Recipe:
        return keyboard(
            keys.PinForm("Host's PIN", lambda tried: self._door.open(self._config.settings.pin, tried))
        )

    def player_games(self, name: str, is_hosting: bool) -> Recipe:
        return Recipe(
            page.ListPage,
            lambda: leaderboard.games_view(name, results_of(self._state.party.games, name), is_hosting),
        )

    def players(self) -> Recipe:
        return Recipe(page.ListPage, lambda: players.players_view(self._state), in_play)

    def proving(self) -> Recipe:
        check = LawnCheck(self._controller, self._config, self._redraw)
        return Recipe(ProvingPage, lambda: proving_view(check), idle_s=PATIENT_S, close=check.close)

    def review(self) -> Recipe:
        form = podium.ReviewForm()

        def view() -> Any:
            return form.view(self._state.game, self._outlook.review, self._adviser.fault, self._house)

        return Recipe(ReviewPage, view, _has_game())

    def rules(self) -> Recipe:
        rules = self._state.game.rules if self._state.is_playing else Rules(self._config.settings.rules)
        return Recipe(page.ListPage, lambda: rules_view(rules), idle_s=3 * IDLE_S)

    def scorecard(self, number: int | None = None) -> Recipe:
        return Recipe(
            ScorecardPage,
            lambda: leaderboard.scorecard_view(self._history(number).game, number),
            _has_game(number),
        )

    def seat(self, newcomer: Player) -> Recipe:
        return Recipe(page.MenuPage, lambda: players.seat_view(self._state.game, newcomer), in_play)

    def settings(self) -> Recipe:
        return Recipe(page.MenuPage, lambda: menus.settings_view(self._config.settings))

    def setup(self) -> Recipe:
        setup = CameraSetup(self._controller, self._config, self._redraw)

        def drag(handle: int, to: tuple[float, float]) -> None:
            setup.drag(handle, to)
            self._redraw()

        return Recipe(
            page.SetupPage,
            lambda: setup_view(setup),
            lambda state: not setup_view(setup).is_done,
            PATIENT_S,
            close=setup.close,
            drag=drag,
        )

    def touch_test(self) -> Recipe:
        return Recipe(page.TouchTestPage, TouchTest().view)

    def welcome(self) -> Recipe:
        welcome = home.Welcome()
        return Recipe(page.NoticePage, lambda: welcome.view(self._state, self._house), idle_s=None)

    def who_starts(self) -> Recipe:
        form = RollOffForm(self._lineup)

        def heard(event: events.Event) -> TapAction | None:
            match event:
                case events.Heard(Rest() as rest) if not self._state.is_paused:
                    return form.seen(rest, self._house)
            return None

        return Recipe(
            page.RollOffPage, lambda: form.view(self._state, self._house), idle_s=PATIENT_S, heard=heard
        )
