"""The figures in docs/engineering/figures.md, on pictures that are not part of the project."""

from statistics import median

import pytest

from tools.benchmarks.faded import tally_faded
from tools.benchmarks.replays import replay
from tools.benchmarks.videos import follow, labels
from vision.pictures import load_picture
from vision.reader.pipeline import examine

pytestmark = pytest.mark.shared


def _evaluated(yardzee, folder):
    *misses, totals = yardzee.json("evaluate", folder / "labels.jsonl", "--json")
    return misses, totals


def test_rendered_baskets(yardzee, shared):
    _, totals = _evaluated(yardzee, shared / "dice/rendered")
    assert totals["right"] >= 143 and totals["silently_wrong"] == totals["unreadable_silent"] == 0


def test_real_photos(yardzee, shared):
    _, totals = _evaluated(yardzee, shared / "dice/real")
    assert totals["right"] >= 269 and totals["silently_wrong"] == 0


def test_field_throws(yardzee, shared):
    misses, totals = _evaluated(yardzee, shared / "dice/field")
    accepted = [miss for miss in misses if miss["outcome"] == "unreadable_silent"]
    assert totals["right"] >= 120 and totals["silently_wrong"] == 0
    assert len(accepted) <= 1 and all(miss["values"] == miss["truth"] for miss in accepted)


def test_lawns_from_a_tripod(yardzee, shared):
    _, totals = _evaluated(yardzee, shared / "dice/side")
    assert totals["right"] >= 108 and totals["silently_wrong"] == totals["unreadable_silent"] == 0


def test_wild_photos(yardzee, shared):
    _, totals = _evaluated(yardzee, shared / "dice/wild")
    assert totals["right"] >= 24 and totals["silently_wrong"] == 0


def test_faded_middle_pips(shared):
    tally = tally_faded(shared / "dice/rendered/labels.jsonl")
    assert tally["right"] + tally["asked_right"] >= 0.9 * tally.total() and not tally["silently_wrong"]


def test_odd_photos(yardzee, shared):
    misses, totals = _evaluated(yardzee, shared / "dice/odd")
    missed = [miss for miss in misses if miss["truth"] and miss["outcome"] != "unreadable_silent"]
    assert len(missed) <= 4 and totals["silently_wrong"] == 0 and totals["unreadable_silent"] <= 1


def test_unpainted_pips_are_not_taken_for_no_dice_in_a_mirror(shared):
    picture = load_picture(shared / "dice/odd/woohaha__dice_count/sample_1.jpg")
    assert not examine(picture[:, ::-1].copy(), None).reading.sure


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


def test_videos_from_a_tripod(shared):
    outcomes = [follow(shared / "dice/side", label) for label in labels(shared / "dice/side")]
    delays = [delay for outcome in outcomes for delay in outcome.delays_s]
    assert [(outcome.faults, outcome.questions) for outcome in outcomes] == [([], 0), ([], 0)]
    assert len(delays) == 10 and median(delays) <= 0.35 and max(delays) <= 0.8


def test_every_roll_of_the_night_is_prompt(shared):
    (outcome,) = (follow(shared / "dice/night", label) for label in labels(shared / "dice/night"))
    assert (outcome.faults, outcome.questions, outcome.right) == ([], 0, 5)
    assert max(outcome.delays_s) <= 0.8


def test_real_clips(shared):
    outcomes = [follow(shared / "dice/real", label) for label in labels(shared / "dice/real")]
    assert sum(outcome.right for outcome in outcomes) == 11
    assert not [fault for outcome in outcomes for fault in outcome.faults if fault.startswith("extra")]


@pytest.mark.parametrize("meddling", ["fixes", "camera", "kiosk"])
@pytest.mark.parametrize("video", range(3))
def test_rendered_videos_replay_through_fixes_and_restarts(shared, video, meddling):
    folder = shared / "dice/rendered"
    assert replay(folder, labels(folder)[video], meddling)[0] == []
