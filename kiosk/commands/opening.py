"""Opening the kiosk, for `play` and `demo`."""

from argparse import Namespace
from contextlib import ExitStack, closing

from kiosk.app import App
from kiosk.control.desk import Options
from kiosk.screens import window
from kiosk.storage.settings import load_settings


def open_kiosk(stack: ExitStack, arguments: Namespace, options: Options) -> tuple[object, App]:
    """Locks the data folder, opens the window and starts the kiosk, until `stack` closes."""
    stack.enter_context(options.folder.locked())
    rotation = load_settings(options.folder.settings)[0].rotation
    screen = window.open_window(
        rotation, arguments.size, fullscreen=arguments.fullscreen, may_hide=options.hurry
    )
    return screen, stack.enter_context(closing(App(options)))
