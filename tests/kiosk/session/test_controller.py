import json
from dataclasses import replace

import pytest

from kiosk.following.state import Answer
from kiosk.game.actions import Level, Why
from kiosk.game.yardzee.boxes import Box
from kiosk.refusals import RuleError
from kiosk.session import activity_log, commands, events
from kiosk.session.activity_log import ActivityLog
from kiosk.session.party_handlers import computer
from kiosk.session.state import Hints
from kiosk.storage.codec import decode
from kiosk.storage.errors import StoreError, StoreFault
from kiosk.storage.store import Store
from tests.support.lawn import Kiosk
from vision.reading import Die, Doubt, Reading
from vision.tracking.tracker import BetweenRests, DiceTracker


class Sketch(Kiosk):
    """A kiosk whose basket is emptied and filled in one step."""

    def __init__(self, store=None):
        super().__init__(store)
        self.tracker, self.row = DiceTracker(self.state.following.latest), 0
        self.hear(self.tracker.update(Reading(), 0, BetweenRests()))

    def throw(self, *faces):
        self.row += 1
        self.now_s += 5
        dice = tuple(Die(70.0 * n, 70.0 * self.row, 50, face, 0.99) for n, face in enumerate(faces))
        self.hear(self.tracker.update(Reading(), self.now_s - 2, BetweenRests(True)))
        self.hear(self.tracker.update(Reading(dice), self.now_s, BetweenRests()))


def test_a_stray_throw_never_costs_filled_boxes():
    kiosk = Sketch()
    for box in (Box.ONES, Box.TWOS, Box.THREES):
        kiosk.throw(1, 2, 3, 4, 4)
        kiosk.tap(commands.Score(box))
    played = kiosk.game.played
    kiosk.tap(*[commands.Undo()] * 5)
    kiosk.throw(6, 6, 6, 6, 6)
    kiosk.restart()
    assert (kiosk.hand, kiosk.game.played) == ([6] * 5, ())
    kiosk.tap(*[commands.Redo()] * 5)
    assert (kiosk.game.played, kiosk.hand) == (played, [])


def test_a_throw_that_redo_takes_out_is_asked_about_and_is_not_under_the_box():
    kiosk = Sketch()
    kiosk.throw(2, 3, 5, 5, 6)
    kiosk.tap(commands.Score(Box.CHANCE), commands.Undo())
    kiosk.throw(6, 6, 6, 6, 6)
    kiosk.tap(commands.Redo(), commands.Undo())
    assert (kiosk.rolls, kiosk.hand, kiosk.state.is_asking) == (1, [2, 3, 5, 5, 6], False)
    kiosk.tap(commands.Redo())
    kiosk.choose("answer:new_roll")
    assert (kiosk.game.current, kiosk.rolls, kiosk.hand) == (1, 1, [6] * 5)


def test_a_die_that_reads_differently_by_itself_is_asked_about():
    kiosk = Sketch()
    kiosk.throw(2, 3, 5, 5, 4)
    dice = [*kiosk.tracker.rest.basket.values()]
    kiosk.hear(kiosk.tracker.update(Reading((*dice[:4], replace(dice[4], value=6))), 9, BetweenRests()))
    assert [choice.key for choice in kiosk.prompt.choices][:2] == ["is:6", "is:4"]


def test_a_sixth_die_that_is_left_in_place_of_another_is_asked_about():
    kiosk = Sketch()
    kiosk.throw(2, 3, 5, 5, 6)
    dice = (*kiosk.tracker.rest.basket.values(), Die(0, 400, 50, 1, 0.99))
    kiosk.hear(kiosk.tracker.update(Reading(dice), 9, BetweenRests()))
    kiosk.hear(kiosk.tracker.update(Reading(dice[1:]), 12, BetweenRests(True)))
    kiosk.choose("answer:no_roll")
    assert (kiosk.rolls, kiosk.hand) == (1, [2, 3, 5, 5, 6])


def test_a_box_that_is_tapped_after_undo_replaces_those_undone():
    kiosk = Sketch()
    kiosk.throw(1, 2, 3, 4, 4)
    kiosk.tap(commands.Score(Box.ONES), commands.Undo())
    kiosk.throw(6, 6, 6, 6, 6)
    kiosk.tap(commands.Score(Box.YARDZEE))
    assert kiosk.game.cards[0].boxes == {Box.YARDZEE: 50} and not kiosk.state.history.can_redo


def test_it_comes_back_on_the_same_player_roll_dice_holds_and_pause(tmp_path):
    first = Sketch(Store(tmp_path / "games.sqlite"))
    first.throw(1, 2, 3, 4, 4)
    first.tap(commands.Hold((3, 4)), commands.NextHints(1), commands.Pause(True))
    again = Kiosk(Store(tmp_path / "games.sqlite"))
    assert again.state == first.state
    assert (again.held, again.state.hints_for(1), again.state.is_paused) == (
        [4, 4],
        Hints.EXPERT,
        True,
    )


def test_ids_are_not_used_twice_when_the_notes_are_lost():
    kiosk = Sketch()
    kiosk.throw(1, 2, 3, 4, 4)
    kiosk.store.append((), kiosk.game, "{garbled")
    kiosk.restart()
    assert kiosk.state.following.latest.next_id > max(kiosk.game.turn.roll.ids)


def test_a_roll_that_the_disk_refuses_is_not_shown_and_not_lost(monkeypatch):
    kiosk = Sketch()

    def refuse(*_):
        raise StoreError(StoreFault.DISK_FULL)

    with monkeypatch.context() as full:
        full.setattr(kiosk.store, "append", refuse)
        with pytest.raises(StoreError):
            kiosk.throw(1, 2, 3, 4, 4)
        kiosk.now_s += 5
        kiosk.hear()  # the host is told once
        assert kiosk.hand == []
    kiosk.now_s += 5
    kiosk.hear()
    assert kiosk.hand == [1, 2, 3, 4, 4]


def test_a_subscribers_command_waits_its_turn_and_changes_are_published_once():
    kiosk, heard = Sketch(), []

    def hold_after_a_roll(event):
        heard.append(type(event))
        if isinstance(event, events.Committed) and not event.after.turn.held:
            kiosk.tap(commands.Hold((0,)), commands.Redo())

    kiosk.controller.subscribe(hold_after_a_roll)
    kiosk.tap(commands.EnterRoll((1, 2, 3, 4, 4)))
    assert kiosk.held == [1]
    assert heard == [
        *[events.Commanded, events.Committed] * 2,
        events.Commanded,
        events.Refused,
        events.Changed,
    ]


@pytest.mark.parametrize(
    ("sentence", "why"),
    [
        *(
            (doubt.words, Why(doubt.value))
            for doubt in Doubt
            if doubt not in (Doubt.HAND, Doubt.UNEXPLAINED, Doubt.UNKNOWN)
        ),
        ("a held die was struck, and this may be it", Why.STRUCK),
        ("this die may not be the one kept", Why.KEPT),
    ],
)
def test_a_released_sentence_opens_as_its_code(sentence, why):
    roll = {"dice": [1, 2, 3, 4, 5], "unsure": [{"slot": 0, "why": sentence, "likeliest": [1]}]}
    assert decode("Rolled", json.dumps({"number": 1, "roll": roll})).roll.unsure[0].why is why


def test_the_log_tells_rests_taps_and_decisions_and_no_names(tmp_path):
    kiosk = Sketch()
    kiosk.controller.subscribe(ActivityLog(tmp_path / "log"))
    kiosk.throw(1, 2, 3, 4, 4)
    kiosk.tap(commands.Join("Grandma"))
    with pytest.raises(RuleError):
        kiosk.tap(commands.Redo())
    text = (tmp_path / "log").read_text()
    lines = [json.loads(line) for line in text.splitlines()]
    assert [line["log"] for line in lines] == [
        "start",
        "rest",
        "action",
        "turn",
        "tap",
        "action",
        "tap",
        "refused",
    ]
    assert (lines[1]["landed"], lines[3]["hand"]) == ([1, 2, 3, 4, 5], [1, 2, 3, 4, 4])
    assert "Grandma" not in text


def test_the_log_is_capped_and_never_stops_the_game(tmp_path, monkeypatch):
    monkeypatch.setattr(activity_log, "MAX_BYTES", 3000)
    kiosk = Sketch()
    kiosk.controller.subscribe(ActivityLog(tmp_path / "log"))
    kiosk.controller.subscribe(ActivityLog(tmp_path / "no such folder" / "log"))
    for _ in range(40):
        kiosk.throw(1, 2, 3, 4, 4)
        kiosk.tap(commands.Undo())
    sizes = {file.name: file.stat().st_size for file in tmp_path.iterdir()}
    assert set(sizes) <= {"log", "log.1"} and 3000 <= sum(sizes.values()) < 7000


@pytest.mark.parametrize("is_early", [False, True])
def test_dice_in_the_basket_are_never_the_computers_and_an_early_throw_is_asked_about(is_early):
    kiosk = Sketch()
    kiosk.tap(commands.Abandon(), commands.Start(("Ana", computer(Level.EASY))))
    kiosk.throw(1, 2, 3, 4, 4)
    kiosk.tap(commands.Score(Box.CHANCE))
    if is_early:
        kiosk.throw(6, 6, 6, 5, 5)
    assert kiosk.game.is_computers_turn and not kiosk.game.turn.rolls
    kiosk.tap(*map(commands.ComputerPlays, (commands.EnterRoll((1, 1, 2, 2, 3)), commands.Score(Box.ONES))))
    assert kiosk.state.is_asking == is_early and not kiosk.game.turn.rolls
    if is_early:
        kiosk.tap(commands.Reply(Answer.NEW_ROLL))
    else:
        kiosk.throw(6, 6, 6, 5, 5)
    assert (kiosk.hand, len(kiosk.game.turn.rolls)) == ([5, 5, 6, 6, 6], 1)
