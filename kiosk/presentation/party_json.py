"""The party's part of the scoreboard page, as JSON values: guests, tournament and leaderboards."""

import hashlib
from collections.abc import Sequence
from functools import lru_cache
from typing import Any

from kiosk.game.boxes import LENGTHS
from kiosk.party.results import Order, Outcome, Standing
from kiosk.party.state import Party
from kiosk.presentation.phrases import leaderboard_title
from kiosk.presentation.up_next import upcoming_games
from kiosk.session.state import SessionState

Json = dict[str, Any]


@lru_cache(maxsize=2048)
def key_of(guest: str) -> str:
    """What a phone knows a guest by. It outlives their name, and does not give their id away."""
    return hashlib.sha256(guest.encode(errors="replace")).hexdigest()[:12]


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
        "waiting": sorted(map(key_of, party.waiting)),
        "turned_away": sorted(map(key_of, party.turned_away)),
    }


def _scores(title: str, game: Outcome) -> Json:
    ranked = sorted(game.ranked, key=lambda part: part.place or 0)
    return {"title": title, "scores": [{"name": p.name, "total": p.total, "place": p.place} for p in ranked]}


def tournament_of(state: SessionState) -> Json | None:
    """A tournament that has been ended leaves only its champion."""
    draw = state.draw
    if draw is None or not (state.live_draw or draw.champion):
        return None
    going_on = draw.going_on
    heats = () if draw.plan.is_drop_in else draw.heats
    played = [_scores(f"Heat {number}", heat) for number, heat in enumerate(heats, 1)]
    return {
        "is_on": state.live_draw is not None,
        "champion": draw.champion.shown if draw.champion else None,
        "is_open": draw.is_open,
        "is_paused": draw.is_paused,
        "has_mixed_lengths": draw.has_mixed_lengths,
        "finalists": draw.plan.finalists,
        "coming": [
            {
                "title": call.fixture.title,
                "players": [guest.shown for guest in call.fixture.players],
                "when": call.when,
            }
            for call in upcoming_games(state)
        ],
        "table": [
            {
                "name": part.name,
                "total": part.total,
                "turns": turns,
                "rank": draw.ranks[part.guest],
                "goes_on": part.guest in going_on,
            }
            for part, turns, _ in draw.table
        ],
        "heats": played,
        "final": _scores("Final", draw.final) if draw.final else None,
    }


def _ranks(standings: Sequence[Standing], order: Order) -> list[int]:
    """Of each standing. Equals share one."""
    merits, first_lines = list(map(order.merit, standings)), dict[tuple[float, ...], int]()
    for line, merit in enumerate(sorted(merits, reverse=True), 1):
        first_lines.setdefault(merit, line)
    return [first_lines[merit] for merit in merits]


@lru_cache(maxsize=len(LENGTHS))  # a board is made at every tap, and these change only as a game ends
def _lines(standings: tuple[Standing, ...]) -> list[Json]:
    ranks = {order.value: _ranks(standings, order) for order in Order}
    return [
        vars(standing) | {"ranks": {order: own[line] for order, own in ranks.items()}}
        for line, standing in enumerate(standings)
    ]


def leaderboards_of(party: Party) -> list[Json]:
    """One for each length of game, the one last played first."""
    return [
        {"turns": turns, "title": leaderboard_title(turns), "lines": _lines(tuple(standings))}
        for turns, standings in party.leaderboards.items()
    ]
