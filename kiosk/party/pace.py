"""How long this party takes over a turn and between games, and how long its tournament has run."""

import math
from dataclasses import dataclass, replace

from kiosk.game.moves import SECONDS_A_TURN

SECONDS_BETWEEN_GAMES = 90
_ENOUGH_TURNS, _ENOUGH_CHANGEOVERS = 12, 2  # to be believed
# Outside these a measurement is of a break or of a test, and counts as the limit.
_TURN_S, _CHANGEOVER_S = (15, 150), (20, 300)


@dataclass(frozen=True)
class Pace:
    """The seconds that turns and changeovers have taken in all, and how many there were of each."""

    turns_s: float = 0.0
    turns: int = 0
    changeovers_s: float = 0.0
    changeovers: int = 0

    def after_turn(self, seconds: float) -> "Pace":
        least, most = _TURN_S
        return replace(self, turns_s=self.turns_s + min(max(seconds, least), most), turns=self.turns + 1)

    def after_changeover(self, seconds: float) -> "Pace":
        least, most = _CHANGEOVER_S
        total_s = self.changeovers_s + min(max(seconds, least), most)
        return replace(self, changeovers_s=total_s, changeovers=self.changeovers + 1)

    def minutes(self, turns: int, changeovers: int = 0) -> int:
        turn_s = self.turns_s / self.turns if self.turns >= _ENOUGH_TURNS else SECONDS_A_TURN
        is_measured = self.changeovers >= _ENOUGH_CHANGEOVERS
        changeover_s = self.changeovers_s / self.changeovers if is_measured else SECONDS_BETWEEN_GAMES
        return math.ceil((turns * turn_s + changeovers * changeover_s) / 60)


@dataclass(frozen=True)
class Timing:
    """It is counted on the monotonic clock, as a Pi's time of day may jump by hours."""

    pace: Pace = Pace()
    tournament: str = ""  # the id of the one that `minutes` are of
    minutes: int = 0  # for which it has run while the kiosk was on, less any pauses
