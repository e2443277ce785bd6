"""Where an installed kiosk keeps things."""

from dataclasses import dataclass
from pathlib import Path

from kiosk.system.privileged import package_file


@dataclass(frozen=True)
class Places:
    boot: Path = Path("/boot/firmware")
    etc: Path = Path("/etc/yardzee")
    data: Path = Path("/var/lib/yardzee")
    run: Path = Path("/run/yardzee")  # where the kiosk leaves its requests
    trial_profiles: Path = Path("/run/NetworkManager/system-connections")  # which no restart outlives
    from_stick: Path = Path("/var/cache/yardzee-upgrade")
    upgrade_note: Path = package_file.UPGRADE_NOTE

    @property
    def state(self) -> Path:
        return self.etc / "machine.json"

    @property
    def request(self) -> Path:
        return self.run / "hotspot-request"
