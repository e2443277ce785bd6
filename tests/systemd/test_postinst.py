"""The package's postinst, on a running Pi and in the chroot where a card's image is made."""

import re
import subprocess
from pathlib import Path

import pytest

from kiosk.system.privileged import package_file, wifi_networks
from tests.fake_pi import FakePi

SYSTEMD = Path(__file__).parents[2] / "systemd"
POSTINST = SYSTEMD / "package/postinst"


@pytest.mark.parametrize("is_running", [True, False], ids=["running", "chroot"])
def test_only_a_running_machine_is_given_secrets(tmp_path, monkeypatch, is_running):
    pi = FakePi(tmp_path, monkeypatch)
    for name in (
        "id",
        "groupadd",
        "usermod",
        "install",
        "systemctl",
        "udevadm",
        "sync",
        "python",
        "no-broker",
    ):
        pi.command(name)
    if is_running:
        (tmp_path / "run/systemd/system").mkdir(parents=True)
    script = POSTINST.read_text().replace("/opt/yardzee/current/bin/python", "python")
    script = script.replace("/usr/lib/yardzee/no-broker.sh", "no-broker")
    script = re.sub(r"(?<![\w/])/(opt|var|etc|run|boot|media)\b", rf"{tmp_path}\g<0>", script)
    subprocess.run(["sh", "-c", script], check=True)
    assert ("-I -m kiosk.appliance card" in pi.calls("python")) == is_running
    assert "yardzee-card.service" in pi.calls("systemctl")[0]  # which makes them at the first boot


@pytest.mark.parametrize("request_name", [wifi_networks.REQUEST, package_file.REQUEST])
def test_each_request_of_the_kiosks_is_watched_for_and_taken_away(request_name):
    request = f"/run/yardzee/{request_name}"
    (watcher,) = [unit for unit in SYSTEMD.glob("*.path") if f"PathExists={request}\n" in unit.read_text()]
    assert f"ExecStopPost=/bin/rm -rf {request}\n" in watcher.with_suffix(".service").read_text()
    assert watcher.name in POSTINST.read_text() and watcher.name in (SYSTEMD / "package/prerm").read_text()
