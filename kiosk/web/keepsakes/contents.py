"""What a game's card says, in the language that is being spoken."""

from dataclasses import dataclass
from datetime import datetime

from kiosk.admin.results_for_phones import FinishedGame
from kiosk.game.actions import Stage
from kiosk.game.dice import Dice
from kiosk.game.kinds import guide_to
from kiosk.game.state import Game, Played
from kiosk.language.catalogue import _, later
from kiosk.party.draw import draw_of
from kiosk.presentation.badges import Badge, badge_of, event_colours
from kiosk.presentation.party_json import about_game, name_of_game
from kiosk.presentation.phrases import listed, ordinal
from kiosk.presentation.scorecard import cells_of, legend_of, lost_of, signs_of
from kiosk.presentation.stakes import Occasion, ResultWords, result_words
from kiosk.session.state import SessionState

MAX_ROWS = 16  # as many as a whole game of Yardzee has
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
    lost: int  # of the total that they began with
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
    total_icon: str  # for totals that are not of points


def date_in_words(started: str) -> str:
    """The day, on this machine's clock, of an ISO time. An old game may have none."""
    try:
        day = datetime.fromisoformat(started).astimezone()
    except ValueError:
        return ""
    return _("{day} {month} {year}", day=day.day, month=_(_MONTHS[day.month - 1]), year=day.year)


def _best_turn(game: Game, player: int) -> Played | None:
    """A turn of no points is nobody's best, unless it is the whole game or the game has no points."""
    guide = guide_to(game)
    best = guide.best_turn(player)
    return (
        best
        if best and (best.fill.points + best.fill.bonus or guide.total_icon or game.rounds == 1)
        else None
    )


def _player(game: Game, player: int, result: ResultWords, cells: tuple[str, ...]) -> CardPlayer:
    guide, who = guide_to(game), game.player(player)
    best, best_words = _best_turn(game, player), ""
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
        lost_of(game, player),
        tuple(sorted(best.fill.dice)) if best else (),
        best_words,
        cells,
    )


def _about(game: Game, title: str) -> str:
    ended = _("Ended after round {number}", number=game.last_round) if game.last_round else ""
    parts = (name_of_game(game.format), ended) if ended else (about_game(game.format),)
    return " · ".join(filter(None, (title, *parts)))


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
    # Translators: under a scorecard that has no room for the earlier rounds.
    cut = _("These are the last {count} rounds.", count=MAX_ROWS) if len(rows) > MAX_ROWS else ""
    rows = rows[-MAX_ROWS:]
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
        "   ".join(filter(None, (cut, legend_of(game)))),
        guide_to(game).total_icon,
    )
