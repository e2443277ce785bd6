"""The camera's pictures of the last few throws, kept in memory to settle arguments and to replay."""

from collections import deque
from dataclasses import dataclass

from kiosk.camera.messages import Preview
from kiosk.game.actions import Roll
from vision.events import Rest
from vision.reading import Die

_MAX_SNAPSHOTS = 6  # two turns' worth, at about 1 MB each
_THROW_FRAMES = 16  # a second and a half of previews, which is a whole throw


@dataclass(frozen=True)
class Snapshot:
    """The frame in which a throw was read, and its dice by id."""

    picture: Preview
    dice: dict[int, Die]
    landed: frozenset[int]


class SnapshotCache:
    """Is shown every preview and rest."""

    def __init__(self) -> None:
        self._throw_frames: tuple[Preview, ...] = ()
        self._previews: deque[Preview] = deque(maxlen=_THROW_FRAMES)
        self._snapshots: deque[Snapshot] = deque(maxlen=_MAX_SNAPSHOTS)
        self._thrown_ids: frozenset[int] = frozenset()

    def see(self, preview: Preview) -> None:
        self._previews.append(preview)

    def keep(self, rest: Rest) -> None:
        """A snapshot comes just before each rest in which dice have landed."""
        if rest.is_quiet:
            self._previews.clear()  # what came before is of dice being picked up
        elif self._previews and self._previews[-1].is_snapshot:
            self._thrown_ids = rest.landed | rest.maybe_thrown
            self._snapshots.append(Snapshot(self._previews[-1], rest.basket, self._thrown_ids))
            self._throw_frames = tuple(self._previews)
            self._previews.clear()

    def snapshot_of(self, roll: Roll) -> Snapshot | None:
        """The last picture in which dice of this roll landed."""
        thrown = {roll.ids[slot] for slot in roll.thrown}
        return next((snapshot for snapshot in reversed(self._snapshots) if snapshot.landed & thrown), None)

    def frames_of_throw(self, roll: Roll) -> tuple[Preview, ...]:
        return self._throw_frames if self._thrown_ids.intersection(roll.ids) else ()
