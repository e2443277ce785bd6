"""How a trial runs a program, and how it reports."""

import subprocess
import time


def check(name: str, passed: object, seen: object = "") -> None:
    """Print a step's result, and end the trial at the first that fails."""
    print(time.strftime("%H:%M:%S"), "ok  " if passed else "FAIL", name, "" if passed else seen, flush=True)
    if not passed:
        raise SystemExit(1)


def output_of(*command: object) -> str:
    return subprocess.run(list(map(str, command)), check=True, capture_output=True, text=True).stdout
