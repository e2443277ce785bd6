"""What the one-page summary of an event says, as JSON values."""

from collections import Counter
from collections.abc import Sequence

from kiosk.game.actions import YARDZEE, Format
from kiosk.game.kinds import GUIDES
from kiosk.language.catalogue import _, ngettext
from kiosk.party.draw import Draw, draw_of
from kiosk.party.results import Order, Outcome, Standing
from kiosk.party.state import Party
from kiosk.presentation.party_json import Json, deciders_of, lines_of, place_among_boards
from kiosk.presentation.phrases import leaderboard_title
from kiosk.web.keepsakes.contents import date_in_words

_MOST_LINES = 8  # of each leaderboard
_MOST_DECIDERS = 3  # the last games, which settled the title


def _leaderboard(board: Format, standings: Sequence[Standing]) -> Json:
    """By the best game, or by wins where a game sets no best."""
    order = Order.BEST if GUIDES[board.kind].rules.sets_a_best else Order.WINS
    ranked = [line for line in lines_of(board, tuple(standings)) if line["wins"] or line["best"] is not None]
    lines = [
        {
            "name": line["name"],
            "total": line[order],
            "place": line["ranks"][order],
            "is_gold": line["ranks"][order] == 1 and order in line["medals"] and len(standings) > 1,
        }
        for line in ranked[:_MOST_LINES]
        if line[order] is not None
    ]
    note = _("Most wins") if order is Order.WINS else ""
    return {"title": leaderboard_title(board), "note": note, "by": order, "lines": lines}


def _most_wins(party: Party) -> list[str]:
    wins = Counter[str]()
    for standings in party.leaderboards.values():
        wins.update({standing.name: standing.wins for standing in standings if standing.wins})
    most = max(wins.values(), default=0)
    return sorted(name for name, count in wins.items() if count == most)


def _honour(party: Party, draw: Draw | None, boards: Sequence[Json]) -> Json | None:
    """The champion. With no tournament it is the best of the longest games, or else the most wins.

    Wins also decide at an event where most games set no best.
    """
    if draw:
        return {"title": _("Champion"), "names": [draw.champion.shown]} if draw.champion else None
    longest: list[Json] = next((board["lines"] for board in boards if board["by"] is Order.BEST), [])
    names, games = [line["name"] for line in longest if line["is_gold"]], [g for g in party.games if g.ranked]
    if names and 2 * sum(game.sets_a_best for game in games) >= len(games):
        return {"title": _("The best game"), "names": names}
    return {"title": _("Most wins"), "names": names} if (names := _most_wins(party)) else None


def _figures_of_yardzee(games: Sequence[Outcome]) -> list[list[int | str]]:
    """Another game's totals are of another size, or not points at all."""
    parts = [part for game in games if game.kind == YARDZEE for part in game.ranked]
    is_mixed = any(game.kind != YARDZEE for game in games)
    if is_mixed and not parts:
        return []
    points, yardzees = sum(part.total for part in parts), sum(part.yardzees for part in parts)
    # Translators: each of these stands under a large number.
    in_yardzee = ngettext("point in Yardzee", "points in Yardzee", points)
    return [
        [points, in_yardzee if is_mixed else ngettext("point", "points", points)],
        [yardzees, ngettext("Yardzee rolled", "Yardzees rolled", yardzees)],
    ]


def summary_of(event: str, party: Party, starts: Sequence[str], in_play: int | None) -> Json:
    draw, games = draw_of(party, in_play), [game for game in party.games if game.ranked]
    entrants = [party.guests[guest] for guest in {part.guest for game in games for part in game.ranked}]
    players = sorted({person.shown for guest in entrants for person in party.members_of(guest) or [guest]})
    in_a_row = sorted(party.leaderboards, key=place_among_boards)
    boards = [_leaderboard(board, party.leaderboards[board]) for board in in_a_row]
    deciders = deciders_of(party, draw)[:_MOST_DECIDERS] if draw else []
    tables = [*({"title": game["title"], "lines": game["scores"]} for game in deciders), *boards]
    days = list(dict.fromkeys(filter(None, map(date_in_words, (*starts[:1], *starts[-1:])))))
    return {
        "event": event,
        "picture": party.picture,
        "date": " \u2013 ".join(days),
        "honour": _honour(party, draw, boards),
        "figures": [
            # Translators: each of these stands under a large number.
            [len(players), ngettext("player", "players", len(players))],
            [len(games), ngettext("game", "games", len(games))],
            *_figures_of_yardzee(games),
        ],
        "tables": [table for table in tables if table["lines"]],
        "players": players,
    }
