"""Recordings: a video, or photos taken one after another."""

import re
from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.errors import InputError
from vision.pictures import MOST_MEGAPIXELS, SUFFIXES, load_picture
from vision.sources.base import Frame, Source

_FRAMES_A_PHOTO, _PHOTO_FPS = 20, 10


class Video(Source):
    is_live = False

    def __init__(self, path: Path) -> None:
        self._path = path
        if not path.is_file() or not path.stat().st_size:
            raise InputError(f"{path}: the file is empty" if path.is_file() else f"{path}: not a file")
        # An absolute path is never taken for a network address.
        name = str(path.resolve()).encode(errors="surrogateescape")
        self._file = path.open("rb")
        lean = [cv2.CAP_PROP_N_THREADS, 1]  # each thread holds frames of its own
        try:
            self._capture = cv2.VideoCapture(name.decode(), cv2.CAP_FFMPEG, lean)
        except UnicodeDecodeError:  # OpenCV takes only names that are text
            self._capture = cv2.VideoCapture(f"/dev/fd/{self._file.fileno()}", cv2.CAP_FFMPEG, lean)
        pixels = self._capture.get(cv2.CAP_PROP_FRAME_WIDTH) * self._capture.get(cv2.CAP_PROP_FRAME_HEIGHT)
        if not self._capture.isOpened() or not 0 < pixels <= MOST_MEGAPIXELS * 1e6:
            self.close()
            raise InputError(f"{path}: not a video that can be read, or it is cut off")

    def frames(self) -> Iterator[Frame]:
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        step = 1 / fps if 0 < fps <= 1000 else 1 / 30
        promised_s = self._capture.get(cv2.CAP_PROP_FRAME_COUNT) * step
        at_s = -step
        while True:
            got, picture = self._capture.read()
            if not got:
                break
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            at_s = stamp if stamp > at_s else at_s + step
            yield Frame(picture, at_s)
        if at_s < 0 or at_s < promised_s * 0.9 - 1:
            raise InputError(f"{self._path}: the video is cut off or damaged after {max(at_s, 0):.1f} s")

    def close(self) -> None:
        self._capture.release()
        self._file.close()


def _in_counting_order(path: Path) -> list[str]:
    return [part.zfill(20) if part.isdigit() else part for part in re.split(r"(\d+)", path.name.casefold())]


class Photos(Source):
    """Shows each photo for two seconds, as a camera would see dice at rest."""

    is_live = False

    def __init__(self, path: Path) -> None:
        self._files = [path]
        if path.is_dir():
            found = (f for f in path.iterdir() if f.suffix.lower() in SUFFIXES and not f.name.startswith("."))
            self._files = sorted(found, key=_in_counting_order)
        if not self._files:
            raise InputError(f"{path}: there are no photos in this folder")

    def frames(self) -> Iterator[Frame]:
        bad: list[InputError] = []
        for number, file in enumerate(self._files):
            try:
                picture = load_picture(file)
            except InputError as error:
                bad.append(error)
                continue
            for repeat in range(_FRAMES_A_PHOTO):
                yield Frame(picture, (number * _FRAMES_A_PHOTO + repeat) / _PHOTO_FPS, cut=repeat == 0)
        if bad:
            raise InputError(f"{bad[0]}" + (f" (and {len(bad) - 1} more)" if bad[1:] else ""))
