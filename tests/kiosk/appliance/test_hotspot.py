"""From a tap in the host's menu, through the helper, to NetworkManager."""

import os
from itertools import count

import pytest

from kiosk.admin.hotspot_and_speakers import Machine
from kiosk.admin.settings import Settings
from kiosk.appliance.__main__ import main
from kiosk.appliance.boot_file import read_boot_file
from kiosk.appliance.machine import requested
from kiosk.cli.commands import doctor
from kiosk.errors import RuleError
from kiosk.system.hotspot import read_state
from kiosk.system.systemd_status import running_kiosk
from kiosk.ui.common.keyboard import ENTER
from kiosk.ui.common.views import Change, Go, Open, To
from kiosk.ui.host.wifi_and_speaker import country_form, machine_view

CIPHERS = {"wifi-sec.pairwise": "ccmp", "wifi-sec.group": "ccmp", "wifi-sec.pmf": "disable"}


class Host:
    """Stands at the kiosk's page, and does what systemd would with each request."""

    def __init__(self, places):
        main(["card"], places)
        self.places, self.machine, self.clock = places, Machine(), count(1, 2)

    def tile(self, key, settings=None):
        self.machine.poll(next(self.clock), [])
        return next(
            tile for tile in machine_view(self.machine, settings or Settings()).tiles if tile.key == key
        )

    def confirmed(self):
        (notice,) = self.tile("hotspot").action.arguments
        return notice.tiles[-1].action[-1]

    def wait(self):
        assert self.tile("hotspot").note == "Switching\u2026"
        main(["request"], self.places)
        self.places.request.unlink()
        return self.tile("hotspot").note


def typed_country(machine, text):
    form = country_form(machine)
    form.typed(text)
    return form.typed(ENTER)[0]


def test_on_and_off_by_touch_with_the_country_asked_once(pi, places):
    host = Host(places)
    assert host.confirmed() == Open(To.COUNTRY)
    with pytest.raises(RuleError, match="such as GB"):
        typed_country(host.machine, "Xx")
    typed_country(host.machine, "Uk")()
    assert host.wait() == "On" and host.tile("country").note == "GB"
    assert pi.hotspot().items() >= (CIPHERS | {"connection.autoconnect": "yes"}).items()
    assert host.machine.wifi == (pi.hotspot()["802-11-wireless.ssid"], pi.hotspot()["wifi-sec.psk"])
    assert read_boot_file(places.boot)[0]["hotspot"] is True
    assert doctor._hotspot() == ("ok", "Yardzee is on, for 7 to 10 phones")
    host.confirmed()()
    assert (host.wait(), pi.hotspot("profile"), host.machine.wifi) == ("Off", {}, None)
    host.confirmed()()
    assert host.wait() == "On"


@pytest.mark.parametrize(("flaw", "words"), [("no-radio", "Wi-Fi is missing"), ("stopped", "NetworkManager")])
def test_a_hotspot_that_does_not_start_says_why_and_is_tried_at_the_next_boot(pi, places, flaw, words):
    pi.add_wifi("NZ")
    host = Host(places)
    (pi.bin / flaw).touch()
    host.confirmed()()
    assert (host.wait(), host.machine.wifi) == ("Did not start", None)
    assert words in host.machine.warnings[0] and doctor._hotspot()[0] == "fault"
    (pi.bin / flaw).unlink()
    main(["request"], places)
    assert host.tile("hotspot").note == "On" and not host.machine.warnings


def test_a_helper_that_never_answers_is_named(pi, places):
    host = Host(places)
    host.machine.switch_hotspot(True, "GB")
    host.clock = count(500)
    assert host.tile("hotspot").note == "Off" and "does not answer" in host.machine.warnings[0]


def test_the_helper_believes_only_the_fixed_words(places, tmp_path):
    for words in ("", "on XX", "on GB now", "reboot", "on\noff", "on" * 5000):
        places.request.write_text(words)
        assert requested(places.request) == {}
    (tmp_path / "other").write_text("on")
    assert requested(tmp_path / "other") == {"hotspot": True}
    (tmp_path / "link").symlink_to(tmp_path / "other")
    os.mkfifo(tmp_path / "pipe")
    assert requested(tmp_path / "link") == requested(tmp_path / "pipe") == requested(tmp_path) == {}


def test_the_installers_hotspot_waits_for_the_boot(pi, places, capsys):
    assert main(["hotspot", "--", "-Lawn", "pass word", "ZZ"], places) == 1
    assert "'ZZ' is not a country code" in capsys.readouterr().err and not pi.hotspot("profile")
    assert main(["hotspot", "--", "-Lawn", "pass word", "GB"], places) == main(["card"], places) == 0
    assert not pi.hotspot() and Machine().wifi is None
    main(["request"], places)
    assert Machine().wifi == ("-Lawn", "pass word")
    main(["no-hotspot"], places)
    assert not pi.hotspot("profile")


def test_a_routers_name_is_shown_where_there_is_no_hotspot(monkeypatch):
    monkeypatch.setenv("YARDZEE_WIFI_NAME", "Router")
    monkeypatch.setenv("YARDZEE_WIFI_PASSWORD", "secret123")
    machine = Machine()
    assert (
        machine.wifi == ("Router", "secret123") and machine_view(machine, Settings()).tiles[0].action is None
    )


def test_the_speaker_and_the_volume_by_touch(pi, places):
    host = Host(places)
    assert (host.tile("speaker").note, host.tile("speaker").action) == ("None found", None)
    pi.plug_cards("Headphones", "UACDemoV10")
    tile = host.tile("speaker")
    assert (tile.note, tile.action) == ("UACDemoV1.0", (Change("speaker", "Headphones"), Go.TRY_SOUND))
    assert host.tile("speaker", Settings(speaker="Headphones")).action[0] == Change("speaker", "")
    assert host.tile("quieter").action[0] == Change("volume", 80)
    assert host.tile("louder", Settings(volume=100)).action is None


@pytest.mark.parametrize(
    ("facts", "level", "words"),
    [
        ("ActiveState=active NRestarts=0 StatusText=", "ok", "it runs"),
        ("ActiveState=active NRestarts=0 'StatusText=No camera was found.'", "fault", "No camera"),
        ("ActiveState=activating NRestarts=7 StatusText=", "fault", "keeps failing"),
    ],
)
def test_doctor_asks_a_running_kiosk_and_takes_nothing_from_it(pi, monkeypatch, facts, level, words):
    pi.command("systemctl", f"printf '%s\\n' {facts}")
    pi.plug_screen("card1-DSI-1")
    monkeypatch.setenv("DISPLAY", ":9")
    monkeypatch.setattr(doctor, "attempt", pytest.fail)
    found, detail = doctor._kiosk(running_kiosk())
    assert found == level and words in detail and doctor._display(running_kiosk())[0] == "ok"


def test_the_installers_password_is_taken_as_it_is_accents_and_all(pi, places):
    password = "Zo\u00eb\u2019s f\u00eate"
    assert main(["hotspot", "Lawn", password, "GB"], places) == 0
    main(["card"], places)
    main(["request"], places)
    assert pi.hotspot()["wifi-sec.psk"] == password and not read_state(places.state).complaints


def test_a_hotspot_that_could_not_be_removed_goes_at_the_next_look(pi, places):
    main(["hotspot", "Lawn", "password", "GB"], places)
    (pi.bin / "stopped").touch()
    main(["no-hotspot"], places)
    (pi.bin / "stopped").unlink()
    main(["card"], places)
    assert not pi.hotspot("profile")
