"""A lawn from a tripod: learning the view, reading with it, and the warnings that it gives."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.coverage import MAX_DEGREES, can_read, readable_outline
from calibration.drift import area_of
from calibration.flaws import Flaw
from calibration.rig_checks import check_rig
from calibration.setup import mark, read_calibrated
from calibration.teaching import teach
from tools.generator.labelled_sets import fade_middle_pips
from vision import read_dice
from vision.ground_view import GroundView
from vision.reading import Doubt
from vision.simulation.backyard import PINE, garden
from vision.simulation.camera import View
from vision.simulation.dice import lying, resting
from vision.simulation.scene import render, truths

WHOLE = [(10, 10), (630, 10), (630, 470), (10, 470)]
PLACES = [(-3.5, -2), (3, -2.5), (0, 0.3), (-3, 2.5), (3.2, 2)]


def _camera(degrees):
    return View(640, 480, 40, 16, (319.5, 239.5), np.radians(degrees))


def _throw(degrees, values=(), lean=0.0):
    """The picture and its truth. `lean` tips the last die."""
    leans = [0.0] * (len(values) - 1) + [lean]
    cubes = tuple(
        resting(PINE, n, PLACES[n], lying(value, 0.3 + value + n, leans[n], 2.0))
        for n, value in enumerate(values)
    )
    scene = replace(garden(), basket=None, view=_camera(degrees), cubes=cubes)
    picture, owners = render(scene)
    return picture, truths(scene, owners)


def _set_up(degrees, outline=WHOLE):
    marked = mark(_throw(degrees)[0], outline, 45)
    return teach(_throw(degrees, (1, 2, 4, 5, 6))[0], [1, 2, 4, 5, 6], marked)[0]


@pytest.fixture(scope="module")
def tripod():
    return _set_up(48)


@pytest.mark.parametrize("degrees", [0, 30, 54])
def test_the_set_up_throw_shows_the_tilt_and_the_size_of_a_die_anywhere(degrees):
    view, true = _set_up(degrees).view, _camera(degrees).ground_view
    assert view.tilt_degrees == pytest.approx(degrees, abs=5)
    for at in ((320, 120), (100, 400)):
        assert view.die_px_at(*at, 640, 480) == pytest.approx(true.die_px_at(*at, 640, 480), rel=0.15)


def test_tops_are_read_and_not_the_larger_fronts(tripod):
    reading, _ = read_calibrated(_throw(48, (3, 3, 6, 2, 1))[0], tripod)
    assert (reading.values, reading.sure) == ([1, 2, 3, 3, 6], True)


def test_the_set_up_throw_teaches_which_faces_meet(tripod):
    assert len(tripod.kit.neighbours) >= 4 and all(a + b != 7 for a, b in tripod.kit.neighbours)


def test_a_lone_die_that_leans_is_told_by_the_view(tripod):
    assert read_calibrated(_throw(48, (4,), lean=0.72)[0], tripod)[0].doubt is Doubt.LEANING


@pytest.mark.parametrize("counts_stacked", [False, True])
@pytest.mark.parametrize("seed", range(8))
def test_the_front_of_a_stacked_die_is_not_scored_as_the_top_of_the_one_under_it(
    tripod, seed, counts_stacked
):
    rng = np.random.default_rng(seed)
    ways = [lying(int(rng.integers(1, 7)), rng.uniform(0, 7)) for _ in range(5)]
    cubes = [resting(PINE, n, PLACES[n], ways[n]) for n in range(4)]
    upper = resting(PINE, 4, tuple(PLACES[seed % 4] + rng.normal(0, 0.06, 2)), ways[4])
    cubes.append(replace(upper, centre=upper.centre + np.array([0, 0, upper.size])))
    picture, _ = render(replace(garden(), basket=None, view=_camera(48), cubes=tuple(cubes)))
    reading, _ = read_calibrated(picture, tripod.model_copy(update={"counts_stacked": counts_stacked}))
    assert not reading.sure


def test_a_die_counts_by_where_it_stands(tripod):
    picture, (die,) = _throw(48, (4,))
    edge = float(die.centre[1]) + 12  # below its top face, and above its foot

    def counted(top, bottom):
        outline = ((10, top), (630, top), (630, bottom), (10, bottom))
        return read_calibrated(picture, tripod.model_copy(update={"outline": outline}))[0].values

    assert (counted(edge, 470), counted(10, edge)) == ([4], [])


@pytest.mark.parametrize("turn", [None, cv2.ROTATE_90_CLOCKWISE])
def test_a_low_photo_is_read_even_on_its_side(turn):
    picture = _throw(52, (3, 3, 6, 2, 1))[0]
    assert read_dice(picture if turn is None else cv2.rotate(picture, turn)).values == [1, 2, 3, 3, 6]


@pytest.mark.parametrize("share", [0.3, 0.5])
def test_a_faded_middle_pip_is_still_a_pip(tripod, share):
    picture, dice = _throw(48, (3, 5, 5, 3, 2))
    labels = [{"x": die.centre[0], "y": die.centre[1], "size": die.size, "value": die.value} for die in dice]
    assert read_calibrated(fade_middle_pips(picture, labels, share), tripod)[0].values == [2, 3, 3, 5, 5]


@pytest.mark.parametrize(
    ("degrees", "height", "flaws"), [(35, 12, []), (62, 6, [Flaw.TOO_LOW]), (45, 15, [Flaw.TOO_FAR])]
)
def test_set_up_warns_of_a_camera_that_is_too_low_or_too_far(tripod, degrees, height, flaws):
    view = GroundView(0, -np.sin(np.radians(degrees)), 1.0, height)
    assert check_rig(_throw(48)[0], replace(area_of(tripod), view=view)) == flaws


def test_the_readable_part_ends_where_dice_are_seen_from_too_low():
    view = _camera(54).ground_view
    top = min(y for _, y in readable_outline(view, 1280, 960))
    assert view.degrees_at(640, top, 1280, 960) == pytest.approx(MAX_DEGREES, abs=2)
    assert not can_read(view, (640, top - 30), 1280, 960)
