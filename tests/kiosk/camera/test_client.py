import json
import os
import signal
import time
from pathlib import Path

import pytest

from calibration.file import Calibration, Place
from kiosk.admin.configuration import Configuration, LaunchOptions
from kiosk.camera import corrections
from kiosk.camera.client import TIMEOUTS, CameraClient
from kiosk.camera.messages import DEMO, CameraConfig, DiceInPlay, SimulateThrow
from kiosk.demo.simulation_factory import simulation_factory
from kiosk.game.yardzee.boxes import Box, Rules
from kiosk.presentation.turn_prompts import prompt_for
from kiosk.session import commands
from kiosk.session.controller import Controller
from kiosk.setup.camera_setup import CameraSetup, SetupStep
from kiosk.setup.commands import ChoosePlace, DragHandle, SetupTap
from kiosk.storage.folder import Folder
from kiosk.storage.store import Store
from vision.events import Rest, Status
from vision.pictures import load_picture
from vision.reading import Die

STAGED = CameraConfig(DEMO, open_simulation=simulation_factory(0), hurry=True)


@pytest.fixture
def rigged(until):
    links, skipped = [], [0.0]

    def start(rig):
        links.append(CameraClient(rig, lambda: time.monotonic() + skipped[0]))
        controller = Controller(Store(None), links[-1])
        controller.wait = lambda condition: until(lambda: controller.poll() or condition())
        controller.link = links[-1]
        controller.skipped = skipped
        return controller

    yield start
    for link in links:
        link.stop()


@pytest.mark.parametrize(("blow", "words"), [(signal.SIGKILL, "stopped"), (signal.SIGSTOP, "frozen")])
@pytest.mark.slow
def test_the_game_goes_on_by_touch_and_the_camera_rejoins(rigged, blow, words):
    controller = rigged(STAGED)
    controller.send(commands.Start(("Ana",), Rules.BACKYARD, 0))
    controller.wait(lambda: controller.state.camera.status is Status.EMPTY)
    os.kill(controller.link.supervisor.pid, blow)

    def noticed():
        controller.skipped[0] += (
            TIMEOUTS.silence_s * (blow == signal.SIGSTOP) * (controller.state.camera.fault is None)
        )
        return controller.state.camera.fault

    controller.wait(noticed)
    assert words in prompt_for(controller.state).text
    controller.send(commands.EnterRoll((1, 2, 3, 4, 5)))
    controller.send(commands.Score(Box.CHANCE))
    controller.wait(lambda: controller.state.camera.status is Status.EMPTY)
    controller.send(commands.DemoThrow())
    controller.wait(lambda: controller.state.game.turn.rolls)


def test_an_absent_camera_is_named(rigged):
    controller = rigged(CameraConfig("97"))
    controller.wait(lambda: "USB camera 97 was not found" in controller.state.camera.fault)


def test_a_recording_waits_for_the_first_turn_and_a_correction_is_kept(rigged, photos, tmp_path, yardzee):
    controller = rigged(CameraConfig(str(photos / "beside.png")))
    controller.wait(lambda: controller.preview)
    assert controller.state.following.latest.basket == {}
    controller.send(commands.Start(("Ana",), Rules.BACKYARD, 0))
    controller.wait(lambda: controller.state.game.turn.rolls)
    assert controller.state.game.turn.roll.dice == (2, 3, 3, 5, 6)
    controller.corrections = tmp_path
    controller.send(commands.Fix(0, 1))
    controller.wait((tmp_path / "labels.jsonl").exists)
    miss, totals = yardzee.json("evaluate", tmp_path / "labels.jsonl", "--json")
    assert (miss["truth"], miss["values"], totals["readable"]) == ([1, 3, 3, 5, 6], [2, 3, 3, 5, 6], 1)


def test_corrections_of_format_1_are_read(yardzee):
    labels = Path(__file__).parents[2] / "samples/v1/corrections/labels.jsonl"
    assert yardzee.json("evaluate", labels, "--json")[-1]["right"] == 1


def test_corrections_are_capped(photos, tmp_path, monkeypatch):
    monkeypatch.setattr(corrections, "MAX_PICTURES", 2)
    for _ in range(4):
        rest = Rest(0, {1: Die(1, 1, 9, 2, 1)}, {})
        corrections.CorrectedThrow(load_picture(photos / "throw.png"), None, rest).save({1: 3}, tmp_path)
    kept = [json.loads(line)["file"] for line in (tmp_path / "labels.jsonl").read_text().splitlines()]
    assert (
        kept == sorted(file.name for file in tmp_path.glob("*.jpg")) == ["throw-00003.jpg", "throw-00004.jpg"]
    )


def test_a_calibration_of_another_shape_reads_nothing(rigged, photos):
    square = Calibration(width=500, height=500, outline=((0, 0), (400, 0), (400, 400)))
    controller = rigged(CameraConfig(str(photos / "throw.png"), square))
    controller.send(commands.Start(("Ana",), Rules.BACKYARD, 0))
    controller.wait(lambda: controller.state.camera.status is Status.NO_BASKET)
    assert "set the camera up again" in prompt_for(controller.state).text


def test_set_up_with_dragged_handles(rigged, tmp_path):
    controller = rigged(STAGED)
    controller.wait(lambda: controller.preview)
    setup = CameraSetup(
        controller,
        config := Configuration(LaunchOptions(Folder(tmp_path), "pi", 0), Store(None)),
        lambda: None,
    )
    setup.handle(ChoosePlace(Place.BASKET))
    controller.wait(lambda: setup.step is SetupStep.ADJUST)
    setup.handle(DragHandle(2, (500, 0)))
    assert setup.handles[2][0] == pytest.approx(500)
    setup.handle(SetupTap.MAKE_BOX)
    setup.handle(DragHandle(0, (-50, 10)))
    setup.handle(SetupTap.ACCEPT_OUTLINE)
    controller.send(commands.DemoThrow(5))
    controller.wait(
        lambda: len(setup.dice) == 5 and not controller.state.camera.is_performing and setup.draft.die_px
    )
    setup.handle(SetupTap.SAVE)
    config.close()
    saved = json.loads((tmp_path / "calibration.json").read_text())
    assert (saved["outline"][0], saved["die_px"], setup.flaws) == ([0, 10], pytest.approx(45, abs=4), [])


def test_the_dice_in_play_hold_for_the_next_process():
    link = CameraClient(STAGED)
    try:
        link.send(DiceInPlay(6))
    finally:
        link.stop()
    assert (link.plan.dice, link.plan.calibration) == (6, None)


def test_a_snapshot_comes_just_before_each_throw(until):
    link, heard = CameraClient(STAGED), []
    try:
        until(lambda: any(isinstance(message, Rest) for message in link.poll()))
        link.send(SimulateThrow(5))
        until(lambda: heard.extend(link.poll()) or any(isinstance(m, Rest) and m.landed for m in heard))
    finally:
        link.stop()
    thrown = next(at for at, message in enumerate(heard) if isinstance(message, Rest) and message.landed)
    previews = [message.preview for message in heard[:thrown] if getattr(message, "preview", None)]
    assert [preview.is_snapshot for preview in previews] == [False] * (len(previews) - 1) + [True]
    assert heard[thrown - 1].preview is previews[-1]
    assert max(previews[-1].size) == 640
