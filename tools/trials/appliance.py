"""The steps of appliance.sh. Each stage is one boot, and starts from the disks that the last one left."""

import json
import re
import subprocess
import sys
import time
from array import array
from collections.abc import Callable
from pathlib import Path
from typing import Any

from tools.trials.checks import check, output_of
from tools.trials.emulated_machine import Machine

_GUEST = "/trial/yardzee/tools/trials/guest"
_INSTALL = "/trial/yardzee/systemd/install.sh"
_HELPER = "/opt/yardzee/current/bin/python -I -m kiosk.appliance"
_HOTSPOT = "iw dev wlan0 info | grep -q 'type AP'"
_LATER = "99+"  # how the version of later.deb begins
_DISKS = ("disk.qcow2", "card.img")
_PIN = "0123"  # of tests/samples/v1/settings.toml, which also turns the screen by 90 degrees
_BLANK_BYTES = 8000  # a PNG of a screen with a line of text at most
_AUDIBLE = 3000  # of 32,767
# One card with two screens, as a Pi 4 has: first a TV, then the panel.
_SCREENS = "-device virtio-gpu-pci,id=gpu,max_outputs=2,edid=off,xres=1024,yres=768"
_TV, _PANEL = 0, 1
_KERNEL_LINE = "root=/dev/vda rw net.ifnames=0 video=Virtual-2:800x480e console=ttyS0"


def _switch_on(scratch: Path, *, has_screens: bool) -> Machine:
    """A PC with two simulated radios, in which a USB speaker will be sound card 1."""
    boot = scratch / "system/boot"
    qemu = f"""qemu-system-x86_64 -cpu Nehalem -kernel {max(boot.glob("vmlinuz-*"))} -initrd {boot}/trial.img
        -drive file={scratch}/disk.qcow2,if=virtio -drive file={scratch}/card.img,format=raw,if=virtio
        -drive file={scratch}/given.img,format=raw,if=virtio,readonly=on
        -vga none {_SCREENS if has_screens else ""} -device qemu-xhci
        -audiodev none,id=nobody -device AC97,audiodev=nobody -audiodev wav,id=ear,path={scratch}/heard.wav"""
    return Machine(scratch, qemu, _KERNEL_LINE, "ttyS1")


def _on_card(scratch: Path, name: str) -> str:
    return output_of("mtype", "-i", scratch / "card.img", f"::{name}")


def _put_on_card(scratch: Path, file: Path, name: str) -> None:
    output_of("mcopy", "-o", "-i", scratch / "card.img", file, f"::{name}")


def _games(machine: Machine, command: str = "yardzee export --format json") -> list[Any]:
    """Each game's players, with their cards."""
    games = map(json.loads, machine.run(command).splitlines())
    return [[(player["name"], player["card"]) for player in game["players"]] for game in games]


def _version(machine: Machine) -> str:
    return machine.run("dpkg-query -W -f '${Version}' yardzee")


def _await_kiosk(machine: Machine) -> Any:
    machine.wait_for("test -e /run/yardzee/sight.json")
    while (sight := machine.see())["page"] == "AlertPage":
        print("     it says:", " ".join(sight["words"]))
        machine.tap("way:0")
    return sight


def _open_host_menu(machine: Machine) -> None:
    machine.tap("menu")
    machine.hold("host")
    machine.tap(*(f"key:{digit}" for digit in _PIN), "key:OK")


def _phone_is_asked_for_the_code(machine: Machine, name: str, password: str) -> bool:
    return 'id="code"' in machine.run(f"{_GUEST}/phone.sh '{name}' '{password}' 10.42.0.1:8000")


def _password_lies_in(machine: Machine, password: str) -> list[str]:
    """The files that hold it, and that any user or laptop can read."""
    return machine.run(
        f"runuser -u nobody -- grep -rlsF '{password}' /boot/firmware /etc/yardzee || :"
    ).split()


def upgrade(machine: Machine) -> None:
    """From the release at work, through an upgrade, to a power cut in the middle of a turn."""
    machine.run(f"{_GUEST}/set_up.sh")
    machine.wait_for("systemctl is-active --quiet yardzee")
    before = _games(machine)
    check("the released kiosk runs, and has games", len(before) == 3, before)
    machine.run(f"{_HELPER} hotspot 'Old \"lawn\"' 'pa$$word 1' GB; systemctl start yardzee-hotspot")
    machine.wait_for(_HOTSPOT)
    check("it leaves the hotspot's password about", len(_password_lies_in(machine, "pa$$word 1")) == 2)
    said = machine.run(_INSTALL)
    check("install.sh upgrades it", "is installed" in said, said)
    sight = _await_kiosk(machine)
    brokers = machine.run("type -P mosquitto; ss -Hltn sport = 1883")
    check("it brings Mosquitto, and no broker listens", brokers == "/usr/sbin/mosquitto", brokers)
    check("the password is put away", not (places := _password_lies_in(machine, "pa$$word 1")), places)
    check(
        "its game goes on, with its rotation", (sight["page"], sight["rotation"]) == ("TurnPage", 90), sight
    )
    check("every game is kept", (after := _games(machine)) == before, after)
    sizes = [machine.photograph(*shot).stat().st_size for shot in (("panel", _PANEL), ("tv", _TV))]
    check("the kiosk is on the panel, and not on the TV", sizes[0] > _BLANK_BYTES > sizes[1], sizes)
    _open_host_menu(machine)
    machine.tap("machine")
    machine.says('Guests join Old "lawn", with the password pa$$word 1')
    machine.tap("hotspot", "way:1")
    machine.wait_for(f"! {_HOTSPOT}")
    machine.says("With no Wi-Fi in reach")
    check("the hotspot goes off by touch", "yardzee" not in machine.run("nmcli -g NAME connection"))
    machine.tap("back", "back", "back")
    machine.tap("enter", *["face:6"] * 3)  # two twos are held
    machine.see(lambda sight: "box:chance" in sight["places"])
    machine.photograph("before-the-cut", _PANEL)


def recover(machine: Machine) -> None:
    """After the power cut and an edit of the card: an upgrade from a stick, and a kiosk that freezes."""
    sight = _await_kiosk(machine)
    check("the card turns the screen", sight["rotation"] == 180, sight)
    facts = machine.run(
        "id=$(systemctl show -P MainPID yardzee); stat -c %U /proc/$id; grep CapEff /proc/$id/status"
    )
    check("it starts at boot, with no privilege", facts.split() == ["yardzee", "CapEff:", "0" * 16], facts)
    machine.tap("box:chance")
    machine.see(lambda sight: "enter" in sight["places"])
    game = _games(machine)[-1]
    check("the roll outlived the power cut", any(card.get("chance") == 22 for _, card in game), game)
    _upgrade_from_a_stick(machine)

    machine.run("kill -STOP $(systemctl show -P MainPID yardzee)")
    machine.wait_for("[ $(systemctl show -P NRestarts yardzee) != 0 ]")
    _await_kiosk(machine)
    log = machine.run("journalctl -b -u yardzee")
    check("the watchdog restarts a frozen kiosk", "Watchdog timeout" in log, log)


def _upgrade_from_a_stick(machine: Machine) -> None:
    before, stick = _games(machine), _new_stick(machine, "vfat")
    output_of("mcopy", "-i", stick, machine.scratch / "system/trial/later.deb", "::later.deb")
    _plug_in(machine, stick)
    _open_host_menu(machine)
    machine.tap("upgrade", "file:later.deb", "way:1")
    machine.wait_for("[ $(systemctl show -P ActiveState yardzee-stick-upgrade) = activating ]")
    machine.run(
        "while [ $(systemctl show -P ActiveState yardzee-stick-upgrade) = activating ]; do sleep 5; done"
    )
    machine.says("is installed. Your games are kept")
    _await_kiosk(machine)
    check("a stick upgrades it by touch", _version(machine).startswith(_LATER) and _games(machine) == before)
    _pull_out(machine, stick)


def _join_a_router(machine: Machine) -> None:
    """From the hotspot, and first with a slip in the password."""
    machine.run(f"{_GUEST}/router.sh Home aaaaaaab")
    machine.tap("join-wifi", "way:1", "network:Home", "way:1", *["key:a"] * 8, "done")
    machine.says("The password is wrong")
    machine.wait_for(_HOTSPOT)
    profiles = machine.run("nmcli --colors no -g NAME connection").split()
    check("a wrong password changes nothing", set(profiles) == {"lo", "yardzee-hotspot"}, profiles)
    machine.tap("way:1", "key:erase", "key:b", "done")
    machine.says("The Pi is on Home")
    address = machine.run("ip -br address show wlan0")
    check("it joins a router by touch", "192.168.88." in address, address)
    traces = machine.run(
        "journalctl -b | grep aaaaaaab || grep -rls aaaaaaab /{boot/firmware,{etc,run,var/lib}/yardzee} || :"
    )
    check("only NetworkManager keeps that password", not traces, traces)
    machine.tap("way:0", "back")


def _record(machine: Machine) -> None:
    """From the host's menu, and back to it."""
    _plug_in(machine, stick := _new_stick(machine, "vfat"))
    machine.tap("settings", "setting:record")
    machine.says("On a USB stick")
    machine.tap("setting:record")
    machine.says("You can pull the stick out")
    _pull_out(machine, stick)
    files = output_of("mdir", "-b", "-/", "-i", stick)
    check("it records to a stick by touch", "yardzee-recording-1/run-001.jsonl" in files, files)
    _await_kiosk(machine)
    machine.tap("back")


def party(machine: Machine) -> None:
    """All else that a host does, to uninstalling and Shut down."""
    _await_kiosk(machine)
    _open_host_menu(machine)
    _record(machine)
    machine.tap("machine", "hotspot", "way:1")
    machine.says("Guests join Lawn")
    is_reached = _phone_is_asked_for_the_code(machine, "Lawn", "new password")
    check("the hotspot goes on by touch, and a phone that refuses TKIP reaches the kiosk", is_reached)
    card = machine.run("cat /boot/firmware/yardzee.txt")
    check("the card shows the menu's choices", "country = GB" in card and "hotspot = on" in card, card)
    check("the password that was typed there has gone", "new password" not in card, card)
    _join_a_router(machine)

    machine.order("device_add usb-audio,audiodev=ear")
    machine.says("QEMU USB Audio")
    machine.tap("try")
    machine.wait_for("grep -qs RUNNING /proc/asound/card1/pcm0p/sub0/status")
    time.sleep(5)
    heard = (machine.scratch / "heard.wav").read_bytes()[44:]
    loudest = max(array("h", heard[: len(heard) // 2 * 2]), default=0)
    check("a USB speaker that is plugged in as card 1 plays", loudest > _AUDIBLE, loudest)
    machine.photograph("machine", _PANEL)

    for kind in ("vfat", "exfat"):
        _try_stick(machine, kind)
    machine.wait_for("test -e /boot/firmware/yardzee-report.txt")
    report = machine.run("cat /boot/firmware/yardzee-report.txt")
    check("the report is beside it", "the kiosk is on Virtual" in report and "Trial panel" in report, report)
    _uninstall(machine)

    machine.run("dpkg --install /trial/later.deb")
    machine.run("install -o yardzee -m 644 /trial/cache/* /var/cache/yardzee")
    check("a package installs where there is none", _await_kiosk(machine)["page"] == "TurnPage")
    machine.run("yardzee export --format json >/root/later-games.json")
    # As a power cut in mid-upgrade leaves it, for the next boot to mend.
    machine.run(
        "sed -i '/^Package: yardzee$/{n;s/ok installed/reinstreq half-installed/}' /var/lib/dpkg/status"
    )
    _open_host_menu(machine)
    machine.tap("shut-down", "way:1")
    check("Shut down switches off", machine.process.wait(600) == 0)


def _uninstall(machine: Machine) -> None:
    machine.run(f"{_INSTALL} --uninstall")
    left = machine.run(
        "ls -d /opt/yardzee /usr/bin/yardzee /etc/systemd/system/*.wants/yardzee* 2>/dev/null || true\n"
        "grep -l yardzee /proc/[0-9]*/cgroup 2>/dev/null || true\n"
        "nmcli -g NAME connection | grep yardzee || true"
    )
    check("--uninstall leaves no program, unit, process or hotspot", not left, left)


def _new_stick(machine: Machine, kind: str) -> Path:
    stick = machine.scratch / f"{kind}.img"
    with stick.open("wb") as file:
        file.truncate(1 << 30)
    output_of(f"mkfs.{kind}", stick)
    return stick


def _plug_in(machine: Machine, stick: Path) -> None:
    machine.order(f"drive_add 0 if=none,id={stick.stem},format=raw,file={stick}")
    machine.order(f"device_add usb-storage,id=stick-{stick.stem},drive={stick.stem},removable=on")
    machine.wait_for("grep -q /media/usb- /proc/mounts")


def _pull_out(machine: Machine, stick: Path) -> None:
    """Once it is at rest."""
    machine.wait_for(f"! grep -q '/media/usb-.* {stick.stem} ' /proc/mounts")
    machine.order(f"device_del stick-{stick.stem}")
    machine.wait_for("! grep -q /media/usb- /proc/mounts")


def _try_stick(machine: Machine, kind: str) -> None:
    _plug_in(machine, stick := _new_stick(machine, kind))
    code = """from kiosk.system.usb_sticks import flush, sticks
(stick,) = sticks()
(stick / "Zo\\u00eb.txt").write_text("from the kiosk")
flush(stick)"""
    as_kiosk = "nsenter --mount --target $(systemctl show -P MainPID yardzee) runuser -u yardzee --"
    machine.run(f"LANG=C.UTF-8 {as_kiosk} /opt/yardzee/current/bin/python -c '{code}'")
    _pull_out(machine, stick)
    checked = subprocess.run([f"fsck.{kind}", "-n", stick], capture_output=True, text=True)
    is_whole = checked.returncode == 0 and b"from the kiosk" in stick.read_bytes()
    check(f"the kiosk writes to a stick in {kind}, which is clean when pulled", is_whole, checked.stdout)


def _edit_the_card(scratch: Path) -> None:
    text = _on_card(scratch, "yardzee.txt").removeprefix("\ufeff")
    for name, value in {"rotation": 180, "hotspot_name": "Lawn", "hotspot_password": "new password"}.items():
        text = re.sub(f"(?m)^{name} =.*", f"{name} = {value}", text)
    (scratch / "edited.txt").write_text(text, "utf-8-sig", newline="\r\n")  # as Notepad saves it
    _put_on_card(scratch, scratch / "edited.txt", "yardzee.txt")


def roll_back(machine: Machine) -> None:
    """This checkout's package is on the card, a later one is half installed, and there is no screen."""
    machine.run("while [ -e /boot/firmware/yardzee_*.deb ]; do sleep 5; done")
    machine.wait_for("[ $(systemctl show -P NRestarts yardzee) != 0 ]")
    machine.run("systemctl start yardzee-report")  # sooner than its timer would
    check("a package that is left on the card is installed", not _version(machine).startswith(_LATER))
    before, after = _games(machine, "cat /root/later-games.json"), _games(machine)
    check("every game outlives the roll back", len(before) == 3 and after == before, after)
    machine.cut_power()
    report = _on_card(machine.scratch, "yardzee-report.txt")
    check("the report on the card tells of the dark screen", "There is no screen" in report, report)


def _lay_disks(scratch: Path) -> None:
    output_of(
        "qemu-img", "create", "-f", "qcow2", "-F", "raw", "-b", scratch / "base.img", scratch / "disk.qcow2"
    )
    (scratch / "card.img").unlink(missing_ok=True)
    output_of("mkfs.vfat", "-F", "32", "-n", "BOOTFS", "-C", scratch / "card.img", 512 << 10)


STAGES: tuple[Callable[[Machine], None], ...] = (upgrade, recover, party, roll_back)


def main() -> None:
    scratch, names = Path(sys.argv[1]), [stage.__name__ for stage in STAGES]
    first = names.index(sys.argv[2]) if sys.argv[2:] else 0
    if not first:
        _lay_disks(scratch)
    for stage in STAGES[first:]:
        for disk in _DISKS:  # so that a stage can be tried again
            now, kept = scratch / disk, scratch / f"{stage.__name__}-{disk}"
            output_of(
                "cp", "--sparse=always", *((kept, now) if first and stage is STAGES[first] else (now, kept))
            )
        if stage is recover:
            _edit_the_card(scratch)
        if stage is roll_back:
            (package,) = scratch.glob("system/trial/packages/*.deb")
            _put_on_card(scratch, package, package.name)
        print(time.strftime("%H:%M:%S"), "==", stage.__name__, flush=True)
        machine = _switch_on(scratch, has_screens=stage is not roll_back)
        try:
            stage(machine)
        finally:
            machine.cut_power()
    print(time.strftime("%H:%M:%S"), "Every step passed.")


if __name__ == "__main__":
    main()
