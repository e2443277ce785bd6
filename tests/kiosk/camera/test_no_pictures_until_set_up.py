"""A real camera that has not been set up leaves no picture anywhere, though it finds its basket."""

from contextlib import closing
from itertools import count

import cv2
import numpy as np
import pytest

from calibration.setup import calibrate
from kiosk.admin.configuration import LaunchOptions, RecordingMode
from kiosk.app import App
from kiosk.session import commands
from kiosk.setup.commands import LawnCheckTap
from kiosk.setup.lawn_check.steps import LawnCheckStep
from kiosk.storage.folder import Folder
from tests.support.camera_servers import CameraServer
from tests.support.touch_kiosk import QUIET
from vision.events import Status
from vision.pictures import load_picture


@pytest.mark.slow
@pytest.mark.parametrize("is_set_up", [False, True], ids=["not set up", "set up"])
def test_recordings_misreads_and_the_lawn_check(tmp_path, photos, table, until, is_set_up):
    empty, throw = (load_picture(photos / name) for name in ("empty.png", "throw.png"))
    view = [empty]
    (tmp_path / "settings.toml").write_text(f"{QUIET}save_corrections = true\n")

    def pictures():  # a camera that repeats itself exactly has frozen
        return (cv2.add(view[-1], np.full_like(empty, number % 2)) for number in count())

    def wait(condition):
        until(lambda: [kiosk.tick()] and condition())

    with CameraServer("http", pictures, fps=8) as camera:
        calibration = calibrate(empty) if is_set_up else None
        options = LaunchOptions(Folder(tmp_path), camera.address(), 0, calibration, record=tmp_path / "kept")
        with closing(App(options)) as kiosk:
            kiosk.send(commands.Start(("Ana",)))
            wait(lambda: kiosk.controller.state.camera.status is Status.EMPTY)
            assert kiosk.controller.preview.outline
            view.append(throw)
            wait(lambda: kiosk.controller.state.game.turn.roll)
            kiosk.send(commands.Fix(0, 1))
            kiosk.send(LawnCheckTap.BEGIN)
            for tap in (LawnCheckTap.HEARD, LawnCheckTap.AREA_IS_EMPTY, LawnCheckTap.THROW_WAS_MISSED):
                kiosk.send(tap)
            wait(lambda: kiosk.setup.lawn_check.step is LawnCheckStep.CONFIRM)
            kiosk.send(LawnCheckTap.CONFIRM_LEANING)
            kiosk.send(LawnCheckTap.FINISH)
            kept = {
                "sign": kiosk.config.recording is RecordingMode.FOOTAGE,
                "footage": any(tmp_path.glob("kept/*.mjpeg")),
                "misread": any(tmp_path.glob("corrections/*.jpg")),
                "lawn check": kiosk.setup.lawn_check.results.throws[0].sample.picture is not None,
            }
            assert kept == dict.fromkeys(kept, is_set_up)
            assert bool(kiosk.setup.lawn_check_files) == is_set_up
