"""The kiosk with no screen and no camera process, on a clock that its caller moves."""

from collections.abc import Sequence

from kiosk.camera.messages import FromCamera, ToCamera
from kiosk.control import commands
from kiosk.control.controller import Controller
from kiosk.control.situation import Situation
from kiosk.storage.store import Store

NAMES = ("Ana", "Ben")


class Rehearsal:
    """A controller that is handed the camera's messages directly. `replay` and the tests play on it."""

    def __init__(self, names: Sequence[str] = NAMES, store: Store | None = None) -> None:
        self.now_s = 0.0
        self.store = store or Store(None)
        self._inbox: list[FromCamera] = []
        self.controller = Controller(self.store, self, lambda: self.now_s)
        if self.situation.history is None:
            self.controller.send(commands.Start(tuple(names)))

    @property
    def situation(self) -> Situation:
        return self.controller.situation

    def restart(self) -> None:
        """Forget all that is not stored."""
        self._inbox = []
        self.controller = Controller(self.store, self, lambda: self.now_s)

    def hear(self, *messages: FromCamera | None) -> None:
        self._inbox += [message for message in messages if message]
        self.controller.poll()

    def poll(self) -> list[FromCamera]:
        inbox, self._inbox = self._inbox, []
        return inbox

    def send(self, message: ToCamera) -> None:
        """There is no camera process to tell."""
