"""A recorded video."""

from collections.abc import Iterator
from pathlib import Path

import cv2

from vision.errors import InputError
from vision.pictures import MOST_MEGAPIXELS
from vision.sources.base import Frame, Source
from vision.sources.containers import is_broken, picture_length_s

_RETRIES = 300  # reads after a failed one; each gets past one bad frame
_SLACK_S = 1.0  # a picture that ends this near to its stated end is whole


class VideoFile(Source):
    """Gives every frame on the video's own clock, and then raises InputError if some were missing."""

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
        self._capture.set(cv2.CAP_PROP_ORIENTATION_AUTO, 1)  # OpenCV 4.11 leaves a phone's video on its side

    def frames(self) -> Iterator[Frame]:
        fps = self._capture.get(cv2.CAP_PROP_FPS)
        step = 1 / fps if 0 < fps <= 1000 else 1 / 30
        at_s, count, longest_gap_s = -step, 0, step
        while True:
            got, picture = self._capture.read()
            if not got:
                break
            stamp = self._capture.get(cv2.CAP_PROP_POS_MSEC) / 1000
            longest_gap_s = max(longest_gap_s, stamp - at_s)
            at_s, count = stamp if stamp > at_s else at_s + step, count + 1
            yield Frame(picture, at_s)
        if not count or is_broken(self._file) or self._stopped_early(count, at_s + longest_gap_s):
            raise InputError(f"{self._path}: the video is cut off or damaged after {max(at_s, 0):.1f} s")

    def _stopped_early(self, count: int, reached_s: float) -> bool:
        """OpenCV's count proves only that all is well: it includes trimmed frames, or the sound's length."""
        if count == self._capture.get(cv2.CAP_PROP_FRAME_COUNT):
            return False
        if reached_s + _SLACK_S < (picture_length_s(self._file) or 0):
            return True
        return any(self._capture.grab() for _ in range(_RETRIES))

    def close(self) -> None:
        self._capture.release()
        self._file.close()
