"""What is at stake in a tournament's game, and what its result means, in the same words on every screen."""

from dataclasses import dataclass
from enum import StrEnum

from kiosk.game.actions import Stage
from kiosk.game.state import Game
from kiosk.language.catalogue import _, ngettext
from kiosk.party.draw import Draw
from kiosk.party.rarity import chance_of_at_least
from kiosk.presentation.phrases import listed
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
    """Such as "Heat 2". It is empty for a game that is in no tournament."""
    draw = _draw_of(state, game)
    match game.stage:
        case Stage.HEAT if draw and not draw.plan.is_drop_in:
            earlier = sum(heat.number < number for heat in (*draw.heats, *draw.put_by))
            return _("Heat {number}", number=earlier + 1)
        case Stage.HEAT:
            return _("Qualifier")
        case Stage.PLAY_OFF if _is_for_the_title(draw, number):
            return _("Play-off for the title")
        case Stage.PLAY_OFF:
            return _("Play-off")
        case Stage.FINAL:
            return _("The final")
    return ""


def stakes_of(state: SessionState) -> Stakes | None:
    """None unless a tournament's game is being played."""
    if not state.is_playing or (draw := _draw_of(state, game := state.game)) is None:
        return None
    if game.stage is Stage.FINAL:
        return Stakes(_("The highest total takes the title."))
    if game.stage is Stage.PLAY_OFF and _is_for_the_title(draw, state.game_id or 0):
        return Stakes(_("The final was a tie. One turn each, and the highest takes the title."))
    if game.stage is Stage.PLAY_OFF:
        return Stakes(_("A tie for a place in the final. One turn each, and the highest goes through."))
    best = draw.table[: draw.plan.finalists]
    through = tuple((result.part.name, result.part.total) for result in best)
    if len(best) < draw.plan.finalists:
        return Stakes(
            _("The best {count} of all go through to the final.", count=draw.plan.finalists), through
        )
    needed = best[-1].part.total + 1
    if best[-1].turns != game.rounds:
        to_beat = chance_of_at_least(best[-1].part.total, best[-1].turns)
        rarer = (total for total in range(_MOST_POINTS) if chance_of_at_least(total, game.rounds) < to_beat)
        if (needed := next(rarer, 0)) == 0:
            return Stakes(_("The places in the final are out of reach."), through)
    return Stakes(_("It takes {points} to go through.", points=needed), through, needed)


def _winners_headline(game: Game) -> str:
    names = [game.names[player] for player in game.winners]
    if len(names) > _MOST_NAMED:
        return _("{count} share the win!", count=len(names))
    # Translators: a name may be a team's, such as "The Kids", so no verb may depend on it.
    return ngettext("The winner: {names}!", "The winners: {names}!", len(names), names=listed(names))


def _qualifying(state: SessionState, draw: Draw, game: Game, title: str) -> ResultWords:
    going_on, ranked = draw.going_on, sorted(game.active, key=game.places.__getitem__)
    through = [player for player in ranked if state.party.id_of(game.player(player).guest) in going_on]
    names = [game.names[player] for player in through]
    is_settled = not draw.is_open and all(fixture.stage is Stage.FINAL for fixture in draw.coming)
    occasion = Occasion.HEAT if game.stage is Stage.HEAT else Occasion.PLAY_OFF
    if draw.next and draw.next.stage is Stage.PLAY_OFF and draw.final is None:
        tied = listed([guest.shown for guest in draw.next.players])
        words = _("Level for a place in the final: {names}. They play one more turn each.", names=tied)
        return ResultWords(occasion, title, _("A tie!"), words)
    if not names:
        headline = _("Well played!")
    elif len(names) > _MOST_NAMED and is_settled:
        headline = _("{count} are through to the final!", count=len(names))
    elif len(names) > _MOST_NAMED:
        headline = _("{count} are through so far!", count=len(names))
    elif is_settled:
        headline = _("Through to the final: {names}!", names=listed(names))
    else:
        headline = _("Through so far: {names}!", names=listed(names))
    words = _("The best {count} of all go through to the final.", count=draw.plan.finalists)
    return ResultWords(occasion, title, headline, "" if is_settled and names else words, frozenset(through))


def result_words(state: SessionState, number: int, game: Game) -> ResultWords:
    """For any finished game of the event. `state` need have only the party and its draw."""
    draw, title = _draw_of(state, game), title_of(state, number, game)
    if draw and _is_for_the_title(draw, number):
        if draw.champion:
            return ResultWords(Occasion.TITLE, title, _("The champion: {name}!", name=draw.champion.shown))
        return ResultWords(Occasion.TIE, title, _("A tie for the title!"), _("They play one more turn each."))
    if draw:
        return _qualifying(state, draw, game, title)
    if len(game.active) == 1:
        return ResultWords(Occasion.SOLO, title, _("Well played, {name}!", name=game.names[game.active[0]]))
    return ResultWords(Occasion.WIN, title, _winners_headline(game))
