"""For each network: how one example is cut from the scenes, and what a mistake costs."""

from typing import Protocol

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from tools.training.augment import random_turn, recoloured, refocused, smeared
from tools.training.dataset import SIDE, Dataset, split_edges
from tools.training.marks import Canvas
from tools.training.tiles import Tiles
from vision.arrays import Array, Picture
from vision.reader import heads, preprocessing
from vision.reader.cube import Pose, orientation_code
from vision.reader.preprocessing import levelled, shrink

IGNORE = -1.0


class Task(Protocol):
    def example(self, subject: int, rng: Generator) -> tuple[Array, Array]:
        """An input and its targets. `subject` chooses what is shown, and `rng` how."""

    def loss(self, output: Tensor, wanted: Tensor) -> Tensor:
        """One cost for each example."""


def binary_loss(logits: Tensor, wanted: Tensor) -> Tensor:
    cost = functional.binary_cross_entropy_with_logits(logits, wanted.clamp(0), reduction="none")
    return cost * (wanted != IGNORE)


def _value_loss(logits: Tensor, values: Tensor) -> Tensor:
    """A value of 0 is not known."""
    return functional.cross_entropy(logits, values.long() - 1, ignore_index=-1, reduction="none")


def _either(*, yes: bool, no: bool) -> float:
    return 1.0 if yes else 0.0 if no else IGNORE


def _is_covered(visible: float) -> float:
    """The target for a face of which this share shows."""
    return _either(yes=visible < 0.85, no=visible > 0.95)


class DetectorTask:
    """Targets are maps: the detector's own channels, and the weight of each cell's place and size."""

    _SIDE = 96

    def __init__(self, data: Dataset) -> None:
        self._data = data

    def _targets(self, scene: int, corner: Array, zoom: float) -> Array:
        cells = self._SIDE // preprocessing.CELL_PX
        wanted = np.zeros((heads.DETECTOR_CHANNELS + 1, cells, cells), np.float32)
        rows = self._data.rows_of(scene)
        if not rows.size:
            return wanted
        middles = (np.arange(cells) + 0.5) * preprocessing.CELL_PX
        places = (self._data.dice["centre"][rows] + 0.5 - corner) * zoom
        size, shown = self._data.sizes[rows, None, None] * zoom, self._data.shown[rows, None, None]
        dx, dy = np.broadcast_arrays(places[:, :1, None] - middles, places[:, 1:, None] - middles[:, None])
        away = np.hypot(dx, dy)
        core = (away < np.maximum(5.7, size * 0.22)) & (shown > 0.2) & (size < 50)
        wanted[heads.DIE][(away < np.maximum(7, size * 0.38)).any(0)] = IGNORE
        row, column = np.nonzero(core.any(0))
        die = np.where(core, away / (shown + 0.1), np.inf).argmin(0)[row, column]
        edge = size[die, 0, 0]
        wanted[heads.DIE, row, column] = 1
        wanted[heads.TO_X, row, column] = dx[die, row, column] / edge
        wanted[heads.TO_Y, row, column] = dy[die, row, column] / edge
        wanted[heads.LOG_SIZE, row, column] = np.log(edge / preprocessing.BEST_EDGE_PX)
        wanted[-1, row, column] = (2 / core.sum((1, 2))[die]) ** 0.5  # small dice matter as much as large
        return wanted

    def example(self, subject: int, rng: Generator) -> tuple[Array, Array]:
        number = subject % len(self._data)
        scene = self._data[number]
        # The rare close-up teaches that a large pip is not a small die.
        span = int(rng.uniform(30, 100) if rng.random() < 0.05 else min(SIDE, rng.uniform(100, 340))) // 4 * 4
        left, top = corner = rng.integers((SIDE - span) // 4 + 1, size=2) * 4
        picture = shrink(scene["picture"][top : top + span, left : left + span], self._SIDE, self._SIDE)
        wanted = self._targets(number, corner, self._SIDE / span)
        hands = scene["hands"][top // 4 : (top + span) // 4, left // 4 : (left + span) // 4]
        wanted[heads.HAND] = cv2.resize(hands, wanted.shape[1:], interpolation=cv2.INTER_AREA) / 255
        if rng.random() < 0.03:  # a tumbling die is still a die
            picture = smeared(picture, rng)
        if rng.random() < 0.5:
            picture, wanted = cv2.flip(picture, 1), wanted[:, :, ::-1].copy()
            wanted[heads.TO_X] *= -1
        if rng.random() < 0.3:
            picture, wanted = cv2.transpose(picture), wanted.transpose(0, 2, 1).copy()
            wanted[[heads.TO_X, heads.TO_Y]] = wanted[[heads.TO_Y, heads.TO_X]]
        cast = rng.normal(0, 0.12, (3, 1, 1)).astype(np.float32)  # in use, it sees more floor than this
        return preprocessing.evenly_lit(recoloured(picture, rng)) + cast, wanted

    def loss(self, output: Tensor, wanted: Tensor) -> Tensor:
        weight, placing = wanted[:, -1], slice(heads.TO_X, heads.LOG_SIZE + 1)
        found = binary_loss(output[:, heads.DIE], wanted[:, heads.DIE]) * torch.where(
            weight > 0, weight * 1.5, 1
        )
        placed = (output[:, placing] - wanted[:, placing]).abs().sum(1) * weight
        hands = binary_loss(output[:, heads.HAND], wanted[:, heads.HAND])
        return (found + 1.5 * placed + 0.25 * hands).sum((1, 2)) / 5


def _painted(picture: Picture, edge_px: float, rng: Generator, *, floor: bool) -> Picture:
    """Now and then with flecks of sun, or as a floor full of holes."""
    has_holes, has_flecks = floor and rng.random() < 0.12, rng.random() < 0.08
    if not (has_holes or has_flecks):
        return picture
    canvas = Canvas(picture, edge_px, rng)
    if has_holes:
        canvas.floor()
    if has_flecks:
        canvas.flecks()
    return canvas.picture


class CubeTask:
    """Targets are laid out as the network's outputs, with the top's value and the pose's weight."""

    _VALUE, _WEIGHT = heads.TOP_VALUE.start, heads.TOP_VALUE.start + 1
    _FLAG_COSTS = ((heads.IS_DIE, 3.0), (heads.LEANS, 0.6), (heads.STACKED, 2.0), (heads.TOP_COVERED, 0.6))
    _STACK_REPEATS = 2  # a stacked die is shown this many times as often as any other

    def __init__(self, data: Dataset) -> None:
        self._data = data
        rows = np.flatnonzero(data.is_usable & ~data.is_behind_another)
        self._rows = np.repeat(rows, np.where(data.dice["stacked"][rows], self._STACK_REPEATS, 1))

    def _crop(self, scene: int, centre: Array, to_picture: Array) -> Picture:
        matrix = np.eye(3)
        matrix[:2, :2], matrix[:2, 2] = to_picture, centre
        return preprocessing.warp(
            self._data[scene]["picture"], matrix, preprocessing.CUBE_CROP_PX, preprocessing.CUBE_EDGE_PX
        )

    def _without_a_pose(self, choice: Generator, rng: Generator) -> tuple[Picture, Array]:
        """Something that is no die, or else flat square tiles, which differ from dominoes only in that."""
        wanted = np.zeros(heads.CUBE_OUTPUTS, np.float32)
        wanted[[heads.LEANS, heads.STACKED, heads.TOP_COVERED]] = IGNORE
        scene, centre, size, is_bare = self._data.decoy(choice)
        picture = self._crop(scene, centre, random_turn(rng) * size * np.exp(rng.normal(0, 0.1)))
        if not (is_bare and choice.random() < 0.13):
            return _painted(picture, preprocessing.CUBE_EDGE_PX, choice, floor=is_bare), wanted
        tiles = Tiles(picture, choice)
        wanted[heads.IS_DIE] = choice.random() < 0.3
        (tiles.squares if wanted[heads.IS_DIE] else tiles.dominoes)()
        return tiles.filmed(), wanted

    def _die(self, row: int, rng: Generator) -> tuple[Picture, Array]:
        die, size = self._data.dice[row], self._data.sizes[row]
        slip = 0.04 if rng.random() < 0.6 else 0.1
        centre = die["centre"] + rng.normal(0, slip, 2).clip(-0.25, 0.25) * size
        to_picture = random_turn(rng) * size * np.exp(rng.normal(0, slip * 1.6))
        to_crop = to_picture.T / (to_picture[0] @ to_picture[0])
        log_scale, axes = split_edges(to_crop @ die["edges"], die["facing"])
        top = int(die["up"].argmax())
        lean = np.degrees(np.arccos(min(1, np.abs(die["up"]).max())))
        wanted = np.zeros(heads.CUBE_OUTPUTS, np.float32)
        wanted[heads.IS_DIE], wanted[heads.STACKED] = 1, die["stacked"]
        wanted[heads.LEANS] = _either(yes=lean > 20, no=lean < 13)
        wanted[heads.TOP_COVERED] = _is_covered(die["visible"][top])
        wanted[heads.OFFSET], wanted[heads.LOG_SCALE] = to_crop @ (die["centre"] - centre), log_scale
        wanted[heads.ORIENTATION], wanted[heads.UP] = orientation_code(axes), axes @ die["up"]
        wanted[self._VALUE] = die["values"][top] * (lean < 35 and die["visible"][top] > 0.5)
        wanted[self._WEIGHT] = min(1, self._data.shown[row] * 1.3)
        picture = self._crop(self._data.scene_of[row], centre, to_picture)
        return _painted(picture, preprocessing.CUBE_EDGE_PX, rng, floor=False), wanted

    def example(self, subject: int, rng: Generator) -> tuple[Array, Array]:
        if subject % 100 < 27:
            picture, wanted = self._without_a_pose(np.random.default_rng(subject), rng)
        else:
            picture, wanted = self._die(self._rows[subject // 100 % len(self._rows)], rng)
        if rng.random() < 0.01:
            picture, wanted[self._VALUE] = smeared(picture, rng), 0
        return levelled(recoloured(refocused(picture, rng), rng)), wanted

    def loss(self, output: Tensor, wanted: Tensor) -> Tensor:
        def distance(part: slice) -> Tensor:
            return ((output[:, part] - wanted[:, part]).square().sum(1) + 1e-4).sqrt()

        flags = sum(cost * binary_loss(output[:, flag], wanted[:, flag]) for flag, cost in self._FLAG_COSTS)
        pose = 3 * distance(heads.OFFSET) + 3 * distance(heads.LOG_SCALE) + 1.5 * distance(heads.ORIENTATION)
        # The likelihood of a von Mises-Fisher distribution, which is the sphere's bell curve.
        sureness = output[:, heads.UP].norm(dim=1) + 1e-3
        spread = sureness + torch.log(-torch.expm1(-2 * sureness) / (2 * sureness))
        up = spread - (output[:, heads.UP] * wanted[:, heads.UP]).sum(1) + 3
        value = _value_loss(output[:, heads.TOP_VALUE], wanted[:, self._VALUE])
        return flags + (pose + 0.12 * up) * wanted[:, self._WEIGHT] + 0.5 * value


class FaceTask:
    """Targets are the value, whether it is a face at all, and whether it is covered."""

    _REPRINTED = 0.12  # the share of plain faces that are painted over in a style that the scenes lack

    def __init__(self, data: Dataset) -> None:
        self._data, dice = data, data.dice
        is_shown = (dice["facing"] > 0.33) & data.is_usable[:, None]
        is_top = dice["up"] > 0.7
        self._tops, self._sides = np.argwhere(is_shown & is_top), np.argwhere(is_shown & ~is_top)

    def _crop(self, scene: int, to_picture: Array, rng: Generator) -> tuple[Picture, Array]:
        """The face in any of its eight symmetries, and the homography from that crop to the picture."""
        angle = rng.integers(4) * np.pi / 2 + rng.normal(0, 0.04 if rng.random() < 0.9 else 0.4)
        cos, sin, mirror = np.cos(angle), np.sin(angle), 1 if rng.random() < 0.5 else -1
        matrix = to_picture @ np.array([[cos * mirror, -sin, 0], [sin * mirror, cos, 0], [0, 0, 1]])
        return preprocessing.warp(
            self._data[scene]["picture"], matrix, preprocessing.FACE_CROP_PX, preprocessing.FACE_EDGE_PX
        ), matrix

    def _no_face(self, choice: Generator, rng: Generator) -> tuple[Picture, Array]:
        scene, centre, size, is_bare = self._data.decoy(choice, bare_only=True)
        pose = Pose(centre, np.eye(2) * size, cv2.Rodrigues(choice.normal(0, (0.25, 0.25, 2)))[0])
        picture, _ = self._crop(scene, pose.face_map(2), rng)
        return _painted(picture, preprocessing.FACE_EDGE_PX, choice, floor=is_bare), np.array(
            [0, 0, IGNORE], np.float32
        )

    def _face(self, row: int, face: int, rng: Generator) -> tuple[Picture, Array]:
        """Warped by a pose that is off by as much as the cube network's may be."""
        die, slip = self._data.dice[row], 0.018 if rng.random() < 0.7 else 0.045
        _, axes = split_edges(die["edges"], die["facing"])
        errors = rng.normal(0, slip, 11)
        scale = (np.eye(2) * (1 + errors[0]) + errors[1:5].reshape(2, 2) * 0.7) @ die["edges"] @ axes[:2].T
        centre = die["centre"] + errors[5:7] * self._data.sizes[row]
        pose = Pose(centre, scale, cv2.Rodrigues(errors[7:10] * 1.8)[0] @ axes)
        picture, matrix = self._crop(self._data.scene_of[row], pose.face_map(face), rng)
        value, visible, fate = die["values"][face], die["visible"][face], rng.random()
        is_worn, is_knotty = fate > 0.87 and value in (3, 5), 0.05 < fate < 0.27 and value != heads.LOGO
        if fate < 0.05 or (visible > 0.95 and (is_worn or is_knotty)):
            canvas = Canvas(picture, preprocessing.FACE_EDGE_PX, rng)
            x, y, depth = np.linalg.solve(matrix, (*die["face_centres"][face], 1))
            middle = np.clip((x / depth, y / depth), -0.3, 0.3)
            if is_worn:
                canvas.fade(middle)
            elif is_knotty:
                canvas.knots(middle, in_the_middle=value in (2, 4) and rng.random() < 0.7)
            else:
                visible -= canvas.cover(middle)
            picture = canvas.picture
        elif visible > 0.95 and rng.random() < self._REPRINTED:
            canvas = Canvas(picture, preprocessing.FACE_EDGE_PX, rng)
            value, picture = canvas.reprint(rng.normal(0, 0.04, 2)), canvas.picture
        wanted = [value * (visible > 0.3), 1 if visible > 0.5 else IGNORE, _is_covered(visible)]
        return _painted(picture, preprocessing.FACE_EDGE_PX, rng, floor=False), np.array(wanted, np.float32)

    def example(self, subject: int, rng: Generator) -> tuple[Array, Array]:
        if subject % 100 < 15:
            picture, wanted = self._no_face(np.random.default_rng(subject), rng)
        else:
            faces = self._sides if subject % 100 < 35 else self._tops
            row, face = faces[subject // 100 % len(faces)].tolist()
            picture, wanted = self._face(row, face, rng)
        return levelled(recoloured(refocused(picture, rng), rng)), wanted

    def loss(self, output: Tensor, wanted: Tensor) -> Tensor:
        value = _value_loss(output[:, heads.VALUE], wanted[:, 0]) * torch.where(wanted[:, 2] == 1, 0.3, 1)
        return value + 0.5 * binary_loss(output[:, [heads.IS_FACE, heads.COVERED]], wanted[:, 1:]).sum(1)
