"""Names for the arrays that vision code passes around."""

from typing import Any, TypeAlias

from numpy.typing import NDArray

Array: TypeAlias = NDArray[Any]
# Height x width x 3, 8 bits, in OpenCV's blue-green-red order.
Picture: TypeAlias = NDArray[Any]
Point: TypeAlias = tuple[float, float]
