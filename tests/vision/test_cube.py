"""The geometry of a cube, and how its faces check each other."""

from dataclasses import replace

import cv2
import numpy as np
import pytest

from vision.reader import heads
from vision.reader.cube import Pose, axes_from_codes, mirrored_code_signs, orientation_code
from vision.reader.doubts import Verdict, doubt_the_weakest
from vision.reader.faces import chances_of_meeting, support_of_sides
from vision.reader.preprocessing import Pyramid
from vision.reading import Die, Doubt

TURNS = np.array([cv2.Rodrigues(turn)[0] for turn in np.random.default_rng(0).normal(0, 2, (200, 3))])
STANDARD = tuple((a, b) for a in range(1, 7) for b in range(a + 1, 7) if a + b != 7)


def test_a_cube_has_one_code_whichever_face_is_called_its_top():
    assert orientation_code(TURNS[:, :, [2, 0, 1]] * (1, -1, -1)) == pytest.approx(orientation_code(TURNS))


def test_the_axes_come_back_from_a_weak_and_noisy_code():
    codes = orientation_code(TURNS) * 0.7 + np.random.default_rng(1).normal(0, 0.01, (200, 15))
    axes = axes_from_codes(codes)
    assert np.abs(axes.swapaxes(1, 2) @ TURNS).max(1).min() > np.cos(np.radians(2))
    assert (axes[:, 2] >= 0).all()


def test_a_mirror_changes_only_the_signs_of_a_code():
    mirrored = orientation_code(TURNS * np.array([[-1], [1], [1]]))
    assert mirrored == pytest.approx(orientation_code(TURNS) * mirrored_code_signs(-1, 1))


def test_faces_meet_at_their_edges():
    pose = Pose(np.array([50.0, 80]), np.eye(2) * 40, axes_from_codes(orientation_code(TURNS[:1]))[0])
    corners = [pose.on_face(face, np.array([[0.5, 0.5]]))[0] for face in range(3)]
    assert corners[0] == pytest.approx(corners[1]) and corners[0] == pytest.approx(corners[2])


@pytest.mark.parametrize("die_px", [30, 70, 150])
def test_a_crop_shows_the_same_place_from_any_level(die_px):
    picture = cv2.resize(np.random.default_rng(0).integers(256, size=(9, 9, 3), dtype=np.uint8), (401, 403))
    to_picture = np.array([[90, 0, 200.0], [0, 90, 190], [0, 0, 1]])
    crop, exact = (Pyramid(picture).crop(to_picture, size, 64, 26).astype(int) for size in (die_px, 1))
    assert np.abs(crop - exact).mean() < 1


def _chance_of_five_over_four(side, neighbours):
    faces = np.zeros((3, heads.FACE_OUTPUTS))
    faces[1, [side - 1, heads.IS_FACE]] = 20
    support = support_of_sides(faces, chances_of_meeting(neighbours))[0]
    return np.exp(support[4] - support[3])


def test_a_top_is_not_what_a_side_shows():
    assert _chance_of_five_over_four(4, ()) > 20


def test_opposite_faces_count_only_once_the_kit_has_shown_its_layout():
    assert _chance_of_five_over_four(3, ()) == pytest.approx(1)
    assert _chance_of_five_over_four(3, STANDARD) > 20
    assert _chance_of_five_over_four(3, ((3, 4),)) < 1


def test_a_throw_is_doubted_as_a_whole_and_its_weakest_die_is_blamed():
    def doubts(*chances, nothing_missed=1.0):
        die = Die(0, 0, 9, 1, 1)
        verdicts = [Verdict(replace(die, x=n), {Doubt.UNCLEAR: chance}) for n, chance in enumerate(chances)]
        dice, is_one_missed = doubt_the_weakest(verdicts, nothing_missed)
        return [die.doubt for die in dice], is_one_missed

    assert doubts(0.97, 0.999) == ([None, None], False)
    assert doubts(0.97, 0.999, 0.96) == ([None, None, Doubt.UNCLEAR], False)
    assert doubts(0.97, 0.999, nothing_missed=0.96) == ([None, None], True)
