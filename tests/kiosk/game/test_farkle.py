import json
from functools import cache
from itertools import combinations, combinations_with_replacement, product

import pytest

from kiosk.game import moves
from kiosk.game.actions import Mark, Roll, Rolled
from kiosk.game.farkle.advice import chance_of_gaining, mean_of_throwing, risk
from kiosk.game.farkle.scoring import keeps_of, points
from kiosk.game.history import History
from kiosk.refusals import RuleError
from kiosk.session import commands
from kiosk.session.game_handlers import play
from kiosk.session.state import SessionState
from tests.support.by_touch import ByTouch, faces

FACES = range(1, 7)


def rule_sheet(kit):
    """Every line of the sheet, with its dice written out."""
    lines = {(1,): 100, (5,): 50}
    for face in FACES:
        lines[(face,) * 3] = 300 if face == 1 else 100 * face
        lines |= {(face,) * 4: 1000, (face,) * 5: 2000, (face,) * 6: 3000}
    for a, b in combinations(FACES, 2):
        lines |= {(a, a, a, b, b, b): 2500, (a, a, a, a, b, b): 1500, (a, a, b, b, b, b): 1500}
    lines |= {(a, a, b, b, c, c): 1500 for a, b, c in combinations(FACES, 3)}
    return lines | ({(1, 2, 3, 4, 5): 1000, (2, 3, 4, 5, 6): 1000} if kit == 5 else {(*FACES,): 1500})


@cache
def by_the_sheet(dice, kit):
    """The best way to cut the dice into lines of the sheet, or None if there is none."""
    if not dice:
        return 0
    ways = []
    for line, worth in rule_sheet(kit).items():
        if all(dice.count(face) >= line.count(face) for face in line):
            rest = list(dice)
            for face in line:
                rest.remove(face)
            if (more := by_the_sheet(tuple(rest), kit)) is not None:
                ways.append(worth + more)
    return max(ways, default=None)


@pytest.mark.parametrize("kit", [5, 6])
def test_every_throw_scores_as_an_independent_scorer_has_it(kit):
    for count in range(1, kit + 1):
        for throw in product(FACES, repeat=count):
            assert points(throw, kit) == (by_the_sheet(tuple(sorted(throw)), kit) or 0), throw
        for throw in combinations_with_replacement(FACES, count):
            every = {kept for size in range(count) for kept in combinations(throw, size + 1)}
            assert keeps_of(throw, kit) == {k: by_the_sheet(k, kit) for k in every if by_the_sheet(k, kit)}


@pytest.mark.parametrize(("kit", "mean"), [(6, 542.0632), (5, 306.2013)])
def test_best_play_banks_the_known_mean(kit, mean):
    assert mean_of_throwing(kit, 0, kit) == pytest.approx(mean, abs=1e-4)


def test_past_the_table_a_throw_is_worth_less_than_banking():
    assert all(mean_of_throwing(6, stake, 6) < stake for stake in (19_900, 20_000, 90_000))


def test_risks_and_chances():
    assert [risk(count, 6) for count in (1, 2, 3, 6)] == pytest.approx([2 / 3, 4 / 9, 5 / 18, 1080 / 6**6])
    assert chance_of_gaining(1, 50, 5) == pytest.approx(1 / 3)
    assert chance_of_gaining(1, 100, 5) == pytest.approx(1 / 6 + (1 - risk(5, 5)) / 6)


@pytest.mark.shared
def test_all_positions_of_the_independent_solver(shared, advise):
    cases = [json.loads(line) for line in (shared / "advice/games.jsonl").read_text().splitlines()]
    cases = [case for case in cases if case["game"] == "farkle"]
    assert len(cases) == 100
    for case in cases:
        keeps = advise("farkle", dice=case["dice"], kit=case["kit"], at_stake=case["at_stake"])["keeps"]
        assert keeps.keys() == case["keeps"].keys()
        assert all(keeps[kept] == pytest.approx(case["keeps"][kept], abs=0.001) for kept in keeps), case


def test_advise(advise):
    keeps = advise("farkle", dice=[1, 1, 3, 3, 4])["keeps"]
    assert keeps["11"] == {"points": 200, "throw": 239.8549} and keeps.keys() == {"1", "11"}
    assert advise("farkle", dice=[6, 6], at_stake=250)["keeps"] == {}


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--dice", "1,1,1,1,1,1"], "6 dice need --kit 6"),
        (["--dice", "1", "--at-stake", "70"], "multiple of 50"),
        (["--dice", "1", "--rolls-left", "1"], "--rolls-left does not go with --game farkle"),
    ],
)
def test_advise_names_what_is_wrong(yardzee, arguments, cause):
    assert cause in yardzee.refusal("advise", "--game", "farkle", *arguments)


def test_each_roll_is_scored_alone_and_hot_dice_are_all_rolled_again():
    table = ByTouch("farkle")
    table.roll(11234)
    table.keep(11)
    table.roll(155)
    assert (table.game.at_stake, table.game.to_bank) == (200, 400)
    table.keep(155)
    table.roll(22246)
    assert (table.game.hand.kept, table.game.at_stake) == ((), 400)
    table.send(commands.Score())
    assert (table.totals, table.game.current) == ([600, 0], 1)


def test_a_farkle_ends_the_turn_by_itself_and_loses_its_points():
    table = ByTouch("farkle")
    table.roll(12346)
    table.roll(2346)  # the one was all that could be kept, so it needed no tap
    assert (table.totals, table.game.current) == ([0, 0], 1)
    assert table.guide.told(table.game.played[-1]) == "A Farkle for Ana, with 100 at stake"


@pytest.mark.parametrize(("kept", "reason"), [(3, "A 3 does not score"), (122, "A 2 does not score")])
def test_a_keep_that_does_not_score_is_refused_with_the_reason(kept, reason):
    table = ByTouch("farkle", hand_size=6)
    table.roll(122235)
    with pytest.raises(RuleError, match=reason):
        table.keep(kept)
    with pytest.raises(RuleError, match="Keep at least one"):
        table.roll(111111)


def test_undo_takes_a_farkle_back_and_it_then_needs_a_tap():
    table = ByTouch("farkle")
    table.roll(22346)
    table.send(commands.Undo())
    assert (table.game.current, table.game.hand.dice, table.game.must_end) == (0, faces(22346), True)
    table.send(commands.Fix(2, 1))
    table.send(commands.Score())
    assert table.totals == [100, 0]


def test_a_misread_farkle_is_fixed_while_the_next_players_rolls_wait():
    table = ByTouch("farkle")
    table.roll(22346)
    table.roll(15346)
    table.keep(1)
    table.roll(4445)
    bens = table.game.turn.rolls
    table.send(commands.Reopen())
    table.send(commands.Fix(2, 2))
    table.send(commands.Score())
    assert (table.totals, table.game.turn.rolls, table.game.to_bank) == ([200, 0], bens, 550)
    with pytest.raises(RuleError):
        table.send(commands.Reopen())  # that turn was ended by a tap


def test_a_farkle_that_is_rolled_again_is_marked():
    table = ByTouch("farkle")
    table.roll(22346)
    table.send(commands.Undo())
    table.send(commands.Undo())
    table.turn(11146)
    assert table.game.marks(0) == {"round_1": Mark.RETAKEN}


def test_a_stray_farkle_does_not_cost_the_turns_that_wait_to_be_redone():
    table = ByTouch("farkle")
    table.turn(11146)
    table.turn(55546)
    for _ in range(4):
        table.send(commands.Undo())
    table.roll(22346)
    while table.controller.state.history.can_redo:
        table.send(commands.Redo())
    assert table.totals == [300, 500]


def test_the_others_have_one_more_turn_after_the_target_and_equal_totals_share_a_place():
    table = ByTouch("farkle", names=("Ana", "Ben", "Cy"), hand_size=6)
    table.turn(123446)
    table.turn(666666)
    assert table.guide.need() == "You need 3050 to take the lead"
    table.turn(222222)
    assert table.guide.need() == "You need 2950 to win"
    table.turn(123446)
    assert table.game.finished and table.game.places == {0: 3, 1: 1, 2: 1}


def test_in_a_last_turn_the_hint_is_to_roll_until_ahead():
    table = ByTouch("farkle", hand_size=6)
    table.turn(666666)
    table.roll(222223)
    assert table.guide.choices()[0].keep is not None
    table.keep(22222)
    table.roll(1)
    table.keep(1)
    table.roll(444423)
    assert [choice.keep for choice in table.guide.choices()] == [None]


def test_alone_the_hint_is_to_bank_the_target():
    table = ByTouch("farkle", names=["Ana"])
    for hand in (22222, 66615, 11234):
        table.turn(hand)
    table.roll(12346)
    assert table.totals == [2950] and table.guide.choices()[0].keep is None


def test_a_latecomer_makes_up_no_turns_in_the_last_round():
    table = ByTouch("farkle")
    for _ in range(6):
        table.turn(12346)
    table.send(commands.Join("Cy"))
    table.send(commands.LastRound())
    for _ in range(3):
        table.turn(12346)
    assert table.game.finished and table.totals == [400, 400, 100]


def test_a_farkle_that_is_given_to_the_next_player_is_marked_and_they_are_asked():
    history = History.from_actions([moves.start(["Ana", "Ben"], length=3000, kind="farkle")])
    history = history.then(Rolled(1, Roll(faces(12345)))).then(Rolled(2, Roll(faces(22346))))
    history = history.then(moves.pass_on(history.game))
    game = history.then(moves.score(history.game)).game
    assert (game.marks(0), game.hand.offered, game.must_end) == ({"round_1": Mark.RETAKEN}, True, False)


def test_other_keepers_than_the_camera_saw_are_marked():
    history = History.from_actions([moves.start(["Ana"], length=3000, kind="farkle")])
    history = history.then(Rolled(1, Roll(faces(15346)))).then(Rolled(2, Roll(faces(15226), kept=(1,))))
    state, _ = play(SessionState(history), commands.Kept((0,)))
    assert play(state, commands.Score())[0].game.marks(0) == {"round_1": Mark.TYPED}
