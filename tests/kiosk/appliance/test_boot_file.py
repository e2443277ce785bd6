import os
import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from kiosk.admin.settings import LOST_PIN, Settings, load_settings, save_settings
from kiosk.appliance.__main__ import main
from kiosk.appliance.boot_file import NAME, read_boot_file, write_boot_file
from kiosk.cli.commands import doctor
from kiosk.system.privileged.hotspot import read_state

TEXT = """# A note
rotation = 90
country = NZ
hotspot = on
hotspot_name = Zoë's lawn #1
hotspot_password = it's 12345
"""
VALUES = {
    "rotation": 90,
    "country": "NZ",
    "hotspot": True,
    "hotspot_name": "Zoë's lawn #1",
    "hotspot_password": "it's 12345",
}
TYPED = (
    "Rotation: 90\u00b0  # portrait\rCOUNTRY=new zealand\r\rHotspot = Yes.\r"
    "Hotspot name\u00a0=\t\u201cZoe\u0308's lawn #1\u201d # ours\rhotspot-password = it\u2019s 12345  "
)


def edit(places, **values):
    text = (places.boot / NAME).read_text("utf-8-sig")
    for name, value in values.items():
        text = re.sub(f"(?m)^{name} =.*", f"{name} = {value}", text)
    (places.boot / NAME).write_text(text, "utf-8")


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.encode(),
        TEXT.replace("\n", "\r\n").encode("utf-8-sig"),
        TYPED.encode(),
        f"rotation = 90\n{TEXT}".encode(),
    ],
)
def test_the_file_as_notepad_and_textedit_save_it(tmp_path, saved):
    (tmp_path / NAME).write_bytes(saved)
    assert read_boot_file(tmp_path) == (VALUES, [])


@pytest.mark.parametrize(
    ("name", "saved", "words"),
    [
        (NAME, b"{\\rtf1\\ansi\n\\f0 rotation = 90\\\n}", "Make Plain Text"),
        (NAME, TEXT.encode("utf-16"), "choose UTF-8"),
        (NAME, TEXT.encode("cp1252"), "choose UTF-8"),
        (NAME, b"#" * 70_000, "larger than the limit"),
        ("yardzee.txt.txt", TEXT.encode(), "yardzee.txt.txt on the card is not read"),
        ("yardzee.rtf", b"{\\rtf1}", "Save it as plain text"),
    ],
)
def test_a_file_that_cannot_be_used_is_named_and_left_alone(pi, places, name, saved, words):
    (places.boot / name).write_bytes(saved)
    main(["card"], places)
    assert words in read_state(places.state).complaints[0] and (places.boot / name).read_bytes() == saved


@settings(max_examples=40)
@given(
    st.text(" \"'#=a\u201c\u201dé", min_size=1, max_size=8), st.text(" \"'#=:a\\", min_size=8, max_size=12)
)
def test_what_is_written_reads_back_the_same(tmp_path_factory, name, password):
    boot = tmp_path_factory.getbasetemp()
    values = VALUES | {
        "hotspot_name": name,
        "hotspot_password": password,
        "clear_pin": False,
        "show_password": True,
    }
    write_boot_file(boot, values)
    assert read_boot_file(boot) == (values, [])


def test_an_edit_sets_the_rotation_country_and_hotspot(pi, places):
    main(["card"], places)
    assert (places.boot / NAME).read_bytes().startswith(b"\xef\xbb\xbf# Yardzee") and not pi.hotspot(
        "profile"
    )
    assert not any(places.data.iterdir())  # or the kiosk would not know its first start
    edit(places, rotation=270, country="uk", hotspot="on", hotspot_name="Lawn")
    for job in ("card", "request"):  # as at a boot
        main([job], places)
    assert load_settings(places.data / "settings.toml") == (Settings(rotation=270), [])
    assert (pi.bin / "country").read_text() == "GB\n" and pi.hotspot()["802-11-wireless.ssid"] == "Lawn"
    edit(places, hotspot_password="a new password")
    for job in ("card", "request"):
        main([job], places)
    assert pi.hotspot()["wifi-sec.psk"] == "a new password" and read_state(places.state).is_up


def test_a_bad_line_loses_only_itself_and_stays_to_be_mended(pi, places):
    main(["card"], places)
    password = read_state(places.state).hotspot_password
    edit(places, rotation=180, country="Narnia", hotspot_password="short")
    main(["card"], places)
    state = read_state(places.state)
    assert (state.rotation, state.country, state.hotspot_password) == (180, "", password)
    assert [re.search(r"line (\d+): (.{12})", words).groups() for words in state.complaints] == [
        ("11", "'Narnia' is "),
        ("20", "the hotspot'"),
    ]
    assert "country = Narnia" in (places.boot / NAME).read_text("utf-8")


def test_the_card_follows_the_menu_and_is_written_only_then(pi, places):
    main(["card"], places)
    written = (places.boot / NAME).stat().st_ino
    main(["card"], places)
    assert (places.boot / NAME).stat().st_ino == written
    save_settings(places.data / "settings.toml", Settings(rotation=90))
    main(["card"], places)
    assert read_boot_file(places.boot)[0]["rotation"] == 90
    edit(places, rotation=0)  # the way back for a host who can no longer find the menu
    main(["card"], places)
    assert load_settings(places.data / "settings.toml")[0].rotation == 0


def test_a_card_that_cannot_be_written_does_not_undo_the_menu(pi, places):
    main(["card"], places)
    as_it_was = (places.boot / NAME).read_bytes()
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("kiosk.appliance.apply_settings.write_boot_file", lambda *_: None)
        places.request.write_text("on GB")
        main(["request"], places)
        main(["card"], places)
    assert (places.boot / NAME).read_bytes() == as_it_was and pi.hotspot()


def test_a_mended_line_counts_though_it_says_what_it_first_did(pi, places):
    main(["card"], places)
    edit(places, hotspot="onn")
    places.request.write_text("on GB")
    main(["request"], places)
    edit(places, hotspot="off")
    main(["card"], places)
    assert not pi.hotspot("profile") and not read_state(places.state).hotspot


def test_the_whole_partition_is_flushed_once_the_file_has_its_name(tmp_path, monkeypatch):
    flushed = []
    monkeypatch.setattr("kiosk.appliance.boot_file.flush", lambda boot: flushed.append(list(boot.iterdir())))
    write_boot_file(tmp_path, VALUES | {"clear_pin": False, "show_password": True})
    assert flushed == [[tmp_path / NAME]]


@pytest.mark.parametrize("saved", [None, b"", b'pin = "0123"', b"pin = 12", b"\xff\xfe"])
def test_a_line_on_the_card_clears_the_pin_once(pi, places, saved):
    path = places.data / "settings.toml"
    (places.data / "games.sqlite").touch()
    if saved is not None:
        path.write_bytes(saved)
    main(["card"], places)
    edit(places, clear_pin="Yes")
    main(["card"], places)
    cleared, told = load_settings(path, is_in_use=True)
    assert (cleared.pin, cleared.scoreboard, told) == ("", saved == b'pin = "0123"', [])
    assert read_boot_file(places.boot)[0]["clear_pin"] is False
    save_settings(path, Settings(pin="4567"), "pin")
    main(["card"], places)
    assert load_settings(path)[0].pin == "4567"


def test_turning_the_screen_from_the_card_does_not_unlock_it(pi, places):
    (places.data / "games.sqlite").touch()
    main(["card"], places)
    edit(places, rotation=90)
    main(["card"], places)
    locked = Settings(rotation=90, pin=LOST_PIN, scoreboard=False)
    assert load_settings(places.data / "settings.toml", is_in_use=True)[0] == locked


def test_format_1_opens_whole_and_its_password_leaves_the_card(pi, places, samples):
    released = (samples / "v3" / NAME).read_bytes()
    (places.boot / NAME).write_bytes(released)
    assert read_boot_file(places.boot) == (VALUES, [])
    main(["card"], places)
    written = (places.boot / NAME).read_bytes()
    assert written.startswith(released.replace(b" it's 12345", b""))
    assert b"\nshow_password = no\r\n" in written and written.endswith(b"clear_pin = no\r\n")
    assert read_state(places.state).model_dump().items() >= VALUES.items()


def test_the_password_is_on_the_card_only_while_the_host_wants_it(pi, places):
    def shown():
        main(["card"], places)
        return read_boot_file(places.boot)[0].get("hotspot_password")

    assert shown() is None and len(password := read_state(places.state).hotspot_password) == 10
    edit(places, show_password="yes")
    assert shown() == shown() == password
    edit(places, show_password="no")
    assert shown() is None and read_state(places.state).hotspot_password == password
    edit(places, hotspot_password="my own words", hotspot="on", country="GB")
    assert shown() is None and pi.hotspot("profile")["wifi-sec.psk"] == "my own words"
    assert "my own words" not in str(doctor._hotspot())  # which goes into the report on the card


def test_a_typed_password_is_kept_before_it_leaves_the_card(pi, places, monkeypatch):
    def power_cut(boot):
        raise SystemExit

    main(["card"], places)
    edit(places, hotspot_password="my own words")
    monkeypatch.setattr("kiosk.appliance.boot_file.flush", power_cut)
    with pytest.raises(SystemExit):
        main(["card"], places)
    assert read_state(places.state).hotspot_password == "my own words"


def test_only_root_and_the_kiosks_group_can_read_the_password(pi, places):
    def access():
        main(["card"], places)
        return places.state.stat().st_mode & 0o777, places.state.stat().st_gid

    if os.geteuid() == 0:
        os.chown(places.data, -1, 990)
    assert access() == (0o640, places.data.stat().st_gid)
    places.state.chmod(0o644)  # as the release left it
    os.chown(places.state, -1, os.getegid())
    assert access() == (0o640, places.data.stat().st_gid)
