"""The rules of Knockout."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.game.actions import Fill
from kiosk.game.dice import Dice
from kiosk.game.knockout.hands import strength
from kiosk.game.state import Game, Played

_TURNS_TO_A_LOST_LIFE = 2.8


class KnockoutEnding(StrEnum):
    SET = "set"  # there was no hand to beat
    BEAT = "beat"
    LOST = "lost"  # a life, so its points are -1


@dataclass(frozen=True)
class Knockout(Game):
    """Its length is the lives that each player starts with, and a total is the lives that are left."""

    kind = "knockout"
    lengths = (1, 2, 3)
    usual_length = 2
    min_players = 2

    @property
    def to_beat(self) -> Played | None:
        """After a life is lost, the next player sets a new hand. Nobody has to beat their own."""
        last = self.played[-1] if self.played else None
        return last if last and last.fill.box != KnockoutEnding.LOST and last.player != self.current else None

    def is_enough(self, dice: Dice) -> bool:
        return self.to_beat is None or strength(dice) > strength(self.to_beat.fill.dice)

    def fill_for(self, box: str) -> Fill:
        dice = tuple(sorted(self.hand.dice))
        if not self.is_enough(dice):
            return Fill(KnockoutEnding.LOST, -1, 0, dice)
        return Fill(KnockoutEnding.BEAT if self.to_beat else KnockoutEnding.SET, 0, 0, dice)

    def total(self, player: int) -> int:
        return self.length + super().total(player)

    def merit(self, player: int) -> tuple[int, ...]:
        """Those who are out are placed by when they went."""
        if lives := self.total(player):
            return (lives,)
        return 0, max(number for number, turn in enumerate(self.played) if turn.player == player)

    def plays_on(self, player: int) -> bool:
        return self.total(player) > 0 and any(self.total(other) for other in self.active if other != player)

    @classmethod
    def expected_turns(cls, length: int, players: int, hand_size: int) -> int:
        lives_lost = players * length - (length + 2) / 3  # the winner has some left
        return round(lives_lost * _TURNS_TO_A_LOST_LIFE)
