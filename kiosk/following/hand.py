"""Where the dice of the hand are: in the basket, taken out, or beside it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from itertools import permutations

from kiosk.following.state import FollowerState, Throw
from kiosk.game.actions import Held, Mended, Move, Placed, Roll, Rolled, Unsure, Why
from kiosk.game.slots import slots_showing
from kiosk.game.state import Game
from vision.events import Rest
from vision.reading import Die, Doubt

_LIKELIEST = 3  # faces that are kept to offer first
UNMOVED = 0.25  # in die sides: too short a way to have turned over


@dataclass(frozen=True)
class Whereabouts:
    """A roll's slots by where their dice are. The rest were never seen in the basket."""

    stayed: tuple[int, ...]
    taken: tuple[int, ...]
    strangers: dict[int, Die]  # in the basket, but neither in the hand nor just thrown


def whereabouts(state: FollowerState, roll: Roll, throw: Throw | None = None) -> Whereabouts:
    """`throw` has the dice that have landed since `roll`."""
    throw = throw or Throw()
    lying = {key: die for key, die in state.rest.basket.items() if key not in throw.dice}
    present = (lying.keys() - state.strays.disowned) | throw.knocked_out
    return Whereabouts(
        tuple(slot for slot, key in enumerate(roll.ids) if key in present),
        tuple(slot for slot, key in enumerate(roll.ids) if key is not None and key not in present),
        {key: die for key, die in lying.items() if key not in roll.ids or key in state.strays.disowned},
    )


def may_be_set_aside(state: FollowerState, game: Game, dice: Collection[Die]) -> bool:
    """Whether these dice show the faces of some that have to stay, and that were not in the basket."""
    rolls, stayed = game.turn.rolls, whereabouts(state, game.turn.roll).stayed if game.turn.roll else ()
    out = [slot for slot in game.set_aside if slot not in stayed]

    def fits(slot: int, die: Die) -> bool:
        return die.value in (rolls[-1].dice[slot], *state.faces.possible(rolls, slot))

    return any(all(map(fits, slots, dice)) for slots in permutations(out, len(dice)))


def doubt_about(die: Die, rest: Rest) -> Unsure | None:
    """Why a die that has landed must be asked about. The slot is left to be filled in."""
    doubt = die.doubt or (rest.doubt if rest.doubt in (Doubt.DARK, Doubt.BLURRED) else None)
    return Unsure(0, Why(doubt.value), die.likeliest[:_LIKELIEST]) if doubt else None


def cleared(state: FollowerState, game: Game, earlier: Rest) -> list[Move]:
    """A doubtful die that has become plain to see needs no answer."""
    roll, rest, moves = game.turn.roll, state.rest, []
    for doubt in roll.unsure if roll else ():
        key = roll.ids[doubt.slot] if roll and doubt.why.is_unreadable else None
        if key is None or key in state.strays.disowned or key not in rest.basket or key not in earlier.basket:
            continue
        if doubt_about(earlier.basket[key], earlier) and not doubt_about(rest.basket[key], rest):
            moves.append(Mended(doubt.slot, rest.basket[key].value))
    return list(moves)


def reread(state: FollowerState, game: Game, earlier: Rest) -> list[Move]:
    """A die that has not moved now reads as another face, so one reading or the other is wrong."""
    turn, roll, rest = game.turn, game.turn.roll, state.rest
    if roll is None or roll.maybe_kept:
        return []
    doubts = [
        Unsure(slot, Why.UNCLEAR, (now.value, was.value))
        for slot, key in enumerate(roll.ids)
        if key in rest.turned and key in earlier.basket and key not in state.strays.disowned
        for was, now in [(earlier.basket[key], rest.basket[key])]
        if was.distance(now) < UNMOVED and was.value == roll.dice[slot] and not now.doubt
        if all(doubt.slot != slot for doubt in roll.unsure)
    ]
    if not doubts:
        return []
    doubted = Rolled(len(turn.rolls), replace(roll, unsure=(*roll.unsure, *doubts)), joins=True)
    return [doubted, Held(turn.held, turn.held_by_touch)]


def never_thrown(state: FollowerState, game: Game, earlier: Rest) -> list[Move]:
    """A die that was taken to have been thrown lies where it did, so what landed may be a spare one."""
    rolls, basket = game.turn.rolls, state.rest.basket
    if len(rolls) < 2 or len(basket) <= game.hand_size or rolls[-1].maybe_kept or rolls[-1].by_touch:
        return []
    before, roll = rolls[-2:]
    if not any(before.ids[slot] in basket.keys() - earlier.basket.keys() for slot in roll.thrown):
        return []
    return [Rolled(len(rolls), replace(roll, maybe_kept=(roll.kept,)), joins=True)]


def thrown_since(state: FollowerState, rolls: tuple[Roll, ...]) -> frozenset[int]:
    """The dice in the basket that were thrown after all these rolls, unless a player said no roll."""
    newest = max((key or 0 for roll in rolls for key in roll.ids), default=0)
    is_unclaimed = (
        min(state.strays.unclaimed, default=0) > newest
    )  # the last to land may be a sixth, and gone again
    return frozenset(key for key in state.rest.basket if key > newest and is_unclaimed)


def made_whole(state: FollowerState, game: Game, thrown: frozenset[int]) -> frozenset[int]:
    """These dice, and those that were passed over after the last roll if together they make a hand.

    What looked like keepers being put back was then the start of the next player's throw.
    """
    whole = thrown | state.strays.passed_over.intersection(state.rest.basket)
    return whole if thrown and len(whole) == game.hand_size else thrown


def recognised(state: FollowerState, rolls: tuple[Roll, ...]) -> Placed | None:
    """Strange dice are the hand's own, if they show just what is missing from the basket.

    So it is with keepers that were put back, with a roll that was entered by touch, and with a twin
    that a player has named. Dice of a later throw that Undo took back are not, whatever they show.
    """
    roll = rolls[-1]
    where = whereabouts(state, roll)
    if not where.strangers or roll.unsure or any(die.doubt for die in where.strangers.values()):
        return None
    if thrown_since(state, rolls):
        return None
    absent = [slot for slot in range(len(roll.dice)) if slot not in where.stayed]
    never_seen = all(roll.ids[slot] is None for slot in roll.thrown)
    for slots in (absent, list(roll.thrown) if never_seen else absent):
        if found := _seated(state, rolls, where.strangers, slots):
            old = [key if slot in where.stayed else None for slot, key in enumerate(roll.ids)]
            return Placed(tuple(found.get(slot, key) for slot, key in enumerate(old)))
    return None


def _seated(
    state: FollowerState, rolls: tuple[Roll, ...], strangers: dict[int, Die], slots: list[int]
) -> dict[int, int]:
    """The id of a stranger for each of these slots, or nothing if they do not fit."""
    never_left = {key for roll in rolls for key in roll.ids} - state.strays.disowned

    def fits(slot: int, key: int) -> bool:
        face = strangers[key].value
        if key in never_left:
            is_twin = key in state.faces.fixed_with(rolls, slot)
            return is_twin or state.faces.first.get(key, face) == state.faces.first_shown(rolls, slot)
        return face == rolls[-1].dice[slot]

    ways = permutations(strangers) if len(strangers) == len(slots) else ()
    return next((dict(zip(slots, keys, strict=True)) for keys in ways if all(map(fits, slots, keys))), {})


def holds(state: FollowerState, game: Game) -> Held | None:
    """The holds that the basket shows, if the screen shows others and nobody has tapped any."""
    turn, roll = game.turn, game.turn.roll
    if roll is None or not game.rolls_left or turn.held_by_touch:
        return None
    where = whereabouts(state, roll)
    slots = roll.kept
    if where.taken:
        elsewhere = [slot for slot in roll.kept + roll.thrown if slot not in where.stayed]
        seen = slots_showing(roll, [die.value for die in state.rest.upright_beside.values()], elsewhere)
        aside = {slot for slot in seen if slot is not None}
        in_sight = aside | set(where.stayed)
        # If all are in sight, those that were moved out are the keepers.
        slots = tuple(sorted(aside if len(in_sight) == game.hand_size else in_sight))
    return None if slots == turn.held else Held(slots, by_touch=False)
