"""The dice, the kiosk and the truth together, and the one check that joins them."""

from collections import Counter
from random import Random

from kiosk.following.state import Answer
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from tests.support.table.basket import Basket
from tests.support.table.truth import Truth, answer_all, shown

FORCED = 0.5


class WrongHandError(AssertionError):
    """The kiosk is not asking, and its player, roll count or hand is not the true one."""


class Table:
    """One game. `story` tells what was done in the last turns, for when it goes wrong."""

    def __init__(self, seed: int, tally: Counter[str], forced: str | None = None) -> None:
        self.forced = forced  # the name of a slip that is made at every second chance
        self.rng, self.tally = Random(seed), tally
        self.kiosk = HeadlessKiosk()
        self.basket = Basket(self.kiosk, self.rng)
        self.truth = Truth()
        self.story: list[str] = []
        self.is_throwing = False  # some dice of a roll are still to be thrown
        self.excuse: str | None = None  # what the camera has not been able to see in this turn

    def chance(self, of: float) -> bool:
        return self.rng.random() < of

    def did(self, what: str) -> None:
        self.tally[f"did: {what}"] += 1
        self.story.append(what)

    def tap(self, command: commands.Command) -> None:
        self.story.append(f"  tap {command}")
        self.kiosk.controller.send(command)

    def look(self, meaning: Answer = Answer.NO_ROLL) -> None:
        """Let the camera see the dice. `meaning` is what any that have landed really are."""
        for rest in self.basket.look():
            if rest.at_s in self.basket.thrown and meaning is not Answer.NO_ROLL:
                self.truth.meanings[rest.at_s] = meaning
                meaning = Answer.SAME_ROLL  # for a die that was in a shadow
        cubes = [(cube.face, cube.counts, cube.where.name) for cube in self.basket.cubes]
        self.story.append(f"  {cubes} -> {shown(self.kiosk)} {self.kiosk.state.following.phase.name}")

    def check(self) -> None:
        """Whenever the kiosk is not asking, what it shows is true."""
        state, truth = self.kiosk.state, self.truth
        if state.is_asking or not self.basket.is_watched or shown(self.kiosk) == truth.state:
            return
        # Dice that are yet to be thrown look like keepers, until they land and are asked about.
        if self.is_throwing and shown(self.kiosk)[:2] == (truth.player, len(truth.rolls)):
            return
        raise WrongHandError(f"shown {shown(self.kiosk)}, true {truth.state}")

    def answer(self) -> None:
        """The guests look at the screen, and answer whatever it asks."""
        self.check()
        asked = answer_all(self.kiosk, self.basket, self.truth)
        if asked:
            self.story.append(f"  answered {asked} -> {shown(self.kiosk)}")
        if self.truth.rolls:
            self.truth.rolls[-1].asked |= asked
        else:
            self.tally["rolls asked about"] += bool(asked)
            self.tally.update(f"asked: {kind}" for kind in asked)
        self.check()
