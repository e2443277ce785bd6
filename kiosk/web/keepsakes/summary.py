"""What the one-page summary of an event says, as JSON values."""

from collections.abc import Sequence

from kiosk.game.actions import Format
from kiosk.language.catalogue import _, ngettext
from kiosk.party.draw import Draw, draw_of
from kiosk.party.results import Standing
from kiosk.party.state import Party
from kiosk.presentation.party_json import Json, deciders_of
from kiosk.presentation.phrases import leaderboard_title
from kiosk.web.keepsakes.contents import date_in_words

_MOST_LINES = 8  # of each leaderboard
_MOST_DECIDERS = 3  # the last games, which settled the title


def _leaderboard(board: Format, standings: Sequence[Standing]) -> Json:
    bests = [(standing.name, standing.best) for standing in standings if standing.has_best][:_MOST_LINES]
    lines = [
        {"name": name, "total": best, "place": place, "is_gold": place == 1 and len(bests) > 1}
        for name, best in bests
        for place in [1 + sum(other > best for _name, other in bests)]
    ]
    return {"title": leaderboard_title(board), "lines": lines}


def _honour(draw: Draw | None, boards: Sequence[Json]) -> Json | None:
    """The champion or, with no tournament, whoever leads the board of the longest game."""
    if draw:
        return {"title": _("Champion"), "names": [draw.champion.shown]} if draw.champion else None
    names = [line["name"] for board in boards[:1] for line in board["lines"] if line["is_gold"]]
    return {"title": _("The best game"), "names": names} if names else None


def summary_of(event: str, party: Party, starts: Sequence[str], in_play: int | None) -> Json:
    draw, games = draw_of(party, in_play), [game for game in party.games if game.ranked]
    entrants = [party.guests[guest] for guest in {part.guest for game in games for part in game.ranked}]
    players = sorted({person.shown for guest in entrants for person in party.members_of(guest) or [guest]})
    yardzees = sum(part.yardzees for game in games for part in game.ranked)
    points = sum(part.total for game in games for part in game.ranked)
    boards = [_leaderboard(*board) for board in sorted(party.leaderboards.items(), reverse=True)]
    deciders = deciders_of(party, draw)[:_MOST_DECIDERS] if draw else []
    tables = [*({"title": game["title"], "lines": game["scores"]} for game in deciders), *boards]
    days = list(dict.fromkeys(filter(None, map(date_in_words, (*starts[:1], *starts[-1:])))))
    return {
        "event": event,
        "picture": party.picture,
        "date": " \u2013 ".join(days),
        "honour": _honour(draw, boards),
        "figures": [
            # Translators: each of these four stands under a large number.
            [len(players), ngettext("player", "players", len(players))],
            [len(games), ngettext("game", "games", len(games))],
            [points, ngettext("point", "points", points)],
            [yardzees, ngettext("Yardzee rolled", "Yardzees rolled", yardzees)],
        ],
        "tables": [table for table in tables if table["lines"]],
        "players": players,
    }
