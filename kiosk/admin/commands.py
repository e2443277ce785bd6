"""What the host can ask of the kiosk, apart from games and the party, which are the controller's."""

from dataclasses import dataclass, field
from enum import Enum, auto
from pathlib import Path

from kiosk.admin.stick_upgrade import UpgradeOffer
from kiosk.system.privileged.wifi_networks import Network


class HostTap(Enum):
    """The commands that need no details."""

    START_NEXT_EVENT = auto()
    START_NEXT_EVENT_WITH_GUESTS = auto()
    OFFER_PAIRING = auto()
    WITHDRAW_PAIRING = auto()
    UNPAIR_PHONES = auto()
    TRY_SOUND = auto()
    SHUT_DOWN = auto()


@dataclass(frozen=True)
class ChangeSetting:
    name: str
    value: object


@dataclass(frozen=True)
class CheckPin:
    """Is refused unless `pin` is the host's PIN."""

    pin: str


@dataclass(frozen=True)
class SwitchHotspot:
    """`country` is as the host typed it, or None to keep the one that is set."""

    is_on: bool
    country: str | None = None


@dataclass(frozen=True)
class LookForWifi:
    """Puts the networks in reach into the machine's status. `country` is as in `SwitchHotspot`."""

    country: str | None = None


@dataclass(frozen=True)
class JoinWifi:
    network: Network
    password: str = field(repr=False)


@dataclass(frozen=True)
class ForgetWifi:
    uuid: str


@dataclass(frozen=True)
class OfferUpgrade:
    """Puts the package's version into the machine's status, or is refused with the reason."""

    file: Path


@dataclass(frozen=True)
class InstallUpgrade:
    offer: UpgradeOffer


@dataclass(frozen=True)
class LoadGame:
    """Reads a stored game into the status, as `loaded_game`."""

    number: int


@dataclass(frozen=True)
class ListUsbFiles:
    """Puts the files that have one of these endings into the status, as `usb_files`."""

    endings: tuple[str, ...]


@dataclass(frozen=True)
class ReadGuestFile:
    """Puts its table into the status, as `guest_sheet`. Nobody is added."""

    file: Path
    sheet: int = 0  # of a workbook's lists


@dataclass(frozen=True)
class ImportEventPicture:
    file: Path


@dataclass(frozen=True)
class RenameEvent:
    name: str


@dataclass(frozen=True)
class ReopenEvent:
    event: str


@dataclass(frozen=True)
class EraseEvent:
    event: str


@dataclass(frozen=True)
class ExportEvent:
    """Writes its results to a USB stick. The status then has the files' name, as `exported_as`."""

    event: str


HostCommand = (
    HostTap | ChangeSetting | CheckPin | SwitchHotspot | LoadGame | ListUsbFiles | ReadGuestFile
    | ImportEventPicture | RenameEvent | ReopenEvent | EraseEvent | ExportEvent
    | LookForWifi | JoinWifi | ForgetWifi | OfferUpgrade | InstallUpgrade
)  # fmt: skip
