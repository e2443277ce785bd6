"""Weighs what the top-face reader says into the cube reader's chances.

The two were trained apart and seldom make the same mistake, so their agreement settles most doubts.
Where the cube reader firmly disagrees, the throw is still asked about.
"""

from collections.abc import Sequence
from dataclasses import replace
from math import dist, hypot, radians, sin

from vision.area import ONE_SIDE_DEGREES, Area
from vision.reader.confidence import Assessment
from vision.reading import Die, Doubt, Reading

WEIGHT = 200.0  # what its word on a die and its value multiplies the odds by
_FOUL_WEIGHT = 30.0  # and its word on whether that die leans, is covered or is stacked
_SAME_DIE = 0.8  # in die edges; it may have taken a side for the top
_WITH_A_MIDDLE_PIP = {2: 3, 4: 5}  # it takes a faded pip for none, so its two may be a three


def _weighed(chance: float, factor: float) -> float:
    return chance * factor / (chance * factor + 1 - chance)


def _match(die: Die, assessments: Sequence[Assessment]) -> Assessment | None:
    def gap(each: Assessment) -> float:
        return dist(each.candidate.cube.pose.middle_of(each.top), (die.x, die.y)) / die.size

    near = [each for each in assessments if gap(each) < _SAME_DIE]
    return max(near, key=lambda each: each.present - gap(each), default=None)


def _seconded(own: Assessment, value: int, *, on_a_lawn: bool) -> Assessment:
    values = own.values.copy()
    values[[each - 1 for each in {value, _WITH_A_MIDDLE_PIP.get(value, value)}]] *= WEIGHT
    leaning, stacked, covered = (
        _weighed(each, 1 / _FOUL_WEIGHT) for each in (own.leaning, own.stacked, own.covered)
    )
    if on_a_lawn:  # it overlooks too many stacks on grass to clear a die of being one
        stacked = own.stacked
    return replace(
        own, values=values / values.sum(), present=_weighed(own.present, WEIGHT),
        leaning=leaning, stacked=stacked, covered=covered,
    )  # fmt: skip


def with_second_opinion(
    assessments: Sequence[Assessment], dice: Sequence[Die], *, are_all: bool, on_a_lawn: bool
) -> list[Assessment]:
    """`dice` are those that the other reader is sure of, and `are_all` says that it sees nothing else."""
    unmatched, seconded = list(assessments), []
    for die in dice:
        if (own := _match(die, unmatched)) is None:
            return list(assessments)  # it is sure of what is no cube, so its word counts for nothing
        unmatched.remove(own)
        seconded.append(_seconded(own, die.value, on_a_lawn=on_a_lawn))
    against = 1 / WEIGHT if are_all else 1.0
    # It passes over pale dice, so it can dismiss only what is more likely no die than one.
    doubted = [
        replace(each, present=_weighed(each.present, against)) for each in unmatched if each.present < 0.5
    ]
    return seconded + doubted + [each for each in unmatched if each.present >= 0.5]


def _suspected(own: Assessment, doubt: Doubt | None) -> Assessment:
    if doubt is Doubt.LEANING:
        return replace(own, leaning=_weighed(own.leaning, _FOUL_WEIGHT))
    if doubt is Doubt.STACKED:  # it has a network for neat stacks, which the cube network can hardly see
        return replace(own, stacked=1.0)
    if doubt in (Doubt.COVERED, Doubt.HIDDEN):
        return replace(own, covered=_weighed(own.covered, _FOUL_WEIGHT))
    return own


def seems_stacked_from_above(die: Die) -> bool:
    """From further to one side, it takes a die's own side for one that lies beneath."""
    return die.doubt is Doubt.STACKED and hypot(*die.slant) < sin(radians(ONE_SIDE_DEGREES))


def with_suspicions(assessments: Sequence[Assessment], dice: Sequence[Die]) -> list[Assessment]:
    """With more weight on each way in which the other reader thinks that one of these dice lies badly."""
    doubts = {_match(die, assessments): die.doubt for die in dice if die.doubt}
    return [_suspected(each, doubts.get(each)) for each in assessments]


def suspects_one_more(reading: Reading, other: Reading, area: Area | None, in_play: int) -> bool:
    """Whether a die in play is unread, and the other reader has seen something of it."""
    if len(reading.dice + reading.beside) >= in_play:
        return False
    if reading.dice and area and area.is_lawn:  # it is unsure of many a flower
        return sum(die in reading.dice or not die.doubt for die in other.dice) > len(reading.dice)
    has_a_trace = bool(other.picture_doubt) and (area is not None or not reading.dice)
    return has_a_trace or len(other.dice) > len(reading.dice)
