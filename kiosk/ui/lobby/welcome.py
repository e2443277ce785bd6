"""The first start, which walks the host through the event's name, the camera and the sound."""

from dataclasses import dataclass

from kiosk.admin.commands import ChangeSetting, HostTap
from kiosk.admin.settings import Settings
from kiosk.ui.common.dialogs import Notice
from kiosk.ui.common.page import Go, Open, Page, PageContext, Update
from kiosk.ui.common.views import Button, Style
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.events import rename_event
from vision.events import Status


@dataclass(frozen=True)
class WelcomePage(Page):
    """Each step can be passed over."""

    idle_s = None

    step: int = 0

    def view(self, context: PageContext) -> Notice:
        return (self._name, self._camera, self._sound)[self.step](context)

    def _next(self, label: str, style: Style = Style.PLAIN) -> Button:
        return Button("next", label, Update(WelcomePage(self.step + 1)), style)

    def _name(self, context: PageContext) -> Notice:
        event = context.status.settings.event
        if event == Settings().event:
            words = "What is your event called? The name goes on the screen, the TV and the scorecards."
            buttons = self._next("Skip"), Button("name", "Type its name", rename_event(event), Style.MAIN)
        else:
            words = f"This is {event}."
            buttons = Button("name", "Change it", rename_event(event)), self._next("Next", Style.MAIN)
        return Notice("Welcome! First, a name", words, buttons, (1,))

    def _camera(self, context: PageContext) -> Notice:
        camera, set_up = context.state.camera, Open(CameraSetupPage())
        if camera.status is Status.NO_CAMERA:
            words = f"{camera.fault or 'There is no camera.'} Until there is one, rolls are entered by touch."
            buttons = [self._next("Next", Style.MAIN)]
        elif context.status.needs_set_up:
            words = "Show it where the dice will land. That takes one throw."
            buttons = [self._next("Skip"), Button("set-up", "Set it up", set_up, Style.MAIN)]
        else:
            words = "The camera is ready."
            buttons = [Button("set-up", "Set it up again", set_up), self._next("Next", Style.MAIN)]
        return Notice("Now the camera", words, tuple(buttons), (2,))

    def _sound(self, context: PageContext) -> Notice:
        buttons = (
            Button("quiet", "No sound", (ChangeSetting("sound", False), Go.HOME)),
            Button("try", "Try it", (ChangeSetting("sound", True), HostTap.TRY_SOUND)),
            Button("next", "Let's play", Go.HOME, Style.MAIN),
        )
        words = "The kiosk calls the rolls and cheers. To change any of this later, press and hold Host."
        return Notice("Last, the sound", words, buttons, (3,))
