"""How the host's side of the kiosk stands, as the views need it."""

import os
from dataclasses import dataclass, field
from pathlib import Path

from kiosk.admin.configuration import Configuration
from kiosk.admin.settings import Settings
from kiosk.demo.simulation_factory import is_on_the_lawn


@dataclass(frozen=True)
class KioskStatus:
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
    def of(
        cls, config: Configuration, table_share: float | None = None, picture: Path | None = None
    ) -> "KioskStatus":
        is_marked_as_a_lawn = config.calibration is not None and config.calibration.place == "lawn"
        return cls(
            config.settings,
            tuple(config.warnings),
            bool(config.faults) or not config.is_saving,
            config.address,
            config.address_fault,
            config.machine.wifi,
            bool(os.environ.get("YARDZEE_POWEROFF")),
            config.options.is_demo,
            is_on_the_lawn(config.options.seed) if config.options.is_demo else is_marked_as_a_lawn,
            config.options.is_camera and config.calibration is None,
            table_share,
            str(picture) if picture and picture.is_file() else "",
        )
