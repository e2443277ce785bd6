import csv
import json
import resource

import pytest

from kiosk.cli.commands import doctor
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from tests.support.scripted_party import as_if_killed
from tools.benchmarks.damage import contents
from tools.benchmarks.stored import Players

AS_JSON = ("--format", "json")


def numbers_in(lines):
    return [json.loads(line)["game"] for line in lines.splitlines()]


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
    assert " ".join(list(rows[0])[-13:]) == (
        "total event started turns stage shown_as id kind basket cut_short amended marks length"
    )
    assert list(rows[2].values())[-12:-7] == ["'+Fête", game["started"], "13", "", "'=1+1 (1)"]
    assert [row["name"] for row in rows] == [f"'{name}" if name[0] in "=-@" else name for name in names]
    assert [int(row["total"]) for row in rows] == [player["total"] for player in game["players"]]


def test_every_game_has_an_id_and_every_basket_a_name_of_its_own(folder, opened, yardzee, tmp_path):
    Players(opened()).play_games(2)
    Players(opened(tmp_path / "games.sqlite")).play_games(1)
    games = [game for data in (folder, tmp_path) for game in yardzee.json("export", "--data", data, *AS_JSON)]
    assert len({game["id"] for game in games}) == 3
    assert games[0]["basket"] == games[1]["basket"] != games[2]["basket"]


def test_out_writes_plain_json_and_never_over_the_games(folder, before, yardzee, tmp_path):
    before("end")
    files, export = contents(folder), ("export", "--data", folder, *AS_JSON, "--out")
    yardzee.json(*export, tmp_path / "games.jsonl")
    assert numbers_in((tmp_path / "games.jsonl").read_text()) == [3, 4, 5]
    (tmp_path / "link").symlink_to(folder)
    assert "own files" in yardzee.refusal(*export, tmp_path / "link/games-mirror.sqlite")
    assert contents(folder) == files


@pytest.mark.parametrize("state", ["stopped", "killed", "released"])
def test_export_needs_no_room_on_the_disk(state, folder, before, samples, yardzee):
    before("end")
    if state == "stopped":
        Store(folder / "games.sqlite").close()
    elif state == "released":
        as_if_killed(samples / "v3-mid-heat", folder)
    files = contents(folder)
    done = yardzee(
        *("export", "--data", folder, *AS_JSON),
        preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0)),
    )
    assert numbers_in(done.stdout) == ([2, 3, 5, 6] if state == "released" else [3, 4, 5])
    assert contents(folder) == files and done.returncode == 0


def test_export_gives_every_game_of_a_damaged_file_and_says_so(folder, path, before, yardzee):
    before("end")
    path.write_bytes(b"")
    done = yardzee("export", "--data", folder, *AS_JSON)
    assert (done.returncode, numbers_in(done.stdout)) == (1, [3, 4, 5])
    assert done.stderr.startswith(f"yardzee: {folder}: games.sqlite is damaged.")


def test_a_games_file_can_be_exported_without_its_mirror(path, samples, yardzee):
    path.write_bytes((samples / "v4" / path.name).read_bytes())
    assert [game["game"] for game in yardzee.json("export", "--data", path.parent, *AS_JSON)] == [
        1,
        2,
        3,
        4,
        5,
    ]


@pytest.mark.parametrize("file", ["games.sqlite", "games-mirror.sqlite"])
def test_doctor_names_a_damaged_file_and_changes_nothing(file, folder, before):
    before("end")
    assert doctor._files(Folder(folder))[0] == "ok"
    (folder / file).write_bytes(b"")
    files = contents(folder)
    level, words = doctor._files(Folder(folder))
    assert level == "fault" and f"{file} is damaged" in words and contents(folder) == files
