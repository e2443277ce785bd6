"""A video file as a source of frames. PyAV decodes it, as OpenCV cannot tell damage from the end."""

from collections.abc import Iterator
from pathlib import Path

import av
import av.logging
import numpy as np

from vision.arrays import Picture
from vision.errors import InputError
from vision.pictures import MAX_MEGAPIXELS
from vision.sources.base import Frame, Source

_USUAL_FPS = 30  # for a video that does not say
_SLACK_S = 1.0  # a picture that ends this near to its stated end is whole
_UNKNOWN_COUNT = 2**30  # the number of frames that an AVI states if it was written to a pipe


def upright_picture(frame: av.VideoFrame) -> Picture:
    """A decoded frame in OpenCV's colour order, turned as the phone that filmed it was held."""
    picture = frame.to_ndarray(format="bgr24")
    return np.ascontiguousarray(np.rot90(picture, round(frame.rotation / 90)))


class VideoFile(Source):
    """Gives every frame on the video's own clock, and then raises InputError if some were missing."""

    is_live = False

    def __init__(self, path: Path) -> None:
        if not path.is_file() or not path.stat().st_size:
            raise InputError(f"{path}: the file is empty" if path.is_file() else f"{path}: not a file")
        self._path = path
        self._is_damaged = False
        unreadable = InputError(f"{path}: not a video that can be read, or it is cut off")
        av.logging.set_level(av.logging.ERROR)
        av.logging.set_skip_repeated(False)
        try:
            with av.logging.Capture() as errors:
                # An absolute path is never taken for a network address.
                self._container = av.open(str(path.resolve()), metadata_errors="replace")
        except av.FFmpegError as error:
            raise unreadable from error
        self._note_errors(errors)
        videos = [stream for stream in self._container.streams.video if stream.codec_context]
        if not videos or not 0 < videos[0].width * videos[0].height <= MAX_MEGAPIXELS * 1e6:
            self.close()
            raise unreadable
        self._stream = videos[0]
        self._stream.thread_count = 1  # each thread holds frames of its own

    def frames(self) -> Iterator[Frame]:
        stream = self._stream
        step_s = 1 / float(stream.guessed_rate or _USUAL_FPS)
        start_s = float((stream.start_time or 0) * (stream.time_base or 0))
        at_s, longest_gap_s = -step_s, step_s
        for frame in self._decoded():
            stamp_s = at_s if frame.pts is None else frame.time - start_s
            longest_gap_s = max(longest_gap_s, stamp_s - at_s)  # the last frame may be shown as long
            at_s = stamp_s if stamp_s > at_s else at_s + step_s
            yield Frame(upright_picture(frame), at_s)
        if at_s < 0 or self._is_damaged or at_s + longest_gap_s + _SLACK_S < self._stated_length_s():
            raise InputError(f"{self._path}: the video is cut off or damaged after {max(at_s, 0):.1f} s")

    def _decoded(self) -> Iterator[av.VideoFrame]:
        """The frames up to the end, or up to the first packet that cannot be decoded."""
        packets = self._container.demux()  # the sound too, as a cut may fall in it
        while True:
            try:
                with av.logging.Capture() as errors:
                    packet = next(packets, None)
                    is_picture = packet is not None and packet.stream is self._stream
                    frames = self._stream.decode(packet) if is_picture else []
            except av.FFmpegError:
                self._is_damaged = True
                return
            self._note_errors(errors)
            if packet is None:
                return
            self._is_damaged |= packet.is_corrupt
            yield from frames

    def _note_errors(self, errors: list[tuple[int, str, str]]) -> None:
        """Only errors in the file's structure count. A decoder also logs some for sound videos."""
        self._is_damaged |= any(origin == self._container.format.name for _, origin, _ in errors)

    def _stated_length_s(self) -> float:
        """How long an AVI, MP4 or MOV file says that its picture lasts. Other kinds only estimate it."""
        stream, kinds = self._stream, self._container.format.name.split(",")
        if "avi" in kinds and stream.frames < _UNKNOWN_COUNT:
            ticks = stream.frames
        elif "mp4" in kinds:
            ticks = stream.duration or 0
        else:
            return 0
        return float(ticks * (stream.time_base or 0))

    def close(self) -> None:
        self._container.close()
