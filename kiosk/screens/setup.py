"""Setting the camera up: aim, find the basket, correct it, and throw once."""

from functools import partial

from kiosk.camera.messages import Preview
from kiosk.control import commands
from kiosk.control.setup import CameraSetup, Task
from kiosk.game.boxes import DICE
from kiosk.screens.layout import FINGER, Rect
from kiosk.screens.live import live_view, placing
from kiosk.screens.navigator import Act, Navigator
from kiosk.screens.page import Page
from kiosk.screens.pen import Pen, Target

_TITLES = {
    Task.AIM: "1. Aim",
    Task.FINDING: "1. Aim",
    Task.ADJUST: "2. Check the outline",
    Task.THROW: "3. Throw once",
}


class Setup(Page):
    def __init__(self, ui: Navigator) -> None:
        super().__init__(ui)
        self._setup = CameraSetup(self.controller, self.desk, ui.redraw)

    def leave(self) -> None:
        self._setup.close()

    def draw(self, pen: Pen) -> None:
        setup, controller = self._setup, self.controller
        _, body = self.frame(pen, _TITLES[setup.task])
        side = body.right(250, 10) if pen.is_wide else body.bottom(330, 10)
        picture = live_view(pen, body, controller, outlined=setup.task is Task.THROW)
        main, again = side.bottom(62), partial(setattr, setup, "task", Task.AIM)
        if setup.task is Task.ADJUST:
            pen.button("next", main, "That is right", setup.try_out, "go", 24)
            shapes: tuple[tuple[str, str, Act], ...] = (
                ("round", "Round", setup.make_round),
                ("box", "Box or mat", setup.make_box),
                ("again", "Again", again),
            )
            for cell, (key, label, act) in zip(side.bottom(FINGER + 4).grid(3), shapes, strict=True):
                pen.button(key, cell, label, act, size=17)
            found = setup.draft is not None and setup.draft.rim is not None
            words = (
                "Found it. If the line is not on the rim, drag the handles."
                if found
                else "No basket stands out. Drag the handles round the throwing area."
            )
            if controller.preview:
                self._handles(pen, picture, controller.preview)
        elif setup.task is Task.THROW:
            ready = len(setup.seen) == DICE and setup.draft is not None and setup.draft.die_px is not None
            pen.button(
                "save",
                main,
                "Save" if ready and not setup.faults else "Save anyway",
                self._save,
                "go" if ready else "plain",
                24,
            )
            row = side.bottom(FINGER + 4)
            if self.desk.options.is_demo:
                pen.button(
                    "throw", row.right(row.w / 2), "Throw", self.sender(commands.DemoThrow(DICE)), "gold"
                )
            pen.button("again", row, "Start again", again, size=17)
            pen.dice(side.bottom(46), setup.seen[:6])
            words = "If these are your dice, all is set." if ready else "Throw all five dice into the area."
        else:
            finding = setup.task is Task.FINDING
            pen.button(
                "find",
                main,
                "Looking…" if finding else "Find the basket",
                None if finding else setup.find,
                "go",
                24,
            )
            words = (
                self.situation.camera.fault
                or "Aim straight down, with all of the basket in view and some room beside it. Then empty it."
            )
        faults = setup.faults if setup.task in (Task.ADJUST, Task.THROW) else []
        pen.box(side, pen.theme.ask if faults else pen.theme.band)
        pen.text(side.inset(10, 4), " ".join(faults) or words, 21, bold=bool(faults))

    def _handles(self, pen: Pen, picture: Rect, preview: Preview) -> None:
        shown, place = placing(picture, preview)
        zoom = (preview.box[2] - preview.box[0]) / shown.w

        def drag(handle: int, x: float, y: float) -> None:
            self._setup.drag(handle, ((x - shown.x) * zoom, (y - shown.y) * zoom))

        pen.line([place(*point) for point in self._setup.outline], pen.theme.gold, 4, closed=True)
        for handle, point in enumerate(self._setup.handles):
            x, y = place(*point)
            pen.dot(x, y, 17, pen.theme.on_gold)
            pen.dot(x, y, 14, pen.theme.gold)
            pen.targets[f"handle:{handle}"] = Target(Rect(x - 28, y - 28, 56, 56), drag=partial(drag, handle))

    def _save(self) -> None:
        try:
            self._setup.save()
        finally:
            self.ui.home()
        self.ui.toast("The camera is set up")
