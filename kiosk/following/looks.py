"""What the dice of a hand look like, which is not what they count as after a fix or a knock."""

from kiosk.following.state import Following
from kiosk.game.actions import Roll, Slots
from kiosk.game.boxes import DICE
from vision.events import Rest


def _last_id(rolls: tuple[Roll, ...], slot: int) -> int | None:
    """The id that a slot's die had when it was last in the basket."""
    for roll in reversed(rolls):
        if roll.ids[slot] is not None or slot not in roll.kept:
            return roll.ids[slot]
    return None


def last_look(state: Following, rolls: tuple[Roll, ...], slot: int) -> int | None:
    """The face that a slot's die showed when it was last in the basket, whatever it counts as."""
    if (key := _last_id(rolls, slot)) is not None:
        return state.looks.get(key)
    # A hand that was entered by touch may still hold a die that was fixed before.
    earlier = (pair for roll in rolls for pair in zip(roll.dice, roll.ids, strict=True))
    looks = (state.looks.get(key or 0) for value, key in earlier if value == rolls[-1].dice[slot])
    return next((look for look in looks if look not in (None, rolls[-1].dice[slot])), None)


def first_look(state: Following, rolls: tuple[Roll, ...], slot: int) -> int | None:
    """The face that a slot's die landed on, though it may have been knocked over since."""
    return state.turned_from.get(_last_id(rolls, slot) or 0) or last_look(state, rolls, slot)


def shuffled_by(earlier: Rest, rest: Rest) -> frozenset[int]:
    """Dice that may have changed places, since one that moves is known again only by its face."""
    lying = (*earlier.basket.items(), *rest.basket.items())
    return frozenset(
        each
        for key in rest.moved & rest.basket.keys()
        for other, die in lying
        if other != key and die.value == rest.basket[key].value
        for each in (key, other)
    )


def _are_twins(state: Following, rolls: tuple[Roll, ...], *slots: int) -> bool:
    """Whether the camera, or a player who fixed one, may have taken one of two dice for the other.

    Whoever fixes one of two dice that are shown alike may tap either.
    """
    keys = [_last_id(rolls, slot) or 0 for slot in slots]
    first, last = ({look(state, rolls, slot) for slot in slots} for look in (first_look, last_look))
    if max(keys) < state.fixed_before and len(first) == 1 and None not in first:
        return True
    return state.shuffled.issuperset(keys) and len(last) == 1


def parted_twins(state: Following, rolls: tuple[Roll, ...], stayed: Slots) -> dict[int, Slots]:
    """Slots whose die stayed while a twin that counts otherwise has gone, and the slots that each may be."""
    dice, parted = rolls[-1].dice, {}
    for slot in stayed:
        unlike = (other for other in range(DICE) if other not in stayed and dice[other] != dice[slot])
        if twins := tuple(other for other in unlike if _are_twins(state, rolls, slot, other)):
            parted[slot] = (slot, *twins)
    return parted
