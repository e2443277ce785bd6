"""Everything that the scoreboard page shows, as JSON values."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from kiosk.game.actions import YARDZEE, Format, Stage
from kiosk.game.history import History, Step
from kiosk.game.kinds import GUIDES, guide_to
from kiosk.game.percent import shares
from kiosk.game.state import Game, Turn
from kiosk.game.yardzee.boxes import FULL_GAME
from kiosk.language.catalogue import Language, _, ngettext, speaking
from kiosk.presentation.badges import badge_of, event_colours
from kiosk.presentation.baskets_json import moments_elsewhere, other_baskets
from kiosk.presentation.cheers import cheer_for
from kiosk.presentation.party_json import (
    Json,
    guests_of,
    key_of_board,
    leaderboards_of,
    name_of_game,
    tournament_of,
)
from kiosk.presentation.phrases import listed, ordinal, round_in_words
from kiosk.presentation.scorecard import legend_of, lost_of, signs_of
from kiosk.presentation.stakes import result_words, stakes_of, title_of
from kiosk.session.baskets import LiveGame
from kiosk.session.moments import Moment
from kiosk.session.party_handlers import with_party
from kiosk.session.state import SessionState
from kiosk.storage.export import Entry, as_json

if TYPE_CHECKING:
    from kiosk.admin.settings import Settings

NO_GAME: Json = {"game": None, "rules": None, "finished": False, "abandoned": False, "players": []}
MAX_LINES = 20  # of a scorecard, the latest; a game may have any number of rounds


def _player(game: Game, player: int) -> Json:
    return {"id": player, "name": game.names[player]} | vars(badge_of(game.player(player)))


def _standing(game: Game, player: int) -> Json:
    total, icon = game.total(player), GUIDES[game.kind].total_icon
    lost = lost_of(game, player) if icon else 0
    return _player(game, player) | {
        "place": game.places[player],
        "total": total,
        "total_icon": icon,
        "total_words": GUIDES[game.kind].total_words(total),
        "lost": lost,
        "is_out": lost > 0 and total <= 0,
    }


def _seats(game: Game, chances: Mapping[int, float]) -> list[Json]:
    # Chances may be a moment old, and so be for other players.
    percents = shares(dict(chances)) if set(chances) == set(game.active) else {}
    return [
        _standing(game, player)
        | {
            "signs": {str(line): sign for line, sign in signs_of(game, player).items()},
            "members": list(game.player(player).members),
            "chance": percents.get(player),
        }
        for player in game.active
    ]


def _lines(game: Game) -> Json:
    *lines, total = guide_to(game).lines()
    return {
        "lines": [line._asdict() | {"key": str(line.key)} for line in lines[-MAX_LINES:]],
        "total_label": total.label,
    }


def _last_turn(game: Game) -> Json | None:
    if not game.played:
        return None
    turn = game.played[-1]
    return {
        "player": turn.player,
        "line": str(game.line_of(len(game.fills(turn.player)) - 1, turn.fill)),
        "points": turn.fill.points + turn.fill.bonus,
        "words": guide_to(game).told(turn),
        "is_automatic": turn.is_automatic,
    }


def _last_roll(game: Game) -> list[int]:
    """The dice that ended the last turn by themselves, and so were never shown as a turn's."""
    if not (game.played and (last := game.played[-1]).is_automatic):
        return []
    aside = replace(game, played=game.played[:-1], current=last.player, turn=Turn(last.rolls)).set_aside
    return [face for slot, face in enumerate(last.rolls[-1].dice) if slot not in aside]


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
    title, guide = title_of(state, state.game_id or 0, game), guide_to(game)
    return {
        "player": _thrower(game, game.current),
        "next": _thrower(game, others[0]) if others else None,
        "round": game.round,
        "title": title,
        "when": " · ".join(filter(None, (title, name_of_game(game.format), _round(game)))),
        "is_entrance": game.stage is Stage.FINAL and not (game.played or turn.rolls),
        "is_computers": game.is_computers_turn,
        "played": len(game.played),
        "roll": len(turn.rolls),
        "roll_words": guide.roll_words(),
        "hand_size": game.hand_size,
        "dice": list(turn.roll.dice) if turn.roll else [],
        "kept": list(turn.roll.kept) if turn.roll else [],
        "held": [slot for slot in turn.held if slot not in game.set_aside],
        "aside": list(game.set_aside),
        "figures": list(map(vars, guide.figures())),
        "need": guide.need(),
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
        unit = "" if GUIDES[game.kind].total_icon else ngettext("point", "points", total)
        return _standing(game, player) | {
            "label": unit if is_alone else ordinal(place),
            "is_gold": player in result.winners | result.through,
        }

    return {
        "game": number,
        "occasion": result.occasion.value,
        "title": result.title,
        "about": name_of_game(game.format),
        "last_roll": _last_roll(game),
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


def _game_in_play(game: Game) -> Json:
    """`title` and `pitch` are empty for Yardzee, which the invitation explains."""
    guide, is_other = GUIDES[game.kind], game.kind != YARDZEE
    return {
        "board": key_of_board(game.format),
        "title": _(guide.title) if is_other else "",
        "pitch": _(guide.pitch) if is_other else "",
    }


def _other_games() -> str:
    titles = [_(guide.title) for kind, guide in GUIDES.items() if kind != YARDZEE]
    # Translators: {games} is a list, such as "Farkle and Knockout".
    return _("You can also play {games}.", games=listed(titles))


def _by_first_names(game: LiveGame) -> LiveGame:
    """For a name that was typed at another basket, and is not yet on the list here."""
    return replace(
        game, players=tuple(replace(each, name=each.name.partition(" ")[0]) for each in game.players)
    )


def _with_first_names(state: SessionState) -> SessionState:
    history = state.history and History((Step(None, state.party.game_by_first_names(state.game)),))
    others = {basket: game and _by_first_names(game) for basket, game in state.baskets.others.items()}
    state = replace(state, history=history, baskets=replace(state.baskets, others=others))
    return with_party(state, state.party.by_first_names)


def _worded(state: SessionState, chances: Mapping[int, float], last_finished: Entry | None) -> Json:
    """The parts of a board that differ from one language to another."""
    parts: Json = {
        "other_games": _other_games(),
        "format": None,
        "lines": [],
        "tournament": tournament_of(state),
        "leaderboard": leaderboards_of(state.party),
        "seats": [],
        "turn": None,
        "stakes": None,
        "baskets": other_baskets(state),
        "moments": (elsewhere := moments_elsewhere(state)),
        "result": None,
    }
    if state.history is None or state.game.abandoned:
        return parts | {"result": last_finished and _result(state, last_finished.number, last_finished.game)}
    game = state.game
    parts |= {
        **_lines(game),
        "format": _game_in_play(game),
        "legend": legend_of(game),
        "bonus_from": game.bonus_from if game.format == Format(FULL_GAME) else None,
        "seats": _seats(game, {} if game.over else chances),
        "moments": [_moment(moment, game) for moment in state.moments] + elsewhere,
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
