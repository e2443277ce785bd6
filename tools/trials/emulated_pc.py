"""The machine of appliance.sh: types at its shell, taps its panel, plugs things in and pulls the plug."""

import json
import socket
import subprocess
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

_PATIENCE_S = 600  # an emulated processor is slow, and may be sharing a real one
_WAIT_S = 120  # on the machine's own clock
_TAP_S, _HOLD_S = 0.15, 2.6
# One card with two screens, as a Pi 4 has: first a TV, then the panel.
_SCREENS = "-device virtio-gpu-pci,id=gpu,max_outputs=2,edid=off,xres=1024,yres=768"
_KERNEL = (
    "root=/dev/vda rw quiet mitigations=off init_on_alloc=0 cryptomgr.notests net.ifnames=0 "
    "video=Virtual-2:800x480e console=ttyS0 systemd.journald.forward_to_console=1"
)
# The machine's clock counts 1 ns an instruction, so its watchdog does not depend on this one's load.
_PROCESSOR = "-accel tcg,tb-size=1024 -icount shift=0 -cpu Nehalem"


class Machine:
    """One boot of a PC that has no network card, two simulated radios, and a USB speaker as sound card 1."""

    def __init__(self, scratch: Path, *, has_screens: bool = True) -> None:
        self.scratch, boot = scratch, scratch / "system/boot"
        (self._shell, shell), (self._monitor, monitor) = socket.socketpair(), socket.socketpair()
        command = f"""qemu-system-x86_64 {_PROCESSOR} -m 2048 -nodefaults
            -kernel {max(boot.glob("vmlinuz-*"))} -initrd {boot}/trial.img -serial file:{scratch}/console.log
            -drive file={scratch}/disk.qcow2,if=virtio -drive file={scratch}/card.img,format=raw,if=virtio
            -drive file={scratch}/given.img,format=raw,if=virtio,readonly=on
            -display none -vga none {_SCREENS if has_screens else ""} -device qemu-xhci
            -audiodev none,id=nobody -device AC97,audiodev=nobody
            -audiodev wav,id=ear,path={scratch}/heard.wav
            -chardev socket,id=shell,fd={shell.fileno()} -serial chardev:shell
            -chardev socket,id=monitor,fd={monitor.fileno()} -mon monitor"""
        self.process = subprocess.Popen(
            [*command.split(), "-append", _KERNEL], pass_fds=(shell.fileno(), monitor.fileno())
        )
        shell.close()
        self._shell.settimeout(5 * _PATIENCE_S)
        self._lines = self._shell.makefile("r", errors="replace")
        self._read_until("READY")

    def _read_until(self, mark: str) -> tuple[str, str]:
        said = ""
        for line in self._lines:
            if mark in line:
                return said.strip(), line
            said += line
        raise SystemExit(f"the machine stopped: {said}")

    def run(self, script: str) -> str:
        """What a script prints, as root. The trial ends if it fails."""
        self._shell.sendall(f"(\nset -e\n{script}\n) </dev/null; s=$?; echo; echo ENDED=$s\n".encode())
        said, status = self._read_until("ENDED=")
        if status.strip() != "ENDED=0":
            raise SystemExit(f"{script}: {status}{said[-3000:]}")
        return said

    def wait_for(self, test: str) -> None:
        """Until a shell command succeeds."""
        self.run(f"SECONDS=0; until {test}; do [ $SECONDS -lt {_WAIT_S} ]; sleep 1; done")

    def order(self, command: str) -> None:
        """Tell qemu's monitor."""
        self._monitor.sendall(f"{command}\n".encode())
        time.sleep(2)

    def see(self, wanted: Callable[[Any], object] = bool, patience_s: float = _PATIENCE_S) -> Any:
        """What the kiosk shows, once it is as wanted and has kept still for two new looks."""
        deadline = time.monotonic() + patience_s
        looks: list[Any] = []
        while time.monotonic() < deadline:
            text = self.run("read -r line 2>/dev/null </run/yardzee/sight.json || true; echo -E $line")
            sight = json.loads(text) if text else None
            if sight and (not looks or sight["look"] != looks[-1]["look"]):
                looks.append(sight)
                if len(looks) > 2 and sight["places"] == looks[-2]["places"] and wanted(sight):
                    return sight
            time.sleep(1 if sight else 3)
        raise SystemExit(f"the screen stays at {looks[-1:]}")

    def says(self, words: str) -> None:
        """Wait until the screen has these words."""
        self.see(lambda sight: any(words in text for text in sight["words"]), _PATIENCE_S / 3)

    def tap(self, *keys: str, seconds: float = _TAP_S) -> None:
        """Tap buttons by their keys, through the touch panel."""
        for key in keys:
            sight = self.see(lambda sight, key=key: key in sight["places"], _PATIENCE_S / 5)  # type: ignore[misc]
            across, down = sight["places"][key]
            self.run(f"echo {across} {down} {seconds} >/run/taps; sleep {seconds}")

    def hold(self, key: str) -> None:
        """Keep a finger on a button."""
        self.tap(key, seconds=_HOLD_S)

    def photograph(self, name: str, screen: int = 1) -> int:
        """Save a picture of the panel, or of the TV, and give its size in bytes."""
        picture = self.scratch / f"{name}.png"
        self.order(f"screendump {picture} -f png gpu {screen}")
        return picture.stat().st_size

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()
