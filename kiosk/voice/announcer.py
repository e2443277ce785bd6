"""Turns the controller's events into calls."""

from collections.abc import Callable, Collection

from kiosk.session import events
from kiosk.session.moments import Moment
from kiosk.voice.announcements import Announcement, call_for
from kiosk.voice.tournament_announcements import news_of, outcome_of
from kiosk.voice.tunes import Tune


class Announcer:
    """A subscriber. It waits for the moments that a move earns, as their tune comes before its words."""

    def __init__(self, say: Callable[[Announcement], None]) -> None:
        self._say = say
        self._unsaid: list[tuple[events.Committed, list[Moment]]] = []
        self._news: Collection[object] = ()  # what has been said, and is still true

    def __call__(self, event: events.Event) -> None:
        match event:
            case events.Committed():
                self._unsaid.append((event, []))
            case events.Earned(moment) if self._unsaid:
                self._unsaid[-1][1].append(moment)
            case events.Earned():  # a title that the lead has only now confirmed
                self._say(Announcement((), interrupts=False, tune=Tune.WIN))
            case events.Changed(state):
                unsaid, self._unsaid = self._unsaid, []
                for move, moments in unsaid:
                    self._say(call_for(move.before, move.actions, move.after, moments))
                if any(move.after.finished for move, _ in unsaid[-1:]) and (outcome := outcome_of(state)):
                    self._say(Announcement(outcome, interrupts=False))
                news = news_of(state)
                for line in (line for about, line in news.items() if about not in self._news):
                    self._say(Announcement((line,), interrupts=False))
                self._news = news.keys()
