"""What the dice of a hand look like, which is not what they count as after a fix or a knock."""

from dataclasses import replace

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


def shown_alike(rolls: tuple[Roll, ...]) -> dict[int, frozenset[int]]:
    """For each slot that has a like on the screen, the dice that a fix of it may be meant for.

    A die that cannot be read is asked about by itself, so the answer is meant for no other.
    """
    if not rolls:
        return {}
    dice, keys = rolls[-1].dice, [_last_id(rolls, slot) or 0 for slot in range(DICE)]
    asked = {doubt.slot for doubt in rolls[-1].unsure if doubt.why.is_unreadable}
    return {
        slot: frozenset(key for key, other in zip(keys, dice, strict=True) if other == value)
        for slot, value in enumerate(dice)
        if dice.count(value) > 1 and slot not in asked
    }


def after_fix(state: Following, slot: int) -> Following:
    """Whoever fixes one of several dice that are shown alike may tap any, so they become twins."""
    alike = state.shown_alike.get(slot)
    if alike is None:
        return state
    twins = alike.union(*(group for group in state.fixed_among if group & alike))
    others = (group for group in state.fixed_among if not group & alike and group & state.looks.keys())
    return replace(state, fixed_among=(*others, twins))


def fixed_with(state: Following, rolls: tuple[Roll, ...], slot: int) -> frozenset[int]:
    """The dice that a fix may have mixed up with a slot's own, which is among them."""
    key = _last_id(rolls, slot) or 0
    return next((group for group in state.fixed_among if key in group), frozenset())


def possible_looks(state: Following, rolls: tuple[Roll, ...], slot: int) -> frozenset[int]:
    """The faces that the camera may have seen on the die that a slot stands for."""
    faces = (last_look(state, rolls, slot), *map(state.looks.get, fixed_with(state, rolls, slot)))
    return frozenset(face for face in faces if face is not None)


def _are_twins(state: Following, rolls: tuple[Roll, ...], *slots: int) -> bool:
    """Whether the camera, or a player who fixed one, may have taken one of two dice for the other."""
    keys = [_last_id(rolls, slot) or 0 for slot in slots]
    if fixed_with(state, rolls, slots[0]).issuperset(keys):
        return True
    return state.shuffled.issuperset(keys) and len({last_look(state, rolls, slot) for slot in slots}) == 1


def parted_twins(state: Following, rolls: tuple[Roll, ...], stayed: Slots) -> dict[int, Slots]:
    """Slots whose die stayed while a twin that counts otherwise has gone, and the slots that each may be."""
    dice, parted = rolls[-1].dice, {}
    for slot in stayed:
        unlike = (other for other in range(DICE) if other not in stayed and dice[other] != dice[slot])
        if twins := tuple(other for other in unlike if _are_twins(state, rolls, slot, other)):
            parted[slot] = (slot, *twins)
    return parted
