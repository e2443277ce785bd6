import random

from calibration.setup import calibrate, watcher_for
from tools.lawn import Kiosk, Lawn
from vision import watcher
from vision.simulation.backyard import Backyard
from vision.sources.base import Frame


def test_a_still_basket_is_not_read_again(monkeypatch):
    lawn, readings = Lawn(Backyard(1)), []
    lawn.yard.throw(1, 2, 3, 4, 5)
    lawn.look()
    monkeypatch.setattr(watcher, "examine", lambda *a, **k: readings.append(a))
    lawn.yard.wait(5)
    lawn.look()
    assert readings == []


def test_a_stale_frame_of_tumbling_dice_is_never_scored():
    yard = Backyard(1)
    empty = yard.last_picture()
    yard.throw(1, 2, 3, 4, 5)
    pictures = [frame.picture for frame in yard.queued_frames()]
    kiosk, watching = Kiosk(), watcher_for(empty, calibrate(empty))
    for number, picture in enumerate([empty] * 4 + pictures[:3] + [pictures[3], pictures[2]] + pictures[3:]):
        kiosk.watch(watching, Frame(picture, number / 10))
    assert [(throw.at_s, throw.thrown) for throw in kiosk.throws] == [(1.1, [1, 2, 3, 4, 5])]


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
    game = kiosk.controller.game
    assert kiosk.throws and (game.played, game.current) == ((), 0)
