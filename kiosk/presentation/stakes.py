"""What is at stake in a tournament's game, and what its result means, in the same words on every screen."""

from collections.abc import Collection
from dataclasses import dataclass
from enum import StrEnum

from kiosk.game.actions import Stage
from kiosk.game.state import Game
from kiosk.game.yardzee.boxes import YARDZEE_POINTS
from kiosk.language.catalogue import _, ngettext
from kiosk.party.draw import GOES, Draw, stage_name
from kiosk.party.ranking import HeatResult, heat_result
from kiosk.party.rarity import chance_of_at_least
from kiosk.party.results import PlayerResult
from kiosk.presentation.phrases import listed
from kiosk.presentation.true_place import true_place
from kiosk.presentation.up_next import play_off_words
from kiosk.session.state import SessionState

_MOST_POINTS = 1575
_MOST_NAMED = 3


class Occasion(StrEnum):
    """What kind of result it is, from the least to the greatest. The show is in proportion."""

    SOLO = "solo"
    PLAY_OFF = "play-off"  # that settles no title
    HEAT = "heat"
    TIE = "tie"  # for the title, which is still to be played off
    WIN = "win"
    TITLE = "title"


@dataclass(frozen=True)
class ResultWords:
    """What a finished game means. `title` is such as "Heat 2", or empty."""

    occasion: Occasion
    title: str
    headline: str
    words: str = ""
    through: frozenset[int] = frozenset()  # the players who are in the final as things stand
    winners: frozenset[int] = frozenset()  # the players who have won the game or the title; none in a heat


@dataclass(frozen=True)
class Stakes:
    """Of the tournament's game that is being played."""

    words: str
    through: tuple[tuple[str, int], ...] = ()  # the names and totals that are in the final so far
    needed: int | None = None  # the least total that would be


def _draw_of(state: SessionState, game: Game) -> Draw | None:
    tournament = state.party.tournament
    return state.draw if tournament and tournament.id == game.tournament else None


def _is_for_the_title(draw: Draw | None, number: int) -> bool:
    return draw is not None and draw.final is not None and number >= draw.final.number


def title_of(state: SessionState, number: int, game: Game) -> str:
    """Such as "Heat 2". It is empty for an ordinary game."""
    draw = _draw_of(state, game)
    match game.stage:
        case Stage.HEAT if draw and not draw.plan.is_drop_in:
            earlier = sum(heat.number < number for heat in (*draw.heats, *draw.put_by))
            return _("Heat {number}", number=draw.heat_numbers.get(number) or earlier + 1)
        case Stage.HEAT if draw:
            return _("A try for the final")
        case Stage.PLAY_OFF if _is_for_the_title(draw, number):
            return _("Play-off for the title")
        case Stage.HEAT | Stage.PLAY_OFF:
            return stage_name(game.stage)
        case Stage.FINAL:
            return _("The final")
    # Translators: the name of the passer-by's game of one turn.
    return _("Beat the best") if game.is_challenge else ""


def _how_many_go_through(draw: Draw) -> str:
    return _("The best {count} of all go through to the final.", count=draw.plan.finalists)


def _to_pass(last: HeatResult, turns: int) -> int | None:
    """The least total of this many turns that ranks above that result. None if no total does."""
    needed: int | None = last.part.total + 1
    if last.turns != turns:
        to_beat = chance_of_at_least(last.part.total, last.turns)
        needed = next((n for n in range(_MOST_POINTS) if chance_of_at_least(n, turns) < to_beat), None)
    return None if turns == 1 and (needed or 0) > YARDZEE_POINTS else needed


def _best_so_far(state: SessionState, draw: Draw) -> list[HeatResult]:
    """The heat in play counts with what its players have already scored, as a total never falls."""
    game, results = state.game, {result.part.guest: result for result in draw.table}
    for player in (player for player in game.active if game.fills(player)):
        guest = state.party.id_of(game.player(player).guest) or game.names[player]
        own = heat_result(PlayerResult(guest, game.names[player], game.total(player)), game.rounds, 0)
        if draw.goes[guest] < GOES and (guest not in results or own.merit > results[guest].merit):
            results[guest] = own
    return sorted(results.values(), key=lambda result: result.merit, reverse=True)


def stakes_of(state: SessionState) -> Stakes | None:
    """None unless a tournament's game is being played."""
    if not state.is_playing or (draw := _draw_of(state, game := state.game)) is None:
        return None
    if game.stage is Stage.FINAL:
        return Stakes(_("The highest total takes the title."))
    if game.stage is Stage.PLAY_OFF:
        return Stakes(play_off_words(is_for_the_title=_is_for_the_title(draw, state.game_id or 0)))
    best = _best_so_far(state, draw)[: draw.plan.finalists]
    through = tuple((result.part.name, result.part.total) for result in best)
    if len(best) < draw.plan.finalists or (needed := _to_pass(best[-1], game.rounds)) is None:
        return Stakes(_how_many_go_through(draw), through)
    return Stakes(_("So far it takes {points} to go through.", points=needed), through, needed)


def _winners_headline(game: Game) -> str:
    names = [game.names[player] for player in game.winners]
    if len(names) > _MOST_NAMED:
        return _("{count} share the win!", count=len(names))
    # Translators: a name may be a team's, such as "The Kids", so no verb may depend on it.
    return ngettext("The winner: {names}!", "The winners: {names}!", len(names), names=listed(names))


def _players_among(state: SessionState, game: Game, guests: Collection[str]) -> list[int]:
    """The best first."""
    ranked = sorted(game.active, key=game.places.__getitem__)
    return [player for player in ranked if state.party.id_of(game.player(player).guest) in guests]


def _through_headline(names: list[str], *, is_settled: bool) -> str:
    if len(names) > _MOST_NAMED and is_settled:
        return _("{count} are through to the final!", count=len(names))
    if len(names) > _MOST_NAMED:
        return _("{count} are through so far!", count=len(names))
    if is_settled:
        return _("Through to the final: {names}!", names=listed(names))
    return _("Through so far: {names}!", names=listed(names))


def _for_a_place(state: SessionState, draw: Draw, game: Game, title: str) -> ResultWords:
    """Someone who is only level for a place is not through."""
    is_settled = draw.finalists is not None
    through = _players_among(state, game, draw.through if draw.finalists is None else draw.finalists)
    is_level = not is_settled and bool(_players_among(state, game, draw.level))
    headline = _("A tie!") if is_level else _("Well played!")
    if through:
        headline = _through_headline([game.names[player] for player in through], is_settled=is_settled)
    words = "" if is_settled and through else _how_many_go_through(draw)
    if is_level:
        tied = listed([state.party.guests[guest].shown for guest in draw.level[:_MOST_NAMED]])
        if len(draw.level) > _MOST_NAMED:
            words = _("{count} are level for a place in the final.", count=len(draw.level))
        else:
            words = _("Level for a place in the final: {names}.", names=tied)
        if draw.next and draw.next.stage is Stage.PLAY_OFF and state.party.is_in_a_tournament:
            words += " " + _("They play one more turn each.")
    occasion = Occasion.HEAT if game.stage is Stage.HEAT else Occasion.PLAY_OFF
    return ResultWords(occasion, title, headline, words, frozenset(through))


def _crowning(title: str, name: str, winners: Collection[int], words: str = "") -> ResultWords:
    headline = _("The champion: {name}!", name=name)
    return ResultWords(Occasion.TITLE, title, headline, words, winners=frozenset(winners))


def _for_the_title(state: SessionState, draw: Draw, game: Game, title: str) -> ResultWords:
    if draw.champion is None:
        words = _("They play one more turn each.") if state.party.is_in_a_tournament else ""
        return ResultWords(Occasion.TIE, title, _("A tie for the title!"), words)
    was_tied = game.stage is Stage.PLAY_OFF or len(game.winners) > 1
    winners = _players_among(state, game, {draw.champion.id})
    return _crowning(title, draw.champion.shown, winners, _("The final was a tie.") if was_tied else "")


def _of_an_earlier_tournament(game: Game, title: str) -> ResultWords:
    """Its draw is gone, so only the game's own totals can be told."""
    names = [game.names[player] for player in game.winners]
    if game.stage is Stage.FINAL and len(names) == 1:
        return _crowning(title, names[0], game.winners)
    if game.stage is Stage.FINAL:
        return ResultWords(Occasion.TIE, title, _("A tie for the title!"))
    headline = _("A tie!") if names[1:] else _("The highest score: {name}", name=names[0])
    return ResultWords(Occasion.HEAT if game.stage is Stage.HEAT else Occasion.PLAY_OFF, title, headline)


def _played_alone(state: SessionState, number: int, game: Game, title: str) -> ResultWords:
    name, place = game.names[game.active[0]], true_place(state.party, number, game)
    headline = _("Well played!") if game.is_nameless else _("Well played, {name}!", name=name)
    return ResultWords(Occasion.SOLO, title, headline, place.words if place else "")


def result_words(state: SessionState, number: int, game: Game) -> ResultWords:
    """For any finished game of the event. `state` need have only the party and its draw."""
    draw, title = _draw_of(state, game), title_of(state, number, game)
    if draw and number in (awaited.number for awaited in draw.awaited):
        return ResultWords(
            Occasion.PLAY_OFF, title, _("Well played!"), _("It counts once the lead kiosk has it.")
        )
    if draw and game.stage is not Stage.HEAT and _is_for_the_title(draw, number):
        return _for_the_title(state, draw, game, title)
    if draw:
        return _for_a_place(state, draw, game, title)
    if game.stage:
        return _of_an_earlier_tournament(game, title)
    if len(game.active) == 1:
        return _played_alone(state, number, game, title)
    return ResultWords(Occasion.WIN, title, _winners_headline(game), winners=frozenset(game.winners))
