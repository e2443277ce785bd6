"""The lawn check's result in words: three figures, and what to move, shade or mend."""

from collections.abc import Iterator
from dataclasses import dataclass

from calibration.file import Place
from calibration.flaws import Flaw
from kiosk.setup.lawn_check.results import SLOW_S, WARM_C, LawnCheckResults, ThrowOutcome, Trouble

_TITLES: dict[Flaw | Trouble, str] = {
    Flaw.DARK: "Too dark",
    Flaw.BLURRED: "Blurred",
    Flaw.BURNT: "Glare",
    Flaw.SMALL_DICE: "Dice too small",
    Flaw.TIGHT: "Too little room",
    Flaw.HIDDEN_FLOOR: "Dice out of sight",
    Flaw.OUT_OF_VIEW: "Aimed off the area",
    Trouble.LEANING: "Leaning dice",
    Trouble.UNKNOWN_FACE: "An unknown face",
    Trouble.HARD_TO_READ: "Hard to read",
}
_CURES = {
    Trouble.LEANING: "Use a wider basket with a flat floor, or play on the lawn.",
    Trouble.UNKNOWN_FACE: "Set the camera up again, and turn that face up in its throw.",
    Trouble.HARD_TO_READ: "Shade the whole area evenly, and clear it of leaves and toys.",
}
_LAWN_CURES: dict[Flaw | Trouble, str] = {
    Trouble.LEANING: "Move to shorter, flatter grass, or lay a mat on it.",
    Flaw.HIDDEN_FLOOR: "Dice land at the picture's edge. Move the camera higher.",
}


@dataclass(frozen=True)
class Figure:
    heading: str
    value: str
    note: str


@dataclass(frozen=True)
class Finding:
    """Something that is wrong, and its cure."""

    title: str
    cure: str


def _accuracy(results: LawnCheckResults) -> Figure:
    if not results.throws:
        return Figure("Read right", "\u2013", "no throws")
    others = {"asked": ThrowOutcome.ASKED, "missed": ThrowOutcome.MISSED, "wrong": ThrowOutcome.WRONG}
    counts = [
        f"{results.count(verdict)} {word}" for word, verdict in others.items() if results.count(verdict)
    ]
    value = f"{results.count(ThrowOutcome.RIGHT)} of {len(results.throws)}"
    return Figure("Read right", value, ", ".join(counts) or "with no questions")


def figures(results: LawnCheckResults) -> tuple[Figure, ...]:
    delay, heat = Figure("Delay", "\u2013", "no throws seen"), Figure("Temperature", "\u2013", "no sensor")
    if results.usual_delay_s is not None:
        delay = Figure("Delay", f"{results.usual_delay_s:.1f} s", f"slowest {max(results.delays_s):.1f} s")
    if results.hottest_c is not None:
        heat = Figure("Temperature", f"{results.hottest_c:.0f} \u00b0C", "at its hottest")
    return _accuracy(results), delay, heat


def _cure(trouble: Flaw | Trouble, place: Place) -> str:
    if place is Place.LAWN and trouble in _LAWN_CURES:
        return _LAWN_CURES[trouble]
    return trouble.words(place) if isinstance(trouble, Flaw) else _CURES[trouble]


def _of_the_throws(results: LawnCheckResults, place: Place) -> Iterator[Finding]:
    def among(count: int) -> str:
        return (
            f"in {count} of {len(results.throws)} throws" if len(results.throws) > 1 else "in the one throw"
        )

    if wrong := results.count(ThrowOutcome.WRONG):
        cure = "Watch the dice on the screen as you play. Save the throws, and report it."
        yield Finding(f"Misread {among(wrong)}", cure)
    if missed := results.count(ThrowOutcome.MISSED):
        cure = "Set the camera up again, so that the line holds all the dice."
        yield Finding(f"Dice missed {among(missed)}", cure)
    for trouble, count in results.troubles:
        yield Finding(f"{_TITLES.get(trouble, 'A poor picture')} {among(count)}", _cure(trouble, place))
    if results.sees_ghosts:
        yield Finding("Something looks like a die", "Clear the area, then set the camera up again.")
    if (results.usual_delay_s or 0) > SLOW_S:
        yield Finding("Slow to read", "Step back after a throw. Steady the stand, and avoid moving shade.")


def _of_the_machine(results: LawnCheckResults) -> Iterator[Finding]:
    for fault in results.machine_faults:
        title, _, cure = fault.partition(". ")
        yield Finding(title, cure)
    if not results.machine_faults and (results.hottest_c or 0) >= WARM_C:
        yield Finding("The Pi is getting hot", "It slows down at 80 \u00b0C. Give it shade and a fan.")
    if results.wrong_corners:
        yield Finding(
            "Taps land in the wrong place", "Turn the screen only with Rotation, in the host's menu."
        )
    if results.dead_corners:
        yield Finding(
            "A corner does not feel taps", "Dry the glass, and see that the case does not press on it."
        )
    if results.was_heard is False:
        yield Finding("No sound", "Plug in a speaker, and turn it up. The game works without one.")


def findings(
    results: LawnCheckResults, place: Place, *, has_camera: bool, needs_set_up: bool
) -> list[Finding]:
    """The worst come first."""
    camera = [Finding("The camera failed", fault) for fault in results.camera_faults]
    if not has_camera:
        camera = [Finding("There is no camera", "Rolls are entered by touch.")]
    elif needs_set_up:
        camera.append(Finding("The camera is not set up", "Choose Set the camera up, in the host's menu."))
    return [*camera, *_of_the_throws(results, place), *_of_the_machine(results)]


def report(results: LawnCheckResults, found: list[Finding]) -> str:
    """As it is saved beside the throws."""
    lines = [f"{figure.heading}: {figure.value} ({figure.note})" for figure in figures(results)]
    return "".join(f"{line}\n" for line in (*lines, *(f"{each.title}. {each.cure}" for each in found)))
