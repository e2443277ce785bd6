"""What the navigator needs to know of a page, and what a page may use of the kiosk."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from kiosk.admin.configuration import Configuration
from kiosk.admin.event_manager import EventManager
from kiosk.session import events
from kiosk.session.advice_worker import AdviceWorker
from kiosk.session.controller import Controller
from kiosk.session.state import SessionState
from kiosk.ui.common.keyboard import NameForm, PinForm
from kiosk.ui.common.views import TapAction
from kiosk.ui.theme import theme
from kiosk.ui.widgets import screens as page

IDLE_S = 60.0  # after this long with no tap, a side page gives way to the game
PATIENT_S = 600.0  # for pages at which people throw dice, move a camera or fetch a stick


class Kiosk(Protocol):
    """The parts that the screens show and command."""

    controller: Controller
    config: Configuration
    adviser: AdviceWorker
    event_manager: EventManager

    def tick(self) -> bool:
        """Let every part work. True if there is something new to show."""


@dataclass(frozen=True)
class Recipe:
    """An open page apart from its widgets, which are built again when the size or the theme changes."""

    kind: Callable[..., page.Page]
    view: Callable[[], Any]
    needs: Callable[[SessionState], bool] = lambda state: True  # it closes once this does not hold
    idle_s: float | None = IDLE_S
    typed: Callable[[str], TapAction | None] = lambda text: None  # for a real keyboard, if there is one
    heard: Callable[[events.Event], TapAction | None] = lambda event: None
    close: Callable[[], None] = lambda: None
    drag: Callable[[int, tuple[float, float]], None] | None = None


def in_play(state: SessionState) -> bool:
    return state.is_playing


def keyboard(form: NameForm | PinForm, needs: Callable[[SessionState], bool] = lambda state: True) -> Recipe:
    return Recipe(page.KeysPage, lambda: form.view(theme.is_wide), needs, typed=form.typed)
