"""The switch for recording on the host's Settings page."""

import os
import shutil
import signal
import threading
from collections import namedtuple
from contextlib import ExitStack, closing

import pytest

from kiosk.admin.commands import ChangeSetting, HostTap
from kiosk.admin.configuration import LaunchOptions, RecordingMode
from kiosk.app import App
from kiosk.camera.messages import DEMO
from kiosk.game.yardzee.boxes import Box
from kiosk.recording import recorder, run_folder
from kiosk.session import commands
from kiosk.storage.folder import Folder
from kiosk.system import usb_sticks
from tests.support.touch_kiosk import QUIET, TouchKiosk
from tools.benchmarks.recordings import replayed
from vision.events import Status

Usage = namedtuple("Usage", "free")


@pytest.fixture
def stick(tmp_path, monkeypatch):
    monkeypatch.setattr(usb_sticks, "ROOTS", [tmp_path / "media"])
    monkeypatch.setattr(usb_sticks, "flush", lambda folder: None)  # it would wait for the whole of this disk
    (tmp_path / "media/STICK").mkdir(parents=True)
    return tmp_path / "media/STICK"


@pytest.fixture
def start(tmp_path, table, stick):
    (tmp_path / "settings.toml").write_text(QUIET)
    with ExitStack() as stack:
        yield lambda source=None, **more: stack.enter_context(
            closing(App(LaunchOptions(Folder(tmp_path), source, 0, hurry=True, **more)))
        )


@pytest.fixture
def wait(until):
    return lambda kiosk, condition: until(lambda: [kiosk.tick()] and condition())


def switch(kiosk, is_on):
    kiosk.send(ChangeSetting("record", is_on))
    kiosk.tick()


def is_off(kiosk):
    return (kiosk.config.recording, kiosk.config.settings.record) == (RecordingMode.NOTHING, False)


def test_a_tap_starts_it_and_the_sign_stays_until_the_stick_may_be_pulled(
    tmp_path, table, stick, wait, monkeypatch
):
    flushing, may_end = threading.Event(), threading.Event()
    monkeypatch.setattr(usb_sticks, "flush", lambda folder: flushing.set() or may_end.wait(60))
    with closing(TouchKiosk(tmp_path)) as touch:
        kiosk = touch.app
        touch.tap("host", "settings", "setting:record")
        kiosk.tick()
        kiosk.send(commands.Start(("Ana",)))
        touch.tap("setting:record")
        wait(kiosk, flushing.is_set)
        assert kiosk.config.recording is RecordingMode.TAPS and not kiosk.config.alerts
        may_end.set()
        wait(kiosk, lambda: is_off(kiosk))
    (alert,) = kiosk.config.alerts
    assert "yardzee-recording-1. You can pull the stick out" in alert
    assert replayed(stick / "yardzee-recording-1")[0].history == touch.state.history


def test_with_no_stick_or_a_full_one_it_says_so_and_stays_off(start, stick, monkeypatch):
    kiosk = start()
    monkeypatch.setattr(shutil, "disk_usage", lambda path: Usage(run_folder.SPARE_BYTES))
    switch(kiosk, True)
    assert is_off(kiosk) and "The USB stick is full" in kiosk.config.alerts.pop()
    stick.rmdir()  # so nothing was left on it
    switch(kiosk, True)
    assert is_off(kiosk) and "Plug in a USB stick" in kiosk.config.alerts.pop()


def test_a_stick_that_fills_up_ends_it(start, wait, monkeypatch):
    kiosk = start()
    switch(kiosk, True)
    monkeypatch.setattr(shutil, "disk_usage", lambda path: Usage(run_folder.SPARE_BYTES))
    kiosk.send(commands.Start(("Ana",)))
    wait(kiosk, lambda: is_off(kiosk))
    assert kiosk.config.alerts == ["Recording has stopped: the USB stick is full. Play goes on as usual."]


def test_a_stick_that_is_pulled_is_missed_though_nobody_taps(start, stick, wait, monkeypatch):
    monkeypatch.setattr(recorder, "_LOOK_EVERY_S", 0.01)
    kiosk = start()
    switch(kiosk, True)
    wait(kiosk, lambda: (stick / "yardzee-recording-1/run-001.jsonl").stat().st_size)
    shutil.rmtree(stick)
    wait(kiosk, lambda: is_off(kiosk))
    assert "the USB stick was pulled out" in kiosk.config.alerts[0] and not stick.exists()


def test_a_stick_that_never_answers_is_not_called_safe_to_pull(start, wait, monkeypatch):
    answers = threading.Event()
    monkeypatch.setattr(usb_sticks, "flush", lambda folder: answers.wait(60))
    monkeypatch.setattr(recorder, "_FINISHING_S", 0.05)
    kiosk = start()
    switch(kiosk, True)
    switch(kiosk, False)
    wait(kiosk, lambda: is_off(kiosk))
    answers.set()
    assert "does not answer" in kiosk.config.alerts[0]


def test_it_is_off_after_a_restart_and_at_the_next_event(start, wait, tmp_path):
    kiosk = start()
    switch(kiosk, True)
    kiosk.send(ChangeSetting("theme", "dark"))
    assert kiosk.config.recording is RecordingMode.TAPS
    assert "record" not in (tmp_path / "settings.toml").read_text()
    kiosk.send(HostTap.START_NEXT_EVENT)
    wait(kiosk, lambda: is_off(kiosk))
    assert "You can pull the stick out" in kiosk.config.alerts[0]


def test_a_folder_given_at_the_start_takes_the_place_of_a_stick(start, stick, wait, tmp_path):
    kiosk = start(record=tmp_path / "kept")
    kiosk.tick()
    kiosk.send(HostTap.START_NEXT_EVENT)
    kiosk.tick()
    assert kiosk.config.settings.record
    kiosk.send(commands.Start(("Ana", "Ben")))
    switch(kiosk, False)
    kiosk.send(commands.EnterRoll((6,) * 5))
    switch(kiosk, True)  # before it has finished
    wait(kiosk, (tmp_path / "kept/run-002.jsonl").exists)
    kiosk.send(commands.Score(Box.YARDZEE))
    switch(kiosk, False)
    wait(kiosk, lambda: is_off(kiosk))
    assert replayed(tmp_path / "kept")[0].history == kiosk.controller.state.history
    assert not list(stick.iterdir())


@pytest.mark.slow
def test_on_off_and_on_again_in_one_game_with_one_camera_process(start, stick, wait, yardzee):
    kiosk = start(DEMO)
    controller, camera = kiosk.controller, kiosk._camera.supervisor

    def roll():
        wait(kiosk, lambda: controller.state.camera.status in (Status.EMPTY, Status.SETTLED))
        kiosk.send(commands.DemoThrow())
        wait(kiosk, lambda: not controller.state.camera.is_performing)
        return sorted(controller.state.game.turn.roll.dice)

    kiosk.send(commands.Start(("Ana", "Ben")))
    wait(kiosk, lambda: controller.preview)
    pid = camera.pid
    for number, box in enumerate((Box.CHANCE, Box.ONES), 1):
        roll()
        switch(kiosk, True)
        wait(kiosk, lambda: kiosk.config.recording is RecordingMode.FOOTAGE)
        filmed = roll()
        kiosk.send(commands.Score(box))
        switch(kiosk, False)
        wait(kiosk, lambda: is_off(kiosk))
        assert "You can pull the stick out" in kiosk.config.alerts.pop()
        pulled = (stick / f"yardzee-recording-{number}").rename(stick.parents[1] / f"pulled-{number}")
        (stick / f"yardzee-recording-{number}").mkdir()
        lines = yardzee.json("replay", pulled, "--json")
        assert filmed in [line["hand"] for line in lines] and not any("put_right" in line for line in lines)
        assert replayed(pulled)[0].game == controller.state.game
    assert camera.pid == pid
    switch(kiosk, True)
    wait(kiosk, lambda: kiosk.config.recording is RecordingMode.FOOTAGE)
    os.kill(pid, signal.SIGKILL)
    switch(kiosk, False)
    wait(kiosk, lambda: is_off(kiosk))
    assert "You can pull the stick out" in kiosk.config.alerts.pop()
