import os
import signal
import sys
import time

import pytest

from kiosk.language import catalogue
from kiosk.voice import speech_engines
from kiosk.voice.announcements import Announcement
from kiosk.voice.playback import Speaker

STAND_IN = """
class PiperVoice:
    @staticmethod
    def load(model):
        open(model).close()
        return PiperVoice()

    def synthesize_wav(self, text, file):
        file.setparams((1, 1, 8000, 0, "NONE", ""))
        file.writeframes(b"natural " + text.encode())
"""
PLAYER = "import os, sys; open('{0}.part', 'wb').write(sys.stdin.buffer.read()); os.rename('{0}.part', '{0}')"


@pytest.fixture
def voice(tmp_path, monkeypatch, until):
    """A speaker whose Piper is a real process around a stand-in model."""
    (tmp_path / "piper.py").write_text(STAND_IN)
    monkeypatch.syspath_prepend(tmp_path)
    heard = tmp_path / "heard"

    class Voice:
        model = tmp_path / "voice.onnx"
        piper = speech_engines.Piper(model)
        speaker = Speaker(piper, [sys.executable, "-c", PLAYER.format(heard)])
        skipped_s = 0
        shown = None  # the fault, as a screen that draws only on news has it

        def wait(self, condition, skip_s=0):
            def frame():
                self.skipped_s += skip_s
                if self.speaker.poll(time.monotonic() + self.skipped_s):
                    self.shown = self.speaker.fault
                return condition()

            until(frame, 20)

        def hear(self, line):
            heard.unlink(missing_ok=True)
            self.speaker.say(Announcement((line,), False))
            self.wait(heard.exists)
            return heard.read_bytes()

    yield Voice()
    Voice.speaker.stop()


def test_piper_is_loaded_only_once_there_is_something_to_say(voice):
    voice.model.touch()
    voice.wait(lambda: True)
    assert voice.piper.supervisor.pid is None
    assert voice.hear("One").endswith(b"natural One")
    assert voice.hear("Two").endswith(b"natural Two")


@pytest.mark.parametrize(("blow", "words"), [(signal.SIGKILL, "stopped"), (signal.SIGSTOP, "frozen")])
@pytest.mark.slow
def test_espeak_speaks_until_piper_is_back(voice, blow, words):
    voice.model.touch()
    voice.hear("One")
    os.kill(voice.piper.supervisor.pid, blow)
    voice.wait(lambda: voice.shown, skip_s=blow == signal.SIGSTOP)
    assert words in voice.shown
    assert voice.hear("Two") == speech_engines.espeak("Two")
    voice.wait(lambda: voice.shown is None)
    assert voice.hear("Three").endswith(b"natural Three")


def test_the_line_that_piper_fails_on_is_still_said(voice):
    assert voice.hear("Hello") == speech_engines.espeak("Hello")
    assert voice.shown == "The natural voice has stopped."


def test_an_english_voice_never_reads_german(voice, monkeypatch):
    voice.model.touch()
    english = speech_engines.espeak("Sieben")
    monkeypatch.setattr(catalogue, "_kiosks", "de")
    assert voice.hear("Sieben") == speech_engines.espeak("Sieben") != english
    assert voice.piper.supervisor.pid is None


def test_each_language_gets_its_own_model(tmp_path):
    models = [tmp_path / name for name in ("de_DE-thorsten-low.onnx", "mine.onnx", "voice.onnx", "zz.onnx")]
    (tmp_path / "mine.onnx.json").write_text('{"espeak": {"voice": "es-419"}}')
    assert speech_engines.Piper(*models).models == {"de": models[0], "es": models[1], "en": models[2]}
