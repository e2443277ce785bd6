"""Which dice were kept, given how many landed and what else was seen."""

from collections import Counter
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations

from kiosk.game.actions import Roll, Rolled, Slots, Unsure, Why
from kiosk.game.dice import Dice, longest_run
from kiosk.game.state import Game
from kiosk.refusals import Refusal, RuleError


@dataclass(frozen=True)
class Landed:
    """One thrown die."""

    value: int
    doubt: Unsure | None = None
    id: int | None = None


@dataclass(frozen=True)
class Evidence:
    """What is known of the dice that were kept from `before`."""

    before: Roll
    landed: int
    stayed: Slots = ()
    tapped: Slots | None = None
    twins: tuple[Slots, ...] = ()  # more dice that stayed, each with the slots that it may be
    beside: Dice = ()  # faces that lay beside the basket before the throw, and still do
    unread: int = 0  # more dice that lie there, whose faces cannot be made out
    strangers: Dice = ()  # faces in the basket that no roll put there, which are only a hint
    rumoured: Dice = ()  # of other dice beside it, which may be keepers: they came unseen, or turned over
    faces: tuple[frozenset[int], ...] = ()  # what each slot's die may have been read as
    allowed: Collection[Slots] | None = None  # by the rules of the game; None allows any
    struck: Slots = ()  # gone from their places, though a die that seems to have landed may be one of them
    barred: Slots = ()  # cannot have been kept
    more_coming: bool = False  # something suggests that not every thrown die has landed


@dataclass(frozen=True)
class Keepers:
    """One certain choice, several to ask about, or none while dice are awaited."""

    choices: tuple[Slots, ...] = ()
    certain: bool = False
    may_be_short: bool = False  # dice that are taken for keepers out of view may yet be thrown


def _every_choice(evidence: Evidence) -> list[Slots]:
    size = len(evidence.before.dice)
    free = [slot for slot in range(size) if slot not in evidence.stayed + evidence.barred]
    wanted = size - evidence.landed - len(evidence.stayed)
    choices = [tuple(sorted(evidence.stayed + more)) for more in combinations(free, max(wanted, 0))]
    return [slots for slots in choices if wanted >= 0 and _taken_out(evidence, slots)]


def _allowed(evidence: Evidence, choices: Iterable[Slots]) -> list[Slots]:
    return [slots for slots in choices if evidence.allowed is None or slots in evidence.allowed]


def fewest_kept(evidence: Evidence) -> int:
    """That the rules allow, with all the dice that have stayed among them."""
    stayed = set(evidence.stayed)
    sizes = (len(slots) for slots in evidence.allowed or () if stayed <= set(slots))
    return min(sizes, default=len(stayed))


def _taken_out(evidence: Evidence, slots: Slots) -> list[Slots]:
    """Which of these keepers are not in the basket: once for each way in which its twins are among them."""
    free = [slot for slot in slots if slot not in evidence.stayed]
    return [
        tuple(slot for slot in free if slot not in inside)
        for inside in permutations(free, len(evidence.twins))
        if all(slot in twins for slot, twins in zip(inside, evidence.twins, strict=True))
    ]


def _different(evidence: Evidence, choices: Sequence[Slots]) -> tuple[Slots, ...]:
    """One choice for each set of values, likeliest first. None breaks a rule, unless all do."""
    before, choices = evidence.before, _allowed(evidence, choices) or choices

    def likelihood(slots: Slots) -> tuple[int, ...]:
        values = before.values(slots)
        outside = Counter(before.values(set(slots) - set(evidence.stayed)))
        seen = outside & Counter(evidence.beside + evidence.strangers)
        alike = max(Counter(values).values(), default=0)
        is_two_sets = alike * len(set(values)) == len(values) > alike
        pattern = max(2 * alike + is_two_sets, 2 * longest_run(values) - 1)
        tapped, kept_before = set(slots) & set(evidence.tapped or ()), set(slots) & set(before.kept)
        return seen.total(), len(tapped), len(kept_before), pattern, sum(values)

    different: dict[Dice, Slots] = {}
    for slots in sorted(choices, key=likelihood, reverse=True) if choices[1:] else choices:
        different.setdefault(tuple(before.values(slots)), slots)
    return tuple(different.values())


def possibilities(evidence: Evidence) -> tuple[Slots, ...]:
    """Every different set of keepers that fits the count, likeliest first."""
    return _different(evidence, _every_choice(evidence))


def with_struck(evidence: Evidence) -> tuple[Slots, ...]:
    """The keepers that there may have been, if one of the dice that landed is really a struck one."""
    choices: list[Slots] = []
    for slot in evidence.struck if evidence.landed > 1 else ():
        other = replace(evidence, landed=evidence.landed - 1, stayed=(*evidence.stayed, slot))
        every = _every_choice(other)
        choices += _different(other, [slots for slots in every if _is_in_sight(other, slots)] or every)
    return tuple(choices)


def _is_in_sight(evidence: Evidence, slots: Slots) -> bool:
    """Whether the dice in and beside the basket could be just these keepers."""
    return any(_lie_beside(evidence, outside) for outside in _taken_out(evidence, slots))


def _lie_beside(evidence: Evidence, outside: Slots) -> bool:
    before = evidence.before
    if not outside:
        return True
    if len(outside) != len(evidence.beside) + evidence.unread:
        return False
    doubted = {doubt.slot for doubt in before.unsure}
    return any(
        all(
            slot in doubted or face in (before.dice[slot], *(evidence.faces[slot] if evidence.faces else ()))
            for slot, face in zip(order, evidence.beside, strict=True)
        )
        for order in permutations(outside, len(evidence.beside))
    )


def _is_gainsaid(evidence: Evidence, slots: Slots, every: Sequence[Slots]) -> bool:
    """Whether only the rules speak for these keepers, while a die in sight may be none of them."""
    others_fit = any(evidence.before.values(other) != evidence.before.values(slots) for other in every)
    outside = evidence.before.values(set(slots) - set(evidence.stayed))
    others = Counter(evidence.beside + evidence.strangers + evidence.rumoured) - Counter(outside)
    return others_fit and bool(others or evidence.twins)


def settle(evidence: Evidence, *, insist: bool = False) -> Keepers:
    """`insist` means that a player has said that no more dice are coming."""
    before, tapped, every = evidence.before, evidence.tapped, _every_choice(evidence)
    in_sight = [slots for slots in every if _is_in_sight(evidence, slots)]
    seen = _different(evidence, in_sight)
    as_tapped = [] if tapped is None else [s for s in every if before.values(s) == before.values(tapped)]
    agreed = _different(evidence, as_tapped)
    if seen and agreed and any(before.values(agreed[0]) == before.values(slots) for slots in seen):
        return Keepers(agreed, certain=True)
    if len(seen) == 1:
        is_gainsaid = bool(evidence.unread or evidence.twins) and _is_gainsaid(evidence, seen[0], in_sight)
        return Keepers(seen + agreed, certain=tapped is None and not is_gainsaid)
    if agreed and not seen:
        return Keepers(agreed, certain=True)
    size, is_allowed = len(before.dice), bool(_allowed(evidence, every))
    has_room = fewest_kept(evidence) + evidence.landed < size
    falls_short = evidence.more_coming if tapped is None else len(tapped) + evidence.landed < size
    if (falls_short or (has_room and not is_allowed)) and not (insist or seen):
        return Keepers()
    choices = _different(evidence, every)
    if not is_allowed:  # whichever they were, the roll is refused
        return Keepers(choices[:1], certain=True)
    is_certain = len(choices) == 1 and tapped is None and not _is_gainsaid(evidence, choices[0], every)
    return Keepers(choices, is_certain, may_be_short=not insist)


def combine(
    before: Roll | None, kept: Slots, thrown: Sequence[Landed], lying: Collection[int | None]
) -> Roll:
    """The hand that keeps these slots, and fills the others in order with the thrown dice.

    A keeper holds on to its id only if that is among those `lying` in the basket.
    """
    before = before or Roll((0,) * len(thrown), ids=(None,) * len(thrown))
    thrown_ids = {die.id for die in thrown}
    dice = list(before.dice)
    ids = [key if key in lying and key not in thrown_ids else None for key in before.ids]
    unsure = [doubt for doubt in before.unsure if doubt.slot in kept]
    free = [slot for slot in range(len(dice)) if slot not in kept]
    for slot, die in zip(free, thrown, strict=True):
        dice[slot], ids[slot] = die.value, die.id
        if die.doubt:
            unsure.append(replace(die.doubt, slot=slot))
    return Roll(tuple(dice), kept, unsure=tuple(unsure), ids=tuple(ids))


def thrown_dice(roll: Roll) -> list[Landed]:
    doubts = {doubt.slot: doubt for doubt in roll.unsure}
    return [Landed(roll.dice[slot], doubts.get(slot), roll.ids[slot]) for slot in roll.thrown]


def keeper_choices(game: Game) -> tuple[Slots, ...]:
    """The dice that a player may say were kept before the last roll."""
    rolls = game.turn.rolls
    if game.over or len(rolls) < 2:
        return ()
    before, roll = rolls[-2:]
    evidence = Evidence(before, len(roll.thrown), allowed=game.allowed_keeps(before))
    if not roll.maybe_kept:
        return possibilities(evidence)
    # A fix since the question was put may have made two dice different, so the choices are worked out again.
    stayed = tuple(slot for slot in roll.kept if roll.ids[slot] is not None)
    different: dict[Dice, Slots] = {}
    for slots in (*roll.maybe_kept, *possibilities(replace(evidence, stayed=stayed))):
        different.setdefault(tuple(before.values(slots)), slots)
    return tuple(different.values())


def _less_the_struck(landed: list[Landed], *, is_among_them: bool) -> list[Landed]:
    """The dice that were thrown. If the struck keeper may be any of several, the others stay in doubt."""
    suspects = [die for die in landed if die.doubt and die.doubt.why is Why.KEPT]
    if not is_among_them:
        return [replace(die, doubt=None) if die in suspects else die for die in landed]
    suspects = suspects or landed  # a fix has taken the mark off it
    struck = suspects[0]
    is_alike = all(die.value == struck.value for die in suspects)
    return [
        replace(die, doubt=None if is_alike else Unsure(0, Why.STRUCK, (die.value, struck.value)))
        if die in suspects
        else die
        for die in landed
        if die is not struck
    ]


def keep(game: Game, kept: Slots) -> Rolled:
    """A player says which dice were kept before the last roll."""
    if kept not in keeper_choices(game):
        raise RuleError(Refusal.IMPOSSIBLE_KEEPERS)
    before, roll = game.turn.rolls[-2:]
    thrown = thrown_dice(roll)
    if any(len(slots) > len(roll.kept) for slots in roll.maybe_kept):
        thrown = _less_the_struck(thrown, is_among_them=len(kept) > len(roll.kept))
    new = combine(before, kept, thrown, roll.ids)
    return Rolled(len(game.turn.rolls), replace(new, by_touch=roll.by_touch))
