"""python -m tools.benchmarks.thresholds [NAME ...]: tries other values of the reader's thresholds.

Each is moved alone, on generated throws that neither training nor `scenes` draws: harsh ones with no view of
the empty area, and ordinary ones on calibrated rigs. The cheapest value is chosen, but the present one stays
unless another saves more than chance would.
"""

import argparse
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import reduce
from math import sqrt
from typing import Any
from unittest.mock import patch

import cv2
import numpy as np

from calibration.drift import Drift
from tools.benchmarks.scenes import Throw, draw_throw
from tools.kits import Layout, Rig
from vision.reader import limits
from vision.reader.pipeline import examine

TRIED: dict[str, tuple[float, ...]] = {
    "PROBABLY": (-0.5, 0.0, 0.5, 1.0, 1.5),
    "ENOUGH_TO_ASK": (0.5, 1.5, 2.5),
    "WITH_NO_EXCUSE": (2.0, 3.0, 4.0),
    "PLAINLY": (5.0, 6.0, 7.0),
    "TRACE": (-2.0, -1.0, 0.0),
    "TRACE_BESIDE_A_DIE": (-3.0, -2.5, -1.5),
    "IS_SOMETHING": (0.7, 0.8, 0.9),
    "AGREED": (0.4, 0.6, 0.8),
    "AGREED_WITH_FAINT_PIPS": (0.7, 0.8, 0.9, 0.95),
    "STACKED": (0.0, 0.9, 1.8, 2.7),
    "DOMINO": (0.0, 1.0, 2.0, 3.0),
    "LEANS_ON_GRASS": (0.4, 0.46, 0.52),
    "MOUNTED.leans": (0.3, 0.36, 0.42),
    "MOUNTED.covered": (0.25, 0.4, 0.6),
    "MOUNTED.stacked": (0.5, 0.7, 0.9),
    "MOUNTED.presence": (1.5, 2.5, 3.5),
    "HANDHELD.leans": (0.3, 0.36, 0.42, 0.5),
    "HANDHELD.covered": (0.5, 0.7, 0.9),
    "HANDHELD.presence": (2.0, 3.0, 4.0, 5.0),
}
# In needless questions. An unreadable throw that passes with the right values only skips a fair question.
WRONG_COST, UNFAIR_COST = 20, 2
_FIRST_THROW, _FIRST_RIG = 10_000, 3_000
_THROWS_A_RIG = 15  # harsh throws, for each rig and its five
# The slow steps whose results no threshold changes.
_REMEMBERED = (
    "pipeline.survey", "pipeline._picture_doubt", "pipeline.is_floor_hidden", "background.new_spots",
    "doubts.look_closely", "doubts.locate_pips", "doubts.odd_face",
    "doubts.odd_one", "doubts.odd_pips", "geometry._stack_odds", "dominoes.domino_odds",
)  # fmt: skip


@dataclass(frozen=True)
class Trial:
    """What one value of a threshold does to each throw."""

    value: float
    costs: list[int]

    def is_better_than(self, other: "Trial") -> bool:
        """Whether it saves more than the standard deviation that the changed throws could give by chance."""
        savings = np.subtract(other.costs, self.costs)
        return bool(savings.sum() > sqrt((savings**2).sum()))


def throws(count: int) -> Iterator[Throw]:
    yield from map(draw_throw, range(_FIRST_THROW, _FIRST_THROW + count))
    for seed in range(_FIRST_RIG, _FIRST_RIG + count // _THROWS_A_RIG):
        rig, rng = Rig(seed, list(Layout)[seed % len(Layout)]), np.random.default_rng(seed)
        calibration = rig.calibration()
        for dice in range(1, 6) if calibration else ():
            thrown = rig.throw(rng.integers(1, 7, dice).tolist())
            if calibration and (area := Drift(calibration)(thrown.picture)):
                yield Throw("rig", thrown.picture, area, thrown.dice)


def cost(throw: Throw) -> int:
    outcome = throw.outcome(examine(throw.picture, throw.area).reading)
    if outcome == "silently wrong":
        return WRONG_COST
    if throw.kind in ("spoiled", "logo"):
        return UNFAIR_COST * (outcome == "right")
    return int(outcome == "asked")


def present(name: str) -> float:
    return float(reduce(getattr, name.split("."), limits))  # type: ignore[arg-type]


def moved(name: str, value: float) -> AbstractContextManager[object]:
    owner, _, field = name.partition(".")
    return patch.object(limits, owner, replace(getattr(limits, owner), **{field: value}) if field else value)


def _key(argument: object) -> object:
    if isinstance(argument, list | tuple):
        return tuple(map(_key, argument))
    return argument if isinstance(argument, float | int) or hasattr(argument, "x") else id(argument)


@contextmanager
def _remembering() -> Iterator[None]:
    """For one throw. It makes the second and later readings many times quicker."""

    def remembered(step: Callable[..., Any]) -> Callable[..., Any]:
        results: dict[object, Any] = {}

        def again(*arguments: object, **options: object) -> object:
            key = _key([*arguments, *options.values()])
            if key not in results:
                results[key] = step(*arguments, **options), arguments  # which keeps their ids in use
            result = results[key][0]
            return list(result) if isinstance(result, list) else result

        return again

    with ExitStack() as patches:
        for name in _REMEMBERED:
            step = patch(f"vision.reader.{name}")
            patches.enter_context(patch(f"vision.reader.{name}", remembered(step.get_original()[0])))
        yield


def sweep(names: Sequence[str], scenes: Iterable[Throw]) -> dict[str, list[Trial]]:
    trials = {name: [Trial(value, []) for value in sorted({*TRIED[name], present(name)})] for name in names}
    for throw in scenes:
        with _remembering():
            unmoved = cost(throw)
            for name, tried in trials.items():
                for trial in tried:
                    is_moved = trial.value != present(name)
                    with moved(name, trial.value):
                        trial.costs.append(cost(throw) if is_moved else unmoved)
    return trials


def choice(trials: list[Trial], now: float) -> float:
    own = next(trial for trial in trials if trial.value == now)
    better = [trial for trial in trials if trial.is_better_than(own)]
    return min(better, key=lambda trial: sum(trial.costs), default=own).value


def report(trials: dict[str, list[Trial]]) -> None:
    print("Each value is followed by its needless questions, unfair passes and silently wrong throws.")
    for name, tried in trials.items():
        counts = [(trial.value, Counter(trial.costs)) for trial in tried]
        row = "   ".join(f"{value:g}: {n[1]}/{n[UNFAIR_COST]}/{n[WRONG_COST]}" for value, n in counts)
        print(f"{name:24} is {present(name):<5g} choose {choice(tried, present(name)):<5g} {row}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=f"of {', '.join(TRIED)}; all by default")
    parser.add_argument("--throws", type=int, default=900)
    options = parser.parse_args()
    if unknown := set(options.names) - set(TRIED):
        parser.error(f"no values to try are listed for {', '.join(sorted(unknown))}")
    cv2.setNumThreads(1)
    report(sweep(options.names or list(TRIED), throws(options.throws)))


if __name__ == "__main__":
    main()
