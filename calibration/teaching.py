"""Teaches a calibration its kit and the camera's view, from one throw whose values are known."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import product
from statistics import median

from calibration.file import Calibration
from calibration.setup import read_calibrated
from vision.arrays import Picture
from vision.errors import InputError
from vision.kit import KIT_SIZES, TaughtFace
from vision.reader.ground import learn_view
from vision.reading import Die, Doubt


def _listed(values: Sequence[int]) -> str:
    return "-".join(map(str, sorted(values)))


def _values_of_odd(odd: list[Die], left: Counter[int]) -> list[int]:
    """Share out the values that the plain dice leave. Faces that are alike have one value."""
    names = [die.look or str(number) for number, die in enumerate(odd)]
    looks = list(dict.fromkeys(names))
    groups = [looks.index(name) for name in names]
    tries = ([values[group] for group in groups] for values in product(left, repeat=len(looks)))
    fitting = [values for values in tries if Counter(values) == left]
    if len(fitting) != 1:
        why = (
            "look alike, so they cannot be" if not fitting else "differ, and it cannot tell which is which of"
        )
        raise InputError(
            f"{len(odd)} odd faces {why} {_listed(list(left.elements()))}; check the values, or teach "
            "one odd face at a time"
        )
    return fitting[0]


def teach(picture: Picture, values: Sequence[int], calibration: Calibration) -> tuple[Calibration, list[int]]:
    """The calibration with the view and the kit that these dice show, and the values of their odd faces.

    More values than the kit has dice make it larger. Fewer leave its size, as some dice may be left out.
    """
    if len(values) > max(KIT_SIZES):
        raise InputError(f"{len(values)} values were given, and no kit has more than {max(KIT_SIZES)} dice")
    calibration = calibration.with_kit_size(max(calibration.kit.size, len(values)))
    reading, _ = read_calibrated(picture, calibration.model_copy(update={"view": None}))
    dice = reading.dice
    if reading.picture_doubt in (Doubt.DARK, Doubt.BLURRED):
        raise InputError(f"{reading.problem}, so nothing can be learnt from it")
    if len(dice) != len(values):
        given = "1 value was" if len(values) == 1 else f"{len(values)} values were"
        seen = "1 die is" if len(dice) == 1 else f"{len(dice) or 'no'} dice are"
        raise InputError(f"{given} given, but {seen} seen; lay the dice flat, apart and inside the area")
    looks = {die: die.look for die in dice if die.look and die.doubt}
    plain = [die.value for die in dice if die not in looks]
    misfits = Counter(plain) - Counter(values)
    if mistaught := {die.value for die in dice if die.look and not die.doubt and die.value in misfits}:
        faces = tuple(face for face in calibration.kit.faces if face.value not in mistaught)
        return teach(
            picture, values, calibration.model_copy(update={"kit": replace(calibration.kit, faces=faces)})
        )
    if misfits:
        raise InputError(
            f"the faces that it knows show {_listed(plain)}, which does not fit {_listed(values)}; check "
            "the values"
        )
    odd_values = _values_of_odd(list(looks), Counter(values) - Counter(plain))
    kit = calibration.kit.having_seen(dice)
    for look, value in zip(looks.values(), odd_values, strict=True):
        kit = kit.taught(TaughtFace(value, look))
    die_px = median(die.size for die in dice) * calibration.width / picture.shape[1]
    learnt = {"kit": kit, "die_px": die_px, "view": learn_view(dice, picture.shape) or calibration.view}
    return calibration.model_copy(update=learnt), sorted(set(odd_values))
