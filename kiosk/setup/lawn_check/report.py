"""The lawn check's result in words: a verdict, three figures, and what to move, shade or fix."""

from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum

from calibration.file import Place
from calibration.flaws import Flaw
from kiosk.language.catalogue import _, later, ngettext
from kiosk.language.sentence import reworded
from kiosk.setup.flaw_words import flaw_in_words
from kiosk.setup.lawn_check.results import SLOW_S, THROWS, WARM_C, LawnCheckResults, ThrowOutcome, Trouble

_TITLES: dict[Flaw | Trouble, str] = {
    Flaw.DARK: later("Too dark"),
    Flaw.BLURRED: later("Blurred"),
    Flaw.BURNT: later("Glare"),
    Flaw.SMALL_DICE: later("Dice too small"),
    Flaw.TIGHT: later("Too little room"),
    Flaw.HIDDEN_FLOOR: later("Dice out of sight"),
    Flaw.OUT_OF_VIEW: later("Aimed off the area"),
    Trouble.LEANING: later("Leaning dice"),
    Trouble.UNKNOWN_FACE: later("An unknown face"),
    Trouble.HARD_TO_READ: later("Hard to read"),
}
_CURES = {
    Trouble.LEANING: later("Use a wider basket with a flat floor, or play on the lawn."),
    Trouble.UNKNOWN_FACE: later("Set the camera up again, and turn that face up in its roll."),
    Trouble.HARD_TO_READ: later("Shade the whole area evenly, and clear it of leaves and toys."),
}
_LAWN_CURES: dict[Flaw | Trouble, str] = {
    Trouble.LEANING: later("Move to shorter, flatter grass, or lay a mat on it."),
    Flaw.HIDDEN_FLOOR: later("Dice land at the picture's edge. Move the camera higher."),
}


@dataclass(frozen=True)
class Measurement:
    heading: str
    value: str
    note: str


@dataclass(frozen=True)
class Finding:
    """Something that is wrong, and its cure."""

    title: str
    cure: str
    is_grave: bool = False  # scores would be wrong, or play would keep stopping


class Readiness(Enum):
    """Whether the rig is good to go."""

    GOOD = later("Good to go!")
    GOOD_WITH_TIPS = later("Good to go, and it could be better")
    BY_TOUCH = later("Good to go, with rolls entered by touch")
    UNDECIDED = later("Too few rolls to tell. It takes ten")
    NOT_READY = later("Not ready yet. Fix this, and check again")

    @property
    def is_good(self) -> bool:
        return self not in (Readiness.UNDECIDED, Readiness.NOT_READY)


def verdict_on(results: LawnCheckResults, found: list[Finding], *, has_camera: bool) -> Readiness:
    if any(finding.is_grave for finding in found):
        return Readiness.NOT_READY
    if not has_camera:
        return Readiness.BY_TOUCH
    if len(results.throws) < THROWS:
        return Readiness.UNDECIDED
    return Readiness.GOOD_WITH_TIPS if found else Readiness.GOOD


def _accuracy(results: LawnCheckResults) -> Measurement:
    if not results.throws:
        return Measurement(_("Read right"), "\u2013", _("no rolls"))
    asked, missed, wrong = map(results.count, (ThrowOutcome.ASKED, ThrowOutcome.MISSED, ThrowOutcome.WRONG))
    others = (
        # Translators: these three count rolls that the camera asked about, did not see, or read wrongly.
        (asked, ngettext("{count} asked", "{count} asked", asked)),
        (missed, ngettext("{count} missed", "{count} missed", missed)),
        (wrong, ngettext("{count} wrong", "{count} wrong", wrong)),
    )
    value = _("{count} of {total}", count=results.count(ThrowOutcome.RIGHT), total=len(results.throws))
    note = ", ".join(words for count, words in others if count)
    return Measurement(_("Read right"), value, note or _("with no questions"))


def figures(results: LawnCheckResults) -> tuple[Measurement, ...]:
    delay, heat = (
        Measurement(_("Delay"), "\u2013", _("no rolls seen")),
        Measurement(_("Temperature"), "\u2013", _("no sensor")),
    )
    if results.usual_delay_s is not None:
        slowest = _("slowest {seconds} s", seconds=f"{max(results.delays_s):.1f}")
        delay = Measurement(delay.heading, f"{results.usual_delay_s:.1f} s", slowest)
    if results.hottest_c is not None:
        heat = Measurement(heat.heading, f"{results.hottest_c:.0f} \u00b0C", _("at its hottest"))
    return _accuracy(results), delay, heat


def _cure(trouble: Flaw | Trouble, place: Place) -> str:
    if place is Place.LAWN and trouble in _LAWN_CURES:
        return _(_LAWN_CURES[trouble])
    return flaw_in_words(trouble, place) if isinstance(trouble, Flaw) else _(_CURES[trouble])


def _of_the_throws(results: LawnCheckResults, place: Place) -> Iterator[Finding]:
    total = len(results.throws)

    def among(title: str, count: int) -> str:
        return ngettext(
            "{title}: {some} of {count} roll",
            "{title}: {some} of {count} rolls",
            total,
            title=title,
            some=count,
        )

    if wrong := results.count(ThrowOutcome.WRONG):
        cure = _("Watch the dice on the screen as you play. Save the rolls, and report it.")
        yield Finding(among(_("Misread"), wrong), cure, is_grave=True)
    if missed := results.count(ThrowOutcome.MISSED):
        cure = _("Set the camera up again, so that the line holds all the dice.")
        yield Finding(among(_("Dice missed"), missed), cure, is_grave=True)
    for trouble, count in results.troubles:
        title = _(_TITLES[trouble]) if trouble in _TITLES else _("A poor picture")
        yield Finding(among(title, count), _cure(trouble, place), is_grave=count >= total / 2)
    if results.sees_ghosts:
        cure = _("Clear the area, then set the camera up again.")
        yield Finding(_("Something looks like a die"), cure, is_grave=True)
    if (results.usual_delay_s or 0) > SLOW_S:
        yield Finding(
            _("Slow to read"), _("Step back after a roll. Steady the stand, and avoid moving shade.")
        )


def _of_the_machine(results: LawnCheckResults) -> Iterator[Finding]:
    for fault in results.machine_faults:
        yield Finding(_("Power or heat"), reworded(fault), is_grave=True)
    if not results.machine_faults and (results.hottest_c or 0) >= WARM_C:
        yield Finding(_("The Pi is getting hot"), _("It slows down at 80 \u00b0C. Give it shade and a fan."))
    if results.wrong_corners:
        cure = _("Turn the screen only with Rotation, in the settings.")
        yield Finding(_("Taps land in the wrong place"), cure, is_grave=True)
    if results.dead_corners:
        cure = _("Dry the glass, and see that the case does not press on it.")
        yield Finding(_("A corner does not feel taps"), cure, is_grave=True)
    if results.was_heard is False:
        yield Finding(_("No sound"), _("Plug in a speaker, and turn it up. The game works without one."))


def findings(
    results: LawnCheckResults, place: Place, *, has_camera: bool, needs_set_up: bool
) -> list[Finding]:
    """The worst come first."""
    camera = [
        Finding(_("The camera failed"), reworded(fault), is_grave=True) for fault in results.camera_faults
    ]
    if not has_camera:
        camera = [Finding(_("There is no camera"), _("Rolls are entered by touch."))]
    elif needs_set_up:
        cure = _("Until it is, no pictures are saved. Set it up, and check again.")
        camera.append(Finding(_("The camera is not set up"), cure, is_grave=True))
    found = *camera, *_of_the_throws(results, place), *_of_the_machine(results)
    return sorted(found, key=lambda finding: not finding.is_grave)


def report(results: LawnCheckResults, found: list[Finding], verdict: Readiness) -> str:
    """As it is saved beside the throws."""
    lines = [f"{figure.heading}: {figure.value} ({figure.note})" for figure in figures(results)]
    lines += [f"{each.title}. {each.cure}" for each in found]
    return "".join(f"{line}\n" for line in (*lines, _(verdict.value)))
