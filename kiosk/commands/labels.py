"""A labelled folder: one JSON object a line, each naming a picture and its dice."""

from functools import lru_cache
from pathlib import Path
from typing import Annotated

from pydantic import BaseModel, Field, ValidationError

from calibration.file import Calibration
from calibration.setup import calibrate
from kiosk.storage.text import read_text
from vision.errors import InputError
from vision.pictures import load_picture

_MOST_BYTES = 50_000_000


class Label(BaseModel):
    file: str
    values: list[Annotated[int, Field(ge=1, le=6)]]
    readable: bool = True
    empty: str | None = None  # a picture of the same rig to calibrate on
    why: str | None = None


def load_labels(path: Path) -> list[Label]:
    labels = []
    for number, line in enumerate(read_text(path, _MOST_BYTES).split("\n"), 1):
        try:
            labels += [Label.model_validate_json(line)] if line.strip() else []
        except ValidationError as error:
            fault = error.errors()[0]
            raise InputError(
                f"{path}: line {number}: {': '.join([*map(str, fault['loc'][:1]), fault['msg']])}"
            ) from error
    if not labels:
        raise InputError(f"{path}: there are no labels in it")
    return labels


@lru_cache(maxsize=64)
def _calibrated_on(empty: Path) -> Calibration:
    calibration = calibrate(load_picture(empty))
    if calibration is None:
        raise InputError(f"{empty}: no basket was found")
    return calibration


def calibration_for(label: Label, folder: Path) -> Calibration | None:
    return _calibrated_on(folder / label.empty) if label.empty else None
