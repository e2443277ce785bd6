"""Everything that the scoreboard page shows, as JSON values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from kiosk.game.actions import Format, Stage
from kiosk.game.history import History, Step
from kiosk.game.kinds import guide_to
from kiosk.game.percent import shares
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import BOXES, FULL_GAME
from kiosk.game.yardzee.card import NO_CARD
from kiosk.game.yardzee.rules import Yardzee
from kiosk.language.catalogue import Language, _, ngettext, speaking
from kiosk.presentation.badges import badge_of, event_colours
from kiosk.presentation.cheers import cheer_for
from kiosk.presentation.party_json import Json, guests_of, leaderboards_of, tournament_of
from kiosk.presentation.phrases import ordinal, round_in_words
from kiosk.presentation.scorecard import legend_of, signs_of
from kiosk.presentation.stakes import result_words, stakes_of, title_of
from kiosk.session.moments import Moment
from kiosk.session.party_handlers import with_party
from kiosk.session.state import SessionState
from kiosk.storage.export import Entry, as_json

if TYPE_CHECKING:
    from kiosk.admin.settings import Settings

NO_GAME: Json = {"game": None, "rules": None, "finished": False, "abandoned": False, "players": []}


def _player(game: Game, player: int) -> Json:
    return {"id": player, "name": game.names[player]} | vars(badge_of(game.player(player)))


def _standing(game: Game, player: int) -> Json:
    return _player(game, player) | {"place": game.places[player], "total": game.total(player)}


def _seats(game: Game, chances: Mapping[int, float]) -> list[Json]:
    # Chances may be a moment old, and so be for other players.
    percents = shares(dict(chances)) if set(chances) == set(game.active) else {}
    return [
        _standing(game, player)
        | {
            "card": {box.value: points for box, points in card.boxes.items()},
            "signs": {str(box): sign for box, sign in signs_of(game, player).items()},
            "upper": card.upper,
            "upper_bonus": card.upper_bonus,
            "yardzee_bonus": card.yardzee_bonus,
            "members": list(game.player(player).members),
            "chance": percents.get(player),
        }
        for player in game.active
        for card in [game.cards[player] if isinstance(game, Yardzee) else NO_CARD]
    ]


def _last_turn(game: Game) -> Json | None:
    if not game.played:
        return None
    turn = game.played[-1]
    points, words = turn.fill.points + turn.fill.bonus, guide_to(game).told(turn)
    return {"player": turn.player, "box": str(turn.fill.box), "points": points, "words": words}


def _thrower(game: Game, player: int) -> Json:
    return _player(game, player) | {"thrower": game.thrower(player)}


def _round(game: Game) -> str:
    if game.format == Format(1):
        return _("One turn")
    if game.last_round == game.round:
        return _("Last round")
    return round_in_words(game)


def _turn(state: SessionState) -> Json:
    game, turn = state.game, state.game.turn
    assert game.current is not None
    others = [player for player in game.still_to_play(game.current) if player != game.current]
    title = title_of(state, state.game_id or 0, game)
    return {
        "player": _thrower(game, game.current),
        "next": _thrower(game, others[0]) if others else None,
        "round": game.round,
        "title": title,
        "when": " · ".join(filter(None, (title, _round(game)))),
        "is_entrance": game.stage is Stage.FINAL and not (game.played or turn.rolls),
        "is_computers": game.is_computers_turn,
        "played": len(game.played),
        "roll": len(turn.rolls),
        "dice": list(turn.roll.dice) if turn.roll else [],
        "kept": list(turn.roll.kept) if turn.roll else [],
        "held": list(turn.held),
        "asking": state.is_asking,
        "paused": state.is_paused,
        "last": _last_turn(game),
    }


def _moment(moment: Moment, game: Game) -> Json:
    return vars(cheer_for(moment, game)) | {
        "id": f"{moment.kind} {moment.player} {moment.at_s}",
        "kind": moment.kind.value,
        "is_title": moment.is_title,
        "player": _player(game, moment.player),
        "dice": list(moment.dice),
    }


def _result(state: SessionState, number: int | None, game: Game) -> Json:
    result, is_alone = result_words(state, number or 0, game), len(game.active) == 1

    def on_the_podium(player: int) -> Json:
        total, place = game.total(player), game.places[player]
        return _standing(game, player) | {
            "label": ngettext("point", "points", total) if is_alone else ordinal(place),
            "is_gold": player in result.winners | result.through,
        }

    return {
        "game": number,
        "occasion": result.occasion.value,
        "title": result.title,
        "headline": result.headline,
        "words": result.words,
        "podium": list(map(on_the_podium, sorted(game.active, key=game.places.__getitem__))),
    }


def _score_to_beat(state: SessionState) -> str:
    best = next((line for line in state.party.leaderboards.get(Format(1), ()) if line.has_best), None)
    if best is None:
        return _("Set the first score of the day!")
    return _("To beat: {points}, by {name}", points=best.best, name=best.name)


def _stakes(state: SessionState) -> Json | None:
    """A game beside a tournament says so, as in a drop-in it may look just like one that counts."""
    if stakes := stakes_of(state):
        through = [{"name": name, "total": total} for name, total in stakes.through]
        return {"words": stakes.words, "through": through}
    words = [_score_to_beat(state)] if state.game.is_challenge else []
    if state.live_draw and not state.live_draw.champion:
        words.append(_("This game does not count for the tournament."))
    return {"words": " · ".join(words), "through": []} if words else None


def _with_first_names(state: SessionState) -> SessionState:
    history = state.history and History((Step(None, state.party.game_by_first_names(state.game)),))
    return with_party(replace(state, history=history), state.party.by_first_names)


def _worded(state: SessionState, chances: Mapping[int, float], last_finished: Entry | None) -> Json:
    """The parts of a board that differ from one language to another."""
    parts: Json = {
        "boxes": [[box.value, box.label] for box in BOXES],
        "tournament": tournament_of(state),
        "leaderboard": leaderboards_of(state.party),
        "seats": [],
        "turn": None,
        "stakes": None,
        "moments": [],
        "result": None,
    }
    if state.history is None or state.game.abandoned:
        return parts | {"result": last_finished and _result(state, last_finished.number, last_finished.game)}
    game = state.game
    parts |= {
        "turns": game.length,
        "legend": legend_of(game),
        "bonus_from": game.bonus_from if game.format == Format(FULL_GAME) else None,
        "seats": _seats(game, {} if game.over else chances),
        "moments": [_moment(moment, game) for moment in state.moments],
    }
    if game.over:
        return parts | {"result": _result(state, state.game_id, game)}
    return parts | {"turn": _turn(state), "stakes": _stakes(state)}


def board_for(
    state: SessionState,
    settings: "Settings",
    *,
    about: Sequence[str | None] = (),
    chances: Mapping[int, float] | None = None,
    last_finished: Entry | None = None,
    languages: Iterable[Language] = (),
) -> Json:
    """`about` is what an export adds to the game. Between games, the podium is that of `last_finished`.

    It is in the kiosk's language. Under "translations" it has what differs in each of the other `languages`.
    """
    if settings.first_names:
        if last_finished:
            last_finished = last_finished._replace(game=state.party.game_by_first_names(last_finished.game))
        state = _with_first_names(state)
    worded = {}
    for language in {settings.language, *languages}:
        with speaking(language):
            worded[language] = _worded(state, chances if chances and settings.chances else {}, last_finished)
    with speaking("en"):  # programs read this
        game = as_json(state.game_id, state.game, *about) if state.history else NO_GAME
    return {
        "event": settings.event,
        "language": settings.language,
        "theme": settings.theme,
        "colours": event_colours(state.party.colour),
        "pictures": settings.pictures,
        "picture": state.party.picture,
        "sign_up": settings.sign_up,
        "guests": guests_of(state.party),
        "game": game,
        **worded.pop(settings.language),
        "translations": worded,
    }
