"""Finds dice in the hand by their faces."""

from collections.abc import Iterable

from kiosk.game.actions import Roll, Slots


def slots_showing(roll: Roll, values: Iterable[int], among: Iterable[int]) -> list[int | None]:
    """A different slot for each value, or None where no such die is left."""
    free, found = list(among), []
    for value in values:
        slot = next((slot for slot in free if roll.dice[slot] == value), None)
        found.append(slot)
        if slot is not None:
            free.remove(slot)
    return found


def slots_for(roll: Roll, values: Iterable[int], among: Iterable[int]) -> Slots:
    """Of dice that show one face, it takes those that come first in `among`."""
    slots = slots_showing(roll, values, dict.fromkeys(among))
    return tuple(sorted(slot for slot in slots if slot is not None))
