"""Which touch panels there are, and whether this user can read them."""

import os
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from kiosk.language.catalogue import later
from kiosk.language.sentence import Sentence
from kiosk.system import health

NODES = Path("/dev/input")
_ABS_MT_POSITION_X = 0x35


@dataclass(frozen=True)
class TouchPanel:
    name: str
    refusal: str | None  # why its node cannot be opened


def _refusal(node: Path) -> str | None:
    """The kernel lists a panel before udev has made it readable, so it is opened as Kivy will open it."""
    try:
        os.close(os.open(node, os.O_RDONLY | os.O_NONBLOCK))
    except OSError as error:
        return (error.strerror or str(error)).lower()
    return None


def _listed() -> list[TouchPanel]:
    """The devices that report touches by slot, as both official displays do."""
    panels = []
    for event in sorted((health.SYS / "class/input").glob("event*")):
        with suppress(OSError, ValueError):
            words = (event / "device/capabilities/abs").read_text().split()
            if int("".join(word.zfill(16) for word in words), 16) >> _ABS_MT_POSITION_X & 1:
                name = (event / "device/name").read_text().strip()
                panels.append(TouchPanel(name, _refusal(NODES / event.name)))
    return panels


def usable() -> list[str]:
    """The names of the panels that can be opened now."""
    return [panel.name for panel in _listed() if not panel.refusal]


def fault() -> str | None:
    """A sentence for the host, unless a panel can be opened now."""
    refusals = [panel.refusal for panel in _listed()]
    if not refusals:
        return Sentence(
            later("No touchscreen was found. Switch off, check the display's cables, and start again.")
        )
    if all(refusals):
        words = later("The touchscreen cannot be opened ({cause}). Is this user in group input?")
        return Sentence(words, cause=refusals[0])
    return None
