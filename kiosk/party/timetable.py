"""When each game of a tournament will be, and whether it will end on time."""

from dataclasses import dataclass, replace

from kiosk.game.actions import Stage
from kiosk.party.actions import Plan
from kiosk.party.draw import Draw
from kiosk.party.planning import minutes_of, shortened, turns_of

_SLACK_MINUTES, _SLACK_SHARE = 3, 0.1  # over the time, before it is worth a word: whichever is more
_BELIEVABLE_MINUTES = 6 * 60  # over the time; any more, and it is the clock that has jumped


@dataclass(frozen=True)
class Timetable:
    """All in minutes from now."""

    starts_in: tuple[int, ...]  # of each of the draw's coming games
    ends_in: int
    time_left: int  # of what the host gave; below 0 once that has passed
    late_by: int = 0  # if that is worth a word
    shorter: Plan | None = None  # on offer, while it is running late
    saves: int = 0  # what that would


def minutes_gone(draw: Draw, started_at_s: float, now_s: float) -> int:
    """A Pi has no clock of its own, so where the time makes no sense the turns played stand in for it."""
    minutes = int((now_s - started_at_s) // 60)
    if 0 <= minutes <= draw.plan.minutes + _BELIEVABLE_MINUTES:
        return minutes
    return minutes_of(sum(game.turns * len(game.ranked) for game in draw.heats))


def timetable(draw: Draw, gone: int, turns_in_play: int, is_heat_in_play: bool = False) -> Timetable:
    """`gone` is in minutes, and `turns_in_play` are those left in the game at the basket."""
    plan, turns, starts, time_left = draw.plan, turns_in_play, [], draw.plan.minutes - gone
    for fixture in draw.coming:
        starts.append(minutes_of(turns))
        turns += fixture.turns * (len(fixture.players) or plan.finalists)
    if draw.is_open:  # the final is played when only its own time is left
        starts = [max(starts[0], time_left - minutes_of(plan.finalists * plan.final_turns))]
        return Timetable(tuple(starts), max(time_left, minutes_of(turns)), time_left)
    over = minutes_of(turns) - time_left
    is_late = turns > 0 and over > max(_SLACK_MINUTES, _SLACK_SHARE * plan.minutes)
    table = Timetable(tuple(starts), minutes_of(turns), time_left, over if is_late else 0)
    if not table.late_by or not draw.coming or draw.final:
        return table
    heats = [fixture for fixture in draw.coming if fixture.stage is Stage.HEAT]
    begun = len(draw.heats) + is_heat_in_play
    waiting = sum(len(heat.players) for heat in heats)
    shorter = shortened(
        plan, waiting, max(1, begun + len(heats)), begun > 0, time_left - minutes_of(turns_in_play)
    )
    saves = minutes_of(turns_of(plan, waiting) - turns_of(shorter or plan, waiting))
    return replace(table, shorter=shorter, saves=saves)
