"""The figures in docs/figures.md, on pictures that are not part of the project."""

from statistics import median

import pytest

from tools.benchmarks.replays import replay
from tools.benchmarks.videos import follow, labels

pytestmark = pytest.mark.shared


def test_rendered_baskets(yardzee, shared):
    totals = yardzee.json("evaluate", shared / "dice/rendered/labels.jsonl", "--json")[-1]
    assert (
        totals["right"] >= 0.98 * 144 and totals["silently_wrong"] == 0 and totals["unreadable_silent"] <= 1
    )


def test_real_photos(yardzee, shared):
    *misses, totals = yardzee.json("evaluate", shared / "dice/real/labels.jsonl", "--json")
    assert totals["right"] >= 0.93 * 279 and totals["right"] + totals["asked_right"] >= 0.97 * 279
    assert totals["silently_wrong"] <= 2
    assert sum(miss["file"].startswith("seanwieser") for miss in misses) <= 2


def test_rendered_videos(shared):
    folder, delays = shared / "dice/rendered", []
    for label in labels(folder):
        outcome = follow(folder, label)
        assert outcome.faults == [] and outcome.questions <= (2 if label["style"] == "aside" else 0)
        delays += outcome.delays_s
    assert len(delays) == 21 and median(delays) <= 0.35 and max(delays) <= 0.6


def test_field_videos(shared):
    outcomes = [follow(shared / "dice/field", label) for label in labels(shared / "dice/field")]
    delays = [delay for outcome in outcomes for delay in outcome.delays_s]
    assert [outcome.faults for outcome in outcomes] == [[], [], []]
    assert sum(outcome.questions for outcome in outcomes) <= 1
    assert len(delays) == 20 and median(delays) <= 0.35 and max(delays) <= 0.8


def test_real_clips(shared):
    outcomes = [follow(shared / "dice/real", label) for label in labels(shared / "dice/real")]
    assert sum(outcome.right for outcome in outcomes) == 11
    assert not [fault for outcome in outcomes for fault in outcome.faults if fault.startswith("extra")]


@pytest.mark.parametrize("meddling", ["fixes", "camera", "kiosk"])
@pytest.mark.parametrize("video", range(3))
def test_rendered_videos_replay_through_fixes_and_restarts(shared, video, meddling):
    folder = shared / "dice/rendered"
    assert replay(folder, labels(folder)[video], meddling)[0] == []
