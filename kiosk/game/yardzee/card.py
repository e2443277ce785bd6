"""One player's scorecard. Every total is worked out from its boxes."""

from dataclasses import dataclass, field, replace

from kiosk.game.yardzee.boxes import FULL_GAME, LOWER, UPPER, UPPER_BONUS, YARDZEE_BONUS, Box


@dataclass(frozen=True)
class Card:
    bonus_from: int
    boxes: dict[Box, int] = field(default_factory=dict)
    yardzee_bonus: int = 0
    turns: int = FULL_GAME
    last_round: int | None = None  # once the game has been called to an early end

    @property
    def has_upper_bonus(self) -> bool:
        """Whether it can be won at all: a short game has none."""
        return self.turns == FULL_GAME

    @property
    def upper(self) -> int:
        return sum(self.boxes.get(box, 0) for box in UPPER)

    @property
    def lower(self) -> int:
        return sum(self.boxes.get(box, 0) for box in LOWER)

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.has_upper_bonus and self.upper >= self.bonus_from else 0

    @property
    def bonus_needs(self) -> int:
        return max(0, self.bonus_from - self.upper)

    @property
    def bonus_in_reach(self) -> bool:
        most = [5 * face for face, box in enumerate(UPPER, 1) if box not in self.boxes]
        return self.has_upper_bonus and self.bonus_needs <= sum(most[::-1][: self.turns_left])

    @property
    def ticks(self) -> int:
        return self.yardzee_bonus // YARDZEE_BONUS

    @property
    def total(self) -> int:
        return self.upper + self.upper_bonus + self.lower + self.yardzee_bonus

    @property
    def turns_left(self) -> int:
        return max(0, (self.last_round or self.turns) - len(self.boxes))

    @property
    def boxes_left(self) -> int:
        return FULL_GAME - len(self.boxes)

    def filled(self, box: Box, points: int, bonus: int = 0) -> "Card":
        return replace(self, boxes={**self.boxes, box: points}, yardzee_bonus=self.yardzee_bonus + bonus)


NO_CARD = Card(bonus_from=0, turns=0)  # for a player of a game with no boxes
