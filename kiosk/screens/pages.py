"""Which class draws each page."""

from collections.abc import Callable

from kiosk.screens.corrections import EnterRoll, PutRight
from kiosk.screens.home import Home
from kiosk.screens.host import HostMenu, PinPad, TouchTest
from kiosk.screens.keyboard import Keyboard
from kiosk.screens.menu import Menu, Players
from kiosk.screens.navigator import To
from kiosk.screens.newgame import NewGame, WhoStarts
from kiosk.screens.page import Notice, Page
from kiosk.screens.phones import Phones
from kiosk.screens.results import Leaderboard, PlayerGames
from kiosk.screens.rules import RulesPage
from kiosk.screens.scorecard import Amend, PickBox, Scorecard
from kiosk.screens.setup import Setup
from kiosk.screens.turn import TurnPage
from kiosk.screens.winners import ReviewPage, Winners

PAGES: dict[To, Callable[..., Page]] = {
    To.HOME: Home,
    To.TURN: TurnPage,
    To.WINNERS: Winners,
    To.AMEND: Amend,
    To.ENTER_ROLL: EnterRoll,
    To.HOST: HostMenu,
    To.KEYBOARD: Keyboard,
    To.LEADERBOARD: Leaderboard,
    To.MENU: Menu,
    To.NEW_GAME: NewGame,
    To.NOTICE: Notice,
    To.PHONES: Phones,
    To.PICK_BOX: PickBox,
    To.PIN: PinPad,
    To.PLAYER_GAMES: PlayerGames,
    To.PLAYERS: Players,
    To.PUT_RIGHT: PutRight,
    To.REVIEW: ReviewPage,
    To.RULES: RulesPage,
    To.SCORECARD: Scorecard,
    To.SETUP: Setup,
    To.TOUCH_TEST: TouchTest,
    To.WHO_STARTS: WhoStarts,
}
