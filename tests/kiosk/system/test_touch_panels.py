"""The kernel lists a panel at once. Its node comes next, and only udev lets the kiosk's user open it."""

import os
import socket
import subprocess
import sys
from contextlib import ExitStack
from types import SimpleNamespace

import pytest

from kiosk.cli.commands import doctor
from kiosk.system import health, touch_panels
from kiosk.ui import window

# The kiosk draws off screen, and is then told that it has the console.
ON_CONSOLE = """
import pathlib, sys
from kiosk import cli
from kiosk.system import health, touch_panels
from kiosk.ui import window

folder, run = pathlib.Path(sys.argv.pop(1)), window.run
health.SYS, touch_panels.NODES, window._PANEL_WAIT_S = folder / "sys", folder / "input", 0

def run_on_console(screen, kiosk):
    from kiosk.ui import automation

    window.on_console, written = lambda: True, set()
    run(screen, kiosk, lambda ui: written.update(automation.written(ui)))
    print(written, flush=True)

window.run = run_on_console
cli.main()
"""


class Panel:
    """A touch panel beside a keyboard, through the steps of a boot."""

    def __init__(self, folder, monkeypatch):
        self._node, self._is_allowed = folder / "input/event1", False
        self._node.parent.mkdir()
        (folder / "input/event0").touch()
        monkeypatch.setattr(health, "SYS", folder / "sys")
        monkeypatch.setattr(touch_panels, "NODES", folder / "input")
        self._list("event0", "Keyboard", "0")
        really_open = os.open

        def open_as_the_kiosks_user(path, *rest, **options):  # tests may run as root, whom no mode stops
            if path == self._node and path.exists() and not self._is_allowed:
                raise PermissionError(13, "Permission denied")
            return really_open(path, *rest, **options)

        monkeypatch.setattr(os, "open", open_as_the_kiosks_user)

    def _list(self, event, name, axes):
        (device := health.SYS / "class/input" / event / "device/capabilities").mkdir(parents=True)
        (device / "abs").write_text(f"{axes}\n")
        (device.parent / "name").write_text(f"{name}\n")

    def be_listed(self):
        self._list("event1", "Goodix", "265800000000003")

    def get_a_node(self):
        self._node.touch()

    def be_allowed(self):
        self._is_allowed = True


@pytest.fixture
def panel(tmp_path, monkeypatch):
    return Panel(tmp_path, monkeypatch)


def test_the_kiosk_waits_until_the_panel_can_be_opened(panel, monkeypatch):
    steps = [panel.be_listed, panel.get_a_node, panel.be_allowed]
    monkeypatch.setattr(window, "time", SimpleNamespace(monotonic=lambda: 0, sleep=lambda _: steps.pop(0)()))
    assert window._wait_for_panel() is None and not steps


def test_doctor_opens_the_panel(panel, monkeypatch):
    monkeypatch.delenv("DISPLAY", raising=False)
    monkeypatch.setattr(doctor.ctypes.util, "find_library", lambda name: name)
    for step, words in [
        (panel.be_listed, "No touchscreen was found"),
        (panel.get_a_node, "cannot be opened (no such file or directory)"),
        (panel.be_allowed, "cannot be opened (permission denied). Is this user in group input?"),
    ]:
        level, detail = doctor._touch()
        assert level == "fault" and words in detail
        step()
    assert doctor._touch() == ("ok", "Goodix")


@pytest.mark.window
def test_the_kiosk_starts_again_only_when_a_late_panel_can_be_opened(panel, tmp_path):
    panel.be_listed()
    name = f"yardzee-panel-{os.getpid()}"
    play = ["play", "--source", "none", "--port", "0", "--data", tmp_path / "data"]
    environment = os.environ | {"NOTIFY_SOCKET": f"@{name}", "SDL_VIDEODRIVER": "offscreen"}
    with socket.socket(socket.AF_UNIX, socket.SOCK_DGRAM) as systemd, ExitStack() as afterwards:
        systemd.bind(f"\0{name}")
        systemd.settimeout(90)
        command = [sys.executable, "-c", ON_CONSOLE, tmp_path, *play]
        kiosk = subprocess.Popen(command, env=environment, stdout=subprocess.PIPE, text=True)
        afterwards.callback(kiosk.kill)
        for _ in range(3):  # it looks for the panel with each ping
            systemd.recv(99)
        assert kiosk.poll() is None
        panel.get_a_node()
        written = kiosk.communicate(timeout=90)[0]
    assert kiosk.returncode == 0 and "cannot be opened" in written
