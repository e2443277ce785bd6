import pytest

from kiosk.admin.configuration import LaunchOptions
from kiosk.app import App
from kiosk.game.actions import Format
from kiosk.game.yardzee.boxes import BOXES
from kiosk.session import commands
from kiosk.session.party_commands import AddGuests, BeginTournament
from kiosk.storage.folder import Folder
from tests.support.scripted_party import InOrder


class Host:
    """A whole kiosk with no window and no camera, and rolls entered by touch."""

    def __init__(self, folder):
        self.folder, self.app, self.lot, self.now_s = Folder(folder), None, InOrder(), 0.0
        self.folder.settings.write_text('sound = false\nscoreboard = false\nevent = "Fair"\npin = ""\n')

    def open(self):
        self.close()
        self.app = App(LaunchOptions(self.folder, None, 0, hurry=True))
        self.app.controller._lot, self.app._timekeeper._clock = self.lot, lambda: self.now_s
        self.app._timekeeper._polled_s = self.now_s
        self.app.tick()
        return self

    def close(self):
        if self.app:
            self.app.close()
        self.app = None

    @property
    def state(self):
        return self.app.controller.state

    @property
    def party(self):
        return self.state.party

    @property
    def names(self):
        return [guest.shown for guest in self.party.listed]

    def id(self, name):
        return self.party.called(name).id

    def player(self, name):
        return self.party.as_player(self.party.called(name))

    def tap(self, *asked):
        for command in asked:
            self.app.controller.send(command)

    def wait(self, seconds):
        self.now_s += seconds
        self.app.tick()

    def add(self, *names):
        self.tap(AddGuests(names))

    def start(self, *who, turns=1):
        players = tuple(self.player(name) if isinstance(name, str) else name for name in who)
        self.tap(commands.Start(players, length=turns))

    def score(self, *sums):
        """Each turn fills the last empty box of those that take the dice's sum."""
        for total in sums:
            game = self.state.game
            dice = next(
                (face,) * 4 + (total - 4 * face,) for face in range(6, 0, -1) if 0 < total - 4 * face <= 6
            )
            boxes = (
                box for box in (BOXES[12], BOXES[7], BOXES[6]) if box not in game.cards[game.current].boxes
            )
            self.tap(commands.EnterRoll(dice), commands.Score(next(boxes)))

    def game(self, **sums):
        self.start(*sums)
        self.score(*sums.values())
        self.tap(commands.PutAway())

    def begin(self, plan):
        self.tap(BeginTournament(plan))

    def play_next(self, *sums):
        self.tap(commands.StartNext())
        self.score(*sums)

    def coming(self):
        return {each.title: [guest.shown for guest in each.players] for each in self.state.draw.coming}

    def board(self, turns=1):
        return [
            (each.name, each.best, each.wins, each.games)
            for each in self.party.leaderboards.get(Format(turns), ())
        ]


@pytest.fixture
def host(tmp_path, table):
    (tmp_path / "data").mkdir()
    host = Host(tmp_path / "data")
    yield host.open()
    host.close()
