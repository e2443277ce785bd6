"""For each network: how one example is cut from the album, and what a mistake costs."""

from typing import Protocol

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from tools.training.marks import Canvas
from tools.training.pictures import OVERVIEW, SIDE, Album
from tools.training.tiles import Tiles
from vision.arrays import Array, Picture
from vision.reader import outputs as names
from vision.reader.dominoes import bar_view
from vision.reader.preprocessing import (
    CUT_OUT_PX,
    FACE_PX,
    FINDER_CELL_PX,
    OVERVIEW_SIZE,
    TIGHT_FACE_PX,
    TIGHT_PX,
    WIDER,
    cut_out,
    levelled,
    shrink,
)

IGNORE = -1.0
_MAP_PX = 32


class Lesson(Protocol):
    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        """An input and its targets. `subject` seeds what is shown, and `rng` how."""

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        """One cost for each example."""


def _recolour(picture: Picture, rng: Generator) -> Array:
    saturation = 0.0 if rng.random() < 0.06 else rng.uniform(0.6, 1.35)
    grey = np.array([[0.114, 0.587, 0.299]])
    mix = grey + saturation * (np.eye(3) + rng.normal(0, 0.06, (3, 3)) - grey)
    mix = np.hstack([mix * rng.uniform(0.6, 1.25), np.full((3, 1), rng.uniform(-12, 20))])
    return levelled(cv2.transform(picture, mix))


def _smeared(picture: Picture, rng: Generator) -> Picture:
    streak, (x, y) = np.zeros((15, 15), np.float32), rng.integers(-7, 8, 2).tolist()
    cv2.line(streak, (7 - x, 7 - y), (7 + x, 7 + y), (1,))
    return cv2.filter2D(picture, -1, streak / streak.sum())


def _by_a_poor_camera(picture: Picture, rng: Generator, *, is_odd: bool) -> tuple[Picture, Array]:
    """Narrowed and soft, so that the rows of a six run together and still are no logo. Also the narrowing."""
    squeeze = np.sqrt(rng.uniform(0.62, 1)) ** np.array([1, -1])
    warp = np.column_stack([np.diag(squeeze), (1 - squeeze) * (CUT_OUT_PX - 1) / 2])
    narrow = cv2.warpAffine(picture, warp, (CUT_OUT_PX, CUT_OUT_PX), borderMode=cv2.BORDER_REPLICATE)
    across, down = rng.uniform(0.4, 0.9 if is_odd else 1.7, 2)
    soft, sharpening = cv2.GaussianBlur(narrow, (0, 0), across, sigmaY=down), rng.uniform(0, 1.5)
    return cv2.addWeighted(soft, 1 + sharpening, cv2.GaussianBlur(soft, (0, 0), 2), -sharpening, 0), squeeze


def _binary(logits: Tensor, wanted: Tensor) -> Tensor:
    cost = functional.binary_cross_entropy_with_logits(logits, wanted.clamp(0), reduction="none")
    return cost * (wanted != IGNORE)


def _turning(angle: float) -> Array:
    """From the scene's axes to those of a cut-out that is turned by `angle`."""
    return np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


def _bumps(pips: Array, cells: int, span: float, width: float) -> Array:
    grid = ((np.arange(cells) + 0.5) / cells - 0.5) * span
    bumps = np.exp(-((grid - pips[:, :, None]) ** 2) / (2 * width**2))
    return (bumps[:, 1, :, None] * bumps[:, 0, None, :]).max(0).astype(np.float32)


def _misplaced(pip_map: Tensor, wanted: Tensor) -> Tensor:
    unavoidable = torch.special.entr(wanted) + torch.special.entr(1 - wanted)
    return (_binary(pip_map, wanted) - unavoidable).sum((1, 2))


def _either(*, yes: bool, no: bool) -> float:
    return 1.0 if yes else 0.0 if no else IGNORE


def is_clear(dice: Array, at: Array) -> bool:
    """Whether no top face is near. A die that leans steeply has two that may pass for it."""
    reach = dice["size"] * np.where(dice["lean"] > 32, 1.0, 0.48)
    return bool((np.hypot(*(dice["centre"] - at).T) >= reach).all())


class FinderLesson:
    def __init__(self, snapshots: Album, side: int = 144) -> None:
        """The smaller the `side` of an example, in pixels, the smaller the faces that are learned."""
        self.side = side
        self.scenes = snapshots.open()[0]

    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        scene = self.scenes[subject % len(self.scenes)]
        # The rare extreme close-up teaches that a large pip is not a small die.
        span = int(rng.uniform(40, 110) if rng.random() < 0.05 else rng.uniform(33, SIDE // 4 + 1) * 4)
        span -= span % 4
        left, top = rng.integers((SIDE - span) // 4 + 1, size=2) * 4
        picture = shrink(scene["picture"][top : top + span, left : left + span], self.side, self.side)
        count, zoom = self.side // FINDER_CELL_PX, self.side / span
        masks = scene["masks"][top // 4 : (top + span) // 4, left // 4 : (left + span) // 4]
        wanted = np.zeros((7, count, count), np.float32)
        wanted[4:6] = cv2.resize(masks, (count, count), interpolation=cv2.INTER_AREA).transpose(2, 0, 1) / 255
        middles = (np.arange(count) + 0.5) * FINDER_CELL_PX
        for die in scene["dice"][scene["dice"]["value"] > 0]:
            x, y = (die["centre"] + 0.5 - (left, top)) * zoom
            size = die["size"] * zoom
            dx, dy = np.broadcast_arrays(x - middles, (y - middles)[:, None])
            away = np.hypot(dx, dy)
            core = away < max(5.7, size * 0.22)
            doubtful = max(7.0, size * (0.8 if die["lean"] > 32 else 0.36))
            wanted[0][(away < doubtful) & (wanted[0] == 0)] = IGNORE
            if die["visible"] > 0.2 and size < 72 and core.any():
                wanted[0][core] = 1
                wanted[1:4, core] = dx[core] / size, dy[core] / size, dx[core] * 0 + np.log(size / FACE_PX)
                wanted[6][core] = (2 / core.sum()) ** 0.5  # small dice matter as much as large
        if rng.random() < 0.03:  # a tumbling die has no face to read, and is still a die
            picture, wanted[0], wanted[6] = _smeared(picture, rng), IGNORE, 0
        if rng.random() < 0.5:
            picture, wanted = cv2.flip(picture, 1), wanted[:, :, ::-1].copy()
            wanted[1] *= -1
        if rng.random() < 0.5:
            picture, wanted = cv2.transpose(picture), wanted[[0, 2, 1, 3, 4, 5, 6]].transpose(0, 2, 1)
        # In use, a picture is levelled as a whole, and may be mostly bare floor.
        planes = _recolour(picture, rng) * np.float32(np.exp(rng.normal(0.1, 0.3)))
        return planes + rng.normal(0, 0.25, (3, 1, 1)).astype(np.float32), wanted

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        cells, wanted = outputs[0], targets[0]
        weight = wanted[:, 6]
        found = _binary(cells[:, names.TOP_FACE] + names.RARE, wanted[:, 0]) * torch.where(
            weight > 0, weight * 1.5, 1
        )
        placed = (cells[:, names.TO_X : names.ANY_DIE] - wanted[:, 1:4]).abs().sum(1) * weight
        masks = _binary(cells[:, names.ANY_DIE :] + names.RARE, wanted[:, 4:6]).sum(1)
        return (found + 1.5 * placed + 0.25 * masks).sum((1, 2)) / 5


class FaceLesson:
    def __init__(self, snapshots: Album, *, marked: bool = False, finishing: bool = False) -> None:
        self.marked, self.finishing = marked, finishing
        self.scenes = snapshots.open()[0]
        self.dice = self.scenes["dice"].copy()
        self.shown = np.argwhere((self.dice["value"] > 0) & (self.dice["visible"] > 0.25))
        self.lookalikes = np.load(snapshots.fair_lookalikes if finishing else snapshots.lookalikes)

    def _decoy(self, scene: int, die: Array, rng: Generator) -> tuple[Array, float] | None:
        """A place and size at which there is no top face: floor, a side, a gap or one pip."""
        kind, size = rng.random(), die["size"] * np.exp(rng.normal(0, 0.25))
        if kind < 0.08:
            return die["pips"][rng.integers(6)], die["size"] * rng.uniform(0.2, 0.42)
        if kind < 0.13:
            return die["centre"] + rng.normal(0, 0.4, 2) * size, die["size"] * rng.uniform(2.1, 3.2)
        bearing = rng.uniform(0, 7)
        near = die["centre"] + np.array([np.cos(bearing), np.sin(bearing)]) * die["size"] * rng.uniform(
            0.5, 0.95
        )
        at = near if kind < 0.5 else rng.uniform(0, SIDE, 2)
        return (at, size) if is_clear(self.dice[scene], at) else None

    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        choice = np.random.default_rng(subject)
        scene, row = self.shown[choice.integers(len(self.shown))]
        die = self.dice[scene, row]
        kind = choice.random()
        decoy = self._decoy(scene, die, choice) if kind < 0.12 else None
        if kind > 0.76 and len(self.lookalikes):
            where, x, y, width = self.lookalikes[choice.integers(len(self.lookalikes))]
            scene, decoy = (
                int(where),
                ((x, y) + rng.normal(0, 0.04, 2) * width, width * np.exp(rng.normal(0, 0.1))),
            )
        slip = rng.choice([0.04, 0.1])
        at, size = decoy or (
            die["centre"] + rng.normal(0, slip, 2).clip(-0.22, 0.22) * die["size"],
            die["size"] * np.exp(rng.normal(0, slip * 1.6)),
        )
        # From a steep angle, the top face is the one that is uppermost in the picture.
        upright = np.hypot(*die["slant"]) > 0.62 and die["lean"] < 10
        angle = rng.normal(0, 0.3) if upright else rng.uniform(0, 2 * np.pi)
        picture = cut_out(self.scenes["picture"][scene], at[0], at[1], size, angle)
        turned = _turning(angle)
        hidden = 0.0
        if self.marked:
            canvas = Canvas(picture, FACE_PX, choice)
            if choice.random() < (0.35 if decoy else 0.1):
                things = cv2.merge([self.scenes["masks"][scene].max(2)] * 3)
                bare = cut_out(things, (at[0] - 1.5) / 4, (at[1] - 1.5) / 4, size / 4, angle)[:, :, 0]
                canvas.floor(np.clip(1.2 - bare / np.float32(100), 0, 1))
            middle = turned @ (die["centre"] - at) / size
            if not decoy and not die["odd"] and die["visible"] > 0.95 and choice.random() < 0.3:
                canvas.knots(middle, (die["pips"][: die["value"]] - at) @ turned.T / size)
            if choice.random() < 0.08:
                hidden = canvas.cover(middle if not decoy else np.zeros(2))
            if choice.random() < 0.15:
                canvas.flecks()
            picture = canvas.picture
        if rng.random() < 0.5:
            picture, turned = cv2.flip(picture, 1), turned * [[-1], [1]]
        if rng.random() < 0.12:
            coarse = int(rng.integers(34, 56))
            picture = cv2.resize(shrink(picture, coarse, coarse), (CUT_OUT_PX, CUT_OUT_PX))
        squeeze = np.ones(2)
        if self.finishing and rng.random() < 0.25:
            picture, squeeze = _by_a_poor_camera(picture, rng, is_odd=bool(die["odd"]))
        if decoy:
            return _recolour(picture, rng), np.zeros(9, np.float32), np.zeros((_MAP_PX, _MAP_PX), np.float32)
        pips = _bumps((die["pips"][: die["value"]] - at) @ turned.T / size, _MAP_PX, 2, 0.055)
        wanted = [
            names.ODD if die["odd"] else die["value"],
            _either(yes=die["lean"] > 16, no=die["lean"] < 9),
            _either(yes=die["visible"] - hidden < 0.88, no=die["visible"] - hidden > 0.97),
            die["stacked"],
            *turned @ die["slant"],
            *turned @ (die["centre"] - at) / size * squeeze,
            np.log(die["size"] / size),
        ]
        return _recolour(picture, rng), np.array(wanted, np.float32), pips

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        (verdict, *pips), (wanted, wanted_pips) = outputs, targets
        is_die, covered = wanted[:, 0] > 0, wanted[:, 2] == 1
        value = functional.cross_entropy(verdict[:, names.CLASSES], wanted[:, 0].long(), reduction="none")
        lies = _binary(verdict[:, names.TROUBLES], wanted[:, 1:4]).sum(1)
        errors = (verdict[:, names.SLANT.start :] - wanted[:, 4:]).abs()
        placed = 2.5 * errors[:, :2].sum(1) + 1.5 * errors[:, 2:].sum(1)
        located = _misplaced(functional.pixel_shuffle(pips[0], 4)[:, 0], wanted_pips) / 14 if pips else 0
        return (value + located) * torch.where(covered, 0.4, 1) + is_die * (0.8 * lies + placed)


class StackLesson:
    def __init__(self, snapshots: Album) -> None:
        self.scenes = snapshots.open()[0]
        self.dice = dice = self.scenes["dice"].copy()
        plain = (dice["value"] > 0) & (dice["visible"] > 0.9) & (dice["lean"] < 17)
        self.flat, self.stacked = np.argwhere(plain & ~dice["stacked"]), np.argwhere(plain & dice["stacked"])

    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        choice = np.random.default_rng(subject)
        scene, row = choice.choice(self.stacked if choice.random() < 0.35 else self.flat)
        die, angle = self.dice[scene, row], rng.uniform(0, 2 * np.pi)
        at = die["centre"] + rng.normal(0, 0.03, 2) * die["size"]
        size = die["size"] * np.exp(rng.normal(0, 0.05)) * WIDER
        picture, turned = cut_out(self.scenes["picture"][scene], at[0], at[1], size, angle), _turning(angle)
        if rng.random() < 0.5:
            picture, turned = cv2.flip(picture, 1), turned * [[-1], [1]]
        others = np.delete(self.dice[scene], row)
        places = np.where(others["value"][:, None] > 0, (others["centre"] - at) @ turned.T / size, 9)
        return _recolour(picture, rng), np.array(die["stacked"], np.float32), _bumps(places, 8, 2, 0.2)

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        return _binary(outputs[0][:, 0], targets[0]) + 0.2 * _misplaced(outputs[1][:, 0], targets[1])


class DominoLesson:
    def __init__(self, snapshots: Album) -> None:
        self.scenes = snapshots.open()[0]
        self.dice = dice = self.scenes["dice"].copy()
        self.shown = np.argwhere((dice["value"] > 0) & (dice["visible"] > 0.6))

    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        choice = np.random.default_rng(subject)
        scene, row = self.shown[choice.integers(len(self.shown))]
        die, kind = self.dice[scene, row], choice.choice(["die", "squares", "dominoes"], p=[0.42, 0.23, 0.35])
        size = die["size"] * np.exp(rng.normal(0, 0.07))
        x, y = die["centre"] + rng.normal(0, 0.03, 2) * size if kind == "die" else rng.uniform(0, SIDE, 2)
        picture = cut_out(self.scenes["picture"][scene], x, y, size, rng.uniform(0, 2 * np.pi))
        if kind != "die":
            tiles = Tiles(picture, choice)
            (tiles.dominoes if kind == "dominoes" else tiles.squares)()
            picture = tiles.filmed()
        if rng.random() < 0.25:
            coarse = int(rng.integers(38, 60))
            picture = cv2.resize(shrink(picture, coarse, coarse), (CUT_OUT_PX, CUT_OUT_PX))
        return _recolour(bar_view(picture), rng), np.array(kind == "dominoes", np.float32)

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        return _binary(outputs[0][:, 0], targets[0])


class PipsLesson:
    def __init__(self, snapshots: Album) -> None:
        self.scenes = snapshots.open()[0]
        self.dice = dice = self.scenes["dice"].copy()
        self.shown = np.argwhere((dice["value"] > 0) & (dice["visible"] > 0.95) & (dice["lean"] < 25))

    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        choice = np.random.default_rng(subject)
        scene, row = self.shown[choice.integers(len(self.shown))]
        die, angle = self.dice[scene, row], rng.uniform(0, 2 * np.pi)
        at = die["centre"] + rng.normal(0, 0.035, 2) * die["size"]
        size = die["size"] * np.exp(rng.normal(0, 0.07))
        picture = cut_out(self.scenes["picture"][scene], at[0], at[1], size, angle, tight=True)
        turned = _turning(angle)
        pips = (die["pips"][: die["value"]] - at) @ turned.T / size
        canvas = Canvas(picture, TIGHT_FACE_PX, choice)
        if choice.random() < 0.5 and not die["odd"]:
            canvas.knots(turned @ (die["centre"] - at) / size, pips)
        if choice.random() < 0.2:
            canvas.flecks()
        wanted = _bumps(pips, TIGHT_PX // 2, TIGHT_PX / TIGHT_FACE_PX, 0.05)
        return _recolour(canvas.picture, rng), wanted * (not die["odd"])

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        return _misplaced(functional.pixel_shuffle(outputs[0], 2)[:, 0], targets[0]) / 5


class BasketLesson:
    def __init__(self, snapshots: Album) -> None:
        self.scenes = snapshots.open()[1]

    def example(self, subject: int, rng: Generator) -> tuple[Array, ...]:
        scene = self.scenes[subject % len(self.scenes)]
        width, height = (np.array(OVERVIEW) * rng.uniform((0.8, 0.8), 1)).astype(int)
        left, top = rng.integers(OVERVIEW[0] - width + 1), rng.integers(OVERVIEW[1] - height + 1)
        window, flip = np.s_[top : top + height, left : left + width], int(rng.integers(-1, 3))
        picture = shrink(scene["picture"][window], *OVERVIEW_SIZE)
        quarter = (OVERVIEW_SIZE[0] // 4, OVERVIEW_SIZE[1] // 4)
        mask = cv2.resize(scene["mask"][window], quarter, interpolation=cv2.INTER_AREA)
        if flip < 2:
            picture, mask = cv2.flip(picture, flip), cv2.flip(mask, flip)
        return _recolour(picture, rng), mask / np.float32(255)

    def loss(self, outputs: tuple[Tensor, ...], *targets: Tensor) -> Tensor:
        return _binary(functional.pixel_shuffle(outputs[0], 2)[:, 0], targets[0]).mean((1, 2)) * 10
