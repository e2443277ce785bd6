"""Checks the host's PIN, and slows down a child who tries them all."""

import time
from collections.abc import Callable

from kiosk.refusals import Refusal, RuleError

_TRIES, _LOCKED_S = 5, 30


class PinLock:
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        self._clock, self._misses, self._locked_until_s = clock, 0, 0.0

    def check(self, right: str, tried: str) -> None:
        """Raises RuleError for a wrong PIN, and for any PIN just after several wrong ones."""
        if self._clock() < self._locked_until_s:
            raise RuleError(Refusal.TOO_MANY_PINS)
        if tried != right:
            self._misses += 1
            if self._misses % _TRIES == 0:
                self._locked_until_s = self._clock() + _LOCKED_S
            raise RuleError(Refusal.WRONG_PIN)
        self._misses = 0
