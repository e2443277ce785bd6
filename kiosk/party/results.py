"""What a party knows of its games, and the leaderboard that follows from it."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from functools import cached_property, lru_cache
from typing import NamedTuple

from kiosk.game.actions import YARDZEE, Format, Stage
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.language.alphabet import spelling


class PlayerResult(NamedTuple):
    """A guest's part in a game. It has a place only if both the game and their card were finished."""

    guest: str
    name: str
    total: int = 0
    place: int | None = None
    yardzees: int = 0
    pips: int = 0  # in the hands that were scored, and the rolls that they took, for a count-back
    rolls: int = 0
    has_given_up: bool = False  # they had rolled in a game that is now put by


@dataclass(frozen=True)
class Outcome:
    """A game, without the computer or anyone whose name was removed."""

    number: int
    parts: tuple[PlayerResult, ...]
    length: int = FULL_GAME
    is_cut: bool = False  # called to an early last round
    stage: Stage | None = None
    tournament: str = ""
    people: int = 0  # who finished it, those with removed names among them
    heat: int = 0
    rounds: int = 0  # that were played, unless its length says so
    nameless: tuple[PlayerResult, ...] = ()  # those whose names were removed
    is_put_by: bool = False  # unfinished, and waiting to be taken up again
    kind: str = YARDZEE
    sets_a_best: bool = True  # if it is played to its end
    # These four are for a party with several baskets.
    order: int = 0  # in which the lead heard of it
    token: str = ""  # with which it was given
    basket: str = ""  # if that is another kiosk
    is_awaited: bool = (
        False  # it is in play there, or it is a decider whose result the lead has yet to confirm
    )

    def __hash__(self) -> int:
        return self.number  # thousands are hashed at a time

    @property
    def position(self) -> int:
        """Among the event's games. Unlike its number, it is the same at every basket."""
        return self.order or self.number

    @cached_property
    def format(self) -> Format:
        return Format(self.length, self.kind)

    @cached_property
    def ranked(self) -> list[PlayerResult]:
        return [part for part in self.parts if part.place]


@dataclass(frozen=True)
class Standing:
    """A line of the leaderboard. `best` and `mean` are 0, and mean nothing, unless it `has_best`."""

    name: str
    best: int
    wins: int
    games: int
    mean: float
    yardzees: int
    whole_games: int = 0  # whose totals can be compared

    @property
    def has_best(self) -> bool:
        return self.whole_games > 0


@dataclass(frozen=True)
class Result:
    """A finished card."""

    game: int
    name: str
    total: int
    place: int
    yardzees: int
    turns: int = FULL_GAME  # its length
    stage: Stage | None = None
    is_win: bool = False  # as the leaderboard counts them, so never a play-off or a game played alone
    kind: str = YARDZEE


class Order(StrEnum):
    """What the leaderboard is sorted by."""

    BEST = "best"
    WINS = "wins"
    AVERAGE = "average"

    def merit(self, standing: Standing) -> tuple[float, ...]:
        """Higher is better, and equal merits share a rank."""
        best, mean = (standing.best, standing.mean) if standing.has_best else (-1, -1)
        return {Order.BEST: best, Order.WINS: standing.wins, Order.AVERAGE: mean}[self], best, standing.wins

    def gives_a_place(self, standing: Standing) -> bool:
        """Someone whose games were all cut short has no place by best or average."""
        return self is Order.WINS or standing.has_best


def counts_on_the_board(game: Outcome, board: Format) -> bool:
    return game.format == board and game.stage is not Stage.PLAY_OFF


def _is_whole(game: Outcome) -> bool:
    return game.sets_a_best and not game.is_cut


def _is_win(game: Outcome, part: PlayerResult) -> bool:
    return part.place == 1 and game.people > 1 and game.stage is not Stage.PLAY_OFF


def best_of(games: Iterable[Outcome], board: Format) -> int | None:
    """The highest total in a game of this kind and length that was played to its end."""
    whole = (game for game in games if counts_on_the_board(game, board) and _is_whole(game))
    return max((part.total for game in whole for part in game.ranked), default=None)


def leaderboard(games: Iterable[Outcome], board: Format, order: Order = Order.BEST) -> list[Standing]:
    """Ranks games of one format. One played alone is no win, and one cut short sets no best or average."""
    played: dict[str, list[tuple[Outcome, PlayerResult]]] = defaultdict(list)
    for game in games:
        for part in game.ranked if counts_on_the_board(game, board) else ():
            played[part.guest].append((game, part))
    standings = []
    for own in played.values():
        totals = [part.total for game, part in own if _is_whole(game)]
        wins = sum(_is_win(game, part) for game, part in own)
        mean = sum(totals) / len(totals) if totals else 0.0
        yardzees = sum(part.yardzees for _, part in own)
        name, best = own[-1][1].name, max(totals, default=0)
        standings.append(Standing(name, best, wins, len(own), mean, yardzees, len(totals)))
    standings.sort(key=lambda standing: spelling(standing.name))
    return sorted(standings, key=order.merit, reverse=True)


@lru_cache(maxsize=1)  # they change as a game ends, but are asked for again as the next starts
def leaderboards(finished: tuple[Outcome, ...]) -> dict[Format, list[Standing]]:
    """Each in order of the best game, and then of wins. The one that was last played comes first."""
    boards = (game.format for game in reversed(finished) if game.stage is not Stage.PLAY_OFF)
    return {board: leaderboard(finished, board) for board in dict.fromkeys(boards)}


def results(games: Iterable[Outcome], name: str | None = None) -> list[Result]:
    """The finished cards of one name, or of everyone, newest first."""
    cards = [
        Result(
            game.number,
            part.name,
            part.total,
            part.place,
            part.yardzees,
            game.length,
            game.stage,
            _is_win(game, part),
            game.kind,
        )
        for game in games
        for part in game.parts
        if part.place and (name is None or part.name.casefold() == name.casefold())
    ]
    return sorted(cards, key=lambda card: (-card.game, card.place))
