import sys
import threading
from itertools import pairwise

import pytest

from kiosk.game import moves
from kiosk.game.history import History
from kiosk.game.yardzee.boxes import Box, Rules
from kiosk.voice import speech_engines
from kiosk.voice.announcements import Announcement, call_for
from kiosk.voice.playback import Speaker
from kiosk.voice.tunes import Tune


def test_what_the_caller_says():
    started = moves.start(["Māui", "Zoë"], Rules.BACKYARD)
    history = History.from_actions([started])
    calls = [call_for(None, [started], history.game)]
    for move, *details in (
        (moves.enter_roll, (4, 4, 2, 4, 4)),
        (moves.hold, [0]),
        (moves.mend, 2, 4),
        (moves.score, Box.YARDZEE),
    ):
        before, action = history.game, move(history.game, *details)
        history = history.then(action)
        calls.append(call_for(before, [action], history.game))
    assert calls == [
        Announcement(("Māui, your turn.",), True),
        Announcement(("two, four, four, four, four.",), False),
        Announcement((), False),
        Announcement(("Yardzee! Five fours! What a roll!",), True),
        Announcement(
            ("Yardzee: 50 points for Māui.", "Let's hear a cheer!", "Zoë, your turn."), True, Tune.POINTS
        ),
    ]


def test_a_correction_drops_stale_speech(tmp_path, until):
    heard, busy, go_on = tmp_path / "heard", threading.Event(), threading.Event()

    def engine(text):
        busy.set()
        go_on.wait()
        return text.encode()

    speaker = Speaker(
        engine, [sys.executable, "-c", f"import sys; open({str(heard)!r}, 'a').write(sys.stdin.read())"]
    )
    speaker.say(Announcement(("wrong", "also wrong"), False))
    busy.wait()
    speaker.say(Announcement(("right",), True))
    go_on.set()
    assert until(lambda: heard.exists() and heard.read_text()) == "right"


def test_names_are_spoken_as_text():
    names = ["<b>Jo</b>", "[size=99]", "=1+1", "--help", 'O\'Neil, "Sam"', "Māui", "-w /tmp/x"]
    sounds = [speech_engines.espeak(name) for name in names]
    assert all(sound.startswith(b"RIFF") and len(sound) > 10_000 for sound in sounds)
    assert all(a != b for a, b in pairwise(sounds))
    assert speech_engines.espeak("[[h@loU]]") == speech_engines.espeak("h@loU")


@pytest.mark.parametrize(
    ("piper", "espeak", "kind"),
    [(True, True, "Piper"), (False, True, "function"), (False, False, "NoneType")],
)
def test_the_best_voice_that_is_there(tmp_path, monkeypatch, piper, espeak, kind):
    (tmp_path / "voice.onnx").touch()
    monkeypatch.setattr(speech_engines, "find_spec", lambda name: piper)
    monkeypatch.setattr(speech_engines.shutil, "which", lambda name: espeak)
    assert type(speech_engines.best_engine(tmp_path)).__name__ == kind
