"""Remembers the faces that dice have shown, which differ from their values after a fix or a knock.

The camera knows a die that has moved only by its face, and a player who fixes one of two like dice may tap
either. Dice that may have been mixed up in these ways are called twins.
"""

from dataclasses import dataclass, field, replace

from kiosk.game.actions import Roll, Slots
from vision.events import Rest

_MAX_DICE = 30  # two turns' worth

Rolls = tuple[Roll, ...]


def _last_id(rolls: Rolls, slot: int) -> int:
    """The id that a slot's die had when it was last in the basket, or 0, which no die has."""
    for roll in reversed(rolls):
        if roll.ids[slot] is not None or slot not in roll.kept:
            return roll.ids[slot] or 0
    return 0


@dataclass(frozen=True)
class FaceMemory:
    """What the most recent dice have shown, by id."""

    last: dict[int, int] = field(default_factory=dict)
    first: dict[int, int] = field(default_factory=dict)  # only of dice that have turned over
    fixed_among: tuple[frozenset[int], ...] = ()  # were shown alike when one of them was fixed
    shuffled: frozenset[int] = frozenset()  # showed the same face as another when one of them moved

    def after_rest(self, earlier: Rest, rest: Rest) -> "FaceMemory":
        last = self.last | {key: die.value for key, die in rest.basket.items()}
        first = {key: self.last[key] for key in rest.turned if key in self.last} | self.first
        shuffled = set(self.shuffled)
        for key in rest.moved & rest.basket.keys():
            for other, die in (*earlier.basket.items(), *rest.basket.items()):
                if other != key and die.value == rest.basket[key].value:
                    shuffled |= {key, other}
        return replace(
            self,
            last={key: last[key] for key in sorted(last)[-_MAX_DICE:]},
            first={key: face for key, face in first.items() if key in self.last},
            shuffled=frozenset(shuffled.intersection(last)),
        )

    def after_fix(self, rolls: Rolls, slot: int) -> "FaceMemory":
        """Make twins of the dice that were shown alike in `rolls`, as they stood before the fix."""
        dice = rolls[-1].dice
        # A die that cannot be read is asked about by itself, so the answer is meant for no other.
        was_asked = any(doubt.slot == slot and doubt.why.is_unreadable for doubt in rolls[-1].unsure)
        if was_asked or dice.count(dice[slot]) == 1:
            return self
        alike = frozenset(_last_id(rolls, other) for other in range(len(dice)) if dice[other] == dice[slot])
        twins = alike.union(*(group for group in self.fixed_among if group & alike))
        others = (group for group in self.fixed_among if not group & alike and group & self.last.keys())
        return replace(self, fixed_among=(*others, twins))

    def last_shown(self, rolls: Rolls, slot: int) -> int | None:
        """The face that a slot's die showed when it was last in the basket, whatever it counts as."""
        if key := _last_id(rolls, slot):
            return self.last.get(key)
        # A hand that was entered by touch may still hold a die that was fixed before.
        earlier = (pair for roll in rolls for pair in zip(roll.dice, roll.ids, strict=True))
        faces = (self.last.get(key or 0) for value, key in earlier if value == rolls[-1].dice[slot])
        return next((face for face in faces if face not in (None, rolls[-1].dice[slot])), None)

    def first_shown(self, rolls: Rolls, slot: int) -> int | None:
        """The face that a slot's die landed on, though it may have been knocked over since."""
        return self.first.get(_last_id(rolls, slot)) or self.last_shown(rolls, slot)

    def fixed_with(self, rolls: Rolls, slot: int) -> frozenset[int]:
        """The dice that a fix may have mixed up with a slot's own, which is among them."""
        key = _last_id(rolls, slot)
        return next((group for group in self.fixed_among if key in group), frozenset())

    def possible(self, rolls: Rolls, slot: int) -> frozenset[int]:
        """The faces that the camera may have seen on the die that a slot stands for."""
        faces = (self.last_shown(rolls, slot), *map(self.last.get, self.fixed_with(rolls, slot)))
        return frozenset(face for face in faces if face is not None)

    def _are_twins(self, rolls: Rolls, *slots: int) -> bool:
        keys = [_last_id(rolls, slot) for slot in slots]
        if self.fixed_with(rolls, slots[0]).issuperset(keys):
            return True
        return self.shuffled.issuperset(keys) and len({self.last_shown(rolls, slot) for slot in slots}) == 1

    def parted_twins(self, rolls: Rolls, stayed: Slots) -> dict[int, Slots]:
        """Slots whose die stayed while a twin of another value has gone, and the slots that each may be."""
        dice, parted = rolls[-1].dice, {}
        for slot in stayed:
            unlike = (
                other for other in range(len(dice)) if other not in stayed and dice[other] != dice[slot]
            )
            if twins := tuple(other for other in unlike if self._are_twins(rolls, slot, other)):
                parted[slot] = (slot, *twins)
        return parted
