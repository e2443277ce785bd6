"""What a game's card says, in the language that is being spoken."""

from dataclasses import dataclass
from datetime import datetime

from kiosk.admin.results_for_phones import FinishedGame
from kiosk.game.actions import YARDZEE, Stage
from kiosk.game.dice import Dice
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game
from kiosk.language.catalogue import _, later
from kiosk.party.draw import draw_of
from kiosk.presentation.badges import Badge, badge_of, event_colours
from kiosk.presentation.phrases import format_in_words, listed, ordinal, turns_in_words
from kiosk.presentation.scorecard import cells_of, legend_of, signs_of
from kiosk.presentation.stakes import Occasion, ResultWords, result_words
from kiosk.session.state import SessionState

_MONTHS = (
    # Translators: the months, as they are written in a date such as "4 July 2027".
    later("January"), later("February"), later("March"), later("April"), later("May"), later("June"),
    later("July"), later("August"), later("September"), later("October"), later("November"),
    later("December"),
)  # fmt: skip


@dataclass(frozen=True)
class CardPlayer:
    name: str
    badge: Badge
    members: str
    place: str  # empty for someone who played alone
    is_gold: bool  # they have won, or are through to the final
    total: int
    best_dice: Dice
    best_words: str
    cells: tuple[str, ...]  # one for each of the card's `rows`


@dataclass(frozen=True)
class Keepsake:
    event: str
    date: str
    colours: tuple[str, str]
    about: str  # the kind of game
    headline: str
    words: str
    has_trophy: bool
    players: tuple[CardPlayer, ...]  # the best first
    rows: tuple[str, ...]  # of the scorecard
    legend: str


def date_in_words(started: str) -> str:
    """The day, on this machine's clock, of an ISO time. An old game may have none."""
    try:
        day = datetime.fromisoformat(started).astimezone()
    except ValueError:
        return ""
    return _("{day} {month} {year}", day=day.day, month=_(_MONTHS[day.month - 1]), year=day.year)


def _player(game: Game, player: int, result: ResultWords, cells: tuple[str, ...]) -> CardPlayer:
    guide, who = guide_to(game), game.player(player)
    best, best_words = guide.best_turn(player), ""
    if best:
        line = game.line_of([turn for turn in game.played if turn.player == player].index(best), best.fill)
        best_words = guide.best_turn_words(best) + signs_of(game, player).get(line, "")
    return CardPlayer(
        game.names[player],
        badge_of(who),
        listed(who.members) if who.members else "",
        ordinal(game.places[player]) if game.active[1:] else "",
        player in result.winners | result.through,
        game.total(player),
        tuple(sorted(best.fill.dice)) if best else (),
        best_words,
        cells,
    )


def _about(game: Game, title: str) -> str:
    ended = _("Ended after round {number}", number=game.last_round) if game.last_round else ""
    length = turns_in_words(game.length) if game.kind == YARDZEE else format_in_words(game.format)
    return " · ".join(filter(None, (title, ended or length)))


def _own_words(game: Game, player: int, result: ResultWords) -> tuple[str, str]:
    """The headline of one player's card, and the words under it. A champion is named on everyone's."""
    place = _("{place} of {count}", place=ordinal(game.places[player]), count=len(game.active))
    if result.occasion is Occasion.TITLE:
        is_champion = player in result.winners
        return (result.headline, result.words) if is_champion else (_("A finalist!"), result.headline)
    if result.occasion is Occasion.SOLO or player in result.winners or result.occasion is Occasion.TIE:
        return (result.headline, result.words) if game.places[player] == 1 else (_("Well played!"), place)
    if player in result.through:
        return _("Well played!"), result.headline
    return _("Well played!"), place if game.active[1:] and game.stage is not Stage.PLAY_OFF else ""


def keepsake_of(event: str, found: FinishedGame, in_play: int | None, name: str | None) -> Keepsake | None:
    """Of the whole game, or of the player of that `name`. None if nobody in it has that name."""
    game, party = found.game, found.party
    result = result_words(SessionState(party=party, draw=draw_of(party, in_play)), found.number, game)
    players = sorted(game.active, key=game.places.__getitem__)
    headline, words = result.headline, result.words
    if name is not None:
        players = [player for player in players if game.names[player].casefold() == name.casefold()]
        if not players:
            return None
        headline, words = _own_words(game, players[0], result)
    # One turn's box is told as the best roll, and the totals stand beside the names.
    every_row = guide_to(game).lines()[:-1] if game.rounds != 1 else []
    rows = [row for row in every_row if any(row.cells.get(player) for player in players)]
    return Keepsake(
        "" if event == "Yardzee" else event,  # the wordmark says that
        date_in_words(found.started),
        event_colours(party.colour),
        _about(game, result.title),
        headline,
        words,
        result.occasion is Occasion.TITLE and (name is None or players[0] in result.winners),
        tuple(_player(game, player, result, tuple(cells_of(game, player, rows))) for player in players),
        tuple(row.label for row in rows),
        legend_of(game),
    )
