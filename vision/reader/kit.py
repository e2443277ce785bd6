"""Learns the odd faces of a kit, and knows them again."""

import base64

import cv2

from vision.arrays import Picture
from vision.reader.inputs import TIGHT_PX, cut_out
from vision.reading import Die

_LOOK_PX = 32


def look_of(picture: Picture, die: Die) -> str:
    """A small grey picture of a top face, as `TaughtFace.look` holds it."""
    edge = (TIGHT_PX - _LOOK_PX) // 2
    face = cut_out(picture, die.x, die.y, die.size, tight=True)[edge:-edge, edge:-edge]
    return base64.b64encode(cv2.cvtColor(face, cv2.COLOR_BGR2GRAY).tobytes()).decode()
