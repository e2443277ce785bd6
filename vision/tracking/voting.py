"""Combines several readings of the same dice by a vote, which can settle a doubtful die."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from vision.reading import Die, Doubt, Reading


def _vote(views: list[Die]) -> Die:
    chances = np.mean([die.chances for die in views], 0)
    sure = [die for die in views if not die.doubt]
    value = Counter(die.value for die in sure or views).most_common(1)[0][0]
    doubt = None
    if any(die.value != value for die in sure):
        doubt = Doubt.UNCLEAR
    elif len(sure) * 2 <= len(views):
        doubt = Counter(die.doubt for die in views if die.doubt).most_common(1)[0][0]
    shown = (sure or views)[-1]
    return replace(
        shown, value=value, confidence=float(chances[value - 1]), chances=tuple(chances.tolist()), doubt=doubt
    )


def agree(readings: Sequence[Reading]) -> Reading:
    """One reading from several of the same dice at rest. A die is sure if most say so and none differs."""
    last = readings[-1]
    if len(readings) == 1:
        return last
    dice = tuple(_vote([min(reading.dice, key=die.distance) for reading in readings]) for die in last.dice)
    doubt = Counter(reading.picture_doubt for reading in reversed(readings)).most_common(1)[0][0]
    return Reading(dice, last.beside, doubt)
