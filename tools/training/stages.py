"""The stages that make the weights from nothing. Each leaves its results in the scratch folder."""

import shutil
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cached_property, partial
from pathlib import Path

import torch
from torch import nn

from tools.generator.clutter import cluttered_scenes
from tools.generator.mixed_scenes import training_scenes
from tools.training import models
from tools.training.baskets import BasketTask, draw_overviews
from tools.training.dataset import Dataset, Scenes, draw_shard
from tools.training.fit import Schedule, fit
from tools.training.mining import mine_mistakes
from tools.training.regression import fit_confidence
from tools.training.tasks import CubeTask, DetectorTask, FaceTask, Task

_SHARD_SCENES = 1000
_SCENE_SHARDS, _CLUTTER_SHARDS = 40, 6
_OVERVIEWS, _RIGS = 10_000, 200


@dataclass(frozen=True)
class Network:
    """How one is built and taught. Each of its rounds starts from the one before."""

    model: Callable[[], nn.Module]
    task: Callable[[Dataset], Task]
    rounds: tuple[Schedule, ...]


_NETWORKS = {
    "detector": Network(models.detector, DetectorTask, (Schedule(3000, 32), Schedule(24_000, 48, 2.5e-3))),
    "cube": Network(models.cube, CubeTask, (Schedule(8000, 256), Schedule(26_000, 256, 2e-3))),
    "face": Network(models.face, FaceTask, (Schedule(28_000, 256, 2.2e-3),)),
}


class Run:
    """One rebuilding of the weights. `effort` scales both the pictures and the steps."""

    def __init__(self, scratch: Path, seed: int, effort: float) -> None:
        self._scratch, self._seed, self._effort = scratch, seed, effort
        self.weights = scratch / "weights"

    @property
    def stages(self) -> dict[str, Callable[[], None]]:
        """In the order in which they depend on each other."""
        return {
            "scenes": partial(self._draw, "scenes", training_scenes, 5, _SCENE_SHARDS),
            "clutter": partial(self._draw, "clutter", cluttered_scenes, 7, _CLUTTER_SHARDS),
            "detector-1": partial(self._train, "detector", 1),
            "mistakes-1": partial(self._mine, 1),
            "cube-1": partial(self._train, "cube", 1),
            "detector-2": partial(self._train, "detector", 2),
            "mistakes-2": partial(self._mine, 2),
            "cube-2": partial(self._train, "cube", 2),
            "face-1": partial(self._train, "face", 1),
            "basket": self._train_basket,
            "confidence": self._fit_confidence,
        }

    def _scaled(self, count: int, least: int) -> int:
        return max(least, round(count * self._effort))

    def _schedule(self, full: Schedule) -> Schedule:
        return replace(full, steps=self._scaled(full.steps, 3))

    def _draw(self, name: str, scenes: Scenes, stream: int, shards: int) -> None:
        (self._scratch / name).mkdir(exist_ok=True)
        for number in range(shards):
            if not (path := self._scratch / name / f"{number:03}.npy").exists():
                draw_shard(path, scenes, [self._seed, stream, number], self._scaled(_SHARD_SCENES, 4))

    @cached_property
    def _data(self) -> Dataset:
        return Dataset(
            [
                path
                for name in ("scenes", "clutter")
                for path in sorted((self._scratch / name).glob("???.npy"))
            ]
        )

    def _mine(self, round_: int) -> None:
        mine_mistakes(self._data, self._scratch / f"detector-{round_}.onnx", self._scratch / "mistakes.npy")

    def _keep(self, trained: Path, name: str) -> None:
        self.weights.mkdir(exist_ok=True)
        shutil.copy(trained, self.weights / f"{name}.onnx")

    def _train(self, name: str, round_: int) -> None:
        """Every round has the latest detector's mistakes to learn from."""
        torch.manual_seed(self._seed)
        network, out = _NETWORKS[name], self._scratch / f"{name}-{round_}.onnx"
        model = network.model()
        if round_ > 1:
            model.load_state_dict(torch.load(self._scratch / f"{name}-{round_ - 1}.pt")["model"])
        self._data.load_mistakes(self._scratch / "mistakes.npy")
        seed = [self._seed, list(_NETWORKS).index(name), round_]
        fit(model, network.task(self._data), self._schedule(network.rounds[round_ - 1]), seed, out)
        self._keep(out, name)

    def _train_basket(self) -> None:
        torch.manual_seed(self._seed)
        overviews, out = self._scratch / "overviews.npy", self._scratch / "basket.onnx"
        if not out.exists():
            draw_overviews(overviews, self._seed, self._scaled(_OVERVIEWS, 8))
        fit(models.Basket(), BasketTask(overviews), self._schedule(Schedule(14_000, 16)), [self._seed], out)
        self._keep(out, "basket")

    def _fit_confidence(self) -> None:
        fit_confidence(self.weights, self._scratch / "throws", self._seed, self._scaled(_RIGS, 4))
