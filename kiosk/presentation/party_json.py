"""The party's part of the scoreboard page, as JSON values: guests, tournament and leaderboards."""

import hashlib
from collections.abc import Collection, Sequence
from functools import lru_cache
from typing import Any

from kiosk.game.actions import YARDZEE, Format, Stage
from kiosk.game.kinds import GUIDES
from kiosk.language.catalogue import _, pgettext
from kiosk.party.draw import GOES, Draw, stage_name
from kiosk.party.rarity import is_good
from kiosk.party.results import Order, Outcome, Standing
from kiosk.party.state import Party
from kiosk.presentation.phrases import format_in_words, leaderboard_title, ordinal, turns_in_words
from kiosk.presentation.up_next import upcoming_games
from kiosk.session.state import SessionState

Json = dict[str, Any]
_MEDALS = 3


@lru_cache(maxsize=2048)
def key_of(guest: str) -> str:
    """What a phone knows a guest by. It outlives their name, and does not give their id away."""
    return hashlib.sha256(guest.encode(errors="replace")).hexdigest()[:12]


def key_of_board(board: Format) -> str:
    return f"{board.kind} {board.length}"


def name_of_game(played: Format) -> str:
    """Such as "Knockout, 2 lives". It is empty for Yardzee, whose name is on every page."""
    return "" if played.kind == YARDZEE else format_in_words(played)


def about_game(played: Format) -> str:
    """As `name_of_game`, but with the length of a game of Yardzee."""
    return name_of_game(played) or turns_in_words(played.length)


def guests_of(party: Party) -> Json:
    """A name that waits, or was turned away, is for the host's eyes only."""
    keys = {guest.id: [key_of(guest.id)] for guest in party.people}
    for old, new in party.merged.items():
        keys.get(new, []).append(key_of(old))
    return {
        "listed": [
            {
                "keys": keys[guest.id],
                "name": guest.shown,
                "team": team.shown if team else None,
                "away": guest.id in party.away or bool(team and team.id in party.away),
            }
            for guest in party.people
            for team in [party.team_of.get(guest.id)]
        ],
        "yet_to_play": [guest.shown for guest in party.entrants if not party.last_game_of(guest.id)],
        "waiting": sorted(map(key_of, party.waiting)),
        "turned_away": sorted(map(key_of, party.turned_away)),
    }


def _scores(title: str, game: Outcome, in_gold: Collection[str]) -> Json:
    ranked = sorted(game.ranked, key=lambda part: part.place or 0)
    scores = [
        {"name": p.name, "total": p.total, "place": p.place, "is_gold": p.guest in in_gold} for p in ranked
    ]
    return {"title": title, "stage": game.stage, "scores": scores}


def _through(draw: Draw) -> Collection[str]:
    return draw.through if draw.finalists is None else draw.finalists


def deciders_of(party: Party, draw: Draw) -> list[Json]:
    """The final and the play-offs that have finished, the newest first."""
    assert party.tournament
    champion, deciders = [draw.champion.id] if draw.champion else [], []
    # While a drop-in is open there are none, and there may be thousands of games to look through at each tap.
    for game in () if draw.is_open else reversed(party.games):
        if game.stage is Stage.HEAT or game.tournament != party.tournament.id or not game.ranked:
            continue
        if game.stage is Stage.FINAL:
            deciders.append(_scores(_("The final"), game, champion))
        elif draw.final and game.number > draw.final.number:
            deciders.append(_scores(_("Play-off for the title"), game, champion))
        else:
            deciders.append(_scores(_("Play-off for a place in the final"), game, _through(draw)))
    return deciders


def table_of(draw: Draw) -> list[Json]:
    """Each entrant's result that counts, the best first."""
    going_on, level = draw.going_on, draw.level if draw.finalists is None else ()
    return [
        {
            "name": result.part.name,
            "total": result.part.total,
            "turns": result.turns,
            "rank": draw.ranks[result.part.guest],
            "goes_on": result.part.guest in going_on,
            "is_level": result.part.guest in level,  # for a place, which a play-off would settle
        }
        for result in draw.table
    ]


def tournament_of(state: SessionState) -> Json | None:
    """A tournament that has been ended leaves only its champion."""
    draw = state.draw
    if draw is None or not (state.live_draw or draw.champion):
        return None
    played = enumerate(() if draw.plan.is_drop_in else draw.heats, 1)
    heats = [(draw.heat_numbers.get(heat.number, n), heat) for n, heat in played]
    return {
        "is_on": state.live_draw is not None,
        "champion": draw.champion.shown if draw.champion else None,
        "is_open": draw.is_open,
        "is_paused": draw.is_paused,
        "is_settled": draw.finalists is not None,
        "has_mixed_lengths": draw.has_mixed_lengths,
        "finalists": draw.plan.finalists,
        "heat_turns": draw.plan.heat_turns,
        "tries": GOES,
        "yet_to_try": [
            guest.shown for guest in state.party.entrants if draw.is_open and not draw.goes[guest.id]
        ],
        "coming": [
            {
                "title": call.fixture.title,
                "stage": call.fixture.stage,
                "players": [guest.shown for guest in call.fixture.players],
                "when": call.when,
                "why": call.why,
            }
            for call in upcoming_games(state)
        ],
        "table": table_of(draw),
        "heats": [_scores(_("Heat {number}", number=n), heat, _through(draw)) for n, heat in heats],
        "deciders": deciders_of(state.party, draw),
    }


def history_line(card: Json) -> Json:
    """One of a player's finished games, with its words. Coming first in a tournament is no win yet."""
    if card["stage"] is Stage.PLAY_OFF:
        outcome = _("To break a tie")
    elif card["alone"]:
        outcome = _("Played alone")
    else:
        is_won = card["is_win"] and not card["stage"]
        outcome = pgettext("a game", "Won") if is_won else ordinal(card["place"])
    title = stage_name(card["stage"]) if card["stage"] else _("Game {number}", number=card["game"])
    guide = GUIDES[card["kind"]]
    return card | {
        "title": title,
        "outcome": outcome,
        "about": about_game(Format(card["turns"], card["kind"])),
        "total_icon": guide.total_icon,
        "total_words": guide.total_words(card["total"]),
    }


def _ranks(standings: Sequence[Standing], order: Order) -> list[int]:
    """Of each standing. Equals share one."""
    merits, first_lines = list(map(order.merit, standings)), dict[tuple[float, ...], int]()
    for line, merit in enumerate(sorted(merits, reverse=True), 1):
        first_lines.setdefault(merit, line)
    return [first_lines[merit] for merit in merits]


def _has_earned_a_medal(standing: Standing, board: Format, order: Order) -> bool:
    if not order.gives_a_place(standing):
        return False
    if standing.wins or order is Order.WINS or board.kind != YARDZEE:  # only its totals have a known rarity
        return standing.wins > 0
    return is_good(standing.best if order is Order.BEST else round(standing.mean), board.length)


def _last_medal(standings: Sequence[Standing], ranks: Sequence[int], board: Format, order: Order) -> int:
    """The lowest rank with a medal, or 0. It takes a win or a good total, or to be above someone with one."""
    top = (pair for pair in zip(standings, ranks, strict=True) if pair[1] <= _MEDALS)
    return max((rank for each, rank in top if _has_earned_a_medal(each, board, order)), default=0)


@lru_cache(maxsize=32)  # a board is made at every tap, and these change only as a game ends
def lines_of(board: Format, standings: tuple[Standing, ...]) -> list[Json]:
    """Each has its rank in every order, and the orders in which it has a medal."""
    ranks = {order: _ranks(standings, order) for order in Order}
    last_medal = {order: _last_medal(standings, own, board, order) for order, own in ranks.items()}
    return [
        vars(standing)
        | ({} if standing.has_best else {"best": None, "mean": None})
        | {
            "ranks": {order.value: own[line] for order, own in ranks.items()},
            "medals": [order.value for order, own in ranks.items() if own[line] <= last_medal[order]],
        }
        for line, standing in enumerate(standings)
    ]


def place_among_boards(board: Format) -> tuple[int, int]:
    """By the list of games, and then the longest first."""
    return list(GUIDES).index(board.kind), -board.length


def leaderboards_of(party: Party) -> list[Json]:
    """One for each kind and length of game, the one last played first."""
    is_mixed = any(board.kind != YARDZEE for board in party.leaderboards)
    in_a_row = sorted(party.leaderboards, key=place_among_boards)
    return [
        {
            "key": key_of_board(board),
            "kind": board.kind,
            "length": board.length,
            "turns": board.length if board.kind == YARDZEE else None,
            "title": leaderboard_title(board),
            "label": format_in_words(board) if is_mixed else about_game(board),
            "place": in_a_row.index(board),
            "has_bests": GUIDES[board.kind].rules.sets_a_best,
            "lines": lines_of(board, tuple(standings)),
        }
        for board, standings in party.leaderboards.items()
    ]
