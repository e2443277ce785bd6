"""The first start, which walks the host through the event's name, the camera and the sound."""

from dataclasses import dataclass

from kiosk.admin.commands import ChangeSetting, HostTap
from kiosk.admin.settings import Settings
from kiosk.language.catalogue import LANGUAGES, _
from kiosk.ui.common.page import Go, Open, Page, PageContext, Update
from kiosk.ui.common.views import Button, Style
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.events import rename_event
from kiosk.ui.host.settings import LanguagePage
from vision.events import Status


@dataclass(frozen=True)
class WelcomeView:
    layout = "WelcomeScreen"

    step: str
    icon: str
    title: str
    words: str
    buttons: tuple[Button, ...]


@dataclass(frozen=True)
class WelcomePage(Page):
    """Each step can be passed over."""

    idle_s = None

    step: int = 0

    def view(self, context: PageContext) -> WelcomeView:
        return (self._name, self._camera, self._sound)[self.step](context)

    def _view(self, icon: str, title: str, words: str, *buttons: Button) -> WelcomeView:
        return WelcomeView(_("Step {number} of 3", number=self.step + 1), icon, title, words, buttons)

    def _next(self) -> Button:
        return Button("next", _("Next"), Update(WelcomePage(self.step + 1)), Style.MAIN)

    def _skip(self) -> Button:
        return Button("next", _("Skip"), Update(WelcomePage(self.step + 1)))

    def _name(self, context: PageContext) -> WelcomeView:
        event = context.status.settings.event
        if event == Settings().event:
            words = _("What is your event called? The name goes on the screen, the TV and the scorecards.")
            buttons = self._skip(), Button("name", _("Type its name"), rename_event(event), Style.MAIN)
        else:
            words = _("Your event is called {name}.", name=event)
            buttons = Button("name", _("Change it"), rename_event(event)), self._next()
        language = Button(
            "language", LANGUAGES[context.status.settings.language], Open(LanguagePage()), icon="translate"
        )
        return self._view("confetti", _("Welcome! First, a name"), words, language, *buttons)

    def _camera(self, context: PageContext) -> WelcomeView:
        camera, set_up = context.state.camera, Open(CameraSetupPage())
        if camera.status is Status.NO_CAMERA:
            fault = camera.fault or _("There is no camera.")
            words, buttons = (
                fault + " " + _("You can play without it, by tapping each roll in."),
                [self._next()],
            )
        elif context.status.needs_set_up:
            words = _("Show it where the dice will land. That takes one roll.")
            buttons = [self._skip(), Button("set-up", _("Set it up"), set_up, Style.MAIN)]
        else:
            words = _("The camera is ready.")
            buttons = [Button("set-up", _("Set it up again"), set_up), self._next()]
        return self._view("camera", _("Now the camera"), words, *buttons)

    def _sound(self, context: PageContext) -> WelcomeView:
        return self._view(
            "speaker-high",
            _("Last, the sound"),
            _("The kiosk calls the rolls and cheers. To change any of this later, press and hold Host."),
            Button("quiet", _("No sound"), (ChangeSetting("sound", False), Go.HOME)),
            Button("try", _("Hear it"), (ChangeSetting("sound", True), HostTap.TRY_SOUND)),
            Button("next", _("Let's play"), Go.HOME, Style.MAIN),
        )
