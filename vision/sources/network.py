"""A camera on the network, such as a phone with a webcam app, over RTSP or HTTP."""

import time
from collections.abc import Iterator
from contextlib import suppress
from urllib.parse import urlsplit

import av

from vision.errors import CameraCause, CameraError, InputError
from vision.pictures import MAX_MEGAPIXELS
from vision.source_names import shown
from vision.sources.base import Frame, FreezeDetector, Source
from vision.sources.video import upright_picture

TIMEOUT_S = 5.0  # to connect, and then for each picture: Wi-Fi stalls for longer than a cable does
_SCHEMES = ("rtsp", "rtsps", "http", "https")
_MIN_GAP_S = 0.055  # the watcher would skip a frame that came sooner, so it is not converted
_OPTIONS = {
    "rtsp_transport": "tcp",  # over UDP, a lost packet smears the picture until the next key frame
    "allowed_media_types": "video",
    "analyzeduration": "100000",  # microseconds; by default, seconds of frames are kept waiting
    "fpsprobesize": "0",
    "http_proxy": "",  # the camera is on the host's own network
}
_NO_VIDEO = (
    CameraCause.NO_STREAM,
    "sends no live video. Give the address of the stream itself, which often ends in /video.",
)
_STOPPED = CameraCause.STOPPED, "has stopped sending. Check its Wi-Fi, and that its app is on the screen."
# FFmpeg's own messages repeat the whole address, password included, so they are never passed on.
_CAUSES: dict[type[Exception], tuple[CameraCause, str]] = {
    av.HTTPUnauthorizedError: (
        CameraCause.WRONG_PASSWORD,
        "wants another name or password. They go in the address: NAME:PASSWORD@HOST.",
    ),
    av.HTTPForbiddenError: (CameraCause.WRONG_PASSWORD, "refuses to send to this name and password."),
    av.HTTPNotFoundError: (
        CameraCause.NO_STREAM,
        "has no stream at this path. Its app or manual shows the right one.",
    ),
    av.HTTPServerError: (CameraCause.SERVER_FAULT, "has a fault, or is busy with another viewer."),
    av.InvalidDataError: _NO_VIDEO,
    EOFError: _NO_VIDEO,
    ConnectionRefusedError: (
        CameraCause.REFUSED,
        "refuses the connection. Check the port, and that its app is streaming.",
    ),
}
_UNREACHABLE = (
    CameraCause.UNREACHABLE,
    "does not answer. Check the address, and that both are on the same network.",
)


def _checked(address: str) -> str:
    """The address as FFmpeg wants it. Raises InputError if no retry could make it work."""
    scheme, _, rest = address.strip().partition("://")
    if scheme.lower() not in _SCHEMES:
        raise InputError(f"{shown(address)}: a network camera's address begins with rtsp:// or http://")
    address = f"{scheme.lower()}://{rest}"
    with suppress(ValueError):
        parts = urlsplit(address)
        is_password_split = address.count("@") > parts.netloc.count("@")
        if parts.hostname and parts.port != 0 and not is_password_split:
            return address
    raise InputError(
        f"{shown(address)}: the address cannot be read. Check its host and port. In a password, write "
        "%2F for /, %3F for ?, %23 for # and %40 for @."
    )


class NetworkCamera(Source):
    """Raises CameraError when the stream fails, so that the kiosk connects again as it does to any camera."""

    def __init__(self, address: str) -> None:
        address = _checked(address)
        self._shown = shown(address)
        av.logging.set_level(None)  # FFmpeg's log repeats the address too
        began_s = time.monotonic()
        try:
            self._container = av.open(address, options=_OPTIONS, timeout=TIMEOUT_S, metadata_errors="replace")
        except av.FFmpegError as error:
            cause = next((words for kind, words in _CAUSES.items() if isinstance(error, kind)), _UNREACHABLE)
            if time.monotonic() - began_s >= TIMEOUT_S:  # FFmpeg calls silence over RTSP invalid data
                cause = _UNREACHABLE
            raise self._error(*cause) from None
        # A photo or a recording would start again at each retry, and repeat its throws.
        kind = self._container.format.name
        is_file = kind != "rtsp" and (self._container.duration is not None or (self._container.size or 0) > 0)
        if is_file or not self._container.streams.video:
            self.close()
            raise self._error(*_NO_VIDEO)
        self._stream = self._container.streams.video[0]
        self._stream.thread_count = 1  # each further thread delays the picture by a frame

    def _error(self, cause: CameraCause, words: str) -> CameraError:
        return CameraError(f"The camera at {self._shown} {words}", cause, self._shown)

    def frames(self) -> Iterator[Frame]:
        """Each frame is timed as it arrives, because a stream of JPEGs has no clock of its own."""
        freeze, due_s = FreezeDetector(), 0.0
        for frame in self._decoded():
            now_s = time.monotonic()
            if now_s < due_s:
                continue
            if frame.width * frame.height > MAX_MEGAPIXELS * 1e6:
                raise self._error(
                    CameraCause.TOO_LARGE, "sends too large a picture. Choose 1280x720 in its app."
                )
            picture, due_s = upright_picture(frame), now_s + _MIN_GAP_S
            if freeze.is_frozen(picture, now_s):
                raise self._error(CameraCause.STOPPED, "has frozen. Check that its app is on the screen.")
            yield Frame(picture, now_s)
        raise self._error(*_STOPPED)

    def _decoded(self) -> Iterator[av.VideoFrame]:
        """The frames, until the stream ends, breaks, or has brought no picture for too long."""
        waiting_since_s = time.monotonic()
        with suppress(av.FFmpegError):
            for packet in self._container.demux(self._stream):
                if time.monotonic() - waiting_since_s > 2 * TIMEOUT_S:  # key frames may be seconds apart
                    return
                with suppress(av.InvalidDataError):  # one bad picture does not end a stream
                    for frame in [] if packet.is_corrupt else packet.decode():
                        yield frame
                        waiting_since_s = time.monotonic()

    def close(self) -> None:
        self._container.close()
