"""What a cheap camera does to light: exposure, tone, blur, sharpening, noise and JPEG."""

from dataclasses import dataclass

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture

_LEVELS = 4096
_BRIGHTEST = 4.0  # times white


@dataclass(frozen=True)
class Sensor:
    brightness: float = 0.22  # what automatic exposure brings the mean to
    shoulder: float = 0.5  # 0 clips highlights, 1 rolls them off
    gamma: float = 2.2
    vignette: float = 0.2
    blur_px: float = 0.6
    sharpening: float = 0.0
    noise: float = 2.0
    jpeg_quality: int | None = None


def random_film(rng: Generator) -> Sensor:
    return Sensor(
        brightness=float(np.exp(rng.normal(-1.6, 0.6)).clip(0.025, 0.6)),
        shoulder=rng.choice([0, rng.random(), 1]),
        gamma=rng.uniform(1.6, 2.5),
        vignette=rng.uniform(0, 0.5),
        blur_px=0.45 + 1.1 * rng.random() ** 3,
        sharpening=rng.choice([0, rng.uniform(0, 1.2)]),
        noise=0.5 + 7 * rng.random() ** 3,
        jpeg_quality=int(rng.integers(45, 97)),
    )


def expose(light: Array, film: Sensor, subject: Array | None = None) -> Picture:
    """Turn light into a picture. Exposure backs off before `subject`, a mask, burns out."""
    height, width = light.shape[1:]
    gain = film.brightness / float(light[:, ::4, ::4].mean())
    if subject is not None and subject.any():
        gain = min(gain, 2.2 / float(light[1][subject].mean()))
    x, y = (np.linspace(-1, 1, side, dtype=np.float32) ** 2 for side in (width, height))
    falloff = (1 - film.vignette / 2 * (x + y[:, None])) * (gain / _BRIGHTEST)
    # A square root spends the table's entries where the eye does, on the shadows.
    indexes = ((np.sqrt(np.clip(plane * falloff, 0, 1)) * (_LEVELS - 1)).astype(np.uint16) for plane in light)
    level = np.linspace(0, 1, _LEVELS) ** 2 * _BRIGHTEST
    tone = (1 - film.shoulder) * level.clip(0, 1) + film.shoulder * np.tanh(level)
    curve = np.rint(255 * tone ** (1 / film.gamma)).astype(np.uint8)
    picture = cv2.GaussianBlur(cv2.merge([curve.take(index) for index in indexes]), (0, 0), film.blur_px)
    if film.sharpening:
        soft = cv2.GaussianBlur(picture, (0, 0), 1.5)
        picture = cv2.addWeighted(picture, 1 + film.sharpening, soft, -film.sharpening, 0)
    return picture


def add_noise(picture: Picture, film: Sensor, rng: Generator) -> Picture:
    spread = round(film.noise * 1.7)
    speckle = rng.integers(-spread, spread + 1, picture.shape, np.int8)
    picture = cv2.add(picture, speckle, dtype=cv2.CV_8U)
    if film.jpeg_quality:
        saved = cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, film.jpeg_quality])[1]
        picture = np.asarray(cv2.imdecode(saved, cv2.IMREAD_COLOR))
    return picture
