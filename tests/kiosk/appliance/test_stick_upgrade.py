"""An upgrade from a USB stick: from the taps, through the helper and upgrade.sh, to the next start."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from kiosk.appliance.__main__ import main
from kiosk.session.commands import Start
from kiosk.system import usb_sticks
from kiosk.system.privileged import package_file
from kiosk.ui.common.page import Open
from kiosk.ui.host.menu import HostMenuPage
from kiosk.ui.host.upgrade import UpgradingPage
from tests.support.packages import build_package

OLD, NEW = "0.2.0+20270101.090000.trixie", "0.10.0+20270601.120000.trixie"
UPGRADE = Path(__file__).parents[3] / "systemd/upgrade.sh"


@pytest.fixture
def stick(pi, monkeypatch):
    """In a Pi that has just been switched on, with `OLD` installed."""
    (stick := pi.folder / "media/STICK").mkdir(parents=True)
    monkeypatch.setattr(usb_sticks, "ROOTS", (stick.parent,))
    monkeypatch.setattr(package_file, "uptime_s", lambda: 120)
    (pi.bin / "installed").write_text(f"yardzee {OLD} arm64")
    pi.command("dpkg-query", f"cat {pi.bin}/installed")
    pi.command("apt-get")
    pi.command(
        "dpkg",
        f"""case $1 in
        --compare-versions) exec {shutil.which("dpkg")} "$@" ;;
        --install) dpkg-deb --show --showformat='${{Package}} ${{Version}} arm64' "$2" >{pi.bin}/installed ;;
        esac""",
    )
    return stick


def choose(host):
    host.do(Open(HostMenuPage()))
    host.tap("upgrade", "file:new.deb")


def run_the_unit(places):
    main(["stick"], places)
    subprocess.run([UPGRADE, places.from_stick, places.upgrade_note], check=True, capture_output=True)
    (places.run / "stick-request").unlink()


def test_it_is_installed_after_confirming_and_the_next_start_says_so_once(places, stick, start):
    package = build_package(stick / "new.deb", NEW)
    host = start()
    host.do(Start(("Ada", "Ben")))
    choose(host)
    assert "0.2.0 (2027-01-01 09:00)" in host.view.words and "0.10.0 (2027-06-01 12:00)" in host.view.words
    assert "game in play is saved" in host.view.words and not any(places.run.iterdir())
    host.tap("way:1")
    assert host.look().title == "Leave the power on"
    host.close()
    run_the_unit(places)
    host = start()
    host.look(), host.look()
    assert host.app.config.alerts == ["Yardzee 0.10.0 (2027-06-01 12:00) is installed. Your games are kept."]
    assert host.state.is_playing and package.exists() and not any(places.from_stick.iterdir())


@pytest.mark.parametrize(
    ("package", "keep_bytes", "words"),
    [
        ({"version": OLD}, None, "version that is installed"),
        ({"version": "0.1.0+20280101.090000.trixie"}, None, "older"),
        ({"version": NEW, "arch": "amd64"}, None, "for trixie amd64"),
        ({"version": NEW.replace("trixie", "bookworm")}, None, "for bookworm arm64"),
        ({"name": "other"}, None, "not Yardzee's"),
        ({}, 30_000, "half copied"),
        ({}, -2, "half copied"),
        ({}, 0, "half copied"),
    ],
)
def test_the_kiosk_and_root_each_refuse_what_is_no_upgrade(places, stick, start, package, keep_bytes, words):
    file = build_package(stick / "new.deb", **package)
    file.write_bytes(file.read_bytes()[:keep_bytes])
    choose(host := start())
    assert words in host.view.words and not any(places.run.iterdir())
    (places.run / "stick-request").write_text(f"{package.get('version', NEW)}\n{file}")
    main(["stick"], places)
    assert words in places.upgrade_note.read_text() and not any(places.from_stick.iterdir())


@pytest.mark.parametrize(
    ("flaw", "words"),
    [
        ("pulled", "cannot be read"),
        ("swapped", "has changed"),
        ("zeros", "half copied"),
        ("broken", "cannot start"),
    ],
)
def test_a_failure_leaves_the_old_kiosk_which_says_why(pi, places, stick, start, flaw, words):
    file = build_package(stick / "new.deb", NEW, starts=flaw != "broken")
    choose(host := start())
    host.tap("way:1")
    if flaw == "pulled":
        shutil.rmtree(stick)
    if flaw == "swapped":
        build_package(file)
    if flaw == "zeros":  # Windows gives a file its whole length first
        file.write_bytes(file.read_bytes()[:30_000].ljust(file.stat().st_size, b"\0"))
    run_the_unit(places)
    host.look()
    (told,) = host.app.config.alerts
    assert "was not installed" in told and words in told and OLD in (pi.bin / "installed").read_text()
    assert not isinstance(host.page, UpgradingPage)


@pytest.mark.parametrize("path", ["../../own/new.deb", "link.deb", "folder/new.deb", "pipe.deb", "a\0b", "."])
def test_root_takes_only_a_plain_file_that_is_on_a_stick(pi, places, stick, path):
    (own := pi.folder / "own").mkdir()
    (stick / "link.deb").symlink_to(build_package(own / "new.deb", NEW))
    (stick / "folder").symlink_to(own)
    os.mkfifo(stick / "pipe.deb")
    for file in (stick / path, own / "new.deb"):
        (places.run / "stick-request").write_text(f"{NEW}\n{file}")
        main(["stick"], places)
        assert "cannot be read" in places.upgrade_note.read_text() and not any(places.from_stick.iterdir())


def test_nobody_can_upgrade_a_kiosk_that_has_been_on_for_a_while(places, stick, start, monkeypatch):
    file = build_package(stick / "new.deb", NEW)
    monkeypatch.setattr(package_file, "uptime_s", lambda: 16 * 60)
    choose(host := start())
    assert "within 15 minutes of switching on" in host.view.words
    (places.run / "stick-request").write_text(f"{NEW}\n{file}")
    main(["stick"], places)
    assert "within 15 minutes" in places.upgrade_note.read_text() and not any(places.from_stick.iterdir())
