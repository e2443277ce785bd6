"""A labelled folder: one JSON object a line, each naming a picture and its dice."""

from contextlib import suppress
from pathlib import Path
from statistics import median
from typing import Annotated, Any

from pydantic import BaseModel, Field, ValidationError

from calibration.file import Calibration
from calibration.setup import calibrate, mark
from calibration.teaching import teach
from kiosk.system.text_file import read_text
from vision.arrays import Point
from vision.errors import InputError
from vision.kit import KIT_SIZES, USUAL_KIT_SIZE
from vision.pictures import load_picture

_MAX_BYTES = 50_000_000


class Label(BaseModel):
    file: str
    values: list[Annotated[int, Field(ge=1, le=6)]]
    readable: bool = True
    empty: str | None = None  # a picture of the same rig to calibrate on
    why: str | None = None
    # These count only on a lawn, so elsewhere they may hold anything.
    condition: Any = None
    area: Any = None
    dice: Any = None


class _SizedDie(BaseModel):
    size: float = Field(ge=4, le=10_000)


class _Lawn(BaseModel):
    """What the first throw on a lawn says about it."""

    area: list[Point] = Field(min_length=3, max_length=256)
    dice: list[_SizedDie] | None = None


def _first_fault(error: ValidationError) -> str:
    fault = error.errors()[0]
    return ": ".join([*map(str, fault["loc"][:1]), fault["msg"]])


def load_labels(path: Path) -> list[Label]:
    labels = []
    for number, line in enumerate(read_text(path, _MAX_BYTES).split("\n"), 1):
        try:
            labels += [Label.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            raise InputError(f"{path}: line {number}: {_first_fault(error)}") from error
    if not labels:
        raise InputError(f"{path}: there are no labels in it")
    return labels


class Rigs:
    """Calibrates each rig of a labelled folder once, as its host would."""

    def __init__(self, labels: list[Label], folder: Path) -> None:
        self._labels, self._folder = labels, folder
        self._calibrations: dict[str, Calibration] = {}

    def calibration_for(self, label: Label) -> Calibration | None:
        if not label.empty:
            return None
        if label.empty not in self._calibrations:
            self._calibrations[label.empty] = self._calibrate(label, self._folder / label.empty)
        return self._calibrations[label.empty]

    def _calibrate(self, label: Label, empty: Path) -> Calibration:
        picture, kit_size = load_picture(empty), self._kit_size(label.empty)
        if label.condition != "lawn" and (basket := calibrate(picture)):
            return basket.with_kit_size(kit_size)
        if label.area is None or label.condition not in (None, "lawn"):
            raise InputError(f"{empty}: no basket was found")
        throws = (other for other in self._labels if other.empty == label.empty and other.dice)
        try:
            lawn = _Lawn(area=label.area, dice=next(throws, label).dice)
        except ValidationError as error:
            raise InputError(f"{label.file}: its label's {_first_fault(error)}") from error
        marked = mark(picture, lawn.area, median(die.size for die in lawn.dice) if lawn.dice else None)
        return self._after_setup_throw(marked.with_kit_size(kit_size), label.empty)

    def _kit_size(self, empty: str | None) -> int:
        """A rig's kit has as many dice as its largest readable throw."""
        counts = {len(each.values) for each in self._labels if each.empty == empty and each.readable}
        return max(counts & set(KIT_SIZES), default=USUAL_KIT_SIZE)

    def _after_setup_throw(self, marked: Calibration, empty: str | None) -> Calibration:
        """The rig's first readable throw of the whole kit stands for it. If refused, it teaches nothing."""
        throws = (each for each in self._labels if each.empty == empty and each.readable)
        if first := next((each for each in throws if len(each.values) == marked.kit.size), None):
            with suppress(InputError):
                return teach(load_picture(self._folder / first.file), first.values, marked)[0]
        return marked
