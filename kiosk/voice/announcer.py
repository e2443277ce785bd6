"""Turns the controller's events into calls."""

from collections.abc import Callable

from kiosk.session import events
from kiosk.session.moments import Moment
from kiosk.voice.announcements import Announcement, call_for
from kiosk.voice.tournament_announcements import news_of, outcome_of


class Announcer:
    """A subscriber. It waits for the moments that a move earns, as their tune comes before its words."""

    def __init__(self, say: Callable[[Announcement], None]) -> None:
        self._say = say
        self._unsaid: list[tuple[events.Committed, list[Moment]]] = []
        self._news: object = None

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.Committed():
                self._unsaid.append((event, []))
            case events.Earned(moment):
                self._unsaid[-1][1].append(moment)
            case events.Changed(state):
                unsaid, self._unsaid = self._unsaid, []
                for move, moments in unsaid:
                    self._say(call_for(move.before, move.actions, move.after, moments))
                if any(move.after.finished for move, _ in unsaid[-1:]) and (outcome := outcome_of(state)):
                    self._say(Announcement(outcome, interrupts=False))
                about, line = news_of(state) or (None, "")
                if line and about != self._news:
                    self._say(Announcement((line,), interrupts=False))
                self._news = about
