"""Fits the weights of `vision.reader.confidence`, on generated throws that the networks never saw."""

import json
import shutil
from collections import defaultdict
from collections.abc import Iterator
from math import hypot, log
from pathlib import Path
from typing import Any
from unittest.mock import patch

import numpy as np
import torch
from torch.nn import functional

from calibration.drift import Drift
from kiosk.cli.labelled_folder import Rigs, load_labels
from tools.generator.labelled_sets import STACKS_SHARE, write_set
from vision.arrays import Array
from vision.errors import InputError
from vision.pictures import load_picture
from vision.reader import networks
from vision.reader.confidence import Assessment
from vision.reader.pipeline import assess_picture

# Of the rigs. A photo's are cheap.
_SHARES = {"tripod": 0.25, "lawn": 0.1, "basket": 0.3, "photo": 0.6, "stacks": 0.75}
# Ordinary throws on a lawn have too few stacks to learn from, so this regression has a set of its own.
_LAWN_STACKS, _USUAL_STACKS_SHARE = "stacked, lawn", 0.02
_PULL = 0.3  # towards the first guesses, which settles a weight that the throws say little about
_FIRST_GUESSES: dict[str, list[float]] = {
    "present, mounted": [0, 0.7, 0.3, 0.4, -4, -2, -3, -4],
    "present, photo": [-0.5, 0.7, 0.3, 0.4, -3, -2, -3, 0],
    "stacked, basket": [-1, 1, 10, 2, -1, 1.5, 0],
    _LAWN_STACKS: [-3, 1, 10, 2, 0, 0, 3],
    "stacked, photo": [-3, 1, 0, 2, 0, 0, 3],
    "leaning, mounted": [0, 1, 0],
    "leaning, photo": [0, 1, 0],
    "covered": [-0.5, 0.6, 0.4],
    "value": [0.9, 0.4, 1],
}
Example = tuple[str, Array, int]  # a regression's name, its features and the truth


def _examples_in(assessments: list[Assessment], dice: list[dict[str, Any]]) -> Iterator[Example]:
    """Each true die goes to the strongest candidate that lies on it, and the others are no dice."""
    unclaimed = list(dice)
    for each in assessments:
        at = each.candidate.cube.detection
        gaps = [hypot(die["middle"][0] - at.x, die["middle"][1] - at.y) / die["edge"] for die in unclaimed]
        near = int(np.argmin(gaps)) if gaps else None
        is_die = near is not None and gaps[near] < 0.5 and 0.6 < at.size / unclaimed[near]["edge"] < 1.6
        truths = {"present": int(is_die)}
        if is_die and near is not None:
            die = unclaimed.pop(near)
            truths |= {"stacked": die["stacked"], "covered": die["visible"] < 0.9}
            if not 16 < die["tilt"] < 23:  # between these, either answer will do
                truths["leaning"] = die["tilt"] >= 23
            if die["visible"] >= 0.9 and die["tilt"] < 20 and each.leaning < 0.5:
                truths["value"] = die["value"] - 1
        for name, features in each.features.items():
            if (truth := truths.get(name.partition(",")[0])) is not None:
                yield name, features, int(truth)


def _examples(labels_path: Path) -> Iterator[Example]:
    labels = load_labels(labels_path)
    rigs = Rigs(labels, labels_path.parent)
    for label in labels:
        try:
            calibration = rigs.calibration_for(label)
        except InputError:  # the basket network of a quick trial may find no basket
            continue
        picture = load_picture(labels_path.parent / label.file)
        area = Drift(calibration)(picture) if calibration else None
        yield from _examples_in(assess_picture(picture, area), label.dice)


def _fitted(features: list[Array], truths: list[int], first_guess: list[float]) -> list[float]:
    """A logistic regression, or a softmax one where each example has features for several classes."""
    if not features:
        return first_guess
    given, wanted = torch.tensor(np.array(features, float)), torch.tensor(truths)
    start = torch.tensor(first_guess, dtype=torch.float64)
    weights = start.clone().requires_grad_()
    optimiser = torch.optim.LBFGS([weights], max_iter=200, line_search_fn="strong_wolfe")

    def cost() -> torch.Tensor:
        optimiser.zero_grad()
        logits = given @ weights
        classes = logits if logits.ndim > 1 else torch.stack([logits * 0, logits], 1)
        total = (
            functional.cross_entropy(classes, wanted, reduction="sum")
            + _PULL * (weights - start).square().sum()
        )
        torch.autograd.backward(total)
        return total

    optimiser.step(cost)  # type: ignore[no-untyped-call]
    return [round(weight, 3) for weight in weights.tolist()]


def fit_confidence(weights: Path, throws: Path, seed: int, rigs: int) -> None:
    """Write confidence.json beside the networks in `weights`, drawing the throws if they are not there."""
    (weights / "confidence.json").write_text(json.dumps(_FIRST_GUESSES))
    shutil.copytree(str(networks.WEIGHTS / "top_faces"), weights / "top_faces", dirs_exist_ok=True)
    features, truths = defaultdict(list), defaultdict(list)
    with patch.object(networks, "WEIGHTS", weights):  # nothing may have been loaded before this
        for kind, share in _SHARES.items():
            labels = write_set(throws / kind, kind, seed, max(1, round(rigs * share)))
            for name, given, truth in _examples(labels):
                if (name == _LAWN_STACKS) == (kind == "stacks"):
                    features[name].append(given)
                    truths[name].append(truth)
    fitted = {name: _fitted(features[name], truths[name], guess) for name, guess in _FIRST_GUESSES.items()}
    fitted[_LAWN_STACKS][0] = round(fitted[_LAWN_STACKS][0] - log(STACKS_SHARE / _USUAL_STACKS_SHARE), 3)
    lines = ",\n".join(f" {json.dumps(name)}: {json.dumps(each)}" for name, each in fitted.items())
    (weights / "confidence.json").write_text(f"{{\n{lines}\n}}\n")
