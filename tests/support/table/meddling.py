"""What may happen at any moment of a turn, and must change nothing but what it means to."""

from collections.abc import Callable
from dataclasses import replace

from kiosk.game.slots import slots_showing
from kiosk.session import commands
from tests.support.table.basket import Cube, Where
from tests.support.table.rules import less
from tests.support.table.table import FORCED, Table


def _restart_camera(table: Table) -> None:
    table.basket.stop_camera()
    _come_back(table)


def _restart_kiosk(table: Table) -> None:
    before = table.kiosk.state
    table.kiosk.restart()
    after = table.kiosk.state
    was, now = ((each.is_asking, each.following.question) for each in (before, after))
    assert now == was, "a restart changed the question"
    _come_back(table)


def _come_back(table: Table) -> None:
    table.basket.start_camera()
    table.look()


def _undo_and_redo(table: Table) -> None:
    history = table.kiosk.state.history
    assert history
    steps = min(table.rng.choice((1, 1, 2, 3, 6)), len(history.done) - 1)
    for _ in range(steps):
        table.tap(commands.Undo())
    if table.chance(0.2):
        _restart_kiosk(table)
    for _ in range(steps):
        table.tap(commands.Redo())


def _fix_and_undo(table: Table) -> None:
    """The fix may answer a question, and so end the turn. That is undone too.

    They leave alone a die that later rolls wait for, as Undo would then take those back first.
    """
    state = table.kiosk.state
    if roll := state.game.turn.roll:
        waits_anyway = state.following.question or roll.maybe_kept or roll.offered or state.game.turn.waiting
        if state.following.is_behind and not waits_anyway:
            return
        steps = len(table.kiosk.state.history.done)
        table.tap(commands.Fix(table.rng.randrange(table.rules.dice), table.rng.randint(1, 6)))
        if table.chance(0.2):
            _restart_kiosk(table)
        while len(table.kiosk.state.history.done) > steps:
            table.tap(commands.Undo())


def _is_plain(cube: Cube) -> bool:
    return cube.face == cube.counts and not cube.doubt


def _fix(table: Table) -> None:
    """A die was misread. Of two that look alike, the guest may tap either on the screen."""
    state, truth, cubes = table.kiosk.state, table.truth, table.basket.cubes
    roll, lying = state.game.turn.roll, [c for c in table.basket.lying() if c in table.basket.in_hand]
    is_in_step = state.game.turn.is_settled and len(state.game.turn.rolls) == len(truth.whole)
    if not (roll and lying and is_in_step and all(map(_is_plain, cubes))) or state.following.question:
        return
    if state.game.turn.held_by_touch or table.excuse or _is_out_of_step(table):
        return
    cube, value = table.rng.choice(lying), table.rng.randint(1, 6)
    slots = table.rng.sample(range(len(roll.dice)), len(roll.dice))
    if table.rules.scores_each_roll:
        if cube not in table.basket.last_thrown or not _would_still_be_kept(table, cube, value):
            return
        slots = [slot for slot in slots if slot in roll.thrown]
    (slot,) = slots_showing(roll, [cube.counts], slots)
    assert slot is not None
    table.tap(commands.Fix(slot, value))
    for dice in (truth.whole[-1].hand, *(r.kept for r in truth.rolls[len(truth.whole) :])):
        dice.remove(cube.counts)
        dice[:] = sorted([*dice, value])
    cube.counts = value
    truth.end_if_no_choice()


def _is_out_of_step(table: Table) -> bool:
    """Whether the turn on the screen is over, or has a roll that is to be taken out of it."""
    return table.truth.is_ahead_of(table.kiosk) or any(roll.way_out for roll in table.truth.rolls)


def _would_still_be_kept(table: Table, cube: Cube, value: int) -> bool:
    """Guests go by the real dice, so no misreading lies behind a keep that they have made."""
    roll, kept = table.truth.whole[-1], [each.counts for each in table.basket.in_hand]
    if table.basket.in_hand is table.basket.cubes:
        return True
    fixed = replace(roll, hand=[*less(roll.hand, [cube.counts]), value])
    may_keep = table.rules.may_keep
    return may_keep(roll, kept) and may_keep(fixed, [*less(kept, [cube.counts]), value])


def _pause(table: Table) -> None:
    table.tap(commands.Pause(True))
    table.look()
    if table.chance(0.3):
        _restart_kiosk(table)
    table.tap(commands.Pause(False))


def _reach_in(table: Table) -> None:
    table.basket.reach_in()
    table.look()


def _nudge(table: Table) -> None:
    if plain := [cube for cube in table.basket.lying() if not cube.doubt]:
        table.basket.reach_in()
        table.basket.shove(table.rng.choice(plain), 0.15, 0.9)
        table.look()


def _is_between_rolls(table: Table) -> bool:
    state = table.kiosk.state
    is_busy = state.is_asking or table.is_throwing or _is_out_of_step(table)
    return bool(table.truth.whole) and not (is_busy or table.excuse)


def _tip_a_die_over(table: Table) -> None:
    """A finger rolls it onto its next face, and it keeps its value."""
    plain = [cube for cube in table.basket.lying() if _is_plain(cube)]
    if plain and _is_between_rolls(table):
        cube = table.rng.choice(plain)
        table.basket.reach_in()
        table.basket.shove(cube, 0.8, 1.4, cube.face % 6 + 1)
        table.look()


def _lift_a_die_and_put_it_back(table: Table) -> None:
    """It is out of the basket for a while, and keeps its value whichever way up it is put down."""
    plain = [cube for cube in table.basket.lying() if _is_plain(cube)]
    if plain and _is_between_rolls(table):
        cube = table.rng.choice(plain)
        table.basket.take([cube])
        table.look()
        table.basket.put_back(cube, cube.face if table.chance(0.8) else table.rng.randint(1, 6))
        table.look()


def _cover_a_die(table: Table) -> None:
    """Nothing gives the cover away. Meanwhile another die may be tipped onto the same face."""
    plain = [cube for cube in table.basket.lying() if _is_plain(cube)]
    if len(plain) > 1 and _is_between_rolls(table):
        table.basket.covered, other = table.rng.sample(plain, 2)
        if other.face != table.basket.covered.face and table.chance(0.5):
            table.basket.shove(other, 0.8, 1.4, table.basket.covered.face)
        table.basket.reach_in()
        table.look()
        table.basket.covered = None
        table.look()


def _kick_the_basket(table: Table) -> None:
    if _is_between_rolls(table) and all(map(_is_plain, table.basket.cubes)):
        for cube in table.basket.lying()[:2]:
            table.basket.shove(cube, 0.6, 0.9, table.rng.choice([None, cube.face % 6 + 1]))
        table.look()


def _drop_in_a_sixth_die(table: Table) -> None:
    basket = table.basket
    if _is_between_rolls(table) and len(basket.lying()) == table.rules.dice:
        basket.cubes.append(spare := Cube())
        basket.drop(spare, table.rng.randint(1, 6))
        table.look()
        basket.take([spare])
        basket.cubes.remove(spare)
        table.look()


def _knock_camera(table: Table) -> None:
    table.basket.knock_camera()
    table.look()


# Each with its chance at every moment, of which a roll has about three.
_MEDDLING: dict[Callable[[Table], None], float] = {
    _restart_camera: 0.012,
    _restart_kiosk: 0.004,
    _undo_and_redo: 0.012,
    _fix_and_undo: 0.012,
    _fix: 0.008,
    _pause: 0.004,
    _reach_in: 0.01,
    _nudge: 0.01,
    _tip_a_die_over: 0.0004,
    _lift_a_die_and_put_it_back: 0.0004,
    _cover_a_die: 0.0004,
    _kick_the_basket: 0.0002,
    _drop_in_a_sixth_die: 0.0005,
    _knock_camera: 0.003,
}


def meddle(table: Table, zeal: float) -> None:
    """Perhaps do some of these things. `zeal` multiplies their chances."""
    for act, chance in _MEDDLING.items():
        name = act.__name__.strip("_").replace("_", " ")
        if table.basket.is_watched and table.chance(FORCED if name == table.forced else chance * zeal):
            table.did(name)
            act(table)
            table.check()


def children_play(table: Table) -> None:
    """The camera is paused, and the dice in the basket are thrown about."""
    basket = table.basket
    table.tap(commands.Pause(True))
    for _ in range(table.rng.randint(1, 3)):
        cubes = [cube for cube in basket.lying() if table.chance(0.7)]
        basket.take(cubes)
        if table.chance(0.5):
            table.look()
        for cube in cubes:
            cube.doubt = None
            basket.drop(cube, table.rng.randint(1, 6))
        table.look()
    table.tap(commands.Pause(False))
    lying = basket.lying(Where.BASKET)
    if sorted(cube.face for cube in lying) == sorted(cube.counts for cube in lying):
        for cube in lying:  # nobody can tell that they have changed places
            cube.counts = cube.face
    table.excuse = "dice that were played with"
