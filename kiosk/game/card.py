"""One player's scorecard. Every total is worked out from its boxes."""

from dataclasses import dataclass, field

from kiosk.game.boxes import BOXES, LOWER, UPPER, UPPER_BONUS, YARDZEE_BONUS, Box


@dataclass(frozen=True)
class Card:
    bonus_from: int
    boxes: dict[Box, int] = field(default_factory=dict)
    yardzee_bonus: int = 0

    @property
    def upper(self) -> int:
        return sum(self.boxes.get(box, 0) for box in UPPER)

    @property
    def lower(self) -> int:
        return sum(self.boxes.get(box, 0) for box in LOWER)

    @property
    def upper_bonus(self) -> int:
        return UPPER_BONUS if self.upper >= self.bonus_from else 0

    @property
    def bonus_needs(self) -> int:
        return max(0, self.bonus_from - self.upper)

    @property
    def bonus_in_reach(self) -> bool:
        most = sum(5 * face for face, box in enumerate(UPPER, 1) if box not in self.boxes)
        return self.bonus_needs <= most

    @property
    def ticks(self) -> int:
        return self.yardzee_bonus // YARDZEE_BONUS

    @property
    def total(self) -> int:
        return self.upper + self.upper_bonus + self.lower + self.yardzee_bonus

    @property
    def boxes_left(self) -> int:
        return len(BOXES) - len(self.boxes)

    def filled(self, box: Box, points: int, bonus: int = 0) -> "Card":
        return Card(self.bonus_from, {**self.boxes, box: points}, self.yardzee_bonus + bonus)
