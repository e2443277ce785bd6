"""The kiosk with no screen and no camera process, on a clock that its caller moves."""

from collections.abc import Sequence

from kiosk.camera.messages import FromCamera, ToCamera
from kiosk.game.actions import Action, Started
from kiosk.game.history import History
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.session.state import SessionState
from kiosk.setup.face_teaching import Teacher
from kiosk.storage.store import Store
from vision.kit import Kit

NAMES = ("Ana", "Ben")


class HeadlessKiosk:
    """A controller that is handed the camera's messages directly. `replay` and the tests play on it."""

    def __init__(
        self,
        names: Sequence[str] = NAMES,
        store: Store | None = None,
        kit: Kit | None = None,
        *,
        learns: bool = True,
    ) -> None:
        """With no names, no game is begun."""
        self._learns = learns
        self.kit = kit or Kit()  # stands for the calibration's, and so outlasts a restart
        self.now_s = 0.0
        self.store = store or Store(None)
        self._inbox: list[FromCamera] = []
        self.restart()
        if names and self.state.history is None:
            self.controller.send(commands.Start(tuple(names)))

    @property
    def state(self) -> SessionState:
        return self.controller.state

    def restart(self) -> None:
        """Forget all that is not stored."""
        self._inbox = []
        self.controller = Controller(self.store, self, lambda: self.now_s)
        if self._learns:
            self.controller.subscribe(Teacher(self.controller, self))

    def resume(self, actions: Sequence[Action], notes: str) -> None:
        """Start again with this game, or with none, in a new store in memory."""
        self.store.close()
        self.store = Store(None)
        if actions and isinstance(started := actions[0], Started):
            self.store.start(started, "")
            self.store.append(actions[1:], History.from_actions(actions).game, notes)
        self.restart()

    def keep_kit(self, kit: Kit) -> None:
        self.kit = kit

    def hear(self, *messages: FromCamera | None) -> None:
        self._inbox += [message for message in messages if message]
        self.controller.poll()

    def poll(self) -> list[FromCamera]:
        inbox, self._inbox = self._inbox, []
        return inbox

    def send(self, message: ToCamera) -> None:
        """There is no camera process to tell."""
