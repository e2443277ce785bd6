"""The real kiosk and its pages, tapped by key with no window."""

from dataclasses import is_dataclass

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.storage.folder import Folder
from kiosk.ui.common.page import Say, Type
from kiosk.ui.common.views import Button, Row
from kiosk.ui.page_stack import PageStack

QUIET = 'sound = false\nscoreboard = false\npin = ""\n'


def actions_in(part, *, holds=True):
    """What each button and row of a view does, by key. Unless one `holds` it, only a tap's action counts."""
    found = {}
    if isinstance(part, Button | Row) and part.action is not None:
        found[part.key] = (holds and getattr(part, "long_action", None)) or part.action
    if isinstance(part, tuple):
        parts = part
    elif is_dataclass(part):
        parts = [value for name, value in vars(part).items() if "action" not in name]
    else:
        parts = ()
    for each in parts:
        found |= actions_in(each, holds=holds)
    return found


class TouchKiosk:
    def __init__(self, folder, settings=QUIET, transport=None):
        folder = Folder(folder)
        if not folder.settings.exists():
            folder.settings.write_text(settings)
        self.app, self.said, self._heard = App(LaunchOptions(folder, None, 0), transport), None, []
        self.pages = PageStack(self.app, self._obey)
        self.app.controller.subscribe(self._heard.append)

    def _obey(self, action):
        if isinstance(action, Say):
            self.said = action.words

    @property
    def state(self):
        return self.app.controller.state

    @property
    def page(self):
        return self.pages.front.page

    @property
    def view(self):
        return self.page.view(self.pages.context())

    def do(self, action):
        self.said = None
        self.pages.do(action)
        while self._heard:
            self.pages.hear(self._heard.pop(0))
        self.pages.close_outdated(self.pages.context())

    def tap(self, *keys):
        """A button that wants a long press gets one."""
        for key in keys:
            self.do(actions_in(self.view)[key])

    def type(self, text):
        self.do(Type(text))

    def close(self):
        self.app.close()
