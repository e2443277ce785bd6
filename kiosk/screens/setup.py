"""Setting the camera up: aim, find the basket, correct it, and throw once."""

from functools import partial

from kiosk.camera.messages import Preview
from kiosk.control.setup import CameraSetup
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.live import live_view, placing
from kiosk.screens.navigator import Navigator
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen, Target
from kiosk.views.setup import Press, SetupView, setup_view


class Setup(Page):
    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        self._setup = CameraSetup(self.controller, self.desk, ui.redraw)

    def leave(self) -> None:
        self._setup.close()

    def draw(self, pen: Pen) -> None:
        view, preview = setup_view(self._setup), self.controller.preview
        _, body = self.frame(pen, view.title)
        side = body.right(250, 10) if pen.is_wide else body.bottom(330, 10)
        picture = live_view(pen, body, self.controller, outlined=False)
        for button in view.buttons[:1]:
            act = button.press and partial(self._press, button.press)
            pen.button(button.key, side.bottom(62), button.label, act, "go", 24)
        for pair in filter(None, (view.buttons[1:3], view.buttons[3:])):
            for cell, button in zip(side.bottom(FINGER + 4).grid(len(pair)), pair, strict=True):
                act = button.press and partial(self._press, button.press)
                pen.button(button.key, cell, button.label, act, "gold" if button.is_on else "plain", 17)
        if view.dice:
            pen.dice(side.bottom(46), [die.value for die in view.dice[:6]])
        if preview and view.outline:
            self._outline(pen, picture, preview, view)
        pen.box(side, pen.theme.ask if view.is_warning else pen.theme.band)
        pen.text(side.inset(10, 4), view.words, 21, bold=view.is_warning)

    def _outline(self, pen: Pen, picture: Rect, preview: Preview, view: SetupView) -> None:
        shown, place = placing(picture, preview)
        zoom = (preview.box[2] - preview.box[0]) / shown.w

        def drag(handle: int, x: float, y: float) -> None:
            self._setup.drag(handle, ((x - shown.x) * zoom, (y - shown.y) * zoom))

        pen.line([place(*point) for point in view.outline], pen.theme.gold, 4, closed=True)
        for handle, point in enumerate(view.handles):
            x, y = place(*point)
            pen.dot(x, y, 17, pen.theme.on_gold)
            pen.dot(x, y, 14, pen.theme.gold)
            pen.targets[f"handle:{handle}"] = Target(Rect(x - 28, y - 28, 56, 56), drag=partial(drag, handle))

    def _press(self, press: Press) -> None:
        try:
            press()
        finally:
            if is_done := setup_view(self._setup).is_done:
                self.ui.home()
        if is_done:
            self.ui.toast("The camera is set up")
