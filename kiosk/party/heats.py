"""Who has been drawn for which heat. Nobody's place changes unless they themselves are moved."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from itertools import accumulate

from kiosk.game.moves import MAX_PLAYERS

_ROOM_FOR_LATECOMERS = 2  # beyond the largest heat that was drawn


def sizes(players: int, games: int) -> list[int]:
    """Players shared out as evenly as can be, the larger games first."""
    return [players // games + (game < players % games) for game in range(games)]


@dataclass(frozen=True)
class Heats:
    """Each heat has a key, which its game bears. They are played in the order in which they stand here."""

    members: dict[int, tuple[str, ...]] = field(default_factory=dict)
    room: int = MAX_PLAYERS  # with this many, a heat takes no more latecomers

    @classmethod
    def of(cls, drawn: Sequence[tuple[str, ...]]) -> "Heats":
        room = max(map(len, drawn), default=0) + _ROOM_FOR_LATECOMERS
        return cls(dict(enumerate(drawn, 1)), min(room, MAX_PLAYERS))

    @classmethod
    def shared_out(cls, guests: Sequence[str], count: int) -> "Heats":
        shares = sizes(len(guests), count)
        ends = accumulate(shares)
        return cls.of([tuple(guests[end - size : end]) for size, end in zip(shares, ends, strict=True)])

    @property
    def new_key(self) -> int:
        return max(self.members, default=0) + 1

    def has(self, guest: str) -> bool:
        return any(guest in members for members in self.members.values())

    def with_guest(self, guest: str, key: int) -> "Heats":
        return replace(self, members=self.members | {key: (*self.members.get(key, ()), guest)})

    def without(self, guest: str) -> "Heats":
        members = {key: tuple(other for other in own if other != guest) for key, own in self.members.items()}
        return replace(self, members=members)

    def with_latecomer(self, guest: str) -> "Heats":
        """In the last heat or, if that is full, in a new one after it."""
        if self.has(guest):
            return self
        last = next(reversed(self.members), 0)
        return self.with_guest(guest, last if last and len(self.members[last]) < self.room else self.new_key)

    def merged(self, old: str, into: str) -> "Heats":
        if self.has(into):
            return self.without(old)
        members = {
            key: tuple(into if each == old else each for each in own) for key, own in self.members.items()
        }
        return replace(self, members=members)

    def reordered(self, first: Iterable[int]) -> "Heats":
        return replace(self, members={key: self.members.get(key, ()) for key in first} | self.members)
