"""python -m tools.benchmarks.habits [--game KIND] [--games N]: games with every habit, tap and restart.

The guests answer questions truthfully, but never check the screen unasked. The table knows the true
scores, hand, roll count and player, and compares them with the screen after everything that happens.
"""

import argparse
from collections import Counter

from kiosk.refusals import RuleError
from tests.support.table.rules import Farkle, Knockout, Rules
from tests.support.table.self_ending_guests import FarkleGuests, KnockoutGuests
from tests.support.table.table import Table
from tests.support.table.yardzee_guests import YardzeeGuests

WRONG = "GAMES WITH A SILENTLY WRONG HAND OR SCORE, OR THAT COULD NOT GO ON"
_STORY_LINES = 20
_GUESTS = {"yardzee": YardzeeGuests, "farkle": FarkleGuests, "knockout": KnockoutGuests}


def _rules(game: str, seed: int, dice: int | None) -> Rules:
    """The seed picks the number of players, Knockout's lives and, unless it is given, Farkle's kit."""
    players, other = 2 + seed // 2 % 2, seed % 2
    if game == "farkle":
        return Farkle(dice or 5 + other, players, 3000)
    return Knockout(5, players, 2 + other) if game == "knockout" else Rules()


def play_games(
    seeds: range, zeal: float = 1.0, forced: str | None = None, game: str = "yardzee", dice: int | None = None
) -> tuple[Counter[str], list[str]]:
    """The tally, and the story of each game that went wrong."""
    tally: Counter[str] = Counter({WRONG: 0})
    stories = []
    for seed in seeds:
        table = Table(seed, tally, _rules(game, seed, dice), forced)
        try:
            _GUESTS[game](table, zeal).play()
        except (AssertionError, RuleError) as error:
            tally[WRONG] += 1
            stories.append(f"Game {seed}: {error}\n" + "\n".join(table.story[-_STORY_LINES:]))
    return tally, stories


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=_GUESTS, default="yardzee")
    parser.add_argument("--dice", type=int, choices=(5, 6), help="Farkle's kit; by default, each in turn")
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
        range(options.first, options.first + options.games),
        options.zeal,
        options.force,
        options.game,
        options.dice,
    )
    print(*stories, *(f"{tally[name]:7}  {name}" for name in sorted(tally)), sep="\n")
    asked, rolls = tally["rolls asked about"], tally["rolls"]
    print(f"Asked about {asked} of {rolls} rolls ({asked / rolls:.2%}), apart from what could not be seen")
    raise SystemExit(bool(stories))


if __name__ == "__main__":
    main()
