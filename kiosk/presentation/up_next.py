"""Who is up next and when, in the same words on the kiosk, the TV, phones and the speaker."""

from dataclasses import dataclass

from kiosk.game.actions import Stage
from kiosk.language.catalogue import _, later, ngettext
from kiosk.language.sentence import Sentence
from kiosk.party.draw import Fixture, stage_name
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
            ngettext(
                "{names} and {count} more",
                "{names} and {count} more",
                len(names) - shown,
                names=", ".join(names[:shown]),
            )
            for shown in range(len(names) - 1, 0, -1)
        )
        return next((line for line in (self.who, *shorter) if len(line) <= _LINE), self.who)

    @property
    def why(self) -> str:
        """What a play-off is for. Other games need no explaining."""
        is_play_off = self.fixture.stage is Stage.PLAY_OFF
        return play_off_words(is_for_the_title=self.fixture.is_for_the_title) if is_play_off else ""


def play_off_words(*, is_for_the_title: bool) -> str:
    if is_for_the_title:
        return _("The final was a tie. One turn each, and the highest takes the title.")
    return _("A tie for a place in the final. One turn each, and the highest goes through.")


def roughly(minutes: int) -> str:
    if not minutes:
        # Translators: this, "in about {time}" and "after the break" say when a game starts, after its title.
        return _("now")
    return _(
        "in about {time}",
        time=duration(minutes if minutes < _ROUNDED_FROM_MINUTES else 5 * round(minutes / 5)),
    )


def _and_where(state: SessionState, fixture: Fixture, when: str) -> str:
    if not state.has_more_baskets or (basket := state.party.baskets.get(fixture.basket)) is None:
        return when
    # Translators: such as "now, at Basket 2". The host may have given the basket any name.
    return _("{when}, at {basket}", when=when, basket=basket.name)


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
            else _("The best {count}", count=draw.plan.finalists),
            _and_where(state, fixture, _("after the break") if draw.is_paused else roughly(minutes)),
        )
        for fixture, minutes in zip(draw.coming, timetable.starts_in, strict=True)
    ]


def next_game(state: SessionState) -> UpcomingGame | None:
    """The next game, once it is known who plays in it. One that was given to this basket comes first."""
    games = upcoming_games(state)
    games = [call for call in games if call.fixture == state.next_here] or games[:1]
    return next((call for call in games if call.fixture.players), None)


def title_of_unfinished(game: Outcome) -> str:
    names = listed([*(part.name for part in game.parts), *[_("A mystery guest")] * len(game.nameless)])
    return _("{game}: {names}", game=stage_name(game.stage), names=names) if game.stage else names


def left_unfinished(state: SessionState) -> str | None:
    """What the host is told while a tournament waits for a game that was put by."""
    if not (state.live_draw and state.live_draw.put_by):
        return None
    match state.live_draw.put_by[0].stage:
        case Stage.FINAL:
            return Sentence(later("The final was left unfinished. Finish it, or end it."))
        case Stage.PLAY_OFF:
            return Sentence(later("A play-off was left unfinished. Finish it, or end it."))
    return Sentence(later("A heat was left unfinished. Finish it, or end it."))
