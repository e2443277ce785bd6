"""Makes a roll of a throw, once all the dice are accounted for."""

from dataclasses import replace

from kiosk.following.hand import doubt_about, whereabouts
from kiosk.following.keepers import (
    Evidence,
    Keepers,
    Landed,
    combine,
    fewest_kept,
    possibilities,
    settle,
    thrown_dice,
    with_struck,
)
from kiosk.following.state import FollowerState, Joining, Landing, Throw, ThrowPart, Watching
from kiosk.game.actions import Move, PassedOn, Roll, Rolled, Slots, Unsure, Why
from kiosk.game.apply import apply
from kiosk.game.state import Game
from vision.reading import Die, Doubt

_PLAIN_FACE = 0.9  # the reader's confidence in a keeper, which need not lie flat

Proposal = tuple[FollowerState, list[Move]]


def _earlier_rolls(game: Game, part: ThrowPart) -> tuple[Roll, ...]:
    """The rolls up to the one whose dice this throw may keep. None for a turn's first throw."""
    turn = game.turn
    if part is ThrowPart.MORE:
        return turn.rolls[:-1]
    return turn.rolls if part is ThrowPart.AGAIN or game.rolls_left else ()


def _tapped(game: Game, throw: Throw) -> Slots | None:
    if throw.part is not ThrowPart.NEXT:
        return throw.tapped
    return game.keepers if game.turn.held_by_touch and game.turn.held != game.set_aside else None


def _landed(state: FollowerState, game: Game, throw: Throw) -> list[Landed]:
    """The thrown dice, lowest first, each with any doubt about it."""
    rolls, rest, dice = _earlier_rolls(game, throw.part), state.rest, []
    if throw.part is ThrowPart.MORE and game.turn.roll:
        dice = [die for die in thrown_dice(game.turn.roll) if not _is_thrown_again(die, state, throw)]
        dice = [_as_it_lies(die, state) for die in dice] if throw.is_told else dice
    for key, die in throw.dice.items():
        doubt = doubt_about(die, rest)
        if rolls and (struck := throw.suspects.get(key)) is not None:
            if _may_be_a_keeper(state, game, rolls[-1], throw, key):
                doubt = doubt or Unsure(0, Why.KEPT, (die.value,))
            doubt = doubt or _mix_up(state, rolls[-1], die, struck)
        dice.append(Landed(die.value, doubt, key))
    return sorted(dice, key=lambda die: die.value)


def _mix_up(state: FollowerState, before: Roll, die: Die, struck: int) -> Unsure | None:
    """The doubt about a landed die that may be the `struck` one, unless that would change nothing."""
    other = None
    if struck in state.rest.basket:  # then the die that was taken for it is the thrown one
        other = state.rest.basket[struck].value
    elif struck in before.ids and struck not in state.strays.disowned:  # it would have kept its value
        other = before.dice[before.ids.index(struck)]
    return None if other == die.value else Unsure(0, Why.STRUCK, (die.value, other or die.value))


def _may_be_a_keeper(state: FollowerState, game: Game, before: Roll, throw: Throw, key: int) -> bool:
    """Whether there may be one keeper more than it seems, and one thrown die fewer.

    That matters only where each roll is scored, and there it does even if the hand is the same.
    """
    struck = throw.suspects[key]
    if not game.scores_each_roll or (
        struck != key and struck in state.rest.basket.keys() | throw.knocked_out
    ):
        return False
    if struck == key or _mix_up(state, before, throw.dice[key], struck):
        return True
    slot, leaves_keepers_in = before.ids.index(struck), not state.rest.basket.keys().isdisjoint(before.ids)
    return (
        leaves_keepers_in
        or slot in game.turn.held
        or any(slot in kept for kept in game.allowed_keeps(before))
    )


def _struck_slots(before: Roll, throw: Throw, landed: list[Landed], stayed: Slots) -> Slots:
    """A stranger that was struck may be the die of any slot."""
    doubted = (die.id for die in landed if die.doubt and die.doubt.why is Why.KEPT)
    struck = {throw.suspects[key] for key in doubted if key in throw.suspects}
    gone = (slot for slot in range(len(before.dice)) if slot not in stayed)
    return tuple(slot for slot in gone if before.ids[slot] in struck or struck.difference(before.ids))


def _as_it_lies(die: Landed, state: FollowerState) -> Landed:
    """A die that shows another face as the rest of its roll lands was struck, or taken for another."""
    now = state.rest.basket.get(die.id or 0)
    if die.doubt or now is None or now.value == die.value:
        return die
    return replace(die, doubt=Unsure(0, Why.UNCLEAR, (now.value, die.value)))


def _is_thrown_again(die: Landed, state: FollowerState, throw: Throw) -> bool:
    return bool(throw.dice and die.doubt and die.doubt.why.is_unreadable and die.id not in state.rest.basket)


def _is_plain(die: Die) -> bool:
    return die.doubt in (None, Doubt.LEANING, Doubt.STACKED) and die.confidence > _PLAIN_FACE


def evidence_of(state: FollowerState, game: Game, throw: Throw) -> Evidence | None:
    """What is known of the keepers, or None when a throw can have none."""
    rolls, rest = _earlier_rolls(game, throw.part), state.rest
    if not rolls:
        return None
    before, landed = rolls[-1], _landed(state, game, throw)
    where = whereabouts(state, before, throw)
    thrown = {die.id for die in landed}
    stayed = tuple(slot for slot in where.stayed if before.ids[slot] not in thrown)
    strangers = [die.value for key, die in where.strangers.items() if key not in thrown]
    beside = throw.beside.intersection(rest.beside)
    faces = tuple(die.value for key, die in rest.upright_beside.items() if key in beside and _is_plain(die))
    came_unseen = [die.value for key, die in rest.beside.items() if key not in beside]
    turned_over = beside.difference(rest.upright_beside)
    leaves_keepers_in = bool(stayed) and None not in before.ids and not beside and not strangers
    twins = state.faces.parted_twins(rolls, stayed)
    evidence = Evidence(
        before,
        len(landed),
        tuple(slot for slot in stayed if slot not in twins),
        _tapped(game, throw),
        twins=tuple(twins.values()),
        beside=faces,
        unread=len(beside) - len(faces),
        strangers=tuple(strangers),
        rumoured=(*came_unseen, *(face for key in turned_over for face in rest.faces_before[key])),
        faces=tuple(state.faces.possible(rolls, slot) for slot in range(game.hand_size)),
        allowed=game.allowed_keeps(before),
        struck=_struck_slots(before, throw, landed, stayed),
        more_coming=leaves_keepers_in or bool(throw.bounced) or rest.doubt is Doubt.UNEXPLAINED,
    )
    if throw.part is not ThrowPart.AGAIN:
        return evidence
    # Only what was taken from the basket can be thrown again, and the doubtful dice must be.
    barred = tuple(doubt.slot for doubt in before.unsure if doubt.slot in where.taken)
    untouched = tuple(slot for slot in range(game.hand_size) if slot not in where.taken)
    return Evidence(before, len(landed), untouched, barred=barred, more_coming=True)


def accounted_for(state: FollowerState, game: Game, throw: Throw) -> int:
    """How many of the dice are known to have landed or to be kept."""
    evidence = evidence_of(state, game, throw)
    if evidence is None:
        return len(throw.dice)
    in_sight = len(evidence.stayed) + len(evidence.twins) + len(evidence.beside)
    return evidence.landed + max(in_sight, len(evidence.tapped or ()), fewest_kept(evidence))


def _keepers(game: Game, evidence: Evidence | None, throw: Throw, insist: bool) -> Keepers:
    if evidence is None:
        return Keepers(((),), certain=True) if len(throw.dice) == game.hand_size else Keepers()
    keepers = settle(evidence, insist=insist)
    # A roll that is already on the screen goes on being asked about, rather than waiting.
    if not keepers.choices and throw.part is ThrowPart.MORE:
        keepers = Keepers(possibilities(evidence))
    if keepers.choices and (more := with_struck(evidence)):
        return Keepers(keepers.choices + more)
    return keepers


def _same_roll_again(roll: Roll, before: Roll, keepers: Keepers) -> Roll:
    """The likeliest keepers are shown, and each that another choice lacks is to be confirmed."""
    first, *others = keepers.choices
    doubted = {doubt.slot for doubt in roll.unsure}
    asked = [slot for slot in first if slot not in doubted and any(slot not in other for other in others)]
    return replace(
        roll,
        kept=tuple(slot for slot in before.kept if slot in roll.kept),
        unsure=(*roll.unsure, *(Unsure(slot, Why.KEPT, (roll.dice[slot],)) for slot in asked)),
    )


def _may_end_the_turn(game: Game, number: int, roll: Roll) -> bool:
    return game.ends_by_itself and (bool(roll.unsure) or apply(game, Rolled(number, roll)).must_end)


def conclude(
    state: FollowerState, game: Game, throw: Throw, *, insist: bool = False, ask: bool = False
) -> Proposal:
    """Propose the roll, or wait for more dice.

    `insist` says that no more are coming, and `ask` that nothing about it may be taken as certain.
    """
    turn, evidence = game.turn, evidence_of(state, game, throw)
    keepers = _keepers(game, evidence, throw, insist)
    if not keepers.choices or len(state.rest.basket) > game.hand_size:
        return replace(state, phase=Landing(throw)), []
    before = evidence.before if evidence else None
    lying = state.rest.basket.keys() - state.strays.disowned
    roll = combine(before, keepers.choices[0], _landed(state, game, throw), lying)
    # Whatever the answer about a struck die, it will not say which of the two lies where.
    struck = [roll.ids[doubt.slot] for doubt in roll.unsure if not doubt.why.is_unreadable]
    mixed_up = {key for pair in throw.suspects.items() if pair[0] in struck for key in pair}
    state = replace(state, phase=Watching())
    state = state.with_strays(disowned=state.strays.disowned.difference(roll.ids) | mixed_up)
    if throw.part is ThrowPart.AGAIN and before:
        return state, [Rolled(len(turn.rolls), _same_roll_again(roll, before, keepers))]
    if throw.part is ThrowPart.NEXT and not game.rolls_left:
        return state, [PassedOn(replace(roll, offered=True), len(turn.rolls))]
    roll = replace(roll, offered=throw.is_early)
    number = len(turn.rolls) + (throw.part is ThrowPart.NEXT)
    if ask or not keepers.certain or (keepers.may_be_short and _may_end_the_turn(game, number, roll)):
        roll = replace(roll, maybe_kept=keepers.choices)
        suspects = throw.suspects if evidence and evidence.struck else {}
        joining = replace(
            throw,
            part=ThrowPart.MORE,
            dice={},
            ever=frozenset(),
            suspects=suspects,
            tapped=_tapped(game, throw),
        )
        state = replace(state, phase=Joining(joining))
    if throw.part is ThrowPart.NEXT:
        return state, [Rolled(number, roll)]
    return state, [] if roll == turn.roll else [Rolled(number, roll, joins=True)]
