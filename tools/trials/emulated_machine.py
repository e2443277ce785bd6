"""A machine under qemu: types at its shell, taps its panel, plugs things in and pulls the plug."""

import base64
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
# The machine's clock counts 1 ns an instruction, so its watchdog does not depend on this one's load.
_CLOCK = "-accel tcg,tb-size=1024 -icount shift=0"
_QUICK_KERNEL = (
    "quiet mitigations=off init_on_alloc=0 cryptomgr.notests systemd.journald.forward_to_console=1"
)
# A root shell, for the trial to type into. systemd is handed it at boot, so it is on no disk.
_SHELL_UNIT = """[Service]
ExecStart=/bin/sh -c "stty raw -echo; echo READY; exec cat | bash 2>&1"
StandardInput=tty
StandardOutput=tty
TTYPath=/dev/{port}
Environment=HOME=/root
"""


class Machine:
    """One boot, with no network card. `qemu` is its command line, and `shell_port` its second serial port."""

    def __init__(self, scratch: Path, qemu: str, kernel_line: str, shell_port: str) -> None:
        self.scratch = scratch
        (self._shell, shell), (self._monitor, monitor) = socket.socketpair(), socket.socketpair()
        command = f"""{qemu} {_CLOCK} -m 2048 -nodefaults -display none -serial file:{scratch}/console.log
            -chardev socket,id=shell,fd={shell.fileno()} -device pci-serial,chardev=shell
            -chardev socket,id=monitor,fd={monitor.fileno()} -mon monitor"""
        unit = base64.b64encode(_SHELL_UNIT.format(port=shell_port).encode()).decode()
        kernel_line += f" {_QUICK_KERNEL} systemd.wants=trial.service"
        kernel_line += f" systemd.set_credential_binary=systemd.extra-unit.trial.service:{unit}"
        self.process = subprocess.Popen(
            [*command.split(), "-append", kernel_line], pass_fds=(shell.fileno(), monitor.fileno())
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

    def photograph(self, name: str, screen: int) -> Path:
        picture = self.scratch / f"{name}.png"
        self.order(f"screendump {picture} -f png gpu {screen}")
        return picture

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()
