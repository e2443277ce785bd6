"""What the answers in a game teach, with dice whose looks are only names."""

import pytest

from kiosk.camera import messages
from kiosk.game.yardzee.boxes import Box
from kiosk.recording.headless_kiosk import HeadlessKiosk
from kiosk.session import commands
from vision.events import Rest
from vision.kit import Kit
from vision.reading import Die, Doubt


class Table(HeadlessKiosk):
    def __init__(self):
        self.told, self.next_id = [], 1
        super().__init__()

    def send(self, message):
        self.told.append(message)

    def tap(self, command):
        self.now_s += 1
        self.controller.send(command)

    def throw(self, *faces):
        """A number is a sure die, a name an unknown face, and a doubt a four that is doubted so."""
        dice = {}
        for key, face in enumerate(faces, self.next_id):
            value, doubt, look = (face, None, "") if isinstance(face, int) else (1, Doubt.UNKNOWN, face)
            if isinstance(face, Doubt):
                value, doubt, look = 4, face, "doubted"
            dice[key] = Die(key * 100, 0, 50, value, 0.9, doubt, look=look)
        self.next_id += len(faces)
        self.hear(Rest(self.now_s, dice, landed=frozenset(dice), next_id=self.next_id))
        self.keys = list(dice)

    def fix(self, nth, value):
        self.tap(commands.Fix(self.roll.ids.index(self.keys[nth]), value))

    @property
    def roll(self):
        return self.state.game.turn.roll

    @property
    def taught(self):
        return {face.look: face.value for face in self.kit.faces}


@pytest.fixture
def table():
    return Table()


def test_an_answer_teaches_and_the_camera_is_told(table):
    table.throw("star", 2, 3, 4, 5)
    assert table.taught == {}
    table.fix(0, 6)
    assert table.taught == {"star": 6}
    assert table.told == [messages.DiceInPlay(5), messages.UseKit(table.kit)]


@pytest.mark.parametrize("face", [4, Doubt.UNCLEAR, Doubt.COVERED, Doubt.LEANING])
def test_no_other_fix_teaches(table, face):
    table.throw(face, 2, 3, 3, 5)
    table.fix(0, 6)
    assert table.kit == Kit() and 6 in table.roll.dice


@pytest.mark.parametrize("restarts", [False, True])
def test_undo_unlearns_and_redo_learns_again(table, restarts):
    table.throw("star", 2, 3, 4, 5)
    table.fix(0, 6)
    for command, taught in ((commands.Undo(), {}), (commands.Redo(), {"star": 6})):
        if restarts:
            table.restart()
        table.tap(command)
        assert table.taught == taught
        assert table.told[-1] == messages.UseKit(table.kit)


def test_undo_reaches_back_past_a_filled_box(table):
    table.throw("star", 2, 3, 4, 5)
    table.fix(0, 6)
    table.tap(commands.Score(Box.CHANCE))
    table.tap(commands.Undo())
    assert table.taught == {"star": 6}
    table.tap(commands.Undo())
    assert table.taught == {}


def test_a_slip_is_mended_by_fixing_the_same_die_again(table):
    table.throw("star", 2, 3, 4, 5)
    table.fix(0, 6)
    table.fix(0, 1)
    assert table.taught == {"star": 1}
    table.tap(commands.Undo())
    assert table.taught == {"star": 6}


def test_one_answer_and_one_undo_do_for_faces_that_are_alike(table):
    table.throw("star", "star", "paw", "star", 5)
    table.fix(1, 6)
    answered = table.roll
    assert sorted(answered.dice) == [1, 5, 6, 6, 6] and len(answered.unsure) == 1
    table.tap(commands.Undo())
    assert table.taught == {} and len(table.roll.unsure) == 4
    table.tap(commands.Redo())
    assert table.taught == {"star": 6} and table.roll == answered


def test_a_kit_that_was_forgotten_stays_forgotten(table):
    table.throw("star", 2, 3, 4, 5)
    table.fix(0, 6)
    table.keep_kit(Kit())
    table.fix(1, 3)
    assert table.taught == {}


def test_the_next_game_cannot_unlearn_it(table):
    table.throw("star", 2, 3, 4, 5)
    table.fix(0, 6)
    table.tap(commands.Abandon())
    table.tap(commands.Start(("Cy",)))
    table.next_id = 1
    table.hear(Rest())
    table.throw("paw", 2, 3, 4, 5)
    table.fix(0, 1)
    table.tap(commands.Undo())
    assert table.taught == {"star": 6}
