"""A small game, written by the steps of docs/engineering/adding-a-game.md, and added only to the list."""

import json
from dataclasses import dataclass

import pytest

from kiosk.admin.settings import Settings
from kiosk.game.actions import Fill, Format, Level
from kiosk.game.guide import Figure, Guide, Play, Rule, RuleSection
from kiosk.game.kinds import GUIDES
from kiosk.game.state import Game
from kiosk.presentation.scoreboard_json import board_for
from kiosk.storage.export import as_json
from kiosk.ui.common.page import Go
from kiosk.voice.announcements import call_for
from tests.support.touch_kiosk import TouchKiosk


@dataclass(frozen=True)
class Sixes(Game):
    """Two rolls a turn, and a point for each six. Its length is the turns that each player has."""

    kind = "sixes"
    lengths = (2, 4)
    usual_length = 2

    @property
    def rolls_left(self):
        return 2 - len(self.turn.rolls)

    def fill_for(self, box):
        return Fill("sixes", self.hand.dice.count(6), 0, tuple(sorted(self.hand.dice)))

    def plays_on(self, player):
        return len(self.fills(player)) < self.length

    @classmethod
    def expected_turns(cls, length, players, hand_size):
        return length * players


class SixesGuide(Guide[Sixes]):
    rules = Sixes
    title = "Sixes only"
    pitch = "Roll twice, and count your sixes."

    @classmethod
    def length_words(cls, length):
        return f"{length} goes"

    @classmethod
    def rule_sections(cls, hand_size, bonus_from):
        return [RuleSection("A turn", "dice-six", [Rule("Count your sixes", "Each is a point.", (6, 6))])]

    def roll_words(self):
        return f"{self.game.rolls_left} to go"

    def what_to_do(self):
        return "Keep your sixes."

    def figures(self):
        roll = self.game.turn.roll
        return (Figure("Sixes", str(roll.dice.count(6) if roll else 0)),)

    def choices(self):
        sixes = tuple(slot for slot, face in enumerate(self.game.hand.dice) if face == 6)
        return [Play(sixes if self.game.rolls_left and len(sixes) < 5 else None)]

    def told(self, turn):
        return f"{turn.fill.points} for {self.game.names[turn.player]}"


@pytest.fixture
def kiosks(tmp_path, monkeypatch):
    """Each call closes the last kiosk, and starts another on the same data."""
    monkeypatch.setitem(GUIDES, "sixes", SixesGuide)
    opened = []

    def start():
        if opened:
            opened.pop().close()
        opened.append(TouchKiosk(tmp_path))
        return opened[0]

    yield start
    opened.pop().close()


def enter(kiosk, digits):
    kiosk.tap("enter", *(f"face:{digit}" for digit in digits))


def test_it_is_chosen_played_kept_and_ranked_like_any_other(kiosks):
    kiosk = kiosks()
    kiosk.tap("new-game", "add")
    kiosk.type("Ana")
    kiosk.tap("done", "computer", f"level:{Level.PERFECT}", "game", "rules:sixes")
    assert kiosk.view.rows[1].title == "Count your sixes"
    kiosk.do(Go.BACK)
    kiosk.tap("game:sixes", "start")

    enter(kiosk, "61624")
    assert (kiosk.view.figures[0].value, kiosk.view.roll_words) == ("2", "1 to go")
    kiosk.tap("tip")
    before = kiosk.state.game
    enter(kiosk, "611")
    assert kiosk.state.game.total(0) == 3, "the turn ends by itself"
    assert "3 for Ana." in call_for(before, [kiosk.state.history.done[-1].move], kiosk.state.game).lines

    kiosk = kiosks()
    now_s = 0
    while kiosk.state.is_playing:
        if kiosk.state.game.is_computers_turn:
            kiosk.app._computer.poll(now_s := now_s + 10)
            kiosk.do(None)
        else:
            enter(kiosk, "66666")
            kiosk.tap("end")
        assert json.dumps(board_for(kiosk.state, Settings()))
    exported = as_json(1, kiosk.state.game)
    assert (exported["kind"], exported["players"][0]["total"]) == ("sixes", 8)
    assert kiosk.view.podium and [
        line.games for line in kiosk.state.party.leaderboards[Format(2, "sixes")]
    ] == [1]
    kiosk.tap("card")
    assert kiosk.view.labels == ("Round 1", "Round 2", "Total")
