"""How pages name and open one another, without importing one another."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

from kiosk.control.adviser import Adviser
from kiosk.control.controller import Controller
from kiosk.control.desk import Desk

Act = Callable[[], object]


class To(Enum):
    """Every page. kiosk/screens/pages.py says which class draws each."""

    HOME = auto()
    TURN = auto()
    WINNERS = auto()
    AMEND = auto()
    ENTER_ROLL = auto()
    HOST = auto()
    KEYBOARD = auto()
    LEADERBOARD = auto()
    MENU = auto()
    NEW_GAME = auto()
    NOTICE = auto()
    PHONES = auto()
    PICK_BOX = auto()
    PIN = auto()
    PLAYER_GAMES = auto()
    PLAYERS = auto()
    PUT_RIGHT = auto()
    REVIEW = auto()
    RULES = auto()
    SCORECARD = auto()
    SETUP = auto()
    TOUCH_TEST = auto()
    WHO_STARTS = auto()


class Kiosk(Protocol):
    """The parts that the screens show and command."""

    controller: Controller
    desk: Desk
    adviser: Adviser

    def tick(self) -> bool:
        """Let every part work. True if there is something new to show."""


class Navigator(Protocol):
    """The stack of open pages."""

    @property
    def kiosk(self) -> Kiosk: ...
    @property
    def quit(self) -> Callable[[], None]: ...
    def open(self, page: To, *arguments: object) -> None: ...
    def opener(self, page: To, *arguments: object) -> Act: ...
    def open_host_menu(self) -> None: ...
    def back(self) -> None: ...
    def home(self) -> None: ...
    def toast(self, text: str) -> None: ...
    def redraw(self) -> None: ...
