"""The rules as the guests know them. Nothing here comes from kiosk.game, so that the two can disagree."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from itertools import combinations, pairwise


def less(dice: Iterable[int], taken: Iterable[int]) -> list[int]:
    left = sorted(dice)
    for value in taken:
        if value in left:
            left.remove(value)
    return left


@dataclass(eq=False)
class TrueRoll:
    kept: list[int]
    hand: list[int] = field(default_factory=list)  # empty until its last die has landed
    excuse: str | None = None  # what the camera could not have seen
    asked: set[str] = field(default_factory=set)
    way_out: str | None = None  # if it is no part of this turn, the key of the choice that takes it out

    @property
    def thrown(self) -> list[int]:
        return less(self.hand, self.kept)


@dataclass(eq=False)
class TrueTurn:
    player: int | None  # None once the game is over
    rolls: list[TrueRoll] = field(default_factory=list)

    @property
    def whole(self) -> list[TrueRoll]:
        return [roll for roll in self.rolls if roll.hand]

    @property
    def counted(self) -> list[TrueRoll]:
        return [roll for roll in self.whole if not roll.way_out]

    @property
    def hand(self) -> list[int]:
        return self.counted[-1].hand


@dataclass(frozen=True)
class Rules:
    """Yardzee's, less its boxes. `ended` is always the turns that are over, in order."""

    dice: int = 5
    players: int = 2
    length: int = 13

    kind = "yardzee"
    scores_each_roll = False

    def may_keep(self, roll: TrueRoll, kept: list[int]) -> bool:
        return True

    def leaves_no_choice(self, rolls: list[TrueRoll]) -> bool:
        return False

    def points(self, ended: list[TrueTurn]) -> list[int] | None:
        """For each of these turns, if the dice alone decide that."""
        return None

    def totals(self, ended: list[TrueTurn]) -> list[int]:
        turns = list(zip(ended, self.points(ended) or [], strict=True))
        return [sum(points for turn, points in turns if turn.player == seat) for seat in range(self.players)]

    def next_player(self, ended: list[TrueTurn]) -> int | None:
        return len(ended) % self.players if len(ended) < self.length * self.players else None


class Farkle(Rules):
    kind = "farkle"
    scores_each_roll = True

    def worth(self, dice: list[int]) -> int:
        """0 unless every die counts."""
        shape = sorted(dice.count(face) for face in set(dice))
        if shape == [3, 3]:
            return 2500
        if shape in ([2, 2, 2], [2, 4], [1] * 6):
            return 1500
        if self.dice == 5 and sorted(dice) in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6]):
            return 1000
        total = 0
        for face, count in Counter(dice).items():
            if count > 3:
                total += 1000 * (count - 3)
            elif face == 1:
                total += 100 * count
            elif count == 3:
                total += 100 * face
            elif face == 5:
                total += 50 * count
            else:
                return 0
        return total

    def keeps(self, roll: TrueRoll) -> list[list[int]]:
        """Of the dice that were thrown, the best first."""
        return _keeps(self, tuple(roll.thrown))

    def _gain(self, roll: TrueRoll, kept: list[int]) -> int:
        """With none `kept`, every die is thrown again, so every die has to score."""
        if kept and less(roll.kept, kept):
            return 0
        return self.worth(less(kept or roll.hand, roll.kept))

    def may_keep(self, roll: TrueRoll, kept: list[int]) -> bool:
        return self._gain(roll, kept) > 0

    def leaves_no_choice(self, rolls: list[TrueRoll]) -> bool:
        return not self.keeps(rolls[-1])

    def banked(self, rolls: list[TrueRoll]) -> int:
        keeps = self.keeps(rolls[-1])
        stake = sum(self._gain(roll, following.kept) for roll, following in pairwise(rolls))
        return stake + self.worth(keeps[0]) if keeps else 0

    def points(self, ended: list[TrueTurn]) -> list[int]:
        return [self.banked(turn.counted) for turn in ended]

    def next_player(self, ended: list[TrueTurn]) -> int | None:
        is_last_round_over = max(self.totals(ended[: max(0, len(ended) - self.players + 1)])) >= self.length
        return None if is_last_round_over else len(ended) % self.players


@cache
def _keeps(rules: Farkle, thrown: tuple[int, ...]) -> list[list[int]]:
    every = {kept for count in range(len(thrown)) for kept in combinations(thrown, count + 1)}
    return sorted(filter(rules.worth, map(list, sorted(every))), key=rules.worth, reverse=True)


class Knockout(Rules):
    kind = "knockout"

    @staticmethod
    def rank(hand: list[int]) -> tuple[float, list[int]]:
        """The sum of the squares of the groups puts every kind of hand in its place, but for the straight."""
        groups = sorted(((count, face) for face, count in Counter(hand).items()), reverse=True)
        is_straight = hand in ([1, 2, 3, 4, 5], [2, 3, 4, 5, 6])
        return 12 if is_straight else sum(count**2 for count, _ in groups), [face for _, face in groups]

    def leaves_no_choice(self, rolls: list[TrueRoll]) -> bool:
        return len(rolls) == 3

    def points(self, ended: list[TrueTurn]) -> list[int]:
        points, to_beat = [], None
        for turn in ended:
            is_lost = to_beat is not None and self.rank(turn.hand) <= to_beat
            points.append(-is_lost)
            to_beat = None if is_lost else self.rank(turn.hand)
        return points

    def totals(self, ended: list[TrueTurn]) -> list[int]:
        return [self.length + lost for lost in super().totals(ended)]

    def next_player(self, ended: list[TrueTurn]) -> int | None:
        alive = [seat for seat, lives in enumerate(self.totals(ended)) if lives]
        return next((seat for seat in alive if seat > ended[-1].player), alive[0]) if alive[1:] else None
