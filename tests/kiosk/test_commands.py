import json
import os
import shutil
from dataclasses import replace
from datetime import date

import cv2
import pytest

from kiosk.game.yardzee.boxes import BOXES
from kiosk.system import health
from vision.simulation.backyard import FPS, Backyard


def test_read_goes_on_past_a_bad_file(yardzee, photos, tmp_path):
    (tmp_path / "bad.jpg").write_text("hello")
    shutil.copy(photos / "empty.png", tmp_path / "throw.png")
    done = yardzee(
        "read",
        tmp_path / "bad.jpg",
        photos / "throw.png",
        tmp_path / "throw.png",
        "--json",
        "--draw",
        tmp_path / "out",
    )
    bad, throw, empty = map(json.loads, done.stdout.splitlines())
    assert done.returncode == 1 and "not a picture" in bad["error"] and len(done.stderr.splitlines()) == 1
    assert (throw["values"], throw["sure"], throw["problem"], empty["values"]) == (
        [2, 3, 3, 5, 6],
        True,
        None,
        [],
    )
    assert set(throw["dice"][0]) >= {"x", "y", "size", "value", "confidence"}
    assert sorted(file.name for file in (tmp_path / "out").iterdir()) == ["throw-2.jpg", "throw.jpg"]


@pytest.mark.slow
def test_calibrate_then_read(yardzee, photos, tmp_path):
    yardzee.json("calibrate", "--source", photos / "empty.png", "--out", tmp_path / "c.json", "--json")
    assert yardzee.json("read", photos / "beside.png", "--json")[0]["values"] == [2, 3, 3, 4, 5, 6]
    assert yardzee.json("read", photos / "beside.png", "--calibration", tmp_path / "c.json", "--json")[0][
        "values"
    ] == [2, 3, 3, 5, 6]


@pytest.mark.slow
def test_watch_a_video(yardzee, tmp_path):
    yard, video = Backyard(5), tmp_path / "a %d turn.avi"
    yard.wait()
    yard.throw(1, 3, 3, 3, 5)
    yard.pick_up(yard.showing(1, 5))
    yard.throw(6)
    yard.throw(3)
    writer = cv2.VideoWriter(str(tmp_path / "v.avi"), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (640, 448))
    for frame in yard.queued_frames():
        writer.write(frame.picture)
    writer.release()
    (tmp_path / "v.avi").rename(video)
    yardzee.json("calibrate", "--source", video, "--out", tmp_path / "c.json", "--json")
    throws = yardzee.json("watch", video, "--calibration", tmp_path / "c.json", "--json")
    assert [(t["thrown"], t["basket"], t["sure"], t["amends"]) for t in throws] == [
        ([1, 3, 3, 3, 5], [1, 3, 3, 3, 5], True, False),
        ([6], [3, 3, 3, 6], True, False),
        ([3, 6], [3, 3, 3, 3, 6], True, True),
    ]
    assert throws[0]["at_s"] == pytest.approx(1.3, abs=0.11)


def test_watch_finds_a_basket_by_itself_and_says_when_it_is_gone(yardzee, tmp_path):
    yard = Backyard(5)
    cv2.imwrite(str(tmp_path / "1.png"), yard.last_picture())
    yard.throw(1, 2, 3, bouncing=2)
    cv2.imwrite(str(tmp_path / "2.png"), yard.last_picture())
    yard.rig, yard.dice = replace(yard.rig, basket=None), []
    yard.wait()
    cv2.imwrite(str(tmp_path / "3.png"), yard.last_picture())
    done = yardzee("watch", tmp_path, "--json")
    assert (done.returncode, json.loads(done.stdout)["basket"], len(yard.beside)) == (0, [1, 2, 3], 2)
    assert "the basket is out of sight at 4." in done.stderr


def test_watch_a_folder(yardzee, photos, tmp_path):
    for name, source in {"9.png": "empty.png", "10.PNG": "throw.png", "11.png": "throw.png"}.items():
        shutil.copy(photos / source, tmp_path / name)
    (tmp_path / "._10.png").write_text("a Mac's leftovers")
    assert [(throw["at_s"], throw["thrown"]) for throw in yardzee.json("watch", tmp_path, "--json")] == [
        (2.2, [2, 3, 3, 5, 6])
    ]


def test_advise(yardzee, table):
    (advice,) = yardzee.json(
        "advise", "--dice", "2,2,2,2,2", "--rolls-left", 1, "--card", "ones=3, yardzee=50", "--json"
    )
    assert (advice["yardzee_bonus"], list(advice["boxes"]), advice["boxes"]["twos"]["points"]) == (
        100,
        ["twos"],
        10,
    )
    assert (
        list(advice["holds"]) == ["2222", "222", "22", "2", ""]
        and advice["expected"] == advice["boxes"]["twos"]["expected"]
    )


@pytest.mark.parametrize("boxes", [BOXES[:7], BOXES[7:]])
def test_advise_takes_every_card_option_and_the_kiosk_s_own_labels(yardzee, table, boxes):
    cards = [f"--card={box.label}={5 if box == 'chance' else 0}" for box in boxes]
    (advice,) = yardzee.json("advise", "--dice", "1,2,3,4,6", "--rolls-left", 0, *cards, "--json")
    assert list(advice["card"]) == list(boxes)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("advise --dice 1,2,3,4 --rolls-left 0", "'1,2,3,4'"),
        ("advise --dice 1,2,3,4,7 --rolls-left 0", "from 1 to 6"),
        ("advise --dice 1,2,3,4,5 --rolls-left 3", "'3'"),
        ("advise --dice 1,2,3,4,5 --rolls-left 0 --card twos=5", "twos cannot hold 5"),
        ("advise --dice 1,2,3,4,5 --rolls-left 0 --card pair=5", "no box called 'pair'"),
        ("advise --dice 1,2,3,4,5 --rolls-left 0 --card ones=1,ones=2", "twice"),
        ("advise --dice 1,2,3,4,5 --rolls-left 0 --card ones=1 --card Ones=2", "twice"),
        ("watch missing.mp4", "missing.mp4: no such file"),
        ("watch pyproject.toml", "pyproject.toml: not a video"),
        ("watch 97", "USB camera 97"),
        ("play --source pyproject.toml", "not a video"),
        ("play --port 70000", "70000"),
        ("read x.jpg --calibration pyproject.toml", "not a calibration"),
        ("evaluate pyproject.toml", "line 1"),
        ("export --format json --data missing", "no such folder"),
        ("dance", "dance"),
    ],
)
def test_bad_input_gets_one_line(yardzee, line, words):
    assert words in yardzee.refusal(*line.split())


@pytest.mark.parametrize(
    ("line", "unwanted"),
    [
        ("--help", {"cv2", "kivy", "numpy", "pydantic"}),
        ("advise --dice 1,2,3,4,5 --rolls-left 0", {"cv2", "kivy"}),
        ("export --format csv", {"cv2", "kivy"}),
    ],
)
def test_only_the_command_that_runs_is_loaded(yardzee, table, line, unwanted):
    done = yardzee(*line.split(), env=os.environ | {"PYTHONPROFILEIMPORTTIME": "1"})
    loaded = {entry.split("|")[-1].strip() for entry in done.stderr.splitlines()}
    assert done.returncode == 0 and "argparse" in loaded and not loaded & unwanted


def test_doctor_checks_everything(yardzee):
    findings = {
        line["check"]: line for line in map(json.loads, yardzee("doctor", "--json").stdout.splitlines())
    }
    assert set(findings) >= {"camera", "display", "touch", "groups", "libraries", "disk", "power"}
    assert findings["libraries"]["level"] == findings["files"]["level"] == "ok"


@pytest.mark.parametrize(
    ("flags", "words"), [(0, []), (0x50005, ["is too weak"]), (0x10000, ["for a moment"]), (0x8, ["too hot"])]
)
def test_power_and_heat_in_plain_words(monkeypatch, tmp_path, flags, words):
    monkeypatch.setattr(health, "SYS", tmp_path)
    assert all(part in fault for part, fault in zip(words, health.power_faults(flags), strict=True))


def test_a_full_disk_and_a_wrong_clock(monkeypatch, tmp_path):
    monkeypatch.setattr(health, "LOW_DISK_MB", 10**12)
    assert "almost full" in health.disk_faults(tmp_path / "not yet made")[0]
    assert "1970" in health.clock_faults(date(1970, 1, 1))[0]
