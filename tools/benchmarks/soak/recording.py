"""Footage to stand in for a camera. Drawing it live would count the simulator's time and memory."""

from dataclasses import replace
from itertools import cycle, islice
from multiprocessing.connection import Connection
from pathlib import Path

STILL_S = 40


def record(pipe: Connection, path: Path, calibration: Path, seconds: int) -> None:
    """An empty basket for STILL_S, then throws without a pause, at a Pi camera's size.

    It is for a helper process: the screen's has no OpenCV.
    """
    import cv2

    from calibration.setup import calibrate
    from vision.simulation.backyard import FPS, Backyard, garden

    rig, size = garden(), (1280, 960)
    view = replace(rig.view, width=size[0], height=size[1], die_px=84, centre=(640, 480))
    yard = Backyard(1, replace(rig, view=view))
    found = calibrate(yard.last_picture())
    assert found
    calibration.write_text(found.model_dump_json())
    yard.wait()
    for thrown, taken in ((5, 3), (3, 2), (2, 5)):
        yard.throw(*yard.rng.integers(1, 7, thrown).tolist())
        yard.pick_up(yard.dice[-taken:])
    pictures = [frame.picture for frame in yard.queued_frames()]
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"mp4v"), FPS, size)
    for _ in range(STILL_S * FPS):
        video.write(pictures[0])
    for picture in islice(cycle(pictures), seconds * FPS):
        video.write(picture)
    video.release()
