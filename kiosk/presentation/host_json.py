"""What the host's phone shows, as JSON values."""

from collections.abc import Sequence

from kiosk.cluster.status import ClusterStatus
from kiosk.game.actions import YARDZEE, Amended
from kiosk.game.history import History
from kiosk.game.yardzee.boxes import BOXES
from kiosk.game.yardzee.rules import as_yardzee
from kiosk.language.catalogue import _
from kiosk.party.draw import Draw, stage_name
from kiosk.party.moves import outsiders
from kiosk.party.results import Outcome
from kiosk.party.rude_names import is_rude
from kiosk.party.state import Party
from kiosk.presentation.badges import COLOUR_NAMES, EVENT_COLOURS, event_colours
from kiosk.presentation.baskets_json import baskets_for_the_host
from kiosk.presentation.party_json import Json, name_of_game, table_of
from kiosk.presentation.phrases import duration, round_in_words
from kiosk.presentation.scorecard import signs_of
from kiosk.presentation.stakes import title_of
from kiosk.presentation.tap_feedback import last_party_step
from kiosk.presentation.up_next import title_of_unfinished, upcoming_games
from kiosk.session.state import SessionState

MAX_GAMES = 200  # the newest; the kiosk has them all


def _guests(party: Party) -> list[Json]:
    not_entered = outsiders(party)
    return [
        {
            "id": guest.id,
            "name": guest.shown,
            "is_team": bool(guest.members),
            "is_here": guest in party.entrants if guest.members else guest.id not in party.away,
            "is_outsider": guest.id in not_entered,
            "team": party.team_of[guest.id].shown if guest.id in party.team_of else None,
        }
        for guest in party.listed
    ]


def _waiting(party: Party) -> list[Json]:
    return [
        {"id": phone, "name": name, "is_rude": is_rude(name), "same_as": listed.id if listed else None}
        for phone, name in party.waiting.items()
        for listed in [party.called(name)]
    ]


def _tournament(state: SessionState) -> Json | None:
    draw, timetable = state.live_draw, state.timetable
    if draw is None or timetable is None:
        return None
    return {
        "champion": draw.champion.shown if draw.champion else None,
        "ends_in": duration(timetable.ends_in),
        "late_by": duration(timetable.late_by) if timetable.shorter else None,
        "is_paused": draw.is_paused,
        "is_open": draw.is_open,
        "next_here": state.next_here and state.next_here.title,
        "coming": [
            {
                "title": game.fixture.title,
                "when": game.when,
                "key": game.fixture.key,
                "is_called": bool(game.fixture.token),
                "players": [{"id": guest.id, "name": guest.shown} for guest in game.fixture.players],
            }
            for game in upcoming_games(state)
        ],
        "table": table_of(draw),
    }


def _playing(state: SessionState) -> Json | None:
    if not state.is_playing:
        return None
    game = state.game
    return {
        "number": state.game_id,
        "title": title_of(state, state.game_id or 0, game) or _("Game {number}", number=state.game_id),
        "can_undo": bool(state.history and state.history.can_undo),
        "round": round_in_words(game),
        "about": name_of_game(game.format),
        "has_boxes": game.kind == YARDZEE,
        "players": [{"id": player, "name": game.names[player]} for player in game.active],
    }


def _finished(game: Outcome, draw: Draw | None) -> Json:
    heats = [heat.number for heat in draw.heats] if draw and not draw.plan.is_drop_in else []
    ranked = sorted(game.ranked, key=lambda part: part.place or 0)
    title = stage_name(game.stage) if game.stage else _("Game {number}", number=game.number)
    if draw and game.number in heats:
        title = _("Heat {number}", number=draw.heat_numbers.get(game.number) or heats.index(game.number) + 1)
    return {
        "number": game.number,
        "title": title,
        "about": name_of_game(game.format),
        "has_boxes": game.kind == YARDZEE,
        "scores": [{"name": p.name, "total": p.total} for p in ranked],
    }


def host_view(state: SessionState, warnings: Sequence[str], cluster: ClusterStatus) -> Json:
    party = state.party
    return {
        "event": state.event,
        "picture": party.picture,
        "colours": event_colours(party.colour),
        "palette": [
            {
                "colour": colour,
                "label": _(COLOUR_NAMES[colour]),
                "bright": bright,
                "is_chosen": colour == party.colour,
            }
            for colour, (_deep, bright) in EVENT_COLOURS.items()
        ],
        "warnings": list(warnings),
        "baskets": baskets_for_the_host(state, cluster),
        "guests": _guests(party),
        "waiting": _waiting(party),
        "entrants": len(party.entrants),
        "last_step": last_party_step(party),
        "can_redo": bool(party.undone),
        "tournament": _tournament(state),
        "playing": _playing(state),
        "put_by": [{"number": game.number, "title": title_of_unfinished(game)} for game in state.put_by],
        "games": [_finished(game, state.draw) for game in party.games[: -MAX_GAMES - 1 : -1] if game.ranked],
    }


def cards_of(history: History) -> Json:
    """Every filled box with its dice, for the host to fix."""
    game = as_yardzee(history.game)
    return {
        "can_take_back": isinstance(history.done[-1].move, Amended),
        "boxes": [[box.value, box.label] for box in BOXES],
        "players": [
            {
                "id": player,
                "name": game.names[player],
                "total": game.total(player),
                "fills": [
                    {
                        "box": fill.box,
                        "points": fill.points,
                        "dice": fill.dice,
                        "sign": signs.get(fill.box, ""),
                    }
                    for fill in game.fills(player)
                ],
            }
            for player in game.active
            for signs in [signs_of(game, player)]
        ],
    }
