import csv
import json
import random
import resource
from pathlib import Path

import pytest

from kiosk.cli.commands import doctor
from kiosk.storage.folder import Folder, copy_path
from tools.benchmarks.damage import contents, harm
from tools.benchmarks.stored import Players

ALL_GAMES = [1, *range(3, 10)]


def test_names_and_events_export_as_text(path, opened, yardzee, tmp_path):
    names = ["<b>Jo</b>", "[size=99]", "=1+1", "=1+1", "--help", 'O\'Neil, "Sam"', "Māui", "@x;=2"]
    Players(opened()).play_games(1, names, "+Fête")
    (game,) = yardzee.json("export", "--data", path.parent, "--format", "json")
    assert [player["name"] for player in game["players"]] == names and game["finished"]
    assert (game["event"], game["turns"], game["stage"], game["started"][-6:]) == (
        "+Fête",
        13,
        None,
        "+00:00",
    )
    assert [player["shown_as"] for player in game["players"][1:4]] == ["[size=99]", "=1+1 (1)", "=1+1 (2)"]
    assert yardzee.json("export", "--data", path.parent, "--format", "csv", "--out", tmp_path / "a.csv") == []
    text = (tmp_path / "a.csv").read_bytes().decode()
    assert text.startswith("\ufeffgame,") and text.endswith("\r\n")
    rows = list(csv.DictReader(text.splitlines()))
    assert list(rows[0])[-6:] == ["total", "event", "started", "turns", "stage", "shown_as"]
    assert list(rows[2].values())[-5:] == ["'+Fête", game["started"], "13", "", "'=1+1 (1)"]
    assert [row["name"] for row in rows] == [f"'{name}" if name[0] in "=-@" else name for name in names]
    assert [int(row["total"]) for row in rows] == [player["total"] for player in game["players"]]


def test_out_writes_plain_json_and_never_over_the_games(path, left_by, yardzee, tmp_path):
    left_by("clean")
    before, export = contents(path.parent), ("export", "--data", path.parent, "--format", "json", "--out")
    yardzee.json(*export, tmp_path / "games.jsonl")
    lines = (tmp_path / "games.jsonl").read_text().splitlines()
    assert [json.loads(line)["game"] for line in lines] == ALL_GAMES
    (tmp_path / "link").symlink_to(path.parent)
    assert "own files" in yardzee.refusal(*export, tmp_path / "link/games.sqlite")
    assert contents(path.parent) == before


@pytest.mark.parametrize("folder", ["clean", "killed", "killed 1"])
@pytest.mark.parametrize("has_index", [True, False])
def test_export_needs_no_room_on_the_disk(folder, has_index, path, left_by, yardzee):
    left_by(folder)
    if not has_index:
        Path(f"{path}-shm").unlink(missing_ok=True)
    before = contents(path.parent)
    done = yardzee(
        *("export", "--data", path.parent, "--format", "json"),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert [json.loads(line)["game"] for line in done.stdout.splitlines()] == ALL_GAMES
    assert contents(path.parent) == before and (done.returncode == 0 or not has_index)


def test_export_gives_every_game_of_a_damaged_file_and_says_so(path, left_by, yardzee):
    left_by("clean")
    export = ("export", "--data", path.parent, "--format", "csv")
    sound = yardzee(*export).stdout
    path.write_bytes(path.read_bytes().replace(b"CREATE TABLE seats", b"CREATE \xd4ABLE seats"))
    done = yardzee(*export)
    assert (done.returncode, done.stdout) == (1, sound)
    assert done.stderr == f"yardzee: {path}: it is damaged. 8 games were rescued. Nothing was lost.\n"


@pytest.mark.parametrize("file", ["games.sqlite", "games.sqlite-wal", "games-copy.sqlite"])
def test_doctor_names_a_damaged_file_and_changes_nothing(file, path, left_by):
    left_by("killed")
    Folder(path.parent).settings.write_text("sound = false")
    assert doctor._files(Folder(path.parent))[0] == "ok"
    harm(path.parent / file, "emptied", random.Random(0))
    before = contents(path.parent)
    level, words = doctor._files(Folder(path.parent))
    assert level == "fault" and f"{copy_path(path) if 'copy' in file else path}: " in words
    assert contents(path.parent) == before
