"""Who starts: each player throws one die, and those who tie for highest throw again."""

from dataclasses import dataclass


@dataclass(frozen=True)
class RollOff:
    contenders: tuple[int, ...]
    throws: tuple[int, ...] = ()
    tied_on: int | None = None

    @property
    def winner(self) -> int | None:
        return self.contenders[0] if len(self.contenders) == 1 else None

    @property
    def up(self) -> int:
        return self.contenders[len(self.throws)]

    def then(self, value: int) -> "RollOff":
        if self.winner is not None:
            return self
        throws = (*self.throws, value)
        if len(throws) < len(self.contenders):
            return RollOff(self.contenders, throws, self.tied_on)
        best = max(throws)
        return RollOff(tuple(p for p, v in zip(self.contenders, throws, strict=True) if v == best), (), best)
