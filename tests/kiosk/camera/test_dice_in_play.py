"""Kits of five and of six, through the real reader and watcher."""

import json
from dataclasses import replace
from multiprocessing import Pipe

import numpy as np
import pytest

from calibration import setup_throw
from calibration.drift import area_of
from calibration.file import load_calibration
from calibration.setup import calibrate, read_calibrated
from calibration.teaching import teach
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import DEMO, CameraConfig, DiceInPlay, SimulateThrow
from kiosk.camera.worker import CameraWorker
from kiosk.cli.labelled_folder import Label, Rigs
from kiosk.demo.simulated_thrower import SimulatedThrower
from tests.support.touch_kiosk import TouchKiosk
from vision.errors import InputError
from vision.kit import Kit
from vision.pictures import save_picture
from vision.reader.pipeline import examine
from vision.reading import Doubt, Reading
from vision.simulation.backyard import Backyard
from vision.sources.base import Frame

SIX = [1, 2, 3, 4, 5, 6]
PLACES = pytest.mark.parametrize("on_the_lawn", [False, True], ids=["basket", "lawn"])


class Demo:
    """The demo's guest, and a camera that watches them."""

    def __init__(self, seed, *, on_the_lawn=False, in_play=None):
        self.guest = SimulatedThrower(seed, on_the_lawn=on_the_lawn)
        self.yard = self.guest.source
        empty = self.yard.last_picture()
        self.processor = FrameProcessor(empty, self.guest.calibration(empty), None)
        if in_play:
            self.processor.expect(in_play)
        self.yard.wait(0.4)
        self.look()

    def look(self):
        return [rest for frame in self.yard.queued_frames() if (rest := self.processor.watch(frame))]

    def delay_s(self, values):
        """From the dice's landing to their report."""
        self.yard.throw(*values, pause_s=0.1)
        *flying, landed = self.yard.queued_frames()
        rests = [rest for frame in (*flying, landed) if (rest := self.processor.watch(frame))]
        self.yard.wait(0.7)
        (rest,) = rests + self.look()
        assert sorted(rest.basket[key].value for key in rest.landed) == values
        assert Reading(tuple(rest.basket.values()), picture_doubt=rest.doubt).sure
        return rest.at_s - landed.at_s


@pytest.fixture(scope="module")
def six():
    """A basket's calibration, the basket empty, and with six dice in it."""
    yard = Backyard(1)
    empty = yard.last_picture()
    yard.throw(*SIX)
    return calibrate(empty), empty, yard.last_picture()


@PLACES
def test_six_dice_are_reported_as_promptly_as_five(on_the_lawn):
    five_s, six_s = (Demo(1, on_the_lawn=on_the_lawn, in_play=n).delay_s(SIX[:n]) for n in (5, 6))
    assert six_s == pytest.approx(five_s) and six_s < 0.35


@pytest.mark.parametrize(("count", "in_play", "is_reported"), [(5, 5, True), (6, 6, True), (5, 6, False)])
def test_a_throw_waits_for_a_hand_only_if_a_die_is_missing(count, in_play, is_reported):
    demo = Demo(1, in_play=in_play)
    demo.yard.throw(*SIX[:count], pause_s=0.1)
    demo.yard._show(0.7, visitors=demo.yard._hand(demo.yard.basket.centre, 0.2))
    assert bool(demo.look()) == is_reported


def test_a_sixth_die_is_looked_for_under_the_others_only_in_a_kit_of_six():
    yard = Backyard(0)
    calibration = calibrate(yard.last_picture())
    yard.throw(*SIX[:5])
    yard.dice.append(replace(yard.dice[3], centre=yard.dice[0].centre + np.array([0.08, 0.05, 1])))
    yard.wait()
    picture, of_six = yard.last_picture(), calibration.with_kit_size(6)
    assert read_calibrated(picture, of_six)[0].doubt is Doubt.STACKED
    as_five = read_calibrated(picture, calibration)[0]
    assert as_five.sure and examine(picture, area_of(of_six), in_play=5).reading == as_five


def test_the_count_is_the_kits_until_told_and_then_outlasts_every_change(six):
    calibration, empty, _ = six
    processor = FrameProcessor(empty, None, None)
    assert processor.watcher.in_play == 5
    processor.use(calibration.with_kit_size(6))
    assert processor.watcher.in_play == 6
    processor.expect(5)
    processor.use(processor.calibration)
    processor.know(Kit(neighbours=((1, 2),), size=6))
    assert processor.watcher.in_play == 5
    assert processor.calibration.kit.size == processor.watcher.area.kit.size == 6


def test_the_count_outlasts_finding_the_basket_late(six):
    _, empty, _ = six
    processor = FrameProcessor(np.full_like(empty, 90), None, None)
    processor.expect(6)
    assert (processor.watcher.area, processor.watcher.in_play) == (None, 6)
    for number in range(6):
        processor.watch(Frame(empty, number / 10))
    assert processor.watcher.area and processor.watcher.in_play == 6


def test_dice_keep_their_ids_when_the_count_changes():
    demo = Demo(1)
    demo.yard.throw(*SIX[:5])
    (five,) = demo.look()
    demo.processor.expect(6)
    demo.yard.throw(6)
    (rest,) = demo.look()
    assert len(rest.landed) == 1 and rest.basket.keys() - rest.landed == five.basket.keys()


def test_the_camera_process_starts_with_a_count_and_obeys_another():
    kiosk, camera = Pipe()
    with kiosk, camera:
        worker = CameraWorker(camera, CameraConfig(DEMO, dice=6), Backyard(1), None)
        assert worker._watcher.in_play == 6
        worker._obey(DiceInPlay(5))
        assert worker._watcher.in_play == 5


@PLACES
def test_the_demos_keepers_add_up_and_are_never_thrown_again(on_the_lawn):
    for seed in range(20):
        guest, keep = SimulatedThrower(seed, on_the_lawn=on_the_lawn), ()
        yard = guest.source
        for count in range(6, 0, -1):
            had_beside = bool(yard.beside)
            guest.perform(SimulateThrow(count, keep), Reading())
            assert sorted(cube.value for cube in yard.dice[:-count] + yard.beside) == sorted(keep)
            assert yard.beside or not had_beside
            keep += (yard.dice[-1].value,)
        guest.perform(SimulateThrow(6), Reading())
        assert (len(yard.dice), yard.beside) == (6, [])


@pytest.mark.slow
@PLACES
def test_the_camera_follows_a_turn_from_six_dice_down_to_one_and_back(on_the_lawn):
    demo, keep = Demo(2, on_the_lawn=on_the_lawn, in_play=6), ()
    for count in (6, 5, 4, 3, 2, 1, 6):
        keep = keep if count < 6 else ()
        demo.guest.perform(SimulateThrow(count, keep), Reading())
        rests = demo.look()
        last, landed = rests[-1], {key for rest in rests for key in rest.landed | rest.maybe_thrown}
        thrown = sorted(die.value for key, die in last.basket.items() if key in landed)
        assert thrown == sorted(cube.value for cube in demo.yard.dice[-count:])
        assert sorted(die.value for die in (last.basket | last.beside).values()) == sorted([*keep, *thrown])
        keep += (demo.yard.dice[-1].value,)


@pytest.mark.parametrize(("doubt", "count"), [(None, 6), (Doubt.UNKNOWN, 6), (Doubt.UNCLEAR, 5)])
def test_set_up_looks_again_for_a_sixth_die(six, monkeypatch, doubt, count):
    calibration, _, picture = six
    area = area_of(calibration)
    seen = examine(picture, area, in_play=6)
    *five, sixth = seen.reading.dice
    again = replace(seen, reading=Reading((*five, replace(sixth, doubt=doubt))))
    monkeypatch.setattr(setup_throw, "examine", lambda *_, in_play: again if in_play == 6 else None)
    assert len(setup_throw.check_throw(picture, area, Reading(tuple(five)))[1]) == count


def test_teaching_makes_a_kit_larger_and_never_smaller(six):
    calibration, _, picture = six
    taught, _ = teach(picture, SIX, calibration)
    yard = Backyard(1)
    yard.throw(*SIX[:5])
    assert taught.kit.size == teach(yard.last_picture(), SIX[:5], taught)[0].kit.size == 6
    with pytest.raises(InputError, match="no kit has more than 6"):
        teach(picture, [*SIX, 1], calibration)


def test_the_command_line_sets_the_size(yardzee, six, tmp_path):
    _, empty, picture = six
    file = tmp_path / "c.json"
    save_picture(tmp_path / "empty.png", empty)
    save_picture(tmp_path / "six.png", picture)
    calibrating = "calibrate", "--source", tmp_path / "empty.png", "--out", file, "--json"
    assert "from 5 to 6" in yardzee.refusal(*calibrating, "--kit", 7)
    assert yardzee.json(*calibrating, "--kit", 6)[0]["kit"] == load_calibration(file).kit.size == 6
    assert yardzee.json(*calibrating)[0]["kit"] == load_calibration(file).kit.size == 5
    teaching = "teach", tmp_path / "six.png", "--values", "1,2,3,4,5,6", "--calibration", file, "--json"
    assert yardzee.json(*teaching)[0]["kit"] == json.loads(file.read_text())["kit"]["size"] == 6


@pytest.mark.parametrize(("counts", "size"), [((2, 5), 5), ((5, 6, 1), 6), ((3,), 5)])
def test_a_labelled_rig_has_a_kit_as_large_as_its_largest_throw(photos, counts, size):
    labels = [Label(file="throw.png", values=SIX[:count], empty="empty.png") for count in counts]
    assert Rigs(labels, photos).calibration_for(labels[0]).kit.size == size


def test_the_pages_are_told_the_size(six, tmp_path):
    kiosk = TouchKiosk(tmp_path)
    try:
        assert kiosk.app.status().kit_size is None
        kiosk.app.config.calibrate(six[0].with_kit_size(6))
        assert kiosk.app.status().kit_size == 6
    finally:
        kiosk.close()
