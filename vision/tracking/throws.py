"""Rests to throws, for those who follow no game."""

from dataclasses import dataclass

from vision.events import Rest
from vision.reading import Reading


@dataclass(frozen=True)
class Report:
    """One line of `watch`."""

    at_s: float
    thrown: list[int]
    basket: list[int]
    sure: bool
    amends: bool
    problem: str | None


class Throws:
    """Gathers rests into throws."""

    def __init__(self) -> None:
        self._thrown: frozenset[int] = frozenset()
        self._basket: frozenset[int] = frozenset()
        self._told: tuple[list[int], bool] | None = None

    def take(self, rest: Rest) -> Report | None:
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
        if not landed and (self._told is None or self._told[1] or problem or rest.moved):
            return None
        self._told = told
        return Report(round(rest.at_s, 3), told[0], reading.values, problem is None, amends, problem)
