"""What kept dice score in Farkle. The scores are those of the Patch Products rule sheet."""

from collections import Counter
from functools import cache
from itertools import combinations

from kiosk.game.dice import Dice, longest_run

STEP = 50  # every score is a multiple of it
_SINGLES = {1: 100, 5: 50}
_MANY_ALIKE = {4: 1000, 5: 2000, 6: 3000}
# By how many there are of each face.
_ALL_SIX = {(1, 1, 1, 1, 1, 1): 1500, (2, 2, 2): 1500, (2, 4): 1500, (3, 3): 2500}
_FIVE_IN_A_ROW = 1000


def _alike(face: int, count: int) -> int:
    if count < 3:
        return count * _SINGLES.get(face, 0)
    return _MANY_ALIKE.get(count, 300 if face == 1 else 100 * face)


@cache
def points(kept: Dice, hand_size: int) -> int:
    """0 unless every one of the dice counts."""
    counts = Counter(kept)
    if all_six := _ALL_SIX.get(tuple(sorted(counts.values()))):
        return all_six
    if hand_size == 5 and longest_run(kept) == 5:
        return _FIVE_IN_A_ROW
    parts = [_alike(face, count) for face, count in counts.items()]
    return sum(parts) if all(parts) else 0


def idle_face(kept: Dice) -> int:
    """A face that adds nothing, among dice that do not all count."""
    return next(face for face in kept if not _alike(face, kept.count(face)))


@cache
def keeps_of(thrown: Dice, hand_size: int) -> dict[Dice, int]:
    """Each keep that a sorted throw allows, with its points. A Farkle has none."""
    every = {kept for count in range(len(thrown)) for kept in combinations(thrown, count + 1)}
    return {kept: points(kept, hand_size) for kept in sorted(every) if points(kept, hand_size)}
