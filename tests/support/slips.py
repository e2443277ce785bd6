"""Slips that only the order of events gives away, played on a lawn seen from a tripod.

Each begins with 2-3-5-5-6 lying there as the first roll, and returns the true count of rolls and hand.
"""

from collections.abc import Callable

from calibration.setup import mark, watcher_for
from tests.support.lawn import Kiosk
from tests.support.tripod import TripodLawn
from tests.support.true_reader import TrueReader

TrueTurn = tuple[int, list[int]]
Slip = Callable[[TripodLawn], TrueTurn]


def _put_keepers_by(lawn: TripodLawn, *, outside: bool, turning_to: int | None, rest_first: bool) -> TrueTurn:
    keepers = lawn.showing(5, 5)
    others = [die for die in lawn.dice if die not in keepers]
    if rest_first:
        lawn.lift(*others)
        lawn.wait(1)
    for die, face in zip(keepers, (None, turning_to), strict=True):
        lawn.lift(die)
        lawn.put_down(lawn.place_for_keeper(outside=outside), face)
    if not rest_first:
        lawn.lift(*others)
    lawn.walk_off()
    lawn.wait(0.6)
    lawn.throw(1, 1, 4)
    return 2, [1, 1, 4, 5, 5]


def keeper_turns_over_on_its_way_out(lawn: TripodLawn) -> TrueTurn:
    return _put_keepers_by(lawn, outside=True, turning_to=3, rest_first=False)


def keeper_turns_over_after_the_rest_are_gathered(lawn: TripodLawn) -> TrueTurn:
    return _put_keepers_by(lawn, outside=True, turning_to=3, rest_first=True)


def keeper_turns_over_as_it_is_pushed_aside(lawn: TripodLawn) -> TrueTurn:
    return _put_keepers_by(lawn, outside=False, turning_to=3, rest_first=False)


def _lift_and_put_back(lawn: TripodLawn, face: int) -> TrueTurn:
    lawn.lift(*lawn.showing(6))
    lawn.walk_off(keeps_dice=True)
    lawn.wait(1)
    lawn.put_down(lawn.place_in_area(), face)
    lawn.walk_off()
    return 1, [2, 3, 5, 5, 6]


def die_is_lifted_and_put_back(lawn: TripodLawn) -> TrueTurn:
    return _lift_and_put_back(lawn, 6)


def die_is_put_back_on_another_face(lawn: TripodLawn) -> TrueTurn:
    return _lift_and_put_back(lawn, 1)


def keeper_is_knocked_over_with_the_thrower_in_view(lawn: TripodLawn) -> TrueTurn:
    lawn.lift(*lawn.showing(2, 3))
    lawn.reach(lawn.bearing * 6, 3)
    lawn.throw(1, 4, aims_s=0, knocking=(lawn.showing(5)[0], 1))
    lawn.walk_off()
    return 2, [1, 4, 5, 5, 6]


def die_is_thrown_back_onto_its_place_and_face(lawn: TripodLawn) -> TrueTurn:
    (die,) = lawn.showing(6)
    lawn.lift(die)
    lawn.reach(lawn.bearing * 6, 3)
    lawn.throw(6, aims_s=0, landing_at=die.centre[:2] + 0.1)
    lawn.walk_off()
    return 2, [2, 3, 5, 5, 6]


SLIPS: tuple[Slip, ...] = (
    keeper_turns_over_on_its_way_out,
    keeper_turns_over_after_the_rest_are_gathered,
    keeper_turns_over_as_it_is_pushed_aside,
    die_is_lifted_and_put_back,
    die_is_put_back_on_another_face,
    keeper_is_knocked_over_with_the_thrower_in_view,
    die_is_thrown_back_onto_its_place_and_face,
)


def watched(lawn: TripodLawn, after_each_frame: Callable[[Kiosk], None] = lambda kiosk: None) -> Kiosk:
    """A kiosk that has seen all of the lawn's frames through the true reader."""
    kiosk, reader, empty = Kiosk(), TrueReader(lawn), next(lawn.frames()).picture
    watcher = watcher_for(empty, mark(empty, lawn.outline, lawn.rig.view.die_px))
    with reader.installed():
        for frame in reader.frames():
            kiosk.watch(watcher, frame)
            after_each_frame(kiosk)
    return kiosk


def verdict(slip: Slip, seed: int) -> str:
    """Whether the kiosk is right, asks, or is wrong with no question."""
    lawn = TripodLawn(seed, width=640)
    lawn.throw(2, 3, 5, 5, 6)
    lawn.wait(0.6)
    truth = slip(lawn)
    lawn.wait(1.2)
    kiosk = watched(lawn)
    if kiosk.state.is_asking:
        return "asks"
    return "right" if (kiosk.rolls, kiosk.hand) == truth else "WRONG"
