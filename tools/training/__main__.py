"""python -m tools.training: draw the pictures, train the networks, write the weights."""

import argparse
import os
import tempfile
from multiprocessing import get_context
from pathlib import Path

from tools.training.fit import COURSES, train
from tools.training.pictures import Album, draw_share

WORKERS = 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="0.1 makes a quick trial")
    parser.add_argument("--out", type=Path, default=Path("vision/reader/weights"))
    parser.add_argument("--only", nargs="+", choices=list(COURSES), default=list(COURSES))
    parser.add_argument("--scratch", type=Path, help="keeps the pictures, to be used again")
    options = parser.parse_args()
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    with tempfile.TemporaryDirectory() as temporary, get_context("spawn").Pool(WORKERS) as pool:
        folder = options.scratch or Path(temporary)
        album = Album(folder, int(32_000 * options.effort), int(10_000 * options.effort))
        albums = {name: album.stacks if name == "stack" else album for name in options.only}
        options.out.mkdir(parents=True, exist_ok=True)
        for each in dict.fromkeys(albums.values()):
            done = each.folder / f"drawn-{options.seed}-{options.effort}"
            if not done.exists():
                each.folder.mkdir(parents=True, exist_ok=True)
                each.open("w+")
                pool.starmap(draw_share, [(each, options.seed, n, WORKERS) for n in range(WORKERS)])
                done.touch()
        jobs = [(name, each, options.seed, options.effort, options.out) for name, each in albums.items()]
        pool.starmap(train, jobs, chunksize=1)


if __name__ == "__main__":
    main()
