"""The demo's basket, as the camera process opens it."""

from collections.abc import Callable
from functools import partial

from kiosk.camera.messages import Stage


def is_on_the_lawn(seed: int) -> bool:
    """Seeds that end in 6 to 9 have no basket."""
    return seed % 10 > 5


def _opened(seed: int) -> Stage:
    from kiosk.demo.puppet import Puppet  # only the camera process loads the simulator

    return Puppet(seed, on_the_lawn=is_on_the_lawn(seed))


def open_stage(seed: int) -> Callable[[], Stage]:
    """A way to open it that can be sent to another process."""
    return partial(_opened, seed)
