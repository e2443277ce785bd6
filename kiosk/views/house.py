"""How the host's side of the kiosk stands, as the views need it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from kiosk.control.desk import Desk
from kiosk.demo.stage import is_on_the_lawn
from kiosk.storage.settings import Settings


@dataclass(frozen=True)
class House:
    settings: Settings = field(default_factory=Settings)
    warnings: tuple[str, ...] = ()
    needs_the_host: bool = False  # something is wrong that a guest cannot play round
    address: str | None = None  # of the scoreboard, while it is served
    address_fault: str | None = None
    wifi: tuple[str, str] | None = None  # the name and password of the kiosk's own hotspot
    can_power_off: bool = False
    is_demo: bool = False
    is_lawn: bool = False
    needs_set_up: bool = False
    table_share: float | None = None  # while the advice table is being built
    picture: str = ""  # the file of the event's, if it has one

    @classmethod
    def of(cls, desk: Desk, table_share: float | None = None, picture: Path | None = None) -> "House":
        is_marked_as_a_lawn = desk.calibration is not None and desk.calibration.place == "lawn"
        return cls(
            desk.settings,
            tuple(desk.warnings),
            bool(desk.faults) or not desk.is_saving,
            desk.address,
            desk.address_fault,
            desk.machine.wifi,
            bool(os.environ.get("YARDZEE_POWEROFF")),
            desk.options.is_demo,
            is_on_the_lawn(desk.options.seed) if desk.options.is_demo else is_marked_as_a_lawn,
            desk.options.is_camera and desk.calibration is None,
            table_share,
            str(picture) if picture and picture.is_file() else "",
        )
