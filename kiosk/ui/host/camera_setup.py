"""What each step of setting the camera up shows and says."""

from dataclasses import dataclass, replace

from calibration.file import Place
from calibration.flaws import Flaw
from kiosk.language.catalogue import _, ngettext, pgettext
from kiosk.session.commands import DemoThrow
from kiosk.setup.camera_setup import CameraSetup, SetupStep
from kiosk.setup.commands import AimAgain, ChoosePlace, DragHandle, SetupTap, StepSetupDie
from kiosk.setup.flaw_words import flaw_in_words
from kiosk.ui.common.page import PATIENT_S, Page, PageContext
from kiosk.ui.common.views import Button, Style, chosen_if
from vision.arrays import Point
from vision.kit import KIT_SIZES


@dataclass(frozen=True)
class SetupView:
    """One step. Points are in the picture's pixels."""

    layout = "CameraSetupScreen"

    title: str
    words: str
    buttons: tuple[Button, ...]  # at most five, and the way on first
    is_warning: bool = False
    outline: tuple[Point, ...] = ()
    readable: tuple[Point, ...] = ()  # round where dice can be read, once a throw has shown the view
    handles: tuple[Point, ...] = ()
    dice: tuple[Button, ...] = ()  # from left to right in the picture
    places: tuple[Button, ...] = ()  # where the dice may land, always in the same order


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
    def choice(key: str, label: str, icon: str, place: Place) -> Button:
        if setup.step is SetupStep.FINDING:
            return Button(key, _("Looking…") if place is setup.place else label, None, icon=icon)
        style = Style.MAIN if place is setup.place and not fault else Style.PLAIN
        return Button(key, label, ChoosePlace(place), style, icon=icon)

    places = (
        choice("find", _("In a basket or tray"), "basket", Place.BASKET),
        choice("lawn", _("On the lawn"), "plant", Place.LAWN),
    )
    forget = (Button("forget", _("Forget these dice"), SetupTap.FORGET_KIT),) if setup.knows_kit else ()
    words = fault or _("Aim the camera at where the dice will land, and take them all out of view.")
    return SetupView(_("1. Where do the dice land?"), words, forget, is_warning=bool(fault), places=places)


def _warning(setup: CameraSetup) -> str:
    hint = [_("Dice can be read inside the white line.")] if Flaw.TOO_FAR in setup.flaws else []
    return " ".join([flaw_in_words(flaw, setup.place) for flaw in setup.flaws] + hint)


def _ways_back(setup: CameraSetup) -> list[Button]:
    """Under a warning, the green button is the one that can cure it."""
    again = Button("again", _("Start again"), AimAgain(setup.place))
    if setup.place is Place.BASKET and {Flaw.TIGHT, Flaw.HIDDEN_FLOOR} & set(setup.flaws):
        return [again, Button("lawn", _("Use the lawn"), AimAgain(Place.LAWN), Style.MAIN)]
    return [replace(again, style=Style.MAIN) if setup.flaws else again]


def _adjusting(setup: CameraSetup) -> SetupView:
    if setup.place is Place.LAWN:
        words = _("Drag the handles round the part of the lawn where dice count.")
    elif setup.draft and setup.draft.rim:
        words = _("Found it! If the line is not on the rim, drag the handles.")
    else:
        words = _("No basket stands out. Drag the handles round where the dice will land.")
    label, style = (_("Use it anyway"), Style.PLAIN) if setup.flaws else (_("That is right"), Style.MAIN)
    buttons = (
        Button("next", label, SetupTap.ACCEPT_OUTLINE, style),
        Button("round", pgettext("a shape", "Round"), SetupTap.MAKE_ROUND, icon="circle"),
        Button("box", pgettext("a shape", "Square"), SetupTap.MAKE_BOX, icon="bounding-box"),
        *_ways_back(setup),
    )
    return SetupView(
        _("2. Check the outline"),
        _warning(setup) or words,
        buttons,
        is_warning=bool(setup.flaws),
        outline=tuple(setup.outline),
        readable=tuple(setup.readable),
        handles=tuple(setup.handles),
    )


def _throw_words(setup: CameraSetup) -> str:
    if not setup.has_whole_kit:
        is_lawn = setup.place is Place.LAWN
        ask = (
            _("Roll all your dice, five or six, onto the lawn, inside the line.")
            if is_lawn
            else _("Roll all your dice, five or six, into the basket.")
        )
        return ask + " " + _("If one face is a picture, turn one of those up.")
    if any(die.is_unknown for die in setup.dice):
        return _("One face is new to me. Tap each marked die until it shows what that face counts as.")
    if any(die.is_misread for die in setup.dice):
        return _("Plain pips should never be misread. Check the focus and the light, and roll again.")
    return _("If these are all your dice, from left to right, all is set. Tap any that is wrong.")


def _throwing(setup: CameraSetup, is_demo: bool) -> SetupView:
    is_lawn, is_asking = setup.place is Place.LAWN, any(die.is_unknown for die in setup.dice)
    is_warning = bool(setup.flaws) or any(die.is_misread for die in setup.dice)
    is_ready = setup.has_whole_kit and not is_warning and not is_asking
    label, style = (_("Save"), Style.MAIN) if is_ready else (_("Save anyway"), Style.PLAIN)
    buttons = [Button("save", label, SetupTap.SAVE, style)]
    if is_demo:
        buttons.append(Button("throw", pgettext("on a button", "Roll"), DemoThrow(setup.kit_size)))
    if not is_lawn and (Flaw.TIGHT in setup.flaws or setup.counts_stacked):
        buttons.append(
            Button("stacked", _("Count stacks"), SetupTap.SWITCH_STACKED, is_on=setup.counts_stacked)
        )
    words = _throw_words(setup) if is_asking or not setup.flaws else _warning(setup)
    if setup.dice:  # even under a warning, as saving makes this the kit's size
        words = ngettext("I see {count} die.", "I see {count} dice.", len(setup.dice)) + " " + words
    return SetupView(
        _("{step}. Roll once", step=2 if is_lawn else 3),
        words,
        (*buttons, *_ways_back(setup)),
        is_warning=is_warning,
        outline=tuple(setup.outline),
        readable=tuple(setup.readable),
        handles=tuple(setup.handles) if is_lawn else (),
        dice=tuple(
            Button(f"die:{n}", "", StepSetupDie(n), chosen_if(die.is_unsure), dice=(die.value,), repeats=True)
            for n, die in enumerate(setup.dice[: max(KIT_SIZES)])
        ),
    )
