import json
from collections import Counter
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import combinations, product

import numpy as np
import pytest

from kiosk.game import moves
from kiosk.game.actions import Fill, Roll
from kiosk.game.apply import apply
from kiosk.game.kinds import new_game
from kiosk.game.percent import percent
from kiosk.game.state import Played, Turn
from kiosk.game.yardzee.advice.game_review import review
from kiosk.game.yardzee.advice.hints import advise
from kiosk.game.yardzee.advice.short_games import expected_total
from kiosk.game.yardzee.advice.win_chances import WinEstimator
from kiosk.game.yardzee.boxes import BOXES, Box, Rules, legal_boxes, points
from kiosk.game.yardzee.card import Card
from kiosk.storage import advice_cache
from tools.benchmarks.odds import simulate


def only(*empty):
    return Card(64, {box: 0 for box in BOXES if box not in empty})


def last_round(*players, current=0, dice=None, rolls=1):
    """Each player is a total and the box that they have left, if any."""
    game = new_game(moves.start("ABCDEFGHIJKL"[: len(players)]))
    played = [
        Played(seat, Fill(box, total * (box is Box.FULL_HOUSE), 0, (1, 2, 3, 4, 6)), ())
        for seat, (total, left) in enumerate(players)
        for box in BOXES
        if box is not left
    ]
    return replace(
        game, played=tuple(played), current=current, turn=Turn((Roll(dice),) * rolls if dice else ())
    )


@cache
def throws(count):
    return Counter(tuple(sorted(dice)) for dice in product(range(1, 7), repeat=count))


def enumerated(worth):
    """Best play by plain recursion. Returns a function of the kept dice and the throws left."""

    @cache
    def after(kept, left):
        outcomes = throws(5 - len(kept))
        return (
            sum(n * holding(tuple(sorted(kept + more)), left - 1) for more, n in outcomes.items())
            / outcomes.total()
        )

    @cache
    def holding(dice, left):
        return (
            max(after(kept, left) for n in range(6) for kept in combinations(dice, n))
            if left
            else worth(dice)
        )

    return after, holding


def test_opening_values(table):
    assert table[0, 0, 63:, 0] == pytest.approx([254.5877, 252.7191], abs=0.0001)
    assert np.sqrt(table[1, 0, 63, 0] - table[0, 0, 63, 0] ** 2) == pytest.approx(59.61, abs=0.01)


def test_the_pair_of_ones_is_kept_for_a_yardzee(table):
    advice = advise(table, only(Box.YARDZEE), (6, 1, 3, 1, 4), 2)
    chance = enumerated(lambda dice: Fraction(len(set(dice)) == 1))[0]((1, 1), 2)
    assert (advice.hold, advice.best) == ((1, 1), pytest.approx(50 * chance))
    assert advice.reason == f"Keep 1-1: {percent(chance)} chance of a Yardzee"


def test_stop_here(table):
    advice = advise(table, Card(64), (2, 3, 4, 5, 6), 2)
    assert (advice.hold, next(iter(advice.boxes))) == (None, Box.LARGE_STRAIGHT)
    assert advice.reason.startswith("Stop here")


def test_the_last_round_is_played_for_the_win(table):
    game = last_round((127, None), (100, Box.CHANCE), current=1, dice=(4, 4, 4, 5, 5), rolls=2)
    card, winning = game.cards[1], WinEstimator(table).odds(game).winning
    assert advise(table, card, (4, 4, 4, 5, 5), 1).hold is None
    assert advise(table, card, (4, 4, 4, 5, 5), 1, winning).hold == (5, 5)


@pytest.mark.parametrize("box", [Box.CHANCE, Box.SIXES, Box.LARGE_STRAIGHT, Box.FOUR_OF_A_KIND])
@pytest.mark.parametrize(("dice", "rolls"), [(None, 0), ((1, 3, 4, 6, 6), 1), ((2, 3, 4, 5, 5), 2)])
def test_chances_on_the_last_turn_are_exact(table, box, dice, rolls):
    after, holding = enumerated(lambda hand: float(100 + legal_boxes(only(box).boxes, hand)[box] >= 123))
    game = last_round((123, None), (90, None), (100, box), current=2, dice=dice, rolls=rolls)
    chances = WinEstimator(table).odds(game).chances
    assert chances[2] == pytest.approx(holding(dice, 3 - rolls) if dice else after((), 3), abs=1e-6)
    assert chances[1] == 0 and chances[0] >= 1 - chances[2] - 1e-9


def test_two_last_turns_are_exact(table):
    @cache
    def not_passed(total):  # no ties: Ben can only end on 100, 106, ... and Ana's totals are odd
        return 1 - enumerated(lambda hand: float(100 + points(Box.SIXES, hand) > total))[0]((), 3)

    ana = enumerated(lambda hand: not_passed(105 + points(Box.FOURS, hand)))[0]((), 3)
    chances = WinEstimator(table).odds(last_round((105, Box.FOURS), (100, Box.SIXES))).chances
    assert list(chances.values()) == pytest.approx([ana, 1 - ana], abs=1e-6)


@pytest.mark.slow
def test_chances_are_roughly_true(table):
    chances, _, won = simulate(table, 2, 60)
    assert chances[:, 0] == pytest.approx(0.5, abs=0.01)
    assert (chances * won).sum(2)[:, -1].mean() > 0.85
    assert chances.sum(2).min() > 0.999 and chances.sum(2).mean() < 1.02  # a shared win counts for both


def test_review_adds_up_and_names_the_costliest_choice(table):
    game = new_game(moves.start(["Ana", "Ben"], Rules.CLASSIC))
    rng = np.random.default_rng(0)
    while game.current is not None:
        dice = tuple(rng.integers(1, 7, 5).tolist()) if game.played else (6,) * 5
        game = apply(game, moves.enter_roll(game, dice))
        best = next(iter(advise(table, game.cards[game.current], dice, 0).boxes))
        game = apply(game, moves.score(game, best if game.played else Box.ONES))
    result = review(WinEstimator(table), game)
    ana, ben = result.verdicts.values()
    assert ana.lost > 50 and ana.costliest.startswith("Round 1, 6-6-6-6-6: Ones cost")
    assert (ben.lost, ben.costliest) == (0, None)
    assert 254.5877 + ana.luck - ana.lost == pytest.approx(game.total(0), abs=0.001)
    assert len(result.swings) == 27


@pytest.mark.parametrize(("turns", "mean"), [(6, 143.5523), (3, 79.5838), (1, 28.4635)])
def test_the_means_of_short_games(turns, mean):
    card = Card(64, turns=turns)
    totals = WinEstimator(None).final_totals(card)
    assert (expected_total(card, None), totals @ np.arange(len(totals))) == pytest.approx(
        [mean] * 2, abs=1e-4
    )


def scored(game, *turns):
    for dice, box in turns:
        game = apply(game, moves.enter_roll(game, dice))
        game = apply(game, moves.score(game, box))
    return game


def test_a_short_game_has_no_upper_bonus_to_play_for():
    card = Card(63, {Box.FIVES: 20, Box.SIXES: 24}, turns=3)
    assert advise(None, card, (4, 4, 4, 4, 4), 0).boxes[Box.FOURS] == 64


def test_chances_in_a_one_turn_game_are_exact():
    game = scored(new_game(moves.start("AB", length=1)), ((1, 2, 3, 4, 6), Box.SMALL_STRAIGHT))
    after, _ = enumerated(lambda hand: float(max(legal_boxes({}, hand).values()) >= 30))
    assert WinEstimator(None).odds(game).chances[1] == pytest.approx(after((), 3), abs=1e-6)


def test_totals_two_turns_from_the_end_are_those_of_following_the_hints():
    card = Card(64, {Box.YARDZEE: 50}, turns=3)
    legal = legal_boxes(card.boxes, (6,) * 5)
    assert legal == {Box.SIXES: 30}
    totals = WinEstimator(None).final_totals(card, ((6,) * 5, 0))
    last = WinEstimator(None).final_totals(card.filled(Box.SIXES, 30, 100))
    assert totals == pytest.approx(last, abs=1e-6) and totals[:180].sum() == 0


def test_a_called_game_is_played_for_its_last_round_with_the_bonus_that_it_can_earn(table):
    turns = [((face,) * 4 + (1,), BOXES[face - 1]) for face in (6, 6, 5, 5)]
    game = scored(new_game(moves.start("AB")), *turns)
    game = apply(game, moves.call_last_round(game))
    assert advise(None, game.cards[0], (4,) * 5, 0).boxes[Box.FOURS] == 64 + 35
    game = scored(game, ((1, 2, 3, 4, 5), Box.LARGE_STRAIGHT))
    after, _ = enumerated(
        lambda hand: float(
            any(
                game.cards[1].filled(*fill).total >= 84
                for fill in legal_boxes(game.cards[1].boxes, hand).items()
            )
        )
    )
    assert WinEstimator(None).odds(game).chances[1] == pytest.approx(after((), 3), abs=1e-6)
    game = scored(game, ((6, 6, 6, 5, 4), Box.CHANCE))
    result = review(WinEstimator(table), game)
    assert [verdict.lost for verdict in result.verdicts.values()] == [0, 0]
    assert len(result.swings) == 7


def test_a_latecomer_to_a_called_game_has_hints_and_chances():
    game = scored(new_game(moves.start("A", length=6)), ((1, 2, 3, 4, 5), Box.LARGE_STRAIGHT))
    game = apply(game, moves.join(game, "B"))
    game = apply(game, moves.call_last_round(game))
    chances = WinEstimator(None).odds(game).chances
    assert 0.6 < chances[0] < 0.95 and 1 <= sum(chances.values()) < 1.15  # a shared win counts for both


def test_the_review_of_a_short_game_adds_up():
    game = scored(new_game(moves.start("A", length=1)), ((1, 2, 3, 4, 5), Box.SMALL_STRAIGHT))
    (verdict,) = review(WinEstimator(None), game).verdicts.values()
    assert (verdict.lost, verdict.luck) == pytest.approx((10, 40 - 28.4635), abs=1e-4)


@pytest.mark.parametrize("damage", [lambda b: b[:-9], lambda b: b"", lambda b: b[:999] + b"\x55" + b[1000:]])
def test_a_damaged_cache_is_rebuilt(table, tmp_path, monkeypatch, damage):
    good = advice_cache.table_path().read_bytes()
    monkeypatch.setenv("YARDZEE_CACHE", str(tmp_path))
    monkeypatch.setattr(advice_cache, "build_table", lambda progress: table)
    advice_cache.table_path().write_bytes(damage(good))
    assert advice_cache.cached_table() is None
    advice_cache.load_table()
    assert advice_cache.table_path().read_bytes() == good


@pytest.mark.slow
def test_the_means_alone_are_the_tables_and_are_cached(table, tmp_path, monkeypatch):
    monkeypatch.setenv("YARDZEE_CACHE", str(tmp_path))
    assert abs(advice_cache.load_means() - table[:1]).max() < 1e-4
    monkeypatch.setattr(advice_cache, "build_means", None)
    assert abs(advice_cache.load_means() - table[:1]).max() < 1e-4
    assert advice_cache.cached_table() is None


@pytest.mark.shared
@pytest.mark.parametrize(("name", "count"), [("cases", 300), ("short", 100)])
def test_all_positions_of_the_independent_solver(table, shared, name, count):
    cases = [json.loads(line) for line in (shared / f"advice/{name}.jsonl").read_text().splitlines()]
    assert len(cases) == count
    for case in cases:
        boxes = {Box(box): held for box, held in case["card"].items()}
        card = Card(Rules(case["rules"]).bonus_from, boxes, turns=case.get("turns", 13))
        advice = advise(table, card, tuple(case["dice"]), case["rolls_left"])
        assert legal_boxes(card.boxes, tuple(case["dice"])) == {
            b: v["points"] for b, v in case["boxes"].items()
        }
        assert advice.boxes == pytest.approx({b: v["expected"] for b, v in case["boxes"].items()}, abs=0.001)
        assert {"".join(map(str, k)): v for k, v in advice.holds.items()} == pytest.approx(
            case["holds"], abs=0.001
        )
        assert advice.best == pytest.approx(case["expected"], abs=0.001)


def test_the_command_advises_on_a_short_game(yardzee):
    line = ["advise", "--dice", "1,2,3,4,6", "--rolls-left", 1, "--turns", 1]
    (advice,) = yardzee.json(*line, "--json")
    assert (advice["turns"], advice["expected"]) == (1, pytest.approx(30 + 10 / 6, abs=1e-4))
    assert "this game is over" in yardzee.refusal(*line, "--card", "ones=1")
