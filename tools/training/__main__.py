"""python -m tools.training: draw the pictures, train the networks, write the weights."""

import argparse
import os
import shutil
import tempfile
from multiprocessing import get_context
from multiprocessing.pool import Pool
from pathlib import Path

from tools.training.fit import COURSES, FURTHER_COURSES, collect_mistakes, train, train_further
from tools.training.pictures import Album, draw_share

_LEAST_SHARE = 0.003  # of the pictures; with fewer, the smallest album could hold no dice


def _draw(pool: Pool, snapshots: Album, options: argparse.Namespace) -> None:
    done = snapshots.folder / f"drawn-{options.seed}-{options.effort}"
    if not done.exists():
        snapshots.folder.mkdir(parents=True, exist_ok=True)
        for stale in snapshots.folder.glob("drawn-*"):  # those pictures are about to be drawn over
            stale.unlink()
        snapshots.open("w+")
        pool.starmap(
            draw_share, [(snapshots, options.seed, n, options.workers) for n in range(options.workers)]
        )
        done.touch()


def _first_stage(pool: Pool, snapshots: Album, options: argparse.Namespace, out: Path) -> None:
    """From nothing, on ordinary scenes."""
    # The second stage needs a finder, to collect the face network's decoys.
    names = dict.fromkeys([*options.only, *["finder"] * ("face" in options.only)])
    albums = {
        name: {"stack": snapshots.stacks, "domino": snapshots.dominoes}.get(name, snapshots) for name in names
    }
    for each in dict.fromkeys(albums.values()):
        _draw(pool, each, options)
    out.mkdir(parents=True, exist_ok=True)
    jobs = [(name, each, options.seed, options.effort, out) for name, each in albums.items()]
    pool.starmap(train, jobs, chunksize=1)


def _second_stage(pool: Pool, snapshots: Album, options: argparse.Namespace, start: Path) -> None:
    """From the weights in `start`, on awkward scenes."""
    further = [name for name in options.only if name in FURTHER_COURSES]
    if further:
        _draw(pool, snapshots, options)
    if "face" in options.only:
        pool.apply(collect_mistakes, (snapshots, options.seed, start))
    options.out.mkdir(parents=True, exist_ok=True)
    jobs = [(name, snapshots, options.seed, options.effort, start, options.out) for name in further]
    pool.starmap(train_further, jobs, chunksize=1)
    if start.resolve() != options.out.resolve():
        for name in set(options.only) - set(further):
            shutil.copy(start / f"{name}.onnx", options.out)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="0.1 makes a quick trial")
    parser.add_argument("--out", type=Path, default=Path("vision/reader/weights"))
    parser.add_argument("--only", nargs="+", choices=list(COURSES), default=list(COURSES))
    parser.add_argument("--scratch", type=Path, help="keeps the pictures, to be used again")
    parser.add_argument("--start", type=Path, help="skips the first stage, and starts from these weights")
    parser.add_argument("--workers", type=int, default=2, help="processes, each on one core")
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as temporary, get_context("spawn").Pool(options.workers) as pool:
        folder = options.scratch or Path(temporary)
        share = max(options.effort, _LEAST_SHARE)
        snapshots = Album(folder, int(32_000 * share), int(10_000 * share))
        if not options.start:
            _first_stage(pool, snapshots, options, folder / "first")
        _second_stage(pool, snapshots.awkward, options, options.start or folder / "first")


if __name__ == "__main__":
    main()
