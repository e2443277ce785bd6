"""The training pictures and their exact labels, kept in a scratch folder in shards."""

from collections.abc import Callable, Iterator, Sequence
from math import atanh, hypot, log, sqrt
from pathlib import Path

import cv2
import numpy as np
from numpy.random import Generator

from vision.arrays import Array
from vision.reader.heads import LOGO
from vision.simulation.camera import View
from vision.simulation.dice import FACE_VALUES, Cube
from vision.simulation.scene import FIRST_PROP, Scene, render
from vision.simulation.sensor import add_noise

SIDE = 288
MAX_DICE = 10
DIE = np.dtype(
    [
        ("centre", "f4", 2),  # of the cube, in pixels
        ("edges", "f4", (2, 3)),  # columns: its three axes in the picture, each signed to face the camera
        ("facing", "f4", 3),  # the cosine of each axis with the line of sight
        ("values", "i1", 3),  # of the faces on those axes; 0 marks an unused row
        ("visible", "f4", 3),  # the share of each, where pips can be, that nothing hides
        ("face_centres", "f4", (3, 2)),
        ("up", "f4", 3),  # the vertical, along the three axes
        ("stacked", "?"),
    ]
)
SAMPLE = np.dtype(
    [("picture", "u1", (SIDE, SIDE, 3)), ("hands", "u1", (SIDE // 4, SIDE // 4)), ("dice", DIE, MAX_DICE)]
)
Scenes = Callable[[Generator, int], Iterator[Scene]]
_CLOSE_UP_PX = 75  # a larger die is there only for its pips, which must not be taken for dice
_PIP_ZONE = np.stack(np.meshgrid(*[np.linspace(-0.33, 0.33, 7)] * 2), -1).reshape(-1, 2)
_ON_FACES = np.stack([np.insert(_PIP_ZONE, axis, 0.5, 1) for axis in range(3)])


def _label(view: View, cube: Cube, is_own: Array) -> tuple[object, ...]:
    sight = view.position - cube.centre
    facing = sight @ cube.rotation / np.linalg.norm(sight)
    axes = cube.rotation * np.where(facing < 0, -1, 1)
    values = FACE_VALUES[np.arange(3), (facing < 0).astype(int)]
    if cube.look.logo is not None:
        values = np.where(values == cube.look.logo_value, LOGO, values)
    places = view.project(cube.centre + _ON_FACES @ axes.T * cube.size)
    x, y = np.rint(places).astype(int).transpose(2, 0, 1)
    framed = (x >= 0) & (x < view.width) & (y >= 0) & (y < view.height)
    visible = (is_own[y * framed, x * framed] & framed).mean(1)
    centre = view.project(cube.centre)
    edges = (view.project(cube.centre + axes.T * 0.01) - centre).T * 100 * cube.size
    is_stacked = cube.corners[:, 2].min() > 0.5
    return centre, edges, np.abs(facing), values, visible, places.mean(1), axes[2], is_stacked


def label_dice(scene: Scene, owners: Array) -> Array:
    """One `DIE` for each of the scene's dice."""
    return np.array([_label(scene.view, c, owners == n) for n, c in enumerate(scene.cubes, 1)], DIE)


def draw_shard(path: Path, scenes: Scenes, seed: list[int], count: int) -> None:
    """Each shard has its own seed, and appears only when it is whole."""
    cv2.setNumThreads(1)
    rng, samples = np.random.default_rng(seed), np.zeros(count, SAMPLE)
    for sample, scene in zip(samples, scenes(rng, SIDE), strict=False):
        picture, owners = render(scene)
        sample["picture"] = add_noise(picture, scene.film, rng)
        hands = [n for n, prop in enumerate(scene.props, FIRST_PROP) if prop.is_hand]
        sample["hands"] = np.isin(owners[2::4, 2::4], hands) * 255
        sample["dice"][: len(scene.cubes)] = label_dice(scene, owners)
    np.save(path.with_suffix(".part.npy"), samples)
    path.with_suffix(".part.npy").replace(path)


def split_edges(edges: Array, facing: Array) -> tuple[tuple[float, float, float], Array]:
    """A cube's edges in a picture, as the logarithm of a symmetric scale and the axes that it scales."""
    (a, b), (_, d) = (edges @ edges.T).tolist()
    root = sqrt(a * d - b * b)
    inverse = np.array([[d + root, -b], [-b, a + root]]) / (root * sqrt(a + d + 2 * root))
    along, across = a - d, 2 * b
    uneven = hypot(along, across) + 1e-9
    stretch = atanh(uneven / (a + d)) / 2 / uneven
    axes = np.empty((3, 3))
    axes[:2], axes[2] = inverse @ edges, facing
    return (log(root) / 2, along * stretch, across * stretch), axes


class Dataset:
    """Some shards as one list of scenes, with one table of all their dice."""

    def __init__(self, shards: Sequence[Path]) -> None:
        self._shards = [np.asarray(np.load(path, mmap_mode="r")) for path in shards]
        table = np.concatenate([shard["dice"] for shard in self._shards])
        is_used = table["values"][:, :, 0] > 0
        self.dice, self.scene_of = table[is_used], np.nonzero(is_used)[0]
        self._first_rows = np.concatenate([[0], is_used.sum(1).cumsum()])
        sizes = np.abs(np.linalg.det(table["edges"] @ table["edges"].swapaxes(-1, -2))) ** 0.25
        shown = (table["visible"] * table["facing"]).sum(-1) / (table["facing"].sum(-1) + 1e-9)
        gaps = np.linalg.norm(table["centre"][:, :, None] - table["centre"][:, None], axis=-1)
        is_behind = ((gaps < 0.4 * sizes[:, :, None]) & (shown[:, None] > shown[:, :, None])).any(2)
        self.sizes, self.shown, self.is_behind_another = sizes[is_used], shown[is_used], is_behind[is_used]
        self.is_usable = (self.shown > 0.2) & (self.sizes < _CLOSE_UP_PX)
        self._mistakes = np.zeros((0, 4))

    def load_mistakes(self, path: Path) -> None:
        """What a detector took for dice in these scenes, if one has tried: rows of scene, x, y and size."""
        if path.exists():
            self._mistakes = np.load(path)

    def __len__(self) -> int:
        return len(self._first_rows) - 1

    def __getitem__(self, scene: int) -> Array:
        shard, index = divmod(scene, len(self._shards[0]))
        return self._shards[shard][index]

    def rows_of(self, scene: int) -> Array:
        return np.arange(self._first_rows[scene], self._first_rows[scene + 1])

    def clearance(self, scene: int, place: Array, size: float) -> float:
        """How far the middle of the nearest die is, in its own edges. One far larger than `size` is floor."""
        rows = self.rows_of(scene)
        rows = rows[self.sizes[rows] < size * 2.4]
        return float((np.hypot(*(self.dice["centre"][rows] - place).T) / self.sizes[rows]).min(initial=9))

    def decoy(self, rng: Generator, *, bare_only: bool = False) -> tuple[int, Array, float, bool]:
        """A scene, place and size at which there is no die, and whether no die is even near."""
        while True:
            kind, row = rng.random(), rng.integers(len(self.dice))
            scene, size, die = self.scene_of[row], min(self.sizes[row], _CLOSE_UP_PX), self.dice[row]
            if kind < 0.02 and not bare_only:  # a pip
                pip = die["face_centres"][die["facing"].argmax()] + rng.normal(0, 0.15, 2) * size
                return scene, pip, size * rng.uniform(0.2, 0.42), False
            if kind < 0.05 and not bare_only:  # a group of dice
                return (
                    scene,
                    die["centre"] + rng.normal(0, 0.4, 2) * size,
                    size * rng.uniform(2.1, 3.2),
                    False,
                )
            if kind < 0.15:
                place = die["centre"] + rng.normal(0, 0.6, 2) * size
            elif kind < 0.25 or not len(self._mistakes):
                scene, place = rng.integers(len(self)), rng.uniform(20, SIDE - 20, 2)
            else:
                found_in, x, y, size = self._mistakes[rng.integers(len(self._mistakes))]
                scene, place = int(found_in), np.array([x, y]) + rng.normal(0, 0.04, 2) * size
            clearance = self.clearance(scene, place, size)
            if clearance > (1 if bare_only else 0.55):
                return scene, place, size, clearance > 1.3
