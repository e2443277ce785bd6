"""The PIN in front of the host's menu."""

import time

from kiosk.game.boxes import RuleError
from kiosk.screens.navigator import Navigator, To

_TRIES, _LOCKED_S = 5, 30


class Door:
    """Checks the PIN, and slows down a child who tries them all."""

    def __init__(self, ui: Navigator) -> None:
        self._ui, self._misses, self._locked_until_s = ui, 0, 0.0

    def open(self, pin: str) -> None:
        if time.monotonic() < self._locked_until_s:
            raise RuleError("Too many tries: wait half a minute")
        if pin != self._ui.kiosk.desk.settings.pin:
            self._misses += 1
            if self._misses % _TRIES == 0:
                self._locked_until_s = time.monotonic() + _LOCKED_S
            raise RuleError("That is not the PIN")
        self._misses = 0
        self._ui.back()
        self._ui.open(To.HOST)
