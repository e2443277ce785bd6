import numpy as np
import pytest

from kiosk.camera.frame_processor import FrameProcessor
from kiosk.camera.status_reporter import MAX_READING_S, StatusReporter
from vision.events import Status
from vision.sources.base import Frame

PICTURE = np.full((48, 64, 3), 90, np.uint8)


class Rig:
    def __init__(self, status):
        self.now_s, self.sent = 0.0, []
        processor = FrameProcessor(PICTURE, None, None)
        processor.watcher.status = status
        self.reporter = StatusReporter(self.sent.append, processor, is_live=True, clock=lambda: self.now_s)

    def run(self, seconds, fps=15, *, is_reading=False):
        """How many sightings, and how many previews, are sent meanwhile."""
        self.sent.clear()
        for _ in range(round(seconds * fps)):
            self.now_s += 1 / fps
            before = len(self.sent)
            self.reporter.see(Frame(PICTURE, self.now_s))
            if not is_reading:
                self.reporter.report()
                if any(sighting.preview for sighting in self.sent[before:]):
                    self.reporter.note_shown()
        return len(self.sent), sum(bool(sighting.preview) for sighting in self.sent)


@pytest.mark.parametrize("fps", [10, 15, 30])
def test_ten_previews_a_second_while_things_move_even_during_a_reading(fps):
    rig = Rig(Status.MOVING)
    assert rig.run(3, fps)[1] == pytest.approx(30, abs=1)
    assert rig.run(0.8, fps, is_reading=True)[1] == pytest.approx(8, abs=1)


def test_a_still_basket_sends_signs_of_life_and_few_previews():
    sightings, previews = Rig(Status.SETTLED).run(20)
    assert previews in (5, 6) and 35 <= sightings <= 45


def test_capture_does_not_vouch_for_a_watcher_that_has_hung():
    rig = Rig(Status.MOVING)
    rig.run(MAX_READING_S, is_reading=True)
    assert rig.run(5, is_reading=True) == (0, 0)
