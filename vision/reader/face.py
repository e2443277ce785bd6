"""What the networks make of one spot, taken together."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from math import hypot
from statistics import median

from vision.reader import limits
from vision.reader.closeup import CloseUp
from vision.reader.finder import Spot
from vision.reader.kit import Odd
from vision.reader.outputs import NO_DIE
from vision.reader.pips import Pips
from vision.reading import Die

_LOGO_VALUE = 1  # the best guess: most kits give up the one for it


@dataclass(frozen=True, eq=False)
class Face:
    """One spot, as the two networks see it."""

    whole: CloseUp
    pips: Pips
    odd: Odd | None = None

    @cached_property
    def spot(self) -> Spot:
        return self.odd.spot if self.odd else self.whole.spot

    @cached_property
    def counted(self) -> int | None:
        """The value of the pips. The whole face says whether a faint mark is a pip, or a knot."""
        return self.whole.value if self.whole.value in self.pips.possible else self.pips.value

    @cached_property
    def value(self) -> int:
        """Located pips are the better guess, as long as the whole face allows it."""
        if self.odd or self.whole.is_odd:
            return (self.odd and self.odd.value) or _LOGO_VALUE
        counted = self.counted
        allowed = counted and (
            self.whole.chances[counted] > limits.POSSIBLE or self.whole.presence < limits.SURELY
        )
        return counted if counted and allowed else self.whole.value

    @cached_property
    def confidence(self) -> float:
        return self.odd.likeness if self.odd and self.odd.value else float(self.whole.chances[self.value])

    @cached_property
    def is_agreed(self) -> bool:
        least = limits.AGREED if self.pips.is_crisp else limits.AGREED_WITH_FAINT_PIPS
        # Whether it is a die at all is for `presence` to say.
        if_a_die = self.confidence / max(1 - float(self.whole.chances[NO_DIE]), self.confidence, 1e-9)
        return self.counted == self.value and if_a_die > least

    @cached_property
    def is_die(self) -> bool:
        """With no legal pips to show, it must at least look odd, hidden, tilted or very like a die."""
        whole = self.whole
        if self.odd:
            return True
        is_counted = self.pips.value == whole.value and whole.spot.score > limits.MAY_BE_ODD
        excused = is_counted or max(whole.covered, whole.leaning) > limits.LIKELY
        return whole.presence > (limits.PROBABLY if excused or whole.is_odd else limits.WITH_NO_EXCUSE)


def apart(a: Spot, b: Spot | Die) -> float:
    """In die sides."""
    return hypot(a.x - b.x, a.y - b.y) * 2 / (a.size + b.size)


def is_sized_as(spot: Spot, dice: Sequence[Spot | Die]) -> bool:
    """Whether it could be of one kit with these dice."""
    least, most = limits.KIT_SIZES
    return not dice or least < spot.size / median(die.size for die in dice) < most
