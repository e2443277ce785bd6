"""What no Undo takes back: every try at each turn, so that a second try can be marked."""

from dataclasses import dataclass, field, replace

TurnKey = tuple[int, int]  # a player, and how many turns they had had before that one


@dataclass(frozen=True)
class Ledger:
    most_rolls: dict[TurnKey, int] = field(default_factory=dict)  # that each turn ever had
    most_points: dict[TurnKey, int] = field(default_factory=dict)
    last_filled: TurnKey | None = None  # by a person
    has_finished: bool = False

    @property
    def throwers(self) -> set[int]:
        return {player for player, _ in self.most_rolls}

    def with_rolls(self, turn: TurnKey, rolls: int) -> "Ledger":
        return replace(self, most_rolls=self.most_rolls | {turn: max(rolls, self.most_rolls.get(turn, 0))})

    def with_box(self, turn: TurnKey, points: int) -> "Ledger":
        most_points = self.most_points | {turn: max(points, self.most_points.get(turn, points))}
        return replace(self, most_points=most_points, last_filled=turn)
