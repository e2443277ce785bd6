"""Any game on the real controller, with its rolls entered by touch."""

from itertools import count
from random import Random

from kiosk.game.kinds import GUIDES, guide_to
from kiosk.game.slots import slots_for
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.storage.store import Store


def faces(digits):
    return tuple(map(int, str(digits)))


class ByTouch:
    """With no `controller`, it has one of its own in memory."""

    def __init__(self, kind, length=None, names=("Ana", "Ben"), hand_size=5, controller=None):
        self.controller = controller or Controller(Store(None), clock=count().__next__)
        self.send = self.controller.send
        length = length or GUIDES[kind].rules.usual_length
        self.send(commands.Start(tuple(names), length=length, kind=kind, hand_size=hand_size))

    @property
    def game(self):
        return self.controller.state.game

    @property
    def guide(self):
        return guide_to(self.game)

    @property
    def totals(self):
        return [self.game.total(player.id) for player in self.game.players]

    def keep(self, digits):
        """Of the dice that were just rolled."""
        roll = self.game.hand
        self.send(commands.Hold(slots_for(roll, faces(digits), (*roll.thrown, *roll.kept))))

    def roll(self, digits):
        """These faces fill the places of the dice that are not kept."""
        game, thrown = self.game, iter(faces(digits))
        kept = game.keepers if game.turn.roll else ()
        hand = tuple(
            game.hand.dice[slot] if slot in kept else next(thrown, 1) for slot in range(game.hand_size)
        )
        self.send(commands.EnterRoll(hand))

    def turn(self, digits):
        """One roll, and a tap that ends the turn."""
        self.roll(digits)
        self.send(commands.Score())

    def play_by_the_hints(self, seed):
        rng = Random(seed)
        while not self.game.over:
            if self.game.turn.roll:
                if (keep := self.guide.choices()[0].keep) is None:
                    self.send(commands.Score())
                    continue
                self.send(commands.Hold(keep))
            self.roll("".join(rng.choices("123456", k=6)))
