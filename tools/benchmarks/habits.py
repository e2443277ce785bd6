"""python -m tools.benchmarks.habits [--games N]: whole games with every habit, tap and restart mixed.

The guests answer questions truthfully, but never check the screen unasked. The table knows the true
hand, roll count and player, and compares them with the screen after everything that happens.
"""

import argparse
from collections import Counter

from kiosk.refusals import RuleError
from tests.support.table.guests import Guests
from tests.support.table.table import Table

WRONG = "GAMES WITH A SILENTLY WRONG HAND, OR THAT COULD NOT GO ON"
_STORY_LINES = 20


def play_games(seeds: range, zeal: float = 1.0, forced: str | None = None) -> tuple[Counter[str], list[str]]:
    """The tally, and the story of each game that went wrong."""
    tally: Counter[str] = Counter({WRONG: 0})
    stories = []
    for seed in seeds:
        table = Table(seed, tally, forced)
        try:
            Guests(table, zeal).play()
        except (AssertionError, RuleError) as error:
            tally[WRONG] += 1
            stories.append(f"Game {seed}: {error}\n" + "\n".join(table.story[-_STORY_LINES:]))
    return tally, stories


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=2000)
    parser.add_argument("--first", type=int, default=0, help="the first game's seed")
    parser.add_argument(
        "--zeal", type=float, default=1.0, help="multiplies the chance of all that is unusual"
    )
    parser.add_argument(
        "--force", metavar="SLIP", help="one of the `did:` lines, to do at every second chance"
    )
    options = parser.parse_args()
    tally, stories = play_games(
        range(options.first, options.first + options.games), options.zeal, options.force
    )
    print(*stories, *(f"{tally[name]:7}  {name}" for name in sorted(tally)), sep="\n")
    asked, rolls = tally["rolls asked about"], tally["rolls"]
    print(f"Asked about {asked} of {rolls} rolls ({asked / rolls:.2%}), apart from what could not be seen")
    raise SystemExit(bool(stories))


if __name__ == "__main__":
    main()
