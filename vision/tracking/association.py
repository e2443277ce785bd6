"""Data association: rules that pair the dice that lie now with those that lay before.

Distances are in die sides.
"""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from itertools import permutations
from math import dist, inf

from vision.reading import Die

IN_PLACE = 0.12  # the reader's own wobble
EXACTLY = 0.06
JOSTLED = 0.5  # how far a neighbour or a finger shifts a die in passing
_FLICKER = 0.25  # too short a way for a die to have turned over
_NUDGED = 1.0  # one die that a hand moved no further was not thrown
_TURNING_OVER = 1.6  # a struck die that turns over stops within this
_SLIDING = 3.5  # and one that does not, within this
A_MOMENT_S = 0.7  # too short to shake a die and throw it

Pairs = dict[int, Die]


@dataclass(frozen=True)
class Association:
    """What became of the dice that no longer lie where they did."""

    moved: Pairs = field(default_factory=dict)
    maybe_thrown: bool = False
    suspects: tuple[tuple[Die, int], ...] = ()  # a new die, and the id of the old one that it may be


def may_match(a: Die, b: Die) -> bool:
    """Whether two readings could be of the same face."""
    return a.value == b.value or bool(a.doubt or b.doubt)


def lies_as(a: Die, b: Die, within: float = IN_PLACE) -> bool:
    """Whether two dice have the same place, face and bearing."""
    if a.doubt or b.doubt:  # a doubtful die's centre wavers
        return a.distance(b) < 2 * within
    if a.value != b.value or a.distance(b) >= within:
        return False
    return all(any(dist(p, q) < IN_PLACE * a.size for q in b.pips) for p in a.pips)


def shifted(die: Die, dx: float, dy: float) -> Die:
    if not (dx or dy):
        return die
    return replace(die, x=die.x + dx, y=die.y + dy, pips=tuple((x + dx, y + dy) for x, y in die.pips))


def pair_off(old: Pairs, new: list[Die], same: Callable[[Die, Die], bool], most: int = 99) -> Pairs:
    """Pair dice, nearest first, and take them out of `old` and `new`."""
    fitting = [(key, die) for key in old for die in new if same(old[key], die)]
    pairs: Pairs = {}
    for key, die in sorted(fitting, key=lambda pair: old[pair[0]].distance(pair[1])):
        if key in old and die in new and len(pairs) < most:
            pairs[key] = die
            del old[key]
            new.remove(die)
    return pairs


def camera_shift(old: Sequence[Die], new: Sequence[Die]) -> tuple[float, float]:
    """How far the whole picture has moved, in pixels, if most dice say the same."""

    def support(dx: float, dy: float) -> int:
        near = [(a, b) for a in old for b in new if dist((a.x + dx, a.y + dy), (b.x, b.y)) < a.size / 2]
        return sum(lies_as(shifted(a, dx, dy), b) for a, b in near)

    fewest = 2 if len(old) == 2 else 3  # among several dice, two that are thrown may agree by chance
    needed = max(fewest, 2 * support(0, 0) + 1, min(len(old), len(new)) - 1)
    if needed > min(len(old), len(new)):
        return 0.0, 0.0
    shifts = [(b.x - a.x, b.y - a.y) for a in old[:6] for b in new[:12] if a.value == b.value]
    best = max(shifts, key=lambda shift: support(*shift), default=(0.0, 0.0))
    return best if support(*best) >= needed else (0.0, 0.0)


def _slid(was: Die, now: Die) -> bool:
    return was.value == now.value and was.distance(now) < _SLIDING


def may_be_struck(was: Die, now: Die) -> bool:
    return _slid(was, now) or was.distance(now) < _TURNING_OVER


def _suspects(old: Pairs, new: list[Die], may_be: Callable[[Die, Die], bool]) -> tuple[tuple[Die, int], ...]:
    return tuple((die, key) for die in new for key, was in old.items() if may_be(was, die))


def struck(old: Pairs, new: list[Die]) -> Association:
    """No hand came, so the old dice are among the new, unless they were knocked out."""
    left, landed = dict(old), list(new)
    moved = pair_off(left, landed, _slid)
    moved |= pair_off(left, landed, may_be_struck)
    # With the same face on both, it makes no difference which of two dice is the struck one.
    rivals = _suspects(old, landed, may_be_struck)
    suspects = tuple((die, key) for die, key in rivals if die.value != moved.get(key, old[key]).value)
    # If that leaves no thrown die in the basket, it may be the old one that flew out.
    return Association(moved, maybe_thrown=not landed, suspects=suspects)


def knocked_out(old: Pairs, new: list[Die]) -> Association:
    """No hand came, and as many dice flew out as have gone. Those may yet have been thrown ones."""
    return Association(suspects=_suspects(old, new, may_be_struck))


def maybe_hidden(vacated: Pairs, moved: Pairs, new: list[Die]) -> tuple[tuple[Die, int], ...]:
    """Landed dice that may be old ones which were out of sight, each with that one's id.

    One lies just as a lost die did, or has slid from where a die was just now taken to have turned over.
    """
    turned = {key: was for key, was in vacated.items() if key in moved and moved[key].value != was.value}
    return _suspects(vacated, new, lies_as) + _suspects(turned, new, _slid)


def struck_unseen(vacated: Pairs, new: list[Die], lost_for_s: float) -> tuple[tuple[Die, int], ...]:
    """A lone die that shows up a moment after a throw may be an old one that the throw struck into shade."""
    return _suspects(vacated, new, may_be_struck) if len(new) == 1 and lost_for_s < A_MOMENT_S else ()


def flickered(old: Pairs, new: list[Die]) -> Pairs:
    """Dice that nothing touched, and that only read differently. They leave `old` and `new`."""
    return pair_off(old, new, lambda was, now: was.distance(now) < _FLICKER)


def come_back(vacated: Pairs, new: list[Die], just_lost: set[int], *, may_be_moved: bool) -> Association:
    """A lone die shows up almost where one like it was lost. It may have been hidden, and brushed.

    One that was `just_lost`, too briefly to be thrown, may lie further off: anywhere, if it `may_be_moved`
    with others.
    """
    if len(new) != 1:
        return Association()
    for key, was in sorted(vacated.items(), key=lambda lost: lost[1].distance(new[0])):
        within = (inf if may_be_moved else _NUDGED) if key in just_lost else JOSTLED
        if was.value == new[0].value and was.distance(new[0]) < within:
            return Association({key: new[0]}, maybe_thrown=True)
    return Association()


def carried(old: Pairs, new: list[Die], origins: Mapping[Die, Pairs]) -> Association:
    """A hand put these dice down. One with a face that none of its `origins` had may have been thrown."""

    def may_be(was: Die, now: Die) -> bool:
        return not origins.get(now) or any(old.get(key) == was for key in origins[now])

    for keys in sorted(permutations(old, len(new)), key=lambda keys: _total_distance(old, keys, new)):
        pairs = dict(zip(keys, new, strict=True))
        if all(old[key].value == die.value and may_be(old[key], die) for key, die in pairs.items()):
            return Association(pairs)
    left, put = dict(old), list(new)
    moved = pair_off(left, put, lambda was, now: was.value == now.value and may_be(was, now))
    moved |= pair_off(left, put, may_be)
    moved |= pair_off(left, put, lambda was, now: True)
    return Association(moved, maybe_thrown=True)


def _total_distance(old: Pairs, keys: Sequence[int], new: list[Die]) -> float:
    return sum(old[key].distance(die) for key, die in zip(keys, new, strict=True))


def put_back(lost: Pairs, new: list[Die], origins: Mapping[Die, Pairs]) -> Association | None:
    """Dice that seem to have landed may be lost ones, if a hand put them down or they lay there all along.

    `origins` has each die of that kind, with the dice that it may be, where those are known.
    """
    if not all(die in origins for die in new):
        return None
    is_lone = len(new) == 1
    left = {key: die for key, die in lost.items() if key in origins[new[0]]} if is_lone else {}
    left, put = left or dict(lost), list(new)
    moved = pair_off(left, put, lambda was, now: was.value == now.value)
    if is_lone:
        moved |= pair_off(left, put, lambda was, now: True)
    return None if put else Association(moved, maybe_thrown=True)


def _all_turned_over(old: Pairs, new: list[Die]) -> Pairs | None:
    """An old die close by for every new one, which is not always the nearest. None if there is no way."""
    if not new:
        return {}
    die, *others = new
    near = [key for key in old if old[key].distance(die) < _TURNING_OVER]
    for key in sorted(near, key=lambda key: old[key].distance(die)):
        pairs = _all_turned_over({other: was for other, was in old.items() if other != key}, others)
        if pairs is not None:
            return {key: die} | pairs
    return None


def handled(
    old: Pairs, new: list[Die], in_play: int, *, is_seen: bool, some_stayed: bool, bounced: bool
) -> Association:
    """A hand came, whether or not it `is_seen`. `some_stayed` says that old dice were seen to be left in."""
    if len(new) > len(old):  # the rest came from outside, so the old ones had been left as keepers
        return Association(suspects=_suspects(old, new, may_be_struck))
    if not Counter(die.value for die in new) - Counter(die.value for die in old.values()):
        moved = pair_off(dict(old), list(new), lambda was, now: was.value == now.value)
        is_near = all(old[key].distance(die) < _NUDGED for key, die in moved.items())
        return Association(moved, maybe_thrown=bounced or len(old) > 1 or not is_near)
    if (len(new) == 1 or not is_seen) and len(new) <= in_play + 1 and (near := _all_turned_over(old, new)):
        return Association(near, maybe_thrown=True)  # a finger may have tipped it over, or a foot the basket
    return Association(suspects=_suspects(old, new, may_be_struck if some_stayed else _slid))
