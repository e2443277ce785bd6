import io
import wave

import numpy as np
import pytest

from kiosk.cli.commands import doctor
from kiosk.storage.folder import Folder
from kiosk.system import sound_cards
from kiosk.voice import speech_engines
from kiosk.voice.announcements import Announcement
from kiosk.voice.playback import Speaker, at_volume
from kiosk.voice.tunes import Tune, wav_of
from tests.fake_pi import FakePi

# Like the real one, it plays on card 0 unless it is told otherwise, and that is HDMI with no TV.
APLAY = """
case "$*" in
*CARD=*) cat >"$0.part"; mv "$0.part" "$0.heard" ;;
*) echo "aplay: main:831: audio open error: Unknown error 524" >&2; exit 1 ;;
esac
"""
EVERY_STREAM = 'cat >"$0.part"; mv "$0.part" "$0.$(wc -l <"$0.calls")"'
BUSY = 'echo "aplay: main:831: audio open error: Device or resource busy" >&2; exit 1'
AMIXER = """[ "$3" != scontrols ] || printf "Simple mixer control '%s',0\\n" PCM Mic"""
TUNE = Announcement((), False, Tune.POINTS)


@pytest.fixture
def pi(tmp_path, monkeypatch):
    pi = FakePi(tmp_path, monkeypatch)
    pi.command("aplay", APLAY)
    pi.command("amixer", AMIXER)
    return pi


def samples_of(wav):
    with wave.open(io.BytesIO(wav)) as file:
        return np.frombuffer(file.readframes(file.getnframes()), "<i2"), file.getframerate()


@pytest.mark.parametrize(
    ("cards", "has_tv", "wanted", "device"),
    [
        (("vc4hdmi0", "vc4hdmi1", "UACDemoV10"), True, "", "plughw:CARD=UACDemoV10"),
        (("UACDemoV10", "vc4hdmi0", "Headphones"), False, "", "plughw:CARD=UACDemoV10"),
        (("C920", "vc4hdmi0", "Headphones"), False, "", "plughw:CARD=Headphones"),
        (("vc4hdmi0", "vc4hdmi1"), True, "", "sysdefault:CARD=vc4hdmi1"),
        (("vc4hdmi1", "UACDemoV10"), True, "vc4hdmi1", "sysdefault:CARD=vc4hdmi1"),
        (("Headphones",), False, "UACDemoV10", "plughw:CARD=Headphones"),
    ],
)
def test_sound_goes_to_the_speaker_whatever_its_number(pi, until, cards, has_tv, wanted, device):
    pi.plug_cards(*cards)
    pi.plug_screen("card1-HDMI-A-2", status="connected" if has_tv else "disconnected")
    speaker = Speaker(None, speech_engines.player_command())
    speaker.use(wanted, 100)
    speaker.say(TUNE)
    until((pi.bin / "aplay.heard").exists)
    assert pi.calls("aplay") == [f"-q --device {device}"]
    assert (pi.bin / "aplay.heard").read_bytes().endswith(samples_of(wav_of(Tune.POINTS))[0].tobytes())


@pytest.mark.parametrize("volume", [100, 40])
@pytest.mark.parametrize(("card", "deaf_s"), [("vc4hdmi0", 1), ("UACDemoV10", 0), ("Headphones", 0)])
def test_a_tv_loses_nothing_in_its_deaf_second_and_no_other_speaker_waits(pi, until, card, deaf_s, volume):
    pi.plug_cards(card)
    pi.plug_screen("card1-HDMI-A-1")
    pi.command("aplay", EVERY_STREAM)
    speaker = Speaker(speech_engines.espeak, speech_engines.player_command())
    speaker.use("", volume)
    speaker.say(Announcement(("Hooray",), False, Tune.POINTS))
    until((pi.bin / "aplay.2").exists)
    for number, wav in enumerate((wav_of(Tune.POINTS), speech_engines.espeak("Hooray")), 1):
        meant, rate = samples_of(at_volume(wav, volume))
        sent, same_rate = samples_of((pi.bin / f"aplay.{number}").read_bytes())
        lead, sound = np.split(sent, [len(sent) - len(meant)])
        assert rate == same_rate and np.array_equal(sound, meant) and not lead.any()
        assert deaf_s <= len(lead) / rate <= 1.5 * deaf_s


def test_silence_is_named_until_a_speaker_is_plugged_in_and_turned_up(pi, until):
    pi.plug_cards("vc4hdmi0", "C920")
    speaker = Speaker(None, speech_engines.player_command())
    speaker.say(TUNE)
    assert until(lambda: speaker.poll(0)) and speaker.fault == sound_cards.NO_SPEAKER
    pi.plug_cards("vc4hdmi0", "C920", "UACDemoV10")
    speaker.say(TUNE)
    assert until(lambda: speaker.poll(0)) and speaker.fault is None
    assert pi.calls("amixer")[1:] == ["--device hw:CARD=UACDemoV10 sset 'PCM',0 playback 100% unmute"]
    pi.command("aplay", BUSY)
    speaker.say(TUNE)
    assert (
        until(lambda: speaker.poll(0)) and "UACDemoV1.0 cannot play: device or resource busy" in speaker.fault
    )


def test_a_desktop_keeps_its_own_choice(pi, monkeypatch):
    (pi.folder / "pulse").mkdir()
    (pi.folder / "pulse/native").touch()
    assert sound_cards.is_routed(("aplay", "-q"))
    monkeypatch.setenv("XDG_RUNTIME_DIR", str(pi.folder))
    assert not sound_cards.is_routed(("aplay", "-q"))


def test_the_volume_scales_tunes_and_speech():
    for wav in (wav_of(Tune.POINTS), speech_engines.espeak("Hooray")):  # espeak-ng gives no true length
        (loud, rate), (quiet, same_rate) = samples_of(wav), samples_of(at_volume(wav, 40))
        assert rate == same_rate and np.abs(quiet - loud * 0.16).max() <= 1 < np.abs(quiet).max()


@pytest.mark.parametrize(
    ("cards", "aplay", "level", "words"),
    [
        ((), "", "fault", "No speaker was found"),
        (("vc4hdmi0", "C920"), "", "fault", "No speaker was found"),
        (("Headphones",), "", "note", "headphone socket"),
        (("vc4hdmi0", "UACDemoV10"), "", "ok", "UACDemoV1.0"),
        (("UACDemoV10",), BUSY, "fault", "busy"),
    ],
)
def test_doctor_tries_the_speaker(pi, cards, aplay, level, words):
    pi.plug_cards(*cards)
    pi.command("aplay", aplay)
    found, detail = doctor._speaker(Folder(pi.folder), None)
    assert found == level and words in detail
