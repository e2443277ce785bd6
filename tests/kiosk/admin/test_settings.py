import tomllib
from contextlib import closing, contextmanager
from pathlib import Path

import pytest

from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.admin.settings import LOST_PIN, Settings, load_settings, save_settings
from kiosk.storage.database import DatabaseFile
from kiosk.storage.errors import StoreError, StoreFault
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store

CLEAN = 'event = "Zoë\'s fête"\nrules = "classic"\nsound = false\nrotation = 90\npin = "0123"\n'
WANTED = Settings(event="Zoë's fête", rules="classic", sound=False, rotation=90, pin="0123")
SAMPLE = Path(__file__).parents[2] / "samples/v1/settings.toml"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.replace("\n", "\r\n").encode(),
        CLEAN.replace("\n", "\r").encode(),
        CLEAN.replace('= "', "= \u201c").replace('"\n', "\u201d\n").encode(),
        CLEAN.replace('"', "").encode(),
        CLEAN.replace(" = ", "\u00a0=\u00a0").encode(),
        CLEAN.replace("s fête", "s\u00a0fe\u0302te").encode(),
        "Event: Zoë's fête\nRULES = 'Classic' # home\nsound = Off\nrotation = '90'\npin = 0123".encode(),
    ],
)
def test_files_as_people_save_them(tmp_path, content):
    (tmp_path / "s").write_bytes(content)
    assert load_settings(tmp_path / "s") == (WANTED, [])


def test_a_bad_value_is_named_and_the_rest_still_count(tmp_path):
    (tmp_path / "s").write_text('rotation = 45\ntheme = "dark"\ncolour = 1\n')
    settings, (first, second) = load_settings(tmp_path / "s")
    assert settings == Settings(theme="dark")
    assert "line 1: rotation cannot be '45'. Use: 0, 90, 180, 270." in first and "colour" in second


def test_saving_keeps_comments_and_explains_every_setting(tmp_path):
    (tmp_path / "s").write_text("# mine\n" + CLEAN)
    save_settings(tmp_path / "s", WANTED.model_copy(update={"sound": True}), "sound")
    text = (tmp_path / "s").read_text()
    assert "# mine" in text and Settings.model_fields["theme"].description in text
    assert load_settings(tmp_path / "s")[0].sound


def test_format_1_opens_and_is_what_a_new_file_gets(tmp_path):
    assert load_settings(SAMPLE) == (WANTED, [])
    save_settings(tmp_path / "s", WANTED)
    released = {line for line in SAMPLE.read_text().splitlines() if not line.startswith("#")}
    assert tomllib.loads((tmp_path / "s").read_text())["pin"] == "0123"
    assert released <= set((tmp_path / "s").read_text().splitlines())


BAD_LINES = {
    "a note": b"remember the spare cable",
    "a section": b"[kiosk]",
    "a list of sections": b"[[kiosk]]",
    "an unclosed quote": b'theme = "dark',
    "unclosed triple quotes": b'theme = """dark',
    "an unclosed list": b"theme = [",
    "deep lists": b"theme = " + b"[" * 900,
    "a dotted key": b'pin.code = "9999"',
    "no value": b"pin =",
    "no name": b"= 5",
    "a bad repeat": b"rotation = 45",
    "a merge's marker": b"<<<<<<< HEAD",
    "a very long line": b"a" + b" " * 50_000 + b"b",
}


@pytest.mark.parametrize("at", [0, 2, 5])
@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_line_loses_only_itself(tmp_path, kind, at):
    lines, path = CLEAN.encode().splitlines(), tmp_path / "s"
    path.write_bytes(b"\n".join([*lines[:at], BAD_LINES[kind], *lines[at:]]))
    settings, (fault,) = load_settings(path, is_in_use=True)
    assert settings == WANTED and f"line {at + 1}:" in fault
    dark = WANTED.model_copy(update={"theme": "dark"})
    save_settings(path, dark, "theme")
    assert load_settings(path, is_in_use=True)[0] == dark
    assert BAD_LINES[kind] in path.read_bytes() or BAD_LINES[kind].startswith(b"theme")


def test_the_later_of_two_lines_counts_and_is_the_one_that_changes(tmp_path):
    (tmp_path / "s").write_text(CLEAN + "Rotation = 180 # upside down\n")
    settings, (fault,) = load_settings(tmp_path / "s")
    assert (settings.rotation, settings.pin) == (
        180,
        "0123",
    ) and "line 4: rotation is also on line 6" in fault
    save_settings(tmp_path / "s", WANTED.model_copy(update={"rotation": 270}), "rotation")
    assert "rotation = 270 # upside down" in (tmp_path / "s").read_text()
    assert load_settings(tmp_path / "s") == (WANTED.model_copy(update={"rotation": 270}), [])


@pytest.mark.parametrize("text", ['pin = ""\npin = "0123"', 'pin = "0123"\npin = ""'])
def test_a_repeat_never_ends_the_pin(tmp_path, text):
    (tmp_path / "s").write_text(text)
    settings, faults = load_settings(tmp_path / "s")
    assert settings.pin == "0123" and len(faults) == 1
    save_settings(tmp_path / "s", Settings(), "pin")
    assert load_settings(tmp_path / "s") == (Settings(), [])


@contextmanager
def started(folder):
    with (
        closing(Store(folder / "games.sqlite")) as store,
        closing(Configuration(LaunchOptions(Folder(folder), None, 0), store)) as configuration,
    ):
        yield configuration


def add_games(folder):
    (folder / "games.sqlite").write_bytes(SAMPLE.with_name("games.sqlite").read_bytes())


UNREADABLE = [CLEAN.encode("utf-16"), CLEAN.encode("cp1252"), bytes(900), b"#" * 70_000]
BAD_PINS = [b'pin = "987', b'pin = "987"', b"pin =", b"pin 9876", b'pni = "9876"', b'pin = ""\npin = 987']


@pytest.mark.parametrize("saved", [None, b"", *UNREADABLE, *BAD_PINS], ids=lambda saved: repr(saved)[:20])
def test_with_games_a_lost_pin_locks_the_kiosk_at_every_start(tmp_path, saved):
    add_games(tmp_path)
    if saved is not None:
        (tmp_path / "settings.toml").write_bytes(saved)
    for _ in range(2):
        with started(tmp_path) as configuration:
            told = " ".join(configuration.alerts).replace(str(tmp_path), "")
            assert (configuration.settings.pin, configuration.settings.scoreboard) == (LOST_PIN, False)
            assert "is locked" in told and "clear_pin = yes" in told and "987" not in told
            configuration.change("sound", False)  # which any guest may do


def test_on_a_laptop_the_host_clears_a_lost_pin_in_the_file(tmp_path):
    add_games(tmp_path)
    with started(tmp_path):
        path = tmp_path / "settings.toml"
    path.write_text(path.read_text().replace('pin = "lost"', 'pin = ""'))
    with started(tmp_path) as configuration:
        assert (configuration.settings, configuration.alerts) == (Settings(scoreboard=False), [])


@pytest.mark.parametrize("saved", [None, b"", SAMPLE.read_bytes()[:200], b"sound = false\ncolour = red"])
def test_a_kiosk_that_began_with_no_pin_does_not_lock_once_it_has_games(tmp_path, saved):
    if saved is not None:
        (tmp_path / "settings.toml").write_bytes(saved)
    with started(tmp_path) as configuration:
        assert (configuration.settings.pin, configuration.settings.scoreboard) == ("", True)
    settings = load_settings(tmp_path / "settings.toml", is_in_use=True)[0]
    assert (settings.pin, settings.scoreboard) == ("", True)


@pytest.mark.parametrize("saved", UNREADABLE, ids=lambda saved: repr(saved)[:20])
def test_an_unreadable_file_is_never_overwritten(tmp_path, saved):
    (path := tmp_path / "settings.toml").write_bytes(saved)
    with started(tmp_path) as configuration:
        assert "UTF-8" in configuration.alerts[0] or "64 kB" in configuration.alerts[0]
        assert not configuration.change("theme", "dark") and path.read_bytes() == saved
        assert configuration.change("pin", "4567")
    assert (tmp_path / "settings.toml.damaged-1").read_bytes() == saved
    assert load_settings(path) == (Settings(theme="dark", pin="4567"), [])


def test_a_bad_pin_line_costs_no_other_setting(tmp_path):
    (tmp_path / "s").write_text(CLEAN.replace("0123", "012") + "scoreboard = on")
    assert load_settings(tmp_path / "s", is_in_use=True)[0] == WANTED.model_copy(update={"pin": LOST_PIN})


def test_a_hosts_own_file_needs_no_pin_line(tmp_path):
    (tmp_path / "s").write_text("theme = dark\nrotation = 45")
    assert load_settings(tmp_path / "s", is_in_use=True)[0] == Settings(theme="dark")


def test_a_slip_never_turns_phones_on(tmp_path):
    (tmp_path / "s").write_text("scoreboard = flase")
    assert not load_settings(tmp_path / "s")[0].scoreboard


def test_a_file_cut_anywhere_keeps_its_pin_or_locks(tmp_path):
    whole = SAMPLE.read_bytes()
    for length in [*range(0, len(whole), 7), *range(len(whole) - 16, len(whole))]:
        (tmp_path / "s").write_bytes(whole[:length])
        assert load_settings(tmp_path / "s", is_in_use=True)[0].pin in ("0123", LOST_PIN)


def test_a_file_of_bad_lines_gets_a_short_list(tmp_path):
    (tmp_path / "s").write_text("what\n" * 500 + CLEAN)
    settings, faults = load_settings(tmp_path / "s")
    assert settings == WANTED and len(faults) == 8


@pytest.mark.parametrize("typed", ["Zoë's  fête", " Zoë's\u00a0fête ", "Zoe\u0308's\tfe\u0302te"])
def test_a_typed_event_has_the_same_name_at_the_next_start(tmp_path, typed):
    settings = Settings(event=typed)
    save_settings(tmp_path / "s", settings, "event")
    assert settings.event == load_settings(tmp_path / "s")[0].event == "Zoë's fête"


def test_games_that_cannot_be_read_just_now_still_count(tmp_path, monkeypatch):
    def fail(_):
        raise StoreError(StoreFault.DISK_FAILING)

    add_games(tmp_path)
    monkeypatch.setattr(DatabaseFile, "read", fail)
    with started(tmp_path) as configuration:
        assert configuration.settings.pin == LOST_PIN


def test_a_word_processors_apostrophe_and_dash_leave_the_event_as_it_was(tmp_path):
    (tmp_path / "s").write_text("event = Zo\u00eb\u2019s \u2013 2026", "utf-8")
    assert load_settings(tmp_path / "s")[0].event == "Zo\u00eb's - 2026"
