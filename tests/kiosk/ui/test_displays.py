import json
import os
import subprocess
import sys

import pytest

from kiosk.cli.commands import doctor
from kiosk.system import health
from kiosk.ui import window
from tests.fake_pi import FakePi

PI_4 = {"card1-HDMI-A-1": 32, "card1-DSI-1": 48}
PI_5 = {"card1-HDMI-A-1": 32, "card2-DSI-2": 35}


@pytest.fixture
def pi(tmp_path, monkeypatch):
    monkeypatch.setenv("SDL_VIDEODRIVER", "kmsdrm")
    pi = FakePi(tmp_path, monkeypatch)
    pi.plug_screen("card1-HDMI-A-2", 42, "disconnected")
    pi.plug_screen("card1-Writeback-1", 60, "unknown")
    return pi


@pytest.mark.parametrize(
    ("screens", "index"), [(PI_4, 1), (dict.fromkeys(PI_4), 1), (PI_5, 0), ({"card1-DSI-1": 48}, 0)]
)
def test_the_window_goes_on_the_panel_and_not_the_tv(pi, screens, index):
    for connector, connector_id in screens.items():
        pi.plug_screen(connector, connector_id)
    graphics = window.kivy_settings(0, (800, 480), fullscreen=True)["graphics"]
    assert (graphics["position"], graphics["left"], graphics["top"]) == ("custom", *[0x1FFF0000 + index] * 2)
    assert doctor._screens()[1].startswith("the kiosk is on DSI-")


def test_sdl_is_given_the_panels_own_card(pi):
    for connector, connector_id in PI_5.items():
        pi.plug_screen(connector, connector_id)
    code = f"""
import json, os, pathlib, sys
from kiosk.ui import window
window.health.SYS, sys.modules["kivy"] = pathlib.Path({str(health.SYS)!r}), None
try:
    window.open_window(0, (800, 480))
except ImportError:
    print(json.dumps(dict(os.environ)))
"""
    done = subprocess.run([sys.executable, "-c", code], capture_output=True, env=os.environ, check=True)
    assert json.loads(done.stdout)["SDL_KMSDRM_DEVICE_INDEX"] == "2"


def test_with_no_panel_a_monitor_has_the_kiosk(pi):
    assert doctor._screens()[0] == "fault"
    pi.plug_screen("card1-HDMI-A-1", 32)
    assert "position" not in window.kivy_settings(0, (800, 480), fullscreen=True)["graphics"]
    assert doctor._screens() == ("ok", "the kiosk is on HDMI-A-1")
