from pathlib import Path

import pytest

from kiosk.storage.settings import Settings, load_settings, save_settings

CLEAN = 'event = "Zoë\'s fête"\nrules = "classic"\nsound = false\nrotation = 90\npin = "0123"\n'
WANTED = Settings(event="Zoë's fête", rules="classic", sound=False, rotation=90, pin="0123")


@pytest.mark.parametrize(
    "content",
    [
        CLEAN.encode(),
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("utf-16"),
        CLEAN.encode("utf-16-le"),
        CLEAN.encode("cp1252"),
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
    (tmp_path / "s").write_text("[[[")
    assert "line 1" in load_settings(tmp_path / "s")[1][0]
    save_settings(tmp_path / "s", WANTED)
    assert ((tmp_path / "s.damaged-1").read_text(), load_settings(tmp_path / "s")) == ("[[[", (WANTED, []))


def test_format_1_opens():
    assert load_settings(Path(__file__).parents[2] / "samples/v1/settings.toml") == (WANTED, [])
