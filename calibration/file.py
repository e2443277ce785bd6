"""A calibration, and its file."""

import json
from collections.abc import Sequence
from dataclasses import replace
from enum import StrEnum
from math import hypot
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator, model_validator

from vision.arrays import Point
from vision.errors import InputError, why
from vision.ground_view import GroundView
from vision.kit import KIT_SIZES, MAX_FACES, Kit

VERSION = 3
_MAX_BYTES = 1_000_000
_SMALLEST_AREA_SHARE = 0.002

_Pixel = Annotated[float, Field(gt=-100_000, lt=100_000)]
_Outline = Annotated[tuple[tuple[_Pixel, _Pixel], ...], Field(min_length=3, max_length=256)]


class Place(StrEnum):
    """Where the dice land."""

    BASKET = "basket"  # or a tray: anything with a rim
    LAWN = "lawn"


class Calibration(BaseModel):
    """All lengths are in pixels of a picture of `width` by `height`."""

    model_config = ConfigDict(frozen=True, allow_inf_nan=False, extra="forbid")

    version: Literal[3] = 3
    width: int = Field(ge=16, le=100_000)
    height: int = Field(ge=16, le=100_000)
    outline: _Outline  # where dice count
    rim: _Outline | None = None  # the basket as it was found, to tell when it has moved
    die_px: float | None = Field(default=None, ge=4, le=10_000)
    lens_position: float | None = Field(default=None, ge=0, le=100)
    place: Place = Place.BASKET
    counts_stacked: bool = False  # any die whose top face is plain to see counts, stacked or not
    kit: Kit = Kit()
    view: GroundView | None = None  # learnt from the set-up throw
    empty: str | None = Field(default=None, repr=False)  # the view with no dice: a small JPEG, in base 64

    @model_validator(mode="before")
    @classmethod
    def _of_any_format(cls, fields: Any) -> Any:
        """Recordings hold calibrations too, so old ones are upgraded wherever they are read."""
        return _upgraded(fields) if isinstance(fields, dict) else fields

    @model_validator(mode="after")
    def _encloses_something(self) -> Self:
        for outline in filter(None, (self.outline, self.rim)):
            inside = [(min(max(x, 0), self.width), min(max(y, 0), self.height)) for x, y in outline]
            edges = zip(inside, inside[1:] + inside[:1], strict=True)
            area = abs(sum(a[0] * b[1] - a[1] * b[0] for a, b in edges)) / 2
            if area < _SMALLEST_AREA_SHARE * self.width * self.height:
                raise ValueError("its outline encloses almost none of the picture")
        return self

    @field_validator("kit")
    @classmethod
    def _is_a_kit(cls, kit: Kit) -> Kit:
        if kit.size not in KIT_SIZES:
            raise ValueError(f"its size may be {' or '.join(map(str, KIT_SIZES))} dice, not {kit.size}")
        if len(kit.faces) > MAX_FACES or not all(1 <= face.value <= 6 for face in kit.faces):
            raise ValueError(f"it may have {MAX_FACES} faces, with values from 1 to 6")
        if not all(1 <= low < high <= 6 for low, high in kit.neighbours):
            raise ValueError("faces that meet have two values from 1 to 6, the lower first")
        return kit

    @field_validator("view")
    @classmethod
    def _is_a_view(cls, view: GroundView | None) -> GroundView | None:
        if view and not (
            hypot(view.up_x, view.up_y) < 1 and 0.1 < view.focal < 100 and 0.1 < view.height < 1e4
        ):
            raise ValueError("no camera looks at the ground like that")
        return view

    def with_kit_size(self, size: int) -> "Calibration":
        return self.model_copy(update={"kit": replace(self.kit, size=size)})

    def fitted(self, width: int, height: int) -> "Calibration":
        """The same view at another size. Another shape means another view, and is refused."""
        zoom = width / self.width
        if abs(height / self.height / zoom - 1) > 0.02:
            raise InputError(
                f"the calibration is for {self.width}x{self.height} pictures, and this one is "
                f"{width}x{height}, another shape; calibrate again"
            )

        def scaled(outline: _Outline | None) -> _Outline | None:
            return outline and tuple((x * zoom, y * zoom) for x, y in outline)

        lengths = {
            "outline": scaled(self.outline),
            "rim": scaled(self.rim),
            "die_px": self.die_px and self.die_px * zoom,
        }
        return self.model_copy(update={"width": width, "height": height, **lengths})


def lies_on(outline: Sequence[Point], rim: Sequence[Point]) -> bool:
    """Whether a marked outline means this basket: they have about the same middle and size."""
    for own, rims in zip(zip(*outline, strict=True), zip(*rim, strict=True), strict=True):
        span = max(rims) - min(rims)
        is_aside = abs(min(own) + max(own) - min(rims) - max(rims)) > 0.4 * span
        if is_aside or not 0.5 < (max(own) - min(own)) / span < 1.5:
            return False
    return True


def _from_format_1(fields: dict[str, Any]) -> dict[str, Any]:
    """Format 1 knew only baskets, and spoke of any marked area as one."""
    return fields | {"version": 2, "place": Place.BASKET}


def _from_format_2(fields: dict[str, Any]) -> dict[str, Any]:
    """Format 2 kept the colour of the dice, which the reader has no use for, and knew no view."""
    kit = fields.get("kit", {})
    if isinstance(kit, dict):
        kit = {name: value for name, value in kit.items() if name != "paint"}
    return fields | {"version": 3, "kit": kit}


def _upgraded(fields: dict[str, Any]) -> dict[str, Any]:
    """The fields of a calibration of any released format, in today's."""
    if fields.get("version") == 1:
        fields = _from_format_1(fields)
    return _from_format_2(fields) if fields.get("version") == 2 else fields


def load_calibration(path: Path) -> Calibration:
    try:
        with path.open("rb") as file:
            fields = json.loads(file.read(_MAX_BYTES).decode("utf-8-sig"))
    except OSError as error:
        raise InputError(f"{path}: {why(error)}") from error
    except UnicodeDecodeError as error:
        raise InputError(f"{path}: not a calibration in UTF-8; save it so, or calibrate again") from error
    except (ValueError, RecursionError) as error:
        raise InputError(f"{path}: not a calibration, or cut off or damaged; calibrate again") from error
    version = fields.get("version") if isinstance(fields, dict) else None
    if not isinstance(version, int):
        raise InputError(f"{path}: not a calibration, as it has no version; calibrate again")
    if version > VERSION:
        raise InputError(f"{path}: made by a newer Yardzee (format {version}); upgrade, or calibrate again")
    try:
        return Calibration.model_validate(fields)
    except ValidationError as error:
        fault = error.errors()[0]
        cause = ": ".join([*map(str, fault["loc"][:1]), fault["msg"].removeprefix("Value error, ")])
        raise InputError(f"{path}: the calibration is damaged ({cause}); calibrate again") from error
