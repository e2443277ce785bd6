"""Setting the camera up: aim, find the basket, correct it, and throw once."""

from functools import partial
from typing import TYPE_CHECKING

from kiosk.camera.messages import Preview
from kiosk.control.rigging import Rigging, Step
from kiosk.game.boxes import DICE
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.live import live_view, placing
from kiosk.screens.page import Page
from kiosk.screens.pen import Act, Pen, Target

if TYPE_CHECKING:
    from kiosk.screens.ui import Ui

_TITLES = {
    Step.AIM: "1. Aim",
    Step.FINDING: "1. Aim",
    Step.ADJUST: "2. Check the outline",
    Step.THROW: "3. Throw once",
}


class Setup(Page):
    def __init__(self, ui: "Ui") -> None:
        super().__init__(ui)
        self._rigging = Rigging(self.controller, self.kiosk.calibration)

    def leave(self) -> None:
        self.kiosk.calibration = self._rigging.calibration
        self._rigging.close()

    def draw(self, pen: Pen) -> None:
        rigging, controller = self._rigging, self.controller
        _, body = self.frame(pen, _TITLES[rigging.step])
        side = body.right(250, 10) if pen.is_wide else body.bottom(330, 10)
        picture = live_view(pen, body, controller, outlined=rigging.step is Step.THROW)
        main, again = side.bottom(62), partial(setattr, rigging, "step", Step.AIM)
        if rigging.step is Step.ADJUST:
            pen.button("next", main, "That is right", rigging.try_out, "go", 24)
            shapes: tuple[tuple[str, str, Act], ...] = (
                ("round", "Round", rigging.make_round),
                ("box", "Box or mat", rigging.make_box),
                ("again", "Again", again),
            )
            for cell, (key, label, act) in zip(side.bottom(FINGER + 4).grid(3), shapes, strict=True):
                pen.button(key, cell, label, act, size=17)
            found = rigging.draft is not None and rigging.draft.rim is not None
            words = (
                "Found it. If the line is not on the rim, drag the handles."
                if found
                else "No basket stands out. Drag the handles round the throwing area."
            )
            if controller.preview:
                self._handles(pen, picture, controller.preview)
        elif rigging.step is Step.THROW:
            ready = (
                len(rigging.seen) == DICE and rigging.draft is not None and rigging.draft.die_px is not None
            )
            pen.button(
                "save",
                main,
                "Save" if ready and not rigging.faults else "Save anyway",
                self._save,
                "go" if ready else "plain",
                24,
            )
            row = side.bottom(FINGER + 4)
            if self.kiosk.options.is_demo:
                pen.button("throw", row.right(row.w / 2), "Throw", partial(controller.throw, DICE), "gold")
            pen.button("again", row, "Start again", again, size=17)
            pen.dice(side.bottom(46), rigging.seen[:6])
            words = "If these are your dice, all is set." if ready else "Throw all five dice into the area."
        else:
            finding = rigging.step is Step.FINDING
            pen.button(
                "find",
                main,
                "Looking…" if finding else "Find the basket",
                None if finding else rigging.find,
                "go",
                24,
            )
            words = (
                controller.camera_fault
                or "Aim straight down, with all of the basket in view and some room beside it. Then empty it."
            )
        faults = rigging.faults if rigging.step in (Step.ADJUST, Step.THROW) else []
        pen.box(side, pen.theme.ask if faults else pen.theme.band)
        pen.text(side.inset(10, 4), " ".join(faults) or words, 21, bold=bool(faults))

    def _handles(self, pen: Pen, picture: Rect, preview: Preview) -> None:
        shown, place = placing(picture, preview)
        zoom = (preview.box[2] - preview.box[0]) / shown.w

        def drag(handle: int, x: float, y: float) -> None:
            self._rigging.drag(handle, ((x - shown.x) * zoom, (y - shown.y) * zoom))

        pen.line([place(*point) for point in self._rigging.outline], pen.theme.gold, 4, closed=True)
        for handle, point in enumerate(self._rigging.handles):
            x, y = place(*point)
            pen.dot(x, y, 17, pen.theme.on_gold)
            pen.dot(x, y, 14, pen.theme.gold)
            pen.targets[f"handle:{handle}"] = Target(Rect(x - 28, y - 28, 56, 56), drag=partial(drag, handle))

    def _save(self) -> None:
        try:
            self._rigging.save(self.kiosk.calibration_path)
        finally:
            self.ui.home()
        self.ui.toast("The camera is set up")
