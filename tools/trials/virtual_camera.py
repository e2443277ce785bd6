"""The inside half of virtual_camera.sh: absent, open, read dice, busy, timeout and open again."""

import mmap
import os
import subprocess
import sys
import time
from importlib import import_module
from importlib.metadata import version
from itertools import islice
from pathlib import Path
from typing import Any
from unittest.mock import MagicMock

from vision.errors import CameraError
from vision.pictures import save_picture
from vision.simulation.backyard import Backyard
from vision.sources import open_source
from vision.tracking.watch_report import ThrowReporter
from vision.tracking.watcher import Watcher

_CONFIG = Path("/usr/share/libcamera/pipeline/virtual/virtual.yaml")
_SIZE = (1280, 896)
_DICE = [2, 3, 3, 5, 6]


def _patch_for_virtual_camera() -> None:
    """It has no display, no raw modes and no DMA heap. Nothing else in picamera2 is changed."""
    sys.modules["kms"] = sys.modules["pykms"] = MagicMock()
    libcamera, module = import_module("libcamera"), import_module("picamera2.picamera2")

    class InMemory(import_module("picamera2.allocators").Allocator):  # type: ignore[misc]
        def __init__(self) -> None:
            self.frame_buffers: dict[Any, list[Any]] = {}
            self.mapped_buffers: dict[Any, mmap.mmap] = {}

        def allocate(self, config: Any, _: object) -> None:
            for wanted in config:
                self.frame_buffers[wanted.stream] = [self._buffer(wanted) for _ in range(wanted.buffer_count)]

        def _buffer(self, wanted: Any) -> Any:
            brightness, memory, planes = wanted.size.width * wanted.size.height, os.memfd_create("frame"), []
            os.ftruncate(memory, brightness * 3 // 2)
            for offset, length in ((0, brightness), (brightness, brightness // 2)):
                planes.append(libcamera.FrameBuffer.Plane())
                planes[-1].fd, planes[-1].offset, planes[-1].length = memory, offset, length
            buffer = libcamera.FrameBuffer(planes)
            self.mapped_buffers[buffer] = mmap.mmap(memory, 0)
            return buffer

        def buffers(self, stream: Any) -> list[Any]:
            return self.frame_buffers[stream]

        def sync(self, _: object, buffer: Any, __: bool) -> MagicMock:
            context = MagicMock()
            context.__enter__.return_value = self.mapped_buffers[buffer]
            return context

    module.DmaAllocator = InMemory  # type: ignore[attr-defined]
    module.Picamera2._get_raw_modes = lambda _: [{"format": "NV12", "size": _SIZE}]
    module.Picamera2.sensor_modes = [{"format": "NV12"}]


def _refusal() -> str:
    try:
        open_source("pi").close()
    except CameraError as error:
        return str(error)
    return "opened"


def _check(name: str, passed: bool, seen: object) -> None:
    print(f"{'ok  ' if passed else 'FAIL'} {name}: {seen}", flush=True)
    if not passed:
        os._exit(1)


def main() -> None:
    _patch_for_virtual_camera()
    if sys.argv[1:]:
        print(_refusal())
        return
    print("picamera2", version("picamera2"))
    _CONFIG.unlink(missing_ok=True)
    absent = subprocess.check_output([sys.executable, "-m", __spec__.name, "once"], text=True).strip()
    _check("absent", "No camera" in absent, absent)

    yard = Backyard(1)
    yard.throw(*_DICE)
    save_picture(Path("/tmp/throw.jpg"), yard.last_picture())
    _CONFIG.write_text(
        f'"Virtual0":\n  supported_formats:\n  - width: {_SIZE[0]}\n    height: {_SIZE[1]}\n'
        '    frame_rates:\n    - 15\n  frames:\n    path: "/tmp/throw.jpg"\n'
    )
    with open_source("pi") as camera:
        frames, watcher, throws = camera.frames(), Watcher(), ThrowReporter()
        seen = [throws.take(rest) for frame in islice(frames, 200) if (rest := watcher.watch(frame))]
        _check("dice", [throw and throw.basket for throw in seen] == [_DICE], seen)
        blue, _, red = next(frames).picture[300:600, 400:700].mean((0, 1))
        _check("wicker is more red than blue", red > blue + 20, (round(red), round(blue)))
        _check("busy", "busy" in _refusal(), _refusal())
        # Requests that are never given back starve the stream, as a loose ribbon does.
        inner = vars(camera)["_camera"]
        hoard = [inner.capture_request(wait=2.0) for _ in range(3)]
        started, words = time.monotonic(), "no error"
        try:
            hoard += [inner.capture_request(wait=1.0)]
            next(frames)
        except (CameraError, TimeoutError) as error:
            words = repr(error)
        _check("frozen", "frozen" in words, f"{words} after {time.monotonic() - started:.1f} s")
    with open_source("pi") as camera:
        shape = next(camera.frames()).picture.shape
        _check("open again", shape == (_SIZE[1], _SIZE[0], 3), shape)


if __name__ == "__main__":
    main()
