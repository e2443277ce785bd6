"""The steps of setting the camera up on the touchscreen."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from enum import Enum, auto
from math import cos, sin, tau
from statistics import median

from pydantic import ValidationError

from calibration.coverage import readable_outline
from calibration.file import Calibration, Place, lies_on
from calibration.flaws import Flaw
from kiosk.admin.configuration import Configuration
from kiosk.camera import messages
from kiosk.refusals import Refusal, RuleError
from kiosk.session import commands, events
from kiosk.session.controller import Controller
from kiosk.setup.commands import AimAgain, ChoosePlace, DragHandle, SetupCommand, SetupTap, StepSetupDie
from vision.arrays import Point
from vision.events import Rest
from vision.ground_view import GroundView
from vision.kit import KIT_SIZES, Kit, TaughtFace
from vision.reading import Die

_SMALLEST_SHARE = 0.1  # of the picture's width or height
_SAME_PLACE = 0.2  # in die sides: a die that is read again has not moved


class SetupStep(Enum):
    """What the host is doing."""

    AIM = auto()
    FINDING = auto()
    ADJUST = auto()
    THROW = auto()
    DONE = auto()


@dataclass(frozen=True)
class TrialDie:
    """A die of the set-up throw, and the value that the host has given it, if any."""

    seen: Die
    told: int | None = None

    @property
    def value(self) -> int:
        return self.told or self.seen.value

    @property
    def is_unsure(self) -> bool:
        return self.told is None and self.seen.doubt is not None

    @property
    def is_unknown(self) -> bool:
        return self.is_unsure and bool(self.seen.look)

    @property
    def is_misread(self) -> bool:
        """Whether the host disputes plain pips, which teach nothing."""
        return self.value != self.seen.value and not self.seen.look


class CameraSetup:
    """Has the camera from its start until `close`, and calls `changed` when the camera has moved it on."""

    def __init__(self, controller: Controller, config: Configuration, changed: Callable[[], None]) -> None:
        self._controller, self._config, self._changed = controller, config, changed
        self.step = SetupStep.AIM
        self.place = config.calibration.place if config.calibration else Place.BASKET
        self.draft: Calibration | None = None
        self.outline: list[Point] = []
        self.flaws: list[Flaw] = []
        self.dice: list[TrialDie] = []
        self._is_trying = False  # the camera has been given a draft
        self._unsubscribe = controller.subscribe(self._hear)
        controller.send(commands.Borrow(True))
        controller.tell_camera(messages.Aim(wide=True))
        controller.tell_camera(messages.DiceInPlay(config.kit.size))  # the game may use fewer, or more

    @property
    def knows_kit(self) -> bool:
        return self._config.kit != self._untaught_kit

    @property
    def _untaught_kit(self) -> Kit:
        """The size is kept, so that only a throw that the host has seen counted can change it."""
        return Kit(size=self._config.kit.size)

    @property
    def has_whole_kit(self) -> bool:
        """Whether the throw has as many dice as a kit can."""
        return len(self.dice) in KIT_SIZES

    @property
    def kit_size(self) -> int:
        """The size that would be saved now."""
        return len(self.dice) if self.has_whole_kit else self._config.kit.size

    @property
    def readable(self) -> list[Point]:
        """Round the part of a lawn where dice can be read, once a throw has shown the view."""
        draft = self.draft
        if draft is None or draft.view is None or draft.place is not Place.LAWN:
            return []
        return readable_outline(draft.view, draft.width, draft.height)

    @property
    def counts_stacked(self) -> bool:
        return self.draft is not None and self.draft.counts_stacked

    def _hear(self, event: events.Event) -> None:
        if not isinstance(event, events.Heard):
            return
        self._changed()
        match event.message:
            case messages.AreaFound(calibration, flaws) if self.step is SetupStep.FINDING:
                self.step, self.flaws, self.outline = SetupStep.ADJUST, flaws, list(calibration.outline)
                self.draft = calibration.model_copy(update={"kit": replace(self._config.kit, neighbours=())})
                if self.place is Place.LAWN and not flaws:
                    self._try_out()
            case Rest() if self.step is SetupStep.THROW:
                self._controller.tell_camera(messages.CheckThrow())
            case messages.ThrowChecked(flaws, dice, view) if self.step is SetupStep.THROW:
                self._take_throw(flaws, dice, view)
            case messages.CameraFault() if self.step is not SetupStep.DONE:
                self.step = SetupStep.AIM

    def _take_throw(self, flaws: list[Flaw], dice: tuple[Die, ...], view: GroundView | None) -> None:
        assert self.draft
        self.flaws = [flaw for flaw in flaws if not (flaw is Flaw.TIGHT and self.counts_stacked)]
        told = [die for die in self.dice if die.told]
        self.dice = [
            next((old for old in told if old.seen.distance(die) < _SAME_PLACE), TrialDie(die)) for die in dice
        ]
        if dice:
            kit = self.draft.kit.having_seen(dice)
            learnt = {"die_px": median(die.size for die in dice), "kit": kit, "view": view or self.draft.view}
            self.draft = self.draft.model_copy(update=learnt)

    def handle(self, command: SetupCommand) -> None:
        match command:
            case ChoosePlace(place):
                self._find(place)
            case AimAgain(place):  # so that the host can clear the view
                self.step, self.place = SetupStep.AIM, place
            case SetupTap.FORGET_KIT:  # whether or not set-up is then finished
                self._config.keep_kit(self._untaught_kit)
                self._controller.tell_camera(messages.UseKit(self._untaught_kit))
            case SetupTap.MAKE_ROUND:
                self._make_round()
            case SetupTap.MAKE_BOX:
                left, top, right, bottom = self._bounds()
                self.outline = [(left, top), (right, top), (right, bottom), (left, bottom)]
            case DragHandle(handle, to):
                self._drag(handle, to)
            case SetupTap.ACCEPT_OUTLINE:
                self._try_out()
            case SetupTap.SWITCH_STACKED if self.draft:
                self._use(self.draft.model_copy(update={"counts_stacked": not self.counts_stacked}))
            case StepSetupDie(number) if number < len(self.dice):
                die = self.dice[number]  # an unknown face begins at one, as most logos are
                self.dice[number] = replace(die, told=1 if die.is_unknown else die.value % 6 + 1)
            case SetupTap.SAVE:
                self._save()

    def _find(self, place: Place) -> None:
        if self._controller.preview is None:
            raise RuleError(Refusal.NO_CAMERA)
        self.step, self.place = SetupStep.FINDING, place
        self._controller.tell_camera(messages.FindArea(place))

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

    def _make_round(self) -> None:
        left, top, right, bottom = self._bounds()
        turns = [(cos(tau * n / 32), sin(tau * n / 32)) for n in range(32)]
        self.outline = [
            ((left + right + c * (right - left)) / 2, (top + bottom + s * (bottom - top)) / 2)
            for c, s in turns
        ]

    def _drag(self, handle: int, to: Point) -> None:
        assert self.draft
        self.step = SetupStep.ADJUST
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

    def _try_out(self) -> None:
        assert self.draft
        try:
            draft = Calibration.model_validate(self.draft.model_dump() | {"outline": self.outline})
        except ValidationError as error:
            raise RuleError(Refusal.AREA_TOO_SMALL) from error
        if draft.rim and not lies_on(draft.outline, draft.rim):  # the host marked something else
            draft = draft.model_copy(update={"rim": None})
        self.step, self.dice, self.flaws = SetupStep.THROW, [], []
        self._use(draft)

    def _use(self, draft: Calibration) -> None:
        self.draft, self._is_trying = draft, True
        self._controller.tell_camera(messages.UseCalibration(draft))

    def _save(self) -> None:
        assert self.draft
        told = [die for die in self.dice if die.told and die.seen.look]
        mistaught = {die.seen.value for die in told if not die.seen.doubt and die.value != die.seen.value}
        kit = replace(self.draft.kit, size=self.kit_size)
        kit = replace(kit, faces=tuple(face for face in kit.faces if face.value not in mistaught))
        for die in told:
            kit = kit.taught(TaughtFace(die.value, die.seen.look))
        self.step = SetupStep.DONE
        self._config.calibrate(self.draft.model_copy(update={"kit": kit}))

    def close(self) -> None:
        self._unsubscribe()
        self._controller.send(commands.Borrow(False))
        if self._is_trying:
            self._controller.tell_camera(messages.UseCalibration(self._config.calibration))
            self._controller.tell_camera(messages.UseKit(self._config.kit))
        # Last, so that nothing is filmed by a draft that the host has given up.
        self._controller.tell_camera(messages.Aim(wide=False))
