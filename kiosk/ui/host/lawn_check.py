"""What each step of the lawn check shows and says."""

from dataclasses import dataclass, replace
from pathlib import Path

from calibration.file import Place
from kiosk.camera.messages import Preview
from kiosk.game.boxes import DICE
from kiosk.session.commands import DemoThrow
from kiosk.setup.commands import LawnCheckTap, StepCheckedDie, TapCorner
from kiosk.setup.lawn_check.report import Figure, figures
from kiosk.setup.lawn_check.steps import CORNERS, THROWS, LawnCheck, LawnCheckStep
from kiosk.ui.common.page import PATIENT_S, Go, Page, PageContext, TapAction
from kiosk.ui.common.views import Button, Row, Style, chosen_if
from vision.reading import Die

_CLOCKWISE = ("top left", "top right", "bottom right", "bottom left")
_NO_CORNERS = (Button("", "", None),) * CORNERS
_NO_FIGURES = (Figure("", "", ""),) * 3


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
    figures: tuple[Figure, ...] = _NO_FIGURES
    rows: tuple[Row, ...] = ()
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
                return _result(check)


def _corners(check: LawnCheck) -> LawnCheckView:
    def corner(n: int) -> Button:
        label = "Tap" if n == check.corner else "\u2713" if n < check.corner else ""
        return Button(f"corner:{n}", label, TapCorner(n), chosen_if(n == check.corner))

    return LawnCheckView(
        LawnCheckStep.CORNERS,
        "Lawn check: touch",
        f"Tap the {_CLOCKWISE[check.corner]} corner.",
        others=(
            Button("back", "Stop", Go.BACK),
            Button("dead", "Nothing happens", TapCorner(None)),
        ),
        corners=tuple(map(corner, range(CORNERS))),
    )


def _listening() -> LawnCheckView:
    return LawnCheckView(
        LawnCheckStep.LISTEN,
        "Lawn check: sound",
        "Did you hear a fanfare?",
        (Button("heard", "Yes", LawnCheckTap.HEARD, Style.MAIN),),
        (
            Button("play", "Play it again", LawnCheckTap.PLAY_SOUND),
            Button("silent", "No", LawnCheckTap.NOT_HEARD),
        ),
    )


def _title(check: LawnCheck) -> str:
    return f"Lawn check: throw {len(check.results.throws) + 1} of {THROWS}"


def _throwing(check: LawnCheck) -> LawnCheckView:
    finish = Button("finish", "Finish now", LawnCheckTap.FINISH)
    if fault := check.camera.fault:
        return LawnCheckView(check.step, _title(check), fault, others=(finish,), is_warning=True)
    if check.step is LawnCheckStep.CLEAR:
        empty = Button("empty", "They are gone", LawnCheckTap.AREA_IS_EMPTY)
        return LawnCheckView(
            LawnCheckStep.CLEAR, _title(check), "First take all the dice out of view.", (), (empty, finish)
        )
    where = "onto the lawn" if check.place is Place.LAWN else "into the basket"
    words = (
        f"Pick up all five dice, and throw them {where}."
        if check.results.throws
        else f"Throw all five dice {where}."
    )
    main = (Button("throw", "Throw", DemoThrow(DICE), Style.MAIN),) if check.is_demo else ()
    missed = Button("missed", "It missed my throw", LawnCheckTap.THROW_WAS_MISSED)
    return LawnCheckView(LawnCheckStep.THROW, _title(check), words, main, (missed, finish))


def _confirming(check: LawnCheck) -> LawnCheckView:
    throw = check.throw
    assert throw
    if 0 in throw.values:
        count = f"only {len(throw.seen)}" if throw.seen else "none"
        words = f"I see {count} of the five. Tap each blank die until it is right."
    elif throw.doubts:
        words = "I am not sure of these. Tap any die that is wrong."
    elif len(throw.seen) > DICE:
        words = f"I see {len(throw.seen)} dice. Tap any of these five that is wrong."
    else:
        words = "Are these your dice? Tap any that is wrong."
    return LawnCheckView(
        LawnCheckStep.CONFIRM,
        _title(check),
        words,
        (Button("right", "That is right", LawnCheckTap.CONFIRM, Style.MAIN),),
        (
            Button("leaning", "A die is leaning", LawnCheckTap.CONFIRM_LEANING),
            Button("again", "Throw again", LawnCheckTap.DISCARD_THROW),
        ),
        is_warning=0 in throw.values or bool(throw.doubts),
        picture=throw.sample.preview,
        seen=throw.seen,
        dice=tuple(
            Button(f"die:{n}", "", StepCheckedDie(n), dice=(value,), repeats=True)
            for n, value in enumerate(throw.values)
        ),
    )


def _about_saving(check: LawnCheck) -> str:
    if isinstance(check.saved, Path):
        return f"Saved as {check.saved.name}. You can pull the stick out."
    return f"{check.saved}. Try another stick." if check.saved else ""


def _result(check: LawnCheck) -> LawnCheckView:
    results = check.results
    found = check.findings
    rows = [Row(f"finding:{n}", each.title, each.cure, is_lit=True) for n, each in enumerate(found)]
    title = f"{len(found)} things to look at" if len(found) > 1 else "One thing to look at"
    if not found and len(results.throws) < THROWS:
        title, rows = "Good so far", [Row("finding", "Nothing found", "It takes all ten throws to judge.")]
    elif not found:
        title, rows = (
            "Ready to play",
            [Row("finding", "Nothing to move or shade", "Check again if the light changes.")],
        )
    may_save = results.throws and not check.is_saving and not isinstance(check.saved, Path)
    save = LawnCheckTap.SAVE if may_save else None
    return LawnCheckView(
        LawnCheckStep.RESULT,
        title,
        "" if check.is_saving else _about_saving(check),
        (Button("done", "Done", Go.BACK, Style.MAIN),),
        (Button("save", "Saving\u2026" if check.is_saving else "Save to a USB stick", save),),
        is_warning=not isinstance(check.saved, Path),
        figures=figures(results),
        rows=tuple(rows),
    )
