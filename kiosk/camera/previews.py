"""Small pictures of what the camera sees, for the screens."""

from dataclasses import replace

from kiosk.camera.messages import Preview
from vision.area import Area
from vision.arrays import Picture
from vision.reader.preprocessing import shrink

_LIVE_PX, _LARGE_PX = 320, 640  # the longer side
_MARGIN = 0.06  # around the area, in its radii


def _cut(picture: Picture, around: Area | None, outlined: Area | None, longest_px: int) -> Preview:
    height, width = picture.shape[:2]
    box = around.box(width, height, around.radius * _MARGIN) if around else (0, 0, width, height)
    left, top, right, bottom = box
    zoom = longest_px / max(right - left, bottom - top)
    # A texture's rows must be a multiple of four bytes long.
    size = max(1, round((right - left) * zoom / 4)) * 4, max(1, round((bottom - top) * zoom))
    small = shrink(picture[top:bottom, left:right], *size)
    return Preview(small.tobytes(), size, box, outlined.outline if outlined else ())


def live(picture: Picture, area: Area | None) -> Preview:
    """The area, small enough to send ten times a second."""
    return _cut(picture, area, area, _LIVE_PX)


def whole(picture: Picture, area: Area | None) -> Preview:
    """The whole picture, for set-up."""
    return _cut(picture, None, area, _LARGE_PX)


def snapshot(picture: Picture, area: Area | None) -> Preview:
    """The area in the frame in which a roll was read, large enough to count the pips."""
    return replace(_cut(picture, area, area, _LARGE_PX), is_snapshot=True)
