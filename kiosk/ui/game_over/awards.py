"""The awards beside the podium, such as the best comeback."""

from dataclasses import dataclass, replace

from kiosk.advice.game_review import Review
from kiosk.game.state import Game

_MAX_AWARDS = 3
_MIN_COMEBACK = 15  # points made up on the leader


@dataclass(frozen=True)
class Award:
    title: str
    player: int
    reason: str


def _comebacks(game: Game) -> dict[int, int]:
    """How many points each player made up on the leader, from their worst round to the end."""

    def gaps(rounds: int) -> dict[int, int]:
        kept = [turn for p in game.active for turn in [t for t in game.played if t.player == p][:rounds]]
        cards = replace(game, played=tuple(kept)).cards
        return {p: max(cards[other].total for other in game.active) - cards[p].total for p in game.active}

    every = [gaps(rounds) for rounds in range(1, 1 + max(len(card.boxes) for card in game.cards.values()))]
    return {player: max(gap[player] for gap in every) - every[-1][player] for player in game.active}


def _earned(game: Game, review: Review | None) -> list[Award]:
    earned = []
    verdicts = review.verdicts if review and len(game.active) > 1 else {}
    if verdicts:
        luckiest = max(verdicts, key=lambda player: verdicts[player].luck)
        earned.append(Award("Luckiest", luckiest, "The dice were kindest"))
    player, points = max(_comebacks(game).items(), key=lambda pair: pair[1])
    if points >= _MIN_COMEBACK:
        earned.append(Award("Best comeback", player, f"Made up {points} points"))
    turns = ((player, fill.points + fill.bonus) for player in game.active for fill in game.fills(player))
    player, points = max(turns, key=lambda pair: pair[1])
    if points:
        earned.append(Award("Biggest turn", player, f"{points} points at once"))
    if verdicts:
        sharpest = min(verdicts, key=lambda player: verdicts[player].lost)
        earned.append(Award("Sharpest", sharpest, "Made the best choices"))
    return earned


def awards(game: Game, review: Review | None) -> list[Award]:
    """Each goes to whoever did best at it. Those who have neither won nor had one are served first."""
    left, given, honoured = _earned(game, review), list[Award](), set(game.winners)
    while left and len(given) < _MAX_AWARDS:
        award = next((award for award in left if award.player not in honoured), left[0])
        left.remove(award)
        given.append(award)
        honoured.add(award.player)
    return given
