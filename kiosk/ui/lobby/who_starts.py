"""Who starts."""

from dataclasses import dataclass

from kiosk.admin.status import KioskStatus
from kiosk.game.roll_off import RollOff
from kiosk.presentation.badges import badge_of
from kiosk.session import commands
from kiosk.session.state import SessionState
from kiosk.ui.common.views import Button, Say, Style, TapAction
from kiosk.ui.lobby.new_game import Lineup
from vision.events import Rest, Status


@dataclass(frozen=True)
class RollOffView:
    words: str
    seats: tuple[Button, ...]
    throw: tuple[Button, ...]
    title: str = "Who starts?"


class RollOffForm:
    """Each throws one die and the camera reads it, or someone taps who starts."""

    def __init__(self, lineup: Lineup) -> None:
        self._lineup, self._names = lineup, lineup.shown_names
        self._roll_off = RollOff(
            tuple(seat for seat, player in enumerate(lineup.players) if not player.level)
        )
        self._thrown: dict[int, int] = {}

    def seen(self, rest: Rest, house: KioskStatus) -> TapAction | None:
        """What to do about dice that have come to rest."""
        landed = [rest.basket[key] for key in rest.landed | rest.maybe_thrown]
        if rest.after_gap or not landed or self._roll_off.winner is not None:
            return None
        if len(landed) > 1:
            return Say("One die each, please: throw again")
        if landed[0].doubt:
            return Say("That die cannot be read: throw it again")
        if not self._roll_off.throws:
            self._thrown.clear()
        self._thrown[self._roll_off.up] = landed[0].value
        self._roll_off = self._roll_off.then(landed[0].value)
        if (winner := self._roll_off.winner) is None:
            return None
        return self._lineup.start(winner, house), Say(
            f"{self._names[winner]} starts, with a {self._roll_off.tied_on}"
        )

    def view(self, state: SessionState, house: KioskStatus) -> RollOffView:
        roll_off, camera = self._roll_off, state.camera
        up = None if camera.status is Status.NO_CAMERA or roll_off.winner is not None else roll_off.up
        words = "Each throws one die, and the highest starts. Tap who that is."
        if up is not None:
            tie = f"A tie on {roll_off.tied_on}! " if roll_off.tied_on else ""
            words = f"{tie}{self._names[up]}, throw one die. Or just tap who starts."
        seats = tuple(
            Button(
                f"starter:{seat}",
                name,
                self._lineup.start(seat, house),
                Style.CHOSEN if seat == up else Style.PLAIN,
                dice=() if up is None else (self._thrown.get(seat, 0),),
                badge=badge_of(seat),
            )
            for seat, name in enumerate(self._names)
        )
        throw = None if camera.is_performing or up is None else commands.DemoThrow(1)
        return RollOffView(words, seats, (Button("throw", "Throw", throw, Style.MAIN),) * house.is_demo)
