"""Plays the demo as a guest would, with taps on whatever the screen shows."""

from collections.abc import Iterator
from itertools import count
from types import SimpleNamespace
from typing import TYPE_CHECKING

from kiosk.advice.hints import rough_boxes
from kiosk.control.situation import Situation
from kiosk.following.keepers import slots_showing
from kiosk.game.boxes import DICE
from kiosk.views.prompts import Prompt, prompt_for
from vision.events import Status

if TYPE_CHECKING:
    from kiosk.screens.surface import Surface

NAMES = ("Ana", "Ben")
_touches = count()


def tap(surface: "Surface", key: str) -> None:
    x, y = surface.pen.targets[key].rect.centre
    touch = SimpleNamespace(
        uid=next(_touches), x=x * surface.pen.zoom, y=surface.height - y * surface.pen.zoom
    )
    surface.on_touch_down(touch)
    surface.on_touch_up(touch)


class Guest:
    """Call it once a frame. It makes at most one tap, and quits when the game is won."""

    def __init__(self) -> None:
        self.finished = False
        self._script: Iterator[str | None] | None = None
        self._kept: list[int] = []

    def __call__(self, surface: "Surface") -> None:
        self._surface, self._controller = surface, surface.ui.kiosk.controller
        self._script = self._script or self._play()
        if "way:0" in surface.pen.targets:
            raise SystemExit(f"yardzee: {' '.join(surface.pen.written[:1] + surface.pen.written[-1:])}")
        key = next(self._script, None)
        if key and key in surface.pen.targets:
            tap(surface, key)

    @property
    def _situation(self) -> Situation:
        return self._controller.situation

    def _play(self) -> Iterator[str | None]:
        if "new-game" in self._surface.pen.targets:
            yield "new-game"
            for name in NAMES:
                yield from ("add", *(f"key:{letter}" for letter in name.lower()), "done")
            yield "start"
            while not self._situation.is_playing:
                yield "throw" if "throw" in self._surface.pen.targets and self._is_calm() else None
        while self._situation.is_playing:
            yield from self._step() if self._is_calm() else [None]
        yield None  # the winner's screen is drawn
        self.finished = True
        self._surface.ui.quit()

    def _is_calm(self) -> bool:
        return not self._situation.camera.is_performing and self._situation.camera.status not in (
            Status.NO_CAMERA,
            Status.MOVING,
            Status.HAND,
        )

    def _answer(self, prompt: Prompt) -> str:
        keys = [choice.key for choice in prompt.choices]
        if prompt.slot is not None:
            return "throw" if any(die.doubt for die in self._controller.reading.dice) else keys[0]
        kept = f"kept:{''.join(map(str, self._kept))}"
        return kept if kept in keys else keys[0]

    def _step(self) -> Iterator[str | None]:
        adviser = self._surface.ui.kiosk.adviser
        game, prompt = self._situation.game, prompt_for(self._situation)
        roll = game.turn.roll
        assert game.current is not None
        if prompt.is_question:
            yield self._answer(prompt)
        elif self._situation.landed:
            yield from ("fix", "no-roll")
        elif roll is None:
            yield "throw"
        else:
            advice = adviser.outlook(game).advice
            for _ in range(10):  # a guest gives the hints a moment, but does not wait for the table
                if advice is None and adviser.progress is None:
                    yield None
                    advice = adviser.outlook(game).advice
            commonest = max(sorted(roll.dice, reverse=True), key=roll.dice.count)
            hold = advice.hold if advice else (commonest,) * roll.dice.count(commonest)
            if hold is None or len(hold) == DICE or not game.turn.rolls_left:
                boxes = advice.boxes if advice else rough_boxes(game.cards[game.current], roll.dice)
                yield f"box:{next(iter(boxes))}"
                return
            self._kept = sorted(hold)
            wanted = set(slots_showing(roll, hold, range(DICE)))
            yield from (f"die:{slot}" for slot in range(DICE) if (slot in wanted) != (slot in game.turn.held))
            yield "throw"
