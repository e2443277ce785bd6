"""Random rigs and kits with logos, for choosing the calibration's thresholds and for testing it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from enum import Enum, auto

import cv2
import numpy as np
from numpy.random import Generator

from calibration.file import Calibration
from calibration.setup import calibrate, mark
from tools.generator.throws import random_basket
from vision.arrays import Array, Picture
from vision.simulation import props
from vision.simulation.basket import Basket
from vision.simulation.camera import View
from vision.simulation.collisions import collides, is_inside
from vision.simulation.dice import Cube, lying, random_look, resting
from vision.simulation.light import random_light
from vision.simulation.scene import Scene, Truth, render, truths
from vision.simulation.sensor import Sensor, add_noise
from vision.simulation.surfaces import hsv, random_surface

WIDTH, HEIGHT = 800, 600
_LIGHTS = ("sun", "overcast", "dappled", "overcast", "string_lights")
_LOGO_PX = 128  # the side of the face that it is drawn on
_FACE = np.array([(-0.5, -0.5), (0.5, -0.5), (0.5, 0.5), (-0.5, 0.5)])
_LETTERS = list("ABCDEFGHJKLMNPRSTUVWXYZ")


class Layout(Enum):
    LAWN = auto()
    BASKET = auto()
    TRAY = auto()
    TRIPOD = auto()  # a basket, seen from one side


def _ring(rng: Generator, radii: Array) -> list[Array]:
    around = np.linspace(0, 2 * np.pi, len(radii), endpoint=False) + rng.uniform(0, 7)
    return [np.rint(_LOGO_PX * (0.5 + radii * np.stack([np.cos(around), np.sin(around)])).T).astype(np.int32)]


def _write(canvas: Array, rng: Generator, letters: int, width: float) -> None:
    text, font = "".join(rng.choice(_LETTERS, letters)), int(rng.choice([0, 2, 4, 7]))
    natural = cv2.getTextSize(text, font, 1, 1)[0]
    zoom, stroke = width * _LOGO_PX / max(natural), int(rng.integers(4, 7) + 5 / letters)
    corner = (int((_LOGO_PX - natural[0] * zoom) / 2), int((_LOGO_PX + natural[1] * zoom) / 2))
    cv2.putText(canvas, text, corner, font, zoom, (255,), stroke)


def draw_logo(rng: Generator, style: int) -> Array:
    """How much ink lies on each part of a face, from 0 to 255. There are eight styles."""
    canvas, reach = np.zeros((_LOGO_PX, _LOGO_PX), np.uint8), rng.uniform(0.28, 0.39)
    around = np.linspace(0, 2 * np.pi, 60, endpoint=False)
    match style % 8:
        case 0:  # a letter in a frame
            frame = _ring(rng, np.full(rng.choice([4, 6, 40]), 0.39))
            cv2.polylines(canvas, frame, True, (255,), int(rng.integers(3, 8)))
            _write(canvas, rng, 1, 0.36)
        case 1:  # a star
            points = np.tile([reach, reach * rng.uniform(0.35, 0.55)], rng.integers(4, 8))
            cv2.fillPoly(canvas, _ring(rng, points), (255,))
        case 2:
            _write(canvas, rng, int(rng.integers(3, 6)), 0.78)
        case 3:  # a print: one pad, and toes round one side of it
            cv2.ellipse(canvas, (64, 78), (int(rng.integers(16, 25)), 17), 0, 0, 360, (255,), -1)
            for toe in np.linspace(-1, 1, rng.integers(3, 6)):
                cv2.circle(canvas, (int(64 + 36 * np.sin(toe)), int(74 - 38 * np.cos(toe))), 8, (255,), -1)
        case 4:
            _write(canvas, rng, int(rng.integers(1, 3)), reach * 1.7)
        case 5:  # a flower or a clover leaf
            petals = np.abs(np.cos(around * rng.integers(3, 7) / 2)) ** 0.6
            cv2.fillPoly(canvas, _ring(rng, reach * (0.2 + 0.8 * petals)), (255,))
        case 6:  # an animal's outline
            bumps = sum(np.sin(around * n + rng.uniform(0, 7)) * rng.uniform(0.1, 0.22) for n in (2, 3, 5))
            cv2.fillPoly(canvas, _ring(rng, reach * (0.72 + np.asarray(bumps)).clip(0.15, 1.1)), (255,))
        case _:  # a drawing in lines
            cv2.polylines(canvas, [rng.integers(22, 106, (6, 2), np.int32)], False, (255,), 7)
    return cv2.GaussianBlur(canvas, (0, 0), 1.2)


def _flowers(rng: Generator, view: View) -> list[props.Prop]:
    reach = np.array([view.width, view.height]) / view.die_px / 2
    around = np.linspace(0, 2 * np.pi, 10, endpoint=False)
    disc, flowers = np.stack([np.cos(around), np.sin(around)], 1), []
    for middle in rng.uniform(-reach, reach, (14, 2)):
        petals = hsv(rng.uniform(40, 60), rng.choice([0.03, 0.03, 0.8]), 0.95)
        for x, y in middle + rng.normal(0, rng.uniform(0.25, 0.8), (rng.integers(2, 12), 2)):
            radius = rng.uniform(0.07, 0.15)
            parts = ((disc * radius, petals), (disc * radius * 0.3, hsv(48, 0.8, 0.9)))
            flowers.append(props.Prop(parts, (x, y), 0, 0.1, is_thin=True))
    return flowers


def _basket(rng: Generator, layout: Layout) -> Basket:
    basket = random_basket(rng)
    if layout is Layout.TRAY:
        basket = replace(basket, squareness=rng.uniform(12, 24), narrowness=rng.uniform(0.65, 0.95))
        return replace(
            basket, height=rng.uniform(0.6, 2), taper=0.97, handles=False, angle=rng.normal(0, 0.1)
        )
    depth = rng.uniform(0.3, 1.2) if layout is Layout.TRIPOD else rng.uniform(0.2, 0.7)
    return replace(basket, height=basket.radius * depth, squareness=2, taper=rng.uniform(0.66, 0.92))


@dataclass(frozen=True)
class Throw:
    picture: Picture
    dice: list[Truth]


class Rig:
    """One camera, place and kit. Each picture has its own light, and is shifted by a few pixels."""

    def __init__(self, seed: int, layout: Layout, logo_style: int | None = None) -> None:
        self._rng = rng = np.random.default_rng([seed, 2025])
        self.basket = basket = None if layout is Layout.LAWN else _basket(rng, layout)
        tilt = np.radians(rng.uniform(12, 38) if layout is Layout.TRIPOD else abs(rng.normal(0, 5)))
        die_px, distance, middle = rng.uniform(26, 44), 25.0, (WIDTH / 2, HEIGHT / 2)
        if basket:
            distance = basket.radius * rng.uniform(3, 5)
            die_px = HEIGHT * rng.uniform(0.32, 0.42) / basket.radius * (1 - basket.height / distance)
            middle = (WIDTH / 2, HEIGHT / 2 - 0.7 * basket.height * np.sin(tilt) * die_px)
        self.view = View(WIDTH, HEIGHT, die_px, distance, middle, tilt, rng.normal(0, 0.1))
        self._ground = random_surface(rng, rng.choice(["grass", "planks"]) if basket else "grass")
        self._litter = [] if basket else _flowers(rng, self.view)
        self._look, self._logo = random_look(rng, wooden=True), None
        if logo_style is not None:
            self._look, self._logo = replace(self._look, one_growth=1e-3), draw_logo(rng, logo_style)
        self.empty = self.throw([], shift_px=0).picture

    def calibration(self) -> Calibration | None:
        if self.basket:
            return calibrate(self.empty)
        return mark(self.empty, [(20, 20), (780, 20), (780, 580), (20, 580)], self.view.die_px)

    def _land(self, value: int, others: list[Cube]) -> Cube | None:
        rng, basket = self._rng, self.basket
        reach = basket.radius if basket else 0.38 * HEIGHT / self.view.die_px
        for _ in range(300):
            rotation = lying(
                value, rng.uniform(0, 7), 0 if basket else rng.uniform(0, 0.15), rng.uniform(0, 7)
            )
            x, y = rng.uniform(-reach, reach, 2)
            cube = resting(self._look, int(rng.integers(1 << 30)), (x, y), rotation)
            if (basket is None or is_inside(cube, basket)) and not collides(cube, others):
                return cube
        return None  # the basket is full

    def _print_logo(self, picture: Picture, cube: Cube, is_seen: Array) -> None:
        assert self._logo is not None
        face = self.view.project(cube.on_top(_FACE))
        corners = (_FACE + 0.5) * _LOGO_PX
        if cv2.contourArea(face.astype(np.float32), True) < 0:  # print is never mirrored
            corners = corners[::-1]
        warp = cv2.getPerspectiveTransform(corners.astype(np.float32), face.astype(np.float32))
        soft = cv2.GaussianBlur(self._logo, (0, 0), 0.6 * _LOGO_PX / self.view.die_px)
        ink = (cv2.warpPerspective(soft, warp, (WIDTH, HEIGHT)) * is_seen / 255)[..., None]
        contrast = (np.array(self._look.pip) / self._look.body) ** (1 / 2.2)
        picture[:] = (picture * (1 + ink * (contrast - 1))).clip(0, 255)

    def throw(self, values: Sequence[int], *, shift_px: int = 3, with_hand: bool = False) -> Throw:
        rng, cubes, litter = self._rng, list[Cube](), list(self._litter)
        for value in values:
            cubes += filter(None, [self._land(value, cubes)])
        if with_hand:
            height = 0.2 + (self.basket.height if self.basket else 1)
            x, y = rng.uniform(-1.5, 1.5, 2)
            litter = [props.hand(int(rng.integers(1 << 30)), (x, y), rng.uniform(0, 7), height), *litter]
        film = Sensor(rng.uniform(0.12, 0.28), blur_px=rng.uniform(0.5, 0.9), noise=rng.uniform(1, 4))
        light = random_light(rng, rng.choice(_LIGHTS))
        scene = Scene(self.view, self._ground, self.basket, light, film, tuple(cubes), tuple(litter))
        picture, owners = render(scene)
        for owner, cube in enumerate(cubes, 1):
            if cube.value == 1 and self._logo is not None:
                self._print_logo(picture, cube, owners == owner)
        shift = rng.uniform(-shift_px, shift_px, 2)
        move = np.column_stack([np.eye(2), shift])
        picture = cv2.warpAffine(picture, move, (WIDTH, HEIGHT), borderMode=cv2.BORDER_REFLECT)
        dice = [replace(die, centre=die.centre + shift) for die in truths(scene, owners)]
        return Throw(add_noise(picture, film, rng), dice)
