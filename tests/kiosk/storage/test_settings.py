import random
import tomllib
from pathlib import Path

import pytest

from kiosk.storage.settings import Settings, load_settings, save_settings

CLEAN = 'event = "Zoë\'s fête"\nrules = "classic"\nsound = false\nrotation = 90\npin = "0123"\n'
WANTED = Settings(event="Zoë's fête", rules="classic", sound=False, rotation=90, pin="0123")
SAMPLE = Path(__file__).parents[2] / "samples/v1/settings.toml"


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("utf-16-be"),
        CLEAN.encode("cp1252"),
        CLEAN.replace('"Zoë', '"""\nZoë').replace('fête"', 'fête"""').encode(),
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
    assert "rotation cannot be 45" in first and "0 or 90 or 180 or 270" in first and "colour" in second


def test_saving_keeps_comments_and_explains_every_setting(tmp_path):
    (tmp_path / "s").write_text("# mine\n" + CLEAN)
    save_settings(tmp_path / "s", WANTED.model_copy(update={"sound": True}), "sound")
    text = (tmp_path / "s").read_text()
    assert "# mine" in text and Settings.model_fields["theme"].description in text
    assert load_settings(tmp_path / "s")[0].sound


def test_an_unreadable_file_is_set_aside_not_overwritten(tmp_path):
    (tmp_path / "s").write_text("#" * 70_000)
    (fault,) = load_settings(tmp_path / "s")[1]
    assert "64 kB" in fault and "no PIN" in fault
    save_settings(tmp_path / "s", WANTED)
    assert (tmp_path / "s.damaged-1").read_text() == "#" * 70_000
    assert load_settings(tmp_path / "s") == (WANTED, [])


def test_format_1_opens_and_is_what_a_new_file_gets(tmp_path):
    assert load_settings(SAMPLE) == (WANTED, [])
    save_settings(tmp_path / "s", WANTED)
    released = {line for line in SAMPLE.read_text().splitlines() if not line.startswith("#")}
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
    "zeros": bytes(512),
    "an erased sector": b"\xff" * 512,
    "noise": b"\x81\xfe\x01k\xc3=\x9d",
    "a very long line": b"a" + b" " * 50_000 + b"b",
}


@pytest.mark.parametrize("at", [0, 2, 5])
@pytest.mark.parametrize("kind", BAD_LINES)
def test_a_bad_line_loses_only_itself(tmp_path, kind, at):
    lines, path = CLEAN.encode().splitlines(), tmp_path / "s"
    path.write_bytes(b"\n".join([*lines[:at], BAD_LINES[kind], *lines[at:]]))
    settings, (fault,) = load_settings(path)
    assert settings == WANTED and f"line {at + 1}:" in fault and "no PIN" not in fault
    dark = WANTED.model_copy(update={"theme": "dark"})
    save_settings(path, dark, "theme")
    assert load_settings(path) == (dark, [])
    assert tomllib.loads(path.read_text())["pin"] == "0123" and path.read_text().count("# Passed over") == 1


def test_the_later_of_two_lines_counts_and_is_the_one_that_changes(tmp_path):
    (tmp_path / "s").write_text(CLEAN + "Rotation = 180 # upside down\n")
    settings, (fault,) = load_settings(tmp_path / "s")
    assert (settings.rotation, settings.pin) == (
        180,
        "0123",
    ) and "line 4: rotation is also on line 6" in fault
    save_settings(tmp_path / "s", WANTED.model_copy(update={"rotation": 270}), "rotation")
    assert "Rotation = 270 # upside down" in (tmp_path / "s").read_text()
    assert load_settings(tmp_path / "s") == (WANTED.model_copy(update={"rotation": 270}), [])


@pytest.mark.parametrize("text", ['pin = ""\npin = "0123"', 'pin = "0123"\npin = ""'])
def test_a_repeat_never_ends_the_pin(tmp_path, text):
    (tmp_path / "s").write_text(text)
    settings, faults = load_settings(tmp_path / "s")
    assert settings.pin == "0123" and len(faults) == 1
    save_settings(tmp_path / "s", Settings(), "pin")
    assert load_settings(tmp_path / "s") == (Settings(), [])


@pytest.mark.parametrize(
    "text",
    ["", "\0" * 900, 'pin = "987', 'pin = "987"', "pin =", "pin 9876", 'pni = "9876"', 'pin = ""\npin = 987'],
    ids=lambda text: repr(text[:20]),
)
def test_a_lost_pin_is_announced_until_the_host_settles_it(tmp_path, text):
    (tmp_path / "s").write_text(text)
    for _ in range(2):
        settings, faults = load_settings(tmp_path / "s")
        assert "no PIN" in faults[-1] and "987" not in faults[-1].replace(str(tmp_path), "")
        save_settings(tmp_path / "s", settings, "sound")
    save_settings(tmp_path / "s", settings, "pin")
    assert "no PIN" not in " ".join(load_settings(tmp_path / "s")[1])


def test_a_file_cut_anywhere_keeps_its_pin_or_says_so(tmp_path):
    whole = SAMPLE.read_bytes()
    for length in [*range(0, len(whole), 7), *range(len(whole) - 16, len(whole))]:
        (tmp_path / "s").write_bytes(whole[:length])
        settings, faults = load_settings(tmp_path / "s")
        assert settings.pin == "0123" or "no PIN" in faults[-1]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.slow
def test_a_damaged_stretch_loses_only_the_lines_that_it_touches(tmp_path, encoding):
    rng, whole, path = random.Random(1), SAMPLE.read_text().encode(encoding), tmp_path / "s"
    lines = {line.split()[0]: f"\n{line}\n" for line in SAMPLE.read_text().splitlines() if " = " in line}
    for _ in range(100):
        start, length = rng.randrange(len(whole)), rng.choice([1, 4, 30, 200])
        damaged = whole[:start] + rng.choice([bytes, rng.randbytes])(length) + whole[start + length :]
        path.write_bytes(damaged)
        settings, faults = load_settings(path)
        for name in Settings.model_fields.keys() & lines.keys():
            if lines[name].encode(encoding.replace("16", "16-le")) in damaged:
                assert getattr(settings, name) == getattr(WANTED, name)
        assert settings.pin or "no PIN" in faults[-1]
        save_settings(path, settings, "sound")
        assert load_settings(path)[0] == settings


def test_settings_on_both_sides_of_a_lost_line_end_are_kept(tmp_path):
    (tmp_path / "s").write_text(CLEAN.replace("\nrules", "\0rules"))
    settings, (fault,) = load_settings(tmp_path / "s")
    assert settings == WANTED and "line 1: it is damaged" in fault


def test_a_file_of_bad_lines_gets_a_short_list(tmp_path):
    (tmp_path / "s").write_text("what\n" * 500 + CLEAN)
    settings, faults = load_settings(tmp_path / "s")
    assert settings == WANTED and len(faults) == 9 and "492 more, from line 9" in faults[-1]


@pytest.mark.parametrize("typed", ["Zoë's  fête", " Zoë's\u00a0fête ", "Zoe\u0308's\tfe\u0302te"])
def test_a_typed_event_has_the_same_name_at_the_next_start(tmp_path, typed):
    settings = Settings(event=typed)
    save_settings(tmp_path / "s", settings, "event")
    assert settings.event == load_settings(tmp_path / "s")[0].event == "Zoë's fête"
