"""The queue's rule, and that a live camera and a paced recording both go by it."""

import threading
import time

import numpy as np
import pytest

from vision.errors import CameraError, InputError
from vision.sources.base import Frame
from vision.sources.frame_queue import MAX_AGE_S, MAX_FRAMES, FrameQueue
from vision.sources.pacing import Capture, Paced

PICTURE = np.zeros((8, 8, 3), np.uint8)


def frames(count, fps=10, cut_at=None):
    return (Frame(PICTURE, number / fps, number == cut_at) for number in range(count))


def kept_of(waiting):
    queue, kept = FrameQueue(), []
    for frame in waiting:
        queue.put(frame)
    while queue:
        kept.append(queue.take())
    return kept


def test_a_full_backlog_thins_out_evenly():
    times = [frame.at_s for frame in kept_of(frames(31, fps=30))]
    assert (len(times), times[0], times[-1]) == (MAX_FRAMES, 0, 1)
    assert max(np.diff(times)) < 0.17


def test_stale_frames_are_lost_but_a_cut_is_not():
    kept = kept_of(frames(100, cut_at=3))
    assert kept[-1].at_s - kept[0].at_s <= MAX_AGE_S
    assert [frame.cut for frame in kept] == [True] + [False] * (len(kept) - 1)


def test_work_takes_its_cpu_time_times_the_slowdown():
    cpu_s, ready = [0.0], []
    paced = Paced(frames(6), 12.5, lambda: cpu_s[0])
    for frame in paced:
        cpu_s[0] += 0.02 if frame.at_s == 0.1 else 0.0008
        ready.append(paced.now_s)
    assert ready == pytest.approx([0.01, 0.35, 0.36, 0.37, 0.41, 0.51])


def test_the_work_of_other_threads_counts():
    def work():
        while time.thread_time() < 0.02:
            pass

    paced = Paced(frames(1), 10)
    for _ in paced:
        (helper := threading.Thread(target=work)).start()
        helper.join()
        assert paced.now_s >= 0.2


def test_a_camera_and_a_paced_recording_lose_the_same_frames(until):
    is_reading, seen = threading.Event(), []

    def camera():
        for frame in frames(25):
            yield frame
            is_reading.wait()

    capture = Capture(camera(), seen.append)
    live = [next(capture).at_s]
    is_reading.set()
    until(lambda: len(seen) == 25)  # capture went on all through that reading
    live += [frame.at_s for frame in capture]

    cpu_s, paced = [0.0], []
    for frame in Paced(frames(25), 10, lambda: cpu_s[0]):
        paced.append(frame.at_s)
        cpu_s[0] = 0.25
    assert paced == live and len(live) == 1 + MAX_FRAMES


@pytest.mark.parametrize("hand_over", [Capture, lambda source: Paced(source, 4)])
def test_a_fault_comes_after_the_frames_before_it(hand_over):
    def failing():
        yield from frames(3)
        raise CameraError("unplugged")

    taken = []
    with pytest.raises(InputError, match="unplugged"):
        taken.extend(hand_over(failing()))
    assert len(taken) == 3
