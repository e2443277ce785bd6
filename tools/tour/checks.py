"""What the tour does on each page."""

import re
from dataclasses import dataclass, field
from itertools import combinations
from pathlib import Path
from typing import Any

from kivy.core.window import Window
from kivy.graphics.opengl import GL_RGB, GL_UNSIGNED_BYTE, glReadPixels
from PIL import Image

from kiosk.language.catalogue import LANGUAGES, _
from kiosk.ui import automation
from kiosk.ui.common.page import Page
from kiosk.ui.navigator import Navigator
from kiosk.ui.theme import FINGER, theme

LONG_NAMES = ("Grandma Josephine", "Wolfeschlegelsteinha")  # these may be cut short where room is tight
_WORD = re.compile(r"\b[A-Za-z]{2,}\b")
_VERBATIM = re.compile(r"http\S+|yardzee-\S+|\w+…")  # an address, a folder, or a cell that is cut short
_TYPED = ("Ma", "Ben", "Jo", "size", "Sam", "Abbe", "Vi", *" ".join(LONG_NAMES).split())  # by the tour
_SMALLEST_TEXT = 11  # in units, after any shrinking


def screenshot() -> Image.Image:
    automation.lay_out()
    Window.dispatch("on_draw")
    pixels = glReadPixels(0, 0, *Window.size, GL_RGB, GL_UNSIGNED_BYTE)
    return Image.frombytes("RGB", Window.size, pixels).transpose(Image.Transpose.FLIP_TOP_BOTTOM)


def _kinds_of(page: type[Page]) -> set[type[Page]]:
    """The pages that can be opened. One that has subclasses is only a base for them."""
    subclasses = page.__subclasses__()
    return {kind for subclass in subclasses for kind in _kinds_of(subclass)} if subclasses else {page}


def _overlap(a: automation.Bounds, b: automation.Bounds) -> bool:
    return min(a[2] - b[0], b[2] - a[0], a[3] - b[1], b[3] - a[1]) > 1.5


@dataclass
class Layouts:
    """Measures targets and text, and saves a picture if it has a folder."""

    out: Path | None
    faults: list[str] = field(default_factory=list)
    seen: set[type[Page]] = field(default_factory=set)

    @property
    def summary(self) -> str:
        missed = sorted(page.__name__ for page in _kinds_of(Page) - self.seen)
        return f"Pages not visited: {', '.join(missed) or 'none'}"

    def __call__(self, name: str, ui: Navigator, pause: Any) -> None:
        self.seen.add(type(ui.front.page))
        targets = automation.targets(ui)
        places, found = {key: automation.bounds(target) for key, target in targets.items()}, []
        for key, (left, bottom, right, top) in places.items():
            found += [f"{key} is under 9 mm"] * (min(right - left, top - bottom) < (FINGER - 1) * theme.unit)
            found += [f"{key} is off screen"] * (
                min(left, bottom, Window.width - right, Window.height - top) < -1
            )
        for one, other in combinations(places, 2):
            is_nested = (
                targets[one] in targets[other].walk(restrict=True)
                or targets[other] in targets[one].walk(restrict=True)
                if _overlap(places[one], places[other])
                else True
            )
            found += [f"{one} overlaps {other}"] * (not is_nested)
        texts = [text for text in automation.texts(ui) if not any(long in text.text for long in LONG_NAMES)]
        found += [f"{text.text!r} is cut short" for text in texts if text.is_cut]
        found += [
            f"{text.text!r} is tiny" for text in texts if text.size_px < _SMALLEST_TEXT * theme.unit - 0.5
        ]
        found += ["it failed"] * (_("Something went wrong") in automation.written(ui))
        self.faults += [f"{name}: {fault}" for fault in found]
        if self.out:
            screenshot().save(self.out / f"{name}.png", compress_level=3)


@dataclass
class Bypasses(Layouts):
    """The pseudo-language has no Latin letters. This lists each word that has, and is nobody's name."""

    names: set[str] = field(default_factory=lambda: {"Yardzee", *LANGUAGES.values(), *_TYPED})

    def __call__(self, name: str, ui: Navigator, pause: Any) -> None:
        self.seen.add(type(ui.front.page))
        party, status = ui.kiosk.controller.state.party, ui.kiosk.status()
        typed = [guest.name for guest in party.guests.values()], party.waiting, status.settings.event
        self.names.update(_WORD.findall(str((typed, status.address, status.usb_files, status.guest_sheet))))
        for line in automation.written(ui):
            if words := [word for word in _WORD.findall(_VERBATIM.sub("", line)) if word not in self.names]:
                self.faults.append(f"{name}: {' '.join(words)!r} is not translated")


@dataclass
class DoubleTaps:
    """Taps every target twice, at several speeds, with its action only counted.

    The route's own taps are doubled too, with their real actions, so that the second lands on whatever has
    taken the target's place.
    """

    faults: list[str] = field(default_factory=list)
    count: int = 0

    @property
    def summary(self) -> str:
        return f"{self.count} double taps"

    def __call__(self, name: str, ui: Navigator, pause: Any) -> None:
        for key, target in automation.targets(ui).items():
            for gap_s in (0.0, 0.15, 0.4):
                done = self.twice(ui, key, gap_s, pause, for_real=False)
                wanted = 2 if target.repeats and gap_s else 1
                self.faults += [f"{name}: {key} acted {done} times, {gap_s} s apart"] * (done != wanted)

    def twice(self, ui: Navigator, key: str, gap_s: float, pause: Any, *, for_real: bool) -> int:
        """How many actions two taps on one spot set off."""
        actions, do = [], ui.do

        def counted(action: Any) -> None:
            actions.append(action)
            if for_real:
                do(action)

        ui.do = counted  # type: ignore[method-assign]
        place = automation.middle(automation.targets(ui)[key])
        automation.tap(ui, key)
        pause(gap_s)
        automation.touch(place)
        del ui.do
        self.count += 1
        return len(actions)
