"""Everything that the scoreboard page shows, as JSON values."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from kiosk.advice.percent import shares
from kiosk.game.boxes import BOXES, FULL_GAME
from kiosk.game.history import History, Step
from kiosk.game.state import Game
from kiosk.party.actions import Guest
from kiosk.presentation.badges import badge_of
from kiosk.presentation.cheers import cheer_for
from kiosk.presentation.party_json import Json, guests_of, leaderboards_of, tournament_of
from kiosk.presentation.scorecard import headline, legend_of, signs_of
from kiosk.presentation.up_next import title_of_game
from kiosk.session.moments import Moment
from kiosk.session.party_handlers import with_party
from kiosk.session.state import SessionState
from kiosk.storage.export import Entry, as_json

if TYPE_CHECKING:
    from kiosk.admin.settings import Settings

NO_GAME: Json = {"game": None, "rules": None, "finished": False, "abandoned": False, "players": []}


def _player(game: Game, player: int) -> Json:
    who = game.player(player)
    return {
        "id": player,
        "name": game.names[player],
        # On the guest list, the first of two Sams has no number.
        "listed_as": Guest(who.guest, who.name, who.number).shown,
        "colour": badge_of(who).colour,
    }


def _standing(game: Game, player: int) -> Json:
    return _player(game, player) | {"place": game.places[player], "total": game.cards[player].total}


def _seats(game: Game, chances: Mapping[int, float]) -> list[Json]:
    # Chances may be a moment old, and so be for other players.
    percents = shares(dict(chances)) if set(chances) == set(game.active) else {}
    return [
        _standing(game, player)
        | {
            "card": {box.value: points for box, points in card.boxes.items()},
            "signs": {box.value: sign for box, sign in signs_of(game, player).items()},
            "upper": card.upper,
            "upper_bonus": card.upper_bonus,
            "yardzee_bonus": card.yardzee_bonus,
            "members": list(game.player(player).members),
            "chance": percents.get(player),
        }
        for player in game.active
        for card in [game.cards[player]]
    ]


def _last_box(game: Game) -> Json | None:
    if not game.played:
        return None
    player, fill = game.played[-1].player, game.played[-1].fill
    words = f"{game.names[player]} scored {fill.points} in {fill.box.label}"
    return {
        "player": player,
        "box": fill.box.value,
        "points": fill.points + fill.bonus,
        "words": f"{words}, and {fill.bonus} more" if fill.bonus else words,
    }


def _thrower(game: Game, player: int) -> Json:
    return _player(game, player) | {"thrower": game.thrower(player)}


def _round(game: Game) -> str:
    if game.turns == 1:
        return "One turn"
    if game.last_round == game.round:
        return "Last round"
    return f"Round {game.round} of {game.rounds}"


def _turn(state: SessionState) -> Json:
    game, turn = state.game, state.game.turn
    assert game.current is not None
    others = [player for player in game.still_to_play(game.current) if player != game.current]
    return {
        "player": _thrower(game, game.current),
        "next": _thrower(game, others[0]) if others else None,
        "round": game.round,
        "when": " · ".join(filter(None, (title_of_game(state), _round(game)))),
        "is_computers": game.is_computers_turn,
        "played": len(game.played),
        "roll": len(turn.rolls),
        "dice": list(turn.roll.dice) if turn.roll else [],
        "kept": list(turn.roll.kept) if turn.roll else [],
        "held": list(turn.held),
        "asking": state.is_asking,
        "paused": state.is_paused,
        "last": _last_box(game),
    }


def _moment(moment: Moment, game: Game) -> Json:
    return vars(cheer_for(moment, game)) | {
        "id": f"{moment.kind} {moment.player} {moment.at_s}",
        "kind": moment.kind.value,
        "player": _player(game, moment.player),
        "dice": list(moment.dice),
    }


def _result(state: SessionState, number: int | None, game: Game) -> Json:
    podium = [_standing(game, player) for player in sorted(game.active, key=game.places.__getitem__)]
    draw, tournament = state.draw, state.party.tournament
    champion = draw.champion if draw and tournament and tournament.id == game.tournament else None
    return {
        "game": number,
        "headline": headline(game, champion.shown if champion else None),
        "podium": podium,
    }


def _with_first_names(state: SessionState) -> SessionState:
    history = state.history and History((Step(None, state.party.game_by_first_names(state.game)),))
    return with_party(replace(state, history=history), state.party.by_first_names)


def board_for(
    state: SessionState,
    settings: "Settings",
    *,
    about: Sequence[str | None] = (),
    chances: Mapping[int, float] | None = None,
    last_finished: Entry | None = None,
) -> Json:
    """`about` is what an export adds to the game. Between games, the podium is that of `last_finished`."""
    if settings.first_names:
        if last_finished:
            last_finished = last_finished._replace(game=state.party.game_by_first_names(last_finished.game))
        state = _with_first_names(state)
    board: Json = {
        "event": settings.event,
        "theme": settings.theme,
        "pictures": settings.pictures,
        "boxes": [[box.value, box.label] for box in BOXES],
        "picture": state.party.picture,
        "sign_up": settings.sign_up,
        "guests": guests_of(state.party),
        "tournament": tournament_of(state),
        "leaderboard": leaderboards_of(state.party),
        "game": NO_GAME,
        "seats": [],
        "turn": None,
        "moments": [],
        "result": _result(state, last_finished.number, last_finished.game) if last_finished else None,
    }
    if state.history is None:
        return board
    game = state.game
    board["game"] = as_json(state.game_id, game, *about)
    if game.abandoned:
        return board
    return board | {
        "turns": game.turns,
        "legend": legend_of(game),
        "bonus_from": game.bonus_from if game.turns == FULL_GAME else None,
        "seats": _seats(game, chances if chances and settings.chances and not game.over else {}),
        "turn": None if game.over else _turn(state),
        "moments": [_moment(moment, game) for moment in state.moments],
        "result": _result(state, state.game_id, game) if game.finished else None,
    }
