"""The fanfares and chimes, written as notes and made into sound when first wanted."""

import io
import wave
from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from functools import lru_cache

import numpy as np

from kiosk.voice.instruments import RATE_HZ, bell, cymbal, drum, horn
from vision.arrays import Array

_SEMITONES_FROM_A = {"C": -9, "D": -7, "E": -5, "F": -4, "G": -2, "A": 0, "B": 2}
_ECHOES = ((0.043, 0.22), (0.097, 0.14), (0.151, 0.08))  # seconds late and share: a bandstand, not a box


class Tune(StrEnum):
    """One for each kind of moment, by the same code, and two for a filled box."""

    NOTHING = "nothing"
    POINTS = "points"
    SETBACK = "setback"
    LEADER = "leader"
    FEAT = "feat"
    STRAIGHT = "straight"
    BONUS = "bonus"
    BEST = "best"
    WIN = "win"
    YARDZEE = "yardzee"


@dataclass(frozen=True)
class _Part:
    """Notes such as `C5`, a beat apart. `C5+E5` is a chord, and each `-` after it holds it for a beat."""

    instrument: Callable[[float, float], Array]
    notes: str
    first_beat: int = 0
    ring_s: float = 0.0  # after a note's last beat


@dataclass(frozen=True)
class _Piece:
    beat_s: float
    peak: float  # of full scale: the rarer the moment, the louder
    parts: tuple[_Part, ...]


_PIECES = {
    Tune.NOTHING: _Piece(0.1, 0.3, (_Part(drum, "G4", ring_s=0.05),)),
    Tune.POINTS: _Piece(0.07, 0.4, (_Part(bell, "G5 C6", ring_s=0.2),)),
    Tune.SETBACK: _Piece(0.14, 0.5, (_Part(horn, "G4 F4 D4 - -"),)),
    Tune.FEAT: _Piece(0.08, 0.6, (_Part(bell, "G5 C6 E6 G6 - -", ring_s=0.4),)),
    Tune.LEADER: _Piece(0.1, 0.6, (_Part(horn, "G4 C5 G4+E5 - - -"),)),
    Tune.STRAIGHT: _Piece(0.09, 0.6, (_Part(bell, "C5 D5 E5 F5 G5+G6 - -", ring_s=0.4),)),
    Tune.BONUS: _Piece(0.07, 0.6, (_Part(bell, "C6 G5 E6 C6 G6 E6 C6+C7 - -", ring_s=0.4),)),
    Tune.BEST: _Piece(
        0.11,
        0.8,
        (
            _Part(horn, "C5 E5 G5 F4+C5+A5 - - G4+D5+B5 - - C4+G4+E5+C6 - - - - - -"),
            _Part(bell, "C6 E6 G6 C7 G6 C7", 9, 0.4),
            _Part(cymbal, "C4", 9, 1.0),
        ),
    ),
    Tune.WIN: _Piece(
        0.12,
        0.8,
        (
            _Part(horn, "E4+C5 - G4 C5 G4+E5 - F4+D5 - C4+E4+G4+C5 - - - - -"),
            _Part(drum, "C3 - - - G3 - G3 - C3 - - -"),
        ),
    ),
    Tune.YARDZEE: _Piece(
        0.1,
        0.95,
        (
            _Part(horn, "G4 G4 G4 E4+C5 - - G4+E5 - C5 E5+G5 - E5 C4+G4+E5+G5+C6 - - - - - - - - - -"),
            _Part(drum, "G3 G3 G3 C3 - - C3 - - G3 G3 G3 C3 - - - - -"),
            _Part(cymbal, "C4", 12, 1.2),
            _Part(bell, "C6 E6 G6 C7 G6 E6 G6 C7", 13, 0.35),
        ),
    ),
}


def _pitch_hz(note: str) -> float:
    return 440 * 2 ** (_SEMITONES_FROM_A[note[0]] / 12 + int(note[1]) - 4)


def _played(part: _Part, beat_s: float) -> list[tuple[float, Array]]:
    """Each note's start in seconds, and its samples."""
    beats = part.notes.split()
    starts = [beat for beat, chord in enumerate(beats) if chord != "-"]
    return [
        ((part.first_beat + start) * beat_s, part.instrument(_pitch_hz(note), length_s) / len(chord) ** 0.5)
        for start, end in zip(starts, [*starts[1:], len(beats)], strict=True)
        for chord, length_s in [(beats[start].split("+"), (end - start) * beat_s + part.ring_s)]
        for note in chord
    ]


def _mixed(sounds: list[tuple[float, Array]]) -> Array:
    placed = [(round(start_s * RATE_HZ), samples) for start_s, samples in sounds]
    mix = np.zeros(max(start + len(samples) for start, samples in placed))
    for start, samples in placed:
        mix[start : start + len(samples)] += samples
    return mix


@lru_cache
def wav_of(tune: Tune) -> bytes:
    """The tune as a WAV file."""
    piece = _PIECES[tune]
    dry = _mixed([note for part in piece.parts for note in _played(part, piece.beat_s)])
    mix = _mixed([(0, dry), *((late_s, share * dry) for late_s, share in _ECHOES)])
    saved = io.BytesIO()
    with wave.open(saved, "wb") as file:
        file.setparams((1, 2, RATE_HZ, len(mix), "NONE", ""))
        file.writeframes((mix * piece.peak * 32767 / np.abs(mix).max()).astype("<i2").tobytes())
    return saved.getvalue()
