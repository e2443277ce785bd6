"""Who is up next and when, in the same words on the kiosk, the TV, phones and the speaker."""

from dataclasses import dataclass

from kiosk.game.actions import Stage
from kiosk.party.draw import Fixture
from kiosk.party.results import Outcome
from kiosk.presentation.phrases import duration, listed
from kiosk.session.state import SessionState

_ROUNDED_FROM_MINUTES = 12  # further off, a figure to the minute would promise too much
_LINE = 44  # letters


@dataclass(frozen=True)
class UpcomingGame:
    """A game to come."""

    fixture: Fixture
    minutes: int
    who: str
    when: str

    @property
    def briefly(self) -> str:
        """As many of the names as fit in a line."""
        names = [guest.shown for guest in self.fixture.players]
        shorter = (
            listed([*names[:count], f"{len(names) - count} more"]) for count in range(len(names) - 1, 0, -1)
        )
        return next((line for line in (self.who, *shorter) if len(line) <= _LINE), self.who)


def roughly(minutes: int) -> str:
    if not minutes:
        return "now"
    return f"in about {duration(minutes if minutes < _ROUNDED_FROM_MINUTES else 5 * round(minutes / 5))}"


def upcoming_games(state: SessionState) -> list[UpcomingGame]:
    """In order. There are none unless a tournament is on."""
    draw, timetable = state.live_draw, state.timetable
    if draw is None or timetable is None:
        return []
    return [
        UpcomingGame(
            fixture,
            minutes,
            listed([guest.shown for guest in fixture.players])
            if fixture.players
            else f"The best {draw.plan.finalists}",
            "after the break" if draw.is_paused else roughly(minutes),
        )
        for fixture, minutes in zip(draw.coming, timetable.starts_in, strict=True)
    ]


def next_game(state: SessionState) -> UpcomingGame | None:
    """The next game, once it is known who plays in it."""
    return next((call for call in upcoming_games(state)[:1] if call.fixture.players), None)


def title_of_unfinished(game: Outcome) -> str:
    names = listed([part.name for part in (*game.parts, *game.nameless)])
    return f"{game.stage.capitalize()}: {names}" if game.stage else names


def left_unfinished(state: SessionState) -> str | None:
    """What the host is told while a tournament waits for a game that was put by."""
    games = state.live_draw.put_by if state.live_draw else ()
    return f"A {games[0].stage} was left unfinished. It must be taken up, or ended." if games else None


def title_of_game(state: SessionState) -> str:
    """Such as "Heat 2" or "Final". It is empty for a game that is in no tournament."""
    game, draw = state.game, state.draw
    if game.stage is Stage.HEAT and draw and not draw.plan.is_drop_in:
        return f"Heat {1 + sum(heat.number < (state.game_id or 0) for heat in (*draw.heats, *draw.put_by))}"
    return "Drop-in" if game.stage is Stage.HEAT else game.stage.capitalize() if game.stage else ""
