"""Games played straight into a store, for whatever measures or tests storage."""

import random
import shutil
from collections.abc import Sequence
from contextlib import closing
from pathlib import Path

from kiosk.game import moves
from kiosk.game.actions import Action
from kiosk.game.boxes import legal_boxes
from kiosk.game.history import History
from kiosk.game.state import Game
from kiosk.storage.database import for_writing
from kiosk.storage.records import Record
from kiosk.storage.schema import migrate
from kiosk.storage.store import Store


class Players:
    """They throw at random, and remember every action of every game."""

    def __init__(self, store: Store, seed: int = 0) -> None:
        self.store, self.history = store, store.resume()
        self.actions: dict[int | None, list[Action]] = {}
        self._rng = random.Random(seed)

    @property
    def game(self) -> Game:
        assert self.history
        return self.history.game

    def start(self, names: Sequence[str] = ("Ana", "Ben"), event: str = "Fair") -> None:
        started = moves.start(names)
        self.store.start(started, event, notes="after 1")
        self.history, self.actions[self.store.game_id] = History.from_actions([started]), [started]

    def do(self, action: Action) -> None:
        """Save an action, with notes that say how many came before."""
        assert self.history
        history, actions = self.history.then(action), self.actions.setdefault(self.store.game_id, [])
        self.store.append([action], history.game, notes=f"after {len(actions) + 1}")
        self.history = history
        actions.append(action)

    def play(self, turns: int = 999) -> None:
        for _ in range(turns):
            if self.game.current is None:
                return
            dice = tuple(sorted(self._rng.choices(range(1, 7), k=5)))
            self.do(moves.enter_roll(self.game, dice, instead=True))
            boxes = legal_boxes(self.game.cards[self.game.current].boxes, dice)
            self.do(moves.score(self.game, max(boxes, key=boxes.__getitem__)))

    def play_games(self, count: int, names: Sequence[str] = ("Ana", "Ben"), event: str = "Fair") -> None:
        for _ in range(count):
            self.start(names, event)
            self.play()
            self.store.put_away()


def as_if_killed(folder: Path, to: Path) -> Path:
    """The files as a kill would leave them now, while their store is open and idle."""
    return shutil.copytree(folder, to)


def write_format_1(path: Path, records: Sequence[Record], in_log: int = 0) -> None:
    """Store games as the first release did. With `in_log`, it was killed with that many in its log."""
    live = path.parent.with_name(f"{path.parent.name}-live") / path.name
    live.parent.mkdir()
    live.touch()
    with closing(for_writing(live)) as database:
        database.execute("PRAGMA synchronous = OFF")
        migrate(database, 1)
        for count, record in enumerate(records):
            if count == len(records) - in_log:
                database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            game = record.summary
            about = game.number, game.event, game.started, game.closed, game.removed
            database.execute("INSERT INTO games VALUES (?, ?, ?, ?, ?)", about)
            seats = [(game.number, *seat) for seat in game.seats]
            database.executemany("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)", seats)
            for line in record.lines:
                database.execute("INSERT INTO actions VALUES (NULL, ?, ?, ?)", (game.number, *line[:2]))
                database.commit()
        if not in_log:
            database.close()
        shutil.copytree(live.parent, path.parent, dirs_exist_ok=True)
    shutil.rmtree(live.parent)
