"""Where a game that was played alone stands among the day's, as it has no rival to be placed against."""

from dataclasses import dataclass

from kiosk.game.actions import Format
from kiosk.game.state import Game
from kiosk.language.catalogue import _
from kiosk.party.rarity import is_good
from kiosk.party.results import Standing, leaderboard
from kiosk.party.state import Party
from kiosk.presentation.phrases import ordinal


@dataclass(frozen=True)
class TruePlace:
    place: int  # among everyone else's best games of that length
    is_a_feat: bool  # a good total that nobody has bettered, which alone earns gold
    words: str


def to_beat(party: Party, number: int | None, turns: int) -> list[Standing]:
    """The leaderboard as it would be without the game of that number."""
    board = leaderboard((game for game in party.games if game.number != number), Format(turns))
    return [standing for standing in board if standing.has_best]


def true_place(party: Party, number: int, game: Game) -> TruePlace | None:
    """None for a game that sets no best, such as one that was cut short."""
    if game.last_round or not game.sets_a_best:
        return None
    player = game.player(game.active[0])
    total, board = game.total(player.id), to_beat(party, number, game.length)
    guest = party.guests.get(party.id_of(player.guest))
    own = next((standing for standing in board if guest and standing.name == guest.shown), None)
    others = [standing.best for standing in board if standing is not own]
    place = 1 + sum(best > total for best in others)
    if own and own.best > total:
        return TruePlace(place, False, _("Your best today is still {points}.", points=own.best))
    if not board:
        words = _("That is the first score of the day.")
    elif place > 1:
        words = _("That is {place} of {count} today.", place=ordinal(place), count=len(others) + 1)
    elif total == board[0].best:
        words = _("That is level with the best today.")
    else:
        words = _("That is the best so far today!")
    return TruePlace(place, place == 1 and is_good(total, game.length), words)
