"""How the host's side of the kiosk stands, as one frozen value for the pages."""

from dataclasses import dataclass, field

from kiosk.admin.hotspot_and_speakers import MachineStatus
from kiosk.admin.settings import Settings
from kiosk.admin.usb_search import UsbFile
from kiosk.cluster.status import ClusterStatus
from kiosk.game.history import History
from kiosk.party.guest_sheet import GuestSheet


@dataclass(frozen=True)
class KioskStatus:
    settings: Settings = field(default_factory=Settings)
    warnings: tuple[str, ...] = ()
    needs_the_host: bool = False  # something is wrong that a guest cannot play round
    machine: MachineStatus = field(default_factory=MachineStatus)
    address: str | None = None  # of the scoreboard, while it is served
    address_fault: str | None = None
    event_key: str = ""
    pairing_code: str = ""  # while one is on offer
    paired_phones: int = 0
    wifi: tuple[str, str] | None = None  # the name and password that guests need
    can_power_off: bool = False
    is_demo: bool = False
    is_lawn: bool = False
    needs_set_up: bool = False
    kit_size: int | None = None  # how many dice the host has; None with no calibration
    event_picture: str = ""  # its file, if the event has one
    has_backups: bool = False  # which removing any name deletes
    earlier_events: dict[str, int] = field(default_factory=dict)  # with how many games each has
    cluster: ClusterStatus = field(default_factory=ClusterStatus)
    # What the host's commands last fetched or wrote.
    loaded_game: History | None = None
    usb_files: tuple[UsbFile, ...] | None = None  # None if there was no stick
    guest_sheet: GuestSheet | None = None
    exported_as: str = ""

    def link_to(self, path: str = "") -> str:
        """The address of something on the scoreboard, with the key that lets a phone in."""
        return f"{self.address}{path}?key={self.event_key}"
