"""The half of appliance.sh that drives the machine: types at its shell and taps its touch panel."""

import json
import os
import socket
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

_EXPORT = "yardzee export --format json"
_READY = "until systemctl is-active --quiet yardzee; do sleep 1; done"
# A panel that reports by slot, as the official displays do. It reads "x y" lines, in pixels.
_PANEL = r"""
import fcntl, os, struct, time
panel = os.open("/dev/uinput", os.O_WRONLY)
axes = {0: 1279, 1: 719, 0x2F: 4, 0x35: 1279, 0x36: 719, 0x39: 65535}
for request, codes in ((0x40045564, (1, 3)), (0x40045565, (0x14A,)), (0x40045567, axes), (0x4004556E, (1,))):
    for code in codes:
        fcntl.ioctl(panel, request, code)
most = [axes.get(axis, 0) for axis in range(64)]
os.write(panel, struct.pack("80s4HI256i", b"Trial panel", 0x18, 1, 1, 1, 0, *most, *[0] * 192))
fcntl.ioctl(panel, 0x5501)
os.mkfifo("/run/taps")
for number, line in enumerate(open("/run/taps", "r+b", 0), 1):
    x, y = map(int, line.split())
    down = (3, 0x2F, 0), (3, 0x39, number), (3, 0x35, x), (3, 0x36, y), (1, 0x14A, 1), (0, 0, 0)
    for events in (down, ((3, 0x39, -1), (1, 0x14A, 0), (0, 0, 0))):
        os.write(panel, b"".join(struct.pack("llHHi", 0, 0, *event) for event in events))
        time.sleep(0.3)
"""
_PANEL_UNIT = """[Unit]
Before=yardzee.service
[Service]
ExecStartPre=/sbin/modprobe uinput
ExecStart=/usr/bin/python3 /root/panel.py
[Install]
WantedBy=multi-user.target"""
# Where things are at 1280x720.
_WELCOME = (404, 600), (640, 600), (954, 600)
_NEW_GAME, _ADD, _KEY_A, _DONE, _START = (960, 81), (422, 148), (71, 462), (1114, 666), (1058, 658)
_ENTER, _SIX, _FIVE, _CHANCE, _FIRST_DIE = (941, 323), (1168, 493), (957, 493), (1182, 566), (118, 184)
_SIXES, _ANYWHERE = (1001, 435), (640, 40)


class Machine:
    def __init__(self, scratch: Path) -> None:
        self._scratch, system = scratch, scratch / "appliance"
        (self._shell, shell), (self._monitor, monitor) = socket.socketpair(), socket.socketpair()
        command = f"""qemu-system-x86_64 -accel tcg -cpu Nehalem -m 2048
            -kernel {system}/vmlinuz -initrd {system}/initrd.img -nic user,model=virtio
            -drive file={scratch}/disk,format=raw,if=virtio -serial file:{scratch}/console.log
            -display none -vga none -device bochs-display,xres=1280,yres=720
            -chardev socket,id=shell,fd={shell.fileno()} -serial chardev:shell
            -chardev socket,id=monitor,fd={monitor.fileno()} -mon monitor"""
        kernel = ["-append", "root=/dev/vda rw console=ttyS0"]
        self.process = subprocess.Popen(command.split() + kernel, pass_fds=(shell.fileno(), monitor.fileno()))
        shell.close()
        self._shell.settimeout(3600)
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
        self._shell.sendall(f"(\n{script}\n) </dev/null; s=$?; echo; echo STATUS=$s\n".encode())
        said, status = self._read_until("STATUS=")
        if status.strip() != "STATUS=0":
            raise SystemExit(f"{script}: {status}{said[-3000:]}")
        return said

    def tap(self, *places: tuple[int, int]) -> None:
        for x, y in places:
            self.run(f"echo {x} {y} >/run/taps; sleep 1.5")

    def photograph(self, name: str) -> None:
        time.sleep(15)  # an emulated processor takes seconds over each frame
        picture = self._scratch / f"{name}.png"
        self._monitor.sendall(f"screendump {picture} -f png\n".encode())
        time.sleep(2)
        _check(f"the screen is not blank in {picture.name}", picture.stat().st_size > 20_000)

    def card(self) -> Any:
        return json.loads(self.run(_EXPORT))["players"][0]["card"]

    def cut_power(self) -> None:
        self.process.kill()
        self.process.wait()


def _check(name: str, passed: bool, seen: object = "") -> None:
    print(f"{'ok  ' if passed else 'FAIL'} {name} {seen}", flush=True)
    if not passed:
        raise SystemExit(1)


def _install(machine: Machine) -> None:
    machine.run(f"cat >/root/panel.py <<'END'\n{_PANEL}\nEND")
    machine.run(
        f"cat >/etc/systemd/system/panel.service <<'END'\n{_PANEL_UNIT}\nEND\nsystemctl enable --now panel"
    )
    machine.run("/usr/lib/systemd/systemd-networkd-wait-online")
    _check(
        "installed",
        "is installed"
        in machine.run("/root/yardzee/systemd/install.sh 2>&1 | tail -n 20; exit ${PIPESTATUS[0]}"),
    )


def _play(machine: Machine) -> None:
    machine.run(_READY)
    _check(
        "up at boot, as",
        (user := machine.run("stat -c %U /proc/$(systemctl show -P MainPID yardzee)")) == "yardzee",
        user,
    )
    machine.photograph("boot")
    machine.tap(*_WELCOME, _NEW_GAME, _ADD, _KEY_A, _DONE, _START)
    machine.tap(_ENTER, *[_SIX] * 5, _ANYWHERE, _CHANCE)
    machine.tap(_ENTER, _FIVE, *[_SIX] * 4, _FIRST_DIE)
    machine.photograph("before-the-cut")
    _check("one event a tap", json.loads(machine.run(_EXPORT))["players"][0]["name"] == "A")


def _recover(machine: Machine) -> None:
    machine.run(_READY)
    machine.photograph("after-the-cut")
    _check("the game survived", machine.card() == {"chance": 30}, machine.card())
    machine.run("/root/yardzee/systemd/install.sh >/tmp/log 2>&1 || { tail /tmp/log; false; }; sleep 5")
    machine.run(_READY)
    _check("installed again", machine.run("readlink /opt/yardzee/current") == "/opt/yardzee/b")
    machine.tap(_SIXES)
    machine.photograph("after-the-upgrade")
    _check("and the game goes on", (card := machine.card()) == {"sixes": 24, "chance": 30}, card)
    machine.run(
        "kill -STOP $(systemctl show -P MainPID yardzee); until [ $(systemctl show -P NRestarts yardzee) "
        f"!= 0 ]; do sleep 2; done; {_READY}"
    )
    _check(
        "the watchdog restarted a frozen kiosk", "Watchdog timeout" in machine.run("journalctl -b -u yardzee")
    )
    print(machine.run("systemctl stop yardzee; yardzee doctor; systemctl start yardzee"))
    machine.run("runuser -u yardzee -- touch /run/yardzee/poweroff")
    _check("Shut down switches off", machine.process.wait(300) == 0)


def _uninstall(machine: Machine) -> None:
    machine.run("/root/yardzee/systemd/install.sh --uninstall")
    _check(
        "uninstalled, games kept",
        not machine.run("test ! -e /opt/yardzee -a -s /var/lib/yardzee/games.sqlite"),
    )


def main() -> None:
    stages: tuple[Callable[[Machine], None], ...] = (_install, _play, _recover, _uninstall)
    for stage in stages[int(os.environ.get("FROM_STAGE", 0)) :]:
        machine = Machine(Path(sys.argv[1]))
        try:
            stage(machine)
        finally:
            machine.cut_power()


if __name__ == "__main__":
    main()
