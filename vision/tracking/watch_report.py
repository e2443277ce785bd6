"""Turns rests into the throws that `yardzee watch` prints. A game uses the follower instead."""

from dataclasses import dataclass

from vision.events import Rest
from vision.reading import Reading


@dataclass(frozen=True)
class ThrowReport:
    """One line of `watch`."""

    at_s: float
    thrown: list[int]
    basket: list[int]
    sure: bool
    amends: bool
    problem: str | None


class ThrowReporter:
    """Gathers rests into throws. Dice that land before any are picked up amend the last throw."""

    def __init__(self) -> None:
        self._thrown: frozenset[int] = frozenset()
        self._basket: frozenset[int] = frozenset()
        self._reported: tuple[list[int], bool] | None = None

    def take(self, rest: Rest) -> ThrowReport | None:
        none_taken = bool(self._thrown) and self._basket <= rest.basket.keys()
        self._basket = frozenset(rest.basket)
        landed = rest.landed | rest.maybe_thrown
        amends = none_taken and not rest.maybe_thrown
        self._thrown = landed | self._thrown if amends else landed
        if not self._thrown:
            return None
        reading = Reading(tuple(rest.basket.values()), picture_doubt=rest.doubt)
        problem = "the dice may only have been moved" if rest.maybe_thrown else reading.problem
        told = sorted(rest.basket[die].value for die in self._thrown), problem is None
        # With nothing landed, only a doubt that has cleared is news.
        if not landed and (self._reported is None or self._reported[1] or problem or rest.moved):
            return None
        self._reported = told
        return ThrowReport(round(rest.at_s, 3), told[0], reading.values, problem is None, amends, problem)
