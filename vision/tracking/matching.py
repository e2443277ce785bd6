"""Compares dice at rest with the dice of the rest before: what stayed, left and landed."""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import count, permutations
from math import dist

from vision.events import Rest
from vision.reading import Die, Reading

# Distances are in die sides.
_IN_PLACE = 0.12
_EXACTLY = 0.06
_JOSTLED = 0.8
_NUDGED = 1.6
_TURNING_OVER = 2.5  # as unlikely as sliding this far
_USUAL_SLIDE, _FURTHEST_SLIDE = 1.3, 3.5
_MOST_TO_PAIR = 6

Pairs = dict[int, Die]


@dataclass
class Meanwhile:
    """What was glimpsed between two rests."""

    handled: bool = False
    fewest: int = 99  # dice in the basket, in any clear view
    cut: bool = False
    beside_before: Sequence[Die] = ()  # just before the dice were thrown


def _may_match(a: Die, b: Die) -> bool:
    return a.value == b.value or bool(a.doubt or b.doubt)


def lies_as(a: Die, b: Die, within: float = _IN_PLACE) -> bool:
    if a.doubt or b.doubt:  # a doubtful die's centre wavers
        return a.distance(b) < 2 * within
    pips_match = all(any(dist(p, q) < _IN_PLACE * a.size for q in b.pips) for p in a.pips)
    return a.value == b.value and a.distance(b) < within and pips_match


def _shifted(die: Die, dx: float, dy: float) -> Die:
    return replace(die, x=die.x + dx, y=die.y + dy, pips=tuple((x + dx, y + dy) for x, y in die.pips))


def _pair(old: Pairs, new: list[Die], same: Callable[[Die, Die], bool]) -> Pairs:
    """Pair dice off, nearest first, and take them out of `old` and `new`."""
    pairs = {}
    for key, die in sorted(((k, d) for k in old for d in new), key=lambda p: old[p[0]].distance(p[1])):
        if key in old and die in new and same(old[key], die):
            pairs[key] = die
            del old[key]
            new.remove(die)
    return pairs


def _cheapest(old: Pairs, new: list[Die]) -> Pairs:
    """The least upheaval that takes as many old dice as possible to new ones."""
    if max(len(old), len(new)) > _MOST_TO_PAIR:
        return _pair(dict(old), list(new), lambda a, b: True)

    def cost(pairs: Pairs) -> float:
        return sum(old[k].distance(d) + _TURNING_OVER * (not _may_match(old[k], d)) for k, d in pairs.items())

    if len(old) <= len(new):
        return min((dict(zip(old, some, strict=True)) for some in permutations(new, len(old))), key=cost)
    return min((dict(zip(keys, new, strict=True)) for keys in permutations(old, len(new))), key=cost)


def _camera_shift(old: Sequence[Die], new: Sequence[Die]) -> tuple[float, float]:
    """How far the whole picture has moved, if most dice say the same."""

    def support(shift: tuple[float, float]) -> int:
        return sum(any(lies_as(_shifted(a, *shift), b) for b in new) for a in old)

    shifts = [(b.x - a.x, b.y - a.y) for a in old[:6] for b in new[:12] if a.value == b.value]
    best = max(shifts, key=support, default=(0.0, 0.0))
    return best if support(best) >= max(2, 2 * support((0, 0)) + 1, min(len(old), len(new)) - 1) else (0, 0)


class Ledger:
    """Gives each die an id, and keeps it for as long as the die stays."""

    def __init__(self) -> None:
        self.rest: Rest | None = None
        self._ids = count(1)
        self._gone: Pairs = {}

    def is_undisturbed(self, dice: Iterable[Die]) -> bool:
        """Whether all these dice lie where some did at the last rest."""
        known = self.rest.basket.values() if self.rest else ()
        return all(any(die.distance(old) < 0.3 and _may_match(die, old) for old in known) for die in dice)

    def _named(self, dice: Iterable[Die]) -> Pairs:
        return {next(self._ids): die for die in dice}

    def enter(self, reading: Reading, at_s: float, since: Meanwhile) -> Rest | None:
        """Take a settled reading. Returns the new rest, unless nothing worth telling changed."""
        last = self.rest
        if last is None and not since.cut:
            dice, beside = self._named(reading.dice), self._named(reading.beside)
            self.rest = Rest(at_s, dice, beside, found_lying=True, doubt=reading.picture_doubt)
            return self.rest
        last = last or Rest(at_s, {}, {})
        everything = [*last.basket.values(), *last.beside.values()]
        shift = (0.0, 0.0) if since.cut else _camera_shift(everything, reading.dice + reading.beside)
        beside, lying = {k: _shifted(d, *shift) for k, d in last.beside.items()}, list(reading.beside)
        beside = _pair(beside, lying, lambda a, b: a.distance(b) < 0.4 and _may_match(a, b))
        arrived = self._named(lying)
        bounced = {k for k, d in arrived.items() if not any(d.distance(b) < 0.3 for b in since.beside_before)}

        before = {key: _shifted(die, *shift) for key, die in last.basket.items()}
        old, new = dict(before), list(reading.dice)
        stayed = _pair(old, new, lambda a, b: lies_as(a, b, _EXACTLY if since.cut else _IN_PLACE))
        for key, die in stayed.items():  # a passing shadow does not unsettle a die once read
            if die.doubt and not before[key].doubt:
                stayed[key] = _shifted(before[key], die.x - before[key].x, die.y - before[key].y)
        # A die that shows up exactly where one was lost was only hidden.
        stayed |= _pair(self._gone, new, lambda a, b: not since.cut and lies_as(a, b, _EXACTLY))
        moved, maybe_thrown = self._displaced(old, new, since, len(reading.dice), bool(bounced))
        landed = self._named(die for die in new if die not in moved.values())
        left = {key: die for key, die in old.items() if key not in moved}
        self._gone = {} if landed else self._gone | left
        untouched = not since.handled and not since.cut and bool(bounced)
        self.rest = rest = Rest(
            at_s, stayed | moved | landed, beside | arrived, frozenset(landed),
            moved=frozenset(moved),
            turned=frozenset(k for k, die in moved.items() if die.value != before[k].value),
            knocked_out=frozenset(left if untouched and landed and len(left) <= len(bounced) else ()),
            bounced=frozenset(bounced if landed else ()),
            suspects=_suspects(before, moved, landed),
            maybe_thrown=maybe_thrown,
            doubt=reading.picture_doubt,
        )  # fmt: skip
        return rest if moved or _summary(rest) != _summary(last) else None

    def _displaced(
        self, old: Pairs, new: list[Die], since: Meanwhile, total: int, bounced: bool
    ) -> tuple[Pairs, bool]:
        """Which of the dice in new places were there before, and whether that is in doubt."""
        if since.cut or not old or not new:
            return {}, False
        pairs = _cheapest(old, new)
        far = {key for key, die in pairs.items() if old[key].distance(die) > _NUDGED}
        other_face = {key for key, die in pairs.items() if not _may_match(old[key], die)}
        same_faces = not Counter(d.value for d in new) - Counter(d.value for d in old.values())
        near = _pair(dict(old), list(new), lambda a, b: a.distance(b) < _JOSTLED and _may_match(a, b))
        if not since.handled:
            # With no hand, dice cannot leave, but one may be knocked out or a hand missed.
            if len(new) > len(old) and not bounced:
                return pairs, False
            if len(other_face) < 2 and not other_face & far:
                return pairs, False
            return {
                key: die for key, die in pairs.items() if key not in other_face and (bounced or key in near)
            }, False
        if since.fewest < min(total, total - len(new) + len(old)):  # seen to be out of the basket
            room = max(0, since.fewest - (total - len(new)))
            return dict(list(near.items())[:room]), False
        if same_faces:
            return _pair(dict(old), list(new), lambda a, b: a.value == b.value), bool(far) and len(
                new
            ) == len(old)
        close = all(old[key].distance(die) < _JOSTLED for key, die in pairs.items())
        if close and len(new) <= len(old) and len(other_face) <= 1:
            return pairs, len(new) == len(old)
        return near, False


def _suspects(before: Pairs, moved: Pairs, landed: Pairs) -> dict[int, int]:
    """A held die that slid away and one that turned over on the spot can leave the same picture."""
    suspects = {}
    for key, now in moved.items():
        was = before[key]
        for other, die in landed.items():
            slid, near = was.distance(now), was.distance(die)
            if now.value != was.value == die.value and near < _FURTHEST_SLIDE:
                suspects[other] = now.value
            elif now.value == was.value != die.value and slid > _USUAL_SLIDE and near < _JOSTLED:
                suspects[other] = was.value
    return suspects


def _summary(rest: Rest) -> object:
    faces = [
        {key: (die.value, die.doubt) for key, die in dice.items()} for dice in (rest.basket, rest.beside)
    ]
    return faces, rest.doubt
