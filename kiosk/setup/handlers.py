"""Begins and ends camera set-up and the lawn check, and hands each its commands."""

from collections.abc import Callable

from kiosk.admin.configuration import Configuration
from kiosk.session.controller import Controller
from kiosk.setup.camera_setup import CameraSetup
from kiosk.setup.commands import LawnCheckCommand, LawnCheckTap, SetupCommand, SetupTap
from kiosk.setup.lawn_check.steps import LawnCheck


class SetupHandler:
    """Holds whichever is under way, and calls `changed` when the camera has moved it on."""

    def __init__(self, controller: Controller, config: Configuration, changed: Callable[[], None]) -> None:
        self._controller, self._config, self._changed = controller, config, changed
        self.camera_setup: CameraSetup | None = None
        self.lawn_check: LawnCheck | None = None
        self._earlier_files: dict[str, bytes] = {}

    @property
    def lawn_check_files(self) -> dict[str, bytes]:
        """Those of the last check that had any. They are only in memory, until the kiosk stops."""
        return self.lawn_check.files if self.lawn_check and self.lawn_check.files else self._earlier_files

    def handle(self, command: SetupCommand | LawnCheckCommand) -> None:
        if command is SetupTap.BEGIN:
            self.camera_setup = CameraSetup(self._controller, self._config, self._changed)
        elif command is LawnCheckTap.BEGIN:
            self.lawn_check = LawnCheck(self._controller, self._config, self._changed)
        elif command is SetupTap.END and self.camera_setup:
            setup, self.camera_setup = self.camera_setup, None
            setup.close()
        elif command is LawnCheckTap.END and self.lawn_check:
            self._earlier_files = self.lawn_check_files
            check, self.lawn_check = self.lawn_check, None
            check.close()
        elif isinstance(command, SetupCommand) and self.camera_setup:
            self.camera_setup.handle(command)
        elif isinstance(command, LawnCheckCommand) and self.lawn_check:
            self.lawn_check.handle(command)
