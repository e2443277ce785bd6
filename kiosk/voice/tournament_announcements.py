"""What is said aloud about a tournament."""

from kiosk.game.actions import Stage
from kiosk.presentation.phrases import counted
from kiosk.presentation.up_next import next_game
from kiosk.session.state import SessionState

_TITLES = {Stage.PLAY_OFF: "a play-off", Stage.FINAL: "the final"}


def news_of(state: SessionState) -> tuple[object, str] | None:
    """A line that is worth saying now, with what it is about, so that it is said only once."""
    draw, call = state.live_draw, next_game(state)
    if draw and draw.champion:
        return draw.champion.id, f"{draw.champion.shown} is the champion! Give them a cheer!"
    if call is None or (draw and draw.is_paused):
        return None
    about = call.fixture, state.is_playing
    title = _TITLES.get(call.fixture.stage, call.fixture.title.lower())
    if not state.is_playing:
        return about, f"Up next, in {title}: {call.who}."
    if state.game.round == state.game.rounds:
        return about, f"{call.who}: get ready for {title}, in about {counted(call.minutes, 'minute')}."
    return None
