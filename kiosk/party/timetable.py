"""When each game of a tournament will be, and whether it will end on time."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import NamedTuple

from kiosk.game.actions import Stage
from kiosk.party.actions import Plan
from kiosk.party.draw import Draw
from kiosk.party.pace import Pace
from kiosk.party.planning import minutes_of, shortened

_SLACK_MINUTES, _SLACK_SHARE = 3, 0.1  # over the time, before it is worth a word: whichever is more


@dataclass(frozen=True)
class Timetable:
    """All in minutes from now."""

    starts_in: tuple[int, ...]  # of each of the draw's coming games
    ends_in: int
    time_left: int  # of what the host gave; below 0 once that has passed
    late_by: int = 0  # if that is worth a word
    shorter: Plan | None = None  # on offer, while it is running late
    saves: int = 0  # what that would


class _Load(NamedTuple):
    """What one basket has to get through."""

    turns: int
    changeovers: int = 0


def timetable(draw: Draw, gone: int, turns_left: Mapping[str, int], pace: Pace) -> Timetable:
    """`gone` is in minutes. `turns_left` has each basket that can play, with the turns left in its game."""
    plan, time_left = draw.plan, draw.plan.minutes - gone
    loads, starts = {basket: _Load(turns) for basket, turns in turns_left.items()}, []
    for fixture in draw.coming:
        # A heat goes to the first basket that is free, and any other game waits for the last.
        pick = min if fixture.stage is Stage.HEAT else max
        basket = fixture.basket or pick(loads, key=lambda basket: pace.minutes(*loads[basket]))
        turns, changeovers = loads.get(basket, _Load(0))
        changeovers += bool(turns)
        starts.append(pace.minutes(turns, changeovers))
        loads[basket] = _Load(turns + fixture.turns * (len(fixture.players) or plan.finalists), changeovers)
    ends_in = max(pace.minutes(*load) for load in loads.values())
    if draw.is_open:  # the final is played when only its own time is left
        final_in = max(starts[0], time_left - minutes_of(plan, 0, pace))
        return Timetable((final_in,), max(time_left, ends_in), time_left)
    is_late = ends_in > 0 and ends_in - time_left > max(_SLACK_MINUTES, _SLACK_SHARE * plan.minutes)
    table = Timetable(tuple(starts), ends_in, time_left, ends_in - time_left if is_late else 0)
    if not is_late or not draw.coming or draw.final:
        return table
    waiting = sum(len(heat.players) for heat in draw.coming_heats)
    changeovers = sum(load.changeovers for load in loads.values())
    shorter = shortened(plan, waiting, changeovers, time_left - pace.minutes(max(turns_left.values())), pace)
    saves = minutes_of(plan, waiting, pace) - minutes_of(shorter or plan, waiting, pace)
    return replace(table, shorter=shorter, saves=saves)
