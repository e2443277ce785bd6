"""A small band made of sine waves and noise. Each instrument gives one note's samples, within -1 to 1."""

import numpy as np

from vision.arrays import Array

RATE_HZ = 22050  # as both voices have
_RELEASE_S = 0.05  # a note that stops any faster clicks


def _times(length_s: float) -> Array:
    return np.arange(round(length_s * RATE_HZ)) / RATE_HZ


def _eased(times: Array, attack_s: float) -> Array:
    return np.minimum(1, np.minimum(times / attack_s, (times[-1] - times) / _RELEASE_S))


def horn(pitch_hz: float, length_s: float) -> Array:
    """Brass: it brightens as it swells, and a long note wavers."""
    times = _times(length_s)
    loudness = _eased(times, 0.025) * (0.75 + 0.25 * np.exp(-times * 9))
    waver = 0.005 * np.minimum(1, times / 0.6) * np.sin(2 * np.pi * 5.5 * times)
    phase = 2 * np.pi * pitch_hz * np.cumsum(1 + waver) / RATE_HZ
    overtones = range(1, min(10, int(RATE_HZ / 2 / pitch_hz)))
    return 0.55 * np.sum([np.sin(n * phase) / n * loudness ** (1 + n / 2) for n in overtones], axis=0)


def bell(pitch_hz: float, length_s: float) -> Array:
    """A struck bar, whose overtones die first."""
    times = _times(length_s)
    partials = [
        share * np.sin(2 * np.pi * pitch_hz * ratio * times) * np.exp(-times * 4 * ratio / length_s)
        for ratio, share in ((1, 0.7), (2, 0.2), (4.1, 0.1))
        if pitch_hz * ratio < RATE_HZ / 2
    ]
    return _eased(times, 0.003) * np.sum(partials, axis=0)


def drum(pitch_hz: float, length_s: float) -> Array:
    """A skin that starts sharp and sags to its pitch."""
    times = _times(length_s)
    phase = 2 * np.pi * pitch_hz * np.cumsum(1 + 0.5 * np.exp(-times * 40)) / RATE_HZ
    return _eased(times, 0.002) * np.sin(phase) * np.exp(-times * 4 / length_s)


def cymbal(_pitch_hz: float, length_s: float) -> Array:
    """A crash of high noise."""
    times = _times(length_s)
    hiss = np.diff(np.random.default_rng(0).uniform(-0.5, 0.5, len(times) + 1))
    return 0.5 * _eased(times, 0.004) * hiss * np.exp(-times * 5 / length_s)
