"""Draws a reading on its picture."""

import cv2
import numpy as np

from vision.area import Area
from vision.arrays import Picture
from vision.reading import Reading

_SURE, _UNSURE, _BESIDE = (80, 220, 60), (0, 150, 255), (230, 230, 230)


def draw_reading(picture: Picture, reading: Reading, area: Area | None = None) -> Picture:
    drawn = picture.copy()
    line = max(1, max(picture.shape) // 500)

    def write(text: str, x: float, y: float, scale: float, colour: tuple[int, int, int]) -> None:
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, line)
        left, base = int(x), max(int(y), height + 4)
        cv2.rectangle(drawn, (left - 2, base - height - 4), (left + width + 2, base + 4), (0, 0, 0), -1)
        cv2.putText(drawn, text, (left, base), cv2.FONT_HERSHEY_SIMPLEX, scale, colour, line, cv2.LINE_AA)

    if area:
        cv2.polylines(drawn, [area.polygon.astype(np.int32)], True, _BESIDE, line, cv2.LINE_AA)
    for die in reading.dice + reading.beside:
        colour = _UNSURE if die.doubt else _BESIDE if die in reading.beside else _SURE
        cv2.circle(drawn, (round(die.x), round(die.y)), round(die.size * 0.7), colour, line, cv2.LINE_AA)
        label = f"{die.value}? {die.doubt}" if die.doubt else str(die.value)
        write(label, die.x - die.size * 0.7, die.y - die.size * 0.6, max(0.4, die.size / 110), colour)
    if reading.problem:
        write(reading.problem, 8, 0, line * 0.45, _UNSURE)
    return drawn
