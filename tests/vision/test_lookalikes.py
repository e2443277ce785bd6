"""What is like a die and is none, and what is a die and hardly looks it."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from tools.benchmarks import no_dice
from tools.benchmarks.scenes import draw_throw
from tools.generator.throws import Habits, random_rig, random_throw
from vision.pictures import save_picture
from vision.reader.pipeline import examine
from vision.reader.top_faces.pips import _possible
from vision.simulation.dice import random_look
from vision.simulation.scene import render, truths


def _outcome(throw):
    return throw.outcome(examine(throw.picture, throw.area).reading)


@pytest.mark.parametrize(
    ("seed", "outcome"),
    [
        pytest.param(171, "right", id="a domino beside five dice"),
        pytest.param(10_016, "right", id="dominoes beside two dice"),
        pytest.param(61, "asked", id="a photo of dominoes"),
        pytest.param(25, "asked", id="a die whose pips hardly show"),
        pytest.param(333, "right", id="daisies that lie like a five"),
        pytest.param(10_644, "asked", id="a logo in a ring"),
    ],
)
def test_throws_that_could_be_silently_wrong(seed, outcome):
    assert _outcome(draw_throw(seed)) == outcome


@pytest.mark.parametrize("seed", [10_105, 10_766], ids=["beyond the picture", "behind the basket"])
def test_a_die_that_was_not_thrown_in_view_is_no_part_of_a_label(seed):
    assert draw_throw(seed).kind == "no dice"


def test_a_faint_mark_may_be_a_pip_or_a_knot_and_a_bold_one_is_a_pip():
    places = np.array([(-0.25, -0.25), (0.25, 0.25), (0, 0)])
    assert _possible(places, np.array([0.8, 0.8, 0.4])) == (2, 3)
    assert _possible(places, np.array([0.8, 0.8, 0.7])) == (3,)


@pytest.mark.slow
def test_from_very_low_the_tops_are_read_and_not_the_fronts():
    right = wrong = 0
    for seed in range(24):
        rng = np.random.default_rng([seed, 79])
        rig = random_rig(rng, 320, 320, outdoors=False)
        low = replace(rig.view, tilt=np.radians(rng.uniform(48, 60)), roll=rng.normal(0, 0.1), squeeze=1.0)
        scene = random_throw(rng, replace(rig, view=low), 2, random_look(rng, wooden=False), Habits(66, 0))
        picture, owners = render(replace(scene, props=()))
        reading, values = examine(picture).reading, sorted(die.value for die in truths(scene, owners))
        right += reading.sure and reading.values == values
        wrong += reading.sure and reading.values != values
    assert wrong == 0 and right >= 9


def test_the_benchmark_of_photos_without_dice_counts_any_that_it_is_sure_of(photos, tmp_path):
    save_picture(tmp_path / "a.png", np.full((99, 99, 3), 128, np.uint8))
    save_picture(tmp_path / "b.png", cv2.imread(str(photos / "throw.png")))
    (tmp_path / "notes.txt").write_text("no picture")
    assert [no_dice.outcome(each) for _, each in no_dice.readings(tmp_path)] == [
        "sure of none",
        "sure of dice",
    ]
