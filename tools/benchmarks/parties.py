"""python -m tools.benchmarks.parties [COUNT] [FIRST]: seeded parties of 2 to 8 baskets on a bad network.

It names each party that plays a heat twice unasked, loses a game, crowns two champions or never ends.
"""

import sys
from collections import Counter

from tests.support.baskets.simulation import simulate


def main(count: int = 1000, first: int = 0) -> int:
    tally, failures = Counter[str](), 0
    for seed in range(first, first + count):
        try:
            tally += simulate(seed)
        except AssertionError as error:
            failures += 1
            print(f"seed {seed}: {error}", flush=True)
    print(", ".join(f"{number} {what}" for what, number in tally.items()))
    print(f"{failures} of {count} parties failed")
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(*map(int, sys.argv[1:])))
