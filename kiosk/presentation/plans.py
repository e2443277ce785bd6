"""What is said of a tournament's plan, at the kiosk and on the host's phone."""

from dataclasses import replace
from itertools import count

from kiosk.language.catalogue import _, ngettext
from kiosk.party import planning
from kiosk.party.actions import Plan
from kiosk.presentation.phrases import duration
from kiosk.refusals import RuleError
from kiosk.session.state import SessionState


def verdict_on(plan: Plan, state: SessionState) -> tuple[str, bool]:
    """The words, and whether it can be played."""
    entrants, pace = len(state.party.entrants), state.timing.pace
    plan = replace(plan, baskets=state.party.basket_count)
    try:
        planning.check(plan, entrants, pace)
    except RuleError as error:
        return f"{error}.", False
    if plan.is_drop_in:
        goes = next(goes for goes in count() if planning.minutes_of(plan, goes + 1, pace) > plan.minutes)
        words = ngettext(
            "There is time for about {count} try. The best scores meet in the final.",
            "There is time for about {count} tries. The best scores meet in the final.",
            goes,
        )
        return words, True
    return _("It takes about {time}.", time=duration(planning.minutes_of(plan, entrants, pace))), True
