"""python -m tools.benchmarks.table: our table against `yatzy-solver` from PyPI, on one core."""

import os
import resource
import time

from kiosk.advice.table import build_table


def main() -> None:
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    started = time.process_time()
    build_table()
    peak_mb = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    print(f"yardzee: {time.process_time() - started:.1f} s, {peak_mb:.0f} MB at most")

    import yatzy_solver

    started = time.process_time()
    yatzy_solver.Solver.build(yatzy_solver.Variant("american"))
    print(f"yatzy-solver: {time.process_time() - started:.1f} s")


if __name__ == "__main__":
    main()
