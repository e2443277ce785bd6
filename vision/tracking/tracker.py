"""Gives dice their ids, by comparing each rest with the one before: what stayed, left and landed."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace

from vision.events import Rest
from vision.kit import USUAL_KIT_SIZE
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
    # Each die that a hand was seen to put down, in the basket or beside it, and the dice that it may be.
    put_down: dict[Die, Pairs] = field(default_factory=dict)
    struck: frozenset[int] = frozenset()  # lay in place until the throw came, too late to be part of it
    lifted: frozenset[int] = frozenset()  # their places were seen bare, or were long out of sight


class DiceTracker:
    """Gives each die an id, and keeps it for as long as the die stays."""

    def __init__(self, remembered: Rest | None = None) -> None:
        """`remembered` is the last rest that an earlier tracker reported. Ids go on from there."""
        self.rest = remembered or Rest()
        self._next_id = self.rest.next_id
        self._has_looked = False
        self._just_lost: set[int] = set()  # the dice that left at the last rest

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

    def update(
        self, reading: Reading, at_s: float, since: BetweenRests, in_play: int = USUAL_KIT_SIZE
    ) -> Rest | None:
        """Take a settled reading. Returns the new rest, or None if nothing that matters has changed."""
        earlier, is_first, self._has_looked = self.rest, not self._has_looked, True
        everything = [*earlier.basket.values(), *earlier.beside.values()]
        shift = (
            (0.0, 0.0) if since.cut else association.camera_shift(everything, reading.dice + reading.beside)
        )
        last = _shifted_rest(earlier, *shift)
        rest = Rest(at_s, after_gap=is_first and not since.cut, doubt=reading.picture_doubt)
        rest = self._with_dice_beside(rest, last, reading.beside, since)
        self.rest = rest = self._with_dice_inside(rest, last, reading.dice, since, in_play)
        return rest if is_first or rest.moved or any(shift) or _summary(rest) != _summary(last) else None

    def _with_dice_beside(self, rest: Rest, last: Rest, dice: Sequence[Die], since: BetweenRests) -> Rest:
        """Fill in the dice beside the basket. Any that came unseen may have bounced there."""
        new = list(dice)
        stayed = pair_off(
            dict(last.beside), new, lambda a, b: a.distance(b) < _STILL_BESIDE and association.may_match(a, b)
        )
        arrived, bounced = self._named(new), set()
        faces_before = {key: faces for key, faces in last.faces_before.items() if key in stayed}
        for key, die in arrived.items():
            if not any(die.distance(seen) < _UNDISTURBED for seen in since.beside_before):
                bounced.add(key)
            if origins := since.put_down.get(die):
                faces_before[key] = _faces_before(origins, last)
        return replace(rest, beside=stayed | arrived, bounced=frozenset(bounced), faces_before=faces_before)

    def _with_dice_inside(
        self, rest: Rest, last: Rest, dice: Sequence[Die], since: BetweenRests, in_play: int
    ) -> Rest:
        """Fill in the dice in the basket: those in place, then those that moved. The others have landed."""
        old, new, vacated = dict(last.basket), list(dice), dict(last.vacated)
        stayed, unmasked = _in_place(old, new, vacated, since)
        moved: Pairs = {}
        displaced = Association()
        if not since.cut:
            room = since.fewest - len(stayed) if since.handled else _UNCOUNTED
            moved = pair_off(old, new, lambda a, b: a.value == b.value and a.distance(b) < JOSTLED, room)
            room -= len(moved)
            if room > 0 and not rest.after_gap:
                if not since.handled and len(new) <= len(old):
                    moved |= association.flickered(old, new)
                displaced = _associate(old, new, since, room, len(rest.bounced), len(last.basket), in_play)
            is_several = len(moved | displaced.moved) > 1
            if displaced.maybe_thrown and since.rolled and is_several and since.struck & old.keys():
                displaced = Association()  # a throw struck a keeper, so the doubt is about that die alone
            elif not (displaced.moved or rest.after_gap):
                lost = {key: die for key, die in (vacated | old).items() if key not in stayed | moved}
                is_prompt = rest.at_s - last.at_s < association.A_MOMENT_S
                displaced = self._found_again(lost, new, unmasked, since, is_prompt) or displaced
        moved |= displaced.moved
        landed = self._named([die for die in new if die not in moved.values()])
        before, left = vacated | last.basket, old.keys() - moved.keys()
        maybe_thrown = displaced.moved if displaced.maybe_thrown else {}
        was_away = since.handled and (since.rolled or since.lifted & moved.keys())
        if was_away and not (landed or maybe_thrown):
            maybe_thrown = moved  # what looks like a nudge may be the same face again, near its old place

        just_moved = {key: die for key, die in stayed.items() if key in last.moved}
        thrown = list(landed.values())
        suspects = displaced.suspects + association.maybe_hidden(vacated, just_moved, thrown)
        struck = {key: before[key] for key in since.struck & (left | moved.keys())}
        suspects += association.knocked_out(struck, thrown).suspects
        if last.landed and not since.handled:
            suspects += association.struck_unseen(vacated, thrown, rest.at_s - last.at_s)
        is_untouched = not (since.handled or since.cut or rest.after_gap) and bool(landed)
        vacated = {key: die for key, die in vacated.items() if not landed and key not in moved}
        self._just_lost = left
        return replace(
            rest,
            basket=stayed | moved | landed,
            landed=frozenset(landed),
            moved=frozenset(moved),
            turned=frozenset(key for key, die in moved.items() if die.value != before[key].value),
            maybe_thrown=frozenset(maybe_thrown),
            knocked_out=frozenset(left if is_untouched and len(left) <= len(rest.bounced) else ()),
            bounced=rest.bounced if landed else frozenset(),
            suspects={key: was for key, die in landed.items() for it, was in suspects if it is die},
            vacated=vacated | {key: before[key] for key in (*left, *displaced.moved)},
            next_id=self._next_id,
        )

    def _found_again(
        self, lost: Pairs, new: list[Die], unmasked: list[Die], since: BetweenRests, is_prompt: bool
    ) -> Association | None:
        """Whether dice that seem to have landed may be `lost` ones, which were put back or only hidden."""
        origins = dict(since.put_down)
        for die in new if is_prompt and self.rest.is_quiet else unmasked:  # no throw is that prompt
            near = {key: was for key, was in lost.items() if association.may_be_struck(was, die)}
            if near and self.rest.moved:  # it may have been pushed here with the others, from anywhere
                near |= {key: was for key, was in lost.items() if was.value == die.value}
            if near:
                origins[die] = {key: near[key] for key in self._just_lost & near.keys()} or near
        if new and not since.rolled and (put_back := association.put_back(lost, new, origins)):
            return put_back
        if not lost.keys().isdisjoint(self.rest.basket):  # others have only now gone, so a hand is at work
            return None
        if since.rolled and not is_prompt:
            return None
        just_lost = self._just_lost if is_prompt else set()
        return association.come_back(lost, new, just_lost, may_be_moved=bool(self.rest.moved))


def _shifted_rest(rest: Rest, dx: float, dy: float) -> Rest:
    """The rest as it would have looked, had the camera then pointed where it does now."""
    basket, beside, vacated = (
        {key: shifted(die, dx, dy) for key, die in dice.items()}
        for dice in (rest.basket, rest.beside, rest.vacated)
    )
    return replace(rest, basket=basket, beside=beside, vacated=vacated)


def _in_place(old: Pairs, new: list[Die], vacated: Pairs, since: BetweenRests) -> tuple[Pairs, list[Die]]:
    """The dice that lie just as they did, which leave `old`, `new` and `vacated`.

    Also returns any dice that had been taken for one of them while it was hidden. Those join `new`.
    """
    before = dict(old)
    stayed = pair_off(old, new, lambda a, b: lies_as(a, b, EXACTLY if since.cut else IN_PLACE))
    for key, die in stayed.items():  # a passing shadow does not unsettle a die once read
        if die.doubt and not before[key].doubt:
            stayed[key] = shifted(before[key], die.x - before[key].x, die.y - before[key].y)
    # A die that shows up just where one was lost was only hidden. Among dice that land, it may be chance.
    others, unmasked = list(new), []
    found = pair_off(dict(vacated), others, lambda a, b: not since.cut and lies_as(a, b))
    for key, die in found.items() if not others else ():
        del vacated[key]
        new.remove(die)
        old.pop(key, None)
        if key in stayed:  # so the die that was taken for it is another
            unmasked.append(stayed[key])
        stayed[key] = die
    new += unmasked
    return stayed, unmasked


def _faces_before(origins: Pairs, last: Rest) -> frozenset[int]:
    """The faces that a die can have had in the basket, if it is one of these."""
    faces: set[int] = set()
    for key, die in origins.items():
        faces.update(last.faces_before.get(key) or (range(1, 7) if die.doubt else [die.value]))
    return frozenset(faces)


def _associate(
    old: Pairs, new: list[Die], since: BetweenRests, room: int, bounced: int, had: int, in_play: int
) -> Association:
    """Choose the rule that pairs old dice with new ones, by whether a hand came and what it did.

    `room` is how many of the old dice can still be in the basket, and `had` how many it held.
    """
    if not old or not new:
        return Association()
    if since.carried and len(new) <= min(len(old), room) and len(old) <= in_play + 1:
        return association.carried(old, new, since.put_down)
    if not since.handled and len(old) <= bounced:
        return association.knocked_out(old, new)
    if not since.handled and (len(new) > len(old) or bounced):
        return association.struck(old, new)
    # Dice do not move by themselves, so with nothing to strike them a hand was missed.
    some_stayed = since.fewest < had or len(old) < had < in_play
    displaced = association.handled(
        old, new, in_play, is_seen=since.handled, some_stayed=some_stayed, bounced=bounced > 0
    )
    return displaced if len(displaced.moved) <= room else Association()


def _summary(rest: Rest) -> object:
    faces = [
        {key: (die.value, die.doubt) for key, die in dice.items()} for dice in (rest.basket, rest.beside)
    ]
    return faces, rest.doubt
