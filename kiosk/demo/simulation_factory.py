"""The demo's basket, as the camera process opens it."""

from collections.abc import Callable
from functools import partial

from kiosk.camera.messages import Simulation


def is_on_the_lawn(seed: int) -> bool:
    """Seeds that end in 6 to 9 have no basket."""
    return seed % 10 > 5


def _opened(seed: int) -> Simulation:
    from kiosk.demo.simulated_thrower import SimulatedThrower  # only the camera process loads the simulator

    return SimulatedThrower(seed, on_the_lawn=is_on_the_lawn(seed))


def simulation_factory(seed: int) -> Callable[[], Simulation]:
    """A way to open it that can be sent to another process."""
    return partial(_opened, seed)
