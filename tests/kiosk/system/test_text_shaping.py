"""Names in other scripts: the right font, joined letters, and the right order."""

import subprocess
import sys

import cv2
import numpy as np
import pytest

from kiosk.cli.commands import doctor
from kiosk.game.moves import RuleError, clean_name
from kiosk.system import fonts, text_shaping

NAMES = ["李明", "さくら", "김민준", "محمد", "שרה", "प्रिया", "น้ำผึ้ง"]


def ink(text, bold=False):
    picture = text_shaping.draw(text, 40, bold=bold)
    assert (picture.mode, picture.size) == ("L", text_shaping.measure(text, 40, bold=bold))
    return np.asarray(picture.crop(picture.getbbox()))


def width(text):
    return text_shaping.measure(text, 40, bold=False)[0]


def place_of(part, whole):
    """How far from the left this part is drawn in the whole line."""
    line = np.pad(np.asarray(text_shaping.draw(whole, 40, bold=False)), 2)
    _, likeness, _, (x, _) = cv2.minMaxLoc(cv2.matchTemplate(line, ink(part), cv2.TM_CCOEFF_NORMED))
    assert likeness > 0.85
    return x


@pytest.fixture
def bare_machine(monkeypatch, tmp_path):
    caches = (fonts.in_order_of_choice, text_shaping._font, text_shaping._lay_out)
    monkeypatch.setattr(fonts, "SYSTEM", tmp_path)
    monkeypatch.setattr(text_shaping, "_can_shape", lambda: False)
    for cache in caches:
        cache.cache_clear()
    yield
    for cache in caches:
        cache.cache_clear()


@pytest.mark.parametrize("bold", [False, True])
@pytest.mark.parametrize("name", NAMES)
def test_no_letter_of_a_name_is_a_box(name, bold):
    assert text_shaping.needs_system_fonts(f"{name}'s turn")
    assert not any(np.array_equal(ink(letter, bold), ink("\U0010fffd", bold)) for letter in name)


@pytest.mark.parametrize("emoji", ["🦄", "🥳", "⭐", "❤️", "👍🏽", "👨\u200d👩\u200d👧", "🇫🇷"])
def test_an_emoji_in_a_name_is_one_picture_and_no_box(emoji):
    assert clean_name(f"Mia {emoji}") == f"Mia {emoji}" and text_shaping.needs_system_fonts(emoji)
    assert not np.array_equal(ink(emoji), ink("\U0010fffd"))
    assert 30 < width(emoji) < 60


def test_all_that_is_left_to_kivy_is_in_roboto():
    left = [chr(code) for code in range(33, 0x3000) if not text_shaping.needs_system_fonts(chr(code))]
    assert set("Zoë Łukasz Nguyễn Ωμέγα Жанна…".replace(" ", "")) <= set(left)
    assert [letter for letter in left if not text_shaping._has(fonts.font_path("Roboto-Bold"), letter)] == []


def test_asking_loads_no_pillow():
    code = (
        "import sys, kiosk.system.text_shaping as l; l.needs_system_fonts('李'); exit('PIL' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_letters_join_unless_the_spelling_parts_them():
    def strokes(text):
        return cv2.connectedComponents((ink(text) > 127).astype(np.uint8))[0] - 1

    assert (strokes("محمد"), strokes("\u200c".join("محمد"))) == (1, 4)
    assert width("क्ष") < 0.7 * (width("क") + width("ष"))


def test_a_name_reads_from_the_right_inside_its_sentence():
    line = "Won by محمد שרה with 250"
    places = [place_of(part, line) for part in ("Won", "ה", "ש", "محمد", "with", "250")]
    assert places == sorted(places)
    assert place_of("محمد", "محمد 25") < place_of("25", "محمد 25")


def test_with_no_fonts_it_still_draws_and_doctor_says_what_to_install(bare_machine):
    assert all(ink(f"{name}'s turn").any() for name in NAMES)
    assert place_of("ה", "שרה") < place_of("ש", "שרה")
    level, words = doctor._fonts()
    assert level == "note" and "Chinese" in words and "Hebrew" not in words and fonts.PACKAGES in words


def test_doctor_is_content_with_what_set_up_installs():
    assert doctor._fonts()[0] == "ok"


@pytest.mark.parametrize("name", [*NAMES, "نیک\u200cنژد", "क्\u200dष", "น้ำผึ้ง ศรีสวัสดิ์พิพัฒน์", "דָּוִד"])
def test_a_name_keeps_its_marks_and_joiners(name):
    assert sorted(clean_name(name)) == sorted(name)


@pytest.mark.parametrize("name", ["\u200d \u200c", "李" * 21, "x" + "\u0301" * 60])
def test_an_invisible_or_endless_name_is_refused(name):
    with pytest.raises(RuleError):
        clean_name(name)
