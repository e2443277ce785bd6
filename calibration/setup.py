"""Makes a calibration from a picture, and reads and watches with one."""

from calibration.drift import Drift
from calibration.file import Calibration
from calibration.finding import find_basket
from vision.area import Area
from vision.arrays import Picture
from vision.events import Rest
from vision.reader.examining import examine
from vision.reading import Reading
from vision.tracking.watcher import Watcher


def calibrate(picture: Picture) -> Calibration | None:
    rim = find_basket(picture)
    height, width = picture.shape[:2]
    return Calibration(width=width, height=height, outline=rim.outline, rim=rim.outline) if rim else None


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
        calibration = calibrate(picture)
        if calibration is None or not _is_in_full_view(calibration):
            return Watcher(remembered=remembered)
    drift = Drift(calibration.fitted(picture.shape[1], picture.shape[0]))
    return Watcher(drift.area, drift, remembered)
