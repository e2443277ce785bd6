"""Makes a calibration from a picture, and reads and watches with one."""

from collections.abc import Sequence
from itertools import combinations

from pydantic import ValidationError

from calibration.basket_detector import find_basket
from calibration.drift import Drift, area_of
from calibration.empty_view import pack_empty
from calibration.file import Calibration, Place, lies_on
from vision.area import Area
from vision.arrays import Picture, Point
from vision.errors import InputError
from vision.events import Rest
from vision.reader.pipeline import examine
from vision.reading import Reading
from vision.tracking.watcher import Watcher


def _basket_in(picture: Picture) -> Calibration | None:
    rim = find_basket(picture)
    height, width = picture.shape[:2]
    return Calibration(width=width, height=height, outline=rim.outline, rim=rim.outline) if rim else None


def with_empty_view(calibration: Calibration, empty: Picture) -> Calibration:
    """The calibration, with what its area looks like when no dice are there."""
    return calibration.model_copy(update={"empty": pack_empty(empty, area_of(calibration))})


def calibrate(empty: Picture) -> Calibration | None:
    """Find the basket in a view of it empty."""
    found = _basket_in(empty)
    return found and with_empty_view(found, empty)


def _crosses_itself(outline: Sequence[Point]) -> bool:
    def side(a: Point, b: Point, of: Point) -> float:
        return (b[0] - a[0]) * (of[1] - a[1]) - (b[1] - a[1]) * (of[0] - a[0])

    edges = zip(outline, (*outline[1:], *outline[:1]), strict=True)
    return any(
        side(a, b, c) * side(a, b, d) < 0 and side(c, d, a) * side(c, d, b) < 0
        for (a, b), (c, d) in combinations(edges, 2)
    )


def mark(empty: Picture, outline: Sequence[Point], die_px: float | None = None) -> Calibration:
    """The area that the host has marked in a view of it empty: a lawn, unless it lies on a basket."""
    height, width = empty.shape[:2]
    if _crosses_itself(outline):
        raise InputError("the outline crosses itself; give its corners in order, round the area")
    try:
        marked = Calibration(width=width, height=height, outline=tuple(outline), die_px=die_px)
    except ValidationError as error:
        raise InputError(f"the outline encloses almost none of the {width}x{height} picture") from error
    rim = find_basket(empty)
    place = {"rim": rim.outline} if rim and lies_on(marked.outline, rim.outline) else {"place": Place.LAWN}
    return with_empty_view(marked.model_copy(update=place), empty)


def read_calibrated(picture: Picture, calibration: Calibration | None) -> tuple[Reading, Area | None]:
    area = Drift(calibration.fitted(picture.shape[1], picture.shape[0]))(picture) if calibration else None
    return examine(picture, area).reading, area


def _is_in_full_view(found: Calibration) -> bool:
    """What is mistaken for a basket on a bare table always runs off the picture."""
    margin = 0.015 * max(found.width, found.height)
    cut = [min(x, y, found.width - x, found.height - y) < margin for x, y in found.outline]
    return sum(cut) < 0.1 * len(cut)


def watcher_for(picture: Picture, calibration: Calibration | None, remembered: Rest | None = None) -> Watcher:
    """With no calibration, a basket in full view is watched, and else the whole picture."""
    if calibration is None:
        calibration = _basket_in(picture)  # it may hold dice, so its look is not kept
        if calibration is None or not _is_in_full_view(calibration):
            return Watcher(remembered=remembered)
    drift = Drift(calibration.fitted(picture.shape[1], picture.shape[0]))
    return Watcher(drift.area, drift, remembered)
