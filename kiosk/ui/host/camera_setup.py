"""What each step of setting the camera up shows and says."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from calibration.file import Place
from calibration.flaws import Flaw
from kiosk.game.boxes import DICE
from kiosk.setup.camera_setup import CameraSetup, SetupStep
from vision.arrays import Point

Press = Callable[[], None]


@dataclass(frozen=True)
class SetupButton:
    key: str
    label: str
    press: Press | None  # None while it is unavailable; it may raise RuleError or KioskError
    is_main: bool = False
    is_on: bool | None = None  # None unless it is a switch


@dataclass(frozen=True)
class SetupDie:
    value: int
    is_unsure: bool
    press: Press  # steps its value


@dataclass(frozen=True)
class SetupView:
    """One step. Points are in the picture's pixels, and a handle is moved by `CameraSetup.drag`."""

    title: str
    words: str
    buttons: tuple[SetupButton, ...]  # at most five, and the main one first
    is_warning: bool = False
    outline: tuple[Point, ...] = ()
    handles: tuple[Point, ...] = ()
    dice: tuple[SetupDie, ...] = ()  # from left to right in the picture
    is_done: bool = False


def setup_view(setup: CameraSetup) -> SetupView:
    match setup.task:
        case SetupStep.AIM | SetupStep.FINDING:
            return _aiming(setup)
        case SetupStep.ADJUST:
            return _adjusting(setup)
        case SetupStep.THROW:
            return _throwing(setup)
        case SetupStep.DONE:
            return SetupView("All set", "The camera is set up.", (), is_done=True)


def _aiming(setup: CameraSetup) -> SetupView:
    def choice(key: str, label: str, place: Place) -> SetupButton:
        if setup.task is SetupStep.FINDING:
            return SetupButton(key, "Looking…" if place is setup.place else label, None, place is setup.place)
        return SetupButton(key, label, partial(setup.find, place), place is setup.place)

    places = [choice("find", "In a basket or tray", Place.BASKET), choice("lawn", "On the lawn", Place.LAWN)]
    buttons = sorted(places, key=lambda button: not button.is_main)
    if setup.knows_kit:
        buttons.append(SetupButton("forget", "Forget these dice", setup.forget_kit))
    words = "Aim straight down, and take all the dice out of view. Where will they land?"
    fault = setup.camera_fault
    return SetupView("1. Where do the dice land?", fault or words, tuple(buttons), is_warning=bool(fault))


def _warning(setup: CameraSetup) -> str:
    return " ".join(flaw.words(setup.place) for flaw in setup.flaws)


def _lawn_instead(setup: CameraSetup) -> list[SetupButton]:
    is_poor = setup.place is Place.BASKET and {Flaw.TIGHT, Flaw.HIDDEN_FLOOR} & set(setup.flaws)
    return [SetupButton("lawn", "Use the lawn", partial(setup.start_again, Place.LAWN))] if is_poor else []


def _adjusting(setup: CameraSetup) -> SetupView:
    if setup.place is Place.LAWN:
        words = "Drag the handles round the part of the lawn where dice count."
    elif setup.draft and setup.draft.rim:
        words = "Found it. If the line is not on the rim, drag the handles."
    else:
        words = "No basket stands out. Drag the handles round the throwing area."
    buttons = (
        SetupButton("next", "That is right", setup.try_out, is_main=True),
        *_lawn_instead(setup),
        SetupButton("round", "Round", setup.make_round),
        SetupButton("box", "Box", setup.make_box),
        SetupButton("again", "Start again", setup.start_again),
    )
    return SetupView(
        "2. Check the outline",
        _warning(setup) or words,
        buttons,
        is_warning=bool(setup.flaws),
        outline=tuple(setup.outline),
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


def _throwing(setup: CameraSetup) -> SetupView:
    is_lawn, is_thrown = setup.place is Place.LAWN, len(setup.dice) == DICE
    is_ready = is_thrown and not setup.flaws and not any(die.is_unknown for die in setup.dice)
    buttons = [SetupButton("save", "Save" if is_ready else "Save anyway", setup.save, is_main=True)]
    if setup.is_demo:
        buttons.append(SetupButton("throw", "Throw", setup.demo_throw))
    buttons += _lawn_instead(setup)
    if not is_lawn and (Flaw.TIGHT in setup.flaws or setup.counts_stacked):
        switch = SetupButton(
            "stacked", "Count stacked dice", setup.switch_stacked, is_on=setup.counts_stacked
        )
        buttons.append(switch)
    buttons.append(SetupButton("again", "Start again", setup.start_again))
    is_asking = any(die.is_unknown for die in setup.dice)
    return SetupView(
        "2. Throw once" if is_lawn else "3. Throw once",
        _throw_words(setup) if is_asking or not setup.flaws else _warning(setup),
        tuple(buttons),
        is_warning=bool(setup.flaws),
        outline=tuple(setup.outline),
        handles=tuple(setup.handles) if is_lawn else (),
        dice=tuple(
            SetupDie(die.value, die.is_unsure, partial(setup.step_die, n)) for n, die in enumerate(setup.dice)
        ),
    )
