"""Fits a tournament into the time that there is."""

import math
from dataclasses import replace

from kiosk.game.moves import MAX_PLAYERS
from kiosk.game.yardzee.boxes import LENGTHS
from kiosk.party.actions import Plan
from kiosk.party.pace import Pace
from kiosk.refusals import Refusal, RuleError

MIN_MINUTES, MAX_MINUTES = 5, 720
MAX_TEAM_SIZE = 8
_USUAL_HEAT = 6  # players; in a larger one the wait for a turn is too long
_USUAL_FINAL = 4
_MAX_DROP_IN_TURNS = 6  # turns; nobody who passes by stays for thirteen
_SHARE_FOR_GOES = 0.7  # of a drop-in's time, before its final is made shorter
_MIN_SHARE_OF_TIME = 0.85  # of what the fullest plan would use
_PLAY_OFF_PLAYERS = 3  # that a plan of one-turn heats leaves room for, as a count-back often fails there


class NoRoomError(RuleError):
    """Not everyone can have even one turn."""


def minutes_of(plan: Plan, entrants: int, pace: Pace, heats: int | None = None) -> int:
    """How long it takes if each entrant has one of `heats`, or of those planned, and nobody ties."""
    heats = max(1, plan.heats) if heats is None else heats
    in_a_row = math.ceil(heats / plan.baskets)  # the heats at the busiest basket
    players = entrants * in_a_row / heats if heats and not plan.is_drop_in else entrants / plan.baskets
    return pace.minutes(math.ceil(players) * plan.heat_turns + plan.finalists * plan.final_turns, in_a_row)


def heat_counts(entrants: int) -> range:
    """The numbers of heats that leave none too large, and nobody alone."""
    return range(math.ceil(entrants / MAX_PLAYERS), max(1, entrants // 2) + 1)


def finalist_counts(entrants: int) -> range:
    return range(2, min(MAX_PLAYERS, max(2, entrants)) + 1)


def _merit(plan: Plan) -> tuple[int, ...]:
    """A final that is worth watching comes first, and then the longest heats."""
    return plan.final_turns > 1, plan.heat_turns, plan.final_turns


def _plans(minutes: int, heats: int, entrants: int, baskets: int) -> list[Plan]:
    lengths = [turns for turns in LENGTHS if heats or turns <= _MAX_DROP_IN_TURNS]
    finalists = min(_USUAL_FINAL, entrants)
    return [Plan(minutes, heats, turns, finalists, final, baskets) for turns in lengths for final in LENGTHS]


def _fullest(plans: list[Plan], entrants: int, pace: Pace) -> Plan | None:
    """The best of those that fit and use most of the time. It leaves room for a likely play-off if it can."""
    spare = {plan: plan.minutes - minutes_of(plan, entrants, pace) for plan in plans}
    play_off = pace.minutes(_PLAY_OFF_PLAYERS, 1)
    roomy = [plan for plan in plans if spare[plan] >= (play_off if plan.heat_turns == 1 else 0)]
    if not (fitting := roomy or [plan for plan in plans if spare[plan] >= 0]):
        return None
    most = max(plan.minutes - spare[plan] for plan in fitting)
    return max(
        (plan for plan in fitting if plan.minutes - spare[plan] >= _MIN_SHARE_OF_TIME * most), key=_merit
    )


def _heats_to_try(entrants: int, baskets: int) -> list[int]:
    """The usual number first, and then fewer, as larger heats save changeovers.

    Every basket gets as many as the others, where there are guests enough.
    """
    allowed = heat_counts(entrants)
    counts = range(math.ceil(entrants / _USUAL_HEAT), allowed[0] - 1, -1)
    return list(dict.fromkeys(min(baskets * math.ceil(heats / baskets), allowed[-1]) for heats in counts))


def plan_for(entrants: int, minutes: int, pace: Pace, *, is_drop_in: bool = False, baskets: int = 1) -> Plan:
    """One heat each and a final. A drop-in has room for everyone to play once, if the final can spare it."""
    if is_drop_in:
        goers = max(entrants, _USUAL_HEAT)
        while goers > _USUAL_FINAL and pace.minutes(goers) > baskets * minutes * _SHARE_FOR_GOES:
            goers -= 1
        return _fullest(_plans(minutes, 0, goers, baskets), goers, pace) or Plan(minutes, 0, 1, 2, 1, baskets)
    if entrants < 2:
        raise RuleError(Refusal.TOO_FEW_GUESTS)
    for heats in _heats_to_try(entrants, baskets):
        if plan := _fullest(_plans(minutes, heats, entrants, baskets), entrants, pace):
            return plan
    needed = min(minutes_of(plan, entrants, pace) for plan in _plans(minutes, heats, entrants, baskets))
    raise NoRoomError(Refusal.TOO_MANY_FOR_THE_TIME, count=entrants, minutes=minutes, needed=needed)


def check(plan: Plan, entrants: int, pace: Pace) -> None:
    """Raises RuleError unless a plan, which the host may have changed, can be played in its time."""
    if not MIN_MINUTES <= plan.minutes <= MAX_MINUTES:
        raise RuleError(Refusal.BAD_MINUTES, shortest=MIN_MINUTES, hours=MAX_MINUTES // 60)
    if plan.heat_turns not in LENGTHS or plan.final_turns not in LENGTHS:
        raise RuleError(Refusal.BAD_GAME_LENGTH)
    if plan.finalists not in finalist_counts(MAX_PLAYERS if plan.is_drop_in else entrants):
        raise RuleError(Refusal.BAD_FINAL_SIZE)
    if not plan.is_drop_in and (entrants < 2 or plan.heats not in heat_counts(entrants)):
        raise RuleError(Refusal.BAD_HEAT_COUNT, count=entrants, heats=plan.heats)
    if (needed := minutes_of(plan, 2 if plan.is_drop_in else entrants, pace)) > plan.minutes:
        raise NoRoomError(Refusal.PLAN_TOO_LONG, needed=needed, minutes=plan.minutes)


def team_size_for(people: int, teams: int, minutes: int, pace: Pace, baskets: int = 1) -> int | None:
    """The smallest teams with which everyone fits, beside the `teams` that there are. None if none would."""
    for size in range(2, MAX_TEAM_SIZE + 1):
        entrants = math.ceil(people / size) + teams
        if people > 1 and entrants >= 2:
            plans = _plans(minutes, _heats_to_try(entrants, baskets)[-1], entrants, baskets)
            if _fullest(plans, entrants, pace):
                return size
    return None


def shortened(plan: Plan, waiting: int, heats: int, minutes_left: int, pace: Pace) -> Plan | None:
    """The least cut that would end on time, or else the deepest. None if there is nothing to cut.

    `waiting` have yet to play, in `heats` more heats. The final keeps its number of players.
    """
    plans = [
        replace(plan, heat_turns=heat_turns, final_turns=final_turns)
        for heat_turns in (LENGTHS if waiting else [plan.heat_turns])
        for final_turns in LENGTHS
        if heat_turns <= plan.heat_turns and final_turns <= plan.final_turns
    ]
    minutes = {other: minutes_of(other, waiting, pace, heats) for other in plans if other != plan}
    if fitting := [other for other, needed in minutes.items() if needed <= minutes_left]:
        return max(fitting, key=_merit)
    return min(minutes, key=minutes.__getitem__, default=None)
