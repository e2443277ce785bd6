"""What is said aloud about a tournament."""

from kiosk.game.actions import Stage
from kiosk.language.catalogue import _, ngettext
from kiosk.party.actions import PartyBasket
from kiosk.party.draw import Fixture
from kiosk.presentation.phrases import listed
from kiosk.presentation.stakes import Occasion, result_words
from kiosk.presentation.up_next import next_game
from kiosk.session.state import SessionState


def outcome_of(state: SessionState) -> tuple[str, ...]:
    """What the game that has just finished means: who is through, or who is level."""
    if not (state.game.finished and state.game.stage):
        return ()
    result = result_words(state, state.game_id or 0, state.game)
    if result.occasion is Occasion.TITLE:  # which is news, as it may also come of someone's going home
        return ()
    is_a_tie = state.draw and state.draw.next and state.draw.next.stage is Stage.PLAY_OFF
    return (result.headline, result.words) if is_a_tie and result.words else (result.headline,)


def _up_next(fixture: Fixture, names: str) -> str:
    if fixture.stage is Stage.FINAL:
        return _("Up next, in the final: {names}.", names=names)
    if fixture.stage is Stage.PLAY_OFF:
        return _("Up next, in a play-off: {names}.", names=names)
    return _("Up next, in heat {number}: {names}.", number=fixture.number, names=names)


def _get_ready(fixture: Fixture, names: str, minutes: int) -> str:
    when = ngettext(
        "It starts in about {count} minute.", "It starts in about {count} minutes.", max(1, minutes)
    )
    if fixture.stage is Stage.FINAL:
        return _("A call for the final: {names}.", names=names) + " " + when
    if fixture.stage is Stage.PLAY_OFF:
        return _("A call for a play-off: {names}.", names=names) + " " + when
    return _("A call for heat {number}: {names}.", number=fixture.number, names=names) + " " + when


def _to_its_basket(fixture: Fixture, basket: PartyBasket) -> str:
    names = listed([guest.shown for guest in fixture.players])
    return _up_next(fixture, names) + " " + _("Please go to {basket}.", basket=basket.name)


def news_of(state: SessionState) -> dict[object, str]:
    """The lines that are worth saying now, each by what it is about, so that it is said only once."""
    draw, call = state.live_draw, next_game(state)
    if draw and draw.champion:
        line = _("The champion: {name}!", name=draw.champion.shown) + " " + _("Let's hear a cheer!")
        return {draw.champion.id: line}
    if draw is None or call is None or draw.is_paused:
        return {}
    if state.has_more_baskets:  # every basket calls every game, as the guests may be at any
        called = (fixture for fixture in draw.coming if fixture.basket in state.party.baskets)
        return {each: _to_its_basket(each, state.party.baskets[each.basket]) for each in called}
    about, names = (call.fixture, state.is_playing), listed([guest.shown for guest in call.fixture.players])
    if not state.is_playing:
        return {about: _up_next(call.fixture, names)}
    if state.game.round == state.game.rounds:
        return {about: _get_ready(call.fixture, names, call.minutes)}
    return {}
