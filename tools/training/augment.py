"""Changes that a camera could have made to a crop, so that no two uses of it are alike."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array, Picture

_GREY = np.array([[0.114, 0.587, 0.299]])
_LEVELS = np.linspace(0, 1, 256)


def recoloured(picture: Picture, rng: Generator) -> Picture:
    """With other colours, exposure and tone, and now and then in grey."""
    saturation = 0.0 if rng.random() < 0.06 else rng.uniform(0.35, 1.35)
    mix = _GREY + saturation * (np.eye(3) + rng.normal(0, 0.06, (3, 3)) - _GREY)
    offset = np.full((3, 1), rng.uniform(-20, 20))
    picture = cv2.transform(picture, np.hstack([mix * rng.uniform(0.6, 1.4), offset]))
    if rng.random() < 0.3:
        picture = cv2.LUT(picture, (_LEVELS ** np.exp(rng.normal(0, 0.3)) * 255).astype(np.uint8))
    return picture


def smeared(picture: Picture, rng: Generator) -> Picture:
    """As if it moved."""
    streak, (x, y) = np.zeros((11, 11), np.float32), rng.integers(-5, 6, 2).tolist()
    cv2.line(streak, (5 - x, 5 - y), (5 + x, 5 + y), (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def refocused(picture: Picture, rng: Generator) -> Picture:
    """Some come out softer, and some with the bright fringes of a phone's sharpening."""
    if rng.random() < 0.15:
        across, down = rng.uniform(0.4, 1.15, 2)
        picture = cv2.GaussianBlur(picture, (5, 5), across, sigmaY=down)
    if rng.random() < 0.2:
        amount = rng.uniform(0.3, 1.5)
        picture = cv2.addWeighted(picture, 1 + amount, cv2.blur(picture, (3, 3)), -amount, 0)
    return picture


def random_turn(rng: Generator) -> Array:
    """A rotation of the picture, mirrored half of the time."""
    angle, mirror = rng.uniform(0, 2 * np.pi), 1 if rng.random() < 0.5 else -1
    cos, sin = np.cos(angle), np.sin(angle)
    return np.array([[cos * mirror, -sin], [sin * mirror, cos]])
