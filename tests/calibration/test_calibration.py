import json
from dataclasses import replace
from pathlib import Path

import cv2
import numpy as np
import pytest

from calibration.basket_detector import find_basket
from calibration.drift import area_of
from calibration.file import Place, load_calibration
from calibration.flaws import Flaw
from calibration.rig_checks import check_rig
from calibration.setup import calibrate, read_calibrated
from kiosk.storage.calibrations import save_calibration
from tests.support.lawn import unseen_rig
from vision import InputError, load_picture
from vision.area import Area
from vision.simulation.backyard import Backyard, garden

SAMPLE = Path(__file__).parents[1] / "samples/v1/calibration.json"


@pytest.mark.parametrize("seed", range(200, 208))
def test_the_rim_is_found(seed):
    rig = unseen_rig(seed)
    rig = replace(rig, basket=replace(rig.basket, squareness=2 + 6 * (seed % 2), narrowness=0.9))
    found, true = (
        find_basket(Backyard(seed, rig).last_picture()),
        Area(tuple(rig.basket.outline(rig.view).tolist())),
    )
    assert np.hypot(*(found.centre - true.centre)) < 0.08 * true.radius
    assert found.radius == pytest.approx(true.radius, rel=0.08)


def test_a_bare_lawn_has_no_basket():
    assert find_basket(Backyard(0, replace(garden(), basket=None)).last_picture()) is None


def test_another_size_is_adapted_and_another_shape_refused(photos):
    calibration, picture = calibrate(load_picture(photos / "empty.png")), load_picture(photos / "beside.png")
    assert read_calibrated(cv2.resize(picture, None, fx=2, fy=2), calibration)[0].values == [2, 3, 3, 5, 6]
    with pytest.raises(InputError, match=r"640x448.*448x448"):
        read_calibrated(picture[:, :448], calibration)


def test_a_basket_that_has_moved_is_followed(photos):
    calibration = calibrate(load_picture(photos / "empty.png"))
    moved = np.roll(load_picture(photos / "throw.png"), 150, 1)
    assert read_calibrated(moved, calibration)[0].values == [2, 3, 3, 5, 6]


def test_a_wrong_die_size_misreads_nothing(photos):
    calibration = calibrate(load_picture(photos / "empty.png"))
    for die_px in (12, 400):
        wrong = calibration.model_copy(update={"die_px": die_px})
        assert read_calibrated(load_picture(photos / "throw.png"), wrong)[0].values == [2, 3, 3, 5, 6]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
def test_format_1_opens_and_saves_whole(tmp_path, encoding):
    (tmp_path / "c").write_bytes(SAMPLE.read_text().encode(encoding))
    calibration = load_calibration(tmp_path / "c")
    assert (calibration.width, calibration.die_px, calibration.lens_position) == (640, 45, 0.8)
    save_calibration(tmp_path / "c", calibration)
    assert (
        json.loads((tmp_path / "c").read_text()).items()
        >= (json.loads(SAMPLE.read_text()) | {"version": 3, "place": "basket"}).items()
    )
    assert load_calibration(tmp_path / "c") == calibration
    assert [file.name for file in tmp_path.iterdir()] == ["c"]


def test_format_2_opens_and_saves_whole(tmp_path):
    sample = SAMPLE.parents[1] / "v2/calibration.json"
    calibration = load_calibration(sample)
    area = area_of(calibration)
    assert area.is_lawn and area.counts_stacked and area.empty.picture.shape == (300, 400, 3)
    assert [face.value for face in area.kit.faces] == [1, 1]
    save_calibration(tmp_path / "c", calibration)
    old = json.loads(sample.read_text())
    kit = {"faces": old["kit"]["faces"], "neighbours": [], "size": 5}
    assert json.loads((tmp_path / "c").read_text()) == old | {"version": 3, "kit": kit, "view": None}


def test_format_3_opens_and_saves_whole(tmp_path):
    sample = SAMPLE.parents[1] / "calibration-3.json"
    calibration = load_calibration(sample)
    assert 35 < area_of(calibration).view.tilt_degrees < 45 and calibration.kit.neighbours
    save_calibration(tmp_path / "c", calibration)
    old = json.loads(sample.read_text())
    assert json.loads((tmp_path / "c").read_text()) == old | {"kit": old["kit"] | {"size": 5}}


def test_a_kit_of_six_is_saved(tmp_path):
    calibration = load_calibration(SAMPLE)
    save_calibration(tmp_path / "c", calibration.with_kit_size(6))
    assert (calibration.kit.size, load_calibration(tmp_path / "c").kit.size) == (5, 6)


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"version": 4}, "newer"),
        ({"version": 3, "view": {"up_x": 1, "up_y": 1, "focal": 1, "height": 9}}, "no camera"),
        ({"version": 3, "kit": {"neighbours": [[1, 7]]}}, "faces that meet"),
        ({"version": 3, "kit": {"size": 7}}, "kit: its size may be 5 or 6 dice, not 7"),
        ({"version": 3, "kit": {"size": 0}}, "5 or 6 dice, not 0"),
        ({"version": 3, "kit": {"size": "six"}}, "kit: .* integer"),
        ({"version": None}, "no version"),
        ({"width": 0}, "width"),
        ({"outline": [[0, 0], [1, 1], [2, 2]]}, "almost none"),
        ({"outline": [[900, 0], [999, 0], [999, 400]]}, "almost none"),
        ({"outline": [[0, float("nan")]] * 3}, "outline"),
        ({"die_px": -4}, "die_px"),
        ({"version": 2, "place": "pond"}, "place"),
        ({"version": 2, "kit": {"faces": [{"value": 7, "look": ""}]}}, "from 1 to 6"),
    ],
)
def test_a_damaged_file_is_explained(tmp_path, change, words):
    (tmp_path / "c").write_text(json.dumps(json.loads(SAMPLE.read_text()) | change))
    with pytest.raises(InputError, match=words):
        load_calibration(tmp_path / "c")


@pytest.mark.parametrize(
    ("spoil", "words"),
    [
        (lambda picture: picture, None),
        (lambda picture: picture // 5, "too dark"),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.5), "out of focus"),
        (lambda picture: cv2.convertScaleAbs(picture, alpha=3), "burnt out"),
        (
            lambda picture: cv2.resize(picture, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA),
            "too small",
        ),
    ],
)
def test_faults_in_plain_words(photos, spoil, words):
    picture = spoil(load_picture(photos / "throw.png"))
    reading, area = read_calibrated(picture, calibrate(load_picture(photos / "empty.png")))
    faults = [flaw.words(Place.BASKET) for flaw in check_rig(picture, area, reading)]
    assert any(words in fault for fault in faults) if words else faults == []


def test_a_tight_basket_is_named():
    yard = Backyard(0, replace(garden(), basket=replace(garden().basket, radius=2.4, taper=0.95, height=0.8)))
    calibration = calibrate(yard.last_picture())
    yard.throw(1, 2, 3)
    picture = yard.last_picture()
    reading, area = read_calibrated(picture, calibration)
    assert Flaw.TIGHT in check_rig(picture, area, reading)
