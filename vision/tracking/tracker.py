"""Gives dice their ids, by comparing each rest with the one before: what stayed, left and landed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from vision.events import Rest
from vision.reader.doubts import KIT
from vision.reading import Die, Reading
from vision.tracking import association
from vision.tracking.association import (
    EXACTLY,
    IN_PLACE,
    JOSTLED,
    Association,
    Pairs,
    lies_as,
    pair_off,
    shifted,
)

_UNDISTURBED = 0.3  # in die sides: a glimpse of a die that a hand is brushing
_STILL_BESIDE = 0.4  # in die sides: dice on the grass are read less exactly
_UNCOUNTED = 99


@dataclass
class BetweenRests:
    """What was seen between two rests, which helps to tell a thrown die from a moved one."""

    handled: bool = False
    fewest: int = _UNCOUNTED  # dice in the basket, in any clear view
    cut: bool = False  # this is another photo, so whatever differs was thrown
    beside_before: Sequence[Die] = ()  # just before the dice were thrown
    rolled: bool = False  # a die that lies anew was seen to roll there, free of any hand
    carried: bool = False  # every die that lies anew was seen to be put there by hand, and none to roll


class DiceTracker:
    """Gives each die an id, and keeps it for as long as the die stays."""

    def __init__(self, remembered: Rest | None = None) -> None:
        """`remembered` is the last rest that an earlier tracker reported. Ids go on from there."""
        self.rest = remembered or Rest()
        self._next_id = self.rest.next_id
        self._has_looked = False

    def is_undisturbed(self, dice: Iterable[Die]) -> bool:
        """Whether all these dice lie where some did at the last rest."""
        known = self.rest.basket.values()
        return all(
            any(die.distance(old) < _UNDISTURBED and association.may_match(die, old) for old in known)
            for die in dice
        )

    def _named(self, dice: Sequence[Die]) -> Pairs:
        """Give each of these dice a new id."""
        first, self._next_id = self._next_id, self._next_id + len(dice)
        return dict(enumerate(dice, first))

    def update(self, reading: Reading, at_s: float, since: BetweenRests) -> Rest | None:
        """Take a settled reading. Returns the new rest, or None if nothing that matters has changed."""
        last, is_first = self.rest, not self._has_looked
        after_gap, self._has_looked = is_first and not since.cut, True
        everything = [*last.basket.values(), *last.beside.values()]
        shift = (
            (0.0, 0.0) if since.cut else association.camera_shift(everything, reading.dice + reading.beside)
        )
        before, beside, vacated = (
            {key: shifted(die, *shift) for key, die in dice.items()}
            for dice in (last.basket, last.beside, last.vacated)
        )
        lying = list(reading.beside)
        beside = pair_off(
            beside, lying, lambda a, b: a.distance(b) < _STILL_BESIDE and association.may_match(a, b)
        )
        arrived = self._named(lying)
        bounced = {
            key
            for key, die in arrived.items()
            if not any(die.distance(seen) < _UNDISTURBED for seen in since.beside_before)
        }

        old, new = dict(before), list(reading.dice)
        stayed = _in_place(old, new, vacated, since)
        moved: Pairs = {}
        displaced = Association()
        if not since.cut:
            room = since.fewest - len(stayed) if since.handled else _UNCOUNTED
            moved = pair_off(old, new, lambda a, b: a.value == b.value and a.distance(b) < JOSTLED, room)
            room -= len(moved)
            if room > 0 and not after_gap:
                if not since.handled and len(new) <= len(old):
                    moved |= association.flickered(old, new)
                displaced = _associate(old, new, since, room, len(bounced), len(last.basket))
            if not (old or after_gap):
                lost = {key: die for key, die in vacated.items() if key not in stayed | moved}
                displaced = association.come_back(lost, new, at_s - last.at_s, may_be_moved=bool(last.moved))
        moved |= displaced.moved
        before = vacated | before
        landed = self._named([die for die in new if die not in moved.values()])
        left = {key for key in old if key not in moved}
        just_moved = {key: die for key, die in stayed.items() if key in last.moved}
        maybe_thrown = displaced.moved if displaced.maybe_thrown else {}
        if since.handled and since.rolled and not (landed or left or maybe_thrown):
            maybe_thrown = moved  # what looks like a nudge may be the same face again, near its old place
        suspects = (
            *displaced.suspects,
            *association.maybe_hidden(vacated, just_moved, list(landed.values())),
        )
        if last.landed and not since.handled:
            suspects += association.struck_unseen(vacated, list(landed.values()), at_s - last.at_s)
        untouched = not (since.handled or since.cut or after_gap) and bool(landed)
        vacated = {key: die for key, die in vacated.items() if not landed and key not in moved}
        vacated |= {key: before[key] for key in (*left, *displaced.moved)}
        self.rest = rest = Rest(
            at_s,
            stayed | moved | landed,
            beside | arrived,
            landed=frozenset(landed),
            moved=frozenset(moved),
            turned=frozenset(key for key, die in moved.items() if die.value != before[key].value),
            maybe_thrown=frozenset(maybe_thrown),
            knocked_out=frozenset(left if untouched and len(left) <= len(bounced) else ()),
            bounced=frozenset(bounced if landed else ()),
            suspects={key: was for key, die in landed.items() for it, was in suspects if it is die},
            after_gap=after_gap,
            doubt=reading.picture_doubt,
            vacated=vacated,
            next_id=self._next_id,
        )
        return rest if is_first or moved or any(shift) or _summary(rest) != _summary(last) else None


def _in_place(old: Pairs, new: list[Die], vacated: Pairs, since: BetweenRests) -> Pairs:
    """The dice that lie just as they did. They leave `old`, `new` and `vacated`."""
    before = dict(old)
    stayed = pair_off(old, new, lambda a, b: lies_as(a, b, EXACTLY if since.cut else IN_PLACE))
    for key, die in stayed.items():  # a passing shadow does not unsettle a die once read
        if die.doubt and not before[key].doubt:
            stayed[key] = shifted(before[key], die.x - before[key].x, die.y - before[key].y)
    # A die that shows up just where one was lost was only hidden. Among dice that land, it may be chance.
    others = list(new)
    found = pair_off(dict(vacated), others, lambda a, b: not since.cut and lies_as(a, b))
    for key, die in found.items() if not others else ():
        del vacated[key]
        new.remove(die)
        old.pop(key, None)
        if key in stayed:  # so the die that was taken for it is another
            new.append(stayed[key])
        stayed[key] = die
    return stayed


def _associate(
    old: Pairs, new: list[Die], since: BetweenRests, room: int, bounced: int, had: int
) -> Association:
    """Choose the rule that pairs old dice with new ones, by whether a hand came and what it did.

    `room` is how many of the old dice can still be in the basket, and `had` how many it held.
    """
    if not old or not new:
        return Association()
    if since.carried and len(new) <= min(len(old), room):
        return association.carried(old, new)
    if not since.handled and len(old) <= bounced:
        return association.knocked_out(old, new)
    if not since.handled and (len(new) > len(old) or bounced):
        return association.struck(old, new)
    # Dice do not move by themselves, so with nothing to strike them a hand was missed.
    some_stayed = since.fewest < had or len(old) < had < KIT
    displaced = association.handled(
        old, new, is_seen=since.handled, some_stayed=some_stayed, bounced=bounced > 0
    )
    return displaced if len(displaced.moved) <= room else Association()


def _summary(rest: Rest) -> object:
    faces = [
        {key: (die.value, die.doubt) for key, die in dice.items()} for dice in (rest.basket, rest.beside)
    ]
    return faces, rest.doubt
