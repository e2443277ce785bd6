"""python -m tools.benchmarks.table: a first `advise` against `yatzy-solver` from PyPI, as whole processes."""

import os
import subprocess
import sys
import tempfile

_RUNS = {
    "yatzy-solver": ["-c", "import yatzy_solver as y; y.Solver.build(y.Variant('american'))"],
    "first advise": ["-m", "kiosk", "advise", "--dice", "2,3,3,5,6", "--rolls-left", "2"],
    "the kiosk's whole table": ["-c", "from kiosk.storage.advice_cache import load_table; load_table()"],
}


def _cost(arguments: list[str]) -> tuple[float, float]:
    """CPU seconds on all threads, and the most memory in MB, with nothing cached."""
    with tempfile.TemporaryDirectory() as cache:
        alone = {"YARDZEE_CACHE": cache, "OPENBLAS_NUM_THREADS": "1", "RAYON_NUM_THREADS": "1"}
        child = subprocess.Popen(
            [sys.executable, *arguments], env=os.environ | alone, stdout=subprocess.DEVNULL
        )
        _, child.returncode, used = os.wait4(child.pid, 0)
    if child.returncode:
        raise SystemExit(f"{arguments} failed")
    return used.ru_utime + used.ru_stime, used.ru_maxrss / 1024


def main() -> None:
    costs = {name: _cost(arguments) for name, arguments in _RUNS.items()}
    for name, (cpu_s, peak_mb) in costs.items():
        print(
            f"{name}: {cpu_s:.1f} s, {cpu_s / costs['yatzy-solver'][0]:.2f} times, {peak_mb:.0f} MB at most"
        )


if __name__ == "__main__":
    main()
