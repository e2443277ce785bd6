"""What release 0.1.0 (commit 46db187) offered, tried only from outside. More may be offered, never less."""

import csv
import io
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import contextmanager, suppress
from http.client import HTTPConnection
from importlib.resources import files
from pathlib import Path
from types import NoneType

import numpy as np
import pytest

import vision

ROOT = Path(__file__).parent.parent
SAMPLE = ROOT / "tests/samples/v1"
THROWN = [2, 3, 3, 5, 6]

# A shape is a type, a tuple of types, [the shape of every item], or {field: shape}, where str is any field.
NUMBER, WORDS_OR_NULL = (int, float), (str, NoneType)
DIE = {"x": int, "y": int, "size": int, "value": int, "confidence": NUMBER, "doubt": WORDS_OR_NULL}
READING = {"file": str, "values": [int], "sure": bool, "problem": WORDS_OR_NULL, "dice": [DIE]}
THROW = {
    "at_s": NUMBER,
    "thrown": [int],
    "basket": [int],
    "sure": bool,
    "amends": bool,
    "problem": WORDS_OR_NULL,
}
ADVICE = {
    "rules": str,
    "card": {str: int},
    "dice": [int],
    "rolls_left": int,
    "yardzee_bonus": int,
    "expected": NUMBER,
    "reason": str,
    "boxes": {str: {"points": int, "expected": NUMBER}},
    "holds": {str: NUMBER},
}
PLAYER = {
    "name": str,
    "card": {str: int},
    "upper_bonus": int,
    "yardzee_bonus": int,
    "total": int,
    "place": (int, NoneType),
    "dropped": bool,
}
GAME = {"game": int, "rules": str, "finished": bool, "abandoned": bool, "players": [PLAYER]}
MISS = {"file": str, "outcome": str, "truth": [int], "values": [int], "problem": WORDS_OR_NULL}
OUTCOMES = "right asked_right asked_wrong silently_wrong unreadable_asked unreadable_silent error"
TIMING = {"name": str, "value": NUMBER, "unit": str}
TIMINGS = {
    "calibrated_reading": "ms",
    "whole_reading": "ms",
    "blob_detector": "ms",
    "reading_over_blob": "x",
    "still_frame": "ms",
    "table": "s",
    "advice": "ms",
    "chances": "ms",
    "chances_worst": "ms",
}
CHECKS = {"libraries", "camera", "display", "touch", "groups", "disk", "power", "clock", "files", "voice"}
RELEASED_ROWS = list(csv.reader((SAMPLE / "games.csv").read_text(encoding="utf-8").splitlines()))
BOXES = RELEASED_ROWS[0][5:18]


def assert_shape(value, shape):
    if isinstance(shape, list):
        assert type(value) is list
        for item in value:
            assert_shape(item, shape[0])
    elif isinstance(shape, dict):
        assert type(value) is dict
        for name in value if str in shape else shape:
            assert_shape(value[name], shape.get(str) or shape[name])
    else:
        assert type(value) in (shape if isinstance(shape, tuple) else (shape,))


def assert_released_csv(text):
    rows = csv.reader(io.StringIO(text))
    assert [row[: len(RELEASED_ROWS[0])] for row in rows] == RELEASED_ROWS


def assert_released_games(games):
    assert_shape(games, [GAME])
    rows = [
        [game["game"], game["rules"], json.dumps(game["finished"]), player["name"], player["place"]]
        + [player["card"].get(box) for box in BOXES]
        + [player["upper_bonus"], player["yardzee_bonus"], player["total"]]
        for game in games
        for player in game["players"]
    ]
    assert [["" if cell is None else str(cell) for cell in row] for row in rows] == RELEASED_ROWS[1:]


def lines_of(done):
    return [json.loads(line) for line in done.stdout.splitlines()]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


@contextmanager
def running(*arguments, errors=None, **environment):
    """Starts `yardzee`, and afterwards ends it along with its helper processes."""
    with subprocess.Popen(
        [sys.executable, "-m", "kiosk", *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=errors,
        env=os.environ | {"SDL_VIDEODRIVER": "offscreen"} | environment,
        start_new_session=True,
    ) as process:
        try:
            yield process
        finally:
            with suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)


@pytest.fixture
def data(tmp_path):
    return shutil.copytree(SAMPLE, tmp_path / "data")


@pytest.fixture
def labels(photos, tmp_path):
    """One picture labelled rightly, and one wrongly."""
    right = {"file": str(photos / "throw.png"), "values": THROWN, "empty": str(photos / "empty.png")}
    wrong = right | {"values": [1], "readable": True, "why": None}
    (tmp_path / "labels.jsonl").write_text(f"{json.dumps(right)}\n{json.dumps(wrong)}\n")
    return tmp_path / "labels.jsonl"


def test_version_and_help(yardzee):
    assert yardzee("--version").stdout.startswith("yardzee ")
    commands = {
        "play",
        "demo",
        "read",
        "calibrate",
        "watch",
        "advise",
        "evaluate",
        "export",
        "doctor",
        "bench",
    }
    assert commands <= set(yardzee("--help").stdout.split())


def test_calibrate_read_and_watch(yardzee, photos, tmp_path):
    file, beside = tmp_path / "calibration.json", photos / "beside.png"
    (found,) = yardzee.json("calibrate", "--source", photos / "empty.png", "--out", file, "--json")
    assert_shape(found, {"file": str, "x": int, "y": int, "radius": int, "problems": [str]})

    done = yardzee(
        "read", beside, "missing.jpg", "--calibration", file, "--draw", tmp_path / "drawn", "--json"
    )
    reading, refusal = lines_of(done)
    assert_shape(reading, READING)
    assert_shape(refusal, {"file": str, "error": str})
    assert reading["values"] == [die["value"] for die in reading["dice"]] == THROWN
    assert done.returncode == 1 and (tmp_path / "drawn/beside.jpg").is_file()

    (throw,) = yardzee.json("watch", beside, "--calibration", file, "--json")
    assert_shape(throw, THROW)
    assert throw["thrown"] == throw["basket"] == THROWN


def test_evaluate(yardzee, labels, tmp_path):
    miss, totals = yardzee.json("evaluate", labels, "--draw", tmp_path / "drawn", "--json")
    assert_shape(miss, MISS)
    assert_shape(totals, dict.fromkeys(["readable", "unreadable", *OUTCOMES.split()], int))
    assert (miss["outcome"], totals["readable"], totals["right"]) == ("silently_wrong", 2, 1)
    assert (tmp_path / "drawn/throw.jpg").is_file()


def test_advise_with_its_table_in_yardzee_cache(yardzee, table, tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path))
    line = "advise --dice 2,3,3,5,6 --rolls-left 2 --card ones=3,yardzee=50 --rules classic --json"
    (advice,) = yardzee.json(*line.split())
    assert_shape(advice, ADVICE)
    assert (advice["rules"], advice["card"]) == ("classic", {"ones": 3, "yardzee": 50})
    assert set(advice["boxes"]) == set(BOXES) - {"ones", "yardzee"} and {"", "33"} <= set(advice["holds"])
    assert list(Path(os.environ["YARDZEE_CACHE"]).glob("*.*")) and not list(tmp_path.iterdir())


def test_export_csv_from_the_data_flag(yardzee, data):
    assert_released_csv(yardzee("export", "--data", data, "--format", "csv").stdout)


def test_export_json_from_yardzee_data(yardzee, data, monkeypatch):
    monkeypatch.setenv("YARDZEE_DATA", str(data))
    assert_released_games(yardzee.json("export", "--format", "json"))


def test_doctor(yardzee, data):
    done = yardzee("doctor", "--data", data, "--json")
    assert_shape(lines_of(done), [{"check": str, "level": str, "detail": str}])
    levels = {finding["check"]: finding["level"] for finding in lines_of(done)}
    assert set(levels) >= CHECKS and set(levels.values()) <= {"ok", "note", "fault"}
    assert levels["files"] == "ok" and done.returncode == ("fault" in levels.values())


def test_bench_on_labelled_pictures_as_far_as_its_first_line(labels):
    with running("bench", labels, "--json") as bench:
        assert_shape(json.loads(bench.stdout.readline()), TIMING)


@pytest.mark.slow
def test_bench_to_its_end(yardzee, tmp_path, monkeypatch):
    monkeypatch.setenv("YARDZEE_CACHE", str(tmp_path))
    timings = yardzee.json("bench", "--json")
    assert_shape(timings, [TIMING])
    assert {timing["name"]: timing["unit"] for timing in timings}.items() >= TIMINGS.items()


@pytest.mark.window
@pytest.mark.slow
def test_demo_as_far_as_its_first_box(table, tmp_path):
    flags = [
        "--auto",
        "--seed",
        1,
        "--data",
        tmp_path,
        "--port",
        0,
        "--size",
        "800x480",
        "--fullscreen",
        "--json",
    ]
    with running("demo", *flags) as demo:
        scored = json.loads(demo.stdout.readline())
    assert_shape(scored, {"player": str, "box": str, "points": int})
    assert scored["box"] in BOXES and (tmp_path / "games.sqlite").is_file()


@pytest.mark.window
def test_play_its_routes_and_yardzee_debug(table, data, tmp_path, until):
    (data / "settings.toml").write_text('event = "Fair"\n')  # where the sample's games were played
    port = free_port()

    def get(route, kind):
        connection = HTTPConnection("127.0.0.1", port, timeout=30)
        try:
            connection.request("GET", route)
            reply = connection.getresponse()
            assert (reply.status, reply.headers.get_content_type()) == (200, kind), route
            return reply.read()
        finally:
            connection.close()

    def current_game():
        assert play.poll() is None
        with suppress(ConnectionError):
            game = json.loads(get("/api/game", "application/json"))
            return game["players"] and game

    flags = ["--source", "none", "--data", data, "--port", port, "--calibration", data / "calibration.json"]
    flags += ["--size", "800x480", "--fullscreen"]
    with (tmp_path / "log").open("w") as log, running("play", *flags, errors=log, YARDZEE_DEBUG="1") as play:
        game = until(current_game)
        results = json.loads(get("/results.json", "application/json"))
        assert_released_games(results["games"])
        assert_shape(game, GAME)
        assert game == results["games"][-1] and results["event"] == "Fair"
        table_text = get("/results.csv", "text/csv").decode()
        assert table_text[0] == "\ufeff"
        assert_released_csv(table_text[1:])
        assert get("/cards/1.png", "image/png").startswith(b"\x89PNG")
        assert all(b"<html" in get(route, "text/html") for route in ("/", "/tv"))
    assert "Kivy" in (tmp_path / "log").read_text()


def test_the_five_names_in_vision(photos):
    picture = vision.load_picture(photos / "throw.png")
    assert (picture.dtype, picture.ndim, picture.shape[2]) == (np.uint8, 3, 3)
    for pixels in (picture, picture[..., 1], np.dstack([picture, np.full(picture.shape[:2], 255, np.uint8)])):
        reading = vision.read_dice(pixels)
        assert isinstance(reading, vision.Reading)
        assert (reading.values, reading.sure, reading.problem) == (THROWN, True, None)
    assert sorted(die.value for die in reading.dice) == THROWN
    for die in reading.dice:
        assert isinstance(die, vision.Die) and min(die.x, die.y, die.size) > 0 and 0 < die.confidence <= 1
    with pytest.raises(vision.InputError, match="missing"):
        vision.load_picture("missing.jpg")
    with pytest.raises(vision.InputError):
        vision.read_dice(np.zeros(5))


@pytest.fixture
def stand_ins(tmp_path):
    """An environment whose programs only say how they were called, so that nothing is installed."""
    programs = {name: f'echo {name} "$@"' for name in ("pip", "python", "yardzee", "apt-get", "sudo")}
    (tmp_path / "bin").mkdir()
    for name, line in (programs | {"dpkg-query": "echo installed", "id": "echo 1000"}).items():
        (tmp_path / "bin" / name).write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / "bin" / name).chmod(0o755)
    return os.environ | {"YARDZEE_VENV": str(tmp_path), "PATH": f"{tmp_path}/bin:{os.environ['PATH']}"}


@pytest.mark.parametrize(
    ("line", "start", "end"),
    [("demo --seed 1", "yardzee ", "demo --seed 1"), ("test -k dice", "python -m pytest ", "-k dice")],
)
def test_run_passes_its_arguments_on_to_yardzee_venv(stand_ins, line, start, end):
    done = subprocess.run([ROOT / "run", *line.split()], env=stand_ins, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.startswith(start) and done.stdout.strip().endswith(end)


@pytest.mark.parametrize(
    "line", ["", "--voice", "--hotspot Lawn password1 GB", "--no-hotspot", "--uninstall"]
)
def test_the_installer_takes_its_flags(stand_ins, line):
    command = [ROOT / "systemd/install.sh", *line.split(), "--help"]
    done = subprocess.run(command, env=stand_ins, capture_output=True, text=True)
    assert done.returncode == 0 and done.stdout.startswith("usage:")


def test_the_variables_that_an_installed_pi_keeps_are_still_named():
    """These show only under systemd or on the screen, so their names are all that is checked."""
    unit = (ROOT / "systemd/yardzee.service").read_text()
    assert all(word in unit for word in ("/etc/yardzee/environment", "$YARDZEE_OPTIONS"))
    code = "".join(file.read_text(encoding="utf-8") for file in Path(str(files("kiosk"))).rglob("*.py"))
    assert all(name in code for name in ("YARDZEE_WIFI_NAME", "YARDZEE_WIFI_PASSWORD", "YARDZEE_POWEROFF"))
