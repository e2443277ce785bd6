"""What the navigator needs to know of a page, and what a page may use of the kiosk."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

from kiosk.control import events
from kiosk.control.adviser import Adviser
from kiosk.control.controller import Controller
from kiosk.control.desk import Desk
from kiosk.control.event_keeper import EventKeeper
from kiosk.control.situation import Situation
from kiosk.screens import page
from kiosk.screens.look import look
from kiosk.views.keys import NameForm, PinForm
from kiosk.views.tiles import Deed

IDLE_S = 60.0  # after this long with no tap, a side page gives way to the game
PATIENT_S = 600.0  # for pages at which people throw dice, move a camera or fetch a stick


class Kiosk(Protocol):
    """The parts that the screens show and command."""

    controller: Controller
    desk: Desk
    adviser: Adviser
    event_keeper: EventKeeper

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


def in_play(situation: Situation) -> bool:
    return situation.is_playing


def keyboard(form: NameForm | PinForm, needs: Callable[[Situation], bool] = lambda situation: True) -> Recipe:
    return Recipe(page.KeysPage, lambda: form.view(look.is_wide), needs, typed=form.typed)
