"""python -m tools.benchmarks.footage FOLDER...: records labelled videos, and watches the recordings.

It prints what footage costs, and how many throws are read from it just as they were from the video.
"""

import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cv2

from kiosk.camera.frame_processor import FrameProcessor
from kiosk.recording.frame_writer import FrameWriter
from kiosk.recording.run_folder import Run
from kiosk.recording.segments import frames_of
from tools.benchmarks.videos import Label, calibration_for, labels
from vision.events import Rest
from vision.sources import open_source


def _throws(rests: list[Rest | None]) -> Counter[object]:
    def as_told(rest: Rest) -> object:
        dice = sorted((die.value, key in rest.landed, bool(die.doubt)) for key, die in rest.basket.items())
        return tuple(dice), bool(rest.doubt)

    return Counter(as_told(rest) for rest in rests if rest and not rest.is_quiet)


def _measure(video: Path, label: Label, run: Run) -> str:
    film, rests, waited_s = FrameWriter(run, lambda filmed: None, is_live=False), [], 0.0
    began_s = time.process_time() - time.thread_time()
    with open_source(str(video)) as source:
        processor = None
        for frame in source.frames():
            processor = processor or FrameProcessor(
                frame.picture, calibration_for(frame.picture, label), None
            )
            rests.append(processor.watch(frame))
            waited_s -= time.thread_time()
            film.take(frame, processor)
            waited_s += time.thread_time()
            while film.is_behind:
                time.sleep(0.001)
    film.stop()
    film.join()
    writing_s = time.process_time() - time.thread_time() - began_s
    again: list[Rest | None] = []
    for segment in run.segments():
        processor = None
        for kept in frames_of(segment):
            processor = processor or FrameProcessor(kept.picture, kept.calibration, None)
            again.append(processor.watch(kept))
    first, second = _throws(rests), _throws(again)
    megabytes = sum(file.stat().st_size for file in run.folder.iterdir()) / 1e6
    return (
        f"{video.name}, {frame.picture.shape[1]}x{frame.picture.shape[0]} at {len(rests) / frame.at_s:.0f} a "
        f"second: {megabytes * 60 / frame.at_s:.0f} MB a minute; a frame costs the watcher "
        f"{waited_s * 1000 / len(rests):.2f} ms and the writer {writing_s * 1000 / len(rests):.1f} ms; "
        f"{(first & second).total()} of {first.total()} throws alike, and {(second - first).total()} others"
    )


def main() -> None:
    cv2.setNumThreads(1)
    for folder in map(Path, sys.argv[1:]):
        for label in labels(folder):
            with tempfile.TemporaryDirectory() as kept:
                print(_measure(folder / label["file"], label, Run.begin(Path(kept))), flush=True)


if __name__ == "__main__":
    main()
