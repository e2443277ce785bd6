"""python -m tools.training SCRATCH: draw the scenes, train the networks, and write the weights.

It may be stopped at any time. Run again on the same folder, it carries on where it was.
"""

import argparse
import shutil
from pathlib import Path

from tools.training.stages import Run


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("scratch", type=Path, help="keeps the scenes, the checkpoints and the new weights")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--effort", type=float, default=1.0, help="0.1 makes a quick trial")
    parser.add_argument("--only", nargs="+", metavar="STAGE", help="run just these, even if they are done")
    parser.add_argument("--out", type=Path, help="where to copy the weights, such as vision/reader/weights")
    options = parser.parse_args()
    run = Run(options.scratch, options.seed, options.effort)
    if unknown := set(options.only or ()) - run.stages.keys():
        parser.error(f"there is no stage {min(unknown)}; they are {', '.join(run.stages)}")
    options.scratch.mkdir(parents=True, exist_ok=True)
    settings, wanted = options.scratch / "settings.txt", f"--seed {options.seed} --effort {options.effort}"
    if settings.exists() and settings.read_text() != wanted:
        parser.error(
            f"{options.scratch} was begun with {settings.read_text()}; give those, or another folder"
        )
    settings.write_text(wanted)
    for name in options.only or run.stages:
        done = options.scratch / f"{name}.done"
        if options.only or not done.exists():
            print(f"== {name}", flush=True)
            run.stages[name]()
            done.touch()
    if options.out:
        shutil.copytree(run.weights, options.out, dirs_exist_ok=True)


if __name__ == "__main__":
    main()
