import random

import cv2
import numpy as np
import pytest

from calibration.setup import calibrate, watcher_for
from tests.support.lawn import Kiosk, Lawn
from vision.reader import quality
from vision.reader.pipeline import examine
from vision.simulation.backyard import Backyard
from vision.sources.base import Frame
from vision.tracking import incremental_reader, watcher
from vision.tracking.templates import FaceTemplate, unchanged


def test_a_still_basket_is_not_read_again(monkeypatch):
    lawn, readings = Lawn(Backyard(1)), []
    lawn.yard.throw(1, 2, 3, 4, 5)
    lawn.look()
    monkeypatch.setattr(incremental_reader, "examine", lambda *a, **k: readings.append(a))
    lawn.yard.wait(5)
    lawn.look()
    assert readings == []


def test_a_roll_costs_at_most_three_readings(monkeypatch):
    lawn, readings = Lawn(Backyard(1)), []
    monkeypatch.setattr(
        incremental_reader, "examine", lambda *a, **k: readings.append(k["known"]) or examine(*a, **k)
    )
    lawn.yard.throw(1, 2, 3, 4, 5)
    lawn.yard.pick_up(lawn.yard.dice[:2])
    lawn.yard.throw(6, 6)
    lawn.look()
    assert lawn.hand == [3, 4, 5, 6, 6] and len(readings) <= 6
    assert sorted(die.value for die in readings[-1]) == [3, 4, 5]  # the keepers were not read again


def test_a_die_that_is_swapped_in_place_is_read_again():
    yard = Backyard(3)
    (four,) = yard.throw(4)
    picture = yard.last_picture()
    template = FaceTemplate(picture, die := examine(picture).reading.dice[0])
    assert unchanged([template], np.roll(picture // 2, 3, 1))[0].x == pytest.approx(die.x + 3, abs=1)
    five = cv2.circle(picture.copy(), (round(die.x), round(die.y)), round(die.size * 0.09), (30, 30, 30), -1)
    assert (die.value, unchanged([template], five)) == (four.value, [])


def test_a_stale_frame_of_tumbling_dice_is_never_scored():
    yard = Backyard(1)
    empty = yard.last_picture()
    yard.throw(1, 2, 3, 4, 5)
    pictures = [frame.picture for frame in yard.queued_frames()]
    kiosk, watching = Kiosk(), watcher_for(empty, calibrate(empty))
    for number, picture in enumerate([empty] * 4 + pictures[:3] + [pictures[3], pictures[2]] + pictures[3:]):
        kiosk.watch(watching, Frame(picture, number / 10))
    assert [(throw.at_s, throw.thrown) for throw in kiosk.throws] == [(1.1, [1, 2, 3, 4, 5])]


@pytest.mark.slow
def test_frames_in_any_order_fill_no_box():
    yard, rng = Backyard(8), random.Random(8)
    empty = yard.last_picture()
    yard.throw(1, 2, 3, 4, 5)
    yard.pick_up(yard.dice[:2])
    yard.throw(6, 6, leaning=1)
    yard.tip_out(1, 0)
    pictures = [frame.picture for frame in yard.queued_frames()] + [empty * 0, empty[:200, :300].copy()]
    kiosk, watching, now = Kiosk(), watcher_for(empty, calibrate(empty)), 0.0
    for _ in range(80):
        picture = rng.choice(pictures)
        for _ in range(rng.choice([1, 6])):
            now += rng.choice([0.1, 0.1, 0, 3, -1])
            kiosk.watch(watching, Frame(picture, now))
    game = kiosk.controller.state.game
    assert kiosk.throws and (game.played, game.current) == ((), 0)


def throws_in(pictures, watching):
    kiosk = Kiosk()
    for number, picture in enumerate(pictures):
        kiosk.watch(watching, Frame(picture, number / 10))
    return kiosk.throws


def pictures_of(*hands):
    """The empty basket, then each hand lying in it."""
    yard = Backyard(3)
    yield yard.last_picture()
    for hand in hands:
        yard.dice = []
        yard.throw(*hand)
        yield yard.last_picture()


def test_a_stand_that_sways_does_not_hold_up_a_roll():
    empty, thrown = pictures_of((1, 2, 3, 4, 5))
    swaying = [np.roll(thrown, (2 * (n % 2), -2 * (n % 2)), (0, 1)) for n in range(12)]
    throws = throws_in([empty] * 4 + swaying, watcher_for(empty, calibrate(empty)))
    assert [(throw.at_s, throw.thrown) for throw in throws] == [(0.6, [1, 2, 3, 4, 5])]


def test_a_die_taken_by_an_unseen_hand_and_thrown_at_once_is_a_new_throw(monkeypatch):
    empty, five, six = pictures_of((5,), (6,))
    five_at, six_at = (examine(picture).reading.dice[0] for picture in (five, six))
    near = np.roll(six, (round(five_at.y - six_at.y), round(five_at.x - six_at.x)), (0, 1))
    side = round(five_at.size)
    spot = np.s_[
        round(five_at.y) - side : round(five_at.y) + side, round(five_at.x) - side : round(five_at.x) + side
    ]
    six = empty.copy()
    six[spot] = near[spot]
    monkeypatch.setattr(quality, "is_smeared", lambda picture: True)  # as a plain cloth looks
    throws = throws_in([empty] * 8 + [five] * 4 + [empty] * 3 + [six] * 4, watcher.Watcher())
    assert [throw.thrown for throw in throws] == [[5], [6]]


def test_what_is_left_while_a_throw_is_snatched_up_is_no_throw():
    yard = Backyard(3)
    empty = yard.last_picture()
    yard.throw(1, 2, 3, 4, 5)
    thrown, taken = yard.last_picture(), yard.dice[1:]
    yard.dice = yard.dice[:1]
    yard.wait(0.1)
    snatching = [yard.last_picture().copy() for _ in range(8)]
    x, y = yard.rig.view.project(taken[0].centre).astype(int)
    for number, picture in enumerate(snatching):  # a tool, which is no hand
        cv2.line(picture, (x, y), (x + 30 - 60 * (number % 2), y + 5), (200, 30, 30), 6)
    assert throws_in([empty] * 4 + [thrown] * 2 + snatching + [empty] * 4, watcher.Watcher()) == []


def test_the_capture_thread_may_ask_while_the_first_frame_is_taken_in(monkeypatch):
    watching, answers, viewport = watcher.Watcher(), [], watcher.Viewport
    monkeypatch.setattr(watcher, "Viewport", lambda *a: answers.append(watching.is_tumbling) or viewport(*a))
    watching.watch(Frame(np.zeros((48, 64, 3), np.uint8), 0))
    assert answers == [False]
