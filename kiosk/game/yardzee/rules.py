"""The rules of Yardzee."""

from dataclasses import dataclass
from functools import cached_property

from kiosk.game.actions import YARDZEE, Fill
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import BOXES, FULL_GAME, LENGTHS, Box, legal_boxes, yardzee_bonus
from kiosk.game.yardzee.card import Card
from kiosk.refusals import Refusal, RuleError


@dataclass(frozen=True)
class Yardzee(Game):
    """Its length is the turns that each player has."""

    kind = YARDZEE
    lengths = LENGTHS
    usual_length = FULL_GAME
    ends_by_itself = False  # only a player can choose a box
    makes_up_turns = True
    sets_a_best = True

    @cached_property
    def cards(self) -> dict[int, Card]:
        boxes = {player.id: self.fills(player.id) for player in self.players}
        return {
            player: Card(
                self.bonus_from,
                {Box(fill.box): fill.points for fill in fills},
                sum(fill.bonus for fill in fills),
                self.length,
                self.last_round,
            )
            for player, fills in boxes.items()
        }

    def fill_for(self, box: str) -> Fill:
        if box not in BOXES:
            raise RuleError(Refusal.NO_BOX_CHOSEN)
        box, card, dice = Box(box), self.cards[self.up].boxes, tuple(sorted(self.hand.dice))
        if box in card:
            raise RuleError(Refusal.BOX_FILLED, box=box.label)
        legal = legal_boxes(card, dice)
        if box not in legal:
            raise RuleError(Refusal.JOKER_RULE)
        return Fill(box, legal[box], yardzee_bonus(card, dice), dice)

    def plays_on(self, player: int) -> bool:
        return len(self.fills(player)) < self.length

    @classmethod
    def expected_turns(cls, length: int, players: int, hand_size: int) -> int:
        return length * players

    def total(self, player: int) -> int:
        return self.cards[player].total

    @property
    def rounds(self) -> int:
        return self.last_round or self.length

    @property
    def turns_left(self) -> int:
        return 0 if self.over else sum(self.cards[player].turns_left for player in self.active)

    def line_of(self, number: int, fill: Fill) -> str:
        return Box(fill.box)


def as_yardzee(game: Game) -> Yardzee:
    """For what only this game has, such as boxes and tournaments. Raises RuleError for any other."""
    if not isinstance(game, Yardzee):
        raise RuleError(Refusal.ONLY_IN_YARDZEE)
    return game
