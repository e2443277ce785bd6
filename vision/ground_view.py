"""How a fixed camera looks at the ground. It is plain data, safe to use without OpenCV."""

from dataclasses import dataclass
from math import acos, degrees, hypot, sqrt


@dataclass(frozen=True)
class GroundView:
    """Nothing here is in pixels, so it holds for the same picture at any size."""

    up_x: float  # the vertical, as a unit vector along the picture's right
    up_y: float  # and along its down; from a tripod this is negative
    focal: float  # in lengths of the picture's long side
    height: float  # above the middle of a die, in die edges

    @property
    def _up_z(self) -> float:
        return sqrt(max(0.0, 1 - self.up_x**2 - self.up_y**2))

    def _cosines(self, x: float, y: float, width: int, height: int) -> tuple[float, float]:
        """Of the line of sight to a pixel: with the vertical, and with the camera's axis."""
        across, down = ((at - (side - 1) / 2) / max(width, height) for at, side in ((x, width), (y, height)))
        length = hypot(across, down, self.focal)
        return (self._up_z * self.focal - self.up_x * across - self.up_y * down) / length, self.focal / length

    @property
    def tilt_degrees(self) -> float:
        """How far the camera is from looking straight down."""
        return degrees(acos(self._up_z))

    def degrees_at(self, x: float, y: float, width: int, height: int) -> float:
        """How far from straight above a die is seen, at this pixel of a picture of this size."""
        return degrees(acos(max(-1.0, min(1.0, self._cosines(x, y, width, height)[0]))))

    def die_px_at(self, x: float, y: float, width: int, height: int) -> float:
        """How long a die's edge looks there. It is 0 at the horizon and above."""
        vertical, axial = self._cosines(x, y, width, height)
        return float(max(width, height) * self.focal * max(0.0, vertical) / self.height / axial**1.5)
