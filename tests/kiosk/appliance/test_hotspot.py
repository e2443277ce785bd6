"""From a tap in the host's menu, through the helper, to NetworkManager."""

import json
import os
import re
from itertools import count

import pytest

from kiosk.admin.commands import ChangeSetting, HostTap
from kiosk.admin.hotspot_and_speakers import Machine
from kiosk.admin.status import KioskStatus
from kiosk.appliance.__main__ import main
from kiosk.appliance.apply_settings import requested
from kiosk.appliance.boot_file import read_boot_file
from kiosk.cli.commands import doctor
from kiosk.session.state import SessionState
from kiosk.system.installed_service import running_kiosk
from kiosk.system.privileged.hotspot import read_state
from kiosk.ui.common.keyboard import ENTER, ERASE
from kiosk.ui.common.page import PageContext
from kiosk.ui.host.wifi_and_speaker import WifiAndSpeakerPage
from tests.support.touch_kiosk import actions_in

CIPHERS = {"wifi-sec.pairwise": "ccmp", "wifi-sec.group": "ccmp", "wifi-sec.pmf": "disable"}


def test_on_and_off_by_touch_with_the_country_asked_once(pi, places, start):
    host = start()
    host.switch()
    host.type("Xx")
    host.tap("done")
    assert "such as GB" in host.said
    for text in (ERASE, ERASE, "Uk", ENTER):
        host.type(text)
    assert host.wait() == "On" and host.button("country").note == "GB"
    assert pi.hotspot().items() >= (CIPHERS | {"connection.autoconnect": "yes"}).items()
    assert host.machine.wifi == (pi.hotspot()["802-11-wireless.ssid"], pi.hotspot()["wifi-sec.psk"])
    assert read_boot_file(places.boot)[0]["hotspot"] is True
    assert doctor._hotspot() == ("ok", "Yardzee is on, for 7 to 10 phones")
    host.switch()
    assert (host.wait(), pi.hotspot("profile"), host.machine.wifi) == ("Off", {}, None)
    host.switch()
    assert host.wait() == "On"


@pytest.mark.parametrize(("flaw", "words"), [("no-radio", "Wi-Fi is missing"), ("stopped", "NetworkManager")])
def test_a_hotspot_that_does_not_start_says_why_and_is_tried_at_the_next_boot(pi, places, start, flaw, words):
    pi.add_wifi("NZ")
    host = start()
    (pi.bin / flaw).touch()
    host.switch()
    assert (host.wait(), host.machine.wifi) == ("Did not start", None)
    assert words in host.machine.status.warnings[0] and doctor._hotspot()[0] == "fault"
    (pi.bin / flaw).unlink()
    main(["request"], places)
    assert host.shown() == "On" and not host.machine.status.warnings


def test_a_helper_that_never_answers_is_named(pi, places, start):
    host = start()
    host.machine.switch_hotspot(True, "GB")
    host.clock = count(500)
    assert host.shown() == "Off" and "does not answer" in host.machine.status.warnings[0]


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
    view = WifiAndSpeakerPage().view(PageContext(SessionState(), KioskStatus(machine=machine.status)))
    assert machine.wifi == ("Router", "secret123")
    assert not {"join-wifi", "hotspot", "country"} & set(actions_in(view))


def test_the_speaker_and_the_volume_by_touch(pi, places, start):
    host = start()
    assert (host.button("speaker").note, host.button("speaker").action) == ("None found", None)
    pi.plug_cards("Headphones", "UACDemoV10")
    button = host.button("speaker")
    assert (button.note, button.action) == (
        "UACDemoV1.0",
        (ChangeSetting("speaker", "Headphones"), HostTap.TRY_SOUND),
    )
    host.tap("speaker")
    assert host.button("speaker").action[0] == ChangeSetting("speaker", "")
    assert host.button("quieter").action[0] == ChangeSetting("volume", 80)
    host.do(ChangeSetting("volume", 100))
    assert host.button("louder").action is None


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


def test_the_hotspot_waits_for_a_radio_that_has_just_been_switched_on(pi, places):
    main(["hotspot", "Lawn", "password", "GB"], places)
    (pi.bin / "waking").write_text("3")
    main(["request"], places)
    assert pi.hotspot() and read_state(places.state).is_up


def test_the_hotspot_is_on_a_channel_that_every_country_allows(pi, places):
    main(["hotspot", "Lawn", "password", "GB"], places)
    assert pi.hotspot("profile").get("802-11-wireless.channel") in ("1", "6", "11")


def test_the_releases_hotspot_gains_a_channel_and_stays_up(pi, places):
    main(["hotspot", "Lawn", "password", "GB"], places)
    main(["request"], places)
    profile = pi.bin / "profile"
    profile.write_text(re.sub(r"802-11-wireless.channel\n.*\n", "", profile.read_text()))
    main(["card"], places)
    assert pi.hotspot("profile").get("802-11-wireless.channel") == "6" and read_state(places.state).is_up


def test_the_country_is_flushed_to_the_card(pi, places):
    main(["hotspot", "Lawn", "password", "GB"], places)
    assert (pi.bin / "country").read_text() == "GB\n" and not (pi.bin / "unflushed").exists()


def test_a_password_that_android_refuses_is_not_taken(pi, places, capsys):
    assert main(["hotspot", "Lawn", "Zo\u00eb's party", "GB"], places) == 1
    assert "Android" in capsys.readouterr().err and not pi.hotspot("profile")
    (places.boot / "yardzee.txt").write_text("hotspot_password = Zo\u00eb's party", "utf-8")
    main(["card"], places)
    state = read_state(places.state)
    assert "Android" in state.complaints[0] and state.hotspot_password.isascii()


@pytest.mark.parametrize("password", ["Zo\u00eb's f\u00eate", "Zo\u00eb\u2019s f\u00eate"])
def test_the_releases_password_with_accents_still_works_and_the_host_is_told(pi, places, password):
    released = {"country": "GB", "hotspot": True, "hotspot_password": password}
    on_card = {"hotspot_password": password.replace("\u2019", "'")}
    places.state.write_text(json.dumps(released | {"on_card": on_card}))
    (places.boot / "yardzee.txt").write_text(f"hotspot_password = {password}", "utf-8")
    pi.add_wifi("GB")
    for job in ("card", "request"):
        main([job], places)
    (told,) = read_state(places.state).complaints
    assert pi.hotspot()["wifi-sec.psk"] == password and Machine().wifi == ("Yardzee", password)
    assert "Android" in told and "hotspot_password" in told
    assert "Zo" not in (places.boot / "yardzee.txt").read_text("utf-8")
    (places.boot / "yardzee.txt").write_text("hotspot_password = plain at last")
    main(["card"], places)
    assert not read_state(places.state).complaints


def test_a_hotspot_that_could_not_be_removed_goes_at_the_next_look(pi, places):
    main(["hotspot", "Lawn", "password", "GB"], places)
    (pi.bin / "stopped").touch()
    main(["no-hotspot"], places)
    (pi.bin / "stopped").unlink()
    main(["card"], places)
    assert not pi.hotspot("profile")
