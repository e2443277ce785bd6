"""The steps of card.sh."""

import json
import os
import re
import shutil
import signal
import subprocess
import sys
import time
from collections.abc import Callable
from pathlib import Path

import numpy as np

from tools.trials.checks import check, output_of
from tools.trials.emulated_machine import Machine
from vision.pictures import load_picture

_GUEST = Path(__file__).with_name("guest")
_MASKED = ("userconfig", "systemd-firstboot", "getty@tty1", "mosquitto")
_MOST_UNLIKE = 6.0  # grey levels, on average, between two pictures of one page
_SECRETS = {
    "machine id": "cat /etc/machine-id",
    "SSH key": "cut -d ' ' -f 2 /etc/ssh/ssh_host_ed25519_key.pub",
    "hotspot password": 'grep -oP \'"hotspot_password": "\\K[^"]+\' /etc/yardzee/machine.json',
}


class Card:
    """The files in an image, read without mounting it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.table = json.loads(output_of("sfdisk", "--json", path))["partitiontable"]
        boot, root = (part["start"] * self.table["sectorsize"] for part in self.table["partitions"])
        self.bootfs, self.rootfs = f"{path}@@{boot}", f"{path}?offset={root}"

    def ask(self, request: str) -> str:
        return output_of("debugfs", "-R", request, self.rootfs)

    def names_in(self, folder: str) -> set[str]:
        return {line.split("/")[5] for line in self.ask(f"ls -p {folder}").split()} - {"", ".", ".."}

    @property
    def kernel_line(self) -> str:
        return output_of("mtype", "-i", self.bootfs, "::cmdline.txt").strip()


def _left_behind(out: Path) -> list[str]:
    mounts = [line for line in Path("/proc/mounts").read_text().splitlines() if str(out) in line]
    loops = [line for line in output_of("losetup", "--list").splitlines() if "rootfs.img" in line]
    return mounts + loops


def _image_script(scratch: Path, package: Path) -> list[str]:
    shutil.rmtree(scratch / "out", ignore_errors=True)
    return ["tools/image.sh", *map(str, (scratch / "stock.img.xz", package, scratch / "out"))]


def interrupt(scratch: Path, package: Path) -> None:
    """The script is ended while apt is at work, kindly and then not."""
    for ending in (signal.SIGTERM, signal.SIGKILL):
        with subprocess.Popen(_image_script(scratch, package), stderr=subprocess.PIPE, text=True) as script:
            assert script.stderr
            is_at_work = any(line.startswith("Get:") for line in script.stderr)
            check("it has a loop device while apt works", is_at_work and _left_behind(scratch / "out"))
            script.send_signal(ending)
            script.wait()
        time.sleep(5)  # the kernel frees a namespace in its own time
        left = _left_behind(scratch / "out")
        if ending is signal.SIGTERM:
            left += os.listdir(scratch / "out")
        check(f"{ending.name} leaves no mount or loop device", not left, left)


def build(scratch: Path, package: Path) -> None:
    with (scratch / "image.log").open("w") as log:
        status = subprocess.run(_image_script(scratch, package), stdout=log, stderr=log).returncode
    check("image.sh makes a card", status == 0, f"see {log.name}")
    check("it leaves no mount or loop device", not (left := _left_behind(scratch / "out")), left)
    (image,) = (scratch / "out").glob("*.img.xz")
    with (scratch / "card.img").open("wb") as file:
        subprocess.run(["xz", "--decompress", "--stdout", image], stdout=file, check=True)


def _check_manifest(scratch: Path, card: Card) -> None:
    (manifest,) = (scratch / "out").glob("*.rpi-imager-manifest")
    (image,) = (scratch / "out").glob("*.img.xz")
    (entry,) = json.loads(manifest.read_text())["os_list"]
    facts = {
        "url": image.as_uri(),
        "icon": (scratch / "out/yardzee.png").as_uri(),
        "image_download_size": image.stat().st_size,
        "extract_size": card.path.stat().st_size,
        "extract_sha256": output_of("sha256sum", card.path).split()[0],
    }
    check("the manifest describes the image", facts.items() <= entry.items(), entry)


def inspect(scratch: Path, _: Path) -> None:
    card = Card(scratch / "card.img")
    _check_manifest(scratch, card)
    checked = subprocess.run(["e2fsck", "-fn", card.rootfs], capture_output=True, text=True)
    check("the root partition is sound", checked.returncode == 0, checked.stdout)
    for unit in _MASKED:
        check(f"{unit} is masked", '"/dev/null"' in card.ask(f"stat /etc/systemd/system/{unit}.service"))
    words = set(card.kernel_line.split())
    wanted = {"resize", "consoleblank=0", f"root=PARTUUID={card.table['id'].removeprefix('0x')}-02"}
    check("cmdline.txt keeps resize, and finds the root partition", wanted <= words, words)
    check("the machine id is unset", card.ask("cat /etc/machine-id").strip() == "uninitialized")
    made = card.names_in("/var/lib/yardzee") | (card.names_in("/etc/yardzee") & {"machine.json"})
    made |= {name for name in card.names_in("/etc/ssh") if name.startswith("ssh_host")}
    made |= set(output_of("mdir", "-b", "-i", card.bootfs).split()) - {"::/cmdline.txt"}
    check("no secret has been made", not made, made)
    passwords = {line.split(":")[1] for line in card.ask("cat /etc/shadow").split()}
    check("nobody has a password", passwords <= {"!", "*", "!*"}, passwords)
    installed = re.findall(
        r"Package: (libcamera0.*)\nStatus: install ok", card.ask("cat /var/lib/dpkg/status")
    )
    check("apt has replaced the card's libcamera", installed == ["libcamera0.6"], installed)
    is_as_it_was = (
        card.ask("cat /etc/resolv.conf") == (scratch / "stock/etc/resolv.conf").read_text()
        and "update_initramfs=yes" in card.ask("cat /etc/initramfs-tools/update-initramfs.conf")
        and "policy-rc.d" not in card.names_in("/usr/sbin")
    )
    check("nothing of the building machine is left in it", is_as_it_was)


def _switch_on(scratch: Path) -> Machine:
    """A newly flashed card, in a machine with a Pi 4's core, a screen, and no keyboard."""
    card, disk, boot = Card(scratch / "card.img"), scratch / "flashed.qcow2", scratch / "stock/boot"
    output_of("qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", card.path, disk)
    qemu = f"""qemu-system-aarch64 -M virt -cpu cortex-a72 -drive file={disk},if=virtio -device virtio-rng-pci
        -kernel {max(boot.glob("vmlinuz-*"))} -initrd {max(boot.glob("initrd.img-*"))}
        -device virtio-gpu-pci,id=gpu,edid=off,xres=800,yres=480"""
    return Machine(scratch, qemu, f"{card.kernel_line} console=ttyAMA0", "ttyS0")


def _plug_in_a_touch_panel(machine: Machine) -> None:
    """qemu has none that reports by slot, and without one the kiosk starts with a warning."""
    panel = (_GUEST / "panel.py").read_text()
    machine.run(f"cat >/run/panel.py <<'END'\n{panel}END\nmodprobe uinput; systemd-run python3 /run/panel.py")


def _unlikeness(machine: Machine, name: str, wanted: Path) -> float:
    shown = load_picture(machine.photograph(name, 0)).astype(float)
    return float(np.abs(shown - load_picture(wanted)).mean())


def _first_boot(scratch: Path, name: str) -> dict[str, str]:
    first_screen = scratch / "first-screen.png"
    output_of(sys.executable, Path(__file__).with_name("first_screen.py"), first_screen)
    machine = _switch_on(scratch)
    try:
        _plug_in_a_touch_panel(machine)
        machine.wait_for("systemctl is-active --quiet yardzee")
        machine.run("sleep 5")
        unlike = _unlikeness(machine, name, first_screen)
        check(f"{name} shows the first screen, with no network or keyboard", unlike < _MOST_UNLIKE, unlike)
        state = machine.run("systemctl is-system-running --wait || systemctl --failed; ls /var/lib/resized")
        check(
            "its first boot has run, and no unit has failed",
            state.split() == ["running", "/var/lib/resized"],
            state,
        )
        check("the kiosk started once", machine.run("systemctl show -P NRestarts yardzee") == "0")
        check("no broker listens", not machine.run("ss -Hltn sport = 1883"))
        readable = machine.run("find /etc/yardzee/machine.json -perm /o=r")
        secrets = {what: machine.run(command) for what, command in _SECRETS.items()}
        on_card = secrets["hotspot password"] in machine.run("cat /boot/firmware/yardzee*.txt")
        check(
            "the hotspot's password is neither on the card nor for every user", not on_card and not readable
        )
        is_harmless = machine.run("cancel-rename pi 2>/dev/null; systemctl is-active yardzee") == "active"
        check("the last step of adding a user neither fails nor stops the kiosk", is_harmless)
        page = machine.run((_GUEST / "neighbour.sh").read_text())
        check("yardzee.local asks a neighbour for the event's code", 'id="code"' in page, page)
        return secrets
    finally:
        machine.cut_power()


def boot(scratch: Path, _: Path) -> None:
    first, second = _first_boot(scratch, "card-1"), _first_boot(scratch, "card-2")
    for what in _SECRETS:
        check(f"each card has its own {what}", first[what] and first[what] != second[what], (first, second))


STAGES: tuple[Callable[[Path, Path], None], ...] = (interrupt, build, inspect, boot)


def main() -> None:
    names = [stage.__name__ for stage in STAGES]
    for stage in STAGES[names.index(sys.argv[3]) if sys.argv[3:] else 0 :]:
        print(time.strftime("%H:%M:%S"), "==", stage.__name__, flush=True)
        stage(Path(sys.argv[1]), Path(sys.argv[2]))
    print(time.strftime("%H:%M:%S"), "Every step passed.")


if __name__ == "__main__":
    main()
