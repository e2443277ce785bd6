"""The training loop, which resumes where it was stopped, and export to a file that OpenCV reads."""

import time
import warnings
from copy import deepcopy
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import nn

from tools.training.optimiser import HALVED, Optimiser
from tools.training.tasks import Task

_SAVE_EVERY = 500  # steps
_REPEATED_SHARE = 0.12  # of each batch: the costliest recent examples, shown again in another way


@dataclass(frozen=True)
class Schedule:
    steps: int
    batch: int
    rate: float = 3e-3

    def rate_at(self, step: int) -> float:
        return self.rate * min((step + 1) / 100, 1, 1.3 * (1 - step / self.steps))


def fit(model: nn.Module, task: Task, schedule: Schedule, seed: list[int], out: Path) -> None:
    """Train `model`, and write it to `out`. Its checkpoint lies beside that, and is carried on from."""
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    cv2.setNumThreads(1)
    model.to(memory_format=torch.channels_last)  # type: ignore[call-overload]
    optimiser, checkpoint = Optimiser(model), out.with_suffix(".pt")
    first, mistakes = 0, []
    if checkpoint.exists():
        saved = torch.load(checkpoint)
        model.load_state_dict(saved["model"])
        optimiser.load(saved["optimiser"])
        first, mistakes = saved["step"], saved["mistakes"]
    repeats, costs, started = round(schedule.batch * _REPEATED_SHARE), [], time.monotonic()
    for step in range(first, schedule.steps):
        rng = np.random.default_rng([*seed, step])
        again = [mistakes.pop(rng.integers(len(mistakes))) for _ in range(repeats * (len(mistakes) > 500))]
        fresh = rng.integers(1 << 40, size=schedule.batch - len(again)).tolist()
        examples = [task.example(subject, rng) for subject in fresh + again]
        inputs, wanted = (torch.from_numpy(np.stack(part)) for part in zip(*examples, strict=True))
        with torch.autocast("cpu", enabled=HALVED):
            output = model(inputs.contiguous(memory_format=torch.channels_last))
        cost = task.loss(output.float(), wanted)
        model.zero_grad()
        torch.autograd.backward(cost.mean())
        optimiser.step(schedule.rate_at(step))
        unseen = cost.detach()[: len(fresh)]
        mistakes += [fresh[index] for index in unseen.topk(repeats).indices.tolist()]
        costs.append(float(unseen.mean()))
        if (step + 1) % _SAVE_EVERY == 0 or step + 1 == schedule.steps:
            minutes = (time.monotonic() - started) / 60
            print(
                f"{out.stem} {step + 1}/{schedule.steps}: {np.mean(costs):.3f}, {minutes:.1f} min", flush=True
            )
            costs.clear()
            _export(deepcopy(model).eval(), inputs[:1], out)
            state = {"model": model.state_dict(), "optimiser": optimiser.state(), "mistakes": mistakes}
            torch.save(state | {"step": step + 1}, out.with_suffix(".part"))
            out.with_suffix(".part").replace(checkpoint)


def _export(model: nn.Module, example: torch.Tensor, path: Path) -> None:
    is_dense = any(isinstance(layer, nn.Linear) for layer in model.modules())
    free = {0: "count"} if is_dense else {2: "height", 3: "width"}
    with warnings.catch_warnings(action="ignore"):
        torch.onnx.export(
            model, (example,), path, dynamo=False, opset_version=13,
            input_names=["picture"], output_names=["output"], dynamic_axes={"picture": free},
        )  # fmt: skip
