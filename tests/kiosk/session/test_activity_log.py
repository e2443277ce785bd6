from dataclasses import dataclass

from kiosk.game.actions import Joined, Player
from kiosk.game.yardzee.boxes import Box
from kiosk.session import commands, events
from kiosk.session.activity_log import ActivityLog


@dataclass(frozen=True)
class Unforeseen:
    who: str
    others: tuple[Player, ...]
    box: Box


def test_no_text_reaches_the_log_whatever_its_field_is_called(tmp_path):
    journal, player = ActivityLog(tmp_path / "log"), Player(7, "Zed", guest="zed", members=("Zed's aunt",))
    for command in (Unforeseen("Zed", (player,), Box.CHANCE), commands.Join("Zed")):
        journal(events.Commanded(command))
        journal(events.Refused(command, "Zed is here already"))
    journal(events.Committed(None, (Joined(player, 2),), None))
    journal(events.Refused(commands.Redo(), "There is nothing to redo"))
    text = (tmp_path / "log").read_text()
    assert "zed" not in text.lower()
    assert all(kept in text for kept in ('"box":"chance"', '"id":7', '"seat":2', "nothing to redo"))
