"""What each step of the lawn check shows and says."""

from dataclasses import dataclass, replace
from pathlib import Path

from calibration.file import Place
from kiosk.admin.status import KioskStatus
from kiosk.camera.messages import Preview
from kiosk.language.catalogue import _, later, pgettext
from kiosk.session.commands import DemoThrow
from kiosk.setup.commands import LawnCheckTap, StepCheckedDie, TapCorner
from kiosk.setup.lawn_check.report import Measurement, figures
from kiosk.setup.lawn_check.results import THROWS
from kiosk.setup.lawn_check.steps import CORNERS, LawnCheck, LawnCheckStep
from kiosk.ui.common.host_gate import behind_the_pin
from kiosk.ui.common.page import PATIENT_S, Go, Open, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Row, Style, chosen_if
from kiosk.ui.host.camera_setup import CameraSetupPage
from kiosk.ui.host.phone import RollsOnPhonePage
from vision.reading import Die

_CLOCKWISE = (
    later("Tap the top left corner."),
    later("Tap the top right corner."),
    later("Tap the bottom right corner."),
    later("Tap the bottom left corner."),
)
_NO_CORNERS = (Button("", "", None),) * CORNERS
_NO_FIGURES = (Measurement("", "", ""),) * 3


@dataclass(frozen=True)
class LawnCheckView:
    """The step says which of the parts are shown."""

    layout = "LawnCheckScreen"

    step: LawnCheckStep
    title: str
    words: str
    main: tuple[Button, ...] = ()
    others: tuple[Button, ...] = ()
    is_warning: bool = False
    corners: tuple[Button, ...] = _NO_CORNERS  # clockwise from the top left
    picture: Preview | None = None  # of the throw to confirm, in place of the live one
    seen: tuple[Die, ...] = ()
    dice: tuple[Button, ...] = ()
    figures: tuple[Measurement, ...] = _NO_FIGURES
    rows: tuple[Row, ...] = ()
    verdict: str = ""
    is_good_to_go: bool = False
    back: TapAction = Go.BACK


class LawnCheckPage(Page):
    idle_s = PATIENT_S

    def on_open(self) -> LawnCheckTap:
        return LawnCheckTap.BEGIN

    def on_close(self) -> LawnCheckTap:
        return LawnCheckTap.END

    def view(self, context: PageContext) -> LawnCheckView:
        check = context.lawn_check
        assert check
        match check.step:
            case LawnCheckStep.CORNERS:
                return _corners(check)
            case LawnCheckStep.LISTEN:
                return _listening()
            case LawnCheckStep.CLEAR | LawnCheckStep.THROW:  # Back must not throw away minutes of throws
                back = LawnCheckTap.REOPEN_LAST_THROW if check.results.throws else Go.BACK
                return replace(_throwing(check), back=back)
            case LawnCheckStep.CONFIRM:
                return replace(_confirming(check), back=LawnCheckTap.DISCARD_THROW)
            case LawnCheckStep.RESULT:
                return _result(check, context.status)


def _corners(check: LawnCheck) -> LawnCheckView:
    def corner(n: int) -> Button:
        icon = "hand-tap" if n == check.corner else "check-fat" if n < check.corner else ""
        return Button(f"corner:{n}", "", TapCorner(n), chosen_if(n == check.corner), icon=icon)

    return LawnCheckView(
        LawnCheckStep.CORNERS,
        _("Lawn check: touch"),
        _(_CLOCKWISE[check.corner]),
        others=(
            Button("back", _("Stop"), Go.BACK),
            Button("dead", _("Nothing happens"), TapCorner(None)),
        ),
        corners=tuple(map(corner, range(CORNERS))),
    )


def _listening() -> LawnCheckView:
    return LawnCheckView(
        LawnCheckStep.LISTEN,
        _("Lawn check: sound"),
        _("Did you hear a fanfare?"),
        (Button("heard", _("Yes"), LawnCheckTap.HEARD, Style.MAIN),),
        (
            Button("play", _("Play it again"), LawnCheckTap.PLAY_SOUND),
            Button("silent", _("No"), LawnCheckTap.NOT_HEARD),
        ),
    )


def _title(check: LawnCheck) -> str:
    return _("Lawn check: roll {number} of {total}", number=len(check.results.throws) + 1, total=THROWS)


def _set_up_button(style: Style = Style.PLAIN) -> Button:
    """It ends the check first, as only one of them can have the camera."""
    return Button("set-up", _("Set the camera up"), (Go.BACK, Open(CameraSetupPage())), style, icon="camera")


def _throwing(check: LawnCheck) -> LawnCheckView:
    """A camera that is not set up is told of before the first roll, so that ten are not wasted."""
    view = _asking_for_a_throw(check)
    if not check.needs_set_up or check.results.throws or view.is_warning:
        return view
    words = _("Until the camera is set up, no pictures are saved.") + " " + view.words
    return replace(view, words=words, main=(_set_up_button(Style.MAIN),), is_warning=True)


def _asking_for_a_throw(check: LawnCheck) -> LawnCheckView:
    finish = Button("finish", _("Finish now"), LawnCheckTap.FINISH)
    if fault := check.camera.fault:
        return LawnCheckView(check.step, _title(check), fault, others=(finish,), is_warning=True)
    if check.step is LawnCheckStep.CLEAR:
        empty = Button("empty", _("They are gone"), LawnCheckTap.AREA_IS_EMPTY)
        return LawnCheckView(
            LawnCheckStep.CLEAR, _title(check), _("First take all the dice out of view."), (), (empty, finish)
        )
    if check.place is Place.LAWN:
        words = _("Pick up all {count} dice, and roll them onto the lawn.", count=check.kit_size)
    else:
        words = _("Pick up all {count} dice, and roll them into the basket.", count=check.kit_size)
    main = (
        (Button("throw", pgettext("on a button", "Roll"), DemoThrow(check.kit_size), Style.MAIN),)
        if check.is_demo
        else ()
    )
    missed = Button("missed", _("It missed my roll"), LawnCheckTap.THROW_WAS_MISSED)
    return LawnCheckView(LawnCheckStep.THROW, _title(check), words, main, (missed, finish))


def _confirming(check: LawnCheck) -> LawnCheckView:
    throw = check.throw
    assert throw
    if 0 in throw.values:
        seen = (
            _("I see only {count} of the {total} dice.", count=len(throw.seen), total=check.kit_size)
            if throw.seen
            else _("I see no dice.")
        )
        words = seen + " " + _("Tap each blank die until it is right.")
    elif throw.doubts:
        words = _("I am not sure of these. Tap any die that is wrong.")
    elif len(throw.seen) > check.kit_size:
        words = _(
            "I see {count} dice. Tap any of these {total} that is wrong.",
            count=len(throw.seen),
            total=check.kit_size,
        )
    else:
        words = _("Are these your dice? Tap any that is wrong.")
    return LawnCheckView(
        LawnCheckStep.CONFIRM,
        _title(check),
        words,
        (Button("right", _("That is right"), LawnCheckTap.CONFIRM, Style.MAIN),),
        (
            Button("leaning", _("A die is leaning"), LawnCheckTap.CONFIRM_LEANING),
            Button("again", _("Roll again"), LawnCheckTap.DISCARD_THROW),
        ),
        is_warning=0 in throw.values or bool(throw.doubts),
        picture=throw.sample.preview,
        seen=throw.seen,
        dice=tuple(
            Button(f"die:{n}", "", StepCheckedDie(n), dice=(value,), repeats=True)
            for n, value in enumerate(throw.values)
        ),
    )


def _about_saving(check: LawnCheck, status: KioskStatus) -> str:
    if isinstance(check.saved, Path) and status.settings.record:
        return _("Saved as {name}. Leave the stick in while recording.", name=check.saved.name)
    if isinstance(check.saved, Path):
        return _("Saved as {name}. You can pull the stick out.", name=check.saved.name)
    return _("{error}. Try another stick.", error=check.saved) if check.saved else ""


def _ways_to_take_the_rolls(check: LawnCheck, status: KioskStatus) -> tuple[Button, ...]:
    if check.needs_set_up and not check.files:
        return (_set_up_button(),)
    may_save = check.files and not check.is_saving and not isinstance(check.saved, Path)
    saving = _("Saving\u2026") if check.is_saving else _("Save to a USB stick")
    # It may pair a phone, and this page stays open for long after the host has gone.
    to_phone = behind_the_pin(status, Open(RollsOnPhonePage(pairs=not status.paired_phones)))
    return (
        Button("save", saving, LawnCheckTap.SAVE if may_save else None, icon="usb"),
        Button("to-phone", _("Save to your phone"), to_phone if check.files else None, icon="device-mobile"),
    )


def _result(check: LawnCheck, status: KioskStatus) -> LawnCheckView:
    results = check.results
    rows = [
        Row(f"finding:{n}", each.title, each.cure, icon="warning" if each.is_grave else "lightbulb")
        for n, each in enumerate(check.findings)
    ]
    if not rows:
        advice = _("Check again if the light changes.")
        rows = [Row("finding", _("Nothing to move or shade"), advice, icon="sun")]
    return LawnCheckView(
        LawnCheckStep.RESULT,
        _("Lawn check"),
        "" if check.is_saving else _about_saving(check, status),
        (Button("done", _("Done"), Go.BACK, Style.MAIN),),
        _ways_to_take_the_rolls(check, status),
        is_warning=not isinstance(check.saved, Path),
        figures=figures(results),
        rows=tuple(rows),
        verdict=_(check.verdict.value),
        is_good_to_go=check.verdict.is_good,
    )
