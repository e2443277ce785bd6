"""Teaching a kit from pictures."""

import json
from collections import Counter

import cv2
import pytest

from calibration.file import load_calibration
from calibration.setup import mark, read_calibrated
from calibration.teaching import _values_of_odd, teach
from kiosk.storage.calibrations import save_calibration
from tools.benchmarks.kits import generated, labelled
from tools.generator.logo_rigs import Layout, Rig
from vision.errors import InputError
from vision.kit import Kit, TaughtFace
from vision.pictures import save_picture
from vision.reader.logos import FacePatch
from vision.reading import Die, Doubt


@pytest.fixture(scope="module")
def starred():
    """A calibration, and two throws of a kit with a star for its one."""
    rig = Rig(1, Layout.BASKET, logo_style=1)
    return rig.calibration(), rig.throw([1, 1, 3, 4, 6]).picture, rig.throw([1, 2, 2, 5, 1]).picture


@pytest.mark.slow
def test_logos_are_asked_about_until_they_are_taught():
    tally = generated(8)
    assert tally.untaught == {"asked": 24}
    assert tally.taught["right"] >= 14 and not tally.taught["silently_wrong"]


@pytest.mark.shared
def test_the_logos_and_empty_pictures_of_the_field_set(shared):
    tally = labelled(shared / "dice/field")
    assert tally.untaught == {"asked": 12}
    assert tally.taught["right"] >= 8 and not tally.taught["silently_wrong"]
    assert tally.empty == {"empty": 13 * 5}


def test_faces_that_are_alike_are_one_question(starred):
    calibration, first, _ = starred
    unknown = [die for die in read_calibrated(first, calibration)[0].dice if die.doubt is Doubt.UNKNOWN]
    assert len(unknown) == 2 and unknown[0].look == unknown[1].look != ""


def test_a_logo_counts_as_it_was_taught_at_any_size_of_picture(starred):
    calibration, first, second = starred
    taught, values = teach(cv2.resize(first, None, fx=2, fy=2), [6, 6, 3, 4, 6], calibration)
    reading, _ = read_calibrated(second, taught)
    assert (values, reading.values, reading.sure) == ([6], [2, 2, 5, 6, 6], True)
    assert taught.die_px == pytest.approx(reading.dice[0].size, rel=0.1)


def test_another_logo_is_still_asked_about(starred):
    calibration, first, _ = starred
    other = Rig(1, Layout.BASKET, logo_style=2).throw([1, 2, 3, 4, 5]).picture
    assert read_calibrated(other, teach(first, [1, 1, 3, 4, 6], calibration)[0])[0].doubt is Doubt.UNKNOWN


def test_a_face_taught_two_ways_or_damaged_is_asked_about(starred):
    calibration, first, second = starred
    (one,) = teach(first, [1, 1, 3, 4, 6], calibration)[0].kit.faces
    for faces in ((one, TaughtFace(6, one.look)), (TaughtFace(1, one.look[:40]), TaughtFace(1, "?"))):
        muddled = calibration.model_copy(update={"kit": Kit(faces)})
        assert sum(not die.doubt for die in read_calibrated(second, muddled)[0].dice) == 3


@pytest.mark.parametrize(
    ("values", "words"),
    [([1, 1, 3, 4], "5 dice are seen"), ([1, 1, 3, 4, 5], "does not fit"), ([1, 2, 3, 4, 6], "look alike")],
)
def test_values_that_do_not_fit_are_refused(starred, values, words):
    with pytest.raises(InputError, match=words):
        teach(starred[1], values, starred[0])


def test_two_logos_are_told_apart_only_by_their_number():
    star, paw = (Die(0, 0, 9, 1, 0, Doubt.UNKNOWN, look=look) for look in ("star", "paw"))
    assert _values_of_odd([star, paw, star], Counter([1, 6, 6])) == [6, 1, 6]
    with pytest.raises(InputError, match="which is which"):
        _values_of_odd([star, paw], Counter([1, 6]))


@pytest.mark.slow
def test_the_teach_command(yardzee, starred, tmp_path):
    calibration, first, second = starred
    file, picture = tmp_path / "c.json", tmp_path / "first.png"
    save_calibration(file, calibration)
    save_picture(picture, first)
    for values, words in (("1,1,3,4,7", "from 1 to 6"), ("1,1,3,4,5", "first.png: the faces")):
        assert words in yardzee.refusal("teach", picture, "--values", values, "--calibration", file)
    assert load_calibration(file) == calibration
    (told,) = yardzee.json("teach", picture, "--values", "6, 1, 3, 4, 1", "--calibration", file, "--json")
    reading, _ = read_calibrated(second, load_calibration(file))
    assert (told["taught"], reading.values, reading.sure) == ([1], [1, 1, 2, 2, 5], True)


@pytest.mark.slow
def test_a_replay_asks_about_a_logo_once(yardzee, starred, tmp_path):
    calibration, *throws = starred
    (tmp_path / "game").mkdir()
    for number, picture in enumerate(throws):
        save_picture(tmp_path / f"game/{number}.png", picture)
    save_calibration(tmp_path / "c.json", calibration)
    replaying = "replay", tmp_path / "game", "--calibration", tmp_path / "c.json", "--json"
    asked = next(line for line in yardzee.json(*replaying) if line["asking"])
    tap = {"at_s": asked["at_s"] + 0.1, "tap": "fix", "shown": 1, "value": 6}
    (tmp_path / "taps").write_text(json.dumps(tap))
    lines = yardzee.json(*replaying, "--taps", tmp_path / "taps")
    assert [(line["hand"], line["asking"]) for line in lines[-2:]] == [
        ([3, 4, 6, 6, 6], False),
        ([2, 2, 5, 6, 6], False),
    ]
    assert load_calibration(tmp_path / "c.json") == calibration


def test_a_wrong_lesson_is_mended_by_the_right_one(starred):
    calibration, first, _ = starred
    mistaught, _ = teach(first, [2, 2, 3, 4, 6], calibration)
    mended, _ = teach(first, [1, 1, 3, 4, 6], mistaught)
    assert [face.value for face in mended.kit.faces] == [1] * len(mended.kit.faces) != []


def test_pips_that_glare_has_washed_out_are_never_taught():
    rig = Rig(1, Layout.BASKET, logo_style=1)
    picture = rig.throw([2, 3, 4, 5, 6]).picture
    washed_out = cv2.convertScaleAbs(picture, alpha=0.1, beta=235)
    assert not any(die.look for die in read_calibrated(washed_out, rig.calibration())[0].dice)


def test_a_lesson_never_silently_overrules_plain_pips(starred, monkeypatch):
    calibration, first, second = starred
    taught, _ = teach(first, [1, 1, 3, 4, 6], calibration)
    monkeypatch.setattr(FacePatch, "taught_value", lambda patch, kit: 1)  # as faint pips may match any dot
    dice = read_calibrated(second, taught)[0].dice
    assert sorted((die.value, die.doubt) for die in dice) == [(1, None)] * 2 + [
        (value, Doubt.UNCLEAR) for value in (2, 2, 5)
    ]


def test_an_outline_that_crosses_itself_is_refused(starred):
    with pytest.raises(InputError, match="crosses itself"):
        mark(starred[1], [(20, 20), (400, 30), (20, 300), (460, 320)])
