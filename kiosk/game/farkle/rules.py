"""The rules of Farkle."""

import math
from collections import Counter
from dataclasses import dataclass
from enum import Enum, StrEnum
from functools import cached_property
from itertools import pairwise

from kiosk.game.actions import Fill, Roll, Slots
from kiosk.game.dice import Dice
from kiosk.game.farkle.scoring import STEP, idle_face, keeps_of, points
from kiosk.game.slots import slots_for
from kiosk.game.state import Game
from kiosk.language.catalogue import later
from kiosk.refusals import RuleError

_MEAN_TURN = {5: 306, 6: 542}  # points, under best play


class FarkleEnding(StrEnum):
    BANK = "bank"
    FARKLE = "farkle"


class BadKeep(Enum):
    NOTHING = later("Keep at least one die that scores")
    IDLE = later("A {face} does not score here, so it cannot be kept")
    ASIDE = later("Dice that were kept earlier cannot be rolled again yet")


def _newly_kept(roll: Roll, kept: Slots) -> Dice:
    """By value, as dice that show one face may change places. Rolling them all again keeps them all first."""
    if not kept:
        return tuple(roll.values(roll.thrown))
    new = roll.values(kept)
    for value in roll.values(roll.kept):
        if value in new:
            new.remove(value)
    return tuple(new)


@dataclass(frozen=True)
class Farkle(Game):
    """Its length is the target. A roll's kept dice are all that have been kept since all were rolled."""

    kind = "farkle"
    lengths = (3000, 5000, 10000)
    usual_length = 3000
    hand_sizes = (5, 6)
    scores_each_roll = True

    def keep_fault(self, roll: Roll, kept: Slots) -> RuleError | None:
        new = _newly_kept(roll, kept)
        if kept and len(kept) - len(new) < len(roll.kept):
            return RuleError(BadKeep.ASIDE)
        if points(new, self.hand_size):
            return None
        if kept and new:
            return RuleError(BadKeep.IDLE, face=idle_face(new))
        return RuleError(BadKeep.NOTHING)

    def points_of(self, roll: Roll, kept: Slots) -> int:
        """What keeping these dice adds to the turn."""
        return 0 if self.keep_fault(roll, kept) else points(_newly_kept(roll, kept), self.hand_size)

    @property
    def at_stake(self) -> int:
        """What was kept before the last roll."""
        return self.stake_before(self.turn.rolls)

    def stake_before(self, rolls: tuple[Roll, ...]) -> int:
        return sum(self.points_of(before, roll.kept) for before, roll in pairwise(rolls))

    @cached_property
    def keeps(self) -> dict[Slots, int]:
        """Each different hold that the last roll allows, with the points that it adds."""
        if (roll := self.turn.roll) is None:
            return {}
        keeps = keeps_of(tuple(roll.values(roll.thrown)), self.hand_size)
        order = (*roll.kept, *roll.thrown)
        return {
            slots_for(roll, (*roll.values(roll.kept), *kept), order): gain for kept, gain in keeps.items()
        }

    @property
    def to_bank(self) -> int:
        """Banking takes the most that the last roll scores."""
        return self.at_stake + max(self.keeps.values()) if self.keeps else 0

    @property
    def rolls_left(self) -> int:
        is_over = self.turn.is_settled and (self.broken_rule or not self.keeps)
        return 0 if is_over else 1

    @property
    def set_aside(self) -> Slots:
        return self.turn.roll.kept if self.turn.roll else ()

    @property
    def held(self) -> Slots:
        """With what was set aside. If the roll allows only one keep, that needs no tap."""
        held = tuple(sorted({*self.set_aside, *self.turn.held}))
        return next(iter(self.keeps)) if held == self.set_aside and len(self.keeps) == 1 else held

    @property
    def keepers(self) -> Slots:
        return () if len(self.held) == self.hand_size else self.held

    def fill_for(self, box: str) -> Fill:
        return Fill(
            FarkleEnding.BANK if self.keeps else FarkleEnding.FARKLE,
            self.to_bank,
            0,
            tuple(sorted(self.hand.dice)),
        )

    @cached_property
    def closing_turn(self) -> int | None:
        """The place in `played` of the turn that first banked the target."""
        totals: Counter[int] = Counter()
        for number, turn in enumerate(self.played):
            totals[turn.player] += turn.fill.points
            if totals[turn.player] >= self.length:
                return number
        return None

    def plays_on(self, player: int) -> bool:
        if self.closing_turn is None:
            return True
        return all(turn.player != player for turn in self.played[self.closing_turn :])

    @property
    def to_pass(self) -> int | None:
        """In a player's last turn, the points that they must bank to be ahead. None at any other time."""
        others = [self.total(player) for player in self.active if player != self.up]
        is_last = self.closing_turn is not None or self.round == self.last_round
        behind = max(others, default=-1) - self.total(self.up)
        return behind + STEP if is_last and behind >= 0 else None

    @classmethod
    def expected_turns(cls, length: int, players: int, hand_size: int) -> int:
        # The luckiest of several gets there sooner than one player would.
        return math.ceil(players * length / _MEAN_TURN[hand_size] * (0.55 + 0.55 / players))
