import json

import cv2
import pytest

from vision.simulation.backyard import FPS, Backyard


@pytest.fixture(scope="module")
def video(tmp_path_factory):
    """2-3-5-5-6 lies from 1.3 s. The 6 stays, and 1-1-4-4 lies from 3.9 s. Then 2-2 alone, from 5.8 s."""
    yard, path = Backyard(2), tmp_path_factory.mktemp("replay") / "turn.avi"
    yard.wait()
    yard.throw(2, 3, 5, 5, 6)
    yard.wait(0.7)
    yard.pick_up(yard.showing(2, 3, 5, 5))
    yard.throw(1, 1, 4, 4)
    yard.pick_up()
    yard.throw(2, 2)
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), FPS, (640, 448))
    for frame in yard.queued_frames():
        writer.write(frame.picture)
    writer.release()
    return path


def write(path, *taps):
    path.write_text("".join(json.dumps({"at_s": at_s, "tap": tap} | more) + "\n" for at_s, tap, more in taps))
    return path


@pytest.mark.slow
def test_taps_and_restarts(yardzee, video, tmp_path):
    taps = write(
        tmp_path / "taps",
        (0.5, "box", {"box": "chance"}),
        (1.6, "fix", {"shown": 6, "value": 5}),
        (1.6, "undo", {}),
        (1.7, "restart", {"what": "kiosk"}),
        (2.0, "kept", {"dice": [6]}),
        (4.1, "restart", {"what": "camera"}),
        (9, "restart", {"what": "kiosk"}),
        (9, "kept", {"dice": [4, 6, 4]}),
        (9, "box", {"box": "chance"}),
    )
    lines = yardzee.json("replay", video, "--taps", taps, "--json")
    assert [line["at_s"] for line in lines if "refused" in line] == [0.5, 2.0]
    turns = [line for line in lines if "refused" not in line]
    assert [(t["player"], t["roll"], t["hand"], t["held"], t["asking"]) for t in turns[:6]] == [
        ("Ana", 0, [], [], False),
        ("Ana", 1, [2, 3, 5, 5, 6], [], False),
        ("Ana", 1, [2, 3, 5, 5, 5], [], False),
        ("Ana", 1, [2, 3, 5, 5, 6], [], False),
        ("Ana", 1, [2, 3, 5, 5, 6], [6], False),
        ("Ana", 2, [1, 1, 4, 4, 6], [6], False),
    ]
    assert turns[-3]["asking"] and turns[2]["at_s"] == 1.6
    assert turns[-2:] == [
        {"at_s": 9, "player": "Ana", "roll": 3, "hand": [2, 2, 4, 4, 6], "held": [4, 4, 6], "asking": False},
        {"at_s": 9, "player": "Ben", "roll": 0, "hand": [], "held": [], "asking": False},
    ]


def test_in_words_and_no_real_games_are_touched(yardzee, photos, tmp_path, monkeypatch):
    monkeypatch.setenv("YARDZEE_DATA", str(tmp_path / "data"))
    taps = write(tmp_path / "taps", (1, "hold", {"dice": [3, 3]}))
    done = yardzee("replay", photos / "throw.png", "--taps", taps)
    assert done.stdout.splitlines()[-1] == "   1.0 s  Ana, roll 1: 2-3-3-5-6, holding 3-3"
    assert not (tmp_path / "data").exists()


@pytest.mark.parametrize(
    ("line", "words"),
    [('{"at_s": 1, "tap": "box", "box": "pair"}', "line 2: box"), ('{"tap": "undo"}', "line 2: at_s")],
)
def test_a_bad_tap_is_named_before_anything_plays(yardzee, photos, tmp_path, line, words):
    (tmp_path / "taps").write_text(f'{{"at_s": 1, "tap": "undo"}}\n{line}')
    assert words in yardzee.refusal("replay", photos / "throw.png", "--taps", tmp_path / "taps")


@pytest.mark.parametrize("command", ["watch", "replay"])
@pytest.mark.slow
def test_a_slower_machine_tells_the_same_later(yardzee, video, command):
    # Times are given to the millisecond, so much less of a slowdown may not show on a fast core.
    at_once, slowed = (yardzee.json(command, video, "--json", *flags) for flags in ([], ["--slowdown", "4"]))
    assert [line | {"at_s": 0} for line in slowed] == [line | {"at_s": 0} for line in at_once]
    assert slowed[-1]["at_s"] > at_once[-1]["at_s"]


@pytest.mark.parametrize("slowdown", ["0", "nan"])
def test_a_slowdown_is_a_number_above_nothing(yardzee, video, slowdown):
    assert "above 0" in yardzee.refusal("watch", video, f"--slowdown={slowdown}")
