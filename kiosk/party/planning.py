"""Fits a tournament into the time that there is."""

import math
from dataclasses import replace

from kiosk.game.boxes import LENGTHS
from kiosk.game.moves import MAX_PLAYERS, SECONDS_A_TURN
from kiosk.party.actions import Plan
from kiosk.refusals import Refusal, RuleError

MIN_MINUTES, MAX_MINUTES = 5, 720
MAX_TEAM_SIZE = 8
_USUAL_HEAT = 6  # players; in a larger one the wait for a turn is too long
_USUAL_FINAL = 4
_MAX_DROP_IN_TURNS = 6  # turns; nobody who passes by stays for thirteen
_SHARE_FOR_GOES = 0.7  # of a drop-in's time, before its final is made shorter
_MIN_SHARE_OF_TIME = 0.85  # of what the fullest plan would use


class NoRoomError(RuleError):
    """Not everyone can have even one turn."""


def turns_in(minutes: float) -> int:
    return int(minutes * 60 // SECONDS_A_TURN)


def turns_of(plan: Plan, entrants: int) -> int:
    """How many turns are played if each entrant has one heat, and nobody ties."""
    return entrants * plan.heat_turns + plan.finalists * plan.final_turns


def minutes_of(turns: int) -> int:
    return math.ceil(turns * SECONDS_A_TURN / 60)


def sizes(players: int, games: int) -> list[int]:
    """Players shared out as evenly as can be, the larger games first."""
    return [players // games + (game < players % games) for game in range(games)]


def heat_counts(entrants: int) -> range:
    """The numbers of heats that leave none too large, and nobody alone."""
    return range(math.ceil(entrants / MAX_PLAYERS), max(1, entrants // 2) + 1)


def finalist_counts(entrants: int) -> range:
    return range(2, min(MAX_PLAYERS, max(2, entrants)) + 1)


def _merit(plan: Plan) -> tuple[int, ...]:
    """A final that is worth watching comes first, and then the longest heats."""
    company = min(plan.finalists, _USUAL_FINAL)
    return plan.final_turns > 1, plan.heat_turns, company, plan.final_turns, plan.finalists


def _fullest(plans: list[Plan], entrants: int) -> Plan:
    """The best of those that use most of the time."""
    most = max(turns_of(plan, entrants) for plan in plans)
    return max((plan for plan in plans if turns_of(plan, entrants) >= _MIN_SHARE_OF_TIME * most), key=_merit)


def plan_for(entrants: int, minutes: int, *, is_drop_in: bool = False) -> Plan:
    """One heat each and a final. A drop-in has room for everyone to play once, if the final can spare it."""
    if entrants < 2 and not is_drop_in:
        raise RuleError(Refusal.TOO_FEW_GUESTS)
    goers = min(max(entrants, _USUAL_HEAT), int(turns_in(minutes) * _SHARE_FOR_GOES))
    expected = goers if is_drop_in else entrants
    heats = 0 if is_drop_in else math.ceil(entrants / _USUAL_HEAT)
    plans = [
        Plan(minutes, heats, heat_turns, finalists, final_turns)
        for heat_turns in LENGTHS
        for final_turns in LENGTHS
        for finalists in finalist_counts(expected * 2 // 3)  # or the heats would decide nothing
        if heat_turns <= _MAX_DROP_IN_TURNS or not is_drop_in
    ]
    if fitting := [plan for plan in plans if turns_of(plan, expected) <= turns_in(minutes)]:
        return _fullest(fitting, expected)
    if is_drop_in:
        return Plan(minutes, 0, 1, 2, 1)
    raise NoRoomError(
        Refusal.TOO_MANY_FOR_THE_TIME, count=entrants, minutes=minutes, needed=minutes_of(entrants + 2)
    )


def check(plan: Plan, entrants: int) -> None:
    """Raises RuleError unless a plan, which the host may have changed, can be played in its time."""
    if not MIN_MINUTES <= plan.minutes <= MAX_MINUTES:
        raise RuleError(Refusal.BAD_MINUTES, shortest=MIN_MINUTES, hours=MAX_MINUTES // 60)
    if plan.heat_turns not in LENGTHS or plan.final_turns not in LENGTHS:
        raise RuleError(Refusal.BAD_GAME_LENGTH)
    if plan.finalists not in finalist_counts(MAX_PLAYERS if plan.is_drop_in else entrants):
        raise RuleError(Refusal.BAD_FINAL_SIZE)
    if not plan.is_drop_in and (entrants < 2 or plan.heats not in heat_counts(entrants)):
        raise RuleError(Refusal.BAD_HEAT_COUNT, count=entrants, heats=plan.heats)
    if (turns := turns_of(plan, 2 if plan.is_drop_in else entrants)) > turns_in(plan.minutes):
        raise NoRoomError(Refusal.PLAN_TOO_LONG, needed=minutes_of(turns), minutes=plan.minutes)


def team_size_for(people: int, teams: int, minutes: int) -> int | None:
    """The smallest teams with which everyone fits, beside the `teams` that there are. None if none would."""
    for size in range(2, MAX_TEAM_SIZE + 1):
        entrants = math.ceil(people / size) + teams
        if people > 1 and entrants >= 2 and entrants + 2 <= turns_in(minutes):
            return size
    return None


def shortened(plan: Plan, waiting: int, heats: int, has_begun: bool, minutes_left: float) -> Plan | None:
    """The least cut that would end on time, or else the deepest. None if there is nothing to cut.

    `waiting` have yet to play, and `heats` counts the played ones too. Once they differ in length, each
    heat's winner goes on, so the final is given a place for each if it can be.
    """
    plans = []
    for heat_turns in (turns for turns in LENGTHS if turns <= plan.heat_turns):
        if heat_turns < plan.heat_turns and not waiting:
            continue
        counts = list(range(min(plan.finalists, _USUAL_FINAL), plan.finalists + 1))
        fair = [count for count in finalist_counts(MAX_PLAYERS) if count % heats == 0]
        if has_begun and heat_turns < plan.heat_turns and fair:
            counts = [count for count in fair if count <= plan.finalists] or fair[:1]
        plans += [
            replace(plan, heat_turns=heat_turns, finalists=finalists, final_turns=final_turns)
            for finalists in counts
            for final_turns in LENGTHS
            if final_turns <= plan.final_turns
        ]
    plans = [other for other in plans if turns_of(other, waiting) < turns_of(plan, waiting)]
    if fitting := [other for other in plans if turns_of(other, waiting) <= turns_in(minutes_left)]:
        return max(fitting, key=_merit)
    return min(plans, key=lambda other: turns_of(other, waiting), default=None)
