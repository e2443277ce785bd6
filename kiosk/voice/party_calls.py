"""What is said aloud about a tournament."""

from kiosk.control.situation import Situation
from kiosk.game.actions import Stage
from kiosk.views.calls import next_call
from kiosk.views.tiles import counted


def news_of(situation: Situation) -> tuple[object, str] | None:
    """A line that is worth saying now, with what it is about, so that it is said only once."""
    draw, call = situation.live_draw, next_call(situation)
    if draw and draw.champion:
        return draw.champion.id, f"{draw.champion.shown} is the champion! Give them a cheer!"
    if call is None:
        return None
    about = call.fixture, situation.is_playing
    title = (
        "a play-off"
        if call.fixture.stage is Stage.PLAY_OFF
        else "the final"
        if call.fixture.stage is Stage.FINAL
        else call.fixture.title.lower()
    )
    if not situation.is_playing:
        return about, f"Up next, in {title}: {call.who}."
    if situation.game.round == situation.game.rounds:
        return about, f"{call.who}: get ready for {title}, in about {counted(call.minutes, 'minute')}."
    return None
