"""Joining a Wi-Fi network: from the taps, through the helper, to NetworkManager."""

import json
import string
from dataclasses import replace
from itertools import count

import pytest

from kiosk.admin.status import KioskStatus
from kiosk.appliance.__main__ import main
from kiosk.session.state import SessionState
from kiosk.system.privileged.hotspot import read_state
from kiosk.ui.common.keyboard import ENTER, ERASE
from kiosk.ui.common.page import PageContext
from kiosk.ui.host.wifi_networks import HiddenNamePage, WifiNetworksPage

PASSWORD = " Tr1cky\\s \"#;$'= "


@pytest.fixture
def at_the_list(pi, start):
    def open_it():
        pi.add_wifi("GB")
        host = start()
        host.tap("join-wifi")
        host.wait_for_wifi()
        return host

    pi.add_network("Home", password=PASSWORD)
    return open_it


def join(host, name, password):
    host.tap(f"network:{name}")
    host.type(password)
    host.type(ENTER)
    return host.wait_for_wifi()


def test_the_list_has_each_network_once_with_the_strongest_first(pi, at_the_list):
    pi.add_network("Home", signal=20)
    pi.add_network("Cafe: [b]{free}", "", signal=90)
    pi.add_network(b"a\nb\xff\xe2\x80\xae", "WPA3", signal=40)
    pi.add_network("Office", "WPA2 802.1X", signal=30)
    pi.add_network("Old", "WEP", signal=10)
    pi.add_network("Secret", hidden=True)
    host = at_the_list()
    assert [(row.title, row.note) for row in host.view.rows] == [
        ("Cafe: [b]{free}", "Strong signal. No password."),
        ("Home", "Strong signal. Needs a password."),
        ("a\ufffdb\ufffd\ufffd", "Fair signal. Needs a password."),
        ("Office", "Not supported"),
        ("Old", "Not supported"),
    ]
    host.tap("network:Office")
    assert "enterprise" in host.view.words
    pi.add_network("New", signal=99)
    host.tap("way:0", "look")
    assert host.wait_for_wifi().rows[0].title == "New"


def test_joining_and_forgetting_leave_the_password_nowhere_else(pi, places, at_the_list, caplog, capsys):
    host = at_the_list()
    assert join(host, "Home", PASSWORD).title == "Joined" and pi.joined() == b"Home"
    assert [each["autoconnect"] for each in pi.profiles().values()] == [True]
    files = [file for top in (pi.folder, host.folder) for file in top.rglob("*") if file.is_file()]
    assert {file.name for file in files if b"Tr1cky" in file.read_bytes()} == {"air.json", "saved.json"}
    assert "Tr1cky" not in f"{caplog.text} {capsys.readouterr()} {host.app.status()}"
    host.tap("way:0")
    assert host.view.words == "The Pi is on Home." and [row.note for row in host.view.rows] == ["Joined"]
    host.tap("forget:Home", "way:1")
    assert host.wait_for_wifi().words == "Tap a network to join it." and not pi.profiles()


@pytest.mark.parametrize(("security", "keys"), [("WPA3", "sae"), ("WPA2 WPA3", "wpa-psk"), ("", None)])
def test_each_kind_of_network_is_joined_whatever_its_name(pi, at_the_list, security, keys):
    name = b"\xff\n[ipv4]\\"
    pi.add_network(name, security, "password" if keys else "", signal=99)
    host = at_the_list()
    host.do(host.view.rows[0].action)
    if keys:
        host.type("password"), host.type(ENTER)
    assert host.wait_for_wifi().title == "Joined" and pi.joined() == name
    assert [each["key"] for each in pi.profiles().values()] == [keys]


@pytest.mark.parametrize(("name", "words"), [("Secret", "The Pi is on Secret"), ("secret", "was not found")])
def test_a_hidden_network_is_joined_by_its_name(pi, at_the_list, name, words):
    pi.add_network("Secret", password="password", hidden=True)
    host = at_the_list()
    host.tap("hidden", "done")
    assert "name" in host.said
    host.type(name)
    host.tap("done", "security:wpa2")
    host.type("passwor"), host.type(ENTER)
    assert "8 to 63" in host.said
    host.tap("key:d", "done")
    assert words in host.wait_for_wifi().words
    host.tap("way:0")
    assert isinstance(host.page, WifiNetworksPage)


@pytest.mark.parametrize(
    ("password", "failure", "words"),
    [
        ("passwore", "", "password is wrong"),
        ("password", "IP configuration could not be reserved", "no address"),
        ("password", "802.1X supplicant took too long to authenticate", "did not work"),
    ],
)
def test_a_failed_join_leaves_things_as_they_were(pi, places, at_the_list, password, failure, words):
    pi.add_network("Next door", password="password", failure=failure)
    host = at_the_list()
    join(host, "Home", PASSWORD)
    before = pi.profiles()
    host.tap("way:0")
    assert words in join(host, "Next door", password).words
    assert (pi.joined(), pi.profiles()) == (b"Home", before) and not any(places.trial_profiles.iterdir())
    host.tap("way:1")
    assert host.view.text == password


def test_joining_again_replaces_the_old_profile(pi, at_the_list):
    pi.add_network("Shed", password="password")
    host = at_the_list()
    for name, password in (("Home", PASSWORD), ("Shed", "password"), ("Home", PASSWORD)):
        join(host, name, password)
        host.tap("way:0")
    assert len(pi.profiles()) == 2 and pi.joined() == b"Home"


def test_the_hotspot_goes_off_only_after_a_warning_and_a_join_that_worked(pi, places, start):
    pi.add_network("Home", password="password")
    main(["hotspot", "Lawn", "lawn party", "GB"], places), main(["request"], places)
    host = start()
    host.tap("join-wifi")
    assert "pauses" in host.view.words
    host.tap("way:1")
    assert [row.title for row in host.wait_for_wifi().rows] == ["Home"] and pi.hotspot()
    host.tap("network:Home")
    assert "switches the hotspot off" in host.view.words
    host.tap("way:1")
    host.type("passwordx"), host.type(ENTER)
    assert host.wait_for_wifi().title == "Not joined" and pi.hotspot() and host.machine.wifi
    host.tap("way:1")
    host.type(ERASE), host.type(ENTER)
    assert host.wait_for_wifi().title == "Joined" and pi.joined() == b"Home"
    assert not pi.hotspot("profile") and not host.machine.wifi and not read_state(places.state).hotspot


def test_the_country_is_asked_first_and_the_radio_is_waited_for(pi, places, start):
    pi.add_network("Home")
    (pi.bin / "waking").write_text("3")
    host = start()
    host.tap("join-wifi", "key:u", "key:k", "done")
    assert (
        host.wait_for_wifi().rows and read_state(places.state).country == "GB" and not pi.hotspot("profile")
    )


def test_the_country_can_be_changed_with_the_hotspot_off(pi, places, start):
    host = start()
    host.tap("country", "key:n", "key:z", "done")
    assert host.wait() == "Off" and (pi.bin / "country").read_text() == "NZ\n"


@pytest.mark.parametrize(("flaw", "words"), [("no-radio", "Wi-Fi is missing"), ("stopped", "NetworkManager")])
def test_a_machine_that_cannot_look_says_why(pi, at_the_list, flaw, words):
    (pi.bin / flaw).touch()
    assert words in at_the_list().view.words


def test_the_helper_names_a_missing_country(pi, places):
    (places.run / "wifi-request").write_text('{"job": "look"}')
    main(["wifi"], places)
    assert json.loads((places.run / "wifi-reply").read_text())["outcome"] == "no_country"


def test_a_helper_that_never_answers_is_named_and_the_password_is_taken_back(places, at_the_list):
    host = at_the_list()
    host.tap("network:Home")
    host.type(PASSWORD), host.type(ENTER)
    host.clock = count(500)
    assert "does not answer" in host.look().words and not any(places.run.iterdir())


@pytest.mark.parametrize(
    "change",
    [
        {"job": "reboot"},
        {"password": "Tr1cky words\n[ipv4]"},
        {"password": "Tr1cky"},
        {"password": "Tr1cky" * 500},
        {"more": "Tr1cky"},
        {"network": {"ssid_hex": "41\n", "security": "wpa2"}},
        {"network": {"ssid_hex": "41" * 33, "security": "wpa2"}},
        {"network": {"ssid_hex": "41", "security": "enterprise"}},
    ],
)
def test_the_helper_acts_on_no_request_that_is_not_wholly_right(pi, places, caplog, change):
    good = {"job": "join", "network": {"ssid_hex": "41", "security": "wpa2"}, "password": "Tr1cky words"}
    (places.run / "wifi-request").write_text(json.dumps(good | change))
    main(["wifi"], places)
    assert not pi.calls("nmcli") and "Tr1cky" not in caplog.text


@pytest.mark.parametrize(
    "uuid", ["00000000-0000-4000-8000-000000000000", "11111111-1111-4111-8111-111111111111"]
)
def test_neither_the_hotspot_nor_the_cable_can_be_forgotten(pi, places, uuid):
    main(["hotspot", "Lawn", "lawn party", "GB"], places)
    (places.run / "wifi-request").write_text(json.dumps({"job": "forget", "uuid": uuid}))
    main(["wifi"], places)
    assert not [call for call in pi.calls("nmcli") if "delete" in call]


@pytest.mark.parametrize("is_wide", [True, False])
def test_the_keyboard_has_all_of_printable_ascii(is_wide):
    context, page = PageContext(SessionState(), KioskStatus(), is_wide=is_wide), HiddenNamePage()
    pages = page, replace(page, is_shifted=True), replace(page, shows_others=True)
    typed = {key.action.text for each in pages for row in each.view(context).rows for key in row}
    assert typed == set(string.ascii_letters + string.digits + string.punctuation)
    assert "key:a" in [key.key for row in page.view(context).rows for key in row if key.label == "a"]


def test_with_no_network_it_shows_no_code_that_a_phone_cannot_open(pi, start):
    app = start().app
    app.config.address = "http://localhost:8080/"
    assert app.status().address is None and "no network" in app.status().address_fault
    app.config.address = "http://10.42.0.1:8080/"
    assert (app.status().address, app.status().address_fault) == ("http://10.42.0.1:8080/", None)
