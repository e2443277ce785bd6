"""What is said of a tournament's plan, at the kiosk and on the host's phone."""

from itertools import count

from kiosk.party import planning
from kiosk.party.actions import Plan
from kiosk.presentation.phrases import duration
from kiosk.refusals import RuleError
from kiosk.session.state import SessionState


def verdict_on(plan: Plan, state: SessionState) -> tuple[str, bool]:
    """The words, and whether it can be played."""
    entrants, pace = len(state.party.entrants), state.timing.pace
    try:
        planning.check(plan, entrants, pace)
    except RuleError as error:
        return f"{error}.", False
    if plan.is_drop_in:
        goes = next(goes for goes in count() if planning.minutes_of(plan, goes + 1, pace) > plan.minutes)
        return f"There is time for about {goes} goes. The best scores meet in the final.", True
    return f"It takes about {duration(planning.minutes_of(plan, entrants, pace))}.", True
