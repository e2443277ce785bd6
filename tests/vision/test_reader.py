from dataclasses import replace
from unittest.mock import Mock

import cv2
import numpy as np
import pytest

import vision
from calibration.setup import calibrate, read_calibrated
from tests.support.lawn import unseen_rig
from tools.benchmarks.scenes import draw_throw
from tools.generator.throws import random_rig, random_throw
from vision import InputError, load_picture, read_dice
from vision.pip_layouts import PIP_PLACES, is_legal_face
from vision.reader import networks
from vision.reader.confidence import assess
from vision.reader.pipeline import examine
from vision.reader.top_faces.preprocessing import cut_out
from vision.reading import Die, Doubt, Reading
from vision.simulation.backyard import Backyard
from vision.simulation.dice import random_look
from vision.simulation.scene import render, truths
from vision.tracking.voting import agree


@pytest.fixture
def rig():
    yard = Backyard(6)
    calibration = calibrate(yard.last_picture())
    yard.throw(1, 2, 4, 6)
    return yard, lambda spoil=lambda picture: picture: read_calibrated(
        spoil(yard.last_picture()), calibration
    )[0]


def test_the_public_names():
    assert vision.__all__ == ["Die", "InputError", "Reading", "load_picture", "read_dice"]


@pytest.mark.slow
def test_looks_that_training_never_drew():
    right = wrong = 0
    for seed in range(100, 124):
        yard = Backyard(seed, unseen_rig(seed), random_look(np.random.default_rng(seed), wooden=True))
        calibration, values = calibrate(yard.last_picture()), sorted(yard.rng.integers(1, 7, 5).tolist())
        yard.throw(*values)
        reading = read_calibrated(yard.last_picture(), calibration)[0]
        right += reading.sure and reading.values == values
        wrong += reading.sure and reading.values != values
    assert wrong == 0 and right >= 21


def test_a_leaning_die_is_marked(rig):
    yard, read = rig
    yard.throw(3, leaning=1)
    assert [(die.value, die.doubt) for die in read().dice if die.doubt] == [(3, Doubt.LEANING)]


def test_a_covered_die_is_marked(rig):
    yard, read = rig
    yard.drop_leaf(yard.showing(4)[0])
    assert read().doubt in (Doubt.COVERED, Doubt.UNEXPLAINED)


def test_a_stacked_die_is_marked(rig):
    yard, read = rig
    below = yard.dice[0]
    yard.dice.append(replace(yard.dice[3], centre=below.centre + np.array([0.35, 0.2, 1])))
    yard.wait()
    assert read().doubt is Doubt.STACKED


@pytest.mark.slow
def test_most_stacks_that_hide_the_lower_die_are_marked():
    marked = 0
    for seed in range(20):
        yard = Backyard(seed)
        calibration = calibrate(yard.last_picture())
        yard.throw(1, 2, 4, 6)
        assert read_calibrated(yard.last_picture(), calibration)[0].sure
        yard.dice.append(replace(yard.dice[3], centre=yard.dice[0].centre + np.array([0.08, 0.05, 1])))
        yard.wait()
        marked += read_calibrated(yard.last_picture(), calibration)[0].doubt is Doubt.STACKED
    assert marked > 10


@pytest.mark.parametrize(("on_the_grass", "doubt"), [(1, Doubt.STACKED), (2, None)])
def test_no_die_is_hidden_when_the_rest_lie_beside_the_basket(monkeypatch, on_the_grass, doubt):
    def all_a_little_like_stacks(*evidence):
        return [replace(each, stacked=0.04) for each in assess(*evidence)]

    monkeypatch.setattr("vision.reader.pipeline.assess", all_a_little_like_stacks)
    monkeypatch.setattr("vision.reader.pipeline._needs_second_opinion", lambda *_: False)
    yard = Backyard(7)
    calibration = calibrate(yard.last_picture())
    yard.throw(1, 2, 4, bouncing=on_the_grass)
    assert read_calibrated(yard.last_picture(), calibration)[0].doubt is doubt


def test_a_die_that_only_the_second_opinion_is_sure_of_is_asked_about(rig, monkeypatch):
    picture = rig[0].last_picture()
    dice = read_dice(picture).dice
    one_more = replace(dice[0], x=dice[0].size, y=dice[0].size)
    monkeypatch.setattr("vision.reader.pipeline._needs_second_opinion", lambda *_: True)
    for seen, doubt in ((dice, None), ((*dice, one_more), Doubt.UNEXPLAINED)):
        monkeypatch.setattr("vision.reader.pipeline.read_top_faces", Mock(return_value=Reading(seen)))
        assert read_dice(picture).doubt is doubt


@pytest.mark.parametrize(
    ("spoil", "doubt"),
    [
        (lambda picture: picture // 14, Doubt.DARK),
        (lambda picture: picture * 0, Doubt.DARK),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 3.5), Doubt.BLURRED),
        (lambda picture: cv2.GaussianBlur(picture, (0, 0), 12), Doubt.BLURRED),
    ],
)
def test_a_bad_picture_says_why(rig, spoil, doubt):
    assert rig[1](spoil).doubt is doubt


def test_a_hand_is_in_the_way(rig):
    yard, read = rig
    yard.reach_in(over=yard.dice[0])
    assert read().doubt is Doubt.HAND


def test_a_die_cut_by_the_edge_is_not_trusted(photos):
    picture = load_picture(photos / "throw.png")
    last = read_dice(picture).dice[-1]
    assert not read_dice(picture[:, : int(last.x + 3)]).sure


@pytest.mark.parametrize("shape", [(1, 1), (16, 4000, 3), (3000, 9, 4)])
def test_odd_shapes_hold_no_dice(shape):
    assert read_dice(np.full(shape, 120, np.uint8)).values == []


@pytest.mark.parametrize(
    "picture", [None, np.zeros((9, 9, 3)), np.zeros((0, 9, 3), np.uint8), np.zeros(9, np.uint8)]
)
def test_other_arrays_are_refused(picture):
    with pytest.raises(InputError):
        read_dice(picture)


@pytest.mark.parametrize("value", range(1, 7))
def test_pips_form_a_legal_face_from_any_side(value):
    seen = np.array(PIP_PLACES[value]) @ np.array([[0.2, 0.12], [-0.1, 0.24]])
    assert is_legal_face(seen)
    seen[0] += (0.3, 0.05)
    assert not is_legal_face(seen)


def test_several_frames_settle_a_doubt_unless_they_differ():
    def frame(value, doubt=None):
        return Reading((Die(0, 0, 9, value, 0.8, doubt, tuple(0.8 * (v == value) for v in range(1, 7))),))

    assert agree([frame(3, Doubt.UNCLEAR), frame(2), frame(2)]).dice[0].doubt is None
    assert agree([frame(3), frame(2), frame(2)]).dice[0].doubt is Doubt.UNCLEAR
    assert agree([frame(2, Doubt.LEANING), frame(2)]).dice[0].doubt is Doubt.LEANING


def test_the_generator_is_seeded_and_labels_what_it_draws():
    def draw():
        rng = np.random.default_rng(12)
        scene = random_throw(rng, random_rig(rng, 320, 320, outdoors=True), 5)
        picture, owners = render(scene)
        return picture, truths(scene, owners)

    (picture, labels), (again, _) = draw(), draw()
    assert np.array_equal(picture, again) and [len(label.pips) for label in labels] == [
        label.value for label in labels
    ]


def test_a_network_lets_go_of_the_memory_that_one_large_picture_took():
    def detector_after(side):
        networks.run("detector", np.zeros((1, 3, side, side), np.float32))
        return networks._loaded.detector

    large = detector_after(800)
    assert all(detector_after(side) is large for side in (128, 256, 800) * 5)  # as whole pictures are read
    later = [detector_after(128) for _ in range(20)]
    assert later[-1] is later[10] is not large


def test_known_dice_are_counted_but_not_judged_again():
    yard = Backyard(6)
    yard.throw(1, 2, 3, 4, 6)
    first = examine(yard.last_picture()).reading.dice
    known = [replace(die, value=5) for die in first[:3]]
    again = examine(yard.last_picture(), known=known).reading
    assert again.sure and [die.value for die in again.dice] == [5, 5, 5, first[3].value, first[4].value]


@pytest.mark.parametrize("at", [(150, 130), (3, 5), (299, 250)])
def test_a_large_face_is_cut_out_as_a_warp_would(at):
    picture = cv2.resize(np.random.default_rng(0).integers(256, size=(9, 10, 3), dtype=np.uint8), (300, 270))
    quick, warped = (cut_out(picture, *at, 90, angle).astype(int) for angle in (0, 1e-9))
    assert np.abs(quick - warped).mean() < 2


@pytest.mark.parametrize("place", ["basket", "lawn"])
@pytest.mark.slow
def test_a_logo_is_asked_about_as_an_unknown_face(place):
    throws = (draw_throw(seed, place, "logo") for seed in range(14))
    readings = [examine(each.picture, each.area).reading for each in throws if each.kind == "logo"]
    assert not any(reading.sure for reading in readings)
    assert sum(any(die.doubt is Doubt.UNKNOWN for die in each.dice) for each in readings) > len(readings) / 2
