import shutil
import threading
from collections import namedtuple
from dataclasses import replace

import cv2
import numpy as np
import pytest

from calibration.drift import area_of
from calibration.file import Calibration
from calibration.setup import with_empty_view
from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.messages import Limit
from kiosk.recording import frame_writer, run_folder
from kiosk.recording.frame_writer import FrameWriter
from kiosk.recording.run_folder import Run, lines_of
from kiosk.recording.segments import FrameLine, frames_of
from kiosk.system.errors import KioskError
from vision.events import Status
from vision.kit import Kit, TaughtFace
from vision.sources.base import Frame

MARKED = Calibration(width=800, height=400, outline=((100, 150), (200, 150), (200, 250), (100, 250)))
NEAR, FAR = np.s_[100:300, 50:250], np.s_[:, 280:]
Usage = namedtuple("Usage", "free")


def view(seed):
    blots = np.random.default_rng(seed).integers(0, 255, (20, 40, 3), np.uint8)
    return cv2.resize(blots, (800, 400), interpolation=cv2.INTER_CUBIC)


class Camera:
    def __init__(self, folder, calibration=MARKED, is_live=True, **changes):
        self.run, self.told = replace(Run.begin(folder), **changes), []
        self.processor = FrameProcessor(np.full_like(view(0), 90), calibration, None)
        self.film, self.at_s = FrameWriter(self.run, self.told.append, is_live=is_live), 0

    def show(self, *pictures, every_s=0.1):
        for picture in pictures:
            while self.film.is_behind:
                threading.Event().wait(0.001)
            self.at_s += every_s
            self.film.take(Frame(picture, self.at_s), self.processor)

    def frames(self):
        self.film.stop()
        self.film.join()
        return [frame for segment in self.run.segments() for frame in frames_of(segment)]


def test_what_is_far_from_the_area_is_blank_in_the_frames_and_in_the_calibration(tmp_path):
    camera = Camera(tmp_path, with_empty_view(MARKED, view(0)))
    camera.show(view(1))
    (frame,) = camera.frames()
    assert cv2.absdiff(frame.picture[NEAR], view(1)[NEAR]).mean() < 6
    assert np.ptp(frame.picture[FAR], axis=(0, 1)).max() == 0
    empty = area_of(frame.calibration).empty.picture
    assert empty[:, 150:].std(axis=(0, 1)).max() < 1 < empty[60:140, 30:120].std()


def test_a_still_view_is_stored_once_and_one_pip_is_news(tmp_path):
    camera, noise = Camera(tmp_path), np.random.default_rng(0)
    still = [cv2.add(view(1), noise.integers(0, 5, (400, 800, 3), np.uint8)) for _ in range(20)]
    camera.show(*still, cv2.circle(view(1), (150, 200), 3, (0, 0, 0), cv2.FILLED))
    assert [frame.at_s for frame in camera.frames()] == pytest.approx([n / 10 for n in range(1, 22)])
    stored = [bool(line.picture) for line in lines_of(camera.run.segments()[0], FrameLine)]
    assert stored == [True, *[False] * 19, True]


@pytest.mark.parametrize(("is_live", "kept"), [(True, 0), (False, 1)])
def test_a_camera_with_no_area_is_not_filmed(tmp_path, is_live, kept):
    camera = Camera(tmp_path, None, is_live)
    camera.show(view(1))
    assert (len(camera.frames()), camera.told[0].is_rolling) == (kept, bool(kept))


def test_nor_is_one_that_is_being_aimed_or_has_long_lost_its_basket(tmp_path):
    camera = Camera(tmp_path)
    camera.show(view(1))
    camera.film.is_aiming = True
    camera.show(view(2))
    camera.film.is_aiming, camera.processor.watcher.status = False, Status.NO_BASKET
    camera.show(view(3), view(4), every_s=15)
    assert [frame.at_s for frame in camera.frames()] == pytest.approx([0.1, 15.2])
    assert len(camera.run.segments()) == 2


def test_a_new_calibration_and_a_new_kit_come_back_with_their_frames(tmp_path):
    camera, kit = Camera(tmp_path), Kit((TaughtFace(1, "star"),))
    camera.show(view(1))
    camera.processor.know(kit)
    camera.show(view(1), view(1))
    camera.processor.use(MARKED.model_copy(update={"die_px": 30}))
    camera.show(view(1))
    frames = camera.frames()
    assert [frame.kit for frame in frames] == [Kit(), kit, kit, Kit()]
    assert [frame.calibration.die_px for frame in frames] == [None, None, None, 30]


def test_the_cap_counts_earlier_runs_and_is_never_passed(tmp_path):
    for _ in range(2):
        camera = Camera(tmp_path, max_bytes=60_000)
        camera.show(*map(view, range(30)))
        camera.frames()
        assert camera.told[-1].limit is Limit.CAP
        assert 40_000 < sum(file.stat().st_size for file in tmp_path.iterdir()) <= 60_000


def test_the_end_of_a_disk_is_left_for_the_games(tmp_path, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda path: Usage(run_folder.SPARE_BYTES + 20_000))
    camera = Camera(tmp_path)
    camera.show(*map(view, range(9)))
    assert 0 < len(camera.frames()) < 9 and camera.told[-1].limit is Limit.DISK


def test_a_stick_that_is_pulled_ends_it(tmp_path):
    camera = Camera(tmp_path / "stick")
    shutil.rmtree(tmp_path / "stick")
    camera.show(view(1))
    camera.film.join()
    assert "no such file or directory" in [told.fault for told in camera.told]


def test_a_disk_that_hangs_loses_frames_and_never_holds_the_watcher_up(tmp_path, monkeypatch):
    answers, write = threading.Event(), frame_writer._SegmentFile.write
    monkeypatch.setattr(frame_writer._SegmentFile, "write", lambda *given: answers.wait(30) and write(*given))
    camera = Camera(tmp_path)
    for number in range(50):
        camera.film.take(Frame(view(1), number), camera.processor)
    answers.set()
    assert 0 < len(camera.frames()) <= frame_writer.MAX_WAITING


def test_a_cut_anywhere_loses_only_the_end_and_other_damage_is_named(tmp_path):
    camera = Camera(tmp_path)
    camera.show(*map(view, range(4)))
    whole, (segment,) = [frame.at_s for frame in camera.frames()], camera.run.segments()
    for file in (segment, segment.with_suffix(".mjpeg")):
        content = file.read_bytes()
        for length in range(0, len(content), len(content) // 9):
            file.write_bytes(content[:length] + bytes(length % 2 * 4096))
            left = [frame.at_s for frame in frames_of(segment)]
            assert left == whole[: len(left)] and len(left) >= 4 * length // len(content) - 2
        file.write_bytes(content[:50] + bytes(9) + content[59:])
        with pytest.raises(KioskError, match=f"{file.name}: .* is damaged"):
            list(frames_of(segment))
        file.write_bytes(content)
