"""The tunes, and when the whole kiosk plays them."""

import io
import os
import sys
import wave
from contextlib import closing

import numpy as np
import pytest

from kiosk import app
from kiosk.admin.configuration import LaunchOptions
from kiosk.game.feats import MomentKind
from kiosk.game.yardzee.boxes import BOXES, Box
from kiosk.session import commands, controller
from kiosk.storage.folder import Folder
from kiosk.voice.announcements import Announcement
from kiosk.voice.playback import Speaker
from kiosk.voice.tunes import Tune, wav_of

# Keeps what it is given under its process id, and then plays for ever.
ENDLESS_PLAYER = """
import os, sys, time
open(sys.argv[1] + "/part", "wb").write(sys.stdin.buffer.read())
os.rename(sys.argv[1] + "/part", f"{sys.argv[1]}/{os.getpid()}.wav")
time.sleep(60)
"""


def samples_of(tune):
    with wave.open(io.BytesIO(wav_of(tune))) as file:
        return np.frombuffer(file.readframes(-1), "<i2") / 32768, file.getframerate()


@pytest.fixture
def kiosk(tmp_path, monkeypatch, table):
    monkeypatch.setattr(controller, "DOUBLE_TAP_S", 0)
    monkeypatch.setattr(app, "best_engine", lambda voices: None)
    monkeypatch.setattr(app, "player_command", lambda: (sys.executable, "-c", ENDLESS_PLAYER, str(tmp_path)))
    with closing(app.App(LaunchOptions(Folder(tmp_path), None, 0))) as kiosk:
        yield kiosk


def test_every_moment_has_its_own_tune_with_no_click_or_clipping():
    assert set(map(str, MomentKind)) < set(map(str, Tune)) and len(set(map(wav_of, Tune))) == len(Tune)
    seconds = {}
    for tune in Tune:
        samples, rate = samples_of(tune)
        assert 0.25 < np.abs(samples).max() < 0.99 and np.abs(samples[[0, 1, -2, -1]]).max() < 0.01
        seconds[tune] = len(samples) / rate
    assert seconds[Tune.POINTS] < 0.6 and max(seconds, key=seconds.get) is Tune.YARDZEE


def test_a_straight_climbs_five_notes_of_the_scale():
    samples, rate = samples_of(Tune.STRAIGHT)
    beats = [samples[int(0.09 * rate * beat) :][: int(0.09 * rate)] for beat in range(5)]
    heard_hz = [np.abs(np.fft.rfft(beat, rate)).argmax() for beat in beats]
    assert heard_hz[:4] == pytest.approx([523, 587, 659, 698], abs=6)
    assert heard_hz[4] in (pytest.approx(784, abs=6), pytest.approx(1568, abs=6))


def test_the_tune_comes_before_the_words(tmp_path, until):
    heard = tmp_path / "heard"
    Speaker(str.encode, ["sh", "-c", 'cat >>"$0"', str(heard)]).say(
        Announcement(("Hooray",), False, Tune.POINTS)
    )
    until(lambda: heard.exists() and heard.read_bytes() == wav_of(Tune.POINTS) + b"Hooray", 10)


def test_each_move_of_a_game_gets_its_tune(kiosk, monkeypatch):
    calls = []
    monkeypatch.setattr(Speaker, "say", lambda _, call: calls.append(call))

    def turn(dice, box):
        kiosk.controller.send(commands.EnterRoll(dice))
        kiosk.controller.send(commands.Score(box))
        return calls[-2].tune, calls[-1].tune

    kiosk.controller.send(commands.Start(("Ana",)))
    assert [turn((1, 1, 2, 2, 4), box) for box in BOXES][-1] == (None, Tune.POINTS)  # too poor to cheer
    kiosk.controller.send(commands.Start(("Ana",), length=1))
    assert turn((2, 2, 3, 3, 3), Box.FULL_HOUSE) == (None, Tune.WIN)
    kiosk.controller.send(commands.Start(("Ana", "Ben")))
    assert turn((1, 2, 3, 4, 5), Box.LARGE_STRAIGHT) == (Tune.STRAIGHT, Tune.POINTS)
    assert turn((1, 1, 2, 2, 4), Box.THREES) == (None, Tune.NOTHING)
    turn((1, 1, 2, 2, 4), Box.THREES)
    assert turn((6, 6, 6, 6, 6), Box.SIXES) == (Tune.YARDZEE, Tune.POINTS)
    turn((1, 1, 2, 2, 4), Box.ONES)
    assert turn((5, 5, 5, 5, 1), Box.FIVES) == (None, Tune.LEADER)
    assert calls[-1].lines[1:] == ("In the lead: Ben!", "Ana, your turn.")
    turn((1, 1, 2, 2, 4), Box.TWOS)
    assert turn((4, 4, 4, 4, 1), Box.FOURS) == (None, Tune.BONUS)
    while (game := kiosk.controller.state.game).current is not None:
        turn((1, 1, 2, 2, 4), next(box for box in BOXES if box not in game.cards[game.current].boxes))
    assert calls[-1].tune is Tune.BEST and calls[-1].lines[-1] == "That is the best game so far!"


@pytest.mark.parametrize("how", ["undo", "mute"])
def test_undo_and_mute_cut_the_fanfare_off(kiosk, tmp_path, until, how):
    kiosk.controller.send(commands.Start(("Ana",)))
    kiosk.controller.send(commands.EnterRoll((3, 3, 3, 3, 3)))
    (playing,) = until(lambda: list(tmp_path.glob("*.wav")), 10)
    assert playing.read_bytes() == wav_of(Tune.YARDZEE) and os.path.exists(f"/proc/{playing.stem}")
    if how == "undo":
        kiosk.controller.send(commands.Undo())
    else:
        kiosk.config.change("sound", False)
    until(lambda: not os.path.exists(f"/proc/{playing.stem}"), 5)


def test_the_host_can_try_the_sound(kiosk, tmp_path, until):
    kiosk.config.try_sound()
    (playing,) = until(lambda: list(tmp_path.glob("*.wav")), 10)
    assert playing.read_bytes() == wav_of(Tune.YARDZEE)
