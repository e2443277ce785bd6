"""The order of the heats' results, and who takes a number of places once play-offs have broken the ties."""

from collections.abc import Collection, Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from kiosk.party.rarity import chance_of_at_least
from kiosk.party.results import Outcome, PlayerResult

Merit = tuple[float, ...]  # higher is better, and equal merits are a tie


class HeatResult(NamedTuple):
    """The card that counts for one entrant."""

    part: PlayerResult
    turns: int
    game: int
    merit: Merit


@lru_cache(maxsize=1024)  # the draw is worked out again as each game starts and ends
def heat_result(part: PlayerResult, turns: int, game: int) -> HeatResult:
    """The rarer total is the better, which within one length is the higher. Then comes the count-back."""
    merit = -chance_of_at_least(part.total, turns), part.total, part.pips, -part.rolls
    return HeatResult(part, turns, game, merit)


class Placing(NamedTuple):
    through: list[str]  # the best first
    level: list[str]  # who are still tied for the places that are left
    to_play: list[str]  # those of them who have yet to play off


def _scores(guest: str, play_offs: Sequence[Outcome]) -> list[int]:
    parts = (part for game in play_offs for part in (*game.parts, *game.nameless))
    return [part.total for part in parts if part.guest == guest and part.place]


def best(
    merits: Mapping[str, Merit],
    places: int,
    play_offs: Sequence[Outcome],
    earned_in: Mapping[str, int],
    here: Collection[str],
    depth: int = 0,
) -> Placing:
    """Those who take the places, best first, and those who must first have a play-off's turn.

    `earned_in` has the position of the game that each merit is from. A play-off cannot break a tie that came
    about only after it. Of equals who have all gone home, the first in `merits` is put first.
    """
    ranked = sorted(merits, key=merits.__getitem__, reverse=True)
    if len(ranked) <= places or merits[ranked[places - 1]] > merits[ranked[places]]:
        return Placing(ranked[:places], [], [])
    cut = merits[ranked[places]]
    through = [guest for guest in ranked if merits[guest] > cut]
    tied = [guest for guest in ranked if merits[guest] == cut]
    play_offs = [game for game in play_offs if game.position > max(earned_in[guest] for guest in tied)]
    scores = {guest: own[depth] for guest in tied if len(own := _scores(guest, play_offs)) > depth}
    to_play = [guest for guest in tied if guest not in scores and guest in here]
    left = places - len(through)
    if len(scores) + len(to_play) <= left:  # the others have gone home
        return Placing(list(dict.fromkeys((*through, *scores, *to_play, *tied)))[:places], [], [])
    if to_play:
        return Placing(through, [*scores, *to_play], to_play)
    rest = best({g: (total,) for g, total in scores.items()}, left, play_offs, earned_in, here, depth + 1)
    return rest._replace(through=through + rest.through)
