"""Makes a calibration from a picture, and reads and watches with one."""

from calibration.drift import Drift
from calibration.file import Calibration
from calibration.finding import find_basket
from vision.area import Area
from vision.arrays import Picture
from vision.reader import examine
from vision.reading import Reading
from vision.watcher import Watcher


def calibrate(picture: Picture) -> Calibration | None:
    rim = find_basket(picture)
    height, width = picture.shape[:2]
    return Calibration(width=width, height=height, outline=rim.outline, rim=rim.outline) if rim else None


def read_calibrated(picture: Picture, calibration: Calibration | None) -> tuple[Reading, Area | None]:
    area = Drift(calibration.fitted(picture.shape[1], picture.shape[0]))(picture) if calibration else None
    return examine(picture, area).reading, area


def watcher_for(picture: Picture, calibration: Calibration | None) -> Watcher:
    if calibration is None:
        return Watcher()
    drift = Drift(calibration.fitted(picture.shape[1], picture.shape[0]))
    return Watcher(drift.area, drift)
