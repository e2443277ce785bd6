"""Leaves out of a picture that is kept all that is far from the throwing area, such as the guests."""

import base64

import cv2
import numpy as np

from calibration.drift import area_of
from calibration.file import Calibration
from kiosk.camera.frame_processor import FrameProcessor
from vision.area import BESIDE_RADII, Area
from vision.arrays import Picture

Box = tuple[int, int, int, int]  # left, top, right and bottom
Colour = tuple[int, int, int]

_SLACK_RADII = 0.05  # a replay may find the basket a little off
_SAMPLE_EVERY_PX = 16
_EMPTY_QUALITY = [cv2.IMWRITE_JPEG_QUALITY, 90]  # it has been packed once already


def may_keep_pictures(processor: FrameProcessor, *, is_live: bool) -> bool:
    """Whatever stores a picture asks this first.

    Only the host's set-up says what to blank in a camera's view: what the kiosk takes for a basket by
    itself may be a table full of guests. A file holds only what somebody chose to film.
    """
    return not is_live or (processor.calibration is not None and processor.watcher.area is not None)


def near_box(picture: Picture, area: Area | None) -> Box:
    """As far round the area as the kiosk looks for arms and for keepers."""
    height, width = picture.shape[:2]
    if area is None:
        return 0, 0, width, height
    return area.box(width, height, area.radius * (BESIDE_RADII + _SLACK_RADII))


def colour_outside(picture: Picture, box: Box) -> Colour:
    """The mean colour of what is left out. The reader judges colours against the whole picture's."""
    left, top, right, bottom = (edge // _SAMPLE_EVERY_PX for edge in box)
    sample = picture[::_SAMPLE_EVERY_PX, ::_SAMPLE_EVERY_PX]
    outside = np.ones(sample.shape[:2], bool)
    outside[top:bottom, left:right] = False
    blue, green, red = sample[outside].mean(0) if outside.any() else (0, 0, 0)
    return int(blue), int(green), int(red)


def on_blank(part: Picture, box: Box, size: tuple[int, int], colour: Colour) -> Picture:
    """A picture of this width and height, with `part` in `box` and one colour all round."""
    left, top, right, bottom = box
    return cv2.copyMakeBorder(
        part, top, size[1] - bottom, left, size[0] - right, cv2.BORDER_CONSTANT, value=colour
    )


def blanked(picture: Picture, box: Box) -> Picture:
    left, top, right, bottom = box
    size = picture.shape[1], picture.shape[0]
    return on_blank(picture[top:bottom, left:right], box, size, colour_outside(picture, box))


def _blanked_calibration(calibration: Calibration) -> Calibration:
    """A calibration holds a small picture of the whole view."""
    area, packed = area_of(calibration), None
    if empty := area.empty:
        small = Area(tuple((x * empty.zoom, y * empty.zoom) for x, y in area.outline))
        picture = blanked(empty.picture, near_box(empty.picture, small))
        packed = base64.b64encode(cv2.imencode(".jpg", picture, _EMPTY_QUALITY)[1].tobytes()).decode()
    return calibration.model_copy(update={"empty": packed})


def calibration_to_keep(picture: Picture, area: Area | None, given: Calibration | None) -> Calibration | None:
    """The one to store beside blanked pictures, in which a basket might not be found again."""
    if given:
        return _blanked_calibration(given)
    height, width = picture.shape[:2]
    return Calibration(width=width, height=height, outline=area.outline, rim=area.outline) if area else None
