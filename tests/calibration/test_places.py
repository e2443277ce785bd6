"""Lawns, trays and deep baskets, and what the empty view is used for."""

import json
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration import drift
from calibration.file import Place, load_calibration
from calibration.flaws import Flaw
from calibration.rig_checks import check_rig
from calibration.setup import calibrate, mark, read_calibrated
from calibration.setup_throw import first_outline
from tools.generator.logo_rigs import Layout, Rig
from vision.pictures import load_picture, save_picture
from vision.reader.background import new_spots, was_there
from vision.reader.detector import Detection
from vision.reading import Doubt
from vision.simulation.backyard import Backyard, garden
from vision.simulation.dice import lying, resting

OUTLINE = [(20, 20), (780, 20), (780, 580), (20, 580)]


@pytest.fixture(scope="module")
def lawn():
    rig = Rig(20, Layout.LAWN)
    rig.relit, rig.thrown = rig.throw([]), rig.throw([2, 5, 6])
    return rig


def test_flowers_are_no_dice_in_any_light(lawn):
    calibration = lawn.calibration()
    for throw, values in ((lawn.relit, []), (lawn.thrown, [2, 5, 6])):
        reading, _ = read_calibrated(throw.picture, calibration)
        assert (reading.values, reading.sure) == (values, True)


def test_only_what_is_new_is_looked_at(lawn):
    area, size = drift.area_of(lawn.calibration()), lawn.view.die_px
    dice = [Detection(*die.centre, size, 1) for die in lawn.thrown.dice]
    grid = [Detection(x, y, size, 1) for x in range(0, 801, 50) for y in range(0, 601, 50)]
    grass = [spot for spot in grid if all(np.hypot(spot.x - d.x, spot.y - d.y) > 2 * size for d in dice)]
    new = new_spots(lawn.thrown.picture, area, dice + grass)
    assert new[:3] == dice and len(new) < 3 + 0.05 * len(grass)


def test_small_dice_on_a_holed_floor_of_their_own_hue_are_new():
    picture = np.full((600, 800, 3), (160, 160, 220), np.uint8)
    for x, y in np.ndindex(66, 50):
        cv2.circle(picture, (x * 12 + y % 2 * 6, y * 12), 3, (40, 40, 55), cv2.FILLED)
    area = drift.area_of(mark(picture, OUTLINE))
    picture[284:316, 384:416] = 120, 160, 220
    spots = [Detection(400, 300, size, 1) for size in (32, 36, 40)]
    assert new_spots(picture, area, spots) == spots


def test_a_hand_is_new_and_the_floor_under_it_is_not():
    rig = Rig(1, Layout.BASKET)
    area, cells = drift.area_of(rig.calibration()), np.zeros((60, 80), bool)
    cells[26:34, 36:44] = True
    box, relit = (0, 0, 800, 600), rig.throw([]).picture
    assert was_there(relit, area, box, cells)
    relit[240:360, 340:460] = 120, 150, 210
    assert not was_there(relit, area, box, cells)


def test_a_lawn_is_followed_when_the_camera_is_knocked(lawn):
    reading, area = read_calibrated(np.roll(lawn.thrown.picture, 24, 1), lawn.calibration())
    assert (reading.values, reading.sure) == ([2, 5, 6], True)
    assert area.outline[0] == pytest.approx((44, 20), abs=6)


def test_the_first_throw_on_a_lawn_needs_no_die_size(lawn):
    calibration, flaws = first_outline(lawn.empty, Place.LAWN)
    assert (calibration.place, calibration.die_px, flaws) == (Place.LAWN, None, [])
    assert read_calibrated(lawn.thrown.picture, calibration)[0].values == [2, 5, 6]


def test_dice_left_in_the_empty_view_are_named_and_still_read(photos):
    picture = load_picture(photos / "throw.png")
    calibration, flaws = first_outline(picture, Place.BASKET)
    assert flaws == [Flaw.NOT_EMPTY]
    assert read_calibrated(picture, calibration)[0].values == [2, 3, 3, 5, 6]


def test_a_damaged_empty_view_is_done_without(photos):
    calibration = calibrate(load_picture(photos / "empty.png"))
    for empty in ("not base 64!", "AAAA", "é"):
        damaged = calibration.model_copy(update={"empty": empty})
        assert read_calibrated(load_picture(photos / "throw.png"), damaged)[0].values == [2, 3, 3, 5, 6]


def test_a_basket_in_its_place_is_not_looked_for(photos, monkeypatch):
    calibration = calibrate(load_picture(photos / "empty.png"))
    monkeypatch.setattr(drift, "find_basket", None)
    dimmer = np.roll(load_picture(photos / "throw.png") // 2, 2, 0)
    assert drift.Drift(calibration)(dimmer).outline == calibration.outline


def test_the_empty_view_follows_a_slight_knock(photos):
    calibration = calibrate(load_picture(photos / "empty.png"))
    area = drift.Drift(calibration)(np.roll(load_picture(photos / "throw.png"), 10, 1))
    assert area.empty.shift == pytest.approx((10, 0), abs=2)


def test_an_outline_on_a_basket_is_that_basket(photos):
    empty = load_picture(photos / "empty.png")
    assert mark(empty, [(90, 50), (440, 50), (440, 400), (90, 400)]).place is Place.BASKET
    assert mark(empty, [(470, 20), (630, 20), (630, 430), (470, 430)]).place is Place.LAWN


@pytest.mark.parametrize("seed", [2, 7, 12])
def test_a_tray_keeps_its_corners(seed):
    rig = Rig(seed, Layout.TRAY)
    area = drift.area_of(rig.calibration())
    assert len(area.outline) == 4
    assert min(area.depth(*point) for point in rig.basket.outline(rig.view)) > -0.25 * rig.view.die_px


def _yard(tilt=0.06, **basket):
    rig = garden()
    view = replace(rig.view, tilt=tilt, die_px=36, centre=(320, 224 + 110 * tilt))
    return Backyard(3, replace(rig, view=view, basket=replace(rig.basket, **basket)))


def _lay(yard, *dice):
    yard.dice = [
        replace(cube, centre=cube.centre + np.array([0, 0, z]))
        for n, (value, x, y, z) in enumerate(dice)
        for cube in [resting(yard.look, n, (x, y), lying(value, 0.1 * n))]
    ]
    yard.wait()
    return yard.last_picture()


@pytest.mark.parametrize(("tilt", "is_hidden"), [(-0.55, True), (0.06, False)])
def test_a_rim_that_hides_the_floor_is_named_and_doubted(tilt, is_hidden):
    yard = _yard(tilt, height=3.6)
    calibration = calibrate(yard.last_picture())
    picture = _lay(yard, (2, -1.4, 1.4, 0), (4, 0, 1.8, 0), (5, 1.4, 1.4, 0))
    reading, area = read_calibrated(picture, calibration)
    assert {2, 4, 5} <= set(reading.values)
    assert reading.picture_doubt is (Doubt.UNEXPLAINED if is_hidden else None)
    assert (Flaw.HIDDEN_FLOOR in check_rig(picture, area, reading)) == is_hidden


def test_stacked_dice_count_if_the_host_says_so_and_all_can_be_seen():
    yard = _yard()
    strict = calibrate(yard.last_picture())
    lenient = strict.model_copy(update={"counts_stacked": True})
    others = (2, -1.8, 1.2, 0), (3, 1.8, 1.2, 0)
    bridged = _lay(yard, (1, -0.85, -1, 0), (6, 0, -1, 1), (1, 0.85, -1, 0))
    assert read_calibrated(bridged, strict)[0].doubt is Doubt.STACKED
    reading, _ = read_calibrated(bridged, lenient)
    assert (reading.values, reading.sure) == ([1, 1, 6], True)
    assert not read_calibrated(_lay(yard, *others, (1, 0.3, -1, 0), (6, 0, -1, 1)), lenient)[0].sure


@pytest.mark.slow
def test_calibrate_and_evaluate_mark_a_lawn(yardzee, lawn, tmp_path):
    save_picture(tmp_path / "empty.png", lawn.empty)
    save_picture(tmp_path / "throw.png", lawn.thrown.picture)
    marking = "calibrate", "--source", tmp_path / "empty.png", "--out", tmp_path / "c.json", "--outline"
    assert (
        yardzee.json(*marking, "20,20  780, 20 780,580 20.0,580", "--die-px", 31.5, "--json")[0]["x"] == 400
    )
    saved = load_calibration(tmp_path / "c.json")
    assert (saved.place, list(saved.outline), saved.die_px) == (Place.LAWN, OUTLINE, 31.5)
    assert (tmp_path / "c.json").stat().st_size < 100_000
    for outline, words in (
        ("1,2 3,4", "3 to 256"),
        ("1,2 3;4 5,6", "3;4"),
        ("900,0 990,0 990,99", "almost none"),
    ):
        assert words in yardzee.refusal(*marking, outline)

    label = {"file": "throw.png", "empty": "empty.png", "values": [2, 5, 6], "condition": "lawn"}
    label |= {"area": OUTLINE, "dice": [{"size": die.size} for die in lawn.thrown.dice]}
    (tmp_path / "labels.jsonl").write_text(json.dumps(label))
    assert yardzee.json("evaluate", tmp_path / "labels.jsonl", "--json")[-1]["right"] == 1
