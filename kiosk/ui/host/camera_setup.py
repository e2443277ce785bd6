"""What each step of setting the camera up shows and says."""

from dataclasses import dataclass

from calibration.file import Place
from calibration.flaws import Flaw
from kiosk.game.boxes import DICE
from kiosk.session.commands import DemoThrow
from kiosk.setup.camera_setup import CameraSetup, SetupStep
from kiosk.setup.commands import AimAgain, ChoosePlace, DragHandle, SetupTap, StepSetupDie
from kiosk.ui.common.page import PATIENT_S, Page, PageContext
from kiosk.ui.common.views import Button, Style, chosen_if
from vision.arrays import Point


@dataclass(frozen=True)
class SetupView:
    """One step. Points are in the picture's pixels."""

    layout = "CameraSetupScreen"

    title: str
    words: str
    buttons: tuple[Button, ...]  # at most five, and the main one first
    is_warning: bool = False
    outline: tuple[Point, ...] = ()
    readable: tuple[Point, ...] = ()  # round where dice can be read, once a throw has shown the view
    handles: tuple[Point, ...] = ()
    dice: tuple[Button, ...] = ()  # from left to right in the picture


class CameraSetupPage(Page):
    idle_s = PATIENT_S

    def on_open(self) -> SetupTap:
        return SetupTap.BEGIN

    def on_close(self) -> SetupTap:
        return SetupTap.END

    def on_drag(self, handle: int, to: Point) -> DragHandle:
        return DragHandle(handle, to)

    def applies(self, context: PageContext) -> bool:
        return context.camera_setup is not None and context.camera_setup.step is not SetupStep.DONE

    def view(self, context: PageContext) -> SetupView:
        setup = context.camera_setup
        assert setup
        if setup.step is SetupStep.ADJUST:
            return _adjusting(setup)
        if setup.step is SetupStep.THROW:
            return _throwing(setup, context.status.is_demo)
        return _aiming(setup, context.state.camera.fault)


def _aiming(setup: CameraSetup, fault: str | None) -> SetupView:
    def choice(key: str, label: str, place: Place) -> Button:
        style = Style.MAIN if place is setup.place else Style.PLAIN
        if setup.step is SetupStep.FINDING:
            return Button(key, "Looking…" if place is setup.place else label, None, style)
        return Button(key, label, ChoosePlace(place), style)

    buttons = [choice("find", "In a basket or tray", Place.BASKET), choice("lawn", "On the lawn", Place.LAWN)]
    if setup.place is Place.LAWN:
        buttons.reverse()
    if setup.knows_kit:
        buttons.append(Button("forget", "Forget these dice", SetupTap.FORGET_KIT))
    words = "Aim at where the dice will land, and take them all out of view. Where is that?"
    return SetupView("1. Where do the dice land?", fault or words, tuple(buttons), is_warning=bool(fault))


def _warning(setup: CameraSetup) -> str:
    hint = ["Dice can be read inside the white line."] if Flaw.TOO_FAR in setup.flaws else []
    return " ".join([flaw.words(setup.place) for flaw in setup.flaws] + hint)


def _lawn_instead(setup: CameraSetup) -> list[Button]:
    is_poor = setup.place is Place.BASKET and {Flaw.TIGHT, Flaw.HIDDEN_FLOOR} & set(setup.flaws)
    return [Button("lawn", "Use the lawn", AimAgain(Place.LAWN))] if is_poor else []


def _adjusting(setup: CameraSetup) -> SetupView:
    if setup.place is Place.LAWN:
        words = "Drag the handles round the part of the lawn where dice count."
    elif setup.draft and setup.draft.rim:
        words = "Found it. If the line is not on the rim, drag the handles."
    else:
        words = "No basket stands out. Drag the handles round the throwing area."
    buttons = (
        Button("next", "That is right", SetupTap.ACCEPT_OUTLINE, Style.MAIN),
        *_lawn_instead(setup),
        Button("round", "Round", SetupTap.MAKE_ROUND),
        Button("box", "Box", SetupTap.MAKE_BOX),
        Button("again", "Start again", AimAgain(setup.place)),
    )
    return SetupView(
        "2. Check the outline",
        _warning(setup) or words,
        buttons,
        is_warning=bool(setup.flaws),
        outline=tuple(setup.outline),
        readable=tuple(setup.readable),
        handles=tuple(setup.handles),
    )


def _throw_words(setup: CameraSetup) -> str:
    if len(setup.dice) != DICE:
        where = "onto the lawn, inside the line" if setup.place is Place.LAWN else "into the basket"
        return f"Throw all five dice {where}. If they have a logo, turn one logo up."
    if any(die.is_unknown for die in setup.dice):
        return "One face is new to me. Tap each marked die until it shows what that face counts as."
    if any(die.is_misread for die in setup.dice):
        return "Plain pips should never be misread. Check the focus and the light, and throw again."
    return "If these are your dice, from left to right, all is set. Tap any that is wrong."


def _throwing(setup: CameraSetup, is_demo: bool) -> SetupView:
    is_lawn, is_asking = setup.place is Place.LAWN, any(die.is_unknown for die in setup.dice)
    is_ready = len(setup.dice) == DICE and not setup.flaws and not is_asking
    buttons = [Button("save", "Save" if is_ready else "Save anyway", SetupTap.SAVE, Style.MAIN)]
    if is_demo:
        buttons.append(Button("throw", "Throw", DemoThrow(DICE)))
    buttons += _lawn_instead(setup)
    if not is_lawn and (Flaw.TIGHT in setup.flaws or setup.counts_stacked):
        style, note = chosen_if(setup.counts_stacked), "On" if setup.counts_stacked else "Off"
        buttons.append(Button("stacked", "Count stacked dice", SetupTap.SWITCH_STACKED, style, note))
    buttons.append(Button("again", "Start again", AimAgain(setup.place)))
    return SetupView(
        "2. Throw once" if is_lawn else "3. Throw once",
        _throw_words(setup) if is_asking or not setup.flaws else _warning(setup),
        tuple(buttons),
        is_warning=bool(setup.flaws),
        outline=tuple(setup.outline),
        readable=tuple(setup.readable),
        handles=tuple(setup.handles) if is_lawn else (),
        dice=tuple(
            Button(f"die:{n}", "", StepSetupDie(n), chosen_if(die.is_unsure), dice=(die.value,), repeats=True)
            for n, die in enumerate(setup.dice[:DICE])
        ),
    )
