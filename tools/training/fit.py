"""The training loop, and export to a file that OpenCV reads."""

import time
import warnings
from collections.abc import Callable
from copy import deepcopy
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from tools.training import lessons, models
from tools.training.blend import blend
from tools.training.lookalikes import collect_lookalikes, fair_lookalikes
from tools.training.optimiser import HALVED, Optimiser
from tools.training.pictures import Album
from tools.training.reload import reload

Model = models.Pips | models.Finder | models.Face | models.Basket | models.Stack | models.Domino


@dataclass(frozen=True)
class Course:
    model: type[Model]
    lesson: Callable[[Album], lessons.Lesson]
    steps: int
    batch: int
    revision: int  # examples in each batch that repeat recent mistakes
    rate: float = 3e-3


COURSES = {
    "face": Course(models.YoungFace, lessons.FaceLesson, 30_000, 64, 12),
    "finder": Course(models.Finder, lessons.FinderLesson, 34_000, 16, 2),
    "basket": Course(models.Basket, lessons.BasketLesson, 14_000, 16, 2),
    "pips": Course(models.Pips, lessons.PipsLesson, 13_000, 64, 12),
    "stack": Course(models.Stack, lessons.StackLesson, 18_000, 64, 8),
    "domino": Course(models.Domino, lessons.DominoLesson, 1_500, 48, 12),
}
_MARKED_FACES = partial(lessons.FaceLesson, marked=True)
_POLISH = Course(models.YoungFace, _MARKED_FACES, 7_000, 64, 12, rate=1e-3)
FURTHER_COURSES = {
    "face": Course(models.Face, _MARKED_FACES, 5_000, 64, 12, rate=8e-4),
    "finder": Course(models.Finder, partial(lessons.FinderLesson, side=120), 6_000, 16, 3, rate=1e-3),
}
_FINISH = Course(
    models.Face, partial(lessons.FaceLesson, marked=True, finishing=True), 1_300, 64, 8, rate=3e-4
)
_NEW_SHARE = 0.6  # of the further-trained face network, in the blend that is then finished
_FINISHED_SHARE = 0.7  # of the finished one, in the last blend; alone, it takes small soft sixes for logos


def train(name: str, snapshots: Album, seed: int, effort: float, out: Path) -> None:
    if name == "face":
        first = snapshots.folder / f"face-{seed}-{effort}.onnx"
        if not first.exists():
            # Floor chosen at random teaches little. A half-trained finder's mistakes teach a lot.
            scout, _ = _fit(COURSES["finder"], snapshots, seed + 1, effort * 0.07)
            np.save(snapshots.lookalikes, collect_lookalikes(scout, snapshots, seed))
            _export(*_fit(COURSES["face"], snapshots, seed, effort), first)
        _export(*_fit(_POLISH, snapshots, seed + 2, effort, first), out / "face.onnx")
    else:
        _export(*_fit(COURSES[name], snapshots, seed, effort), out / f"{name}.onnx")


def collect_mistakes(snapshots: Album, seed: int, start: Path) -> None:
    """Note what the finder in `start` takes for dice, for the face network to learn to refuse."""
    torch.set_num_threads(1)
    finder = models.Finder()
    _resume(finder, lessons.FinderLesson(snapshots), start / "finder.onnx", np.random.default_rng(seed))
    np.save(
        snapshots.lookalikes,
        collect_lookalikes(finder.eval(), snapshots, seed, 0.03, snapshots.close_ups // 2),
    )


def train_further(name: str, snapshots: Album, seed: int, effort: float, start: Path, out: Path) -> None:
    """Carry on from the weights in `start`, with the awkward kinds of scene."""
    model, example = _fit(FURTHER_COURSES[name], snapshots, seed + 3, effort, start / f"{name}.onnx")
    trained = snapshots.folder / f"{name}-further.onnx"
    _export(model, example, trained if name == "face" else out / f"{name}.onnx")
    if name == "face":
        np.save(snapshots.fair_lookalikes, fair_lookalikes(snapshots, start / "face.onnx"))
        blend(start / "face.onnx", trained, _NEW_SHARE, trained)
        _export(*_fit(_FINISH, snapshots, seed + 4, effort, trained), trained)
        blend(start / "face.onnx", trained, _FINISHED_SHARE, out / "face.onnx")


def _resume(model: Model, lesson: lessons.Lesson, start: Path, rng: np.random.Generator) -> None:
    reload(model, start, torch.from_numpy(np.stack([lesson.example(n, rng)[0] for n in range(512)])))


def _fit(
    course: Course, snapshots: Album, seed: int, effort: float, start: Path | None = None
) -> tuple[Model, torch.Tensor]:
    torch.set_num_threads(1)
    cv2.setNumThreads(1)
    torch.manual_seed(seed)
    rng, name = np.random.default_rng(seed), course.model.__name__.lower()
    lesson: lessons.Lesson = course.lesson(snapshots)
    model = course.model()
    if start:
        _resume(model, lesson, start, rng)
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser = Optimiser(model)
    steps = max(20, int(course.steps * effort))
    mistakes: list[int] = []
    costs, started = [], time.monotonic()
    for step in range(steps):
        again = [
            mistakes.pop(rng.integers(len(mistakes))) for _ in range(course.revision * (len(mistakes) > 500))
        ]
        fresh = rng.integers(1 << 40, size=course.batch - len(again)).tolist()
        examples = [lesson.example(subject, rng) for subject in fresh + again]
        inputs, *targets = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        with torch.autocast("cpu", enabled=HALVED):
            outputs = model(inputs.contiguous(memory_format=torch.channels_last))
        cost = lesson.loss(tuple(output.float() for output in outputs), *targets)
        model.zero_grad()
        torch.autograd.backward(cost.mean())
        nn.utils.clip_grad_norm_(model.parameters(), 5)
        optimiser.step(course.rate * min((step + 1) / 100, 1, 1.2 * (1 - step / steps)))
        unseen = cost.detach()[: len(fresh)]
        mistakes += [fresh[index] for index in unseen.topk(course.revision).indices.tolist()]
        costs.append(float(unseen.mean()))
        if (step + 1) % 500 == 0:
            minutes = (time.monotonic() - started) / 60
            print(f"{name} {step + 1}/{steps}: {np.mean(costs[-500:]):.3f}, {minutes:.1f} min", flush=True)
        if (step + 1) % 1000 == 0:  # so that a long run can be tried on the way
            _export(deepcopy(model).eval(), inputs[:1], snapshots.folder / f"{name}.onnx")
    return model.eval(), inputs[:1]


def _export(model: Model, example: torch.Tensor, path: Path) -> None:
    free = {models.Finder: {2: "height", 3: "width"}, models.Basket: {}}.get(type(model), {0: "count"})
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model, (example,), path, dynamo=False, opset_version=13,
            input_names=["picture"], output_names=list(model.outputs), dynamic_axes={"picture": free},
        )  # fmt: skip
