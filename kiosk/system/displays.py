"""Which screens are plugged in, and which of them is the kiosk's."""

import re
from contextlib import suppress
from dataclasses import dataclass

from kiosk.system import health

PANELS = ("DSI", "DPI")  # the sockets of screens that are built in; a TV is never on one
_CONNECTOR = re.compile(r"card(\d+)-(.+)-(\d+)")


@dataclass(frozen=True)
class Display:
    """A connected screen, such as DSI-1 on card 2."""

    card: int
    kind: str
    number: str
    place: int  # among the connected screens of its card, which is how SDL counts them

    @property
    def name(self) -> str:
        return f"{self.kind}-{self.number}"


def connected() -> list[Display]:
    """Every screen, in the order of cards and of their sockets."""
    found = []
    for folder in (health.SYS / "class/drm").glob("card*-*"):
        with suppress(OSError, ValueError):
            parts = _CONNECTOR.fullmatch(folder.name)
            if parts and (folder / "status").read_text().strip() == "connected":
                # An older kernel gives no id. A Pi 4 then has HDMI before the panel.
                has_id = (id_file := folder / "connector_id").exists()
                order = int(id_file.read_text()) if has_id else int(parts[2] in PANELS)
                found.append((int(parts[1]), order, parts[2], parts[3]))
    found.sort()
    return [
        Display(card, kind, number, sum(earlier[0] == card for earlier in found[:at]))
        for at, (card, _, kind, number) in enumerate(found)
    ]


def panel() -> Display | None:
    """The built-in screen, which keeps the kiosk when a TV is plugged in too."""
    return next((screen for screen in connected() if screen.kind in PANELS), None)
