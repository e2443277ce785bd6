"""Which dice were kept, given how many landed and what else was seen."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from itertools import combinations

from kiosk.game.actions import Roll, Slots, Unsure
from kiosk.game.boxes import DICE, Dice, longest_run


@dataclass(frozen=True)
class Evidence:
    before: Roll
    landed: int
    stayed: Slots = ()
    tapped: Slots | None = None
    beside: Dice = ()  # faces that lay beside the basket before the throw, and still do
    unread: int = 0  # more dice that lie there, whose faces cannot be made out
    barred: Slots = ()  # cannot have been kept
    more_coming: bool = False  # something suggests that not every thrown die has landed


@dataclass(frozen=True)
class Verdict:
    """One certain choice, several to ask about, or none while dice are awaited."""

    choices: tuple[Slots, ...] = ()
    certain: bool = False


def slots_showing(roll: Roll, values: Iterable[int], among: Iterable[int]) -> list[int | None]:
    """A different slot for each value, or None where no such die is left."""
    free, found = list(among), []
    for value in values:
        slot = next((slot for slot in free if roll.dice[slot] == value), None)
        found.append(slot)
        if slot is not None:
            free.remove(slot)
    return found


def possibilities(evidence: Evidence) -> tuple[Slots, ...]:
    """Every different set of keepers that fits the count, likeliest first."""
    before, stayed = evidence.before, evidence.stayed
    free = [slot for slot in range(DICE) if slot not in stayed + evidence.barred]
    wanted = DICE - evidence.landed - len(stayed)

    def likelihood(slots: Slots) -> tuple[int, ...]:
        values = before.values(slots)
        seen = Counter(before.values(set(slots) - set(stayed))) & Counter(evidence.beside)
        alike = max(Counter(values).values(), default=0)
        pattern = max(
            2 * alike + (alike * len(set(values)) == len(values) > alike), 2 * longest_run(values) - 1
        )
        tapped, kept_before = set(slots) & set(evidence.tapped or ()), set(slots) & set(before.kept)
        return seen.total(), len(tapped), len(kept_before), pattern, sum(values)

    every = [tuple(sorted(stayed + more)) for more in combinations(free, wanted)] if wanted >= 0 else []
    different: dict[Dice, Slots] = {}
    for slots in sorted(every, key=likelihood, reverse=True):
        different.setdefault(tuple(before.values(slots)), slots)
    return tuple(different.values())


def settle(evidence: Evidence, *, insist: bool = False) -> Verdict:
    """`insist` means that a player has said that no more dice are coming."""
    before, tapped, choices = evidence.before, evidence.tapped, possibilities(evidence)

    def matching(values: list[int]) -> tuple[Slots, ...]:
        return tuple(slots for slots in choices if before.values(slots) == sorted(values))

    stayed = before.values(evidence.stayed)
    seen = matching(stayed) or matching(stayed + list(evidence.beside))
    if (
        not seen
        and evidence.unread
        and len(stayed) + len(evidence.beside) + evidence.unread + evidence.landed == DICE
    ):
        known = Counter(stayed + list(evidence.beside))
        fitting = tuple(slots for slots in choices if not known - Counter(before.values(slots)))
        seen = fitting if len(fitting) == 1 else ()
    if seen:
        if tapped is None or before.values(tapped) == before.values(seen[0]):
            return Verdict(seen, certain=True)
        return Verdict(seen + matching(before.values(tapped)))
    if tapped is not None:
        if agreed := matching(before.values(tapped)):
            return Verdict(agreed, certain=True)
        return Verdict() if len(tapped) + evidence.landed < DICE and not insist else Verdict(choices)
    if evidence.more_coming and not insist:
        return Verdict()
    return Verdict(choices, certain=len(choices) == 1)


def combine(before: Roll | None, kept: Slots, thrown: Sequence[tuple[int, Unsure | None]]) -> Roll:
    """The hand that keeps these slots, and fills the others in order with the thrown dice."""
    dice = list(before.dice) if before else [0] * DICE
    unsure = [doubt for doubt in before.unsure if doubt.slot in kept] if before else []
    free = [slot for slot in range(DICE) if slot not in kept]
    for slot, (value, doubt) in zip(free, thrown, strict=True):
        dice[slot] = value
        if doubt:
            unsure.append(replace(doubt, slot=slot))
    return Roll(tuple(dice), kept, unsure=tuple(unsure))


def thrown_dice(roll: Roll) -> list[tuple[int, Unsure | None]]:
    doubts = {doubt.slot: doubt for doubt in roll.unsure}
    return [(roll.dice[slot], doubts.get(slot)) for slot in roll.thrown]
