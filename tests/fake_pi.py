"""A Pi's files and commands, as far as Yardzee meets them."""

import json
import os
import sys
from itertools import pairwise
from pathlib import Path

from kiosk.system import health, sound_cards

CARDS = {  # as /proc/asound/cards has them, and whether they can play
    "vc4hdmi0": ("vc4-hdmi - vc4-hdmi-0", True),
    "vc4hdmi1": ("vc4-hdmi - vc4-hdmi-1", True),
    "Headphones": ("bcm2835_headpho - bcm2835 Headphones", True),
    "UACDemoV10": ("USB-Audio - UACDemoV1.0", True),
    "C920": ("USB-Audio - HD Pro Webcam C920", False),
}
NMCLI = f'exec {sys.executable} -IS {Path(__file__).parent}/support/fake_nmcli.py "$(dirname "$0")" "$@"'
# It rewrites cmdline.txt, on FAT, and does not sync.
RASPI_CONFIG = """
case $2 in
get_wifi_country) cat "$(dirname "$0")/country" ;;
do_wifi_country) grep -q "^$3" /usr/share/zoneinfo/iso3166.tab && echo "$3" >"$(dirname "$0")/country" &&
    touch "$(dirname "$0")/unflushed" ;;
esac
"""


class FakePi:
    """It starts with no screen, no sound card and no command of its own."""

    def __init__(self, folder, monkeypatch):
        self.folder, self.bin = folder, folder / "bin"
        self.bin.mkdir()
        monkeypatch.setattr(health, "SYS", folder / "sys")
        monkeypatch.setattr(sound_cards, "ASOUND", folder / "asound")
        monkeypatch.setenv("PATH", f"{self.bin}:{os.environ['PATH']}")
        for name in ("XDG_RUNTIME_DIR", "PULSE_SERVER"):
            monkeypatch.delenv(name, raising=False)

    def command(self, name, script=""):
        """Add a command, whose calls are kept."""
        file = self.bin / name
        file.write_text(f'#!/bin/sh\necho "$*" >>"$0.calls"\n{script}\n')
        file.chmod(0o755)

    def calls(self, name):
        file = self.bin / f"{name}.calls"
        return file.read_text().splitlines() if file.exists() else []

    def plug_cards(self, *ids):
        """These sound cards, numbered in this order."""
        lines = []
        for old in sound_cards.ASOUND.glob("card*/pcm*"):
            old.rmdir()
        for number, card_id in enumerate(ids):
            about, plays = CARDS[card_id]
            lines += [
                f"{number:2} [{card_id:15}]: {about}",
                f"{'':22}{about} at usb-xhci-hcd.0-1, full speed",
            ]
            (sound_cards.ASOUND / f"card{number}/pcm0{'p' if plays else 'c'}").mkdir(parents=True)
        sound_cards.ASOUND.mkdir(exist_ok=True)
        (sound_cards.ASOUND / "cards").write_text("\n".join(lines or ["--- no soundcards ---"]) + "\n")

    def plug_screen(self, connector, connector_id=None, status="connected"):
        folder = health.SYS / "class/drm" / connector
        folder.mkdir(parents=True, exist_ok=True)
        (folder / "status").write_text(f"{status}\n")
        if connector_id:
            (folder / "connector_id").write_text(f"{connector_id}\n")

    def add_wifi(self, country=""):
        self.command("nmcli", NMCLI)
        self.command("raspi-config", RASPI_CONFIG)
        self.command("sync", 'rm -f "$(dirname "$0")/unflushed"')
        (self.bin / "country").write_text(country)

    def _kept(self, name, usual):
        return json.loads((self.bin / name).read_text()) if (self.bin / name).exists() else usual

    def add_network(self, name, security="WPA2", password="", signal=70, *, hidden=False, failure=""):
        """Put it in reach. `security` is as nmcli lists it, and `failure` is its reason for not joining."""
        ssid = (name if isinstance(name, bytes) else name.encode()).hex()
        network = {"ssid": ssid, "security": security, "password": password, "signal": signal}
        air = [*self._kept("air.json", []), network | {"hidden": hidden, "failure": failure}]
        (self.bin / "air.json").write_text(json.dumps(air))

    def profiles(self):
        """Those for other people's networks, by UUID."""
        return self._kept("saved.json", {})

    def joined(self):
        """The name of the network that it is on."""
        file = self.bin / "joined"
        return bytes.fromhex(self.profiles()[file.read_text()]["ssid"]) if file.exists() else None

    def hotspot(self, which="up"):
        """What NetworkManager was told of the hotspot that is up, or of the `profile` for the next boot."""
        words = (self.bin / which).read_text().splitlines() if (self.bin / which).exists() else []
        return {name: value for name, value in pairwise(words) if "." in name}
