"""The awards beside the podium, such as the best comeback. They go round, and never to a robot."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from kiosk.game.state import Game
from kiosk.game.yardzee.advice.game_review import Review
from kiosk.language.catalogue import _, ngettext

_MAX_AWARDS = 4
_MIN_COMEBACK = 15  # points made up on the leader
_COMEBACK_SHARE = 0.05  # of the highest total, if that is more


@dataclass(frozen=True)
class Award:
    title: str
    player: int
    reason: str
    icon: str


def _comebacks(game: Game) -> dict[int, int]:
    """How many points each player made up on the leader, from their worst round to the end."""

    def gaps(rounds: int) -> dict[int, int]:
        kept = [turn for p in game.active for turn in [t for t in game.played if t.player == p][:rounds]]
        then = replace(game, played=tuple(kept))
        return {p: max(map(then.total, game.active)) - then.total(p) for p in game.active}

    every = [gaps(rounds) for rounds in range(1, 1 + game.rounds_played)]
    return {player: max(gap[player] for gap in every) - every[-1][player] for player in game.active}


def _best_at(merits: Mapping[int, float], least: float) -> list[int]:
    return [player for player, merit in merits.items() if least <= merit == max(merits.values())]


def _in_one_turn(points: int) -> str:
    return ngettext("{count} point in one turn", "{count} points in one turn", points)


def _earned(game: Game, review: Review | None, turns: dict[int, list[int]]) -> Iterator[Award]:
    """All that are true of anyone, the grandest first. `turns` has each person's points, turn by turn."""
    comebacks = {player: points for player, points in _comebacks(game).items() if player in turns}
    for player in _best_at(comebacks, max(_MIN_COMEBACK, _COMEBACK_SHARE * max(map(game.total, turns)))):
        reason = ngettext("Made up {count} point", "Made up {count} points", comebacks[player])
        yield Award(_("Best comeback"), player, reason, "trend-up")
    for player in _best_at({player: max(own) for player, own in turns.items()}, 1):
        yield Award(_("Biggest turn"), player, _in_one_turn(max(turns[player])), "fire")
    if review:
        for player in _best_at({player: review.verdicts[player].luck for player in turns}, 0):
            yield Award(_("Luckiest"), player, _("The dice were kindest"), "clover")
        for player in _best_at({player: -review.verdicts[player].lost for player in turns}, -float("inf")):
            yield Award(_("Sharpest"), player, _("Made the best choices"), "brain")
    for player in _best_at({player: own[0] for player, own in turns.items()}, 1):
        yield Award(_("Flying start"), player, _("The best first turn"), "rocket-launch")
    for player in _best_at({player: own[-1] for player, own in turns.items()}, 1):
        yield Award(_("Strong finish"), player, _("The best last turn"), "flag-checkered")


def awards(game: Game, review: Review | None) -> list[Award]:
    """One each, from the last place up. Whoever was best at nothing is told of their own best turn."""
    people = [player for player in game.active if not game.player(player).level]
    turns = {p: [fill.points + fill.bonus for fill in game.fills(p)] for p in people if game.fills(p)}
    earned = list(_earned(game, review, turns)) if len(turns) > 1 else []
    given: dict[str, Award] = {}
    last_first = sorted(turns, key=game.places.__getitem__, reverse=True)
    for player in last_first:
        if award := next((a for a in earned if a.player == player and a.title not in given), None):
            given[award.title] = award
    others = (player for player in last_first if all(award.player != player for award in given.values()))
    own_bests = [
        Award(_("Finest moment"), p, _in_one_turn(max(turns[p])), "star") for p in others if max(turns[p]) > 0
    ]
    return [*given.values(), *own_bests][:_MAX_AWARDS]
