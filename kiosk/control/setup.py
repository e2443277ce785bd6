"""The steps of setting the camera up on the touchscreen."""

from collections.abc import Callable
from enum import Enum, auto
from math import cos, sin, tau

from pydantic import ValidationError

from calibration.file import Calibration
from kiosk.camera import messages
from kiosk.control import commands, events
from kiosk.control.controller import Controller
from kiosk.control.desk import Desk
from kiosk.game.boxes import RuleError
from vision.arrays import Point
from vision.events import Rest

_SMALLEST_SHARE = 0.1  # of the picture's width or height


class Task(Enum):
    """What the host is doing."""

    AIM = auto()
    FINDING = auto()
    ADJUST = auto()
    THROW = auto()


class CameraSetup:
    """Has the camera from its start until `close`, and calls `changed` when the camera has moved it on."""

    def __init__(self, controller: Controller, desk: Desk, changed: Callable[[], None]) -> None:
        self._controller, self._desk, self._changed = controller, desk, changed
        self.task = Task.AIM
        self.draft: Calibration | None = None
        self.outline: list[Point] = []
        self.faults: list[str] = []
        self.seen: list[int] = []
        self._unsubscribe = controller.subscribe(self._hear)
        controller.send(commands.Borrow(True))
        controller.tell_camera(messages.Aim(wide=True))

    def _hear(self, event: events.Event) -> None:
        if not isinstance(event, events.Heard):
            return
        self._changed()
        match message := event.message:
            case messages.Found(calibration, faults) if self.task is Task.FINDING:
                self.task, self.draft, self.faults = Task.ADJUST, calibration, faults
                self.outline = list(calibration.outline)
            case Rest() if self.task is Task.THROW:
                self.seen = sorted(die.value for die in message.basket.values())
                self._controller.tell_camera(messages.Check())
            case messages.Checked(faults, die_px) if self.task is Task.THROW and self.draft:
                self.faults, self.draft = faults, self.draft.model_copy(update={"die_px": die_px})
            case messages.Fault():
                self.task = Task.AIM

    def find(self) -> None:
        if self._controller.preview is None:
            raise RuleError("There is no camera to set up")
        self.task = Task.FINDING
        self._controller.tell_camera(messages.Find())

    def _bounds(self) -> tuple[float, float, float, float]:
        xs, ys = zip(*self.outline, strict=True)
        return min(xs), min(ys), max(xs), max(ys)

    @property
    def has_corners(self) -> bool:
        return len(self.outline) == 4

    @property
    def handles(self) -> list[Point]:
        """A box has one at each corner; any other shape has one on each side."""
        left, top, right, bottom = self._bounds()
        x, y = (left + right) / 2, (top + bottom) / 2
        return self.outline if self.has_corners else [(left, y), (x, top), (right, y), (x, bottom)]

    def make_round(self) -> None:
        left, top, right, bottom = self._bounds()
        turns = [(cos(tau * n / 32), sin(tau * n / 32)) for n in range(32)]
        self.outline = [
            ((left + right + c * (right - left)) / 2, (top + bottom + s * (bottom - top)) / 2)
            for c, s in turns
        ]

    def make_box(self) -> None:
        left, top, right, bottom = self._bounds()
        self.outline = [(left, top), (right, top), (right, bottom), (left, bottom)]

    def drag(self, handle: int, to: Point) -> None:
        assert self.draft
        size = self.draft.width, self.draft.height
        to = min(max(to[0], 0), size[0]), min(max(to[1], 0), size[1])
        if self.has_corners:
            self.outline[handle] = to
            return
        axis, bounds = handle % 2, self._bounds()
        anchor, span = bounds[(handle + 2) % 4], bounds[axis + 2] - bounds[axis]
        reach = max((to[axis] - anchor) * (1 if handle >= 2 else -1), _SMALLEST_SHARE * size[axis])

        def stretched(place: float) -> float:
            return anchor + (place - anchor) * reach / span

        self.outline = [(x, stretched(y)) if axis else (stretched(x), y) for x, y in self.outline]

    def try_out(self) -> None:
        assert self.draft
        try:
            draft = Calibration.model_validate(self.draft.model_dump() | {"outline": self.outline})
        except ValidationError as error:
            raise RuleError("That area is too small: drag the handles apart") from error
        if draft.rim and not _same_middle(draft):  # the host marked something else
            draft = draft.model_copy(update={"rim": None})
        self.draft, self.task, self.seen, self.faults = draft, Task.THROW, [], []
        self._controller.tell_camera(messages.Use(draft))

    def save(self) -> None:
        assert self.draft
        self._desk.calibrate(self.draft)

    def close(self) -> None:
        self._unsubscribe()
        self._controller.send(commands.Borrow(False))
        self._controller.tell_camera(messages.Aim(wide=False))
        if self.draft and self.draft is not self._desk.calibration:
            self._controller.tell_camera(messages.Use(self._desk.calibration))


def _same_middle(calibration: Calibration) -> bool:
    assert calibration.rim
    for own, rims in zip(
        zip(*calibration.outline, strict=True), zip(*calibration.rim, strict=True), strict=True
    ):
        if abs(min(own) + max(own) - min(rims) - max(rims)) > 0.4 * (max(rims) - min(rims)):
            return False
    return True
