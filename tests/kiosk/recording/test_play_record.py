"""`play --record`, through the whole program."""

from contextlib import closing

import pytest

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.recording.recorder import check_folder
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store


@pytest.mark.slow
@pytest.mark.window
def test_a_kiosk_that_is_killed_leaves_a_recording_of_its_game(yardzee, photos, tmp_path, until, table):
    with closing(Store(tmp_path / "games.sqlite")) as store:
        Controller(store).send(commands.Start(("Cy", "Di"), starter=1))
    flags = ["--source", photos / "throw.png", "--data", tmp_path, "--port", 0, "--size", "800x480"]
    kiosk = yardzee.start("play", *flags, "--record", tmp_path / "kept", SDL_VIDEODRIVER="offscreen")
    steps, segment = tmp_path / "kept/run-001.jsonl", tmp_path / "kept/run-001-reel-001.jsonl"
    until(lambda: segment.exists() and segment.read_text().count("\n") > 20 and "Rolled" in steps.read_text())
    kiosk.kill()
    lines = yardzee.json("replay", tmp_path / "kept", "--json")
    assert [line | {"at_s": 0} for line in lines] == [
        {"at_s": 0, "player": "Di", "roll": len(hand) // 5, "hand": hand, "held": [], "asking": False}
        for hand in ([], [2, 3, 3, 5, 6])
    ]


def test_a_file_is_refused_before_any_window_opens(yardzee, tmp_path):
    (tmp_path / "file").touch()
    assert "not a folder" in yardzee.refusal("play", "--source", "none", "--record", tmp_path / "file")


def test_a_missing_stick_is_told_and_play_goes_on(tmp_path, table):
    (tmp_path / "media").touch()  # so that nothing can be made under it
    stick = tmp_path / "media/stick/sunday"
    check_folder(stick)
    with closing(App(LaunchOptions(Folder(tmp_path), None, 0, record=stick))) as kiosk:
        kiosk.controller.send(commands.Start(("Ana",)))
        kiosk.tick()
        assert "Nothing is being recorded" in kiosk.config.alerts[0]
